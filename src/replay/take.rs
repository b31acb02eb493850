//! Several tries on one map, with one seed and one set of targets.

use std::sync::Arc;

use super::{Mark, Replay};
use crate::file::{Error, Result};
use crate::sim::Input;

pub const MAIN_TAKE: &str = "main";

/// Cloning copies no input or mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Take {
    pub name: String,
    /// In order of frame; those of one frame in the order in which they act.
    pub inputs: Arc<Vec<Input>>,
    /// In order of frame.
    pub marks: Arc<Vec<Mark>>,
}

impl Take {
    /// The first frame whose inputs differ between the two.
    pub fn differs_from(&self, other: &Self) -> Option<u32> {
        let same = self.inputs.iter().zip(&*other.inputs).take_while(|(a, b)| a == b).count();
        [self, other].into_iter().filter_map(|take| Some(take.inputs.get(same)?.frame)).min()
    }
}

impl Replay {
    /// The one that plays, and then the others.
    pub fn all_takes(&self) -> impl Iterator<Item = Take> {
        let (inputs, marks) = (Arc::clone(&self.inputs), Arc::clone(&self.marks));
        [Take { name: self.take.clone(), inputs, marks }].into_iter().chain(self.takes.clone())
    }

    /// `take` alone, on this replay's map.
    pub fn playing(&self, Take { name, inputs, marks }: Take) -> Self {
        Self { take: name, inputs, marks, takes: Vec::new(), ..self.clone() }
    }

    /// The same takes, with the named one as the one that plays.
    pub fn with_take(&self, name: &str) -> Result<Self> {
        let (mut named, others): (Vec<_>, _) = self.all_takes().partition(|take| take.name == name);
        let Some(take) = named.pop() else {
            let names: Vec<_> = self.all_takes().map(|take| format!("`{}`", take.name)).collect();
            return Err(Error::new(format!("there is no take `{name}`"))
                .help(format!("its takes are {}", names.join(", "))));
        };
        Ok(Self { takes: others, ..self.playing(take) })
    }
}

//! Several tries on one map, with one set of worms.

use super::{Replay, Try};
use crate::file::{Error, Result};

impl Replay {
    /// The one that plays, and then the others.
    pub fn all_tries(&self) -> impl Iterator<Item = Try> {
        let playing = Try {
            name: self.try_.clone(),
            seed: None,
            inputs: self.inputs.clone(),
            marks: self.marks.clone(),
        };
        std::iter::once(playing).chain(self.tries.clone())
    }

    /// The seed that one of its tries plays under.
    pub fn seed_of(&self, try_: &Try) -> u64 {
        try_.seed.unwrap_or(self.seed)
    }

    /// `take` alone, on this replay's map.
    pub fn playing(&self, Try { name, seed, inputs, marks }: Try) -> Self {
        let seed = seed.unwrap_or(self.seed);
        Self { try_: name, seed, inputs, marks, tries: Vec::new(), ..self.clone() }
    }

    /// This replay, with the named try as the one that plays. Each keeps its seed.
    pub fn with_try(&self, name: &str) -> Result<Self> {
        let (mut named, mut others): (Vec<_>, _) =
            self.all_tries().partition(|try_| try_.name == name);
        let Some(try_) = named.pop() else {
            return Err(Error::new(format!("there is no take `{name}`"))
                .help(format!("its takes are {}", first_names(&others))));
        };
        let new_seed = self.seed_of(&try_);
        for other in &mut others {
            other.seed = Some(self.seed_of(other)).filter(|&seed| seed != new_seed);
        }
        Ok(Self { tries: others, ..self.playing(try_) })
    }
}

/// Lists as many of the names as a message has room for.
fn first_names(tries: &[Try]) -> String {
    const MOST_NAMES: usize = 20;
    let names: Vec<_> =
        tries.iter().take(MOST_NAMES).map(|try_| format!("`{}`", try_.name)).collect();
    match tries.len() - names.len() {
        0 => names.join(", "),
        more => format!("{}, and {more} more", names.join(", ")),
    }
}

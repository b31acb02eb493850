//! Several tries on one map, with one seed and one set of targets.

use super::{List, MAX_TAKES, Mark, Replay, v2};
use crate::file::{Error, Result, is_terminal_control};
use crate::sim::Input;

pub const MAIN_TAKE: &str = "main";

/// Cloning copies no input or mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Take {
    pub name: String,
    /// With none, it plays under the replay's seed.
    pub seed: Option<u64>,
    /// In order of frame; those of one frame in the order in which they act.
    pub inputs: List<Input>,
    /// In order of frame.
    pub marks: List<Mark>,
}

impl Take {
    /// The first frame whose inputs differ between the two.
    pub fn differs_from(&self, other: &Self) -> Option<u32> {
        let same = self.inputs.common_start(&other.inputs);
        [self, other].into_iter().filter_map(|take| Some(take.inputs.get(same)?.frame)).min()
    }
}

/// Whether a take may be called `name`, beside takes with the names in `taken`.
pub fn check_take_name<'a>(name: &str, taken: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let cause = if name.trim().is_empty() {
        "a take needs a name".into()
    } else if name.chars().count() > v2::LONGEST_NAME_CHARS {
        format!("a take's name has at most {} characters", v2::LONGEST_NAME_CHARS)
    } else if name.contains(is_terminal_control) {
        "a take's name can't hold control characters".into()
    } else if name.trim() != name {
        "a take's name can't start or end with a space".into()
    } else if taken.into_iter().any(|taken| taken == name) {
        format!("there is already a take `{name}`")
    } else {
        return Ok(());
    };
    Err(Error::new(cause))
}

pub(super) fn check_totals(takes: &[Take]) -> Result<()> {
    let totals = [
        ("takes", takes.len(), MAX_TAKES),
        ("inputs in all takes", takes.iter().map(|take| take.inputs.len()).sum(), v2::MOST_INPUTS),
        ("marks in all takes", takes.iter().map(|take| take.marks.len()).sum(), v2::MOST_MARKS),
    ];
    match totals.into_iter().find(|(_, total, limit)| total > limit) {
        Some((what, total, limit)) => {
            Err(Error::new(format!("that makes {total} {what}: the limit is {limit}")))
        }
        None => Ok(()),
    }
}

impl Replay {
    /// Whether a file can hold these takes: their names, their number and their total size.
    pub fn check_limits(&self) -> Result<()> {
        let takes: Vec<_> = self.all_takes().collect();
        check_totals(&takes)?;
        takes.iter().enumerate().try_for_each(|(i, take)| {
            check_take_name(&take.name, takes[..i].iter().map(|take| take.name.as_str()))
        })
    }

    /// The one that plays, and then the others.
    pub fn all_takes(&self) -> impl Iterator<Item = Take> {
        let (inputs, marks) = (self.inputs.clone(), self.marks.clone());
        [Take { name: self.take.clone(), seed: None, inputs, marks }]
            .into_iter()
            .chain(self.takes.clone())
    }

    /// `take` alone, on this replay's map.
    pub fn playing(&self, Take { name, seed, inputs, marks }: Take) -> Self {
        let seed = seed.unwrap_or(self.seed);
        Self { take: name, seed, inputs, marks, takes: Vec::new(), ..self.clone() }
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

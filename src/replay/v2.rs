//! Version 2 as it stands on disk: version 1, with a choice of rules and several takes.

use ron::value::RawValue;
use serde::Deserialize;

use super::v1::{self, Checksums, Inputs, Marks, Worms};
use super::values::{BoundedList, Within};
use crate::sim;

/// The try in `inputs` counts as one.
pub const MOST_TRIES: usize = 1000;
/// This limit and the next are for all tries together.
pub const MOST_INPUTS: usize = 1_000_000;
pub const MOST_MARKS: usize = 1_000_000;
pub const LONGEST_NAME_CHARS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay<'a, const MOST_TRIES: usize> {
    #[serde(rename = "version")]
    _version: Within<2, 2>,
    pub title: Option<String>,
    #[serde(borrow)]
    pub map: &'a RawValue,
    pub seed: u64,
    pub rules: Option<Rules>,
    #[serde(rename = "targets")]
    pub worms: Option<Worms>,
    #[serde(borrow)]
    #[serde(rename = "take")]
    pub try_: Option<&'a RawValue>,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    #[serde(borrow)]
    #[serde(rename = "takes")]
    pub tries: Option<BoundedList<Try<'a>, MOST_TRIES>>,
    pub packed: Option<String>,
    /// The checksums of the take in `inputs`.
    pub checksums: Option<Checksums>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Take")]
pub struct Try<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    pub checksums: Option<Checksums>,
}

#[derive(Deserialize)]
pub enum Rules {
    Article,
    Revised,
}

impl From<Rules> for sim::Rules {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Article => Self::Article,
            Rules::Revised => Self::Revised,
        }
    }
}

impl<'a> From<v1::Replay<'a>> for Replay<'a, 0> {
    fn from(old: v1::Replay<'a>) -> Self {
        Self {
            _version: Within(2),
            title: old.title,
            map: old.map,
            seed: old.seed,
            rules: Some(Rules::Article),
            worms: old.worms,
            try_: None,
            inputs: old.inputs,
            marks: old.marks,
            tries: None,
            packed: old.packed,
            checksums: old.checksums,
        }
    }
}

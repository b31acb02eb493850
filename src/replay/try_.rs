//! One try: its inputs and its captions.

use super::List;
use crate::sim::Input;

pub const MAIN_TRY: &str = "main";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub frame: u32,
    pub text: String,
}

/// Cloning copies no input or mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub name: String,
    /// With none, it plays under the replay's seed.
    pub seed: Option<u64>,
    /// The inputs are in order of frame, and those of one frame in the order in which they act.
    pub inputs: List<Input>,
    /// The marks are in order of frame.
    pub marks: List<Mark>,
}

impl Try {
    /// The first frame whose inputs differ between the two.
    pub fn differs_from(&self, other: &Self) -> Option<u32> {
        let same = self.inputs.common_start(&other.inputs);
        [self, other].into_iter().filter_map(|try_| Some(try_.inputs.get(same)?.frame)).min()
    }
}

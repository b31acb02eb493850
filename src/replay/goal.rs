//! What makes a replay a puzzle.

use crate::sim::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The task, in the words of whoever set it.
    pub text: String,
    /// The least score that solves it.
    pub score: i64,
    /// Empty if there is none.
    pub hint: String,
    /// Which animals may be released. With none, only the answer's.
    pub animals: Vec<Kind>,
    /// Whether the player may stand wherever `Me` can reach, and not only where the answer does.
    pub anywhere: bool,
}

//! What a coach is told of someone's work on a puzzle.

use crate::replay::Try;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The puzzle's title, or else its task.
    pub puzzle: String,
    pub tries: usize,
    pub standing: Standing,
    /// The verdict on the last try.
    pub verdict: String,
    /// It plays on the puzzle's map, and starts with the scene's inputs.
    pub last_try: Option<Try>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Trying,
    Solved,
    /// The player gave up, and was shown the answer.
    Shown,
}

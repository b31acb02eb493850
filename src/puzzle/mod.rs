//! Puzzles: replays with a goal, their judge, and what the player has solved.

mod scene;

pub use scene::{Puzzle, without_answer};

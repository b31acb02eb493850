//! Puzzles: replays with a goal, their judge, and what the player has solved.

mod course;
mod difficulty;
mod help;
mod judge;
mod progress;
mod report;
mod scene;
mod setting;
mod story;
mod trial;

#[cfg(test)]
mod tests;

pub use course::{course, is_in_course};
pub use difficulty::Difficulty;
pub use judge::{Judge, Ruling};
pub use progress::{Achievement, MOST_STARS, ProgressFile, Reading, Record, stars_for};
pub use report::{Report, Standing};
pub use scene::{Puzzle, without_answer};
pub use setting::make_puzzle;

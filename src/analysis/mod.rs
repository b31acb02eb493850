//! Questions put to the simulation: what happened, why, what if, how likely, and how best.
//! Nothing here restates a rule.

mod advice;
pub mod aftermath;
mod events;
mod flight;
pub mod footing;
mod heat;
pub mod landmarks;
pub mod luck;
pub mod next_turn;
pub mod odds;
mod paths;
pub mod plan;
mod reach;
mod score;
mod scorer;
mod search;
mod shot;
pub mod solve;
mod space_window;
pub mod survey;
mod upgrade;
pub mod why;
pub mod words;

#[cfg(test)]
mod tests;

pub use advice::{Advice, Adviser, Effort, Guess, Results, Rule, how_often};
pub use events::{EventCoalescer, EventWindow, FoldedEvent};
pub use flight::{Bump, Flight};
pub use heat::{Heat, Spot};
pub use paths::{Path, Paths};
pub use reach::Reach;
pub use score::{Harm, Loss, Score, WormFate};
pub use scorer::{end_of, play_to_rest};
pub use search::*;
pub use shot::{Course, Shot, ShotOutcome, WormCourse};
pub use space_window::{SpaceOutcome, SpaceWindow, stretches};
pub use upgrade::Upgrade;

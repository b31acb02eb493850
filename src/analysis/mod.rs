//! Questions put to the simulation: what happened, why, what if, how likely, and how best.
//! Nothing here restates a rule.

pub mod footing;
mod heat;
mod life;
pub mod odds;
mod paths;
mod progress;
pub mod solve;
mod story;
pub mod why;
pub mod words;

#[cfg(test)]
mod tests;

pub use heat::{Heat, Spot};
pub use life::{Life, Outlook};
pub use paths::{Path, Paths};
pub use progress::Progress;
pub use story::{Entry, Folder, Story};

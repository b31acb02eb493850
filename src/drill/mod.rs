//! Practice: rounds made from a seed, each an ordinary replay. The simulation gives every answer.

mod ground;
mod question;
mod session;
mod stage;
mod timing;
mod verdict;

#[cfg(test)]
mod tests;

pub use question::{Answer, Question};
pub use session::{Drill, Round, Score, Session, Topic};
pub use timing::Attempt;
pub use verdict::{Timing, Verdict};

//! Practice: rounds made from a seed, each an ordinary replay. The simulation gives every answer.

mod ground;
mod question;
mod schedule;
mod stage;
mod timing;
mod timing_result;

#[cfg(test)]
mod tests;

pub use question::{Answer, Question};
pub use schedule::{Drill, DrillSchedule, Round, Score, Topic};
pub use timing::Attempt;
pub use timing_result::{Timing, TimingResult};

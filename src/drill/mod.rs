//! Practice: rounds made from a seed, each an ordinary replay. The simulation gives every answer.

mod arena;
mod ground;
mod prediction;
mod schedule;
mod timing;
mod timing_result;

#[cfg(test)]
mod tests;

#[cfg(test)]
pub use ground::COURSE_CLAIMS;
pub use prediction::{Answer, Prediction};
pub use schedule::{Drill, DrillSchedule, Round, Topic, TopicScore};
pub use timing::TimingRound;
pub use timing_result::{PressTiming, TimingResult, margin};

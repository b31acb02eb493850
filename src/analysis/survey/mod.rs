//! What an animal does on every piece of ground, and what becomes of it from there. Each answer
//! comes from releasing one.

mod fates;
mod ground;
mod places;
mod site;
mod surveyor;

#[cfg(test)]
mod tests;

pub use fates::{Fates, Trap};
pub use ground::SurveyedGround;
pub use places::strips_of_the_map;
pub use site::SurveySite;
pub use surveyor::{Deed, LoneEnding, Surveyor};

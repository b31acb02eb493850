//! The commands that work in every mode: a file for each section of the key table.

mod always;
mod edit;
mod files;
mod look;
mod play;
mod takes;

pub use always::run as always;
pub use edit::run as edit;
pub use files::run as files;
pub use look::run as look;
pub use play::run as play;
pub use takes::run as takes;

//! The commands that work in every mode. Each file is handed only what its commands touch.

pub mod edit;
pub mod look;
pub mod open;
pub mod play;
pub mod search;
pub mod send;
pub mod solve;
pub mod tries;

//! The handlers of the commands that work in every mode.

pub mod edit;
pub mod look;
pub mod luck;
pub mod menu;
pub mod open;
pub mod play;
pub mod rows;
pub mod search;
pub mod send;
pub mod share;
pub mod solve;
pub mod tries;
pub mod typing;

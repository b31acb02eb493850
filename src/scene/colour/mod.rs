//! What each colour is for, and how it is kept readable.

mod roles;
mod theme;

pub use roles::{ColourRole, Depth};
pub use theme::{DOT_CONTRAST, SHAPE_CONTRAST, TEXT_CONTRAST, Theme, Tone};

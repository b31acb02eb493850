//! Dots to a terminal's cells.

mod appearance;
mod braille;
mod cache;
mod grid;
mod on_screen;
mod patch;
mod plain;

pub use appearance::{Appearance, Texture};
pub use braille::{DOT_BITS, is_drawing};
pub use cache::LandCache;
pub use grid::BrailleGrid;
pub use on_screen::{Cover, LandOnScreen};

//! A screen of cells to escape codes, for what a terminal can do.

mod abilities;
mod escapes;
mod glyphs;
mod painter;
mod palette;
mod row;
mod sketch;

#[cfg(test)]
mod tests;

pub use abilities::{Abilities, Colours};
pub use glyphs::Glyphs;
pub use painter::{Painter, as_lines};

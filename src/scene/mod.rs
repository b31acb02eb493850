//! A world and a camera, to dots. The viewer, `frame` and the exports all draw through here.

mod actors;
mod ansi;
mod camera;
mod canvas;
mod colour;
mod compose;
mod effects;
mod follow;
mod glyphs;
mod grid;
mod land;
pub mod overlay;
mod palette;
mod sprites;
mod trails;
mod view;

#[cfg(test)]
mod tests;

pub use actors::{Focus, draw_world};
pub use ansi::{Colours, Painter, as_lines};
pub use camera::Camera;
pub use canvas::{Canvas, Pen};
pub use colour::ColourRole;
pub use compose::{Ghost, Scene};
pub use follow::{Follower, subject};
pub use glyphs::Glyphs;
pub use grid::BrailleGrid;
pub use land::Land;
pub use trails::Trails;
pub use view::{Size, View, Zoom};

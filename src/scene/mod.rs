//! A world and a camera, to dots. The viewer, `frame` and the exports all draw through here.

mod actors;
mod ansi;
mod arrows;
mod camera;
mod canvas;
mod colour;
mod compose;
mod effects;
mod follow;
mod ghosts;
mod glyphs;
mod grid;
mod label;
mod land;
pub mod overlay;
mod palette;
mod route;
mod shot;
mod sprites;
mod trails;
mod view;

#[cfg(test)]
mod camera_tests;
#[cfg(test)]
mod overlay_tests;
#[cfg(test)]
mod tests;

pub use actors::{Focus, draw_world};
pub use ansi::{Colours, Painter, as_lines};
pub use camera::Camera;
pub use canvas::{Canvas, Pen};
pub use colour::{ColourRole, Layer};
pub use compose::Scene;
pub use follow::{Follower, subject};
pub use ghosts::{Ghost, ghost_colour, short_name};
pub use glyphs::Glyphs;
pub use grid::BrailleGrid;
pub use label::{Label, Page, Placement};
pub use land::Land;
pub use route::Route;
pub use trails::Trails;
pub use view::{Size, View, Zoom};

//! A world and a camera, to dots. The viewer, `frame` and the exports all draw through here.

mod actors;
mod ansi;
mod camera;
mod canvas;
mod effects;
mod follow;
mod glyphs;
mod ink;
mod land;
pub mod overlay;
mod picture;
mod sprites;
mod view;

#[cfg(test)]
mod tests;

pub use actors::{Focus, draw_world};
pub use ansi::{Colours, Painter, as_lines};
pub use camera::Camera;
pub use canvas::{Canvas, Pen};
pub use follow::{Follower, subject};
pub use glyphs::Glyphs;
pub use ink::Ink;
pub use land::Land;
pub use picture::Picture;
pub use view::{Size, View, Zoom};

//! A world and a camera, to dots. The viewer, `frame` and the exports all draw through here.

mod actors;
mod ansi;
mod appearance;
mod arrows;
mod camera;
mod canvas;
mod colour;
mod compose;
mod effects;
mod escapes;
mod follow;
mod framing;
mod ghosts;
mod glyphs;
mod grid;
mod label;
mod land;
pub mod overlay;
mod painting;
mod palette;
mod patch;
mod plain_land;
mod props;
mod rgb;
mod route;
mod shape;
mod sketch;
mod soil;
mod sprites;
mod theme;
mod trails;
mod view;

#[cfg(test)]
mod camera_tests;
#[cfg(test)]
mod overlay_tests;
#[cfg(test)]
mod paint_tests;
#[cfg(test)]
mod tests;

pub use ansi::{Painter, as_lines};
pub use appearance::{Abilities, Appearance, Colours};
pub use camera::Camera;
pub use canvas::{Canvas, Pen};
pub use colour::{ColourRole, Depth};
pub use compose::Scene;
pub use follow::{Follower, subject};
pub use ghosts::{Ghost, ghost_colour, short_name};
pub use glyphs::Glyphs;
pub use grid::BrailleGrid;
pub use label::{Label, Page, Placement};
pub use land::Land;
pub use painting::{Matter, Painting, Scenery};
pub use rgb::Rgb;
pub use route::Route;
pub use sprites::Ink;
pub use theme::{SHAPE_CONTRAST, Theme, Tone};
pub use trails::Trails;
pub use view::{Size, View, Zoom};

//! A world and a camera, to dots. The viewer, `frame` and the exports all draw through here.

mod camera;
mod cells;
mod close_up;
mod colour;
mod land;
mod marks;

#[cfg(test)]
mod tests;

pub use camera::{Camera, Follower, Size, Trails, View, Zoom, subject};
pub use cells::{
    Appearance, BrailleGrid, Cover, DOT_BITS, LandCache, LandOnScreen, Texture, is_drawing,
};
pub use close_up::CloseUpOf;
pub use colour::{ColourRole, DOT_CONTRAST, Depth, SHAPE_CONTRAST, TEXT_CONTRAST, Theme, Tone};
pub use land::{Matter, Painting, Scenery};
pub use marks::{
    Canvas, GhostFigure, Ink, Label, LabelSheet, Pen, Placement, Route, Scene, course, draw_body,
    ghost_colour, overlay, short_name,
};
pub use marks::{Sign, SurveyMarks, draw_finding, draw_landmarks};

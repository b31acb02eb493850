//! All that is drawn over the land, on cells or pixels alike.

pub mod actors;
mod arrows;
mod canvas;
mod compose;
pub mod course;
mod crowd;
mod effects;
mod ghosts;
pub(super) mod hazards;
mod label;
mod landmarks;
mod moments;
pub mod overlay;
mod route;
mod spray;
pub mod sprites;
mod stamp;
mod survey;
pub(super) mod worms;

pub use actors::draw_body;
pub use canvas::{Canvas, Pen};
pub use compose::Scene;
pub use ghosts::{GhostFigure, ghost_colour};
pub use label::{Label, LabelSheet, Placement, short_name, stem};
pub use landmarks::draw_landmarks;
pub use route::Route;
pub use sprites::Ink;
pub use survey::{Sign, SurveyMarks, draw_finding};

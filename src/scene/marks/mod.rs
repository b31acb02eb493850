//! All that is drawn over the land, on cells or pixels alike.

pub mod actors;
mod arrows;
mod canvas;
mod compose;
mod effects;
mod ghosts;
mod label;
pub mod overlay;
mod route;
pub mod sprites;
mod survey;

pub use canvas::{Canvas, Pen};
pub use compose::Scene;
pub use ghosts::{Ghost, ghost_colour};
pub use label::{Label, Page, Placement, short_name};
pub use route::Route;
pub use sprites::Ink;
pub use survey::{Sign, SurveyMarks};

//! The shape and the colour of the land, dot by dot.

mod border;
mod painting;
mod shape;
mod soil;

pub use border::BorderDots;
pub use painting::{Air, Dot, Matter, Painting, SCORCH_PX, Scenery, TUNNEL_DOTS};
pub use shape::Strip;

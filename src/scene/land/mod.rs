//! The shape and the colour of the land, dot by dot.

mod border;
mod painting;
mod shape;
mod soil;

pub use border::BorderDots;
pub use painting::{Dot, Matter, Painting, SCORCH_PX, Scenery, SkyAndWater, TUNNEL_DOTS};
pub use shape::Strip;

//! A survey of a whole map: as a PNG with a legend, or as text.

mod chart;
mod panel;
mod picture;
mod surveyed;

pub use chart::Chart;
pub use surveyed::Surveyed;

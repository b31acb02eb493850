//! How large a map may be.

use crate::file::{Error, Result};
use crate::sim::Terrain;

/// The largest coordinate or water row that a file may give, either side of zero.
pub const MAX_COORDINATE: i32 = 65_536;

/// All air. Every reader calls this before it allocates anything that grows with the size.
pub(super) fn blank(width: impl Into<i64>, height: impl Into<i64>) -> Result<Terrain> {
    let width = width.into();
    let height = height.into();
    let side = |px: i64| u32::try_from(px).unwrap_or(0);
    Terrain::new(side(width), side(height)).ok_or_else(|| {
        let limit = Terrain::MAX_SIDE_PX;
        Error::new(format!(
            "the map is {width}x{height} px, but the limit is 1 to {limit} px a side"
        ))
    })
}

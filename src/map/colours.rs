//! A map's own colours. They stand beside its [`Terrain`], and never enter a hash.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::file::Result;
use crate::rgb::Rgb;
use crate::rgb::quantise::Swatch;
use crate::sim::{Point, Rect, Terrain};

/// The land of a PNG that we write for a map with no colours.
pub const PLAIN_LAND: Rgb = Rgb::hex(0xAF875F);

/// A map with more pixels than this keeps one colour for each square of 2 or 4 px a side.
const MOST_SAMPLES: usize = 1 << 26;

/// The colours of the land as it was loaded. Craters and new land don't change them.
pub struct LandColours {
    grid: Grid,
    /// One for each sample, row by row. Zero is air, and `n` is `palette[n - 1]`.
    indexes: Vec<u8>,
    palette: Vec<Rgb>,
    /// How many samples have each colour of the palette.
    counts: Vec<u64>,
    packed: Mutex<Option<Packed>>,
}

/// The squares of a map that each have one colour.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// A square is `1 << shift` px a side.
    pub shift: u32,
    pub columns: usize,
    rows: usize,
    bounds: Rect,
}

/// The PNG that was last made of these colours, and the hash of the land in it.
struct Packed {
    terrain_hash: u64,
    png: Arc<[u8]>,
}

impl LandColours {
    pub(super) fn new(grid: Grid, indexes: Vec<u8>, swatches: &[Swatch]) -> Self {
        Self {
            grid,
            indexes,
            palette: swatches.iter().map(|swatch| swatch.rgb).collect(),
            counts: swatches.iter().map(|swatch| swatch.count).collect(),
            packed: Mutex::default(),
        }
    }

    /// The colour of one pixel. `None` where the map had air, and outside it.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Rgb> {
        if !self.grid.bounds.contains(point) {
            return None;
        }
        let index = self.index_row(point.y)[point.x as usize >> self.grid.shift];
        Some(self.palette[usize::from(index).checked_sub(1)?])
    }

    /// Every colour that the land has: at most 255.
    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    /// The side of the squares that share a colour: 1, but for the very largest maps.
    pub fn sample_px(&self) -> u32 {
        1 << self.grid.shift
    }

    /// About how much memory this holds.
    pub fn bytes(&self) -> usize {
        self.indexes.len()
    }

    /// Each colour of the palette, with how much of the land has it.
    pub fn swatches(&self) -> Vec<Swatch> {
        let swatch = |(&rgb, &count)| Swatch { rgb, count };
        self.palette.iter().zip(&self.counts).map(swatch).collect()
    }

    /// The indexes of the samples that pixel row `y` runs through.
    #[inline]
    pub(super) fn index_row(&self, y: i32) -> &[u8] {
        let columns = self.grid.columns;
        &self.indexes[(y as usize >> self.grid.shift) * columns..][..columns]
    }

    /// What `encode` gives. It is kept, since a draft packs the same map again at each edit.
    pub(super) fn packed_once(
        &self,
        terrain: &Terrain,
        encode: impl FnOnce() -> Result<Arc<[u8]>>,
    ) -> Result<Arc<[u8]>> {
        let terrain_hash = terrain.hash();
        let mut kept = self.packed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(packed) = kept.as_ref().filter(|packed| packed.terrain_hash == terrain_hash) {
            return Ok(packed.png.clone());
        }
        let png = encode()?;
        *kept = Some(Packed { terrain_hash, png: png.clone() });
        Ok(png)
    }
}

impl fmt::Debug for LandColours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LandColours({} colours)", self.palette.len())
    }
}

impl Grid {
    /// The finest that the bound on memory allows.
    pub fn of(terrain: &Terrain) -> Self {
        let mut grid = Self::new(terrain.bounds(), 0);
        while grid.samples() > MOST_SAMPLES {
            grid = Self::new(grid.bounds, grid.shift + 1);
        }
        grid
    }

    pub fn new(bounds: Rect, shift: u32) -> Self {
        let squares = |px: i32| (px as usize).div_ceil(1 << shift);
        Self { shift, columns: squares(bounds.width()), rows: squares(bounds.height()), bounds }
    }

    pub fn samples(&self) -> usize {
        self.columns * self.rows
    }
}

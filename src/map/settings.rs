//! The game's settings block: a whole .lev, the start of a .bit, or a PNG's `waLV` chunk.

use crate::sim::{Border, Terrain};

pub const BYTES: usize = 40;

const CAVERN: usize = 0x08;
const NO_BORDER: usize = 0x10;
const WATER_PERCENT: usize = 0x1C;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapSettings {
    pub block: [u8; BYTES],
    /// What later versions of the game put after the block in a PNG.
    pub extension: Vec<u8>,
}

impl MapSettings {
    pub const fn new(block: [u8; BYTES]) -> Self {
        Self { block, extension: Vec::new() }
    }

    /// The border and the water alone, as near as the block can say: it has whole percents.
    pub fn of(terrain: &Terrain) -> Self {
        let mut settings = Self::new([0; BYTES]);
        let miss = |&percent: &i32| (water_row(percent, terrain) - terrain.water).abs();
        settings.set(WATER_PERCENT, (0..100).min_by_key(miss).unwrap_or(0));
        settings.set(CAVERN, (terrain.border == Border::Cavern).into());
        settings.set(NO_BORDER, (terrain.border != Border::Walls).into());
        settings
    }

    pub fn apply(&self, terrain: &mut Terrain) {
        terrain.border = match self.get(NO_BORDER) {
            0 => Border::Walls,
            _ => Border::cavern_if(self.get(CAVERN) != 0),
        };
        terrain.water = water_row(self.get(WATER_PERCENT), terrain);
    }

    fn get(&self, offset: usize) -> i32 {
        i32::from_le_bytes(self.block.as_chunks().0[offset / 4])
    }

    fn set(&mut self, offset: usize, value: i32) {
        self.block.as_chunks_mut().0[offset / 4] = value.to_le_bytes();
    }
}

/// The game gives the water as a percentage of the map's height.
pub fn water_row(percent: i32, terrain: &Terrain) -> i32 {
    (100 - percent.clamp(0, 100)) * terrain.height() / 100
}

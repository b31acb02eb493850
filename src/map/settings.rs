//! The game's settings block: a whole .lev, the start of a .bit, or a PNG's `waLV` chunk.

use crate::file::Error;
use crate::sim::Terrain;

pub const BYTES: usize = 40;

const CAVERN: usize = 0x08;
const NO_BORDER: usize = 0x10;
const WATER_PERCENT: usize = 0x1C;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings(pub [u8; BYTES]);

impl Settings {
    /// As near to `terrain` as the block can say: its water comes in whole percents.
    pub fn of(terrain: &Terrain) -> Self {
        let mut settings = Self([0; BYTES]);
        let miss = |&percent: &i32| (water_row(percent, terrain) - terrain.water).abs();
        settings.set(WATER_PERCENT, (0..100).min_by_key(miss).unwrap_or(0));
        settings.set(NO_BORDER, (!terrain.border).into());
        settings
    }

    pub fn apply(&self, terrain: &mut Terrain) {
        terrain.border = self.get(CAVERN) != 0 || self.get(NO_BORDER) == 0;
        terrain.water = water_row(self.get(WATER_PERCENT).clamp(0, 100), terrain);
    }

    fn get(&self, offset: usize) -> i32 {
        i32::from_le_bytes(self.0.as_chunks().0[offset / 4])
    }

    fn set(&mut self, offset: usize, value: i32) {
        self.0.as_chunks_mut().0[offset / 4] = value.to_le_bytes();
    }
}

fn water_row(percent: i32, terrain: &Terrain) -> i32 {
    (100 - percent) * terrain.height() / 100
}

pub fn no_pixels(what: &str) -> Error {
    Error::new(format!("this file holds no pixels: it is {what}"))
        .help("save the map as a PNG from the game's editor")
        .help("or play a round on it, and take DATA/land.dat from the game's folder")
}

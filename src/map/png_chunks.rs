//! The chunks of a PNG that hold a map's settings, which the png crate passes over.

use std::io::{BufRead, Seek};

use super::bytes::{fill, take, take_i32};
use super::settings::{self, MapSettings};
use super::{MAX_COORDINATE, blank};
use crate::file::Result;
use crate::sim::Terrain;

pub const SETTINGS_CHUNK: [u8; 4] = *b"waLV";
const OLD_SETTINGS_CHUNK: [u8; 4] = *b"w2lv";

/// The game's chunk has the water only in whole percents; ours has its row, as a little-endian i32.
/// Then come the settings that it was written with, unless they are [`Settings::of`] the land.
/// The name tells paint programs to drop it when they change the picture.
pub const EXACT_WATER_CHUNK: [u8; 4] = *b"ruMW";

/// The most bytes that the game's settings may have grown by. It has so far added two.
const LONGEST_EXTENSION: usize = 256;
const CRC_BYTES: i64 = 4;

#[derive(Default)]
pub struct Chunks {
    pub settings: Option<MapSettings>,
    exact_water: Option<ExactWater>,
}

struct ExactWater {
    row: i32,
    written_with: Option<[u8; settings::BYTES]>,
}

impl Chunks {
    /// `source` stands after the signature.
    pub fn scan(source: &mut (impl BufRead + Seek)) -> Result<Self> {
        let mut chunks = Self::default();
        // Whether a file that is cut short still has all its pixels is for the decoder to say.
        while let Ok(length) = take(source).map(u32::from_be_bytes)
            && let Ok(name) = take::<4>(source)
            && &name != b"IEND"
        {
            let read = chunks.read_chunk(source, name, length as usize)?;
            source.seek_relative(i64::from(length) - read as i64 + CRC_BYTES)?;
        }
        Ok(chunks)
    }

    /// Returns how many bytes it read.
    fn read_chunk(
        &mut self,
        source: &mut (impl BufRead + Seek),
        name: [u8; 4],
        length: usize,
    ) -> Result<usize> {
        match name {
            [b'I', b'H', b'D', b'R'] if length >= 8 => {
                // A size past the limit is refused in our words, before the decoder sees it.
                let width = u32::from_be_bytes(take(source)?);
                let height = u32::from_be_bytes(take(source)?);
                blank(width, height)?;
                Ok(8)
            }
            SETTINGS_CHUNK | OLD_SETTINGS_CHUNK if length >= settings::BYTES => {
                let block = take(source)?;
                let extension_bytes = (length - settings::BYTES).min(LONGEST_EXTENSION);
                let mut extension = vec![0; extension_bytes];
                if fill(source, &mut extension).is_err() {
                    extension.clear();
                }
                self.settings = Some(MapSettings { block, extension });
                Ok(settings::BYTES + extension_bytes)
            }
            EXACT_WATER_CHUNK if length == 4 || length == 4 + settings::BYTES => {
                let row = take_i32(source)?.clamp(-MAX_COORDINATE, MAX_COORDINATE);
                let written_with = if length > 4 { Some(take(source)?) } else { None };
                self.exact_water = Some(ExactWater { row, written_with });
                Ok(length)
            }
            _ => Ok(0),
        }
    }

    /// Sets the water and the border.
    pub fn apply(&self, terrain: &mut Terrain) {
        let Some(settings) = &self.settings else {
            return;
        };
        settings.apply(terrain);
        if let Some(ExactWater { row, written_with }) = self.exact_water {
            // Ours counts only while the game's is as we left it: the game may have moved the water.
            let mut exact = terrain.clone();
            exact.water = row;
            if written_with.unwrap_or_else(|| MapSettings::of(&exact).block) == settings.block {
                *terrain = exact;
            }
        }
    }
}

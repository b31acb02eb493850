//! Writing a map as the game's kind of PNG: indexed, with black for air and a settings chunk.

use std::io::Write;

use png::chunk::ChunkType;

use super::settings::Settings;
use crate::file::{Error, Result};
use crate::sim::Terrain;

/// The game's chunk has the water only in whole percents; ours has its row, as a little-endian i32.
/// The name tells paint programs to drop it when they change the picture.
pub const EXACT_WATER_CHUNK: [u8; 4] = *b"ruMW";

const PALETTE: [u8; 6] = [0, 0, 0, 0xAF, 0x87, 0x5F];

pub fn write_png(terrain: &Terrain, out: &mut impl Write) -> Result<()> {
    encode(terrain, out).map_err(Error::new)
}

/// For the inside of a replay.
pub fn packed_png(terrain: &Terrain) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    write_png(terrain, &mut png)?;
    Ok(png)
}

fn encode(terrain: &Terrain, out: &mut impl Write) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, terrain.width() as u32, terrain.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&PALETTE[..]);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(ChunkType(*b"waLV"), &Settings::of(terrain).0)?;
    writer.write_chunk(ChunkType(EXACT_WATER_CHUNK), &terrain.water.to_le_bytes())?;

    let mut stream = writer.stream_writer()?;
    let row_bytes = (terrain.width() as usize).div_ceil(8);
    for y in 0..terrain.height() {
        let words = (0..terrain.words_per_row()).map(|column| terrain.word(column, y));
        let row: Vec<u8> =
            words.flat_map(|word| word.reverse_bits().to_be_bytes()).take(row_bytes).collect();
        stream.write_all(&row)?;
    }
    stream.finish()?;
    writer.finish()
}

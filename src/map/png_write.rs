//! Writing a map as the game's kind of PNG: indexed, with black for air and a settings chunk.

use std::io::Write;

use png::BitDepth;
use png::chunk::ChunkType;

use super::settings::Settings;
use crate::file::{Error, Result};
use crate::sim::Terrain;

/// The game's chunk has the water only in whole percents; ours has its row, as a little-endian i32.
/// Then come the settings that it was written with, unless they are [`Settings::of`] the land.
/// The name tells paint programs to drop it when they change the picture.
pub const EXACT_WATER_CHUNK: [u8; 4] = *b"ruMW";

const PALETTE: [u8; 6] = [0, 0, 0, 0xAF, 0x87, 0x5F];

/// A byte a pixel, which is the only depth that the game takes.
pub fn write_png(terrain: &Terrain, settings: &Settings, out: &mut impl Write) -> Result<()> {
    encode(terrain, settings, BitDepth::Eight, out)
}

/// A bit a pixel, for the inside of a replay.
pub fn packed_png(terrain: &Terrain) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    encode(terrain, &Settings::of(terrain), BitDepth::One, &mut png)?;
    Ok(png)
}

/// Why the game would refuse a PNG of this size, if it would.
pub fn unfit_for_the_game(terrain: &Terrain) -> Option<String> {
    let (width, height) = (terrain.width(), terrain.height());
    let (widest, tallest) = if terrain.border { (32_512, 32_600) } else { (28_408, 30_552) };
    let fits = width % 8 == 0
        && height % 8 == 0
        && (640..=widest).contains(&width)
        && (32..=tallest).contains(&height);
    (!fits).then(|| {
        format!(
            "the game won't open a map of {width}x{height} px: it wants sides that are multiples of 8, from 640x32 to {widest}x{tallest}"
        )
    })
}

fn encode(terrain: &Terrain, settings: &Settings, depth: BitDepth, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, terrain.width() as u32, terrain.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(&PALETTE[..]);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(unwritten)?;
    let mut exact_water = terrain.water.to_le_bytes().to_vec();
    if settings.block != Settings::of(terrain).block {
        exact_water.extend(settings.block);
    }
    let game = [&settings.block[..], &settings.extension].concat();
    writer.write_chunk(ChunkType(*b"waLV"), &game).map_err(unwritten)?;
    writer.write_chunk(ChunkType(EXACT_WATER_CHUNK), &exact_water).map_err(unwritten)?;

    let mut stream = writer.stream_writer().map_err(unwritten)?;
    let row_bytes = (terrain.width() as usize * depth as usize).div_ceil(8);
    let mut row = Vec::new();
    for y in 0..terrain.height() {
        row.clear();
        for word in (0..terrain.words_per_row()).map(|column| terrain.word(column, y)) {
            match depth {
                BitDepth::One => row.extend(word.reverse_bits().to_be_bytes()),
                _ => row.extend((0..64).map(|x| (word >> x & 1) as u8)),
            }
        }
        stream.write_all(&row[..row_bytes])?;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(unwritten)
}

fn unwritten(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        error => Error::new(error),
    }
}

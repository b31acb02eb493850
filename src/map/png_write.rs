//! Writing a map as the game's kind of PNG: indexed, with black for air and a settings chunk.

use std::io::Write;
use std::sync::Arc;

use png::BitDepth;
use png::chunk::ChunkType;

use super::colours::{LandColours, PLAIN_LAND};
use super::png_chunks::{EXACT_WATER_CHUNK, SETTINGS_CHUNK};
use super::settings::MapSettings;
use crate::file::{Error, Result};
use crate::rgb::{Rgb, quantise};
use crate::sim::Terrain;

/// The game refuses a map with more colours than this, besides black.
const MOST_COLOURS: usize = 112;
/// With more than this, the game leaves out its backgrounds.
const MOST_COLOURS_WITH_BACKGROUNDS: usize = 64;

/// Air is the first entry. A later black is land, to the game and to every release of ours.
const AIR: Rgb = Rgb::BLACK;

/// Writes a byte a pixel, which is the only depth that the game takes. Returns what the user should
/// know about the result.
pub fn write_for_the_game(
    terrain: &Terrain,
    colours: Option<&LandColours>,
    settings: &MapSettings,
    out: &mut impl Write,
) -> Result<Vec<String>> {
    let mut notes = Vec::from_iter(unfit_size(terrain));
    let Some(colours) = colours else {
        encode(terrain, None, settings, BitDepth::Eight, out)?;
        return Ok(notes);
    };
    let own = colours.palette().len();
    let blacks = colours.palette().iter().filter(|&&rgb| rgb == AIR).count();
    let most = if own <= MOST_COLOURS_WITH_BACKGROUNDS {
        MOST_COLOURS_WITH_BACKGROUNDS
    } else if own - blacks <= MOST_COLOURS {
        MOST_COLOURS + blacks
    } else {
        notes.push(format!(
            "the map has more colours than the game's {MOST_COLOURS}, so it is written with {MOST_COLOURS_WITH_BACKGROUNDS}"
        ));
        MOST_COLOURS_WITH_BACKGROUNDS
    };
    if let side @ 2.. = colours.sample_px() {
        notes.push(format!("a map this large keeps its colours in squares of {side}x{side} px"));
    }
    let paints = Paints::new(terrain, colours, most);
    encode(terrain, Some(&paints), settings, BitDepth::Eight, out)?;
    Ok(notes)
}

/// A PNG for the inside of a replay: a bit a pixel, or a byte with all the colours.
pub fn packed(terrain: &Terrain, colours: Option<&LandColours>) -> Result<Arc<[u8]>> {
    let encoded = |paints: Option<&Paints>, depth| {
        let mut png = Vec::new();
        encode(terrain, paints, &MapSettings::of(terrain), depth, &mut png)?;
        Ok(png.into())
    };
    match colours {
        None => encoded(None, BitDepth::One),
        Some(colours) => colours.packed_once(terrain, || {
            encoded(Some(&Paints::new(terrain, colours, u8::MAX.into())), BitDepth::Eight)
        }),
    }
}

/// Why the game would refuse a PNG of this size, if it would.
fn unfit_size(terrain: &Terrain) -> Option<String> {
    let width = terrain.width();
    let height = terrain.height();
    let (widest, tallest) =
        if terrain.border.is_closed() { (32_512, 32_600) } else { (28_408, 30_552) };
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

/// A map's colours as the entries of a PNG's palette.
struct Paints<'a> {
    colours: &'a LandColours,
    palette: Vec<Rgb>,
    /// The entry for land with each of the map's indexes. Land at index 0 was added later.
    entries: [u8; 256],
}

impl<'a> Paints<'a> {
    /// Makes a palette of at most `most` entries besides the air.
    fn new(terrain: &Terrain, colours: &'a LandColours, most: usize) -> Self {
        let reduced = quantise::reduce(&colours.swatches(), most);
        let mut palette = vec![AIR];
        palette.extend(reduced.palette.iter().map(|swatch| swatch.rgb));
        let mut entries = [0; 256];
        for (entry, place) in entries[1..].iter_mut().zip(reduced.places) {
            *entry = place as u8 + 1;
        }
        if reduced.palette.len() < most && has_new_land(terrain, colours) {
            entries[0] = palette.len() as u8;
            palette.push(PLAIN_LAND);
        } else {
            entries[0] = quantise::nearest(palette[1..].iter().copied(), PLAIN_LAND) as u8 + 1;
        }
        Self { colours, palette, entries }
    }

    /// Gives the land of `row`, which is all air until then, its entries.
    fn paint_row(&self, terrain: &Terrain, y: i32, row: &mut [u8]) {
        let indexes = self.colours.index_row(y);
        let shift = self.colours.sample_px().ilog2();
        for x in land_in_row(terrain, y) {
            row[x] = self.entries[usize::from(indexes[x >> shift])];
        }
    }
}

fn has_new_land(terrain: &Terrain, colours: &LandColours) -> bool {
    let shift = colours.sample_px().ilog2();
    (0..terrain.height()).any(|y| {
        let indexes = colours.index_row(y);
        land_in_row(terrain, y).any(|x| indexes[x >> shift] == 0)
    })
}

/// The x of each pixel of land in row `y`.
fn land_in_row(terrain: &Terrain, y: i32) -> impl Iterator<Item = usize> {
    (0..terrain.words_per_row()).flat_map(move |column| {
        let word = terrain.word(column, y);
        let bits = word.trailing_zeros()..64 - word.leading_zeros();
        bits.filter(move |bit| word >> bit & 1 == 1).map(move |bit| column * 64 + bit as usize)
    })
}

fn encode(
    terrain: &Terrain,
    paints: Option<&Paints>,
    settings: &MapSettings,
    depth: BitDepth,
    out: impl Write,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, terrain.width() as u32, terrain.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    let palette = paints.map_or(&[AIR, PLAIN_LAND][..], |paints| &paints.palette);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|colour| colour.0)));
    // The differences between a texture's entries pack worse than the entries do.
    let is_textured = paints.is_some_and(|paints| paints.colours.sample_px() == 1);
    encoder.set_filter(if is_textured { png::Filter::NoFilter } else { png::Filter::Up });
    let mut writer = encoder.write_header().map_err(unwritten)?;
    write_settings(terrain, settings, &mut writer).map_err(unwritten)?;

    let mut stream = writer.stream_writer().map_err(unwritten)?;
    let row_bytes = (terrain.width() as usize * depth as usize).div_ceil(8);
    let mut row = Vec::new();
    for y in 0..terrain.height() {
        row.clear();
        if let Some(paints) = paints {
            row.resize(row_bytes, 0);
            paints.paint_row(terrain, y, &mut row);
        } else {
            plain_row(terrain, y, depth, &mut row);
        }
        stream.write_all(&row[..row_bytes])?;
    }
    stream.finish().map_err(unwritten)?;
    writer.finish().map_err(unwritten)
}

fn plain_row(terrain: &Terrain, y: i32, depth: BitDepth, row: &mut Vec<u8>) {
    for column in 0..terrain.words_per_row() {
        let word = terrain.word(column, y);
        match depth {
            BitDepth::One => row.extend(word.reverse_bits().to_be_bytes()),
            _ => row.extend((0..64).map(|x| (word >> x & 1) as u8)),
        }
    }
}

fn write_settings(
    terrain: &Terrain,
    settings: &MapSettings,
    writer: &mut png::Writer<impl Write>,
) -> Result<(), png::EncodingError> {
    let for_the_game = [&settings.block[..], &settings.extension].concat();
    writer.write_chunk(ChunkType(SETTINGS_CHUNK), &for_the_game)?;
    let mut exact_water = terrain.water.to_le_bytes().to_vec();
    if settings.block != MapSettings::of(terrain).block {
        exact_water.extend(settings.block);
    }
    writer.write_chunk(ChunkType(EXACT_WATER_CHUNK), &exact_water)
}

fn unwritten(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        error => Error::new(error),
    }
}

//! PNG maps, decoded a row at a time: the largest would be 4 GB as RGBA.

use std::io::{BufRead, Seek, SeekFrom};

use png::{ColorType, Info, Transformations};

use super::air::{Air, Packer, Rule, sample_table};
use super::png_write::EXACT_WATER_CHUNK;
use super::settings::{self, Settings};
use super::{Format, MAX_COORDINATE, Map, blank, expect, take};
use crate::file::{Error, Result};
use crate::sim::Terrain;

pub const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1A\n";

pub fn read(source: &mut (impl BufRead + Seek), air: Option<Air>) -> Result<Map> {
    let start = source.stream_position()?;
    expect(source, SIGNATURE, "a PNG")?;
    let Chunks { settings, exact_water } = Chunks::scan(source)?;

    source.seek(SeekFrom::Start(start))?;
    let info = decoder(&mut *source).read_info().map_err(damaged)?.info().clone();
    let mut rule = Rule::for_picture(&info, air);
    let pixels = u64::from(info.width) * u64::from(info.height);
    let mut terrain = decode(source, start, &info, rule)?;
    if rule == Rule::Transparent
        && info.color_type != ColorType::Indexed
        && terrain.solid_pixels() == pixels
    {
        drop(terrain);
        rule = Rule::Colour(Air::BLACK);
        terrain = decode(source, start, &info, rule)?;
    }

    if let Some(settings) = settings {
        settings.apply(&mut terrain);
        // Ours counts only while the game's agrees with it: the game may have moved the water since.
        let mut exact = terrain.clone();
        exact.water = exact_water.unwrap_or(terrain.water);
        if Settings::of(&exact) == settings {
            terrain = exact;
        }
    }
    let solid = terrain.solid_pixels();
    let mut map = Map::new(terrain, Format::Png);
    if solid == 0 || solid == pixels {
        map.notes.push(format!(
            "the map is all {}, by the rule that {}; `ruminate map convert --air white` reads another colour as air",
            if solid == 0 { "air" } else { "land" },
            rule.describe(),
        ));
    }
    Ok(map)
}

/// What the png crate passes over.
#[derive(Default)]
struct Chunks {
    settings: Option<Settings>,
    exact_water: Option<i32>,
}

impl Chunks {
    fn scan(source: &mut (impl BufRead + Seek)) -> Result<Self> {
        let mut chunks = Self::default();
        // Whether a file that is cut short still has all its pixels is for the decoder to say.
        while let (Ok(length), Ok(name)) = (take(source).map(u32::from_be_bytes), take::<4>(source))
        {
            let mut unread = i64::from(length);
            match &name {
                b"IHDR" if length >= 8 => {
                    blank(u32::from_be_bytes(take(source)?), u32::from_be_bytes(take(source)?))?;
                    unread -= 8;
                }
                b"waLV" | b"w2lv" if length as usize >= settings::BYTES => {
                    chunks.settings = Some(Settings(take(source)?));
                    unread -= settings::BYTES as i64;
                }
                &EXACT_WATER_CHUNK if length == 4 => {
                    chunks.exact_water = Some(
                        i32::from_le_bytes(take(source)?).clamp(-MAX_COORDINATE, MAX_COORDINATE),
                    );
                    unread -= 4;
                }
                b"IEND" => break,
                _ => {}
            }
            source.seek_relative(unread + 4)?;
        }
        Ok(chunks)
    }
}

fn decoder<R: BufRead + Seek>(source: R) -> png::Decoder<R> {
    let mut decoder = png::Decoder::new(source);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn damaged(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(error) => error.into(),
        error => Error::new(format!("the PNG is damaged: {error}")),
    }
}

/// Each pass's first column and row, and its steps.
const ADAM7: [(u32, u32, usize, usize); 7] = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
];

fn decode<R: BufRead + Seek>(
    source: &mut R,
    start: u64,
    info: &Info,
    rule: Rule,
) -> Result<Terrain> {
    let mut terrain = blank(info.width, info.height)?;
    let table = sample_table(info, rule);
    source.seek(SeekFrom::Start(start))?;
    let mut decoder = decoder(&mut *source);
    decoder.set_transformations(if table.is_some() {
        Transformations::IDENTITY
    } else {
        Transformations::EXPAND
    });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, depth) = reader.output_color_type();
    let packer = match table {
        Some(is_land) => Packer::table(&is_land, depth as usize),
        None => Packer::direct(colour, depth, rule),
    };

    let passes = if info.interlaced { &ADAM7[..] } else { &[(0, 0, 1, 1)] };
    let (mut packed, mut spread) = (Vec::new(), vec![0; terrain.words_per_row()]);
    for &(left, top, x_step, y_step) in passes.iter().filter(|pass| pass.0 < info.width) {
        for y in (top..info.height).step_by(y_step) {
            let row = match reader.next_row().map_err(damaged) {
                Ok(Some(row)) => row,
                Ok(None) => {
                    return Err(Error::new(format!("the PNG is damaged: it has no row {y}")));
                }
                Err(error) => return Err(error.at_byte(source.stream_position()?)),
            };
            packer.pack(row.data(), &mut packed);
            if x_step > 1 {
                spread.fill(0);
                for (i, x) in (left as usize..info.width as usize).step_by(x_step).enumerate() {
                    spread[x / 64] |= (packed[i / 64] >> (i % 64) & 1) << (x % 64);
                }
            }
            terrain.add_row(y as i32, if x_step > 1 { &spread } else { &packed });
        }
    }
    Ok(terrain)
}

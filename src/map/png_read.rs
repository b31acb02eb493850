//! PNG maps, decoded a row at a time: the largest would be 4 GB as RGBA.

use std::io::{BufRead, Seek, SeekFrom};

use png::{ColorType, Info, Transformations};

use super::air::{Air, Packer, Rule, sample_table};
use super::doubt::{Evidence, oddity};
use super::png_write::EXACT_WATER_CHUNK;
use super::settings::{self, Settings};
use super::{Format, MAX_COORDINATE, Map, blank, expect, fill, take};
use crate::file::{Error, Result};
use crate::sim::Terrain;

pub const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1A\n";

/// In bytes. The game has so far added two to its settings.
const LONGEST_EXTENSION: usize = 256;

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

    if let Some(settings) = &settings {
        settings.apply(&mut terrain);
        if let Some((water, written_with)) = exact_water {
            // Ours counts only while the game's is as we left it: the game may have moved the water.
            let mut exact = terrain.clone();
            exact.water = water;
            if written_with.unwrap_or_else(|| Settings::of(&exact).block) == settings.block {
                terrain = exact;
            }
        }
    }
    let evidence = match rule {
        _ if air.is_some() || settings.is_some() => Evidence::Stated,
        Rule::Transparent => Evidence::Transparency,
        Rule::FirstBlackEntry | Rule::Colour(_) => Evidence::Black,
    };
    let note = oddity(&terrain, evidence).map(|oddity| {
        let sky = source.seek(SeekFrom::Start(start)).ok().and_then(|_| top_colour(source));
        let is_air_already = |sky: &Air| rule != Rule::Transparent && *sky == air.unwrap_or(Air::BLACK);
        let sky = sky.filter(|sky| !is_air_already(sky)).map_or("COLOUR".into(), |sky| sky.to_string());
        format!(
            "{oddity}, by the rule that {}; `ruminate map convert --air {sky}` reads another colour as air",
            rule.describe(),
        )
    });
    Ok(Map { terrain, format: Some(Format::Png), notes: Vec::from_iter(note), settings })
}

/// The commonest in the first row, which is the best guess at the sky's.
fn top_colour(source: &mut (impl BufRead + Seek)) -> Option<Air> {
    let mut decoder = decoder(source);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let samples = reader.output_color_type().0.samples();
    let rgb = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
    let mut row: Vec<_> = reader.next_row().ok()??.data().chunks(samples).map(rgb).collect();
    row.sort_unstable();
    row.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| Air(run[0]))
}

/// What the png crate passes over.
#[derive(Default)]
struct Chunks {
    settings: Option<Settings>,
    /// The row, and the settings that it was written with.
    exact_water: Option<(i32, Option<[u8; settings::BYTES]>)>,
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
                    let block = take(source)?;
                    let mut extension =
                        vec![0; (length as usize - settings::BYTES).min(LONGEST_EXTENSION)];
                    unread -= (settings::BYTES + extension.len()) as i64;
                    if fill(source, &mut extension).is_err() {
                        extension.clear();
                    }
                    chunks.settings = Some(Settings { block, extension });
                }
                &EXACT_WATER_CHUNK if [4, 4 + settings::BYTES].contains(&(length as usize)) => {
                    let row =
                        i32::from_le_bytes(take(source)?).clamp(-MAX_COORDINATE, MAX_COORDINATE);
                    chunks.exact_water =
                        Some((row, (length > 4).then(|| take(source)).transpose()?));
                    unread = 0;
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

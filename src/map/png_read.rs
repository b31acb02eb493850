//! PNG maps, decoded a row at a time: the largest would be 4 GB as RGBA.

use std::io::{BufRead, Seek, SeekFrom};
use std::sync::Arc;

use png::{ColorType, Info, Transformations};

use super::air::{Air, AirRule};
use super::bytes::expect;
use super::colours::LandColours;
use super::png_chunks::Chunks;
use super::png_rows::{Pass, RowReader};
use super::{Map, MapFormat, blank, sanity};
use crate::file::{Error, Result};
use crate::rgb::Rgb;
use crate::sim::Terrain;

pub const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1A\n";

pub fn read(source: &mut (impl BufRead + Seek), air: Option<Air>) -> Result<Map> {
    let start = source.stream_position()?;
    expect(source, SIGNATURE, "a PNG")?;
    let chunks = Chunks::scan(source)?;

    let mut png = Png { source, start };
    let info = png.decoder()?.read_info().map_err(damaged)?.info().clone();
    let mut rule = AirRule::for_picture(&info, air);
    let mut land = png.decode(&info, rule)?;
    let pixels = u64::from(info.width) * u64::from(info.height);
    let has_no_transparent_pixel = rule == AirRule::Transparent
        && info.color_type != ColorType::Indexed
        && land.terrain.solid_pixels() == pixels;
    if has_no_transparent_pixel {
        drop(land);
        rule = AirRule::Colour(Air::BLACK);
        land = png.decode(&info, rule)?;
    }
    let DecodedLand { mut terrain, colours } = land;
    chunks.apply(&mut terrain);

    let top = png.top_colour();
    let oddity = if air.is_some() || chunks.settings.is_some() {
        sanity::uniformity(&terrain).map(String::from)
    } else {
        sanity::oddity(&terrain, top)
    };
    Ok(Map {
        colours,
        format: Some(MapFormat::Png),
        notes: Vec::from_iter(oddity.map(|oddity| warning(&oddity, rule, top))),
        settings: chunks.settings,
        ..Map::of(terrain)
    })
}

/// Names the rule that gave odd land, and the `--air` that is likeliest to mend it.
fn warning(oddity: &str, rule: AirRule, top: Option<Rgb>) -> String {
    let is_air_already = |sky: &Air| match rule {
        AirRule::Transparent => false,
        AirRule::FirstBlackEntry => *sky == Air::BLACK,
        AirRule::Colour(air) => *sky == air,
    };
    let sky = top.map(Air).filter(|sky| !is_air_already(sky));
    let sky = sky.map_or("COLOUR".into(), |sky| sky.to_string());
    let rule = rule.describe();
    format!(
        "{oddity}, by the rule that {rule}; `ruminate map convert --air {sky}` reads another colour as air"
    )
}

/// A PNG that starts at `start` of `source`, and can be decoded more than once.
struct Png<'a, R> {
    source: &'a mut R,
    start: u64,
}

struct DecodedLand {
    terrain: Terrain,
    colours: Option<Arc<LandColours>>,
}

impl<R: BufRead + Seek> Png<'_, R> {
    fn decoder(&mut self) -> Result<png::Decoder<&mut R>> {
        self.source.seek(SeekFrom::Start(self.start))?;
        let mut decoder = png::Decoder::new(&mut *self.source);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        Ok(decoder)
    }

    fn decode(&mut self, info: &Info, rule: AirRule) -> Result<DecodedLand> {
        let mut terrain = blank(info.width, info.height)?;
        let mut decoder = self.decoder()?;
        decoder.set_transformations(RowReader::transformations(info));
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (colour_type, depth) = reader.output_color_type();
        let mut rows = RowReader::new(info, rule, colour_type, depth, &terrain);

        for pass in Pass::all(info) {
            for y in (pass.top..terrain.height()).step_by(pass.y_step) {
                match reader.next_row().map_err(damaged) {
                    Ok(Some(row)) => terrain.add_row(y, rows.read(row.data(), y, pass)),
                    Ok(None) => {
                        return Err(Error::new(format!("the PNG is damaged: it has no row {y}")));
                    }
                    Err(error) => return Err(error.at_byte(self.source.stream_position()?)),
                }
            }
        }
        Ok(DecodedLand { terrain, colours: rows.finish() })
    }

    /// The commonest in the first row, which is the best guess at the sky's.
    fn top_colour(&mut self) -> Option<Rgb> {
        let mut decoder = self.decoder().ok()?;
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().ok()?;
        let samples = reader.output_color_type().0.samples();
        let rgb = |pixel: &[u8]| Rgb(pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]));
        let mut row: Vec<Rgb> = reader.next_row().ok()??.data().chunks(samples).map(rgb).collect();
        row.sort_unstable();
        row.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
    }
}

fn damaged(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(error) => error.into(),
        error => Error::new(format!("the PNG is damaged: {error}")),
    }
}

//! The 255 colours of a GIF or a PNG: those of the marks, and then the land's.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use super::bitmap::{Bitmap, SHADE};
use crate::file::{Error, Result};
use crate::replay::Replay;
use crate::rgb::Rgb;
use crate::rgb::quantise::{self, Swatch};
use crate::scene::{Canvas, ColourRole, Ink, Scenery, Size, Theme, Tone, View, Zoom};

/// A GIF needs one more, to be see-through.
const MOST_COLOURS: usize = 255;
/// The land's colours are chosen from a picture of the whole map that is about this large.
const SAMPLE: Size = Size { width: 400, height: 200 };

/// A map's own colours leave this many for that picture, which has their means and wet shades.
const KEPT_FOR_THE_SAMPLE: usize = 40;

pub struct ImagePalette {
    colours: Vec<Rgb>,
    /// The place of the nearest of them, for each colour that has been asked for.
    nearest: HashMap<Rgb, u8>,
}

/// A picture whose pixels are places in a [`ImagePalette`].
pub struct Indexed {
    pub size: Size,
    pub pixels: Vec<u8>,
}

impl ImagePalette {
    /// It is the same for every frame and every view of the replay.
    pub fn new(replay: &Replay, is_dimmed: bool) -> Self {
        let theme = Theme::PICTURES;
        let air = |colour| if is_dimmed { theme.dimmed_air(colour) } else { colour };
        let land = |colour| if is_dimmed { theme.dimmed_land(colour) } else { colour };
        let mut colours = vec![SHADE, Rgb::WHITE, Rgb::indexed(160)];
        colours.extend(ColourRole::all().map(ColourRole::rgb).chain(Ink::colours()));
        colours.extend(theme.air_colours().map(air));
        colours.extend(Tone::ALL.map(|tone| land(theme.tone(tone))));
        // Edges are made lighter or darker, and must find a colour that is.
        colours.extend((1..8).map(|step| Rgb([32 * step; 3])));
        colours.sort_unstable();
        colours.dedup();

        // Hard land shows none of its own colours as they are.
        let own = replay.colours.iter().filter(|_| !replay.scheme.hard_land);
        let own = own.flat_map(|colours| colours.swatches());
        let own = own.map(|swatch| Swatch { rgb: land(swatch.rgb), ..swatch });
        fill(&mut colours, own, MOST_COLOURS - KEPT_FOR_THE_SAMPLE);
        let sample = count_colours(replay, is_dimmed).into_iter();
        fill(&mut colours, sample.map(|(rgb, count)| Swatch { rgb, count }), MOST_COLOURS);
        Self { colours, nearest: HashMap::new() }
    }

    /// Red, green and blue for each colour in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    pub fn index(&mut self, picture: &Bitmap) -> Indexed {
        let mut pixels = Vec::with_capacity(picture.pixels.len());
        for run in picture.pixels.chunk_by(|a, b| a.colour == b.colour) {
            let place = self.place_of(run[0].colour);
            pixels.resize(pixels.len() + run.len(), place);
        }
        Indexed { size: picture.size, pixels }
    }

    fn place_of(&mut self, colour: Rgb) -> u8 {
        let nearest = || quantise::nearest(self.colours.iter().copied(), colour) as u8;
        *self.nearest.entry(colour).or_insert_with(nearest)
    }

    pub fn write_png(&mut self, picture: &Bitmap, out: &mut impl Write) -> Result<()> {
        let Indexed { size, pixels } = self.index(picture);
        let mut encoder = png::Encoder::new(out, size.width as u32, size.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.bytes());
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(Error::new)
    }
}

/// How many pixels have each colour, in a small picture of the whole map.
fn count_colours(replay: &Replay, is_dimmed: bool) -> BTreeMap<Rgb, u64> {
    let terrain = replay.terrain_in_play();
    let stage = View::stage(&terrain);
    let view = View::centred(stage.centre(), Zoom::fitting(stage, SAMPLE), SAMPLE);
    let mut picture = Bitmap::of_land(Scenery::new(replay, &terrain), view);
    if is_dimmed {
        picture.dim_land();
    }
    let mut counts = BTreeMap::new();
    for run in picture.pixels.chunk_by(|a, b| a.colour == b.colour) {
        *counts.entry(run[0].colour).or_default() += run.len() as u64;
    }
    counts
}

/// Adds the `wanted` colours, reduced to as many as bring `colours` up to `most`.
fn fill(colours: &mut Vec<Rgb>, wanted: impl Iterator<Item = Swatch>, most: usize) {
    let missing: Vec<_> = wanted.filter(|swatch| !colours.contains(&swatch.rgb)).collect();
    let reduced = quantise::reduce(&missing, most - colours.len());
    colours.extend(reduced.palette.iter().map(|swatch| swatch.rgb));
}

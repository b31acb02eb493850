//! A decoded row of a PNG, as land and as colours.

use std::sync::Arc;

use png::{BitDepth, ColorType, Info, Transformations};

use super::air::{Air, AirRule};
use super::colours::{LandColours, PLAIN_LAND};
use super::gather::{ColourId, Gatherer, is_plain};
use crate::rgb::Rgb;
use crate::sim::Terrain;

/// The pixels that one pass over a picture holds. An interlaced picture has seven.
#[derive(Clone, Copy)]
pub struct Pass {
    left: usize,
    pub top: i32,
    x_step: usize,
    pub y_step: usize,
}

impl Pass {
    const WHOLE: [Self; 1] = [Self { left: 0, top: 0, x_step: 1, y_step: 1 }];
    const ADAM7: [Self; 7] = [
        Self { left: 0, top: 0, x_step: 8, y_step: 8 },
        Self { left: 4, top: 0, x_step: 8, y_step: 8 },
        Self { left: 0, top: 4, x_step: 4, y_step: 8 },
        Self { left: 2, top: 0, x_step: 4, y_step: 4 },
        Self { left: 0, top: 2, x_step: 2, y_step: 4 },
        Self { left: 1, top: 0, x_step: 2, y_step: 2 },
        Self { left: 0, top: 1, x_step: 1, y_step: 2 },
    ];

    pub fn all(info: &Info) -> impl Iterator<Item = Self> {
        let passes = if info.interlaced { &Self::ADAM7[..] } else { &Self::WHOLE };
        passes.iter().copied().filter(|pass| pass.left < info.width as usize)
    }

    /// Which of the pass's pixels in a row stands at `x`.
    fn pixel_at(self, x: usize) -> usize {
        (x - self.left) >> self.x_step.trailing_zeros()
    }
}

pub struct RowReader {
    pixels: Pixels,
    /// `None` if the palette has shown that there are no colours to keep.
    gatherer: Option<Gatherer>,
    width: usize,
    /// The land bits of a row's pixels as they come, and as they lie in the map.
    packed: Vec<u64>,
    spread: Vec<u64>,
}

enum Pixels {
    Listed(Box<ListedPixels>),
    Direct(DirectPixels),
}

/// Pixels of a byte or less, whose every value can be looked up.
struct ListedPixels {
    depth: usize,
    /// The land bits of the pixels in each possible byte.
    land_bits: [u8; 256],
    ids: [ColourId; 256],
}

/// Pixels that are their colour's bytes, and then any bytes of alpha.
struct DirectPixels {
    sample_bytes: usize,
    colour_bytes: usize,
    pixel_bytes: usize,
    /// The colour bytes of air, if the rule names a colour.
    air: Option<Vec<u8>>,
}

impl RowReader {
    /// What the decoder is to do to each row first.
    pub fn transformations(info: &Info) -> Transformations {
        if is_listed(info) { Transformations::IDENTITY } else { Transformations::EXPAND }
    }

    /// `colour_type` and `depth` are those of the decoder's rows.
    pub fn new(
        info: &Info,
        rule: AirRule,
        colour_type: ColorType,
        depth: BitDepth,
        terrain: &Terrain,
    ) -> Self {
        let mut gatherer = Gatherer::new(terrain);
        let mut has_colours = true;
        let pixels = if is_listed(info) {
            let colours = listed_colours(info);
            let is_land = listed_land(info, rule, &colours);
            let land_values = (0..colours.len()).filter(|&value| is_land[value]);
            has_colours = !is_plain(land_values.map(|value| colours[value]));
            let colour_of = |value: usize| colours.get(value).copied().unwrap_or(PLAIN_LAND);
            let ids = std::array::from_fn(|value| gatherer.ids.of(colour_of(value)));
            Pixels::Listed(Box::new(ListedPixels::new(depth as usize, &is_land, ids)))
        } else {
            Pixels::Direct(DirectPixels::new(colour_type, depth, rule))
        };
        Self {
            pixels,
            gatherer: has_colours.then_some(gatherer),
            width: terrain.width() as usize,
            packed: Vec::new(),
            spread: vec![0; terrain.words_per_row()],
        }
    }

    /// Keeps the colours of `row`, and returns its land.
    pub fn read(&mut self, row: &[u8], y: i32, pass: Pass) -> &[u64] {
        self.packed.clear();
        match &self.pixels {
            Pixels::Listed(pixels) => pixels.pack(row, &mut self.packed),
            Pixels::Direct(pixels) => pixels.pack(row, &mut self.packed),
        }
        let land = if pass.x_step == 1 {
            &self.packed
        } else {
            self.spread.fill(0);
            for (i, x) in (pass.left..self.width).step_by(pass.x_step).enumerate() {
                self.spread[x / 64] |= (self.packed[i / 64] >> (i % 64) & 1) << (x % 64);
            }
            &self.spread
        };
        match (&mut self.gatherer, &self.pixels) {
            (Some(gatherer), Pixels::Listed(pixels)) => {
                gatherer.add_row(y, land, |_, x| pixels.ids[pixels.value(row, pass.pixel_at(x))]);
            }
            (Some(gatherer), Pixels::Direct(pixels)) => {
                gatherer.add_row(y, land, |ids, x| ids.of(pixels.colour(row, pass.pixel_at(x))));
            }
            (None, _) => {}
        }
        land
    }

    pub fn finish(self) -> Option<Arc<LandColours>> {
        self.gatherer?.finish()
    }
}

fn is_listed(info: &Info) -> bool {
    info.color_type == ColorType::Indexed
        || (info.color_type == ColorType::Grayscale && info.bit_depth != BitDepth::Sixteen)
}

/// The palette, or the greys of the picture's depth.
fn listed_colours(info: &Info) -> Vec<Rgb> {
    if info.color_type == ColorType::Indexed {
        let entries = info.palette.as_deref().unwrap_or_default().as_chunks().0;
        return entries.iter().copied().map(Rgb).take(256).collect();
    }
    let brightest = (1 << info.bit_depth as usize) - 1;
    (0..=brightest).map(|value| Rgb([(value * 255 / brightest) as u8; 3])).collect()
}

/// Whether each value is land.
fn listed_land(info: &Info, rule: AirRule, colours: &[Rgb]) -> [bool; 256] {
    let transparency = info.trns.as_deref().unwrap_or_default();
    let is_transparent = |value: usize| match info.color_type {
        ColorType::Indexed => transparency.get(value) == Some(&0),
        _ => transparency.last() == Some(&(value as u8)),
    };
    let first_black = colours.iter().position(|&colour| colour == Air::BLACK.0);
    std::array::from_fn(|value| match rule {
        AirRule::FirstBlackEntry => first_black != Some(value),
        AirRule::Transparent => !is_transparent(value),
        AirRule::Colour(Air(air)) => !is_transparent(value) && colours.get(value) != Some(&air),
    })
}

impl ListedPixels {
    fn new(depth: usize, is_land: &[bool; 256], ids: [ColourId; 256]) -> Self {
        let mut pixels = Self { depth, land_bits: [0; 256], ids };
        for byte in 0..=u8::MAX {
            let bit = |i: usize| u8::from(is_land[pixels.value(&[byte], i)]) << i;
            pixels.land_bits[usize::from(byte)] = (0..8 / depth).map(bit).sum();
        }
        pixels
    }

    #[inline]
    fn value(&self, row: &[u8], pixel: usize) -> usize {
        let first_bit = pixel * self.depth;
        let byte = usize::from(row[first_bit / 8]);
        (byte >> (8 - self.depth - first_bit % 8)) & ((1 << self.depth) - 1)
    }

    fn pack(&self, row: &[u8], words: &mut Vec<u64>) {
        let per_byte = 8 / self.depth;
        let add_byte =
            |word: u64, &byte: &u8| word << per_byte | u64::from(self.land_bits[usize::from(byte)]);
        words.extend(row.chunks(64 / per_byte).map(|bytes| bytes.iter().rev().fold(0, add_byte)));
    }
}

impl DirectPixels {
    fn new(colour_type: ColorType, depth: BitDepth, rule: AirRule) -> Self {
        let sample_bytes = depth as usize / 8;
        let channels = if colour_type.samples() >= 3 { 3 } else { 1 };
        let air = match rule {
            AirRule::Colour(Air(Rgb(rgb))) if channels == 3 || rgb == [rgb[0]; 3] => {
                let widened = |&value: &u8| std::iter::repeat_n(value, sample_bytes);
                Some(rgb[..channels].iter().flat_map(widened).collect())
            }
            _ => None,
        };
        Self {
            sample_bytes,
            colour_bytes: channels * sample_bytes,
            pixel_bytes: colour_type.samples() * sample_bytes,
            air,
        }
    }

    #[inline]
    fn colour(&self, row: &[u8], pixel: usize) -> Rgb {
        let bytes = &row[pixel * self.pixel_bytes..];
        if self.colour_bytes == self.sample_bytes {
            Rgb([bytes[0]; 3])
        } else {
            Rgb([bytes[0], bytes[self.sample_bytes], bytes[2 * self.sample_bytes]])
        }
    }

    #[inline]
    fn is_land(&self, pixel: &[u8]) -> bool {
        let (colour, alpha) = pixel.split_at(self.colour_bytes);
        let is_visible = alpha.is_empty() || alpha.iter().any(|&byte| byte != 0);
        let differs = |air: &Vec<u8>| colour.iter().zip(air).any(|(ours, air)| ours != air);
        is_visible && self.air.as_ref().is_none_or(differs)
    }

    fn pack(&self, row: &[u8], words: &mut Vec<u64>) {
        let add_pixel = |word: u64, pixel: &[u8]| word << 1 | u64::from(self.is_land(pixel));
        let word_of = |pixels: &[u8]| pixels.rchunks_exact(self.pixel_bytes).fold(0, add_pixel);
        words.extend(row.chunks(64 * self.pixel_bytes).map(word_of));
    }
}

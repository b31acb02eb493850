//! Which pixels of a picture are air.

use std::fmt;
use std::str::FromStr;

use png::{BitDepth, ColorType, Info};

/// A colour that the user says is air. Transparent pixels are air as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Air(pub(super) [u8; 3]);

impl Air {
    pub const BLACK: Self = Self([0; 3]);
}

impl fmt::Display for Air {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [0, 0, 0] => f.write_str("black"),
            [255, 255, 255] => f.write_str("white"),
            [r, g, b] => write!(f, "{r:02x}{g:02x}{b:02x}"),
        }
    }
}

impl FromStr for Air {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = match text.to_lowercase().as_str() {
            "black" => "000000",
            "white" => "ffffff",
            _ => text.trim_start_matches('#'),
        };
        let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        let [_, rgb @ ..] =
            rgb.ok_or("give white, black, or six hex digits such as 87ceeb")?.to_be_bytes();
        Ok(Self(rgb))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Transparent,
    FirstBlackEntry,
    Colour(Air),
}

impl Rule {
    /// The rule to try first. [`Rule::Transparent`] gives way if no pixel turns out to be.
    pub fn for_picture(info: &Info, air: Option<Air>) -> Self {
        let indexed = info.color_type == ColorType::Indexed;
        let has_alpha = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
        match (air, info.trns.as_deref()) {
            (Some(air), _) => Self::Colour(air),
            (None, alphas) if indexed && !alphas.unwrap_or_default().contains(&0) => {
                Self::FirstBlackEntry
            }
            (None, None) if !has_alpha => Self::Colour(Air::BLACK),
            (None, _) => Self::Transparent,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Transparent => "fully transparent pixels are air".into(),
            Self::FirstBlackEntry => "the palette's first pure black entry is air".into(),
            Self::Colour(Air::BLACK) => "with no transparent pixel, pure black is air".into(),
            Self::Colour(Air([r, g, b])) => format!("the colour #{r:02x}{g:02x}{b:02x} is air"),
        }
    }
}

/// Whether each sample value is land, for pictures whose pixel is one sample of a byte or less.
pub fn sample_table(info: &Info, rule: Rule) -> Option<[bool; 256]> {
    let transparency = info.trns.as_deref().unwrap_or_default();
    match (info.color_type, info.bit_depth) {
        (ColorType::Indexed, _) => {
            let (palette, _) = info.palette.as_deref().unwrap_or_default().as_chunks::<3>();
            let first_black = palette.iter().position(|entry| *entry == Air::BLACK.0);
            Some(std::array::from_fn(|i| match rule {
                Rule::FirstBlackEntry => first_black != Some(i),
                Rule::Transparent => transparency.get(i) != Some(&0),
                Rule::Colour(Air(air)) => {
                    transparency.get(i) != Some(&0) && palette.get(i) != Some(&air)
                }
            }))
        }
        (ColorType::Grayscale, depth) if depth != BitDepth::Sixteen => {
            Some(std::array::from_fn(|i| {
                let grey = (i * 255 / ((1 << depth as usize) - 1)) as u8;
                transparency.last() != Some(&(i as u8)) && rule != Rule::Colour(Air([grey; 3]))
            }))
        }
        _ => None,
    }
}

/// Turns a decoded row into land bits.
pub enum Packer {
    /// The land bits of every possible byte, and how many pixels a byte holds.
    Table { bits: Box<[u8; 256]>, per_byte: usize },
    /// A pixel is its colour bytes and then any alpha bytes; `air` is compared with the former.
    Direct { pixel_bytes: usize, colour_bytes: usize, air: Option<Vec<u8>> },
}

impl Packer {
    pub fn table(is_land: &[bool; 256], depth: usize) -> Self {
        let per_byte = 8 / depth;
        let sample = |byte: usize, i: usize| (byte >> (8 - depth * (i + 1))) & ((1 << depth) - 1);
        let bits = std::array::from_fn(|byte| {
            (0..per_byte).map(|i| u8::from(is_land[sample(byte, i)]) << i).sum()
        });
        Self::Table { bits: Box::new(bits), per_byte }
    }

    pub fn direct(colour: ColorType, depth: BitDepth, rule: Rule) -> Self {
        let sample_bytes = depth as usize / 8;
        let channels = if colour.samples() >= 3 { 3 } else { 1 };
        let air = match rule {
            Rule::Colour(Air(rgb)) if channels == 3 || rgb == [rgb[0]; 3] => Some(
                rgb[..channels]
                    .iter()
                    .flat_map(|&value| std::iter::repeat_n(value, sample_bytes))
                    .collect(),
            ),
            _ => None,
        };
        Self::Direct {
            pixel_bytes: colour.samples() * sample_bytes,
            colour_bytes: channels * sample_bytes,
            air,
        }
    }

    pub fn pack(&self, row: &[u8], words: &mut Vec<u64>) {
        words.clear();
        match self {
            Self::Table { bits, per_byte } => {
                words.extend(row.chunks(64 / per_byte).map(|bytes| {
                    bytes.iter().rev().fold(0, |word, &byte| {
                        word << per_byte | u64::from(bits[usize::from(byte)])
                    })
                }))
            }
            Self::Direct { pixel_bytes, colour_bytes, air } => {
                let is_land = |pixel: &[u8]| {
                    let (colour, alpha) = pixel.split_at(*colour_bytes);
                    let visible = alpha.is_empty() || alpha.iter().any(|&byte| byte != 0);
                    visible
                        && air
                            .as_ref()
                            .is_none_or(|air| colour.iter().zip(air).any(|(ours, air)| ours != air))
                };
                words.extend(row.chunks(64 * pixel_bytes).map(|pixels| {
                    pixels
                        .rchunks_exact(*pixel_bytes)
                        .fold(0, |word, pixel| word << 1 | u64::from(is_land(pixel)))
                }));
            }
        }
    }
}

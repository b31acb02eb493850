//! Which pixels of a picture are air.

use std::fmt;
use std::str::FromStr;

use png::{ColorType, Info};

use crate::rgb::Rgb;

/// A colour that the user says is air. Transparent pixels are air as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Air(pub(super) Rgb);

impl Air {
    pub const BLACK: Self = Self(Rgb::BLACK);
}

impl fmt::Display for Air {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.0 {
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
        let rgb = rgb.ok_or("give white, black, or six hex digits such as 87ceeb")?;
        Ok(Self(Rgb::hex(rgb)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AirRule {
    Transparent,
    FirstBlackEntry,
    Colour(Air),
}

impl AirRule {
    /// The rule to try first. [`Self::Transparent`] gives way if no pixel turns out to be.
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
            Self::Colour(Air(Rgb([r, g, b]))) => {
                format!("the colour #{r:02x}{g:02x}{b:02x} is air")
            }
        }
    }
}

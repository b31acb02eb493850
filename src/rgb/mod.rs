//! Colours as numbers: mixing them, their contrast, and their place among a terminal's 256.

pub mod quantise;

use std::sync::LazyLock;

use ratatui::style::Color;

/// xterm's; other terminals' are darker or made to suit their theme.
const SIXTEEN: [u32; 16] = [
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5, 0x7F7F7F,
    0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
];
/// The levels that each channel has in colours 16 to 231.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// [`Rgb::indexed`] as a table, for inner loops.
static INDEXED: [Rgb; 256] = {
    let mut colours = [Rgb::BLACK; 256];
    let mut index = 0;
    while index < colours.len() {
        colours[index] = Rgb::indexed(index as u8);
        index += 1;
    }
    colours
};

/// The light that each level of an sRGB channel gives, from 0 to 1.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// One of a terminal's 256 colours.
    pub const fn indexed(index: u8) -> Self {
        match index {
            ..16 => Self::hex(SIXTEEN[index as usize]),
            16..232 => {
                let place = index as usize - 16;
                Self([CUBE[place / 36], CUBE[place / 6 % 6], CUBE[place % 6]])
            }
            232.. => Self([8 + 10 * (index - 232); 3]),
        }
    }

    /// Its number, if it is exactly one of the colours from 16 on.
    pub fn exact_index(self) -> Option<u8> {
        let [red, green, blue] = self.0;
        if red == green && green == blue && red % 10 == 8 && red < 248 {
            return Some(232 + red / 10);
        }
        let step = |level: u8| {
            let step = step_below(level);
            (CUBE[usize::from(step)] == level).then_some(step)
        };
        Some(16 + 36 * step(red)? + 6 * step(green)? + step(blue)?)
    }

    /// The number of the nearest colour from 16 on. The first 16 differ from terminal to terminal.
    pub fn nearest_index(self) -> u8 {
        if let Some(index) = self.exact_index() {
            return index;
        }
        let [red, green, blue] = self.0.map(|level| step_below(level).min(4));
        let corner = 16 + 36 * red + 6 * green + blue;
        let mut nearest = 232 + (self.brightness().saturating_sub(3) / 10).min(23);
        let mut least = self.distance(Self::indexed(nearest));
        // Of corners that are equally near the lowest wins, and any of them beats the grey.
        for offset in [43, 42, 37, 36, 7, 6, 1, 0] {
            let distance = self.distance(INDEXED[usize::from(corner + offset)]);
            if distance <= least {
                nearest = corner + offset;
                least = distance;
            }
        }
        nearest
    }

    /// `percent` of the way to `other`.
    pub fn mix(self, other: Self, percent: u32) -> Self {
        Self(std::array::from_fn(|channel| {
            let ours = u32::from(self.0[channel]) * (100 - percent);
            let theirs = u32::from(other.0[channel]) * percent;
            ((ours + theirs + 50) / 100) as u8
        }))
    }

    pub fn darker(self, percent: u32) -> Self {
        self.mix(Self::BLACK, percent)
    }

    /// A step towards white that keeps the hue for as long as it can.
    pub fn step_lighter(self) -> Self {
        Self(self.0.map(|level| level.saturating_add(level / 16 + 4)))
    }

    /// A step towards black. The weaker channels go first, or a pale colour would turn to mud.
    pub fn step_darker(self) -> Self {
        let strongest = self.0.into_iter().max().unwrap_or(0);
        Self(self.0.map(|level| level.saturating_sub(5 + (strongest - level) / 14)))
    }

    pub fn grey(self) -> Self {
        Self([self.brightness(); 3])
    }

    /// A quick stand-in for [`Self::luminance`], on the scale of a channel.
    pub fn brightness(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((5 * red + 9 * green + 2 * blue) / 16) as u8
    }

    /// WCAG's relative luminance.
    pub fn luminance(self) -> f32 {
        let linear = &*LINEAR;
        let [red, green, blue] = self.0.map(|level| linear[usize::from(level)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// WCAG's ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let ours = self.luminance() + 0.05;
        let theirs = other.luminance() + 0.05;
        ours.max(theirs) / ours.min(theirs)
    }

    /// How unlike two colours look, as a square: greys that are `n` levels apart give `3 * n * n`.
    /// A change of hue counts for more than one of lightness.
    pub fn distance(self, other: Self) -> u32 {
        let [red, green, blue] =
            [0, 1, 2].map(|channel| i32::from(self.0[channel]) - i32::from(other.0[channel]));
        let lightness = (5 * red + 9 * green + 2 * blue).pow(2) * 3 / 256;
        let hue = (red - green).pow(2) * 3 / 2 + (red + green - 2 * blue).pow(2) / 5;
        (lightness + hue) as u32
    }

    pub fn mean(colours: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut sums = [0_u32; 3];
        let mut count = 0;
        for colour in colours {
            for (sum, level) in sums.iter_mut().zip(colour.0) {
                *sum += u32::from(level);
            }
            count += 1;
        }
        (count > 0).then(|| Self(sums.map(|sum| ((sum + count / 2) / count) as u8)))
    }
}

/// The place in [`CUBE`] of the highest level that isn't above `level`.
fn step_below(level: u8) -> u8 {
    if level < CUBE[1] { 0 } else { (level - 55) / 40 }
}

impl From<Rgb> for Color {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_as_published() {
        let on_white = |index| (Rgb::indexed(index).contrast(Rgb::WHITE) * 100.0).round();
        assert_eq!([16, 243, 9].map(on_white), [2100., 454., 400.]);
    }

    #[test]
    fn each_of_the_256_is_its_own_nearest_and_a_colour_beside_it_finds_it() {
        for index in 16..=255 {
            let colour = Rgb::indexed(index);
            assert_eq!(colour.exact_index(), Some(index));
            let beside = Rgb(colour.0.map(|level| level ^ 1));
            assert!(Rgb::indexed(beside.nearest_index()).distance(beside) <= 12, "{index}");
        }
        assert_eq!(Rgb::hex(0x123456).exact_index(), None);
    }
}

//! From a cell's colour to the code that a terminal is sent. Dots keep their mid tones, but hardly
//! a colour gives text enough contrast on black and on white, so text gets the nearest that does on
//! this terminal's background.

use ratatui::style::Color;

use super::{ColourRole, Glyphs};

/// WCAG's least contrast for text.
const READABLE: f64 = 4.5;
const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];
/// xterm's; other terminals' are darker or made to suit their theme.
const SIXTEEN: [u32; 16] = [
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5, 0x7F7F7F,
    0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
];

type Rgb = [u8; 3];

/// Never RGB, which garbles Terminal.app and GNU screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Colours {
    #[default]
    #[value(name = "256")]
    Many,
    #[value(name = "16")]
    Few,
    None,
}

impl Colours {
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        const RICH: [&str; 7] =
            ["256color", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
        let (set, term) = (
            |name| env(name).is_some_and(|value| !value.is_empty()),
            env("TERM").unwrap_or_default(),
        );
        if set("NO_COLOR") || term == "dumb" || Glyphs::is_dec_terminal(&term) {
            Self::None
        } else if RICH.iter().any(|name| term.contains(name))
            || (set("COLORTERM") && !term.starts_with("linux"))
            || (cfg!(windows) && term.is_empty())
        {
            Self::Many
        } else {
            Self::Few
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Plain(u8),
    Indexed(u8),
}

impl Code {
    pub const DEFAULT: Self = Self::Plain(39);
}

pub struct Palette {
    pub colours: Colours,
    /// For dots and for text, by a role's number among 256 colours.
    codes: Box<[[Code; 2]; 256]>,
}

impl Palette {
    pub fn new(colours: Colours, background: Option<Rgb>) -> Self {
        let backgrounds = background.map_or([BLACK, WHITE], |rgb| [rgb; 2]).map(luminance);
        let is_light = background.is_some_and(|rgb| luminance(rgb) > 0.4);
        let reads = |index: u8| {
            let text = luminance(rgb(index));
            backgrounds.iter().all(|&background| contrast(text, background) >= READABLE)
        };
        let readable: Vec<u8> = (16..=255).filter(|&index| reads(index)).collect();
        let mut codes = Box::new([[Code::DEFAULT; 2]; 256]);
        for (many, few) in ColourRole::all().filter_map(ColourRole::terminal) {
            codes[usize::from(many)] = match colours {
                Colours::Many => {
                    let nearest = readable.iter().min_by_key(|&&index| distance(index, many));
                    [Code::Indexed(many), nearest.map_or(Code::DEFAULT, |&i| Code::Indexed(i))]
                }
                Colours::Few => {
                    // Bold text may be drawn in the bright twin.
                    let hue = few % 10;
                    let text = match (few == 39 || !reads(hue + 8), few < 90 && reads(hue)) {
                        (true, _) => 39,
                        (false, true) => few,
                        (false, false) => 90 + hue,
                    };
                    [Code::Plain(for_dots(few, is_light)), Code::Plain(text)]
                }
                Colours::None => break,
            };
        }
        Self { colours, codes }
    }

    pub fn code(&self, colour: Color, is_text: bool) -> Code {
        match colour {
            Color::Indexed(index) => self.codes[usize::from(index)][usize::from(is_text)],
            _ => Code::DEFAULT,
        }
    }
}

fn for_dots(code: u8, is_light: bool) -> u8 {
    match (code, is_light) {
        // A what-if path would pass for yellow land.
        (93, _) => 91,
        // Yellow, cyan and bright green all but vanish on white.
        (33, true) => 90,
        (36, true) => 34,
        (92, true) => 32,
        _ => code,
    }
}

fn rgb(index: u8) -> Rgb {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        ..16 => {
            let [_, rgb @ ..] = SIXTEEN[usize::from(index)].to_be_bytes();
            rgb
        }
        16..232 => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        232.. => [8 + 10 * (index - 232); 3],
    }
}

fn luminance(rgb: Rgb) -> f64 {
    let [r, g, b] = rgb.map(|level| match f64::from(level) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

fn contrast(a: f64, b: f64) -> f64 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

/// Lightness is what has to change, so hue counts for more.
fn distance(a: u8, b: u8) -> i32 {
    let (a, b) = (rgb(a), rgb(b));
    let [r, g, b] = [0, 1, 2].map(|channel| i32::from(a[channel]) - i32::from(b[channel]));
    (r + g + b).pow(2) / 3 + (r - g).pow(2) + (g - b).pow(2) + (b - r).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Kind;

    const BACKGROUNDS: [Option<Rgb>; 5] =
        [None, Some(BLACK), Some(WHITE), Some([0, 0x2B, 0x36]), Some([0xFD, 0xF6, 0xE3])];

    fn code(palette: &Palette, role: ColourRole, is_text: bool) -> Code {
        palette.code(role.style().fg.unwrap(), is_text)
    }

    #[test]
    fn contrast_is_as_published() {
        let on_white = |index| contrast(luminance(rgb(index)), 1.0);
        assert_eq!(
            [16, 243, 9].map(|index| (on_white(index) * 100.0).round()),
            [2100., 454., 400.]
        );
    }

    #[test]
    fn text_reads_on_the_background_and_on_black_and_white_if_that_is_unknown() {
        for (colours, known) in [Colours::Many, Colours::Few]
            .into_iter()
            .flat_map(|colours| BACKGROUNDS.map(|known| (colours, known)))
        {
            let palette = Palette::new(colours, known);
            for role in ColourRole::all() {
                let plain_and_bold = match code(&palette, role, true) {
                    Code::DEFAULT => continue,
                    Code::Indexed(index) => [index; 2],
                    Code::Plain(code @ 30..=37) => [code - 30, code - 22],
                    Code::Plain(code) => [code - 82; 2],
                };
                for background in known.map_or([BLACK, WHITE], |rgb| [rgb; 2]) {
                    let ratios = plain_and_bold
                        .map(|index| contrast(luminance(rgb(index)), luminance(background)));
                    assert!(ratios.iter().all(|&r| r >= 4.5), "{role:?} on {known:?}: {ratios:?}");
                }
            }
        }
    }

    #[test]
    fn no_animal_has_the_colour_of_land_or_of_another_animal() {
        use ColourRole::*;
        let land = [Border, Grass, Rim, Earth(0), Earth(1), Earth(2)];
        for (colours, known) in [Colours::Many, Colours::Few]
            .into_iter()
            .flat_map(|colours| BACKGROUNDS.map(|known| (colours, known)))
        {
            let palette = Palette::new(colours, known);
            let land = land.map(|role| code(&palette, role, false));
            let animals = Kind::ALL.map(|kind| code(&palette, Animal(kind), false));
            let others = [0, 1, 2, 3].map(|take| code(&palette, Other(take), false));
            let paths = [WhatIf, Ghost].map(|role| code(&palette, role, false));
            for group in [&animals[..], &others, &paths] {
                for (index, code) in group.iter().enumerate() {
                    assert!(!land.contains(code) && !group[..index].contains(code), "{code:?}");
                }
            }
        }
    }
}

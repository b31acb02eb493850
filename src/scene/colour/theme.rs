//! The colours of sky, water and soil, for a dark or a light terminal.

use super::roles::{ColourRole, Depth};
use crate::rgb::Rgb;

/// The least contrast of a solid shape with what is beside it.
pub const SHAPE_CONTRAST: f32 = 2.0;
/// The least for braille dots, which are much smaller. It is WCAG's for graphics.
pub const DOT_CONTRAST: f32 = 3.0;
/// WCAG's least contrast for text.
pub const TEXT_CONTRAST: f32 = 4.5;

const SKY_BANDS: i32 = 6;
const WATER_BANDS: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub is_light: bool,
    /// Otherwise every colour must be one of a terminal's 256.
    pub is_24_bit: bool,
}

/// What land without colours of its own is made of, and what any land can turn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Grass,
    Roots,
    Topsoil,
    Earth,
    Clay,
    Rock,
    Boulder,
    Pebble,
    CraterRim,
    Scorched,
    Brick,
    Mortar,
    Steel,
    SteelEdge,
    Border,
    BorderHatch,
}

impl Tone {
    pub const ALL: [Self; 16] = [
        Self::Grass,
        Self::Roots,
        Self::Topsoil,
        Self::Earth,
        Self::Clay,
        Self::Rock,
        Self::Boulder,
        Self::Pebble,
        Self::CraterRim,
        Self::Scorched,
        Self::Brick,
        Self::Mortar,
        Self::Steel,
        Self::SteelEdge,
        Self::Border,
        Self::BorderHatch,
    ];
}

impl Theme {
    /// The theme of GIFs and PNGs.
    pub const PICTURES: Self = Self { is_light: false, is_24_bit: true };

    /// The nearest colour that the terminal has.
    pub fn snap(self, colour: Rgb) -> Rgb {
        if self.is_24_bit { colour } else { Rgb::indexed(colour.nearest_index()) }
    }

    /// The sky at `row` of a scene with `rows`. It goes by the screen, so a moving camera costs no
    /// bytes for it. Both skies are mid tones, against which black and white both show.
    pub fn sky(self, row: i32, rows: i32) -> Rgb {
        let band = (row * SKY_BANDS / rows.max(1)).clamp(0, SKY_BANDS - 1);
        let percent = (band * 100 / (SKY_BANDS - 1)) as u32;
        match (self.is_24_bit, self.is_light) {
            (true, false) => Rgb::hex(0x2B3D72).mix(Rgb::hex(0x3A5590), percent),
            (true, true) => Rgb::hex(0x62A8EC).mix(Rgb::hex(0x86BCEC), percent),
            (false, false) => Rgb::indexed(24),
            (false, true) => Rgb::indexed(75),
        }
    }

    /// The water's colour at so many rows of cells under the surface.
    pub fn water(self, depth: i32) -> Rgb {
        let band = depth.clamp(0, WATER_BANDS - 1);
        let percent = (band * 100 / (WATER_BANDS - 1)) as u32;
        match (self.is_24_bit, self.is_light) {
            (true, false) => Rgb::hex(0x0E6C9E).mix(Rgb::hex(0x06425E), percent),
            (true, true) => Rgb::hex(0x1B78C4).mix(Rgb::hex(0x0D4C94), percent),
            (false, _) => Rgb::indexed(if band < 3 { 26 } else { 25 }),
        }
    }

    /// The crests of waves.
    pub fn foam(self) -> Rgb {
        Rgb::indexed(if self.is_light { 195 } else { 117 })
    }

    /// Every colour of the sky and of the water.
    pub fn air_colours(self) -> impl Iterator<Item = Rgb> {
        let skies = (0..SKY_BANDS).map(move |band| self.sky(band, SKY_BANDS));
        let waters = (0..WATER_BANDS).map(move |depth| self.water(depth));
        skies.chain(waters).chain([self.foam()])
    }

    /// The 256 have few browns, and the nearest are olive or red, so each tone names its own.
    pub fn tone(self, tone: Tone) -> Rgb {
        let (rgb, index) = match tone {
            Tone::Grass => (0x7CD04A, 112),
            Tone::Roots => (0x4C9E36, 70),
            Tone::Topsoil => (0xBE8A52, 137),
            Tone::Earth => (0xA46E3E, 94),
            Tone::Clay => (0x885636, 95),
            Tone::Rock => (0x625650, 240),
            Tone::Boulder => (0x756860, 242),
            Tone::Pebble => (0xC4A47C, 180),
            Tone::CraterRim => (0xE8A858, 215),
            Tone::Scorched => (0x583424, 237),
            Tone::Brick => (0xDC5C48, 167),
            Tone::Mortar => (0xF0A088, 216),
            Tone::Steel => (0x6E7888, 243),
            Tone::SteelEdge => (0xC4CEDC, 252),
            Tone::Border => (0x22252E, 235),
            Tone::BorderHatch => (0x4A5060, 239),
        };
        if self.is_24_bit { Rgb::hex(rgb) } else { Rgb::indexed(index) }
    }

    /// What a label is written on where it lies over land.
    pub fn plate(self) -> Rgb {
        Rgb::indexed(if self.is_light { 254 } else { 234 })
    }

    /// A role's colour as a mark on `behind`.
    pub fn mark(self, role: ColourRole, behind: Rgb, contrast: f32) -> Rgb {
        // On a light sky the strongest line is a dark one, so no pale role may go to white there.
        let is_line = self.is_light && role.depth() == Depth::Tint;
        self.set_off(role.rgb().darker(if is_line { 25 } else { 0 }), behind, contrast)
    }

    /// `colour`, made just light or dark enough to have `contrast` with `behind`. Only black stays
    /// dark on a dark ground, and only white stays light on a light one, or an edge would flicker
    /// between the two.
    pub fn set_off(self, colour: Rgb, behind: Rgb, contrast: f32) -> Rgb {
        let mut shown = self.snap(colour);
        if shown.contrast(behind) >= contrast {
            return shown;
        }
        let prefers_lighter = match behind.luminance() {
            ..0.18 => colour.luminance() > 0.02,
            _ => colour.luminance() > 0.7,
        };
        let goes_lighter = if prefers_lighter {
            Rgb::WHITE.contrast(behind) >= contrast
        } else {
            Rgb::BLACK.contrast(behind) < contrast
        };
        let limit = if goes_lighter { Rgb::WHITE } else { Rgb::BLACK };
        let mut moved = colour;
        while shown.contrast(behind) < contrast && moved != limit {
            moved = if goes_lighter { moved.step_lighter() } else { moved.step_darker() };
            shown = self.snap(moved);
        }
        shown
    }

    /// Among the 256, the dots and the background of a cell that is all `colour`. The dots make up
    /// for what the background misses by, and mix the browns that the 256 lack.
    pub fn weave(self, colour: Rgb) -> [Rgb; 2] {
        let behind = self.snap(colour);
        let indexes = match behind.exact_index() {
            Some(137) => [179, 137],
            Some(94) => [137, 94],
            Some(95) => [131, 94],
            _ => {
                let rest = |channel: usize| {
                    2 * i32::from(colour.0[channel]) - i32::from(behind.0[channel])
                };
                let dots = Rgb(std::array::from_fn(|channel| rest(channel).clamp(0, 255) as u8));
                return [self.lighter_than(dots, behind), behind];
            }
        };
        indexes.map(Rgb::indexed)
    }

    /// The nearest to `colour` that is lighter than `behind`, so that dots of it show.
    fn lighter_than(self, colour: Rgb, behind: Rgb) -> Rgb {
        if behind.brightness() > 235 {
            return self.snap(behind.darker(8));
        }
        let steps = std::iter::successors(Some(colour), |colour| Some(colour.step_lighter()));
        let mut shown = steps.take(32).map(|colour| self.snap(colour));
        shown.find(|shown| shown.brightness() > behind.brightness()).unwrap_or(Rgb::WHITE)
    }

    /// Sky or water that has stepped back, so that what is drawn over it leads.
    pub fn dimmed_air(self, air: Rgb) -> Rgb {
        let haze = Rgb::hex(if self.is_light { 0xE4E8EE } else { 0x0C0E16 });
        let dimmed = air.mix(haze, 76);
        self.snap(if self.is_24_bit { dimmed } else { dimmed.grey() })
    }

    /// Land that has stepped back. Even black and white land keep their contrast with the dimmed air.
    pub fn dimmed_land(self, land: Rgb) -> Rgb {
        let haze = Rgb::hex(if self.is_light { 0x666A74 } else { 0x7C8088 });
        let dimmed = land.mix(land.grey(), 45).mix(haze, 76);
        self.snap(if self.is_24_bit { dimmed } else { dimmed.grey() })
    }
}

//! From a cell's colours to the codes that a terminal is sent.
//!
//! An RGB colour is the painted scene's, and goes as it is. An indexed colour stands for a
//! [`ColourRole`]. Hardly a colour has enough contrast on black and on white, so a role gets the
//! nearest that has on this terminal's background.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::abilities::{Abilities, Colours};
use crate::rgb::Rgb;
use crate::scene::{ColourRole, DOT_CONTRAST, TEXT_CONTRAST, is_drawing};

/// The only modifiers that are sent.
const SENT: Modifier = Modifier::BOLD.union(Modifier::REVERSED);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourCode {
    /// The terminal's own text colour, or its own background.
    #[default]
    Default,
    /// The SGR code of one of the 16, as a text colour.
    Plain(u8),
    Indexed(u8),
    Direct(Rgb),
}

/// The state in which a terminal writes a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    pub fg: ColourCode,
    pub bg: ColourCode,
    pub modifier: Modifier,
}

pub struct Palette {
    colours: Colours,
    /// The terminal's own background.
    bare: BackgroundCodes,
    /// One for each of [`ColourRole::SURFACES`], with the colour that stands for it in a cell.
    surfaces: [(Color, BackgroundCodes); 3],
}

/// A background, and what each role's colour becomes on it.
struct BackgroundCodes {
    /// The attributes of a cell that has no colour of its own.
    base: Attributes,
    /// The codes for dots and for text, by a role's number among 256 colours.
    codes: Box<[[ColourCode; 2]; 256]>,
}

impl Palette {
    pub fn new(abilities: Abilities) -> Self {
        let backgrounds = abilities.background.map_or([Rgb::BLACK, Rgb::WHITE], |rgb| [rgb; 2]);
        let bare = match abilities.colours {
            Colours::True | Colours::Many => {
                BackgroundCodes::in_256(Attributes::default(), backgrounds)
            }
            Colours::Few => BackgroundCodes::in_16(backgrounds, abilities.is_light()),
            Colours::None => BackgroundCodes::colourless(Attributes::default()),
        };
        let surface = |role: ColourRole| {
            (role.style().bg.unwrap_or_default(), BackgroundCodes::of_role(role, abilities))
        };
        Self { colours: abilities.colours, bare, surfaces: ColourRole::SURFACES.map(surface) }
    }

    pub fn attributes(&self, cell: &Cell) -> Attributes {
        let own = || self.surfaces.iter().find(|(colour, _)| *colour == cell.bg);
        let surface = match cell.bg {
            Color::Indexed(_) => own().map_or(&self.bare, |(_, surface)| surface),
            _ => &self.bare,
        };
        let fg = match cell.fg {
            Color::Indexed(index) => surface.codes[usize::from(index)][usize::from(is_text(cell))],
            Color::Rgb(red, green, blue) => self.code(Rgb([red, green, blue])),
            _ => surface.base.fg,
        };
        let bg = match cell.bg {
            Color::Rgb(red, green, blue) => self.code(Rgb([red, green, blue])),
            _ => surface.base.bg,
        };
        Attributes { fg, bg, modifier: cell.modifier.intersection(SENT) | surface.base.modifier }
    }

    /// The shortest code for a colour, or for the nearest that the terminal has.
    pub fn code(&self, colour: Rgb) -> ColourCode {
        match self.colours {
            Colours::True => {
                colour.exact_index().map_or(ColourCode::Direct(colour), ColourCode::Indexed)
            }
            Colours::Many => ColourCode::Indexed(colour.nearest_index()),
            Colours::Few | Colours::None => ColourCode::Default,
        }
    }
}

impl BackgroundCodes {
    fn colourless(base: Attributes) -> Self {
        Self { base, codes: Box::new([[base.fg; 2]; 256]) }
    }

    fn of_role(role: ColourRole, abilities: Abilities) -> Self {
        if matches!(abilities.colours, Colours::Few | Colours::None) {
            let mut modifier = Modifier::REVERSED;
            modifier.set(Modifier::BOLD, role == ColourRole::PrimaryButton);
            return Self::colourless(Attributes { modifier, ..Attributes::default() });
        }
        let index = match (role, abilities.is_light()) {
            (ColourRole::PrimaryButton, _) => 221,
            (ColourRole::Button, false) => 236,
            (ColourRole::Button, true) => 253,
            (_, false) => 24,
            (_, true) => 153,
        };
        let background = Rgb::indexed(index);
        let fg = ColourCode::Indexed(if background.luminance() > 0.2 { 233 } else { 255 });
        let base = Attributes { fg, bg: ColourCode::Indexed(index), modifier: Modifier::empty() };
        Self::in_256(base, [background; 2])
    }

    fn in_256(base: Attributes, backgrounds: [Rgb; 2]) -> Self {
        let choices = [DOT_CONTRAST, TEXT_CONTRAST].map(|contrast| {
            (16..=255).filter(|&index| shows(index, backgrounds, contrast)).collect::<Vec<u8>>()
        });
        let mut surface = Self::colourless(base);
        for (index, _) in ColourRole::all().filter_map(ColourRole::terminal) {
            let unlikeness = |other: &&u8| Rgb::indexed(**other).distance(Rgb::indexed(index));
            surface.codes[usize::from(index)] = choices.each_ref().map(|choices| {
                choices.iter().min_by_key(unlikeness).map_or(base.fg, |&it| ColourCode::Indexed(it))
            });
        }
        // Where so few colours read that the two would be one, a heading mustn't pass for an error.
        if let (Some((accent, _)), Some((alert, _))) =
            (ColourRole::Accent.terminal(), ColourRole::Alert.terminal())
            && surface.codes[usize::from(accent)][1] == surface.codes[usize::from(alert)][1]
        {
            surface.codes[usize::from(accent)][1] = base.fg;
        }
        surface
    }

    fn in_16(backgrounds: [Rgb; 2], is_light: bool) -> Self {
        let reads = |index: u8| shows(index, backgrounds, TEXT_CONTRAST);
        let mut surface = Self::colourless(Attributes::default());
        for (index, code) in ColourRole::all().filter_map(ColourRole::terminal) {
            if code == 39 {
                continue;
            }
            // Bold text may be drawn in the bright twin.
            let hue = code % 10;
            let text = match reads(hue + 8) {
                false => ColourCode::Default,
                true if code < 90 && reads(hue) => ColourCode::Plain(code),
                true => ColourCode::Plain(90 + hue),
            };
            surface.codes[usize::from(index)] = [ColourCode::Plain(for_dots(code, is_light)), text];
        }
        surface
    }
}

fn shows(index: u8, backgrounds: [Rgb; 2], contrast: f32) -> bool {
    backgrounds.iter().all(|&background| Rgb::indexed(index).contrast(background) >= contrast)
}

fn is_text(cell: &Cell) -> bool {
    !is_drawing(cell.symbol())
        && !cell.symbol().starts_with(['▲', '▼', '◆', '◇', '●', '○', '✶', '★'])
}

fn for_dots(code: u8, is_light: bool) -> u8 {
    match (code, is_light) {
        // A what-if path would pass for yellow land.
        (93, _) => 91,
        // Yellow, cyan and bright green all but vanish on white.
        (33, true) => 90,
        (36 | 96, true) => 34,
        (92, true) => 32,
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;
    use crate::sim::{Kind, Side};

    const BACKGROUNDS: [Option<Rgb>; 5] = [
        None,
        Some(Rgb::BLACK),
        Some(Rgb::WHITE),
        Some(Rgb::hex(0x002B36)),
        Some(Rgb::hex(0xFDF6E3)),
    ];

    fn terminals(colours: Colours) -> [Abilities; 5] {
        BACKGROUNDS.map(|background| Abilities { background, ..Abilities::of(colours) })
    }

    fn attributes(palette: &Palette, symbol: char, style: Style) -> Attributes {
        palette.attributes(Cell::from(symbol).set_style(style))
    }

    /// What a code may look like, bold or not; nothing for the terminal's own text colour.
    fn shades(code: ColourCode) -> Vec<Rgb> {
        match code {
            ColourCode::Default => Vec::new(),
            ColourCode::Indexed(index) => vec![Rgb::indexed(index)],
            ColourCode::Plain(code @ 30..=37) => {
                vec![Rgb::indexed(code - 30), Rgb::indexed(code - 22)]
            }
            ColourCode::Plain(code) => vec![Rgb::indexed(code - 82)],
            ColourCode::Direct(colour) => vec![colour],
        }
    }

    fn assert_contrast(abilities: Abilities, symbol: char, least: f32) {
        let palette = Palette::new(abilities);
        for role in ColourRole::all() {
            for shade in shades(attributes(&palette, symbol, role.style()).fg) {
                for behind in abilities.background.map_or([Rgb::BLACK, Rgb::WHITE], |it| [it; 2]) {
                    assert!(shade.contrast(behind) >= least, "{role:?} on {abilities:?}");
                }
            }
        }
    }

    #[test]
    fn text_reads_on_the_background_and_on_black_and_white_if_that_is_unknown() {
        for abilities in [Colours::Many, Colours::Few].into_iter().flat_map(terminals) {
            assert_contrast(abilities, 'a', 4.5);
        }
    }

    #[test]
    fn a_heading_never_has_the_colour_of_an_error() {
        for palette in terminals(Colours::Many).map(Palette::new) {
            let text = |role: ColourRole| attributes(&palette, 'a', role.style()).fg;
            assert_ne!(text(ColourRole::Accent), text(ColourRole::Alert));
        }
    }

    #[test]
    fn dots_and_lane_symbols_have_a_contrast_of_three() {
        for abilities in terminals(Colours::Many) {
            for symbol in ['⣿', '◆', '━'] {
                assert_contrast(abilities, symbol, 3.0);
            }
        }
    }

    #[test]
    fn text_reads_on_buttons_and_they_show_without_colour() {
        for surface in ColourRole::SURFACES {
            for palette in terminals(Colours::True).map(Palette::new) {
                for role in ColourRole::all() {
                    let pen = attributes(&palette, 'a', role.style().patch(surface));
                    let contrast = shades(pen.fg)[0].contrast(shades(pen.bg)[0]);
                    assert!(contrast >= 4.5, "{role:?} on {surface:?}");
                }
            }
            for colours in [Colours::Few, Colours::None] {
                let pen = attributes(&Palette::new(Abilities::of(colours)), ' ', surface.style());
                assert!(pen.modifier.contains(Modifier::REVERSED) && pen.bg == ColourCode::Default);
            }
        }
    }

    #[test]
    fn no_animal_or_side_has_the_colour_of_land_or_of_another() {
        use ColourRole::*;
        for abilities in [Colours::Many, Colours::Few].into_iter().flat_map(terminals) {
            let palette = Palette::new(abilities);
            let code = |role: ColourRole| attributes(&palette, '⣿', role.style()).fg;
            let land = [Border, Grass, Earth(0), Earth(1), Earth(2)].map(code);
            let animals = Kind::ALL.map(Animal).map(code);
            let others = [0, 1, 2, 3].map(Other).map(code);
            let paths = [WhatIf, Ghost].map(code);
            let sides = Side::ALL.map(ColourRole::of_side).map(code);
            for group in [&animals[..], &others, &paths, &sides] {
                for (index, code) in group.iter().enumerate() {
                    let is_own = !land.contains(code) && !group[..index].contains(code);
                    assert!(is_own, "{code:?} of {group:?} on {abilities:?}");
                }
            }
        }
    }
}

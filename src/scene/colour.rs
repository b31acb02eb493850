//! Every colour, by what it is for.

use ratatui::style::{Color, Modifier, Style};

use crate::sim::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourRole {
    #[default]
    Sky,
    Trail,
    /// From cool to hot.
    Heat(u8),
    OldTake,
    /// What will happen.
    Ghost,
    /// What would happen on Space.
    WhatIf,
    /// What would have happened without a roof.
    Prevented,
    /// The ghost of another take, in one of [`Self::OTHERS`] hues.
    Other(u8),
    Water,
    Deep,
    Border,
    Grass,
    Rim,
    /// From the top of the map down.
    Earth(u8),
    Gas,
    Probe,
    Worm,
    Fire,
    Ember,
    Animal(Kind),
    /// Faces, hooves and canes. A cell has one colour, so there they take the animal's.
    Skin,
    /// Eyes and patches. In a cell they are holes.
    Shade,
    /// The pixel that decided something.
    Lit,
    Accent,
    Alert,
    Success,
    Muted,
}

/// What a mark does to a cell that holds something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Sky,
    Sea,
    /// Passes behind land.
    Behind,
    /// Colours land without changing its dots, so that no pixel is lied about.
    Tint,
    Land,
    Effect,
    OtherTake,
    Body,
    Top,
}

impl ColourRole {
    pub const EARTHS: u8 = 3;
    pub const OTHERS: u8 = 4;

    pub fn all() -> impl Iterator<Item = Self> {
        use ColourRole::*;
        [
            Sky, Trail, OldTake, Ghost, WhatIf, Prevented, Water, Deep, Border, Grass, Rim, Gas,
            Probe, Worm, Fire, Ember, Skin, Shade, Lit, Accent, Alert, Success, Muted,
        ]
        .into_iter()
        .chain((0..Self::EARTHS).map(Earth))
        .chain((0..crate::analysis::Heat::LEVELS as u8).map(Heat))
        .chain(Kind::ALL.map(Animal))
        .chain((0..Self::OTHERS).map(Other))
    }

    pub fn layer(self) -> Layer {
        match self {
            Self::Sky => Layer::Sky,
            Self::Water | Self::Deep => Layer::Sea,
            Self::Trail | Self::OldTake => Layer::Behind,
            Self::Heat(_) | Self::Ghost | Self::WhatIf | Self::Prevented | Self::Probe => {
                Layer::Tint
            }
            Self::Border | Self::Grass | Self::Rim | Self::Earth(_) => Layer::Land,
            Self::Gas | Self::Fire | Self::Ember | Self::Muted => Layer::Effect,
            Self::Other(_) => Layer::OtherTake,
            Self::Worm | Self::Animal(_) | Self::Skin | Self::Shade => Layer::Body,
            Self::Lit | Self::Accent | Self::Alert | Self::Success => Layer::Top,
        }
    }

    /// Its number among a terminal's 256 colours, and its SGR code among 16. These are mid tones
    /// whose dots show on black and on white; `None` is the terminal's own text colour.
    pub fn terminal(self) -> Option<(u8, u8)> {
        Some(match self {
            Self::Sky | Self::Skin | Self::Shade | Self::Animal(Kind::Sheep) => return None,
            Self::Trail | Self::Heat(0) => (67, 36),
            Self::OldTake | Self::Border => (242, 90),
            Self::Muted => (244, 39),
            Self::Ghost | Self::Probe | Self::Heat(1) => (37, 36),
            Self::Water => (33, 94),
            Self::Deep => (26, 34),
            Self::Grass => (70, 32),
            Self::Rim | Self::Earth(0) => (137, 33),
            Self::Earth(1) => (130, 33),
            Self::Earth(_) => (94, 33),
            Self::Gas => (106, 92),
            Self::Worm => (168, 95),
            Self::Fire | Self::Heat(2) => (208, 91),
            Self::Ember | Self::Heat(3..) | Self::Alert | Self::Lit => (196, 31),
            Self::Animal(Kind::Skunk) | Self::Prevented => (135, 35),
            Self::Animal(Kind::Mole) => (203, 91),
            Self::Animal(Kind::OldWoman) => (31, 36),
            Self::Animal(Kind::SallyArmy) => (69, 94),
            Self::Animal(Kind::Cow) => (170, 95),
            Self::Accent | Self::WhatIf => (172, 93),
            Self::Success => (34, 32),
            Self::Other(take) => {
                [(66, 36), (97, 35), (131, 31), (61, 94)][usize::from(take % Self::OTHERS)]
            }
        })
    }

    pub fn style(self) -> Style {
        let style = Style::new()
            .fg(self.terminal().map_or(Color::Reset, |(index, _)| Color::Indexed(index)));
        if self == Self::Lit { style.add_modifier(Modifier::REVERSED) } else { style }
    }

    /// For pictures with real pixels, whose sky is always dark.
    pub fn rgb(self) -> [u8; 3] {
        let rgb: u32 = match self {
            Self::Sky => 0x1B2545,
            Self::Trail | Self::Heat(0) => 0x7F9CC9,
            Self::OldTake | Self::Border => 0x666C7A,
            Self::Muted => 0x9AA3B5,
            Self::Ghost | Self::Probe | Self::Heat(1) => 0x4FD6D0,
            Self::Water => 0x5AA9F0,
            Self::Deep => 0x1F5AA8,
            Self::Grass => 0x6DBE45,
            Self::Rim => 0xC49A62,
            Self::Earth(0) => 0x9C6B3F,
            Self::Earth(1) => 0x85582F,
            Self::Earth(_) => 0x6B4426,
            Self::Gas => 0xB5D94C,
            Self::Worm => 0xF59BB4,
            Self::Fire | Self::Heat(2) | Self::Accent | Self::WhatIf => 0xFFC53D,
            Self::Ember | Self::Heat(3..) | Self::Alert | Self::Lit => 0xFF5A3C,
            Self::Skin => 0xE8B48C,
            Self::Shade => 0x11131C,
            Self::Animal(Kind::Sheep) => 0xF7F7F2,
            Self::Animal(Kind::Skunk) | Self::Prevented => 0xB98CFF,
            Self::Animal(Kind::Mole) => 0xFF8A75,
            Self::Animal(Kind::OldWoman) => 0x6CCFE0,
            Self::Animal(Kind::SallyArmy) => 0x7D9BFF,
            Self::Animal(Kind::Cow) => 0xF2C6F0,
            Self::Success => 0x7BE07B,
            Self::Other(take) => {
                [0x5F9E9A, 0x9678B8, 0xB8706E, 0x6E7CC0][usize::from(take % Self::OTHERS)]
            }
        };
        let [_, rgb @ ..] = rgb.to_be_bytes();
        rgb
    }

    /// The stratum at row `y` of a map `height` pixels high.
    pub fn earth(y: i32, height: i32) -> Self {
        Self::Earth(match y * 100 / height {
            ..62 => 0,
            62..82 => 1,
            _ => 2,
        })
    }
}

impl From<ColourRole> for Style {
    fn from(colour: ColourRole) -> Self {
        colour.style()
    }
}

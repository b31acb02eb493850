//! Every colour of a mark or of text, by what it is for.

use ratatui::style::{Color, Modifier, Style};

use crate::rgb::Rgb;
use crate::sim::{Kind, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourRole {
    #[default]
    Sky,
    Trail,
    /// The trail of a thrown worm.
    Flight,
    /// The steps go from cool to hot.
    Heat(u8),
    OldTry,
    /// What will happen.
    Ghost,
    /// What would happen on Space.
    WhatIf,
    /// What would have happened without a roof.
    Prevented,
    /// The ghost of another try, in one of [`Self::OTHERS`] hues.
    Other(u8),
    /// Ground that the player's worm can get to.
    Reach,
    Water,
    Deep,
    Border,
    Grass,
    /// The surface of hard land.
    Steel,
    /// The bands go from the top of the map down.
    Earth(u8),
    Gas,
    Probe,
    /// An enemy's worm.
    Worm,
    Friend,
    Me,
    Mine,
    Drum,
    Spray,
    Dust,
    Fire,
    Ember,
    Animal(Kind),
    /// The pixel that decided something.
    Lit,
    Accent,
    Alert,
    Success,
    Muted,
    /// This and the next two are backgrounds. Text on them keeps its colour.
    Button,
    /// The button that most people want now.
    PrimaryButton,
    /// The row of a list that the keys act on.
    Selected,
}

/// What a mark does to a cell that holds something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Sky,
    Sea,
    /// Passes behind land.
    Behind,
    /// Colours land without changing its dots, so that no pixel is lied about.
    Tint,
    Land,
    Effect,
    OtherTry,
    Body,
    Top,
}

impl ColourRole {
    pub const EARTHS: u8 = 3;
    pub const OTHERS: u8 = 4;
    /// The roles that are backgrounds.
    pub const SURFACES: [Self; 3] = [Self::Button, Self::PrimaryButton, Self::Selected];

    /// All but the backgrounds.
    pub fn all() -> impl Iterator<Item = Self> {
        use ColourRole::*;
        [
            Sky, Trail, OldTry, Ghost, WhatIf, Prevented, Reach, Water, Deep, Border, Grass, Gas,
            Probe, Worm, Friend, Me, Fire, Ember, Lit, Accent, Alert, Success, Muted, Flight,
            Steel, Mine, Drum, Spray, Dust,
        ]
        .into_iter()
        .chain((0..Self::EARTHS).map(Earth))
        .chain((0..crate::analysis::Heat::LEVELS as u8).map(Heat))
        .chain(Kind::ALL.map(Animal))
        .chain((0..Self::OTHERS).map(Other))
    }

    pub fn of_side(side: Side) -> Self {
        match side {
            Side::Enemy => Self::Worm,
            Side::Friend => Self::Friend,
            Side::Me => Self::Me,
        }
    }

    pub fn depth(self) -> Depth {
        match self {
            Self::Sky => Depth::Sky,
            Self::Water | Self::Deep => Depth::Sea,
            Self::Trail | Self::Flight | Self::OldTry => Depth::Behind,
            Self::Heat(_) | Self::Ghost | Self::WhatIf | Self::Prevented => Depth::Tint,
            Self::Probe | Self::Reach => Depth::Tint,
            Self::Border | Self::Steel | Self::Grass | Self::Earth(_) => Depth::Land,
            Self::Gas | Self::Fire | Self::Ember | Self::Muted => Depth::Effect,
            Self::Spray | Self::Dust => Depth::Effect,
            Self::Mine | Self::Drum => Depth::Body,
            Self::Other(_) => Depth::OtherTry,
            Self::Worm | Self::Friend | Self::Me | Self::Animal(_) => Depth::Body,
            Self::Lit | Self::Accent | Self::Alert | Self::Success => Depth::Top,
            Self::Button | Self::PrimaryButton | Self::Selected => Depth::Top,
        }
    }

    /// Whether it is meant to be noticed only after everything else.
    pub fn is_faint(self) -> bool {
        self.depth() == Depth::Behind || self == Self::Heat(0)
    }

    /// Its number among a terminal's 256 colours, and its SGR code among 16. These are mid tones,
    /// which the palette suits to the terminal's background. `None` is its own text colour.
    pub fn terminal(self) -> Option<(u8, u8)> {
        Some(match self {
            Self::Sky | Self::Animal(Kind::Sheep) => return None,
            Self::Trail | Self::Heat(0) => (67, 36),
            Self::OldTry | Self::Border => (242, 90),
            Self::Muted => (244, 39),
            Self::Ghost | Self::Probe | Self::Heat(1) => (37, 36),
            Self::Water => (33, 94),
            Self::Deep => (26, 34),
            Self::Grass => (70, 32),
            Self::Earth(0) => (137, 33),
            Self::Earth(1) => (130, 33),
            Self::Earth(_) => (94, 33),
            Self::Flight => (132, 35),
            Self::Steel => (103, 39),
            Self::Mine => (245, 39),
            Self::Drum => (160, 31),
            Self::Spray => (39, 96),
            Self::Dust => (144, 33),
            Self::Gas => (106, 92),
            Self::Worm => (168, 95),
            Self::Friend => (38, 96),
            Self::Me | Self::Reach => (178, 93),
            Self::Fire | Self::Heat(2) => (208, 91),
            Self::Ember | Self::Heat(3..) | Self::Alert | Self::Lit => (203, 31),
            Self::Animal(Kind::Skunk) | Self::Prevented => (135, 35),
            Self::Animal(Kind::Mole) => (167, 91),
            Self::Animal(Kind::OldWoman) => (31, 36),
            Self::Animal(Kind::SallyArmy) => (69, 94),
            Self::Animal(Kind::Cow) => (170, 95),
            Self::Accent | Self::WhatIf => (214, 93),
            Self::Success => (34, 32),
            Self::Other(try_) => {
                [(66, 36), (97, 35), (131, 31), (68, 94)][usize::from(try_ % Self::OTHERS)]
            }
            Self::Button => (238, 39),
            Self::PrimaryButton => (221, 39),
            Self::Selected => (236, 39),
        })
    }

    pub fn style(self) -> Style {
        let colour = self.terminal().map_or(Color::Reset, |(index, _)| Color::Indexed(index));
        match self {
            Self::Button | Self::PrimaryButton | Self::Selected => Style::new().bg(colour),
            Self::Lit => Style::new().fg(colour).add_modifier(Modifier::REVERSED),
            _ => Style::new().fg(colour),
        }
    }

    /// The colour in a scene with a sky. Each is one of the 256, whose codes are half as long.
    pub fn rgb(self) -> Rgb {
        Rgb::indexed(match self {
            Self::Trail | Self::Heat(0) => 110,
            Self::OldTry | Self::Border => 246,
            Self::Muted => 250,
            Self::Ghost | Self::Probe | Self::Heat(1) => 87,
            Self::Flight => 182,
            Self::Mine => 252,
            Self::Drum => 196,
            Self::Spray => 195,
            Self::Dust => 230,
            Self::Gas => 191,
            Self::Worm => 218,
            Self::Friend => 123,
            Self::Me | Self::Reach => 227,
            Self::Fire | Self::Heat(2) | Self::Accent | Self::WhatIf => 221,
            Self::Ember => 209,
            Self::Heat(3..) => 203,
            Self::Alert => 210,
            Self::Lit => 196,
            Self::Prevented => 183,
            Self::Animal(Kind::Sheep) => 255,
            Self::Animal(Kind::Skunk) => 189,
            Self::Animal(Kind::Mole) => 217,
            Self::Animal(Kind::OldWoman) => 219,
            Self::Animal(Kind::SallyArmy) => 153,
            Self::Animal(Kind::Cow) => 223,
            Self::Success => 120,
            Self::Other(try_) => [115, 183, 216, 147][usize::from(try_ % Self::OTHERS)],
            _ => self.terminal().map_or(254, |(index, _)| index),
        })
    }

    /// In the plain look, the stratum at row `y` of a map `height` pixels high.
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

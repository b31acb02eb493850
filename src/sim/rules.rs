//! The sets of rules that a replay can play under.

/// The order is hashed, so it is part of the replay format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// The rules as the article has them. Their frames never change.
    #[default]
    Article,
    /// The same, but for the five places where the game is known to differ.
    Revised,
}

/// All that differs between the sets. docs/rules.md grades each row.
pub struct Table {
    pub air_turn: AirTurn,
    /// The end of a mole's first fuse makes it leap, and not explode.
    pub fuse_makes_mole_leap: bool,
    /// A skunk that moves backward turns as its gas starts even while it rises, or by the fuse.
    pub any_gas_reverses: bool,
    pub worms_are_solid: bool,
    pub poison: Poison,
}

/// When an animal in the air may turn by luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AirTurn {
    /// It turns at any bounce and at the landing after one, once it has hopped.
    AfterAHop,
    /// It turns at a bounce while it moves backward.
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poison {
    Once,
    /// Each skunk poisons a worm once, and never takes its last hp.
    EachSkunk,
}

const ARTICLE: Table = Table {
    air_turn: AirTurn::AfterAHop,
    fuse_makes_mole_leap: false,
    any_gas_reverses: false,
    worms_are_solid: false,
    poison: Poison::Once,
};

const REVISED: Table = Table {
    air_turn: AirTurn::Backward,
    fuse_makes_mole_leap: true,
    any_gas_reverses: true,
    worms_are_solid: true,
    poison: Poison::EachSkunk,
};

impl Rules {
    pub const ALL: [Self; 2] = [Self::Article, Self::Revised];

    pub const fn table(self) -> &'static Table {
        match self {
            Self::Article => &ARTICLE,
            Self::Revised => &REVISED,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Article => "article",
            Self::Revised => "revised",
        }
    }
}

impl std::str::FromStr for Rules {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |rules: &Self| rules.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or("the rules are `article` or `revised`")
    }
}

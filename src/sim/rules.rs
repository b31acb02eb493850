//! The sets of rules that a replay can play under.

use super::Worm;

/// The order is hashed, so it is part of the replay format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// The article's rules with the older physics, as replay versions 1 to 3 have them.
    OldArticle,
    /// The revised rules with the older physics, as versions 2 and 3 have them.
    OldRevised,
    /// Animals turn as the article says. Where it is silent, they follow the game.
    #[default]
    Article,
    /// Animals turn as in the game, which differs from the article in two of its claims.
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
    /// Blasts throw worms, falls hurt them, and there is a scheme, with mines and drums.
    pub bodies_are_loose: bool,
    /// How far above an animal's feet its blast is measured from.
    pub animal_point_px: i32,
    /// How far above a worm's feet a blast is measured to.
    pub worm_point_px: i32,
    /// How far a border reaches into the map.
    pub border_px: i32,
    /// `Me` is put at each release. Otherwise a release names its own worm.
    pub me_makes_every_release: bool,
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

const REVISED: Table = Table {
    air_turn: AirTurn::Backward,
    fuse_makes_mole_leap: true,
    any_gas_reverses: true,
    worms_are_solid: true,
    poison: Poison::EachSkunk,
    bodies_are_loose: true,
    animal_point_px: 2,
    worm_point_px: Worm::POINT_PX,
    border_px: 8,
    me_makes_every_release: false,
};

const ARTICLE: Table = Table { air_turn: AirTurn::AfterAHop, any_gas_reverses: false, ..REVISED };

const OLD_REVISED: Table = Table {
    bodies_are_loose: false,
    animal_point_px: 0,
    worm_point_px: 0,
    border_px: 0,
    me_makes_every_release: true,
    ..REVISED
};

const OLD_ARTICLE: Table = Table {
    air_turn: AirTurn::AfterAHop,
    fuse_makes_mole_leap: false,
    any_gas_reverses: false,
    worms_are_solid: false,
    poison: Poison::Once,
    ..OLD_REVISED
};

impl Rules {
    /// The sets that a new shot can have.
    pub const ALL: [Self; 2] = [Self::Article, Self::Revised];
    #[cfg(test)]
    pub const OLDER: [Self; 2] = [Self::OldArticle, Self::OldRevised];
    #[cfg(test)]
    pub const EVERY: [Self; 4] = [Self::OldArticle, Self::OldRevised, Self::Article, Self::Revised];

    pub const fn table(self) -> &'static Table {
        match self {
            Self::OldArticle => &OLD_ARTICLE,
            Self::OldRevised => &OLD_REVISED,
            Self::Article => &ARTICLE,
            Self::Revised => &REVISED,
        }
    }

    /// Whether it has the physics of replay versions 1 to 3, in which worms stay put.
    pub const fn is_older(self) -> bool {
        matches!(self, Self::OldArticle | Self::OldRevised)
    }

    pub const fn is_revised(self) -> bool {
        matches!(self, Self::OldRevised | Self::Revised)
    }

    /// This set with today's physics.
    pub const fn upgraded(self) -> Self {
        if self.is_revised() { Self::Revised } else { Self::Article }
    }

    /// This set with the physics that `other` has.
    pub const fn with_physics_of(self, other: Self) -> Self {
        match (other.is_older(), self.is_revised()) {
            (true, true) => Self::OldRevised,
            (true, false) => Self::OldArticle,
            (false, _) => self.upgraded(),
        }
    }

    pub const fn name(self) -> &'static str {
        if self.is_revised() { "revised" } else { "article" }
    }
}

impl std::str::FromStr for Rules {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |rules: &Self| rules.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or("the rules are `article` or `revised`")
    }
}

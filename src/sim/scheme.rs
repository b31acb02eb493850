//! The settings of a match. The older physics has none of them.

use super::{Border, Digest, Fixed, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The row of the water, in place of the map's.
    pub water: Option<i32>,
    /// The border, in place of the map's.
    pub border: Option<Border>,
    /// Land takes no craters, and can't be dug.
    pub hard_land: bool,
    /// The hundredths of its speed that a sliding body keeps in a frame.
    pub friction: u8,
    /// Scales what a fall costs; 50 is normal.
    pub fall_damage: u8,
    pub mine_fuse: MineFuse,
    /// How long the worm that makes a release walks away from it.
    pub retreat_seconds: u8,
    /// The time for walking. Only advice reads it.
    pub turn_seconds: u16,
    /// The animals that `Me` has. Only advice reads them.
    pub animals: Arsenal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MineFuse {
    Seconds(u8),
    /// From 0 to 3 seconds, by each mine's own luck.
    Random,
}

/// A set of kinds of animal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arsenal(u8);

impl Scheme {
    /// At 100, a body would slide for ever.
    pub const MAX_FRICTION: u8 = 99;
    pub const MAX_TURN_SECONDS: u16 = 3600;
    pub const NORMAL: Self = Self {
        water: None,
        border: None,
        hard_land: false,
        friction: 96,
        fall_damage: 50,
        mine_fuse: MineFuse::Seconds(3),
        retreat_seconds: 3,
        turn_seconds: 30,
        animals: Arsenal::ALL,
    };

    pub(super) fn sliding_friction(&self) -> Fixed {
        Fixed::hundredths(self.friction.min(Self::MAX_FRICTION).into())
    }

    /// Hashes all that changes a frame.
    pub fn hash_into(&self, digest: &mut Digest) {
        let fuse = match self.mine_fuse {
            MineFuse::Seconds(seconds) => seconds.into(),
            MineFuse::Random => -1,
        };
        digest.words(&[self.water.map_or(i64::MIN, i64::from)]);
        digest.words(&[
            self.border.map_or(-1, |border| border as i64),
            self.hard_land.into(),
            fuse,
        ]);
        digest.words(&[self.friction, self.fall_damage, self.retreat_seconds].map(i64::from));
    }
}

impl Default for Scheme {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl Arsenal {
    pub const ALL: Self = Self((1 << Kind::ALL.len()) - 1);

    pub const fn has(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl FromIterator<Kind> for Arsenal {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u8))
    }
}

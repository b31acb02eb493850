//! The figures that the model has to assume, and the range in which the game's may lie.

use crate::analysis::Shot;
use crate::sim::World;

/// A worm's mass and the hoppers' hop speeds, in percent of those that replays play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    mass_percent: u8,
    hop_percent: u8,
}

impl Guess {
    /// What every replay plays with.
    pub const ASSUMED: Self = Self::new(100, 100);
    /// Halfway through the range of masses.
    pub(super) const MIDDLE: Self = Self::new(125, 100);
    /// The assumed figures, two heavier worms, and the corners of the range.
    const ALL: [Self; 7] = [
        Self::ASSUMED,
        Self::new(150, 90),
        Self::new(100, 110),
        Self::MIDDLE,
        Self::new(100, 90),
        Self::new(150, 110),
        Self::new(150, 100),
    ];

    const fn new(mass_percent: u8, hop_percent: u8) -> Self {
        Self { mass_percent, hop_percent }
    }

    /// The guesses that can make a difference to `shot`, the assumed one first.
    pub fn all_for(shot: &Shot) -> Vec<Self> {
        let throws = !shot.before().rules().is_older();
        let hops = shot.release().kind.is_hopper();
        let matters = |guess: &Self| {
            (throws || guess.mass_percent == 100) && (hops || guess.hop_percent == 100)
        };
        Self::ALL.into_iter().filter(matters).collect()
    }

    /// Those of [`Self::all_for`] that keep the animal's path, and so the meaning of a frame.
    pub fn masses(shot: &Shot) -> impl Iterator<Item = Self> {
        Self::all_for(shot).into_iter().filter(|guess| guess.hop_percent == 100)
    }

    /// The masses that the guesses have, lightest first.
    pub(super) const MASSES: [Self; 3] = [Self::ASSUMED, Self::MIDDLE, Self::new(150, 100)];

    /// The index of its mass in [`Self::MASSES`].
    pub(super) fn mass_index(self) -> usize {
        Self::MASSES.partition_point(|other| other.mass_percent < self.mass_percent)
    }

    pub fn applied_to(self, shot: &Shot) -> Shot {
        shot.in_world(|world| self.in_world(world))
    }

    pub(super) fn in_world(self, world: &World) -> World {
        world.with_mass_percent(self.mass_percent).with_hop_percent(self.hop_percent)
    }
}

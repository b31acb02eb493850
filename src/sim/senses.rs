//! What a hopper sees: its three probes, and walls.

use super::{Actor, Animal, Point, Rect, Solid, State};

const WALL_RANGE_PX: i32 = 13;
const WALL_LIFT_PX: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Near,
    Far,
    Roof,
}

impl Probe {
    pub const ALL: [Self; 3] = [Self::Near, Self::Far, Self::Roof];

    pub const fn rect(self, animal: &Animal) -> Rect {
        self.rect_of(animal.actor())
    }

    /// Where it is for a hopper at that place, and facing that way.
    pub const fn rect_of(self, actor: Actor) -> Rect {
        let (ahead, down) = self.offset();
        Animal::mask_at(actor.at.moved(ahead * actor.facing.sign(), down))
    }

    #[inline]
    const fn at(self, animal: &Animal) -> Point {
        let (ahead, down) = self.offset();
        animal.moved(ahead, down)
    }

    #[inline]
    const fn offset(self) -> (i32, i32) {
        match self {
            Self::Near => (20, 0),
            Self::Far => (50, -8),
            Self::Roof => (0, -48),
        }
    }
}

/// What a hopper on the ground makes of its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Senses {
    /// What puts it in walk mode.
    pub roof: Option<Point>,
    /// A wall so close that it ignores its near and far probes.
    pub wall: Option<Point>,
}

impl Animal {
    pub const fn has_probes(&self) -> bool {
        self.kind.traits().hopper
    }

    fn is_probing(&self) -> bool {
        self.has_probes() && self.state == State::Walking
    }
}

impl Solid<'_> {
    pub fn senses(self) -> Option<Senses> {
        let senses = || Senses { roof: self.seen_by(Probe::Roof), wall: self.wall_ahead() };
        self.animal.is_probing().then(senses)
    }

    #[inline]
    pub fn in_walk_mode(self) -> bool {
        self.animal.is_probing() && !self.fits_at(Probe::Roof.at(self.animal))
    }

    #[inline]
    pub(super) fn seen_by(self, probe: Probe) -> Option<Point> {
        let at = probe.at(self.animal);
        if self.fits_at(at) { None } else { self.first_in(Animal::mask_at(at), self.animal.facing) }
    }

    pub(super) fn wall_ahead(self) -> Option<Point> {
        let at = |ahead, lift: i32| self.animal.moved(ahead, -lift);
        let ahead = (1..=WALL_RANGE_PX).find(|&ahead| !self.fits_at(at(ahead, 0)))?;
        if (1..=WALL_LIFT_PX).all(|lift| !self.fits_at(at(ahead, lift))) {
            self.first_in(Animal::mask_at(at(ahead, WALL_LIFT_PX)), self.animal.facing)
        } else {
            None
        }
    }
}

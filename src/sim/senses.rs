//! What a hopper sees: its three probes, and walls.

use super::{Animal, Point, Rect, State, Terrain};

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
        match self {
            Self::Near => animal.mask_moved(20, 0),
            Self::Far => animal.mask_moved(50, -8),
            Self::Roof => animal.mask_moved(0, -48),
        }
    }

    #[inline]
    pub(super) fn land(self, animal: &Animal, terrain: &Terrain) -> Option<Point> {
        let rect = self.rect(animal);
        if terrain.touches(rect) { terrain.first_land(rect, animal.facing) } else { None }
    }
}

/// What a hopper on the ground makes of its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Senses {
    /// The land that puts it in walk mode.
    pub roof: Option<Point>,
    /// A wall so close that it ignores its near and far probes.
    pub wall: Option<Point>,
}

impl Animal {
    pub const fn has_probes(&self) -> bool {
        self.kind.traits().hopper
    }

    pub fn senses(&self, terrain: &Terrain) -> Option<Senses> {
        (self.has_probes() && self.state == State::Walking).then(|| Senses {
            roof: Probe::Roof.land(self, terrain),
            wall: self.wall_ahead(terrain),
        })
    }

    pub fn in_walk_mode(&self, terrain: &Terrain) -> bool {
        self.has_probes() && self.state == State::Walking && terrain.touches(Probe::Roof.rect(self))
    }

    pub(super) fn wall_ahead(&self, terrain: &Terrain) -> Option<Point> {
        let ahead =
            (1..=WALL_RANGE_PX).find(|&ahead| terrain.touches(self.mask_moved(ahead, 0)))?;
        if (1..=WALL_LIFT_PX).all(|lift| terrain.touches(self.mask_moved(ahead, -lift))) {
            terrain.first_land(self.mask_moved(ahead, -WALL_LIFT_PX), self.facing)
        } else {
            None
        }
    }
}

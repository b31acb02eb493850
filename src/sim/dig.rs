//! The mole underground.

use super::tick::{Fate, Tick};
use super::{Animal, BlastCause, EventKind, Fixed, Point, State, Vector};

pub(super) const TUNNEL_PX: i32 = 19;
const BEND: Fixed = Fixed::hundredths(1);
/// A diagonal step can cut nothing even deep in land, so one idle tick doesn't mean open air.
pub(super) const IDLE_TICKS_IN_THE_OPEN: u8 = 4;

/// A digging mole's velocity, one tick later.
pub(super) fn bent(velocity: Vector) -> Vector {
    Vector { x: velocity.x, y: velocity.y + BEND }.unit()
}

impl Tick<'_> {
    fn cannot_dig_at(&self, at: Point) -> bool {
        let mask = Animal::mask_at(at);
        self.field.terrain.touches_hard(mask) || self.solid().drum_in(mask).is_some()
    }

    pub(super) fn dig_in(&mut self, blocked: Point) -> Fate {
        if self.cannot_dig_at(blocked) {
            return Fate::Explodes(BlastCause::Wall);
        }
        self.animal.state = State::Digging;
        self.animal.velocity = self.animal.velocity.unit();
        self.animal.idle_dig_ticks = 0;
        self.note(EventKind::Dig);
        Fate::Lives
    }

    pub(super) fn dig(&mut self) -> Fate {
        let Animal { position, velocity, .. } = *self.animal;
        let velocity = bent(velocity);
        let to = position + velocity;
        if self.cannot_dig_at(to.pixel()) {
            return Fate::Explodes(BlastCause::Wall);
        }
        self.animal.position = to;
        self.animal.velocity = velocity;

        let cut = self.field.cut(self.animal.mask().centre(), TUNNEL_PX);
        self.animal.idle_dig_ticks = if cut > 0 { 0 } else { self.animal.idle_dig_ticks + 1 };
        if self.animal.idle_dig_ticks == IDLE_TICKS_IN_THE_OPEN {
            self.animal.take_off(velocity);
            self.note(EventKind::Fall { roof: None });
        }
        Fate::Lives
    }
}

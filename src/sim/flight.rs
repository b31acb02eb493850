//! One tick in the air.

use super::tick::{Fate, Tick};
use super::{AirTurn, Animal, EventKind, Facing, Fixed, Point, State, TurnCause, Vector};

/// Where an animal may [turn by luck](AirTurn), it does so once in this many times.
pub const TURN_ODDS: u32 = 16;

const GRAVITY: Fixed = Fixed(0x3D70);
const TOP_SPEED: Fixed = Fixed::whole(32);
const REBOUND: Fixed = Fixed::hundredths(30);

pub(super) fn capped(velocity: Vector) -> Vector {
    let cap = |v: Fixed| v.clamp(-TOP_SPEED, TOP_SPEED);
    Vector { x: cap(velocity.x), y: cap(velocity.y) }
}

/// Adds a tick of gravity. Returns in how many steps to move, so that none is a whole pixel.
pub(super) fn accelerate(velocity: &mut Vector) -> i32 {
    velocity.y = TOP_SPEED.min(velocity.y + GRAVITY);
    velocity.x.abs().max(velocity.y.abs()).pixel() + 1
}

/// How far a tick's `steps` go in all, if nothing is in their way.
pub(super) fn travel(velocity: Vector, steps: i32) -> Vector {
    let along = |speed: Fixed| Fixed((speed / steps).0 * i64::from(steps));
    Vector { x: along(velocity.x), y: along(velocity.y) }
}

impl Tick<'_> {
    pub(super) fn fly(&mut self) -> Fate {
        self.walk_mode();
        let steps = accelerate(&mut self.animal.velocity);
        // Most of a flight is through open air, where one test answers for every step.
        let end = self.animal.position + travel(self.animal.velocity, steps);
        if !self.solid().touches(self.animal.mask().union(Animal::mask_at(end.pixel()))) {
            self.animal.position = end;
            return Fate::Lives;
        }

        for _ in 0..steps {
            let sideways = Vector { x: self.animal.velocity.x / steps, y: Fixed::ZERO };
            if let Err(blocked) = self.slide(sideways) {
                if self.animal.burrows() {
                    return self.dig_in(blocked);
                } else if !self.rising() && self.solid().stands_at(self.animal.at()) {
                    return self.land();
                }
                self.bounce(blocked);
            }
            let vertically = Vector { x: Fixed::ZERO, y: self.animal.velocity.y / steps };
            if let Err(blocked) = self.slide(vertically) {
                if self.animal.burrows() {
                    return self.dig_in(blocked);
                } else if !self.rising() {
                    return self.land();
                }
                self.animal.velocity.y = -(self.animal.velocity.y * REBOUND);
            }
        }
        Fate::Lives
    }

    /// Moves, or says at which position the mask would touch something.
    fn slide(&mut self, by: Vector) -> Result<(), Point> {
        let from = self.animal.position;
        let to = Vector { x: from.x + by.x, y: from.y + by.y };
        if to.pixel() != from.pixel() && !self.solid().fits_at(to.pixel()) {
            return Err(to.pixel());
        }
        self.animal.position = to;
        Ok(())
    }

    fn rising(&self) -> bool {
        self.animal.velocity.y < Fixed::ZERO
    }

    fn bounce(&mut self, blocked: Point) {
        let travelling =
            if self.animal.velocity.x > Fixed::ZERO { Facing::Right } else { Facing::Left };
        let pixel = self.solid().first_in(Animal::mask_at(blocked), travelling);
        self.animal.velocity.x = -(self.animal.velocity.x * REBOUND);
        self.animal.bounced = true;
        let risked_turn = match self.field.rules.table().air_turn {
            AirTurn::AfterAHop => self.animal.has_hopped,
            AirTurn::Backward => travelling != self.animal.facing,
        };
        self.note(EventKind::Bounce { pixel, risked_turn });
        if risked_turn && self.animal.luck.one_in(TURN_ODDS) {
            self.turn(TurnCause::Bounce, pixel);
        }
    }

    fn land(&mut self) -> Fate {
        let risked_turn = self.field.rules.table().air_turn == AirTurn::AfterAHop
            && self.animal.bounced
            && self.animal.has_hopped;
        self.animal.state = State::Walking;
        self.animal.velocity = Vector::ZERO;
        self.animal.position.y = self.animal.position.y.pixel_end();
        self.animal.bounced = false;
        self.note(EventKind::Land { risked_turn });
        if risked_turn && self.animal.luck.one_in(TURN_ODDS) {
            self.turn(TurnCause::Landing, None);
        }
        self.walk_mode();
        Fate::Lives
    }
}

//! What a Sally Army bursts into.

use super::event::Log;
use super::field::Field;
use super::fixed::Angle;
use super::kind::Explosive;
use super::{
    Actor, Animal, Blast, BlastCause, Digest, EventKind, Fixed, Point, Rect, Vector, flight,
};

const CHARGE: Explosive = Explosive { damage_hp: 60, crater_px: 123, below_px: 0 };
const SPEED: (Fixed, Fixed) = (Fixed::whole(4), Fixed::whole(6));

#[derive(Clone, Debug)]
pub struct Tambourine {
    owner: Actor,
    number: u8,
    position: Vector,
    velocity: Vector,
}

impl Tambourine {
    /// Five of them, from the rearmost to the foremost.
    pub(super) fn fan(sally: &mut Animal) -> impl Iterator<Item = Self> {
        let ahead = sally.facing;
        let behind = ahead.reversed();
        let throws = [
            (Angle::DEG_30, behind),
            (Angle::DEG_15, behind),
            (Angle::DEG_0, ahead),
            (Angle::DEG_15, ahead),
            (Angle::DEG_30, ahead),
        ];
        (0..).zip(throws).map(|(number, (angle, side))| Self {
            owner: sally.actor(),
            number,
            position: sally.position,
            velocity: angle.launch(sally.luck.speed(SPEED), side),
        })
    }

    pub(super) const fn thrower(&self) -> u32 {
        self.owner.id
    }

    pub const fn at(&self) -> Point {
        self.position.pixel()
    }

    /// Whether it is still in the air afterwards.
    pub(super) fn tick(&mut self, field: &mut Field, log: &mut Log) -> bool {
        let steps = flight::accelerate(&mut self.velocity);
        // Most of a flight is through open air, where one test answers for every step.
        let end = self.position + flight::travel(self.velocity, steps);
        if field.is_open_air(Rect::around(self.at(), 0).union(Rect::around(end.pixel(), 0))) {
            self.position = end;
            return true;
        }

        for _ in 0..steps {
            self.position.x += self.velocity.x / steps;
            self.position.y += self.velocity.y / steps;
            let at = self.at();
            let spot = Rect::around(at, 0);
            let cause = if at.y >= field.terrain.water {
                return false;
            } else if field.terrain.is_land(at) || field.drums.remaining_in(spot).next().is_some() {
                BlastCause::Wall
            } else if field.worms.any_living_in(spot) {
                BlastCause::Worm
            } else {
                continue;
            };
            let actor = Actor { at, ..self.owner };
            log.push(actor, EventKind::Explode { cause, tambourine: Some(self.number) });
            field.blast(Blast::new(CHARGE, at), Some(actor), log);
            return false;
        }
        true
    }

    pub(super) fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[
            self.owner.id.into(),
            self.position.x.0,
            self.position.y.0,
            self.velocity.x.0,
            self.velocity.y.0,
        ]);
    }
}

//! Explosions.

use super::kind::Explosive;
use super::{Animal, Fixed, Kind, Point, Rect, Rules, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast {
    pub centre: Point,
    pub crater_px: i32,
    damage_hp: u32,
}

impl Blast {
    /// How long a world remembers a blast, for those who draw it.
    pub const GLOW_FRAMES: u32 = 20;

    pub(super) const fn new(charge: Explosive, at: Point) -> Self {
        Self {
            centre: at.moved(0, charge.below_px),
            crater_px: charge.crater_px,
            damage_hp: charge.damage_hp,
        }
    }

    /// The blast that `animal` would make where it is.
    pub const fn of(animal: &Animal) -> Self {
        Self::of_kind(animal.kind, animal.at(), animal.rules)
    }

    pub const fn of_kind(kind: Kind, at: Point, rules: Rules) -> Self {
        Self::new(kind.traits().charge, at.moved(0, -rules.table().animal_point_px))
    }

    /// It hurts nothing outside this.
    pub const fn area(&self) -> Rect {
        Rect::around(self.centre, self.reach_px())
    }

    /// From this far off, it does no damage.
    pub const fn reach_px(&self) -> i32 {
        2 * (self.damage_hp as i32 + 2)
    }

    /// What it adds to the velocity of a body of mass 1: a fifth of its damage, away from its centre.
    pub(super) fn push_at(&self, point: Point) -> Vector {
        let hp = self.damage_at(point);
        if hp == 0 {
            return Vector::ZERO;
        }
        let away = Vector {
            x: Fixed::whole(point.x - self.centre.x),
            y: Fixed::whole(point.y - self.centre.y),
        };
        let way =
            if away == Vector::ZERO { Vector { y: -Fixed::ONE, ..away } } else { away.unit() };
        let speed = Fixed::whole(hp as i32) / 5;
        Vector { x: way.x * speed, y: way.y * speed }
    }

    pub(super) fn damage_at(&self, point: Point) -> u32 {
        let full = i64::from(self.damage_hp);
        let reach_px = i64::from(self.reach_px());
        let squared =
            i64::from(point.x - self.centre.x).pow(2) + i64::from(point.y - self.centre.y).pow(2);
        if squared >= reach_px.pow(2) {
            return 0;
        }
        let reach = reach_px * Fixed::ONE.0;
        let distance = (squared * Fixed::ONE.0.pow(2)).isqrt();
        (full * (reach - distance) / reach) as u32
    }
}

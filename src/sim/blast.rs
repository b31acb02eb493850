//! Explosions.

use super::kind::Charge;
use super::{Animal, Fixed, Kind, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast {
    pub centre: Point,
    pub crater_px: i32,
    damage_hp: u32,
}

impl Blast {
    /// How long a world remembers a blast, for those who draw it.
    pub const GLOW_FRAMES: u32 = 20;

    pub(super) const fn new(charge: Charge, at: Point) -> Self {
        Self {
            centre: at.moved(0, charge.below_px),
            crater_px: charge.crater_px,
            damage_hp: charge.damage_hp,
        }
    }

    /// The blast that `animal` would make where it is.
    pub const fn of(animal: &Animal) -> Self {
        Self::of_kind(animal.kind, animal.at())
    }

    pub const fn of_kind(kind: Kind, at: Point) -> Self {
        Self::new(kind.traits().charge, at)
    }

    /// It hurts nothing outside this.
    pub const fn area(&self) -> Rect {
        Rect::around(self.centre, self.reach_px())
    }

    /// From this far off, it does no damage.
    pub const fn reach_px(&self) -> i32 {
        2 * (self.damage_hp as i32 + 2)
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

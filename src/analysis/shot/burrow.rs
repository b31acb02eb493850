//! When a mole's dig is no longer worth simulating. Digging is by far the dearest thing an animal
//! does, and most leaps go nowhere near a target.
//!
//! This leans on one fact, which a test holds against the simulation: after its leap, a mole's
//! line only ever bends downwards.

use crate::sim::{Animal, Blast, Fixed, Kind, Point, TunnelPoint, Worm};

/// Further than this, with room for a part of a pixel, a mole's blast does nothing.
const REACH_PX: i64 =
    Blast::of_kind(Kind::Mole, Point::new(0, 0), crate::sim::Rules::Article).reach_px() as i64 + 2;

pub fn has_passed_all(animal: &Animal, worms: &[Worm]) -> bool {
    let mole = TunnelPoint { at: animal.at(), velocity: animal.velocity, facing: animal.facing };
    animal.kind == Kind::Mole
        && animal.triggered
        && worms.iter().all(|worm| !worm.is_alive() || has_passed(mole, worm))
}

/// Whether a mole that has leapt will never again be within a blast's reach of `target`.
pub fn has_passed(mole: TunnelPoint, worm: &Worm) -> bool {
    let velocity = mole.velocity;
    let ahead = i64::from((worm.at().x - mole.at.x) * mole.facing.sign());
    let below = i64::from(worm.at().y - mole.at.y);
    let falls_short =
        || (ahead - REACH_PX) * velocity.y.0 > (below + REACH_PX) * velocity.x.0.abs();
    let is_sinking = velocity.y > Fixed::ZERO;
    ahead < -REACH_PX || (is_sinking && (below < -REACH_PX || falls_short()))
}

/// Whether a mole's blast at `at` might reach `target`.
pub fn is_within_reach(at: Point, worm: &Worm) -> bool {
    i64::from(at.steps_to(worm.at())) <= REACH_PX
}

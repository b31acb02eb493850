//! When a mole's dig is no longer worth simulating. Digging is by far the dearest thing an animal
//! does, and most leaps go nowhere near a worm, a mine or a drum.
//!
//! This leans on one fact, which a test holds against the simulation: after its leap, a mole's
//! line only ever bends downwards.

use crate::sim::{Fixed, Kind, Point, TunnelPoint, World};

/// A mole's blast does nothing to a body whose feet are further than this from its own. That is
/// the blast's reach, and the height of the tallest body.
const REACH_PX: i64 = 64 + 28;
/// [`is_lost`] looks in one frame of this many.
const LOOK_FRAMES: u32 = 8;

/// Whether animal `id` is a mole that has dug past every body, in a world where nothing else moves.
pub fn is_lost(world: &World, id: u32) -> bool {
    let Some(animal) = world.animal(id).filter(|it| it.kind == Kind::Mole && it.triggered) else {
        return false;
    };
    let mole = TunnelPoint { at: animal.at(), velocity: animal.velocity, facing: animal.facing };
    let worms = world.worms().iter().filter(|worm| !worm.drowned).map(|worm| worm.at());
    let hazards = world.mines().chain(world.drums()).map(|(_, hazard)| hazard.at());
    world.frame().is_multiple_of(LOOK_FRAMES)
        && worms.chain(hazards).all(|at| has_passed(mole, at))
        && world.is_calm()
        && !world.is_retreating()
        && !world.has_others_than(id)
}

/// Whether a mole that has leapt will never again be within a blast's reach of a body at `body`.
pub fn has_passed(mole: TunnelPoint, body: Point) -> bool {
    let velocity = mole.velocity;
    let ahead = i64::from((body.x - mole.at.x) * mole.facing.sign());
    let below = i64::from(body.y - mole.at.y);
    let falls_short =
        || (ahead - REACH_PX) * velocity.y.0 > (below + REACH_PX) * velocity.x.0.abs();
    let is_sinking = velocity.y > Fixed::ZERO;
    ahead < -REACH_PX || (is_sinking && (below < -REACH_PX || falls_short()))
}

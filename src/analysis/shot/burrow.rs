//! When a mole's dig is no longer worth simulating. Digging is by far the dearest thing an animal
//! does, and most leaps go nowhere near a target.
//!
//! This leans on one fact, which a test holds against the simulation: after its leap, a mole's
//! line only ever bends downwards.

use std::sync::OnceLock;

use crate::sim::{Animal, Blast, Fixed, Kind, Target};

pub fn has_passed(animal: &Animal, targets: &[Target]) -> bool {
    if animal.kind != Kind::Mole || !animal.triggered {
        return false;
    }
    let (at, velocity, reach) = (animal.at(), animal.velocity, i64::from(reach_px(animal)));
    let is_clear = |target: &Target| {
        let ahead = i64::from((target.at().x - at.x) * animal.facing.sign());
        let below = i64::from(target.at().y - at.y);
        let falls_short = || (ahead - reach) * velocity.y.0 > (below + reach) * velocity.x.0.abs();
        let is_sinking = velocity.y > Fixed::ZERO;
        ahead < -reach || (is_sinking && (below < -reach || falls_short()))
    };
    targets.iter().filter(|target| target.is_alive()).all(is_clear)
}

/// Further than this, with room for a part of a pixel, its blast does nothing.
fn reach_px(mole: &Animal) -> i32 {
    static REACH: OnceLock<i32> = OnceLock::new();
    *REACH.get_or_init(|| {
        let blast = Blast::of(mole);
        let hurts = |&px: &i32| Target::new(blast.centre.moved(px, 0), 1).loss_to(&blast) > 0;
        (0..).take_while(hurts).count() as i32 + 2
    })
}

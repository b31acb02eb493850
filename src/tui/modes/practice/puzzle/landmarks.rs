//! The sizes that a puzzle's rule speaks of, measured on the ground between the aim and the worms.

use crate::analysis::footing::is_footing;
use crate::analysis::landmarks::{Feature, Landmark, landmarks};
use crate::scene::CloseUpOf;
use crate::sim::{Actor, Release, Side};
use crate::tui::stage::Stage;

/// An animal stands this far from a tunnel, so that its mouth is in the close-up.
const MOUTH_PX: i32 = 8;
/// The ground is measured at least this far, since a hop that starts beyond a worm can matter too.
const LEAST_REACH_PX: i32 = 150;

/// There are none unless an animal is being aimed.
pub fn ahead(stage: &Stage) -> Vec<Landmark> {
    let Some(aim) = stage.focus().aimed() else { return Vec::new() };
    let world = stage.world();
    let enemies = world.worms().iter().filter(|worm| worm.side == Side::Enemy);
    let reach_px = enemies.map(|worm| (worm.at().x - aim.at.x) * aim.facing.sign());
    let reach_px = reach_px.fold(LEAST_REACH_PX, i32::max);
    let mut found = landmarks(world.terrain(), aim.at, aim.facing, reach_px);
    // The rock over a tunnel is a roof too, and saying so would only crowd the picture.
    if found.iter().any(|landmark| landmark.feature == Feature::Headroom) {
        found.retain(|landmark| landmark.feature != Feature::Roof);
    }
    found
}

/// The aimed animal, as it would stand at the landmark that is hardest to judge from afar.
pub fn crux(stage: &Stage) -> Option<CloseUpOf> {
    let Release { kind, facing, .. } = stage.focus().aimed()?;
    let subtlety = |landmark: &Landmark| match landmark.feature {
        Feature::Gap | Feature::Drop | Feature::Pebble => 0,
        Feature::Headroom => 1,
        Feature::Roof | Feature::ThinCeiling => 2,
    };
    let found = ahead(stage);
    let first_ceiling = found.iter().copied().find(|it| it.feature == Feature::ThinCeiling);
    let landmark = first_ceiling.or(found.into_iter().max_by_key(subtlety))?;
    let before_its_mouth = landmark.stance.moved(-MOUTH_PX * facing.sign(), 0);
    let can_stand_back = landmark.feature == Feature::Headroom
        && is_footing(stage.world().terrain(), before_its_mouth);
    let at = if can_stand_back { before_its_mouth } else { landmark.stance };
    Some(CloseUpOf::Animal(Actor { id: 0, kind, at, facing }, None))
}

//! What has just happened, and so is still on show.

use std::collections::BTreeSet;

use crate::analysis::Paths;
use crate::scene::camera::{MOMENT_FRAMES, TRAIL_FRAMES};
use crate::sim::{Event, EventKind, Motion, World};

/// What has lately happened to a worm.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WormNews {
    pub lost_hp: u32,
    /// How many frames ago it drowned.
    pub drowning_age: Option<u32>,
}

impl WormNews {
    pub fn is_some(self) -> bool {
        self != Self::default()
    }
}

/// The latest first, each with its age in frames.
pub fn recent(paths: &Paths, frame: u32) -> impl Iterator<Item = (u32, &Event)> {
    within(paths, frame, MOMENT_FRAMES)
}

fn within(paths: &Paths, frame: u32, frames: u32) -> impl Iterator<Item = (u32, &Event)> {
    let past = &paths.moments[..paths.moments.partition_point(|event| event.frame <= frame)];
    let aged = past.iter().rev().map(move |event| (frame - event.frame, event));
    aged.take_while(move |&(age, _)| age < frames)
}

/// The numbers of the animals that have just reversed.
pub fn just_reversed(paths: &Paths, frame: u32) -> BTreeSet<u32> {
    let reversals = recent(paths, frame).filter(|(_, event)| event.is_reversal());
    reversals.filter_map(|(_, event)| event.animal()).collect()
}

/// One for each worm. A loss stays on show for longer while its worm flies.
pub fn news(paths: &Paths, world: &World) -> Vec<WormNews> {
    let mut news = vec![WormNews::default(); world.worms().len()];
    for (age, event) in within(paths, world.frame(), TRAIL_FRAMES) {
        // The paths may still be those from before a worm was removed.
        if let Some((index, hp)) = event.harm()
            && let Some(worm) = world.worms().get(index)
            && (age < MOMENT_FRAMES || worm.motion() == Motion::Thrown)
        {
            news[index].lost_hp = news[index].lost_hp.saturating_add(hp);
        }
        if let EventKind::WormDrowns { worm, .. } = event.what
            && let Some(news) = news.get_mut(worm).filter(|_| age < MOMENT_FRAMES)
        {
            news.drowning_age = Some(age);
        }
    }
    news
}

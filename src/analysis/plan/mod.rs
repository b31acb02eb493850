//! Where to stand, and with which animal: releases ranked by what their advice scores across the
//! model's guesses.

mod ground;
mod ranking;
mod rounds;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::words::Names;
use super::{Advice, Reach};
use crate::sim::{Kind, Point, Release, Side, World, Worm};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanRequest {
    /// The animals to try. Those that the scheme doesn't give are left out.
    pub animals: Vec<Kind>,
    /// Keeps to the ground within this many pixels of a point, whether or not `Me` can get there.
    pub within: Option<(Point, i32)>,
    /// Otherwise, if there is a `Me`, keeps to the ground that it can reach in this time; by
    /// default, the scheme's.
    pub seconds: Option<u32>,
    /// The picks' figures are for the seeds 0 to this less one.
    pub seeds: u64,
}

impl Default for PlanRequest {
    fn default() -> Self {
        Self { animals: Kind::ALL.into(), within: None, seconds: None, seeds: Advice::SEEDS }
    }
}

impl PlanRequest {
    /// The animals that are tried in `world`.
    pub fn animals_in(&self, world: &World) -> Vec<Kind> {
        self.animals.iter().copied().filter(|&kind| world.scheme().animals.has(kind)).collect()
    }

    /// The time that `Me` has for walking in `world`.
    pub fn seconds_in(&self, world: &World) -> u32 {
        self.seconds.unwrap_or(world.scheme().turn_seconds.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub release: Release,
    pub advice: Advice,
    /// How long `Me` takes to get there, if there is a `Me` and it can.
    pub walk_seconds: Option<f64>,
}

impl Pick {
    /// "stay put, facing right" or "walk left for 2.5 s, and face right", among these worms.
    pub fn stance_words(&self, worms: &[Worm]) -> String {
        /// Nobody can count more worm-widths than fit in this.
        const BESIDE_PX: i32 = 70;
        let Release { at, facing, .. } = self.release;
        let facing = facing.name();
        let me = Worm::index_of_living_me(worms).map(|index| &worms[index]);
        if let Some((me, seconds)) = me.zip(self.walk_seconds) {
            let aside_px = at.x - me.at().x;
            let way = if aside_px < 0 { "left" } else { "right" };
            let straight_seconds = f64::from(aside_px.abs()) / f64::from(Worm::PX_PER_SECOND);
            return match seconds - straight_seconds {
                _ if self.stays_put() => format!("stay put, facing {facing}"),
                ..0.1 => {
                    let jump = in_the_way(worms, me.at(), at).map(|it| format!(", over {it}"));
                    let jump = jump.unwrap_or_default();
                    format!("go {way} for {seconds:.1} s{jump}, and face {facing}")
                }
                _ => format!("go to the mark, {} s away, and face {facing}", seconds.ceil()),
            };
        }
        let others =
            worms.iter().enumerate().filter(|(_, it)| it.is_alive() && it.side != Side::Me);
        let nearest = others.min_by_key(|(_, worm)| worm.at().steps_to(at));
        let place = match nearest.filter(|(_, worm)| worm.at().steps_to(at) <= BESIDE_PX) {
            Some((index, worm)) => Names::of(worms).beside(index, at.x - worm.at().x),
            None => "at the mark".into(),
        };
        format!("stand {place}, facing {facing}")
    }

    pub fn stays_put(&self) -> bool {
        self.walk_seconds == Some(0.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Whether there was any ground to try.
    pub has_ground: bool,
    /// The ground that `Me` can reach, if the plan keeps to that.
    pub reach: Option<Arc<Reach>>,
    /// Different ideas that all score, best first. Of those equal within the noise, the nearest to
    /// `Me` comes first.
    pub picks: Vec<Pick>,
    /// Whether the search is over. Until then the picks are the best so far, over a few seeds.
    pub is_final: bool,
}

/// The name of the first worm that a walk between two places has to jump.
fn in_the_way(worms: &[Worm], from: Point, to: Point) -> Option<String> {
    let walk = Worm::mask_at(from).union(Worm::mask_at(to));
    let is_between = |worm: &Worm| (worm.at().x - from.x).signum() == (to.x - worm.at().x).signum();
    let blocks = |(_, worm): &(usize, &Worm)| {
        worm.is_alive() && is_between(worm) && worm.mask().overlaps(walk)
    };
    let first =
        worms.iter().enumerate().filter(blocks).min_by_key(|(_, it)| it.at().steps_to(from));
    first.map(|(index, _)| Names::of(worms).worm(index))
}

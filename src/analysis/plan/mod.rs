//! Where to stand, and with which animal: releases ranked by their mean score for someone who
//! watches.

mod ground;
mod ranking;
mod rounds;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::words::Names;
use super::{Heat, Reach, Results, Review, Spot, WatchedOdds};
use crate::job::Progress;
use crate::sim::{Kind, Point, Release, Side, Terrain, World, Worm};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The one target whose damage counts. With `None`, the score does.
    pub worm: Option<usize>,
    /// The animals that the player has.
    pub animals: Vec<Kind>,
    /// Keeps to the ground within this many pixels of a point, whether or not `Me` can get there.
    pub within: Option<(Point, i32)>,
    /// Otherwise, if there is a `Me`, keeps to the ground that it can reach in this time.
    pub seconds: u32,
    /// The picks' figures are for the seeds 0 to this less one.
    pub seeds: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            worm: None,
            animals: Kind::ALL.into(),
            within: None,
            seconds: Reach::SECONDS,
            seeds: 200,
        }
    }
}

/// A release, and how it did under the seeds that were used to choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub release: Release,
    pub results: Results,
    seeds: u64,
    /// How long `Me` takes to get there, if there is a `Me` and it can.
    walk_seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub release: Release,
    /// The odds go by the damage to the one target, if the request has one.
    pub odds: WatchedOdds,
    /// The same tries, by the score.
    pub overall: Results,
    /// Until the plan is final, its notes may lack the one about hop speeds.
    pub review: Review,
    /// How long `Me` takes to get there, if there is a `Me` and it can.
    pub walk_seconds: Option<f64>,
}

impl Pick {
    /// "stay put, facing right" or "stand just left of Boggy, facing right", among these worms.
    pub fn stance_words(&self, worms: &[Worm]) -> String {
        let Release { at, facing, .. } = self.release;
        let living = worms.iter().enumerate().filter(|(_, worm)| worm.is_alive());
        let place = match living.min_by_key(|(_, worm)| worm.at().steps_to(at)) {
            _ if self.stays_put() => "stay put".into(),
            Some((_, worm)) if worm.side == Side::Me && self.walk_seconds.is_some() => {
                let way = if at.x < worm.at().x { "left" } else { "right" };
                format!("walk {way} for {:.1} s", self.walk_seconds.unwrap_or_default())
            }
            Some((index, worm)) => {
                format!("stand {}", Names::of(worms).beside(index, at.x - worm.at().x))
            }
            None => "stand there".into(),
        };
        format!("{place}, facing {}", facing.name())
    }

    pub fn stays_put(&self) -> bool {
        self.walk_seconds == Some(0.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The best release at each spot tried so far.
    pub ground: Vec<Sample>,
    /// How far apart those spots are.
    pub stride_px: i32,
    /// The ground that `Me` can reach, if the plan keeps to that.
    pub reach: Option<Arc<Reach>>,
    /// Picks are at different places, best first. Of those equal within the noise, the nearest to
    /// `Me` first. All of them score, but for staying put, which is listed whatever it does.
    pub picks: Vec<Pick>,
    /// Whether the search is over. Until then the picks are the best so far, over a few seeds.
    pub is_final: bool,
}

impl Plan {
    /// Shows `preview` the plan as it stands after each of the early rounds.
    pub fn find(
        world: &World,
        request: &Request,
        progress: &Progress,
        preview: impl FnMut(&Self),
    ) -> Self {
        rounds::Rounds::new(world, request, progress).run(preview)
    }

    /// The mean score at which each level of the tint starts. The lowest is anything above 0.
    pub fn levels_hp(&self) -> [u32; Heat::LEVELS] {
        let means = self.ground.iter().map(|sample| sample.results.mean_score() as usize);
        let step = means.max().unwrap_or(0).div_ceil(Heat::LEVELS).max(1);
        std::array::from_fn(|level| (level * step) as u32)
    }

    /// Every pixel of ground from which a release scores, with its level, coolest first.
    pub fn tint(&self, terrain: &Terrain) -> Vec<Spot> {
        let levels = self.levels_hp();
        let is_in_reach =
            |at: &Point| self.reach.as_ref().is_none_or(|it| it.seconds_to(*at).is_some());
        let mut spots = Vec::new();
        for sample in self.ground.iter().filter(|sample| sample.scores()) {
            let mean = sample.results.mean_score();
            let level = levels.partition_point(|&start| f64::from(start) <= mean) - 1;
            let pixels = ground::around(terrain, sample.release.at, self.stride_px / 2);
            spots.extend(pixels.filter(is_in_reach).map(|at| (at, level)));
        }
        spots.sort_by_key(|&(_, level)| level);
        spots
    }
}

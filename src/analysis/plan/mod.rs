//! Where to stand: releases ranked by their mean damage for someone who watches.
//!
//! All the ground is tried under a few seeds. The best stretches are then tried pixel by pixel,
//! and the best pixels under many seeds. The winners' figures come from seeds that had no part in
//! any of that, since the best of many noisy means is always too high.

mod ground;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use super::{Heat, Results, Shot, Spot, WatchedOdds};
use crate::job::Progress;
use crate::sim::{Facing, Kind, Point, Release, Terrain, World};
use ground::Ground;

/// Each round has seeds of its own, far above those that figures are reported for.
const fn round(number: u64, seeds: u64) -> Range<u64> {
    number << 40..(number << 40) + seeds
}
const FIRST_LOOK: Range<u64> = round(1, 4);
const ALL_GROUND: Range<u64> = round(2, 16);
const EACH_PIXEL: Range<u64> = round(3, 32);
const FINALISTS: Range<u64> = round(4, 160);

/// The first look takes one column in this many.
const FIRST_LOOK_THINNING: usize = 3;
/// How many places go on to the later rounds, and how many releases at each.
const PLACES: usize = 10;
const RELEASES_A_PLACE: usize = 3;
const WINNERS: usize = 5;
/// Releases closer than this are at the same place.
const PLACE_PX: i32 = 32;
/// The pool is given back after about this many runs, so that other jobs get their turn.
const BATCH_RUNS: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// With `None`, the damage to all targets counts.
    pub target: Option<usize>,
    /// With `None`, all six are tried.
    pub animal: Option<Kind>,
    /// Keeps to the ground within this many pixels of a point.
    pub within: Option<(Point, i32)>,
    /// The winners' figures are for the seeds 0 to this less one.
    pub seeds: u64,
}

/// A release, and how it did under the seeds that were used to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub release: Release,
    pub score: Results,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winner {
    pub release: Release,
    pub odds: WatchedOdds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The best release at each spot tried so far.
    pub ground: Vec<Sample>,
    /// How far apart those spots are.
    pub stride_px: i32,
    /// At different places, best first. There are none until the search is over.
    pub winners: Vec<Winner>,
}

impl Plan {
    /// Shows `preview` the ground as it is after the first look, and after the second.
    pub fn search(
        world: &World,
        search: &Search,
        progress: &Progress,
        mut preview: impl FnMut(&Self),
    ) -> Self {
        let Ground { spots, stride_px } = Ground::of(world, search, progress);
        let kinds = Kind::ALL.into_iter().filter(|&kind| search.animal.is_none_or(|it| it == kind));
        let ways: Vec<_> =
            kinds.flat_map(|kind| [(kind, Facing::Right), (kind, Facing::Left)]).collect();
        let releases_at = |spots: &[Point]| -> Vec<Release> {
            let at = |&at| ways.iter().map(move |&(kind, facing)| Release::new(kind, at, facing));
            spots.iter().flat_map(at).collect()
        };
        let columns = spots.chunk_by(|a, b| a.x == b.x).step_by(FIRST_LOOK_THINNING);
        let (few, all) = (releases_at(&columns.collect::<Vec<_>>().concat()), releases_at(&spots));
        let (reach_px, leaders) = (stride_px / 2, (PLACES * RELEASES_A_PLACE) as u64);
        let count = |seeds: Range<u64>| seeds.end - seeds.start;
        progress.expect(
            few.len() as u64 * count(FIRST_LOOK)
                + all.len() as u64 * count(ALL_GROUND)
                + leaders * ((2 * reach_px as u64 + 1) * count(EACH_PIXEL) + count(FINALISTS))
                + WINNERS as u64 * search.seeds,
        );

        let trial = Trial { world, search, progress };
        let tinted = |samples: &[Sample], stride_px| Self {
            ground: samples.chunks(ways.len()).filter_map(|at| ranked(at).next()).collect(),
            stride_px,
            winners: Vec::new(),
        };
        preview(&tinted(&trial.run(&few, FIRST_LOOK), stride_px * FIRST_LOOK_THINNING as i32));
        let samples = trial.run(&all, ALL_GROUND);
        let plan = tinted(&samples, stride_px);
        preview(&plan);

        let mut pixels = Vec::new();
        for leader in best_apart(&samples, PLACES, RELEASES_A_PLACE) {
            let spots = ground::around(world.terrain(), leader.at, reach_px);
            for at in spots.filter(|&at| search.allows(world, at)) {
                let release = Release { at, ..leader };
                pixels.extend((!pixels.contains(&release)).then_some(release));
            }
        }
        let finalists = best_apart(&trial.run(&pixels, EACH_PIXEL), PLACES, RELEASES_A_PLACE);
        let mut winners: Vec<_> = (best_apart(&trial.run(&finalists, FINALISTS), WINNERS, 1)
            .iter())
        .map(|&release| Winner { release, odds: trial.odds(release, 0..search.seeds) })
        .collect();
        winners.sort_by_key(|winner| Reverse(winner.odds.score().total_hp));
        Self { winners, ..plan }
    }

    /// The mean damage at which each level of the tint starts. The lowest is anything above 0.
    pub fn levels_hp(&self) -> [u32; Heat::LEVELS] {
        let most = self.ground.iter().map(|it| it.score.mean_hp() as usize).max().unwrap_or(0);
        std::array::from_fn(|level| (level * most.div_ceil(Heat::LEVELS).max(1)) as u32)
    }

    /// Every pixel of ground from which a release does damage, with its level, coolest first.
    pub fn tint(&self, terrain: &Terrain) -> Vec<Spot> {
        let levels = self.levels_hp();
        let hitting = self.ground.iter().filter(|sample| sample.score.hits > 0);
        let mut spots: Vec<_> = hitting
            .flat_map(|Sample { release, score }| {
                let level = levels.partition_point(|&hp| f64::from(hp) <= score.mean_hp()) - 1;
                ground::around(terrain, release.at, self.stride_px / 2).map(move |at| (at, level))
            })
            .collect();
        spots.sort_by_key(|&(_, level)| level);
        spots
    }
}

struct Trial<'a> {
    world: &'a World,
    search: &'a Search,
    progress: &'a Progress,
}

impl Trial<'_> {
    fn run(&self, releases: &[Release], seeds: Range<u64>) -> Vec<Sample> {
        let batch =
            (BATCH_RUNS * rayon::current_num_threads() as u64).div_ceil(seeds.end - seeds.start);
        let sample =
            |&release| Sample { release, score: self.odds(release, seeds.clone()).score() };
        let mut samples = Vec::with_capacity(releases.len());
        for releases in
            releases.chunks(batch as usize).take_while(|_| !self.progress.is_cancelled())
        {
            samples.par_extend(releases.par_iter().map(sample));
        }
        samples
    }

    fn odds(&self, release: Release, seeds: Range<u64>) -> WatchedOdds {
        let none = WatchedOdds::new(WatchedOdds::SLIP_FRAMES);
        let Ok(shot) = Shot::aimed(self.world, release) else { return none };
        let shot = shot.on(self.search.target).out_of_the_crowd();
        none.extended(seeds, |seed| shot.with_seed(seed), self.progress)
    }
}

/// Best first; of equals, the first given.
fn ranked(samples: &[Sample]) -> impl Iterator<Item = Sample> {
    let mut samples = samples.to_vec();
    samples.sort_by_key(|sample| Reverse(sample.score.total_hp));
    samples.into_iter()
}

/// The best `each` releases at each of the best `places`, of those that do any damage. An animal
/// that walks to the same hop from further back is the same shot, as its score shows.
fn best_apart(samples: &[Sample], places: usize, each: usize) -> Vec<Release> {
    let mut groups: Vec<Vec<Sample>> = Vec::new();
    for sample in ranked(samples).take_while(|sample| sample.score.hits > 0) {
        let shot = |it: &Sample| (it.release.kind, it.release.facing, it.score);
        if groups.iter().flatten().any(|chosen| shot(chosen) == shot(&sample)) {
            continue;
        }
        let is_here =
            |group: &Vec<Sample>| group[0].release.at.steps_to(sample.release.at) < PLACE_PX;
        match groups.iter().position(is_here) {
            Some(place) if groups[place].len() < each => groups[place].push(sample),
            None if groups.len() < places => groups.push(vec![sample]),
            _ => {}
        }
    }
    groups.iter().flatten().map(|sample| sample.release).collect()
}

//! The search, which spends more seeds on fewer releases in each round.
//!
//! The picks' figures come from seeds that had no part in choosing them, since the best of many
//! noisy means is always too high.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::ground::{self, Ground, Spots};
use super::{Pick, Plan, Request, Sample, ranking};
use crate::analysis::{Review, Shot, WatchedOdds};
use crate::job::Progress;
use crate::sim::{Facing, Kind, Point, Release, World};

#[derive(Clone, Copy)]
struct Round {
    /// Each round has seeds of its own, far above those that figures are reported for.
    first_seed: u64,
    /// How many seeds an animal gets if its runs are cheap.
    seeds: u64,
    slip_frames: u32,
    /// How much of the search is done when this round is, about.
    percent_done: u64,
}

impl Round {
    const fn new(number: u64, seeds: u64, slip_frames: u32, percent_done: u64) -> Self {
        Self { first_seed: number << 40, seeds, slip_frames, percent_done }
    }
}

const SLIP: u32 = WatchedOdds::SLIP_FRAMES;
const AT_HOME: Round = Round::new(0x10, 24, SLIP, 3);
const FIRST_LOOK: Round = Round::new(1, 4, 0, 30);
const ALL_GROUND: Round = Round::new(2, 8, 0, 60);
const EACH_PIXEL: Round = Round::new(3, 16, SLIP, 78);
const FINALISTS: Round = Round::new(4, 96, SLIP, 88);

/// The first look takes one column in this many.
const FIRST_LOOK_THINNING: usize = 3;
/// In the second look, a spot gets this many of the animals and facings that did best around it.
const WAYS_A_SPOT: usize = 2;
/// How many places go on to the later rounds, and how many releases at each.
const PLACES: usize = 8;
const RELEASES_A_PLACE: usize = 2;
const PICKS: usize = 5;
/// The picks of a plan that isn't final are so many, with figures over so many seeds.
const EARLY_PICKS: usize = 3;
const EARLY_SEEDS: u64 = 16;
/// The threads are given back after this many releases each, so that other jobs get their turn.
const BATCH_RELEASES: usize = 16;
/// Progress goes by the rounds. Each run also adds a step, and so many steps make that vanish.
const STEPS_A_PERCENT: u64 = 1 << 32;

pub struct Rounds<'a> {
    world: &'a World,
    request: &'a Request,
    ground: Ground<'a>,
    progress: &'a Progress,
}

impl<'a> Rounds<'a> {
    pub fn new(world: &'a World, request: &'a Request, progress: &'a Progress) -> Self {
        progress.expect(100 * STEPS_A_PERCENT);
        let ground = Ground::of(world, request, progress);
        Self { world, request, ground, progress }
    }

    pub fn run(self, mut preview: impl FnMut(&Plan)) -> Plan {
        let reach = self.ground.limiting_reach().cloned().map(Arc::new);
        let mut plan = Plan { reach, ..Plan::default() };
        let at_home = self.ground.home().map_or_else(Vec::new, |home| self.every_way(&[home]));
        let at_home = ranking::by_mean(&self.sample(&at_home, AT_HOME));
        if !at_home.is_empty() {
            plan.picks = self.early_picks(&[], &at_home);
            preview(&plan);
        }

        let Spots { points, stride_px } = self.ground.spots(&self.victim_columns(), self.progress);
        let glances = self.sample(&self.first_look(&points), FIRST_LOOK);
        plan.ground = best_at_each_spot(&glances);
        plan.stride_px = stride_px * FIRST_LOOK_THINNING as i32;
        plan.picks = self.early_picks(&glances, &at_home);
        preview(&plan);

        let samples = self.sample(&self.second_look(&points, &glances, plan.stride_px), ALL_GROUND);
        plan.ground = best_at_each_spot(&samples);
        plan.stride_px = stride_px;
        plan.picks = self.early_picks(&samples, &at_home);
        preview(&plan);

        let pixels = self.sample(&self.pixels_around_leaders(&samples, stride_px / 2), EACH_PIXEL);
        let mut finalists = ranking::leaders(&pixels, PLACES, RELEASES_A_PLACE);
        finalists.extend(at_home.iter().take(RELEASES_A_PLACE + 1));
        finalists.extend(at_home.iter().find(|sample| sample.is_clean()));
        let finalists = self.sample(&releases_of(&finalists), FINALISTS);
        plan.picks = self.final_picks(&finalists);
        plan.is_final = true;
        plan
    }

    fn victim_columns(&self) -> Vec<i32> {
        let is_victim = |index, is_own: bool| self.request.worm.map_or(!is_own, |it| it == index);
        let worms = self.world.worms().iter().enumerate();
        let victims =
            worms.filter(|(index, worm)| worm.is_alive() && is_victim(*index, worm.side.is_own()));
        victims.map(|(_, worm)| worm.at().x).collect()
    }

    /// Every animal in both facings, at each of `spots`.
    fn every_way(&self, spots: &[Point]) -> Vec<Release> {
        let mut releases = Vec::new();
        for &at in spots {
            for &kind in &self.request.animals {
                releases.extend(
                    [Facing::Right, Facing::Left].map(|facing| Release::new(kind, at, facing)),
                );
            }
        }
        releases
    }

    /// Among several animals, those whose runs are dear look at only half of these columns.
    fn first_look(&self, spots: &[Point]) -> Vec<Release> {
        let columns = spots.chunk_by(|a, b| a.x == b.x).step_by(FIRST_LOOK_THINNING);
        let mut releases = Vec::new();
        for (index, column) in columns.enumerate() {
            let is_tried =
                |it: &Release| index % 2 == 0 || self.has_one_animal() || cost(it.kind) == 1;
            releases.extend(self.every_way(column).into_iter().filter(is_tried));
        }
        releases
    }

    /// At each spot, the animals and facings that did best in the `glances` around it, which are
    /// `glance_px` apart. Where none scored, the two cheapest have another go.
    fn second_look(&self, spots: &[Point], glances: &[Sample], glance_px: i32) -> Vec<Release> {
        let scoring: Vec<_> =
            ranking::by_mean(glances).into_iter().filter(Sample::scores).collect();
        let mut releases = Vec::new();
        for &at in spots {
            let around =
                scoring.iter().filter(|it| it.release.at.steps_to(at) <= glance_px.max(16));
            let mut ways: Vec<_> = around.map(|glance| Release { at, ..glance.release }).collect();
            if ways.is_empty() || self.has_one_animal() {
                ways = self.every_way(&[at]);
                ways.sort_by_key(|release| cost(release.kind));
            }
            releases.extend(without_repeats(ways).into_iter().take(WAYS_A_SPOT));
        }
        releases
    }

    fn pixels_around_leaders(&self, samples: &[Sample], px: i32) -> Vec<Release> {
        let mut releases = Vec::new();
        for leader in ranking::leaders(samples, PLACES, RELEASES_A_PLACE) {
            let spots = ground::around(self.world.terrain(), leader.release.at, px);
            let allowed = spots.filter(|&at| self.ground.allows(at));
            releases.extend(allowed.map(|at| Release { at, ..leader.release }));
        }
        without_repeats(releases)
    }

    fn has_one_animal(&self) -> bool {
        self.request.animals.len() == 1
    }

    /// Dear animals get fewer seeds, and one animal alone gets more.
    fn seeds(&self, kind: Kind, round: Round) -> Range<u64> {
        let effort = if self.has_one_animal() { 2 } else { 1 };
        let count = (effort * round.seeds).div_ceil(cost(kind));
        round.first_seed..round.first_seed + count
    }

    fn sample(&self, releases: &[Release], round: Round) -> Vec<Sample> {
        let percent_before = self.progress.percent();
        let mut samples = Vec::with_capacity(releases.len());
        for batch in releases.chunks(BATCH_RELEASES * rayon::current_num_threads()) {
            if self.progress.is_cancelled() {
                break;
            }
            samples.par_extend(batch.par_iter().filter_map(|&release| {
                let odds = self.odds(
                    &self.shot(release)?,
                    self.seeds(release.kind, round),
                    round.slip_frames,
                );
                Some(self.sample_of(release, &odds))
            }));
            let percent = round.percent_done.saturating_sub(percent_before);
            let percent = percent_before + percent * samples.len() as u64 / releases.len() as u64;
            self.progress.reach(percent * STEPS_A_PERCENT);
        }
        samples
    }

    fn sample_of(&self, release: Release, odds: &WatchedOdds) -> Sample {
        let walk_seconds = self.ground.walk_seconds(release.at);
        Sample { release, results: odds.results(), seeds: odds.seeds, walk_seconds }
    }

    fn shot(&self, release: Release) -> Option<Shot> {
        Some(Shot::aimed(self.world, release).ok()?.on(self.request.worm).out_of_the_crowd())
    }

    fn odds(&self, shot: &Shot, seeds: Range<u64>, slip_frames: u32) -> WatchedOdds {
        WatchedOdds::new(slip_frames).extended(seeds, |seed| shot.with_seed(seed), self.progress)
    }

    fn early_picks(&self, samples: &[Sample], at_home: &[Sample]) -> Vec<Pick> {
        let mut chosen = ranking::apart(&ranking::by_mean(samples), EARLY_PICKS, 1);
        chosen.extend(at_home.first());
        self.picks(&chosen, EARLY_SEEDS.min(self.request.seeds), Review::of_typical_try)
    }

    fn final_picks(&self, finalists: &[Sample]) -> Vec<Pick> {
        let listed = ranking::for_listing(finalists);
        let apart = ranking::apart(&listed, PICKS, 1);
        // Staying put is always on offer, and so is a shot that spares one's own side.
        let mut chosen = Vec::new();
        for is_wanted in [Sample::stays_put, Sample::is_clean] {
            chosen.extend(apart.iter().chain(&listed).find(|sample| is_wanted(sample)));
        }
        chosen.dedup();
        for sample in apart {
            if chosen.len() < PICKS && !chosen.contains(&sample) {
                chosen.push(sample);
            }
        }
        chosen.sort_by_key(|sample| listed.iter().position(|other| other == sample));
        self.picks(&chosen, self.request.seeds, Review::of)
    }

    /// The figures of the `chosen` over fresh seeds, in the order in which to list them.
    fn picks(
        &self,
        chosen: &[Sample],
        seeds: u64,
        review: fn(&Shot, &WatchedOdds, &Progress) -> Review,
    ) -> Vec<Pick> {
        let mut picks = Vec::new();
        for release in releases_of(chosen) {
            let Some(shot) = self.shot(release) else { continue };
            let odds = self.odds(&shot, 0..seeds, SLIP);
            let review = review(&shot, &odds, self.progress);
            let overall = odds.results_by_score(&shot, self.progress);
            picks.push(Pick {
                overall,
                release,
                odds,
                review,
                walk_seconds: self.ground.walk_seconds(release.at),
            });
        }
        picks.retain(|pick| pick.stays_put() || pick.odds.results().mean_score() > 0.0);
        let samples: Vec<_> = picks.iter().map(|it| self.sample_of(it.release, &it.odds)).collect();
        let order = releases_of(&ranking::for_listing(&samples));
        picks.sort_by_key(|pick| order.iter().position(|&release| release == pick.release));
        picks
    }
}

/// About what watching one run costs, where a sheep's is 1.
fn cost(kind: Kind) -> u64 {
    match kind {
        Kind::Skunk => 2,
        Kind::Mole => 4,
        _ => 1,
    }
}

fn releases_of(samples: &[Sample]) -> Vec<Release> {
    without_repeats(samples.iter().map(|sample| sample.release).collect())
}

fn without_repeats(releases: Vec<Release>) -> Vec<Release> {
    let mut kept = Vec::new();
    for release in releases {
        if !kept.contains(&release) {
            kept.push(release);
        }
    }
    kept
}

/// `samples` of one spot are together.
fn best_at_each_spot(samples: &[Sample]) -> Vec<Sample> {
    let spots = samples.chunk_by(|a, b| a.release.at == b.release.at);
    spots.map(|at_spot| ranking::by_mean(at_spot)[0]).collect()
}

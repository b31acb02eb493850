//! The search, which spends more runs on fewer releases in each round. The early rounds go by
//! estimates, and the later ones by playing each rule.
//!
//! The picks' figures come from seeds that had no part in choosing them, since the best of many
//! noisy means is always too high.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::ground::{self, ReleaseArea, Spots};
use super::ranking::{self, Sample};
use super::{Pick, Plan, PlanRequest};
use crate::analysis::advice::Candidate;
use crate::analysis::{Advice, Adviser, Effort, Rule, Shot};
use crate::job::Progress;
use crate::sim::{Facing, Kind, Point, Release, World};

#[derive(Clone, Copy)]
struct RankingRound {
    /// Each round has seeds of its own, far above those that figures are reported for.
    first_seed: u64,
    seeds: u64,
    /// How much of the search is done when this round is, about.
    percent_done: u64,
}

impl RankingRound {
    const fn new(number: u64, seeds: u64, percent_done: u64) -> Self {
        Self { first_seed: number << 40, seeds, percent_done }
    }

    const fn seeds(self) -> Range<u64> {
        self.first_seed..self.first_seed + self.seeds
    }
}

const AT_HOME: RankingRound = RankingRound::new(0x10, 7, 3);
const FIRST_LOOK: RankingRound = RankingRound::new(1, 3, 30);
const ALL_GROUND: RankingRound = RankingRound::new(2, 7, 55);
const NEIGHBOURS: RankingRound = RankingRound::new(3, 21, 72);
const FINALISTS: RankingRound = RankingRound::new(4, 70, 92);

/// The first look takes one column in this many.
const FIRST_LOOK_THINNING: usize = 3;
/// The second look is at the ground around this many of the best glances.
const SECOND_LOOKS: usize = 60;
/// How many releases go on to each of the later rounds, and how many places for one idea.
const SECOND_LOOK_PLACES: usize = 12;
const LEADERS: (usize, usize) = (16, 4);
const FINAL_LEADERS: (usize, usize) = (7, 2);
const PICKS: usize = 5;
/// The picks of a plan that isn't final are so many.
const EARLY_PICKS: usize = 2;
/// A player who walks to a spot stops up to this many pixels from it.
const STANCE_SLIP_PX: i32 = 4;
/// The threads are given back after this many releases each, so that other jobs get their turn.
const BATCH_RELEASES: usize = 16;

impl Plan {
    /// Shows `preview` the plan as it stands after each of the early rounds.
    pub fn find(
        world: &World,
        request: &PlanRequest,
        progress: &Progress,
        preview: impl FnMut(&Self),
    ) -> Self {
        Rounds::new(world, request, progress).run(preview)
    }
}

struct Rounds<'a> {
    world: &'a World,
    request: &'a PlanRequest,
    animals: Vec<Kind>,
    ground: ReleaseArea<'a>,
    adviser: Adviser<'a>,
    progress: &'a Progress,
}

impl<'a> Rounds<'a> {
    fn new(world: &'a World, request: &'a PlanRequest, progress: &'a Progress) -> Self {
        progress.expect(100);
        Self {
            world,
            request,
            animals: request.animals_in(world),
            ground: ReleaseArea::of(world, request, progress),
            adviser: Adviser::new(world, Rule::SLIP_FRAMES, progress),
            progress,
        }
    }

    fn run(self, mut preview: impl FnMut(&Plan)) -> Plan {
        let reach = self.ground.limiting_reach().cloned().map(Arc::new);
        let mut plan = Plan { reach, ..Plan::default() };
        let home = Vec::from_iter(self.ground.home());
        let at_home = self.glance_at(&self.every_way(&home), AT_HOME);
        if !at_home.is_empty() {
            plan.picks = self.early_picks(&at_home);
            preview(&plan);
        }

        let Spots { points, stride_px } = self.ground.spots(self.progress);
        plan.has_ground = !points.is_empty() || !home.is_empty();
        let mut glances = self.glance_at(&self.first_look(&points), FIRST_LOOK);
        glances.extend(&at_home);
        plan.picks = self.early_picks(&glances);
        preview(&plan);

        let glance_px = stride_px * FIRST_LOOK_THINNING as i32;
        let mut samples = self.glance_at(&second_look(&points, &glances, glance_px), ALL_GROUND);
        samples.extend(&at_home);
        let mut leaders = ranking::leaders(&samples, LEADERS.0, LEADERS.1);
        leaders.extend(ranking::leaders(&at_home, EARLY_PICKS, 1));
        let settle = |release| self.best_nearby(release, stride_px / 2);
        let leaders = self.sample(&releases_of(&leaders), NEIGHBOURS, settle);
        plan.picks = self.early_picks(&leaders);
        preview(&plan);

        let finalists = ranking::leaders(&leaders, FINAL_LEADERS.0, FINAL_LEADERS.1);
        let finalists = self.sample(&releases_of(&finalists), FINALISTS, |release| {
            let chosen = self.adviser.choose(&self.shot(release)?, Effort::FULL);
            self.play(self.sample_of(release, &chosen), FINALISTS)
        });
        // Some turn out to be one idea, once it is known whom they hurt most.
        let chosen = ranking::choices(&finalists, PICKS + 1);
        plan.picks = self.picks(&chosen, Effort::FULL, self.request.seeds);
        plan.is_final = true;
        plan
    }

    /// Every animal in both facings, at each of `spots`.
    fn every_way(&self, spots: &[Point]) -> Vec<Release> {
        let mut releases = Vec::new();
        for &at in spots {
            for &kind in &self.animals {
                let release = |facing| self.world.by_me(Release::new(kind, at, facing));
                releases.extend([Facing::Right, Facing::Left].map(release));
            }
        }
        releases
    }

    fn first_look(&self, spots: &[Point]) -> Vec<Release> {
        let columns = spots.chunk_by(|a, b| a.x == b.x).step_by(FIRST_LOOK_THINNING);
        columns.flat_map(|column| self.every_way(column)).collect()
    }

    fn glance_at(&self, releases: &[Release], round: RankingRound) -> Vec<Sample> {
        self.sample(releases, round, |release| {
            Some(self.sample_of(release, &self.adviser.glance(&self.shot(release)?, round.seeds())))
        })
    }

    /// Finds a rule for `release`, and the spot within `px` of it from which that rule does best.
    fn best_nearby(&self, release: Release, px: i32) -> Option<Sample> {
        let chosen = self.adviser.choose(&self.shot(release)?, Effort::QUICK);
        let px = if self.ground.home() == Some(release.at) { 0 } else { px };
        let spots = ground::around(self.world.terrain(), release.at, px);
        let mut spots: Vec<_> = spots.filter(|at| (at.x - release.at.x) % 2 == 0).collect();
        spots.retain(|&at| at == release.at || self.ground.allows(at));
        let play = |at| self.play(self.sample_of(Release { at, ..release }, &chosen), NEIGHBOURS);
        let played: Vec<_> = spots.into_iter().filter_map(play).collect();
        ranking::by_mean(&played).first().copied()
    }

    /// Gives `sample` the results of playing its rule across the guesses.
    fn play(&self, sample: Sample, round: RankingRound) -> Option<Sample> {
        let stances = self.stances(sample.release)?;
        let results = self.adviser.across_guesses(sample.rule, &stances, round.seeds());
        Some(Sample { results, ..sample })
    }

    fn sample(
        &self,
        releases: &[Release],
        round: RankingRound,
        judge: impl Fn(Release) -> Option<Sample> + Sync,
    ) -> Vec<Sample> {
        let percent_before = self.progress.percent();
        let mut samples = Vec::with_capacity(releases.len());
        for batch in releases.chunks(BATCH_RELEASES * rayon::current_num_threads()) {
            if self.progress.is_cancelled() {
                break;
            }
            samples.par_extend(batch.par_iter().with_max_len(1).filter_map(|&it| judge(it)));
            let percent = round.percent_done.saturating_sub(percent_before);
            self.progress
                .reach(percent_before + percent * samples.len() as u64 / releases.len() as u64);
        }
        samples
    }

    fn sample_of(&self, release: Release, candidate: &Candidate) -> Sample {
        let worms = self.world.worms().iter().enumerate();
        let enemies = worms.filter(|(_, worm)| worm.is_living_enemy());
        let nearest = enemies.min_by_key(|(_, worm)| worm.at().steps_to(candidate.blast_at));
        Sample {
            release,
            rule: candidate.rule,
            results: candidate.results,
            victim: nearest.map(|(index, _)| index),
            walk_seconds: self.ground.walk_seconds(release.at),
        }
    }

    fn shot(&self, release: Release) -> Option<Shot> {
        Some(Shot::aimed(self.world, release).ok()?.out_of_the_crowd())
    }

    /// The shot of `release`, and those from where a player may stop who walks there.
    fn stances(&self, release: Release) -> Option<Vec<Shot>> {
        let px = if self.ground.home() == Some(release.at) { 0 } else { STANCE_SLIP_PX };
        let spots = ground::around(self.world.terrain(), release.at, px);
        let beside = spots.skip(1).filter(|at| (at.x - release.at.x) % 2 == 0);
        let beside = beside.filter_map(|at| self.shot(Release { at, ..release }));
        Some([self.shot(release)?].into_iter().chain(beside).collect())
    }

    fn early_picks(&self, samples: &[Sample]) -> Vec<Pick> {
        let mut chosen = ranking::leaders(samples, EARLY_PICKS, 1);
        chosen.truncate(EARLY_PICKS);
        chosen.par_iter_mut().for_each(|sample| {
            let choose = |shot| self.adviser.choose(&shot, Effort::QUICK).rule;
            sample.rule = self.shot(sample.release).map_or(sample.rule, choose);
        });
        self.picks(&chosen, Effort::QUICK, Advice::FIRST_SEEDS.min(self.request.seeds))
    }

    /// The figures of the `chosen` over fresh seeds, in the order in which to list them.
    fn picks(&self, chosen: &[Sample], effort: Effort, seeds: u64) -> Vec<Pick> {
        let advise = |&sample: &Sample| {
            let Sample { release, rule, walk_seconds, .. } = sample;
            let advice = self.adviser.advise_to(rule, &self.stances(release)?, effort, seeds);
            let losses = advice.typical.losses().iter().filter(|loss| !loss.side.is_own());
            let victim = losses.max_by_key(|loss| loss.hp).map(|loss| loss.worm);
            let sample = Sample { results: advice.cautious_results(), victim, ..sample };
            advice.helps().then_some((sample, Pick { release, advice, walk_seconds }))
        };
        let (samples, picks): (Vec<_>, Vec<_>) = chosen.par_iter().filter_map(advise).unzip();
        let pick_of = |release| picks.iter().find(|pick| pick.release == release).cloned();
        releases_of(&ranking::choices(&samples, PICKS)).into_iter().filter_map(pick_of).collect()
    }
}

/// The animals and facings of the best `glances`, at each of the `spots` around them. The glances
/// are `glance_px` apart.
fn second_look(spots: &[Point], glances: &[Sample], glance_px: i32) -> Vec<Release> {
    let mut releases = Vec::new();
    for glance in ranking::leaders(glances, SECOND_LOOKS, SECOND_LOOK_PLACES) {
        let is_around = |at: &&Point| glance.release.at.steps_to(**at) <= glance_px.max(16);
        let around: Vec<_> = spots.iter().filter(is_around).collect();
        let thinning = around.len().div_ceil(2 * FIRST_LOOK_THINNING + 1).max(1);
        let around = around.into_iter().step_by(thinning);
        releases.extend(around.map(|&at| Release { at, ..glance.release }));
    }
    without_repeats(releases)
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

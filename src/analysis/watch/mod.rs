//! The odds of a shot for someone who watches the animal, and doesn't know its luck.

mod advice;
mod tally;
mod watcher;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
pub use tally::{Results, percent};

use super::Shot;
use super::solve::Choices;
use crate::job::Progress;
use crate::sim::{Kind, SpaceEffect};
use crate::timeline::Timeline;
use tally::Tally;
use watcher::{GasCue, Peak, Try, Watch};

/// Higher thresholds aren't tried. It takes a huddle of targets to get there.
const HIGHEST_THRESHOLD_HP: u32 = 300;

/// How a watcher presses, in every seed alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    cue: GasCue,
    /// They go for the first peak of damage that is worth this much.
    threshold_hp: u32,
    slip_frames: u32,
}

/// How every habit does over some seeds. Its figures are those of the one with the highest mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchedOdds {
    pub seeds: u64,
    slip_frames: u32,
    has_gas: bool,
    reversals: u64,
    /// By cue, then by the threshold less one.
    tallies: Vec<Choices<Tally>>,
}

impl WatchedOdds {
    /// How far off a press may be, either way, unless someone says otherwise.
    pub const SLIP_FRAMES: u32 = 2;

    /// Over no seeds yet.
    pub fn new(slip_frames: u32) -> Self {
        Self { seeds: 0, slip_frames, has_gas: false, reversals: 0, tallies: Vec::new() }
    }

    /// Adds the seeds that are missing from 0 to `seeds - 1`. The world up to the release stays as
    /// it is, and a crowd is left out.
    pub fn sharpened(self, shot: &Shot, seeds: u64, progress: &Progress) -> Self {
        let (shot, missing) = (shot.clone().out_of_the_crowd(), self.seeds..seeds);
        progress.expect(seeds);
        progress.reach(self.seeds);
        self.extended(missing, |seed| shot.with_seed(seed), progress)
    }

    /// Adds these seeds, each with the shot that `shot_under` gives.
    pub fn extended(
        self,
        seeds: Range<u64>,
        shot_under: impl Fn(u64) -> Shot + Sync,
        progress: &Progress,
    ) -> Self {
        let slip_frames = self.slip_frames;
        let runs = seeds.into_par_iter().map(|seed| {
            progress.advance();
            (!progress.is_cancelled())
                .then(|| Self::of_seed(&shot_under(seed), seed, slip_frames, progress))
        });
        self.plus(runs.while_some().reduce(|| Self::new(slip_frames), Self::plus))
    }

    fn of_seed(shot: &Shot, seed: u64, slip_frames: u32, progress: &Progress) -> Self {
        let (slips, plain) = (Slips { frames: slip_frames, seed }, Watch::of(shot, None, progress));
        let has_gas = shot.release().kind == Kind::Skunk;
        let mut tallies = vec![tallies_of(&plain, slips)];
        for &cue in GasCue::ALL[1..].iter().filter(|_| has_gas) {
            tallies.push(match slips.gas(shot, &plain, cue) {
                Some(gas) => tallies_of(&Watch::of(shot, Some(gas), progress), slips),
                None => tallies[0].clone(),
            });
        }
        Self { seeds: 1, slip_frames, has_gas, reversals: plain.offers_reversal.into(), tallies }
    }

    fn plus(self, other: Self) -> Self {
        if self.seeds == 0 || other.seeds == 0 {
            return if self.seeds == 0 { other } else { self };
        }
        let pairs = self.tallies.iter().zip(&other.tallies);
        Self {
            seeds: self.seeds + other.seeds,
            reversals: self.reversals + other.reversals,
            tallies: pairs.map(|(ours, theirs)| ours.zip(theirs, Tally::plus)).collect(),
            ..self
        }
    }

    /// Of equal habits: no press before any, the simplest cue, and the lowest threshold.
    fn best(&self) -> (Habit, Tally) {
        let slip_frames = self.slip_frames;
        let habits = GasCue::ALL.into_iter().zip(&self.tallies).flat_map(|(cue, tallies)| {
            let habit = move |threshold_hp| Habit { cue, threshold_hp, slip_frames };
            let never = (habit(tallies.pressed.len() as u32 + 1), &tallies.unpressed);
            [never].into_iter().chain((1..).map(habit).zip(&tallies.pressed))
        });
        let none = (Habit { cue: GasCue::Fuse, threshold_hp: 1, slip_frames }, Tally::default());
        let best = habits.min_by_key(|(_, tally)| Reverse(tally.score.total_hp));
        best.map_or(none, |(habit, tally)| (habit, *tally))
    }

    pub fn habit(&self) -> Habit {
        self.best().0
    }

    pub fn score(&self) -> Results {
        self.best().1.score
    }

    /// If Space is best left alone, this is more than any peak was worth.
    pub fn threshold_hp(&self) -> u32 {
        self.habit().threshold_hp
    }

    /// The share of the seeds in which Space could turn the animal round at some point.
    pub fn reversal_share(&self) -> f64 {
        self.reversals as f64 / self.seeds.max(1) as f64
    }
}

impl Habit {
    /// The Space frames of each try under one seed: as aimed at first, then with each other slip.
    pub fn presses(self, shot: &Shot, seed: u64, progress: &Progress) -> Vec<Vec<u32>> {
        let slips = Slips { frames: self.slip_frames, seed };
        let mut watch = Watch::of(shot, None, progress);
        if let Some(gas) = slips.gas(shot, &watch, self.cue) {
            watch = Watch::of(shot, Some(gas), progress);
        }
        match watch.peaks.iter().find(|peak| height(peak) >= self.threshold_hp) {
            Some(peak) => slips.tries(&watch, peak).map(|it| it.presses).collect(),
            None => vec![Vec::from_iter(watch.gas); slips.count() as usize],
        }
    }
}

/// Each seed tries every slip of the press at the peak. Those of its other press take turns.
#[derive(Clone, Copy)]
struct Slips {
    frames: u32,
    seed: u64,
}

impl Slips {
    fn count(self) -> u64 {
        2 * u64::from(self.frames) + 1
    }

    /// 0, -1, 1, -2, 2 and so on, round and round.
    fn nth(self, turn: u64) -> i32 {
        let turn = (turn % self.count()) as i32;
        if turn % 2 == 0 { turn / 2 } else { -(turn + 1) / 2 }
    }

    fn gas(self, shot: &Shot, plain: &Watch, cue: GasCue) -> Option<u32> {
        Some(plain.cue(cue)?.saturating_add_signed(self.nth(self.seed)).max(shot.frame()))
    }

    fn tries(self, watch: &Watch, peak: &Peak) -> impl Iterator<Item = Try> {
        let slips = move |turn| [self.nth(turn), self.nth(turn + self.seed % self.count())];
        (0..self.count()).map(move |turn| watch.go_for(peak, slips(turn)))
    }
}

fn height(peak: &Peak) -> u32 {
    peak.hp.min(HIGHEST_THRESHOLD_HP)
}

/// What each threshold makes of one run.
fn tallies_of(watch: &Watch, slips: Slips) -> Choices<Tally> {
    let mut pressed = Vec::new();
    for peak in &watch.peaks {
        let tries: Vec<_> = slips.tries(watch, peak).collect();
        let leaps = matches!(peak.effect, SpaceEffect::Leap { .. });
        let mut tally = Tally {
            score: tries
                .iter()
                .map(|it| Results::of(it.hp))
                .fold(Results::default(), Results::plus),
            peaks: 1,
            leaps: leaps.into(),
            backward_leaps: peak.effect.reverses().into(),
            blasts_after_leaps: (leaps && tries[0].presses.len() > 1).into(),
            window_frames: watch.window_frames(peak) as u64,
            ..Tally::default()
        };
        tally.by_hops[(peak.hops as usize).min(tally.by_hops.len() - 1)] = 1;
        pressed.resize(height(peak) as usize, tally);
    }
    let score = (0..slips.count()).map(|_| Results::of(watch.unpressed_hp));
    let score = score.fold(Results::default(), Results::plus);
    Choices { pressed, unpressed: Tally { score, ..Tally::default() } }
}

/// The odds of a take's last animal, in the world that the take has made by its release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakeOdds {
    /// With Space on the recorded frames.
    pub recorded: Results,
    pub watched: WatchedOdds,
}

impl TakeOdds {
    /// Against all targets together. `None` if the take releases no animal.
    pub fn of(timeline: &Timeline, seeds: u64, progress: &Progress) -> Option<Self> {
        Some(Self::of_shot(Shot::last(timeline, progress)?, seeds, progress))
    }

    pub fn of_shot(shot: Shot, seeds: u64, progress: &Progress) -> Self {
        let shot = shot.out_of_the_crowd();
        let recorded = |seed| Results::of(shot.with_seed(seed).recorded(progress).finish());
        Self {
            recorded: (0..seeds)
                .into_par_iter()
                .map(recorded)
                .reduce(Results::default, Results::plus),
            watched: WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(&shot, seeds, progress),
        }
    }

    /// The recorded frames make a good shot look poor.
    pub fn is_far_better_watched(&self) -> bool {
        let (recorded, watched) = (self.recorded.mean_hp(), self.watched.score().mean_hp());
        watched >= (1.5 * recorded).max(recorded + 3.0)
    }
}

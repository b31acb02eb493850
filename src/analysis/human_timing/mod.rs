//! The odds of a shot for someone who watches the animal, and doesn't know its luck.

mod advice;
mod results;
mod review;
mod watcher;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
pub use results::{Results, how_often};
pub use review::Review;

use super::solve::Choices;
use super::{Score, Shot};
use crate::job::Progress;
use crate::sim::{Kind, Worm};
use watcher::{GasCue, Peak, Try, Watch};

/// Higher thresholds aren't tried. It takes a huddle of worms to get there.
const HIGHEST_THRESHOLD: u32 = 300;
/// The runs under the seeds below this are kept, to put the advice into words.
const EXAMPLE_SEEDS: u64 = 48;

/// How a watcher presses, in every seed alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    style: Style,
    /// They go for the first peak that is worth this many points.
    threshold: u32,
    slip_frames: u32,
}

/// All of a habit but its threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Style {
    cue: GasCue,
    /// Whether they detonate safely when the fuse runs low, so that it can't end among their worms.
    gives_up: bool,
}

impl Style {
    const SIMPLEST: Self = Self { cue: GasCue::Fuse, gives_up: false };

    /// The peaks of `watch` that come before they give up.
    fn peaks<'a>(self, watch: &'a Watch) -> &'a [Peak] {
        let end = watch.safe_end.filter(|_| self.gives_up).unwrap_or(u32::MAX);
        &watch.peaks[..watch.peaks.partition_point(|peak| peak.frame <= end)]
    }

    fn without_a_peak(self, watch: &Watch) -> Try {
        if self.gives_up { watch.give_up() } else { watch.without_a_peak() }
    }
}

/// How every habit does over some seeds. Its figures are those of the one with the highest mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchedOdds {
    pub seeds: u64,
    slip_frames: u32,
    /// Whether a try is judged by what all the animals do, and not only by what this one does.
    counts_company: bool,
    reversals: u64,
    /// Each style's results, the simplest style first, indexed by the threshold less one.
    results: Vec<(Style, Choices<Results>)>,
    /// The examples are in the order of their seeds.
    examples: Vec<Arc<Example>>,
}

/// What a watcher could have done under one seed.
#[derive(Debug, PartialEq, Eq)]
struct Example {
    seed: u64,
    kind: Kind,
    worms: Arc<[Worm]>,
    /// Each style's tries: one for each peak, and then one for none.
    tries: Vec<(Style, Vec<ExampleTry>)>,
}

/// A try whose presses are on time.
#[derive(Clone, Debug, PartialEq, Eq)]
struct ExampleTry {
    /// `None` if no peak is gone for.
    peak: Option<Peak>,
    window_frames: usize,
    made: Try,
}

impl WatchedOdds {
    /// How far off a press may be, either way, unless someone says otherwise.
    pub const SLIP_FRAMES: u32 = 2;

    /// Odds that cover no seeds yet.
    pub fn new(slip_frames: u32) -> Self {
        Self {
            seeds: 0,
            slip_frames,
            counts_company: false,
            reversals: 0,
            results: Vec::new(),
            examples: Vec::new(),
        }
    }

    /// The same, but if `shot` has company, a try is judged by what all the animals do.
    pub fn for_whole_try(slip_frames: u32, shot: &Shot) -> Self {
        Self {
            counts_company: shot.has_company() && !shot.is_in_a_crowd(),
            ..Self::new(slip_frames)
        }
    }

    /// Adds the seeds that are missing from 0 to `seeds - 1`. The world up to the release stays as
    /// it is, and a crowd is left out.
    pub fn sharpened(self, shot: &Shot, seeds: u64, progress: &Progress) -> Self {
        let shot = shot.clone().out_of_the_crowd();
        let missing = self.seeds..seeds;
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
        let runs = seeds.into_par_iter().map(|seed| {
            progress.advance();
            (!progress.is_cancelled()).then(|| self.under_seed(&shot_under(seed), seed, progress))
        });
        let more = runs.while_some().reduce(|| self.emptied(), Self::plus);
        self.plus(more)
    }

    fn emptied(&self) -> Self {
        Self { counts_company: self.counts_company, ..Self::new(self.slip_frames) }
    }

    fn under_seed(&self, shot: &Shot, seed: u64, progress: &Progress) -> Self {
        let slips = Slips { frames: self.slip_frames, seed };
        let judged = |mut made: Try| {
            if self.counts_company {
                made.score = shot.score_of_all(&made.presses, progress);
            }
            made
        };
        let kind = shot.release().kind;
        let cues = if kind == Kind::Skunk { &GasCue::ALL[..] } else { &GasCue::ALL[..1] };
        let has_own_side = shot.before().worms().iter().any(|worm| worm.side.is_own());
        let endings: &[bool] =
            if has_own_side && shot.worm().is_none() { &[false, true] } else { &[false] };

        let plain = Watch::of(shot, None, progress);
        let plain_tries = try_peaks(&plain, slips, judged);
        let mut results = Vec::new();
        let mut tries = Vec::new();
        for &cue in cues {
            let gassed =
                slips.gas(shot, &plain, cue).map(|gas| Watch::of(shot, Some(gas), progress));
            let gassed_tries = gassed.as_ref().map(|watch| try_peaks(watch, slips, judged));
            let watch = gassed.as_ref().unwrap_or(&plain);
            let at_peaks = gassed_tries.as_ref().unwrap_or(&plain_tries);
            for &gives_up in endings {
                let style = Style { cue, gives_up };
                let at_peaks = &at_peaks[..style.peaks(watch).len().min(at_peaks.len())];
                let otherwise = judged(style.without_a_peak(watch));
                results.push((style, by_threshold(at_peaks, otherwise.score, slips)));
                if seed < EXAMPLE_SEEDS {
                    let last = ExampleTry { peak: None, window_frames: 0, made: otherwise };
                    tries.push((
                        style,
                        at_peaks.iter().map(|it| it.on_time.clone()).chain([last]).collect(),
                    ));
                }
            }
        }
        let example = || Example { seed, kind, worms: shot.before().shared_worms(), tries };
        Self {
            seeds: 1,
            reversals: plain.offers_reversal.into(),
            results,
            examples: Vec::from_iter((seed < EXAMPLE_SEEDS).then(example).map(Arc::new)),
            ..self.emptied()
        }
    }

    /// The seeds of `other` must come after those of `self`.
    fn plus(mut self, other: Self) -> Self {
        if self.seeds == 0 {
            return other;
        }
        self.seeds += other.seeds;
        self.reversals += other.reversals;
        for ((_, ours), (_, theirs)) in self.results.iter_mut().zip(&other.results) {
            ours.merge(theirs, |sum, results| *sum += *results);
        }
        self.examples.extend(other.examples);
        self
    }

    /// The best habit. Ties go to no press, then the simplest style, then the lowest threshold.
    pub fn habit(&self) -> Habit {
        let slip_frames = self.slip_frames;
        let habits = self.results.iter().flat_map(|&(style, ref results)| {
            let highest = results.pressed.len() as u32;
            let thresholds = std::iter::once(highest + 1).chain(1..=highest);
            thresholds.map(move |threshold| Habit { style, threshold, slip_frames })
        });
        let best = habits.min_by_key(|&habit| Reverse(self.results_of(habit).rank()));
        best.unwrap_or(Habit { style: Style::SIMPLEST, threshold: 1, slip_frames })
    }

    fn results_of(&self, habit: Habit) -> Results {
        let results = of_style(&self.results, habit.style);
        results.map_or_else(Results::default, |results| *results.at(habit.threshold as usize - 1))
    }

    /// How the best habit does.
    pub fn results(&self) -> Results {
        self.results_of(self.habit())
    }

    /// The same by the score, even if `shot`, whose odds these are from seed 0 on, counts only the
    /// damage to one target.
    pub fn results_by_score(&self, shot: &Shot, progress: &Progress) -> Results {
        if shot.worm().is_none() {
            return self.results();
        }
        let habit = self.habit();
        let under_seed = |seed| -> Results {
            let shot = shot.with_seed(seed);
            let tries = habit.presses(&shot, seed, progress);
            let by_score = shot.on(None);
            let score =
                |frames| by_score.with_presses(frames, progress).recorded(progress).finish();
            tries.iter().map(|frames| Results::of(score(frames))).sum()
        };
        let seeds = (0..self.seeds).into_par_iter().filter(|_| !progress.is_cancelled());
        seeds.map(under_seed).sum()
    }

    /// If Space is best left alone, this is more than any peak was worth.
    pub fn threshold_hp(&self) -> u32 {
        self.habit().threshold
    }

    /// The share of the seeds in which Space could turn the animal round at some point.
    pub fn reversal_share(&self) -> f64 {
        self.reversals as f64 / self.seeds.max(1) as f64
    }

    /// What the best habit does under each seed that was kept.
    fn example_tries(&self) -> impl Iterator<Item = (&Example, &ExampleTry)> {
        let habit = self.habit();
        let is_chosen =
            move |it: &&ExampleTry| it.peak.is_none_or(|peak| height(&peak) >= habit.threshold);
        self.examples.iter().filter_map(move |example| {
            Some((&**example, of_style(&example.tries, habit.style)?.iter().find(is_chosen)?))
        })
    }
}

impl Habit {
    /// The Space frames of each try under one seed: as aimed at first, then with each other slip.
    pub fn presses(self, shot: &Shot, seed: u64, progress: &Progress) -> Vec<Vec<u32>> {
        let slips = Slips { frames: self.slip_frames, seed };
        let mut watch = Watch::of(shot, None, progress);
        if let Some(gas) = slips.gas(shot, &watch, self.style.cue) {
            watch = Watch::of(shot, Some(gas), progress);
        }
        match self.style.peaks(&watch).iter().find(|peak| height(peak) >= self.threshold) {
            Some(peak) => slips.tries(&watch, peak).map(|made| made.presses).collect(),
            None => vec![self.style.without_a_peak(&watch).presses; slips.count() as usize],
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
    peak.points.min(HIGHEST_THRESHOLD.into()) as u32
}

fn of_style<T>(by_style: &[(Style, T)], wanted: Style) -> Option<&T> {
    by_style.iter().find(|(style, _)| *style == wanted).map(|(_, value)| value)
}

/// What comes of going for one peak.
struct PeakTries {
    height: u32,
    /// The results over every slip.
    results: Results,
    on_time: ExampleTry,
}

/// Goes for each peak of `watch` that some threshold would choose.
fn try_peaks(watch: &Watch, slips: Slips, judged: impl Fn(Try) -> Try) -> Vec<PeakTries> {
    let mut all = Vec::new();
    for peak in &watch.peaks {
        let mut tries: Vec<_> = slips.tries(watch, peak).map(&judged).collect();
        let results = tries.iter().map(|made| Results::of(made.score)).sum();
        let window_frames = watch.window_frames(peak);
        let on_time = ExampleTry { peak: Some(*peak), window_frames, made: tries.swap_remove(0) };
        all.push(PeakTries { height: height(peak), results, on_time });
        if height(peak) == HIGHEST_THRESHOLD {
            break;
        }
    }
    all
}

/// What each threshold makes of one run, which scores `otherwise` if no peak is high enough.
fn by_threshold(peaks: &[PeakTries], otherwise: Score, slips: Slips) -> Choices<Results> {
    let mut pressed = Vec::new();
    for peak in peaks {
        pressed.resize(peak.height as usize, peak.results);
    }
    Choices { pressed, unpressed: (0..slips.count()).map(|_| Results::of(otherwise)).sum() }
}

/// The odds of a take's last animal, in the world that the take has made by its release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryOdds {
    /// The results with Space on the recorded frames.
    pub recorded: Results,
    pub watched: WatchedOdds,
}

impl Results {
    /// The results of `shot` under the seeds from 0, with Space on the recorded frames.
    pub fn recorded(shot: &Shot, seeds: u64, progress: &Progress) -> Self {
        let score = |seed| -> Score { shot.with_seed(seed).recorded(progress).finish() };
        (0..seeds).into_par_iter().map(score).map(Self::of).sum()
    }
}

impl TryOdds {
    /// Judges the take by the score. `None` if it releases no animal.
    #[cfg(test)]
    pub fn of(
        timeline: &crate::timeline::Timeline,
        seeds: u64,
        progress: &Progress,
    ) -> Option<Self> {
        Some(Self::of_shot(Shot::last(timeline, progress)?, seeds, progress))
    }

    pub fn of_shot(shot: Shot, seeds: u64, progress: &Progress) -> Self {
        let shot = shot.out_of_the_crowd();
        Self {
            recorded: Results::recorded(&shot, seeds, progress),
            watched: WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(&shot, seeds, progress),
        }
    }

    /// Whether the recorded frames make a good shot look poor.
    pub fn is_far_better_watched(&self) -> bool {
        let recorded = self.recorded.mean_score();
        let watched = self.watched.results().mean_score();
        watched > 0.0 && watched >= (1.5 * recorded).max(recorded + 3.0)
    }
}

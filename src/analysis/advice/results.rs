//! Sums over tries. Whole numbers only, so that none depends on how threads shared the work.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use rayon::prelude::*;

use crate::analysis::{Score, Shot};
use crate::job::Progress;

/// How a way of pressing did, over some tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub tries: u64,
    /// The tries that score above nothing.
    pub hits: u64,
    /// The tries in which `Me` or a friend loses hp.
    own_hits: u64,
    /// The tries in which an enemy dies.
    killing: u64,
    points: i64,
    squared_points: u64,
    own_hp: u64,
    kills: u64,
}

impl Results {
    /// One try.
    pub fn of(score: Score) -> Self {
        Self {
            tries: 1,
            hits: (score.points > 0).into(),
            own_hits: score.hurts_own().into(),
            killing: (score.kills > 0).into(),
            points: score.points,
            squared_points: score.points.unsigned_abs().saturating_pow(2),
            own_hp: score.own_hp.into(),
            kills: score.kills.into(),
        }
    }

    /// How `shot` does under the seeds 0 to `seeds - 1`, with Space on the frames that `presses`
    /// gives for each. The world up to the release stays as it is.
    pub fn over(
        shot: &Shot,
        seeds: u64,
        presses: impl Fn(&Shot, u64) -> Vec<u32> + Sync,
        progress: &Progress,
    ) -> Self {
        let under = |seed| {
            let shot = shot.with_seed(seed);
            (!progress.is_cancelled())
                .then(|| Self::of(shot.score(&presses(&shot, seed), progress)))
        };
        (0..seeds).into_par_iter().map(under).while_some().sum()
    }

    /// How `shot` does under the seeds 0 to `seeds - 1`, with Space on its recorded frames.
    pub fn recorded(shot: &Shot, seeds: u64, progress: &Progress) -> Self {
        Self::over(shot, seeds, |shot, _| shot.recorded_presses(), progress)
    }

    fn per_try(self, total: f64) -> f64 {
        total / self.tries.max(1) as f64
    }

    /// The share of the tries that score above nothing, from 0 to 1.
    pub fn hit(self) -> f64 {
        self.per_try(self.hits as f64)
    }

    /// The share of the tries in which `Me` or a friend loses hp.
    pub fn hurts_own(self) -> f64 {
        self.per_try(self.own_hits as f64)
    }

    pub fn mean_score(self) -> f64 {
        self.per_try(self.points as f64)
    }

    /// The mean hp that enemies lose.
    pub fn mean_hp(self) -> f64 {
        self.per_try(self.points as f64 + self.own_hp as f64)
    }

    /// The mean hp that `Me` and friends lose.
    pub fn mean_own_hp(self) -> f64 {
        self.per_try(self.own_hp as f64)
    }

    /// The mean number of enemies that die.
    pub fn mean_kills(self) -> f64 {
        self.per_try(self.kills as f64)
    }

    /// The standard error of the mean score.
    pub fn noise(self) -> f64 {
        let variance = self.per_try(self.squared_points as f64) - self.mean_score().powi(2);
        (variance.max(0.0) / self.tries.max(1) as f64).sqrt()
    }

    /// "works 82 times in 100"
    pub fn works_words(self) -> String {
        match self.hits {
            0 => "never works".into(),
            _ => format!("works {}", how_often(self.hit())),
        }
    }

    /// Whether `score` kills if most of the tries that work do, and hurts our side if most tries do.
    pub(super) fn is_usual(self, score: Score) -> bool {
        (score.kills > 0) == (2 * self.killing > self.hits)
            && score.hurts_own() == (2 * self.own_hits > self.tries)
    }

    /// "kills 42 times in 100", if that is neither rare nor the rule.
    pub fn kills_words(self) -> Option<String> {
        let share = self.per_try(self.killing as f64);
        (0.1..0.8).contains(&share).then(|| format!("kills {}", how_often(share)))
    }

    /// "hurts us 3 times in 100", if it ever does.
    pub fn hurts_own_words(self) -> Option<String> {
        (self.own_hits > 0).then(|| format!("hurts us {}", how_often(self.hurts_own())))
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            tries: self.tries + other.tries,
            hits: self.hits + other.hits,
            own_hits: self.own_hits + other.own_hits,
            killing: self.killing + other.killing,
            points: self.points.saturating_add(other.points),
            squared_points: self.squared_points.saturating_add(other.squared_points),
            own_hp: self.own_hp.saturating_add(other.own_hp),
            kills: self.kills + other.kills,
        }
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Results {
    fn sum<I: Iterator<Item = Self>>(results: I) -> Self {
        results.fold(Self::default(), Add::add)
    }
}

/// A share from 0 to 1 in whole hundredths. Only never is 0, and only always is 100.
fn hundredths(share: f64) -> u32 {
    let margin = f64::from(share > 0.0 && share < 1.0);
    (100.0 * share).clamp(margin, 100.0 - margin).round() as u32
}

/// "82 times in 100"
pub fn how_often(share: f64) -> String {
    match hundredths(share) {
        0 => "never".into(),
        1 => "once in 100".into(),
        100 => "every time".into(),
        times => format!("{times} times in 100"),
    }
}

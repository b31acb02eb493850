//! Which of many releases are worth going on with, and in what order to list them.

use crate::analysis::{Results, Rule};
use crate::sim::{Kind, Release};

/// Releases closer than this are at the same place.
const PLACE_PX: i32 = 32;
/// Two means are equal if they differ by less than this many standard errors, or than one point.
const NOISE_ERRORS: f64 = 1.5;
/// However noisy they are, a mean that is lower by this share is worse.
const MOST_NOISE_SHARE: f64 = 0.1;
/// A shot that hurts one's own side in no more than this share of its tries spares them.
const RARELY: f64 = 0.05;
/// The best within each of these walks goes on too, since it may turn out as good as the best.
const SHORT_WALKS_SECONDS: [f64; 2] = [0.0, 5.0];

/// A release and a rule, and how they did across the guesses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub release: Release,
    pub rule: Rule,
    pub results: Results,
    /// The index of the enemy that it is chiefly aimed at.
    pub victim: Option<usize>,
    /// How long `Me` takes to get there, if there is a `Me` and it can.
    pub walk_seconds: Option<f64>,
}

impl Sample {
    pub fn scores(&self) -> bool {
        self.mean() > 0.0
    }

    fn mean(&self) -> f64 {
        self.results.mean_score()
    }

    /// Whether it scores, and all but never hurts one's own side.
    fn is_clean(&self) -> bool {
        self.scores() && self.results.hurts_own() <= RARELY
    }

    fn stays_put(&self) -> bool {
        self.walk_seconds == Some(0.0)
    }

    /// One animal against one enemy is one idea, from wherever it is released.
    fn idea(&self) -> (Kind, Option<usize>) {
        (self.release.kind, self.victim)
    }

    /// Ground that can't be reached is the furthest. Without a `Me`, all is equally far.
    fn distance(&self) -> f64 {
        self.walk_seconds.unwrap_or(f64::INFINITY)
    }

    fn is_as_good_as(&self, best: &Self) -> bool {
        let noise = self.results.noise().hypot(best.results.noise());
        best.mean() - self.mean()
            < (NOISE_ERRORS * noise).min(MOST_NOISE_SHARE * best.mean()).max(1.0)
    }

    fn is_at_same_place(&self, other: &Self) -> bool {
        self.release.facing == other.release.facing
            && self.release.at.steps_to(other.release.at) < PLACE_PX
    }
}

/// Best first; of equals the nearest, and then the first given.
pub fn by_mean(samples: &[Sample]) -> Vec<Sample> {
    let mut samples = samples.to_vec();
    samples
        .sort_by(|a, b| b.mean().total_cmp(&a.mean()).then(a.distance().total_cmp(&b.distance())));
    samples
}

/// The order in which to list them: each is the nearest of those that are as good as the best one
/// left, within the noise.
fn for_listing(samples: &[Sample]) -> Vec<Sample> {
    let mut left = by_mean(samples);
    let mut listed = Vec::new();
    while let Some(&best) = left.first() {
        // A shot that gains nothing, or hurts one's own side more often, is never as good.
        let is_rival = |it: &Sample| {
            it.is_as_good_as(&best)
                && it.scores()
                && it.results.hurts_own() <= best.results.hurts_own() + RARELY
        };
        let rivals = left.iter().enumerate().filter(|(_, it)| is_rival(it));
        let nearest = rivals.min_by(|(_, a), (_, b)| a.distance().total_cmp(&b.distance()));
        listed.push(left.remove(nearest.map_or(0, |(index, _)| index)));
    }
    listed
}

/// Of those that score, the best `most`, with at most `each` places for one idea. Then the best that
/// are a short walk away, and the best that spares one's own side.
pub fn leaders(samples: &[Sample], most: usize, each: usize) -> Vec<Sample> {
    let mut ordered = by_mean(samples);
    ordered.retain(Sample::scores);
    let mut leaders: Vec<Sample> = Vec::new();
    for sample in &ordered {
        let alike = || leaders.iter().filter(|leader| leader.idea() == sample.idea());
        let is_new = alike().count() < each && !alike().any(|it| it.is_at_same_place(sample));
        if is_new && leaders.len() < most {
            leaders.push(*sample);
        }
    }
    let near = |seconds| ordered.iter().find(|it| it.distance() <= seconds);
    let clean = ordered.iter().find(|it| it.is_clean());
    for other in SHORT_WALKS_SECONDS.into_iter().filter_map(near).chain(clean) {
        if !leaders.contains(other) {
            leaders.push(*other);
        }
    }
    leaders
}

/// Up to `most` different ideas that score, in the order in which to list them. If any stays put,
/// one such is among them, and so is one that spares one's own side.
pub fn choices(samples: &[Sample], most: usize) -> Vec<Sample> {
    let mut listed = for_listing(samples);
    listed.retain(Sample::scores);
    let mut ideas: Vec<Sample> = Vec::new();
    for sample in &listed {
        if ideas.iter().all(|idea| idea.idea() != sample.idea()) {
            ideas.push(*sample);
        }
    }
    let mut chosen = Vec::from_iter(ideas.first().copied());
    for is_wanted in [Sample::stays_put, Sample::is_clean] {
        if !chosen.iter().any(is_wanted) {
            chosen.extend(ideas.iter().chain(&listed).find(|sample| is_wanted(sample)));
        }
    }
    for idea in ideas {
        if chosen.len() < most && !chosen.contains(&idea) {
            chosen.push(idea);
        }
    }
    listed.retain(|sample| chosen.contains(sample));
    listed.dedup();
    listed
}

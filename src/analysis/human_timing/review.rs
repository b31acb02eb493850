//! What a shot usually does to each worm, and how far its odds can be trusted.

use super::{Results, WatchedOdds};
use crate::analysis::{Harm, Note, Shot};
use crate::job::Progress;

/// The hop speeds that are tried besides the assumed ones, in percent of those.
const SLOWER: u8 = 90;
const FASTER: u8 = 110;
const HOP_SPEED_SEEDS: u64 = 32;
/// A shot depends on the hop speeds if others cost it this share of its score, beyond the noise.
const TELLING_LOSS: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// What the middling one of the tries that work does; or of all, if none works.
    pub typical: Harm,
    pub notes: Vec<Note>,
}

impl Review {
    /// `odds` must be those of `shot`, from seed 0 on.
    pub fn of(shot: &Shot, odds: &WatchedOdds, progress: &Progress) -> Self {
        let mut review = Self::of_typical_try(shot, odds, progress);
        review.notes.extend(hop_speed_note(&shot.clone().out_of_the_crowd(), odds, progress));
        review
    }

    /// The same without trying other hop speeds, which is nearly all of the work.
    pub fn of_typical_try(shot: &Shot, odds: &WatchedOdds, progress: &Progress) -> Self {
        let mut tries: Vec<_> =
            odds.example_tries().map(|(run, it)| (run.seed, &it.made)).collect();
        if tries.iter().any(|(_, made)| made.score.points > 0) {
            tries.retain(|(_, made)| made.score.points > 0);
        }
        tries.sort_by_key(|(_, made)| made.score);
        let outcome = tries.get(tries.len() / 2).and_then(|&(seed, made)| {
            let shot = shot.clone().out_of_the_crowd().with_seed(seed);
            shot.with_presses(&made.presses, progress).outcome(progress)
        });
        outcome.map_or_else(Self::default, |it| Self { typical: it.harm, notes: it.notes })
    }
}

/// The watcher keeps the habit that the advice describes, since the player will.
fn hop_speed_note(shot: &Shot, odds: &WatchedOdds, progress: &Progress) -> Option<Note> {
    let habit = odds.habit();
    let assumed = odds.results_of(habit);
    if !shot.release().kind.is_hopper() || assumed.mean_score() <= 0.0 {
        return None;
    }
    let is_much_worse = |percent| {
        let shot = shot.with_hop_percent(percent);
        let other =
            odds.emptied().extended(0..HOP_SPEED_SEEDS, |seed| shot.with_seed(seed), progress);
        let other: Results = other.results_of(habit);
        let noise = assumed.noise(odds.seeds).hypot(other.noise(HOP_SPEED_SEEDS));
        other.mean_score() + noise < (1.0 - TELLING_LOSS) * assumed.mean_score()
    };
    let if_slower = is_much_worse(SLOWER);
    let if_faster = is_much_worse(FASTER);
    (if_slower || if_faster).then_some(Note::HopSpeeds { if_slower, if_faster })
}

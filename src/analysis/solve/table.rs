//! What a shot scores for every choice of Space frames. In company that is only an estimate.

use rayon::prelude::*;

use super::choices::{Choices, NOT_ITS_PRESS};
use super::gas::Runs;
use crate::analysis::Score;
use crate::analysis::scorer::Detonations;
use crate::analysis::shot::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::SpaceEffect;

/// Bounds the copies of the world that are held at once.
const MOST_COPIED_BYTES: usize = 3 << 20;

/// Scores by the second press, counted from the frame after the first.
pub type Row = Choices<Score>;

/// Rows by the first press, counted from the release. The largest table, a mole's, takes 8 MB.
pub type PressTable = Choices<Row>;

impl PressTable {
    pub fn plus(mut self, other: Self) -> Self {
        self.merge(&other, |ours, theirs| ours.merge(theirs, |sum, score| *sum += *score));
        self
    }
}

/// The table with a row for one first press in `stride`. The others are never chosen.
pub fn table(shot: &Shot, stride: usize, progress: &Progress) -> PressTable {
    let mut attempt = shot.unpressed(progress);
    let detonations = Detonations::default();
    let mut pressed = Vec::new();
    while attempt.awaits_space() {
        let mut forks: Vec<RowStart> = Vec::new();
        let mut copied_bytes = 0;
        while attempt.awaits_space() && copied_bytes < MOST_COPIED_BYTES {
            if attempt.effect().is_some() && pressed.len() % stride == 0 {
                let earlier = forks.last().map_or(shot.before(), |fork| fork.attempt.world());
                copied_bytes += attempt.world().unshared_bytes(earlier);
                forks.push(RowStart { row: pressed.len(), attempt: attempt.clone() });
                pressed.push(Row::default());
            } else {
                pressed.push(Row::only(NOT_ITS_PRESS));
            }
            attempt.step();
        }
        for (index, row) in play_forks(forks, &detonations) {
            pressed[index] = row;
        }
    }
    Choices { pressed, unpressed: Row::only(attempt.finish()) }
}

/// A run just before the first press of one row.
struct RowStart<'a> {
    row: usize,
    attempt: Attempt<'a>,
}

fn play_forks(mut forks: Vec<RowStart>, detonations: &Detonations) -> Vec<(usize, Row)> {
    let is_lone_skunk = |fork: &mut RowStart| {
        matches!(fork.attempt.effect(), Some(SpaceEffect::Gas { .. }))
            && fork.attempt.is_undisturbed()
    };
    // A skunk that turns and one that doesn't have nothing to share.
    let turns = |fork: &RowStart| fork.attempt.effect().is_some_and(SpaceEffect::reverses);
    let (turning, straight): (Vec<_>, Vec<_>) =
        forks.extract_if(.., is_lone_skunk).partition(turns);
    let gas_rows = [turning, straight].into_par_iter().flat_map_iter(|skunks| {
        let mut runs = Runs::default();
        let latest_first = skunks.into_iter().rev();
        latest_first.map(move |fork| (fork.row, runs.second_presses(fork.attempt, detonations)))
    });
    let other_rows =
        forks.into_par_iter().map(|fork| (fork.row, second_presses(fork.attempt, detonations)));
    gas_rows.chain(other_rows).collect()
}

fn second_presses(mut attempt: Attempt, detonations: &Detonations) -> Row {
    if let Some(score) = attempt.score_if_detonated(detonations) {
        return Row::only(score);
    }
    attempt.press();
    let mut pressed = Vec::new();
    while attempt.awaits_space() && !attempt.is_lost() {
        attempt.step();
        if attempt.awaits_space() {
            pressed.push(attempt.score_if_detonated(detonations).unwrap_or(NOT_ITS_PRESS));
        }
    }
    pressed.shrink_to_fit();
    Choices { pressed, unpressed: attempt.finish() }
}

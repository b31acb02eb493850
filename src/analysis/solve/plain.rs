//! The best presses by plain runs, for an animal that has company.
//!
//! The table leaves the others out from the blast on. But that blast can take the ground from under
//! another animal, or a kill from it, so here every timing is judged by a run of them all. One
//! press is tried in every frame. Two presses have too many pairs, so each first press is tried
//! with the second that the table likes best, and the winner's second is then tried in every frame.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::choices::NOT_ITS_PRESS;
use super::table::PressTable;
use super::window::{self, Press, Timing};
use crate::analysis::{Score, Shot};
use crate::job::Progress;

/// The frames of an animal's presses, in order.
pub type PressFrames = Vec<u32>;

/// Scores timings by plain runs, over some seeds, and remembers them.
pub struct Trials<'a> {
    /// The shot under each of the seeds from 0 to `runs - 1`.
    shot_in: &'a (dyn Fn(u64) -> Shot + Sync),
    runs: u64,
    progress: &'a Progress,
    scores: BTreeMap<PressFrames, Score>,
}

impl<'a> Trials<'a> {
    pub fn new(
        shot_in: &'a (dyn Fn(u64) -> Shot + Sync),
        runs: u64,
        progress: &'a Progress,
    ) -> Self {
        Self { shot_in, runs, progress, scores: BTreeMap::new() }
    }

    pub fn score(&mut self, frames: &[u32]) -> Score {
        if !self.scores.contains_key(frames) {
            self.try_all([frames.to_vec()]);
        }
        self.scores[frames]
    }

    pub fn try_all(&mut self, timings: impl IntoIterator<Item = PressFrames>) {
        let timings: Vec<_> =
            timings.into_iter().filter(|it| !self.scores.contains_key(it)).collect();
        let mut totals = vec![Score::ZERO; timings.len()];
        for run in (0..self.runs).take_while(|_| !self.progress.is_cancelled()) {
            let shot = (self.shot_in)(run);
            let add = |(total, frames): (&mut Score, &PressFrames)| {
                *total += shot.score(frames, self.progress);
            };
            totals.par_iter_mut().zip(&timings).for_each(add);
        }
        self.scores.extend(timings.into_iter().zip(totals));
    }

    /// Tries the timings that `table` suggests, whose first row is for the frame `released_at`.
    pub fn search(&mut self, table: &PressTable, released_at: u32) {
        let mut timings = Vec::new();
        for (first, row) in (released_at..).zip(&table.pressed) {
            if row.unpressed == NOT_ITS_PRESS {
                continue;
            }
            timings.push(vec![first]);
            if let Some(&most) = row.pressed.iter().max().filter(|&&most| most != NOT_ITS_PRESS) {
                let second = window::middles(&row.pressed, most).next();
                timings.extend(second.map(|index| vec![first, first + 1 + index as u32]));
            }
        }
        self.try_all(timings);
        if let Some(&first) = self.best().first() {
            let row = table.at((first - released_at) as usize);
            let seconds = (first + 1..).zip(&row.pressed).filter(|(_, it)| **it != NOT_ITS_PRESS);
            self.try_all(seconds.map(|(second, _)| vec![first, second]));
        }
    }

    /// The best timing tried so far. Of equals it has the fewest presses, and its last press is in
    /// the middle of the longest stretch.
    pub fn best(&self) -> PressFrames {
        let most = self.scores.values().max();
        let equals = self.scores.iter().filter(|&(_, score)| Some(score) == most);
        let mut equals: Vec<_> = equals.map(|(frames, _)| frames).collect();
        let fewest = equals.iter().map(|frames| frames.len()).min();
        equals.retain(|frames| Some(frames.len()) == fewest);
        let is_next = |a: &&PressFrames, b: &&PressFrames| match (a.split_last(), b.split_last()) {
            (Some((a, before_a)), Some((b, before_b))) => before_a == before_b && a + 1 == *b,
            _ => false,
        };
        let longest = equals.chunk_by(is_next).max_by_key(|stretch| stretch.len());
        longest.map_or_else(Vec::new, |stretch| stretch[stretch.len() / 2].clone())
    }

    /// `frames` with their windows. No press is moved outside `life`.
    pub fn timing(&mut self, frames: &[u32], life: RangeInclusive<u32>) -> Timing {
        let mut presses = Vec::new();
        for (index, &frame) in frames.iter().enumerate() {
            let earliest = frames[..index].last().map_or(*life.start(), |before| before + 1);
            let latest = frames.get(index + 1).map_or(*life.end(), |next| next.saturating_sub(1));
            let mut moved = frames.to_vec();
            presses.push(Press::around(frame, earliest..=latest, |frame| {
                moved[index] = frame;
                self.score(&moved)
            }));
        }
        Timing { score: self.score(frames), presses }
    }
}

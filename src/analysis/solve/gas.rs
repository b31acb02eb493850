//! The rows of a skunk's table, for a fraction of the ticks.
//!
//! Gas started a few frames apart soon gives the same skunk with the same cloud, or with a cloud
//! that can do no more harm. From then on the two runs differ only in their fuses, so the one with
//! the shorter fuse is read off the other. A test holds the result against plain runs.

use std::collections::BTreeMap;

use super::choices::{Choices, NOT_ITS_PRESS};
use crate::analysis::Score;
use crate::analysis::scorer::Detonations;
use crate::analysis::shot::Attempt;
use crate::sim::{Animal, Blast, Event, Point, mix};

/// Runs are compared in one frame of this many.
const MEETING_FRAMES: u32 = 8;
/// Gas can poison for this long after the skunk has passed.
const PUFF_FRAMES: u32 = 50;

/// The runs so far. They take 5 MB at most, however many worms there are.
#[derive(Default)]
pub struct Runs {
    rows: Vec<GasRow>,
    /// The runs that were simulated as far as each frame.
    meetings: BTreeMap<u32, Vec<Meeting>>,
}

#[derive(Default)]
struct GasRow {
    gassed_at: u32,
    choices: Choices<Score>,
    /// The frames, in order, in which its blast would reach anything. Gas doesn't reach as far.
    near_frames: Vec<u32>,
}

/// What tells one run from another at some frame. It holds checksums and not the world, since a
/// world that has poisoned a worm has its own copy of every worm.
struct Meeting {
    row: usize,
    /// The skunk, with its fuse left out.
    skunk: Animal,
    score: Score,
    poisoned_checksum: u64,
    cloud_checksum: u64,
}

impl Runs {
    /// The row for starting the gas now. Nothing else may be going on in `skunk`'s world, and later
    /// presses must be given first.
    pub fn second_presses(
        &mut self,
        mut skunk: Attempt,
        detonations: &Detonations,
    ) -> Choices<Score> {
        skunk.press();
        let mut row = GasRow { gassed_at: skunk.frame(), ..GasRow::default() };
        let mut poisoned_checksum: u64 = 0;
        loop {
            skunk.step();
            let frame = skunk.frame();
            for (worm, _) in skunk.own_events().filter_map(Event::harm) {
                poisoned_checksum = poisoned_checksum.wrapping_add(mix(worm as u64 + 1));
            }
            let Some(animal) = skunk.animal() else {
                row.choices.unpressed = skunk.finish();
                break;
            };
            row.choices
                .pressed
                .push(skunk.score_if_detonated(detonations).unwrap_or(NOT_ITS_PRESS));
            if skunk.world().is_disturbed_by(&Blast::of(animal)) {
                row.near_frames.push(frame);
            }
            if frame.is_multiple_of(MEETING_FRAMES) && !skunk.world().is_retreating() {
                let meeting = self.meeting(&skunk, animal, poisoned_checksum);
                if self.complete(&mut row, &skunk, &meeting).is_some() {
                    break;
                }
                self.meetings.entry(frame).or_default().push(meeting);
            }
        }
        row.choices.pressed.shrink_to_fit();
        let choices = row.choices.clone();
        self.rows.push(row);
        choices
    }

    fn meeting(&self, attempt: &Attempt, animal: &Animal, poisoned_checksum: u64) -> Meeting {
        let mut skunk = animal.clone();
        skunk.fuse_frames = 0;
        let word = |at: Point| (at.x as u64) << 32 | u64::from(at.y as u32);
        let puffs = attempt.world().puffs();
        let cloud_checksum = puffs.fold(0, |sum, puff| mix(sum ^ word(puff.at())));
        Meeting {
            row: self.rows.len(),
            skunk,
            score: attempt.score(),
            poisoned_checksum,
            cloud_checksum,
        }
    }

    /// Fills in the rest of `row`, if an earlier run goes on as `skunk` will.
    fn complete(&self, row: &mut GasRow, skunk: &Attempt, ours: &Meeting) -> Option<()> {
        let frame = skunk.frame();
        let fuse_frames = skunk.animal()?.fuse_frames;
        let is_spent = skunk.world().worms().len() == 1 && skunk.score() != Score::ZERO;
        let is_far =
            |row: &GasRow| row.near_frames.last().is_none_or(|near| near + PUFF_FRAMES < frame);
        let goes_on_alike = |theirs: &&Meeting| {
            theirs.poisoned_checksum == ours.poisoned_checksum
                && theirs.score == ours.score
                && theirs.skunk == ours.skunk
                && (is_spent
                    || theirs.cloud_checksum == ours.cloud_checksum
                    || (is_far(row) && is_far(&self.rows[theirs.row])))
        };
        let other = &self.rows[self.meetings.get(&frame)?.iter().find(goes_on_alike)?.row];
        // A fuse's blast comes within a tick and Space's after it, so they can do different things.
        let fuse_ends = frame + fuse_frames;
        let by_fuse = other.near_frames.partition_point(|&near| near <= fuse_ends);
        if other.near_frames[..by_fuse].last().is_some_and(|near| near + PUFF_FRAMES >= fuse_ends) {
            return None;
        }
        let rest = &other.choices.pressed[(frame - other.gassed_at) as usize..];
        let frames_left = fuse_frames as usize - 1;
        row.choices.pressed.extend(rest.iter().take(frames_left));
        row.choices.unpressed = rest.get(frames_left).copied().unwrap_or(other.choices.unpressed);
        row.near_frames.extend(other.near_frames.iter().filter(|&&near| near > frame));
        Some(())
    }
}

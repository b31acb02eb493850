//! The rows of a skunk's table, for a fraction of the ticks.
//!
//! Gas started a few frames apart soon gives the same skunk with the same cloud, or with a cloud
//! that can do no more harm. From then on the two runs differ only in their fuses, so the one with
//! the shorter fuse is read off the other. A test holds the result against plain runs.

use std::collections::BTreeMap;

use super::choices::Choices;
use crate::analysis::Score;
use crate::analysis::shot::Attempt;
use crate::sim::{Animal, Event, Point, mix};

/// Runs are compared in one frame of this many.
const MEETING_FRAMES: u32 = 8;

/// The runs so far. They take 5 MB at most, however many worms there are.
#[derive(Default)]
pub struct Runs {
    rows: Vec<Row>,
    /// The runs that were simulated as far as each frame.
    meetings: BTreeMap<u32, Vec<Meeting>>,
}

#[derive(Default)]
struct Row {
    gassed_at: u32,
    choices: Choices<Score>,
    /// The frames in which its gas changes the score.
    poisonings: Vec<u32>,
    /// The last frame in which its blast would reach a target. Gas doesn't reach as far.
    last_near: Option<u32>,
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
    pub fn second_presses(&mut self, mut skunk: Attempt) -> Choices<Score> {
        skunk.press();
        let mut row = Row { gassed_at: skunk.frame(), ..Row::default() };
        let mut poisoned_checksum: u64 = 0;
        loop {
            let score_before = skunk.score;
            skunk.step();
            let frame = skunk.frame();
            if skunk.score != score_before {
                row.poisonings.push(frame);
            }
            for (worm, _) in skunk.own_events().filter_map(Event::harm) {
                if skunk.counts(worm) {
                    poisoned_checksum = poisoned_checksum.wrapping_add(mix(worm as u64));
                }
            }
            let Some(animal) = skunk.animal() else {
                row.choices.unpressed = skunk.finish();
                break;
            };
            let blast = skunk.blast_score();
            row.choices.pressed.push(skunk.score + blast);
            if blast != Score::ZERO {
                row.last_near = Some(frame);
            }
            if frame.is_multiple_of(MEETING_FRAMES) {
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
        let puffs = attempt.world.puffs();
        let cloud_checksum = puffs.fold(0, |sum, puff| mix(sum ^ word(puff.at())));
        Meeting {
            row: self.rows.len(),
            skunk,
            score: attempt.score,
            poisoned_checksum,
            cloud_checksum,
        }
    }

    /// Fills in the rest of `row`, if an earlier run goes on as `skunk` will.
    fn complete(&self, row: &mut Row, skunk: &Attempt, ours: &Meeting) -> Option<()> {
        let frame = skunk.frame();
        let fuse_frames = skunk.animal()?.fuse_frames;
        let is_spent = skunk.worms().len() == 1 && skunk.score != Score::ZERO;
        let puffs = skunk.world.puffs().len() as u32;
        let is_far = |row: &Row| row.last_near.is_none_or(|near| near + puffs < frame);
        let goes_on_alike = |theirs: &&Meeting| {
            theirs.poisoned_checksum == ours.poisoned_checksum
                && theirs.score == ours.score
                && theirs.skunk == ours.skunk
                && (is_spent
                    || theirs.cloud_checksum == ours.cloud_checksum
                    || (is_far(row) && is_far(&self.rows[theirs.row])))
        };
        let other = &self.rows[self.meetings.get(&frame)?.iter().find(goes_on_alike)?.row];
        // A blast blows the gas away before it can poison, so in that frame the runs would part.
        if other.poisonings.contains(&(frame + fuse_frames)) {
            return None;
        }
        let rest = &other.choices.pressed[(frame - other.gassed_at) as usize..];
        let frames_left = fuse_frames as usize - 1;
        row.choices.pressed.extend(rest.iter().take(frames_left));
        row.choices.unpressed = rest.get(frames_left).copied().unwrap_or(other.choices.unpressed);
        row.poisonings.extend(other.poisonings.iter().filter(|&&at| at > frame));
        row.last_near = row.last_near.max(other.last_near);
        Some(())
    }
}

//! The rows of a skunk's table, for a fraction of the ticks.
//!
//! Gas started a few frames apart soon gives the same skunk with the same cloud, or with a cloud
//! that can do no more harm. From then on the two runs differ only in their fuses, so the one with
//! the shorter fuse is read off the other. A test holds the result against plain runs.

use std::collections::BTreeMap;

use super::table::Choices;
use crate::analysis::shot::Attempt;
use crate::sim::Animal;

/// Runs are compared in one frame of this many.
const MEETING_FRAMES: u32 = 8;

/// The runs so far.
#[derive(Default)]
pub struct Runs<'a> {
    rows: Vec<Row>,
    /// By frame: each run that was simulated that far, and the index of its row.
    meetings: BTreeMap<u32, Vec<(Attempt<'a>, usize)>>,
}

#[derive(Clone, Default)]
struct Row {
    gassed_at: u32,
    choices: Choices<u64>,
    /// The frames in which its gas does damage.
    poisonings: Vec<u32>,
    /// The last frame in which its blast would reach a target. Gas doesn't reach as far.
    last_near: Option<u32>,
}

impl<'a> Runs<'a> {
    /// The row for starting the gas now. Nothing else may be going on in `skunk`'s world, and later
    /// presses must be given first.
    pub fn second_presses(&mut self, mut skunk: Attempt<'a>) -> Choices<u64> {
        let near = |skunk: &Attempt, blast_hp| (blast_hp > 0).then_some(skunk.frame());
        skunk.press();
        let (mut row, mut met) = (Row { gassed_at: skunk.frame(), ..Row::default() }, Vec::new());
        loop {
            let hp = skunk.hp;
            skunk.step();
            row.poisonings.extend((skunk.hp > hp).then_some(skunk.frame()));
            if skunk.animal().is_none() {
                row.choices.unpressed = skunk.finish().into();
                break;
            }
            let blast_hp = skunk.blast_hp();
            row.choices.pressed.push((skunk.hp + blast_hp).into());
            row.last_near = near(&skunk, blast_hp).or(row.last_near);
            if skunk.frame().is_multiple_of(MEETING_FRAMES) {
                if self.complete(&mut row, &skunk).is_some() {
                    break;
                }
                met.push(skunk.clone());
            }
        }
        for skunk in met {
            self.meetings.entry(skunk.frame()).or_default().push((skunk, self.rows.len()));
        }
        self.rows.push(row.clone());
        row.choices
    }

    /// Fills in the rest of `row`, if an earlier run goes on as `skunk` will.
    fn complete(&self, row: &mut Row, skunk: &Attempt) -> Option<()> {
        let (frame, animal) = (skunk.frame(), skunk.animal()?);
        let is_spent = skunk.targets().len() == 1 && skunk.hp > 0;
        let puffs = skunk.world.puffs();
        let is_far = |row: &Row| row.last_near.is_none_or(|at| at + (puffs.len() as u32) < frame);
        let goes_on_alike = |(other, index): &&(Attempt, usize)| {
            let cloud = other.world.puffs().map(|puff| puff.at());
            other.animal().is_some_and(|other| differ_only_in_fuse(animal, other))
                && other.targets() == skunk.targets()
                && (is_spent
                    || (is_far(row) && is_far(&self.rows[*index]))
                    || (cloud.len() == puffs.len()
                        && cloud.eq(puffs.clone().map(|puff| puff.at()))))
        };
        let other = &self.rows[self.meetings.get(&frame)?.iter().find(goes_on_alike)?.1];
        // A blast blows the gas away before it can poison, so in that frame the runs would part.
        if other.poisonings.contains(&(frame + animal.fuse_frames)) {
            return None;
        }
        let rest = &other.choices.pressed[(frame - other.gassed_at) as usize..];
        let frames_left = animal.fuse_frames as usize - 1;
        row.choices.pressed.extend(rest.iter().take(frames_left));
        row.choices.unpressed = rest.get(frames_left).copied().unwrap_or(other.choices.unpressed);
        row.poisonings.extend(other.poisonings.iter().filter(|&&at| at > frame));
        row.last_near = row.last_near.max(other.last_near);
        Some(())
    }
}

fn differ_only_in_fuse(ours: &Animal, theirs: &Animal) -> bool {
    let mut ours = ours.clone();
    ours.fuse_frames = theirs.fuse_frames;
    ours == *theirs
}

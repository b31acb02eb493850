//! The rows of a skunk's table, for a fraction of the ticks.
//!
//! Gas started a few frames apart soon gives the same cloud behind the same skunk, and from then on
//! the two runs differ only in their fuses. So the one with the shorter fuse is read off the other.

use std::collections::BTreeMap;

use super::table::Choices;
use crate::analysis::shot::Attempt;
use crate::sim::{Animal, World};

/// Runs are compared in one frame of this many.
const MEETING_FRAMES: u32 = 16;

/// The runs that were simulated to their ends.
#[derive(Default)]
pub struct Runs {
    rows: Vec<Row>,
    /// By frame: each run's world, and the index of its row.
    worlds: BTreeMap<u32, Vec<(World, usize)>>,
}

struct Row {
    gassed_at: u32,
    choices: Choices<u64>,
    /// The frames in which its gas does damage.
    poisonings: Vec<u32>,
}

impl Runs {
    /// The row for starting the gas now. Nothing else may be going on in `skunk`'s world, and later
    /// presses must be given first.
    pub fn second_presses(&mut self, mut skunk: Attempt) -> Choices<u64> {
        skunk.press();
        let (gassed_at, mut pressed) = (skunk.frame(), Vec::new());
        let (mut poisonings, mut worlds) = (Vec::new(), Vec::new());
        loop {
            let hp = skunk.hp;
            skunk.step();
            poisonings.extend((skunk.hp > hp).then_some(skunk.frame()));
            let Some(hp) = skunk.hp_if_detonated().filter(|_| skunk.awaits_space()) else { break };
            pressed.push(hp.into());
            if skunk.frame().is_multiple_of(MEETING_FRAMES) {
                if let Some((rest, unpressed)) = self.rest_of(&skunk) {
                    pressed.extend_from_slice(rest);
                    return Choices { pressed, unpressed };
                }
                worlds.push(skunk.world.clone());
            }
        }
        for world in worlds {
            self.worlds.entry(world.frame()).or_default().push((world, self.rows.len()));
        }
        let choices = Choices { pressed, unpressed: skunk.finish().into() };
        self.rows.push(Row { gassed_at, choices: choices.clone(), poisonings });
        choices
    }

    /// The damage of a press in each frame that is left, and of none.
    fn rest_of(&self, skunk: &Attempt) -> Option<(&[u64], u64)> {
        let (frame, fuse_frames) = (skunk.frame(), skunk.animal()?.fuse_frames);
        let mut met = self.worlds.get(&frame)?.iter();
        let row = &self.rows[met.find(|(other, _)| are_alike(&skunk.world, other))?.1];
        // A blast blows the gas away before it can poison, so in that frame the runs would part.
        if row.poisonings.contains(&(frame + fuse_frames)) {
            return None;
        }
        let rest = &row.choices.pressed[(frame - row.gassed_at) as usize..];
        Some(match rest.get(fuse_frames as usize - 1) {
            Some(&at_fuse) => (&rest[..fuse_frames as usize - 1], at_fuse),
            None => (rest, row.choices.unpressed),
        })
    }
}

/// Of two worlds with one animal each, on the same land.
fn are_alike(ours: &World, theirs: &World) -> bool {
    let without_fuse = |animal: &Animal| {
        let mut animal = animal.clone();
        animal.fuse_frames = 0;
        animal
    };
    ours.puffs().len() == theirs.puffs().len()
        && ours.puffs().zip(theirs.puffs()).all(|(ours, theirs)| ours.at() == theirs.at())
        && ours.animals().iter().map(without_fuse).eq(theirs.animals().iter().map(without_fuse))
        && ours.targets() == theirs.targets()
}

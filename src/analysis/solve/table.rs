//! The damage for every choice of Space frames.

use rayon::prelude::*;

use super::gas::Runs;
use crate::analysis::shot::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::SpaceEffect;

/// Bounds the copies of the world that are held at once, by the animals in them.
const MOST_COPIED_ANIMALS: usize = 16_000;

/// A value for a press at each frame in turn, and one for no press. A press after the list ends
/// finds the animal gone, so it is as good as none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices<T> {
    pub pressed: Vec<T>,
    pub unpressed: T,
}

impl<T: Clone> Choices<T> {
    pub fn at(&self, index: usize) -> &T {
        self.pressed.get(index).unwrap_or(&self.unpressed)
    }

    pub fn zip(&self, other: &Self, add: impl Fn(&T, &T) -> T) -> Self {
        let pressed = (0..self.pressed.len().max(other.pressed.len()))
            .map(|i| add(self.at(i), other.at(i)))
            .collect();
        Self { pressed, unpressed: add(&self.unpressed, &other.unpressed) }
    }
}

/// By the first press, counted from the release; then by the second, from the frame after the first.
/// A press that would go to another animal counts as 0, so it is never chosen.
pub type Table = Choices<Choices<u64>>;

impl Table {
    pub fn of(shot: &Shot, progress: &Progress) -> Self {
        let (mut attempt, mut pressed) = (shot.unpressed(progress), Vec::new());
        while attempt.awaits_space() {
            let (mut forks, mut copied) = (Vec::new(), 0);
            while attempt.awaits_space() && copied < MOST_COPIED_ANIMALS {
                match attempt.effect().map_or(Some(0), |_| attempt.hp_if_detonated()) {
                    Some(hp) => pressed.push(Choices::only(hp)),
                    None => {
                        copied += attempt.world.animals().len();
                        forks.push((pressed.len(), attempt.clone()));
                        pressed.push(Choices::default());
                    }
                }
                attempt.step();
            }
            let is_lone_skunk = |(_, fork): &mut (usize, Attempt)| {
                matches!(fork.effect(), Some(SpaceEffect::Gas { .. })) && fork.is_undisturbed()
            };
            // A skunk that turns and one that doesn't have nothing to share.
            let (turning, straight): (Vec<_>, Vec<_>) = (forks.extract_if(.., is_lone_skunk))
                .partition(|(_, skunk)| skunk.effect().is_some_and(SpaceEffect::reverses));
            let gas_rows = [turning, straight].into_par_iter().flat_map_iter(|skunks| {
                let mut runs = Runs::default();
                skunks.into_iter().rev().map(move |(row, skunk)| (row, runs.second_presses(skunk)))
            });
            let rows = forks.into_par_iter().map(|(row, fork)| (row, second_presses(fork)));
            for (row, choices) in gas_rows.chain(rows).collect::<Vec<_>>() {
                pressed[row] = choices;
            }
        }
        Self { pressed, unpressed: Choices::only(attempt.finish()) }
    }

    pub fn plus(self, other: Self) -> Self {
        self.zip(&other, |ours, theirs| ours.zip(theirs, |a, b| a + b))
    }
}

impl Choices<u64> {
    fn only(hp: u32) -> Self {
        Self { pressed: Vec::new(), unpressed: hp.into() }
    }
}

fn second_presses(mut attempt: Attempt) -> Choices<u64> {
    attempt.press();
    let mut pressed = Vec::new();
    while attempt.awaits_space() && !attempt.is_lost() {
        attempt.step();
        if attempt.awaits_space() {
            pressed.push(attempt.hp_if_detonated().unwrap_or(0).into());
        }
    }
    Choices { pressed, unpressed: attempt.finish().into() }
}

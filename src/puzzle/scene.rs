//! A puzzle's two halves: the scene that anyone may see, and the answer.

use super::trial::{Play, Trial};
use crate::analysis::footing;
use crate::job::Progress;
use crate::replay::{Goal, MAIN_TRY, Mark, Replay};
use crate::sim::{Action, Digest, Facing, Kind, Release, Vector};

/// A replay with a goal. Its answer is the main try from its last release on, with the marks from
/// there. What comes before is the scene.
#[derive(Clone, Debug)]
pub struct Puzzle {
    answer: Replay,
    goal: Goal,
    /// How many inputs the scene has, which is the index of the answer's release.
    scene_inputs: usize,
    release: Release,
}

impl Puzzle {
    /// `None` unless `replay` has a goal, and a release to answer it with.
    pub fn of(replay: &Replay) -> Option<Self> {
        let mut goal = replay.goal.clone()?;
        // Only a worm can go anywhere.
        goal.anywhere &= replay.me().is_some();
        let mut latest_first = replay.inputs.iter().enumerate().rev();
        let (scene_inputs, release) =
            latest_first.find_map(|(index, input)| match input.action {
                Action::Release(release) => Some((index, release)),
                _ => None,
            })?;
        let answer = Replay { tries: Vec::new(), ..replay.clone() };
        Some(Self { answer, goal, scene_inputs, release })
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The main try, whole.
    pub fn answer(&self) -> &Replay {
        &self.answer
    }

    /// The answer's release.
    pub fn release(&self) -> Release {
        self.release
    }

    /// The answer's release with another animal. Only cows come in a herd.
    pub fn release_of(&self, kind: Kind) -> Release {
        Release { kind, herd: self.release.herd.min(kind.largest_herd()), ..self.release }
    }

    /// The aim that a player starts with. Of what the goal leaves open, it says nothing.
    pub fn first_aim(&self) -> Release {
        // The first on offer would be the sheep, which is too often the answer.
        let animals = self.animals();
        let aim = self.release_of(animals[(self.answer.seed % animals.len() as u64) as usize]);
        let Replay { terrain, worms, .. } = &self.answer;
        let me = self.answer.me().map(|index| &worms[index]);
        let Some(me) = me.filter(|_| self.goal.anywhere) else {
            return aim;
        };
        let at = footing::at_feet_of(terrain, me.at());
        let facing = if at.x < terrain.width() / 2 { Facing::Right } else { Facing::Left };
        Release { at, facing, velocity: Vector::ZERO, ..aim }
    }

    pub(super) fn answer_play(&self) -> Play {
        Play::of(&self.answer, self.scene_inputs).expect("an answer starts with its release")
    }

    /// Names the puzzle in the record of progress, whatever its file is called. It reads the whole
    /// map, so this is work for a job.
    pub fn key(&self) -> String {
        let mut digest = Digest::default();
        digest.words(&[
            self.answer.terrain.hash() as i64,
            self.answer.seed as i64,
            self.goal.score,
        ]);
        for input in self.answer.inputs.iter() {
            input.hash_into(&mut digest);
        }
        format!("{:016x}", digest.finish())
    }

    pub fn scene_inputs(&self) -> usize {
        self.scene_inputs
    }

    /// The frame on which the scene ends, and every try's animal is released.
    pub fn start_frame(&self) -> u32 {
        self.answer.inputs[self.scene_inputs].frame
    }

    /// The animals that may be released, in an order that says nothing of the answer.
    pub fn animals(&self) -> Vec<Kind> {
        if self.goal.animals.is_empty() {
            return vec![self.release.kind];
        }
        Kind::ALL.into_iter().filter(|kind| self.goal.animals.contains(kind)).collect()
    }

    /// An ordinary replay with nothing of the answer: no goal, no other try, and no input or mark
    /// from the answer's release on.
    pub fn scene(&self) -> Replay {
        let Replay { inputs, marks, .. } = &self.answer;
        let scene_marks = marks.partition_point(|mark| mark.frame < self.start_frame());
        Replay {
            goal: None,
            try_: MAIN_TRY.into(),
            inputs: inputs.continued(self.scene_inputs, None),
            marks: marks.continued(scene_marks, None),
            ..self.answer.clone()
        }
    }
}

/// What anyone may see of `replay` without having tried it. For a puzzle, that is its scene, which
/// ends with the task as its caption. Any other replay stays as it is.
pub fn without_answer(replay: &Replay) -> Replay {
    let Some(puzzle) = Puzzle::of(replay) else {
        return replay.clone();
    };
    let mut scene = puzzle.scene();
    let is_still = scene.inputs.is_empty() && scene.marks.iter().all(|mark| mark.frame == 0);
    let frame = if is_still { 0 } else { puzzle.start_frame() };
    scene.marks.push(Mark { frame, text: puzzle.goal.text });
    scene
}

impl<'a> Trial<'a> {
    /// Plays the scene, so this is work for a job.
    pub fn of(puzzle: &Puzzle, progress: &'a Progress) -> Self {
        Self::after(&puzzle.scene(), puzzle.start_frame(), puzzle.goal().score, progress)
    }
}

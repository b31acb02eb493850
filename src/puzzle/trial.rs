//! Playing tries from the end of a scene, to see which of them meet a goal.

use std::ops::RangeInclusive;

use crate::analysis::{Harm, Score, play_to_rest};
use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Action, Event, FRAMES_PER_SECOND, Input, Release, World};

/// No animal lives longer than a mole that leaps at the end of its first fuse.
pub const LONGEST_LIFE_FRAMES: u32 = 30 * FRAMES_PER_SECOND;

/// A release at the end of the scene, and the frames of the Spaces after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub release: Release,
    pub presses: Vec<u32>,
}

impl Play {
    /// What `replay` does from the input at `first` on, if that is a release. No animal has a use
    /// for a third Space, so no more are read.
    pub fn of(replay: &Replay, first: usize) -> Option<Self> {
        let Action::Release(release) = replay.inputs.get(first)?.action else {
            return None;
        };
        let later = replay.inputs.range(first + 1..replay.inputs.len());
        let spaces = later.filter(|input| input.action == Action::Space);
        Some(Self { release, presses: spaces.map(|input| input.frame).take(2).collect() })
    }

    /// This trial with press number `index` on `frame`, and none after it.
    pub fn ending_with(&self, index: usize, frame: u32) -> Self {
        let mut presses = self.presses[..index].to_vec();
        presses.push(frame);
        Self { presses, ..*self }
    }
}

/// The world as a scene leaves it, ready for any number of tries.
pub struct Trial<'a> {
    pub start: World,
    least_points: i64,
    progress: &'a Progress,
}

impl<'a> Trial<'a> {
    pub fn after(scene: &Replay, frame: u32, least_points: i64, progress: &'a Progress) -> Self {
        let mut events = Vec::new();
        let mut run = Run::start(scene, &mut events);
        while run.frame() < frame && !progress.is_cancelled() {
            events.clear();
            run.step(&scene.inputs, frame, &mut events);
            progress.reach(run.frame().into());
            progress.wait_for_turn();
        }
        Self { start: run.world, least_points, progress }
    }

    /// Plays `inputs` until all is still, and shows `visit` each frame with its events.
    pub fn run(
        &self,
        start: World,
        inputs: &List<Input>,
        mut visit: impl FnMut(&World, &[Event]),
    ) -> World {
        let mut events = Vec::new();
        let run = Run::resume(start, inputs, &mut events);
        visit(&run.world, &events);
        self.progress.advance();
        play_to_rest(run, inputs, self.progress, |world, events| {
            visit(world, events);
            self.progress.wait_for_turn();
            true
        })
    }

    pub fn inputs_of(&self, play: &Play) -> List<Input> {
        let release = Input { frame: self.start.frame(), action: Action::Release(play.release) };
        let mut frames = play.presses.clone();
        frames.sort_unstable();
        let spaces = frames.into_iter().map(|frame| Input { frame, action: Action::Space });
        [release].into_iter().chain(spaces).collect()
    }

    /// Plays a try, and returns its harm.
    pub fn watch(&self, play: &Play, visit: impl FnMut(&World, &[Event])) -> Harm {
        let end = self.run(self.start.clone(), &self.inputs_of(play), visit);
        Harm::between(self.start.worms(), end.worms())
    }

    pub fn meets_goal(&self, score: Score) -> bool {
        score.points >= self.least_points
    }

    pub fn solves(&self, play: &Play) -> bool {
        self.solves_from(self.start.clone(), play)
    }

    pub fn solves_under(&self, seed: u64, play: &Play) -> bool {
        self.solves_from(self.start.with_seed(seed), play)
    }

    fn solves_from(&self, start: World, play: &Play) -> bool {
        let end = self.run(start, &self.inputs_of(play), |_, _| {});
        let score = Score::between(self.start.worms(), end.worms());
        self.meets_goal(score) && !self.progress.is_cancelled()
    }

    /// Whether `play` would solve it with press number `index` on `frame`. A later press may stay
    /// where it is, move along, or not come at all.
    pub fn solves_with_press_on(&self, play: &Play, index: usize, frame: u32) -> bool {
        let alone = play.ending_with(index, frame);
        let Some(&later) = play.presses.get(index + 1) else {
            return self.solves(&alone);
        };
        let moved_along = frame + (later - play.presses[index]);
        let with_later = |later: u32| self.solves(&alone.ending_with(index + 1, later));
        with_later(moved_along) || (later >= frame && with_later(later)) || self.solves(&alone)
    }

    /// The unbroken run of frames in which press number `index` of a solving `play` solves it.
    pub fn window(&self, play: &Play, index: usize) -> RangeInclusive<u32> {
        let pressed = play.presses[index];
        let solves = |frame: &u32| self.solves_with_press_on(play, index, *frame);
        let first = (self.earliest_press(play, index)..pressed).rev().take_while(solves).last();
        let latest = self.start.frame() + LONGEST_LIFE_FRAMES;
        let last = (pressed + 1..=latest).take_while(solves).last();
        first.unwrap_or(pressed)..=last.unwrap_or(pressed)
    }

    /// The frame nearest to `around`, and within `reach` of it, on which press number `index` would
    /// solve it as the last press.
    pub fn nearest_solving_press(
        &self,
        play: &Play,
        index: usize,
        around: u32,
        reach: u32,
    ) -> Option<u32> {
        let frames = (0..=reach).flat_map(|off| [around.saturating_sub(off), around + off]);
        let mut possible = frames.filter(|&frame| frame >= self.earliest_press(play, index));
        possible.find(|&frame| self.solves(&play.ending_with(index, frame)))
    }

    fn earliest_press(&self, play: &Play, index: usize) -> u32 {
        index.checked_sub(1).map_or(self.start.frame(), |earlier| play.presses[earlier])
    }

    /// The number that a try's animal gets.
    pub fn animal(&self) -> u32 {
        self.start.released()
    }
}

//! A replay that can be seen at any frame, and the only place where a loaded one is edited.

mod address;
mod edit;
mod index;
mod seek;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use address::Address;
pub use edit::Change;
pub use index::Highlight;

use crate::replay::{Replay, Run};
use crate::sim::{Event, Input, World};
use edit::History;
use index::Index;
use seek::Playhead;

pub struct Timeline {
    /// Shared with background work, which keeps the version that it started on.
    replay: Arc<Replay>,
    /// Inputs after this frame are kept but not played, while a new take is about to replace them.
    horizon: Option<u32>,
    index: Index,
    playhead: Playhead,
    history: History,
    revision: u64,
}

impl Timeline {
    pub fn new(replay: Replay) -> Self {
        let index = Index::new(&replay);
        let playhead = Playhead::new(index.nearest(0).clone());
        Self {
            replay: Arc::new(replay),
            horizon: None,
            index,
            playhead,
            history: History::default(),
            revision: 0,
        }
    }

    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The inputs that are played.
    pub fn inputs(&self) -> &[Input] {
        played(&self.replay, self.horizon)
    }

    /// Changes whenever any frame may have, so it can key a cache.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The frame last sought.
    pub fn world(&self) -> &World {
        self.playhead.world()
    }

    /// Any frame will do: past the end the world is at rest.
    pub fn seek(&mut self, frame: u32) -> &World {
        let inputs = played(&self.replay, self.horizon);
        self.index.extend(inputs, frame, usize::MAX);
        self.playhead.seek(&self.index, inputs, frame);
        self.playhead.world()
    }

    /// The world at `frame`, leaving the playhead where it is.
    pub fn peek(&self, frame: u32) -> World {
        self.run_at(frame).world
    }

    fn run_at(&self, frame: u32) -> Run {
        let mut run = self.index.nearest(frame).clone();
        run.advance_to(self.inputs(), frame);
        run
    }

    /// Shows `visit` each frame from `first` on in which something can happen, with its events.
    /// Returns whether it reached the end.
    pub fn visit(
        &self,
        first: u32,
        mut visit: impl FnMut(&World, &[Event]) -> ControlFlow<()>,
    ) -> bool {
        let (inputs, mut events) = (self.inputs(), Vec::new());
        let mut run = match first.checked_sub(1) {
            Some(before) => self.run_at(before),
            None => {
                let run = Run::start_with(&self.replay, self.replay.seed, inputs, &mut events);
                if visit(&run.world, &events).is_break() {
                    return false;
                }
                run
            }
        };
        while !run.is_over(inputs) {
            events.clear();
            run.step(inputs, u32::MAX, &mut events);
            if visit(&run.world, &events).is_break() {
                return false;
            }
        }
        true
    }

    /// Simulates about `animal_ticks` more of the part that isn't indexed yet.
    pub fn index_more(&mut self, animal_ticks: usize) {
        self.index.extend(played(&self.replay, self.horizon), u32::MAX, animal_ticks);
    }

    pub fn index_all(&mut self) {
        self.index_more(usize::MAX);
    }

    /// The last frame that can be sought at once; `None` when every frame can.
    pub fn indexed_up_to(&self) -> Option<u32> {
        let frontier = self.index.frontier();
        (!frontier.is_over(self.inputs())).then(|| frontier.frame())
    }

    /// Where nothing moves any more and no input or mark is left. It grows until all is indexed.
    pub fn last_frame(&self) -> u32 {
        let last_mark =
            self.replay.marks.last().map(|mark| mark.frame).filter(|_| self.horizon.is_none());
        self.last_motion().max(last_mark.unwrap_or(0))
    }

    /// The same without the marks.
    pub fn last_motion(&self) -> u32 {
        self.index.frontier().frame().max(self.inputs().last().map_or(0, |input| input.frame))
    }

    /// A frame that lies `snapshots` stretches of work before `frame`, however much rest is between.
    pub fn work_before(&self, frame: u32, snapshots: usize) -> u32 {
        self.index.frame_before(frame, snapshots)
    }

    /// The weightiest highlight from `first` to `last`.
    pub fn highlight(&self, first: u32, last: u32) -> Option<Highlight> {
        self.index.highlight(first, last)
    }

    /// The first frame that has such a highlight.
    pub fn first(&self, highlight: Highlight) -> Option<u32> {
        self.index.frames_with(highlight).first().copied()
    }

    /// Stops playing the inputs after `frame`, or with `None` plays them all again.
    pub fn set_horizon(&mut self, frame: Option<u32>) {
        let played_before = self.inputs().len();
        self.horizon = frame;
        let first_affected = played_before.min(self.inputs().len());
        if played_before != self.inputs().len() {
            self.invalidate(self.replay.inputs[first_affected].frame);
        }
    }

    /// How many inputs are waiting to give way to a new take.
    pub fn held_back(&self) -> usize {
        self.replay.inputs.len() - self.inputs().len()
    }

    /// Forgets what was simulated from `frame` on. The playhead keeps its frame.
    fn invalidate(&mut self, frame: u32) {
        let shown = self.world().frame();
        self.revision += 1;
        if frame == 0 {
            self.index = Index::new(&self.replay);
        } else {
            self.index.truncate(frame);
        }
        self.playhead = Playhead::new(self.index.nearest(shown).clone());
        self.seek(shown);
    }
}

fn played(replay: &Replay, horizon: Option<u32>) -> &[Input] {
    let count = horizon.map_or(replay.inputs.len(), |horizon| {
        replay.inputs.partition_point(|input| input.frame <= horizon)
    });
    &replay.inputs[..count]
}

//! One try of a replay, which can be seen at any frame. It never changes: an edit makes a new
//! timeline, which keeps the snapshots from before the edit.

mod address;
mod budget;
mod highlight;
mod index;
mod playhead;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

pub use address::Address;
pub use budget::{Budget, Charge};
pub use highlight::Highlight;
pub use playhead::Playhead;

use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Event, FRAMES_PER_SECOND, Input, World};
use highlight::Highlights;
use index::Index;

/// The usual budget for the snapshots of a timeline and of all that are made from it.
const FAMILY_BYTES: usize = 256 << 20;

/// Clones are cheap and share their snapshots, across threads too.
#[derive(Clone)]
pub struct Timeline {
    replay: Arc<Replay>,
    index: Arc<Index>,
    revision: u64,
    progress: Progress,
    /// What the snapshots of timelines that are made from this one are charged to.
    budget: Budget,
    /// See [`Self::hold`].
    held: Arc<OnceLock<Arc<Charge>>>,
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

impl Timeline {
    /// Simulates nothing yet.
    pub fn new(replay: Replay) -> Self {
        let budget = Budget::new(FAMILY_BYTES);
        Self {
            replay: Arc::new(replay),
            index: Arc::new(Index::new(&budget)),
            revision: next_revision(),
            progress: Progress::default(),
            budget,
            held: Arc::default(),
        }
    }

    /// The timeline of a replay that plays as this one does before `first_changed`, or throughout.
    pub fn edited(&self, replay: Replay, first_changed: Option<u32>) -> Self {
        let mut edited = Self { replay: Arc::new(replay), ..self.clone() };
        if let Some(frame) = first_changed {
            edited.index = Arc::new(self.index.before(frame, &self.budget));
            edited.revision = next_revision();
            edited.progress = Progress::default();
        }
        edited
    }

    /// From now on, timelines that are made from this one keep their snapshots within `budget`. So
    /// does this one, unless it shares them with another.
    pub fn charge_to(&mut self, budget: &Budget) {
        if let Some(index) = Arc::get_mut(&mut self.index) {
            index.charge_to(budget);
        }
        self.budget = budget.clone();
    }

    /// Keeps the charge for this replay's own memory for as long as anything made from it lives.
    pub fn hold(&self, charge: Arc<Charge>) {
        self.held.get_or_init(|| charge);
    }

    /// Whether a clone of this timeline, or one that was made from it, is alive.
    pub fn has_relatives(&self) -> bool {
        Arc::strong_count(&self.held) > 1
    }

    /// A try that plays this one's inputs up to `frame`, and none after it.
    pub fn forked_at(&self, frame: u32) -> Self {
        self.continued(self.inputs_up_to(frame), None)
    }

    /// A try that plays the first `kept` of this one's inputs, and then `next`.
    pub fn continued(&self, kept: usize, next: Option<Input>) -> Self {
        let changed = self.inputs().get(kept).into_iter().chain(&next);
        let Some(first_changed) = changed.map(|input| input.frame).min() else {
            return self.clone();
        };
        let inputs = self.inputs().continued(kept, next);
        self.edited(Replay { inputs, ..Replay::clone(&self.replay) }, Some(first_changed))
    }

    /// A clone for a job. Once that is cancelled, every method returns soon, with whatever it has.
    pub fn for_job(&self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self.clone() }
    }

    /// The progress of the job that this timeline is for.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn inputs(&self) -> &List<Input> {
        &self.replay.inputs
    }

    /// How many inputs have acted by the end of `frame`.
    pub fn inputs_up_to(&self, frame: u32) -> usize {
        self.inputs().partition_point(|input| input.frame <= frame)
    }

    /// Timelines with the same revision play the same frames, so it can key a cache.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Any frame will do: past the end the world is at rest.
    pub fn peek(&self, frame: u32) -> World {
        self.run_at(frame).world
    }

    fn run_at(&self, frame: u32) -> Run {
        self.index.extend(&self.replay, frame, &self.progress);
        let mut run = Run::clone(&self.index.nearest(&self.replay, frame));
        self.advance(&mut run, frame);
        run
    }

    fn advance(&self, run: &mut Run, frame: u32) {
        let mut events = Vec::new();
        while run.frame() < frame && !self.progress.is_cancelled() {
            events.clear();
            run.step(self.inputs(), frame, &mut events);
            self.progress.wait_for_turn();
        }
    }

    /// Shows `visit` each frame from `first` on in which something can happen, with its events.
    /// Returns whether it reached the end.
    pub fn visit(
        &self,
        first: u32,
        mut visit: impl FnMut(&World, &[Event]) -> ControlFlow<()>,
    ) -> bool {
        let inputs = self.inputs();
        let mut events = Vec::new();
        let mut run = match first.checked_sub(1) {
            Some(before) => self.run_at(before),
            None => {
                let run = Run::start(&self.replay, &mut events);
                if visit(&run.world, &events).is_break() {
                    return false;
                }
                run
            }
        };
        while !run.is_over(inputs) {
            events.clear();
            run.step(inputs, u32::MAX, &mut events);
            self.progress.wait_for_turn();
            if self.progress.is_cancelled() || visit(&run.world, &events).is_break() {
                return false;
            }
        }
        true
    }

    /// Simulates whatever isn't indexed yet, a slice at a time, while other threads read.
    pub fn index_all(&self) {
        self.index_to(u32::MAX);
    }

    pub fn index_to(&self, frame: u32) {
        self.index.extend(&self.replay, frame, &self.progress);
    }

    /// The last frame that can be sought at once; `None` when every frame can.
    pub fn indexed_up_to(&self) -> Option<u32> {
        match self.index.frontier() {
            Some(frontier) => (!frontier.is_over(self.inputs())).then(|| frontier.frame()),
            None => Some(0),
        }
    }

    /// The world once all has come to rest. This simulates nothing, so it is `None` until that is
    /// indexed: a job can call [`Self::index_all`] first.
    pub fn end(&self) -> Option<World> {
        self.indexed_up_to().is_none().then(|| self.peek(self.last_motion()))
    }

    /// Where nothing moves any more and no input or mark is left. It grows until all is indexed.
    pub fn last_frame(&self) -> u32 {
        self.last_effect().max(self.replay.marks.last().map_or(0, |mark| mark.frame))
    }

    /// The last motion, or a second after the last throw, so that its splash or its dust plays out.
    pub fn last_effect(&self) -> u32 {
        let throw_end = self.index.read_highlights(Highlights::last_throw_end);
        self.last_motion().max(throw_end.map_or(0, |frame| frame + FRAMES_PER_SECOND))
    }

    /// The last frame in which the simulation changes anything, as far as it is indexed.
    pub fn last_motion(&self) -> u32 {
        let indexed = self.index.frontier().map_or(0, |frontier| frontier.frame());
        indexed.max(self.inputs().last().map_or(0, |input| input.frame))
    }

    /// A frame that lies `snapshots` stretches of work before `frame`, however much rest is between.
    pub fn work_before(&self, frame: u32, snapshots: usize) -> u32 {
        self.index_to(frame);
        self.index.frame_before(frame, snapshots)
    }

    /// The weightiest highlight from `first` to `last`, as far as they are indexed.
    pub fn highlight(&self, first: u32, last: u32) -> Option<Highlight> {
        self.index.read_highlights(|highlights| highlights.weightiest(first, last))
    }

    /// The first frame from `frame` on that has such a highlight, of those indexed.
    pub fn next(&self, highlight: Highlight, frame: u32) -> Option<u32> {
        self.index.read_highlights(|highlights| highlights.next(highlight, frame))
    }
}

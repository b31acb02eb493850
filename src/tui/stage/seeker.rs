//! A playhead that follows the clock: at once when that is quick, and otherwise through a job.

use super::clock::{Clock, SeekEpoch};
use super::subjects::{Frames, ShortCut};
use crate::job::{Answering, Asker, Pace, Progress, Query, Question};
use crate::replay::{List, Replay};
use crate::timeline::{Playhead, Timeline};

pub struct Seeker {
    playhead: Playhead,
    seek: Query<Seek>,
    index: Query<IndexOf>,
}

#[derive(Clone, PartialEq)]
struct Seek {
    frames: Frames,
    frame: u32,
    epoch: SeekEpoch,
    from: ShortCut<Playhead>,
}

impl Question for Seek {
    type Answer = Playhead;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Playhead>) -> Playhead {
        let mut playhead = self.from.0.clone();
        playhead.move_to(&self.frames, self.frame, job.progress);
        playhead
    }

    fn is_quick(&self) -> bool {
        self.frames.is_small()
    }
}

/// Its answer goes into the timeline, whose snapshots are shared.
#[derive(Clone, PartialEq)]
struct IndexOf(Frames);

impl Question for IndexOf {
    type Answer = ();
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<()>) {
        self.0.for_job(job.progress).index_all();
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

impl Seeker {
    /// It starts on the bare map, since even frame 0 may take long.
    pub fn new(timeline: &Timeline) -> Self {
        let bare = Replay { inputs: List::default(), ..timeline.replay().clone() };
        let playhead = Playhead::new(Timeline::new(bare), 0);
        Self { playhead, seek: Query::default(), index: Query::default() }
    }

    /// It may be behind the clock, or from before an edit.
    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub fn is_on(&self, timeline: &Timeline) -> bool {
        self.playhead.timeline().revision() == timeline.revision()
    }

    pub fn is_at(&self, timeline: &Timeline, frame: u32) -> bool {
        self.is_on(timeline) && self.playhead.frame() == frame
    }

    /// Returns whether the playhead is there now. It is left alone if getting there takes a job.
    pub fn move_if_quick(&mut self, timeline: &Timeline, frame: u32) -> bool {
        if !self.is_at(timeline, frame) && self.playhead.is_quick_to(timeline, frame) {
            self.playhead.move_to(timeline, frame, &Progress::default());
        }
        self.is_at(timeline, frame)
    }

    pub fn index(&mut self, timeline: &Timeline, asker: &Asker) {
        let is_unfinished = timeline.indexed_up_to().is_some();
        self.index.ask(is_unfinished.then(|| IndexOf(Frames::of(timeline))), asker);
    }

    pub fn follow(&mut self, timeline: &Timeline, clock: &Clock, asker: &Asker) {
        self.index(timeline, asker);
        let frames = Frames::of(timeline);
        // While the clock only runs on, a seek is left to finish, or none ever would.
        let is_still_wanted = |seek: &Seek| seek.frames == frames && seek.epoch == clock.epoch();
        if !self.seek.question().is_some_and(is_still_wanted) {
            self.seek.ask(None, asker);
        }
        self.arrive(asker);
        if self.move_if_quick(timeline, clock.frame()) {
            self.seek.ask(None, asker);
        } else if !self.seek.is_busy() {
            let from = ShortCut(self.playhead.clone());
            let seek = Seek { frames, frame: clock.frame(), epoch: clock.epoch(), from };
            self.seek.ask(Some(seek), asker);
            self.seek.wait(asker);
            self.arrive(asker);
        }
    }

    fn arrive(&mut self, asker: &Asker) {
        self.seek.poll();
        if let Some(playhead) = self.seek.get() {
            self.playhead = playhead.clone();
            self.seek.ask(None, asker);
        }
    }
}

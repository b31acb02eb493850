//! A playhead that follows the clock: at once when that is quick, and otherwise through a job.

use super::{Patience, Playback};
use crate::job::{Job, Progress};
use crate::replay::Replay;
use crate::timeline::{Playhead, Timeline};

pub struct Seeker {
    pub playhead: Playhead,
    seeking: Option<Job<Playhead>>,
    /// The timeline's revision, and the clock's stretch.
    seeking_for: (u64, u64),
    indexing: Option<Job<()>>,
    indexed_revision: Option<u64>,
}

impl Seeker {
    /// It starts on the bare map, since even frame 0 may take long.
    pub fn new(timeline: &Timeline) -> Self {
        let bare = Replay { inputs: Default::default(), ..timeline.replay().clone() };
        Self {
            playhead: Playhead::new(Timeline::new(bare), 0),
            seeking: None,
            seeking_for: (0, 0),
            indexing: None,
            indexed_revision: None,
        }
    }

    pub fn is_at(&self, timeline: &Timeline, frame: u32) -> bool {
        (self.playhead.timeline().revision(), self.playhead.frame()) == (timeline.revision(), frame)
    }

    pub fn is_busy(&self) -> bool {
        self.seeking.is_some() || self.indexing.is_some()
    }

    /// Returns whether there is anything new to draw.
    pub fn sync(&mut self, timeline: &Timeline, clock: &Playback, patience: &mut Patience) -> bool {
        let has_indexed = self.index(timeline, patience);
        let (frame, wanted) = (clock.frame(), (timeline.revision(), clock.stretch()));
        // While the clock only runs on, a seek is left to finish, or none ever would.
        self.seeking.take_if(|_| self.seeking_for != wanted);
        let has_arrived = Job::finish(&mut self.seeking).map(|it| self.playhead = it).is_some();
        if self.is_at(timeline, frame) {
            self.seeking = None;
            return has_indexed || has_arrived;
        }
        if self.playhead.is_quick_to(timeline, frame) {
            self.seeking = None;
            self.playhead.move_to(timeline, frame, &Progress::default());
        } else if self.seeking.is_none() {
            let (mut playhead, timeline) = (self.playhead.clone(), timeline.clone());
            self.seeking_for = wanted;
            self.seeking = Some(Job::start(move |progress| {
                playhead.move_to(&timeline, frame, progress);
                playhead
            }));
            if let Some(playhead) = patience.wait(&mut self.seeking) {
                self.playhead = playhead;
            }
        }
        true
    }

    /// Returns whether it has just finished.
    fn index(&mut self, timeline: &Timeline, patience: &mut Patience) -> bool {
        if self.indexed_revision.replace(timeline.revision()) != Some(timeline.revision()) {
            let timeline = timeline.indexed_up_to().map(|_| timeline.clone());
            self.indexing =
                timeline.map(|it| Job::start(move |progress| it.for_job(progress).index_all()));
            if patience.is_ample() {
                return patience.wait(&mut self.indexing).is_some();
            }
        }
        Job::finish(&mut self.indexing).is_some()
    }
}

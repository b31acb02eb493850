//! Keeping the list of what was open lately: in memory at once, and in its file soon after.

use std::time::Duration;

use crate::job::{Job, Pace};
use crate::replay::Source;
use crate::tui::layers::start::{Opened, Recent, RecentFile, Reopenable};
use crate::tui::stage::Stage;

/// On the way out, a write that is under way is waited for this long.
const LAST_WAIT: Duration = Duration::from_secs(1);

/// The list is only a convenience, so a failure to read or write it is never reported.
pub struct RecentKeeper {
    file: RecentFile,
    known: Recent,
    /// Where the open document came from.
    source: Option<Source>,
    /// The frame at which to go on with it.
    frame: Option<u32>,
    /// What has yet to be written. At first it is empty, and still makes the file.
    unwritten: Option<Vec<Opened>>,
    job: Option<Job<()>>,
    has_been_listed: bool,
    has_been_updated: bool,
}

impl RecentKeeper {
    /// Reads the file, which is small, so that the first screen has it.
    pub fn new(file: RecentFile) -> Self {
        let known = file.read().unwrap_or_default();
        let unwritten = (!file.is_there()).then(Vec::new);
        Self {
            file,
            known,
            source: None,
            frame: None,
            unwritten,
            job: None,
            has_been_listed: false,
            has_been_updated: false,
        }
    }

    pub fn list(&mut self) -> Recent {
        self.has_been_listed = true;
        self.note_what_is_open();
        self.known.clone()
    }

    /// Whether the user has been to the start screen, and so would go back to it.
    pub fn has_been_listed(&self) -> bool {
        self.has_been_listed
    }

    /// Whether the viewer is only just starting.
    pub fn has_seen_nothing(&self) -> bool {
        !self.has_been_updated
    }

    pub fn update(&mut self, stage: &Stage) {
        self.has_been_updated = true;
        let source = stage.open_document().provenance().source();
        if source != self.source.as_ref() {
            self.note_what_is_open();
            self.source = source.cloned();
            self.frame = None;
            self.note_what_is_open();
        }
        if !stage.has_scratch() {
            let frame = stage.playback.clock().frame();
            self.frame = (frame > 0 && frame < stage.playback.last_frame()).then_some(frame);
        }

        Job::finish(&mut self.job);
        if self.job.is_none()
            && let Some(news) = self.unwritten.take()
        {
            let file = self.file.clone();
            self.job =
                Some(stage.asker().workers().start(Pace::Task, move |_| drop(file.add(news))));
        }
    }

    fn note_what_is_open(&mut self) {
        if let Some(place) = self.source.as_ref().and_then(Reopenable::of) {
            let opened = Opened::now(place, self.frame);
            self.known.note(opened.clone());
            self.unwritten.get_or_insert_default().push(opened);
        }
    }
}

impl Drop for RecentKeeper {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        Job::finish_within(&mut self.job, LAST_WAIT);
        self.note_what_is_open();
        if let Some(news) = self.unwritten.take() {
            let _ = self.file.add(news);
        }
    }
}

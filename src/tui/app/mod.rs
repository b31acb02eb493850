//! The viewer's state, and what each action does to it. Nothing here touches the terminal or reads
//! a clock.

mod aim;
mod disk;
mod editing;
mod files;
mod insight;
mod listing;
mod looking;
mod mouse;
mod pencil;
mod popup;
mod prompt;
mod recording;
mod stage;
mod tasks;
mod transport;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::layout::Rect as Area;

pub use insight::Insight;
pub use listing::{Row, Tense};
pub use popup::Popup;
pub use prompt::Prompt;
pub use recording::{Recorder, Tool};

use super::drafts::Drafts;
use super::editable::Editable as Timeline;
use super::input::{Key, UserInput};
use super::keys::{self, Action, Context};
use super::layout::Layout;
use super::playback::{Playback, Seen};
use super::{Document, Start};
use crate::file::Access;
use crate::scene::{Glyphs, subject};
use crate::sim::{Animal, World};

/// How often background work is looked in on.
const POLL: Duration = Duration::from_millis(15);

pub struct App {
    pub document: Document,
    pub playback: Playback,
    /// `None` while only watching.
    pub recorder: Option<Recorder>,
    pub panel: Panel,
    pub popup: Option<Popup>,
    pub notice: Option<Notice>,
    pub glyphs: Glyphs,
    pub layout: Layout,
    pub stage: stage::Stage,
    pub insight: Insight,
    pub listing: listing::Listing,
    pub tasks: tasks::Tasks,
    pub disk: disk::Disk,
    /// Set by the link.
    pub dropping_pictures: bool,
    /// Something has changed since the last picture.
    pub stale: bool,
    pub request: Option<Request>,
    drag: Option<mouse::Drag>,
    /// A jump made before the end was known, to be pulled back if it proves to be past it.
    provisional: Option<Seen>,
    /// The moment being handled, and where the user believes playback to be at it.
    now: Instant,
    believed: Seen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Events,
    Inputs { selected: usize },
    Hidden,
}

/// It stays until the next key. Only during playback does it time out: a paused viewer is silent.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    since: Instant,
}

pub use super::viewer::Request;

impl App {
    pub fn new(start: Start, drafts: Drafts, glyphs: Glyphs, window: Area, now: Instant) -> Self {
        let Start { document, frame, paused, folder, access } = start;
        let playback = Playback::default();
        let mut app = Self {
            document,
            believed: playback.picture(),
            playback,
            recorder: None,
            panel: Panel::Events,
            popup: None,
            notice: None,
            glyphs,
            layout: Layout { whole: window, ..Layout::default() },
            stage: stage::Stage::default(),
            insight: Insight::default(),
            listing: listing::Listing::default(),
            tasks: tasks::Tasks::default(),
            disk: disk::Disk::new(access, drafts, folder.clone(), now),
            dropping_pictures: false,
            stale: true,
            request: None,
            drag: None,
            provisional: None,
            now,
        };
        app.begin(frame, paused || folder.is_some());
        if folder.is_some() {
            app.browse(true);
        }
        app.prepare();
        app
    }

    pub fn timeline(&self) -> &Timeline {
        &self.document.timeline
    }

    /// At the frame on show.
    pub fn world(&self) -> &World {
        self.timeline().world()
    }

    pub fn subject(&self) -> Option<&Animal> {
        subject(self.world(), self.stage.pinned)
    }

    pub fn access(&self) -> &Access {
        &self.disk.access
    }

    /// The contexts in force, the most particular first.
    pub fn contexts(&self) -> Vec<Context> {
        if self.popup.is_some() {
            return vec![Context::List, Context::Always];
        }
        let in_force = [
            (Context::Inputs, matches!(self.panel, Panel::Inputs { .. })),
            (Context::Pencil, self.pencil().is_some()),
            (Context::Aiming, self.is_aiming()),
            (Context::Recording, self.recorder.is_some()),
            (Context::Viewer, true),
            (Context::Always, true),
        ];
        in_force.into_iter().filter_map(|(context, holds)| holds.then_some(context)).collect()
    }

    /// `seen` is the picture that was on the user's screen at the time.
    pub fn handle(&mut self, input: UserInput, seen: Option<Seen>, now: Instant) {
        self.now = now;
        self.believed = self.playback.as_believed(seen);
        match input {
            UserInput::Key(key) => {
                self.notice = None;
                self.press(key);
            }
            UserInput::Paste(_) => {}
            UserInput::Mouse(gesture, at) => self.point(gesture, at),
        }
        self.stale = true;
        self.settle();
    }

    fn press(&mut self, key: Key) {
        if self.popup_takes(key) {
            return;
        }
        match keys::action_for(key, &self.contexts()) {
            Some(Action::Play(action)) => self.play(action),
            Some(Action::Look(action)) => self.look(action),
            Some(Action::Take(action)) => self.take(action),
            Some(Action::Adjust(action)) => self.adjust(action),
            Some(Action::Edit(action)) => self.edit(action),
            Some(Action::Session(action)) => self.session(action),
            Some(Action::List(action)) => self.move_in_popup(action),
            None => {}
        }
    }

    pub fn resize(&mut self, window: Area) {
        self.layout.whole = window;
        self.lay_out();
        self.stale = true;
    }

    /// Lets time pass: the clock, a slice of indexing, background work and the disk.
    pub fn advance(&mut self, now: Instant) {
        const NOTICE_TIME: Duration = Duration::from_secs(6);
        self.now = now;
        let before = self.playback.picture();
        self.run_clock();
        self.stale |= self.playback.picture() != before;
        if self.playback.is_playing() {
            self.notice.take_if(|notice| now - notice.since > NOTICE_TIME);
        }
        self.poll_tasks();
        self.poll_disk();
        self.settle();
    }

    pub fn is_busy(&self) -> bool {
        let previewing =
            matches!(&self.popup, Some(Popup::Browser(browser)) if browser.is_loading());
        previewing || self.tasks.are_running() || self.timeline().indexed_up_to().is_some()
    }

    /// When [`Self::advance`] next has something to do; `None` if only the user can change anything.
    pub fn next_wake(&self) -> Option<Instant> {
        let busy = self.is_busy().then(|| {
            if self.timeline().indexed_up_to().is_some() { self.now } else { self.now + POLL }
        });
        [self.playback.next_change(self.now), busy, self.next_disk_work()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Brings everything that the views read up to date.
    pub fn prepare(&mut self) -> &Self {
        self.update_insight();
        self.update_fan();
        self.compose();
        self.update_listing();
        self.stale = false;
        self
    }

    /// A stopped process can be killed without warning, and its clock would run on meanwhile.
    pub fn prepare_to_suspend(&mut self) {
        self.playback.pause_at(self.playback.frame());
        if let Err(error) = self.rescue() {
            self.warn(error.summary());
        }
    }

    /// Writes unsaved work to the state folder at once, and says where it is.
    pub fn rescue(&mut self) -> crate::file::Result<Option<PathBuf>> {
        self.disk.rescue(&self.document)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false, since: self.now });
        self.stale = true;
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true, since: self.now });
        self.stale = true;
    }
}

//! One person's view: a stage, exactly one mode, and a stack of layers over it. Nothing here touches
//! the terminal or reads a clock.
//!
//! `update` is the one way in which it changes, and `draw` changes nothing. `dispatch` takes a key to
//! the handler of its command, and `steps` takes the steps that handlers return.

mod close_up;
mod commands;
mod dispatch;
mod draw;
mod files;
mod full;
mod gestures;
mod handlers;
mod header;
mod held;
#[cfg(test)]
mod inspect;
mod mode_stack;
mod mouse;
mod needs;
mod notice;
mod opening;
mod picture;
mod progress;
mod recent;
mod screen;
mod sharing;
mod space_row;
mod start;
mod steps;
mod timeline;
mod update;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Waker;
use std::time::Instant;

use ratatui::layout::Rect as Area;

pub use super::stage::Seen;
pub use crate::document::Rescued;
pub use screen::Drawn;
pub use sharing::{Broadcast, Door, Gate, Hosting, Invite, Joining, Visitor, WayToJoin};
pub use start::{Start, Visit};

use super::keys::input::UserInput;
use super::layers::library::Library;
use super::layers::menu::TypedCommands;
use super::layers::{Layer, Step};
use super::stage::{Bounds, Settings, Stage};
use super::task::Tasks;
use super::widgets::buttons::Clicks;
use crate::ansi::{Abilities, Glyphs};
use crate::document::Disk;
use crate::job::Asker;
use crate::replay::ChecksumResult;
use files::Files;
use full::HeldUp;
use gestures::Gestures;
use header::Status;
use held::HeldKey;
use mode_stack::ModeStack;
use mouse::Grip;
use notice::Notice;
use progress::ProgressKeeper;
use recent::RecentKeeper;
use screen::Screen;
use sharing::Sharing;

pub struct Viewer {
    stage: Stage,
    modes: ModeStack,
    layers: Vec<Box<dyn Layer>>,
    screen: Screen,
    files: Files,
    library: Rc<RefCell<Library>>,
    tasks: Tasks,
    progress: ProgressKeeper,
    /// A visitor, and a read-only viewer, have none.
    recent: Option<RecentKeeper>,
    sharing: Sharing,
    /// What the checksums say, if there is something to tell.
    verdict: Option<ChecksumResult>,
    notice: Option<Notice>,
    /// It is set only while a step is being taken.
    held_up: Option<HeldUp>,
    requests: VecDeque<Request>,
    history: TypedCommands,
    grip: Grip,
    held: HeldKey,
    gestures: Gestures,
    /// What can be clicked on the screen that was last shown. It is emptied when that has gone.
    clicks: Clicks,
    /// Inputs that came while an edit was being worked out. They act in order, once it is made.
    typed_ahead: VecDeque<UserInput>,
    needs_drawing: bool,
    #[cfg(test)]
    refusals: usize,
}

/// Why the viewer is updated.
pub enum Cause {
    /// Time has passed, or background work has woken the loop.
    Time,
    /// The user did that, while their screen showed that position.
    Input(UserInput, Option<Seen>),
}

/// What only the terminal's owner can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
    /// Puts the text on the clipboard of the user's own machine.
    Copy(String),
}

impl Viewer {
    pub fn new(start: Start, glyphs: Glyphs, window: Area, now: Instant) -> Self {
        let visit = start.visit.as_ref();
        let settings = Settings {
            glyphs,
            is_plain: start.is_plain,
            drill_seed: start.drill_seed,
            drill_rules: start.drill_rules,
            ..Settings::default()
        };
        let bounds =
            visit.map(|visit| Bounds { limits: visit.limits, budget: visit.budget.clone() });
        let asker = Asker::new(start.workers.clone(), start.waiting);
        let watch_from = visit.is_none().then_some(now);
        let disk = Disk::new(start.access.clone(), start.workers, start.drafts, watch_from);
        let mut viewer = Self {
            stage: Stage::new(start.document, settings, bounds, now, asker),
            modes: ModeStack::default(),
            layers: Vec::new(),
            screen: Screen::new(window),
            files: Files::new(disk, visit),
            library: Rc::new(RefCell::new(Library::new(start.folder, start.access))),
            tasks: Tasks::default(),
            progress: ProgressKeeper::new(start.progress),
            recent: start.recent.map(RecentKeeper::new),
            sharing: Sharing::new(start.door, visit.map(|visit| &visit.visitor)),
            verdict: None,
            notice: None,
            held_up: None,
            requests: VecDeque::new(),
            history: TypedCommands::default(),
            grip: Grip::default(),
            held: HeldKey::default(),
            gestures: Gestures::default(),
            clicks: Clicks::default(),
            typed_ahead: VecDeque::new(),
            needs_drawing: true,
            #[cfg(test)]
            refusals: 0,
        };
        viewer.start_document(start.frame, start.paused);
        let read = viewer.progress.read();
        viewer.perform(read);
        if let Some(command) = start.command {
            viewer.perform(Step::Run(command));
        }
        if let Some(hosting) = start.hosting {
            viewer.sharing.host(hosting, viewer.stage.asker().workers());
            viewer.sharing.show_card();
        }
        viewer.update(Cause::Time, now);
        viewer
    }

    fn status(&self) -> Status<'_> {
        Status {
            files: &self.files,
            tasks: &self.tasks,
            sharing: &self.sharing,
            verdict: self.verdict,
        }
    }

    /// Background work wakes the loop through `waker`.
    pub fn wake_with(&mut self, waker: Waker) {
        self.stage.asker().workers().wake_with(waker);
    }

    /// The screens from now on are for a terminal that can do that.
    pub fn draw_for(&mut self, abilities: Abilities) {
        self.stage.settings.abilities = abilities;
    }

    pub fn needs_drawing(&self) -> bool {
        self.needs_drawing
    }

    pub fn is_sharing(&self) -> bool {
        self.sharing.is_host()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(text.into(), false, self.stage.playback.now()));
        self.needs_drawing = true;
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(text.into(), true, self.stage.playback.now()));
        self.needs_drawing = true;
    }

    /// The terminal is sent ASCII for arrows, whatever the glyphs.
    pub fn do_without_arrows(&mut self) {
        self.stage.settings.lacks_arrows = true;
    }
}

/// What tests and benchmarks look at.
#[cfg(any(test, feature = "bench-internals"))]
impl Viewer {
    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }
}

//! One person's view: a stage, exactly one mode, and a stack of layers over it. Nothing here touches
//! the terminal or reads a clock.
//!
//! This file has the viewer's life: inputs, time and screens. `dispatch` takes an input to the
//! handler of its command, and `steps` takes the steps that handlers return.

mod commands;
mod dispatch;
mod files;
mod full;
mod header;
mod held;
#[cfg(test)]
mod inspect;
mod mode_stack;
mod mouse;
mod needs;
mod notice;
mod picture;
mod progress;
mod screen;
mod sharing;
mod start;
mod steps;
mod timeline;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Waker;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};

pub use super::stage::Seen;
pub use crate::document::Rescued;
pub use sharing::{Broadcast, Door, Hosting, Joining, Visitor};
pub use start::{Start, Visit};

use super::keys::input::{Key, UserInput};
use super::keys::{self, Always, Command, Hint};
use super::layers::library::Library;
use super::layers::menu::History;
use super::layers::{Layer, Step};
use super::stage::{Bounds, Declared, Settings, Stage};
use super::task::{Tasks, Work};
use crate::ansi::{Abilities, Glyphs};
use crate::document::Disk;
use crate::job::Asker;
use crate::replay::ChecksumResult;
use crate::scene::LandOnScreen;
use files::Files;
use full::HeldUp;
use header::Status;
use held::HeldKey;
use mode_stack::ModeStack;
use mouse::Grip;
use needs::Circumstances;
use notice::Notice;
use progress::Progress;
use screen::{Bars, Contents, Screen};
use sharing::Sharing;

/// A loop that comes back this much later than it was asked to has been stopped.
const STALL: Duration = Duration::from_secs(1);
/// A percentage on the screen is drawn again this often.
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// The same for a visitor who only waits. A crowd that waits on heavy replays would otherwise fill
/// the server's cores with screens.
const VISITORS_PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// So many inputs can wait behind an edit. One more waits for the edit itself.
const MOST_TYPED_AHEAD: usize = 1000;

pub struct Viewer {
    stage: Stage,
    modes: ModeStack,
    layers: Vec<Box<dyn Layer>>,
    screen: Screen,
    files: Files,
    library: Rc<RefCell<Library>>,
    tasks: Tasks,
    progress: Progress,
    sharing: Sharing,
    /// What the checksums say, if there is something to tell.
    verdict: Option<ChecksumResult>,
    notice: Option<Notice>,
    /// It is set only while a step is being taken.
    held_up: Option<HeldUp>,
    requests: VecDeque<Request>,
    history: History,
    grip: Grip,
    held: HeldKey,
    /// When a button was last clicked, and what it did.
    last_click: Option<(Command, Instant)>,
    /// Inputs that came while an edit was being worked out. They act in order, once it is made.
    typed_ahead: VecDeque<UserInput>,
    needs_drawing: bool,
    #[cfg(test)]
    refusals: usize,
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

/// What goes with a screen, besides its cells.
#[derive(Clone)]
pub struct Drawn {
    pub shows: Seen,
    /// Where text is being typed.
    pub caret: Option<Position>,
    pub land: LandOnScreen,
    pub glyphs: Glyphs,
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
            files: Files::new(disk, visit.map(|visit| visit.opener.clone())),
            library: Rc::new(RefCell::new(Library::new(start.folder, start.access))),
            tasks: Tasks::default(),
            progress: Progress::new(start.progress),
            sharing: Sharing::new(start.door, visit.map(|visit| &visit.visitor)),
            verdict: None,
            notice: None,
            held_up: None,
            requests: VecDeque::new(),
            history: History::default(),
            grip: Grip::default(),
            held: HeldKey::default(),
            last_click: None,
            typed_ahead: VecDeque::new(),
            needs_drawing: true,
            #[cfg(test)]
            refusals: 0,
        };
        viewer.start_document(start.frame, start.paused);
        let read = viewer.progress.read(&mut viewer.stage);
        viewer.perform(read);
        if let Some(command) = start.command {
            viewer.perform(Step::Run(command));
        }
        if let Some(hosting) = start.hosting {
            let greeting = viewer.sharing.host(hosting, viewer.stage.asker().workers());
            viewer.say(greeting);
        }
        viewer.advance(now);
        viewer.prepare();
        viewer
    }

    /// `seen` is what the user's screen showed at the time.
    pub fn handle(&mut self, input: UserInput, seen: Option<Seen>, now: Instant) {
        self.needs_drawing = true;
        self.stage.playback.note_input(seen, now);
        if self.typed_ahead.len() == MOST_TYPED_AHEAD {
            self.finish_editing();
        }
        if !self.tasks.is_running(Work::Editing) {
            self.act_on(input);
        } else if input == UserInput::Key(Key::Esc) {
            self.typed_ahead.clear();
            self.tasks.stop(Work::Editing);
            self.say("Stopped editing. Nothing was changed, and the keys since then were dropped.");
        } else {
            self.typed_ahead.push_back(input);
        }
    }

    fn act_on(&mut self, input: UserInput) {
        let epoch = self.stage.playback.clock().epoch();
        let edition = self.stage.open_document().edition();
        let was_following = self.sharing.is_following();
        self.stage.playback.look_back();
        match input {
            UserInput::Key(key) => self.press(key),
            UserInput::Paste(text) => self.paste(&text),
            UserInput::Mouse(gesture, at) => self.point(gesture, at),
        }
        let has_left_the_replay = self.stage.open_document().edition() != edition
            || self.stage.playback.is_open_ended()
            || self.stage.has_scratch()
            || self.tasks.is_running(Work::Editing);
        let has_moved = was_following && self.stage.playback.clock().epoch() != epoch;
        if has_left_the_replay || has_moved {
            self.go_alone(has_left_the_replay);
        }
        self.catch_up();
    }

    /// A visitor has moved in time, or has begun to change the replay.
    fn go_alone(&mut self, leaves_the_replay: bool) {
        self.sharing.stop_following(leaves_the_replay);
        if self.stage.playback.clock().is_driven() {
            self.stage.playback.pause();
        }
    }

    /// Lets time pass, and takes in what background work has finished.
    pub fn advance(&mut self, now: Instant) {
        let playback = &mut self.stage.playback;
        let before = playback.clock().position();
        let due = playback.clock().next_change(playback.now());
        if playback.is_open_ended() && due.is_some_and(|due| now > due + STALL) {
            playback.go(before.frame, false);
            self.say("Paused, since the viewer was held up. p goes on.");
        }
        self.stage.playback.advance(now);
        let clock = self.stage.playback.clock();
        let has_ended = before.playing && !clock.is_playing() && !clock.is_backward();
        self.needs_drawing |= clock.position() != before;
        if clock.is_playing() {
            self.notice.take_if(|notice| notice.is_old(now));
        }
        if has_ended {
            let next = commands::open::play_on(&mut self.library.borrow_mut(), &self.stage);
            self.perform(next);
        }
        self.needs_drawing |= self.stage.asker().workers().take_news();
        if let Some(step) = self.sharing.catch_up(&mut self.stage) {
            self.needs_drawing = true;
            self.perform(step);
        }
        self.catch_up();
        self.act_on_typed_ahead();
        self.needs_drawing |= self.is_showing_progress();
        self.sharing.publish(&self.stage);
    }

    fn act_on_typed_ahead(&mut self) {
        while !self.tasks.is_running(Work::Editing)
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.act_on(input);
        }
    }

    fn finish_editing(&mut self) {
        while let Some(outcome) = self.tasks.finish_editing(&self.stage) {
            self.take_outcome(outcome);
            self.act_on_typed_ahead();
        }
    }

    /// Acts on what tasks and the disk have to tell, and lets the mode and the layers ask anew.
    fn catch_up(&mut self) {
        self.settle();
        while let Some(outcome) = self.tasks.next_outcome(&self.stage) {
            self.take_outcome(outcome);
        }
        self.poll_disk();
        loop {
            match self.modes.active_mut().update(&self.stage) {
                Step::Stay => break,
                step => self.perform(step),
            }
        }
        let written = self.progress.update(&mut self.stage);
        self.perform(written);
        self.update_layers();
        if self.layers.is_empty() {
            self.files.withdraw_offer();
        }
    }

    fn update_layers(&mut self) {
        for layer in &mut self.layers {
            self.needs_drawing |= layer.update(&self.stage);
        }
    }

    /// Makes the stage match what the modes declare.
    fn settle(&mut self) {
        let mode = self.modes.active();
        let mut plays = mode.plays(&self.stage);
        // A mode that is opened over a scratch document works on that one.
        plays.scratch = self.modes.all().find_map(|mode| mode.plays(&self.stage).scratch);
        self.stage.declare(Declared {
            plays,
            focus: self.stage.focus(),
            aim: self.modes.all().find_map(|mode| mode.aim()),
            host: self.sharing.followed(),
        });
        self.stage.set_focus(mode.focus(&self.stage));
    }

    /// Brings everything that a screen shows up to date.
    fn prepare(&mut self) {
        self.settle();
        self.stage.update_answers();
        self.screen.arrange(&mut self.stage, self.modes.active(), self.grip);
    }

    pub fn draw(&mut self, buffer: &mut Buffer, link_is_slow: bool, abilities: Abilities) -> Drawn {
        self.stage.settings.abilities = abilities;
        self.prepare();
        // The mode may ask about what has just been worked out.
        self.catch_up();
        let contexts = self.contexts();
        let bars = self.bars();
        let contents = Contents {
            stage: &self.stage,
            mode: self.modes.active_mut(),
            layers: &mut self.layers,
            contexts: &contexts,
            bars,
            status: Status {
                files: &self.files,
                tasks: &self.tasks,
                sharing: &self.sharing,
                verdict: self.verdict,
            },
            notice: self.notice.as_ref(),
            link_is_slow,
        };
        let (caret, land) = self.screen.draw(contents, buffer);
        self.needs_drawing = false;
        // What was drawn may call for more work, as when a list has turned a page.
        self.update_layers();
        self.stage.asker().start_screen();
        let mut shows = self.stage.playback.clock().position();
        if shows.playing {
            shows.frame = self.stage.world().frame();
        }
        Drawn { shows, caret, land, glyphs: self.stage.settings.glyphs }
    }

    fn circumstances(&self) -> Circumstances<'_> {
        Circumstances { stage: &self.stage, files: &self.files, sharing: &self.sharing }
    }

    /// The buttons of the mode or the top layer, without those that can't be used now.
    fn bars(&self) -> Bars {
        let mode = self.modes.active();
        let toolbar = mode.toolbar(&self.stage);
        let menu = Hint::new(Always::Menu, "Menu");
        let (hints, last) = match self.layers.last() {
            Some(layer) if layer.page().is_some() => (layer.hints(), vec![menu]),
            Some(layer) => return Bars { toolbar, first: layer.hints(), last: Vec::new() },
            None if self.modes.is_only_watching() && self.screen.layout().window.width >= 100 => (
                mode.hints(&self.stage),
                vec![menu, Hint::new(Always::Help, "Help"), Hint::new(Always::Quit, "Quit")],
            ),
            None => (mode.hints(&self.stage), vec![menu]),
        };
        let may_write = self.files.access().may_write();
        let allowed = |hint: Hint| match hint.command {
            Command::Always(Always::Save) if !may_write => Hint::new(keys::Files::Copy, "Copy"),
            _ => hint,
        };
        let contexts = self.contexts();
        let follow = Hint::new(keys::Files::Follow, "Follow");
        let hints = [follow, Hint::new(keys::Files::Class, "Results")]
            .into_iter()
            .chain(hints)
            .map(allowed);
        let first = hints.filter(|hint| self.circumstances().is_offered(&hint.command, &contexts));
        Bars { toolbar, first: first.collect(), last }
    }

    fn progress_period(&self) -> Duration {
        let only_waits = self.files.is_visitor() && !self.modes.active().is_moving(&self.stage);
        if only_waits { VISITORS_PROGRESS_PERIOD } else { PROGRESS_PERIOD }
    }

    fn is_showing_progress(&self) -> bool {
        let status = Status {
            files: &self.files,
            tasks: &self.tasks,
            sharing: &self.sharing,
            verdict: None,
        };
        self.modes.active().is_moving(&self.stage) || !status.work(&self.stage).is_empty()
    }

    /// When [`Self::advance`] next has something to do; `None` if only the user or a job can
    /// change anything.
    pub fn next_wake(&self) -> Option<Instant> {
        let now = self.stage.playback.now();
        let wakes = [
            self.stage.playback.clock().next_change(now),
            self.files.disk.next_wake(self.stage.open_document()),
            self.is_showing_progress().then(|| now + self.progress_period()),
        ];
        wakes.into_iter().chain(self.layers.iter().map(|layer| layer.next_wake())).flatten().min()
    }

    /// Background work wakes the loop through `waker`.
    pub fn wake_with(&mut self, waker: Waker) {
        self.stage.asker().workers().wake_with(waker);
    }

    pub fn resize(&mut self, window: Area) {
        self.screen.resize(window);
        self.needs_drawing = true;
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

    /// A stopped process can be killed without warning, and its clock would run on meanwhile.
    pub fn prepare_to_suspend(&mut self) {
        let frame = self.stage.playback.clock().frame();
        self.stage.playback.go(frame, false);
        if let Err(error) = self.rescue() {
            self.warn(error.summary());
        }
    }

    /// Writes unsaved work at once, without simulating anything.
    pub fn rescue(&mut self) -> crate::file::Result<Option<Rescued>> {
        self.finish_editing();
        self.files.disk.rescue(self.stage.open_document())
    }
}

/// What tests and benchmarks look at.
#[cfg(any(test, feature = "bench-internals"))]
impl Viewer {
    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }
}

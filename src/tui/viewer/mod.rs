//! One person's view: a player, exactly one mode, and a stack of layers over it. Nothing here
//! touches the terminal or reads a clock.

mod commands;
mod dispatch;
mod header;
mod mouse;
mod screen;
mod timeline;

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect as Area};

pub use super::player::{Request, Seen};
pub use crate::document::Rescued;

use super::keys::input::UserInput;
use super::keys::{Always, Edit, Play};
use super::layers::question::Question;
use super::layers::{Layer, Step, saving};
use super::modes::{Mode, Watch};
use super::player::{News, POLL, Player, Start};
use super::widgets::layout::{Layout, Wants};
use super::widgets::timeline::Axis;
use crate::scene::Glyphs;
use crate::timeline::Address;

/// A loop that comes back this much later than it was asked to has been stopped.
const STALL: Duration = Duration::from_secs(1);

pub struct Viewer {
    pub(super) player: Player,
    pub(super) mode: Box<dyn Mode>,
    /// The modes that Esc leads back through, the nearest last.
    came_from: Vec<Box<dyn Mode>>,
    pub(super) layers: Vec<Box<dyn Layer>>,
    /// The mode or a layer has a job running.
    has_jobs: bool,
    wants: Wants,
    pub(super) layout: Layout,
    pub(super) axis: Axis,
    drag: Option<mouse::Drag>,
    held: Option<dispatch::HeldKey>,
}

/// What goes with a screen, besides its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawn {
    pub shows: Seen,
    /// Where text is being typed.
    pub caret: Option<Position>,
    pub glyphs: Glyphs,
}

impl Viewer {
    pub fn new(mut start: Start, glyphs: Glyphs, window: Area, now: Instant) -> Self {
        let (frame, paused, command) = (start.frame, start.paused, start.command.take());
        let wants = Wants { window, ..Wants::default() };
        let mut viewer = Self {
            player: Player::new(start, glyphs, now),
            mode: Box::<Watch>::default(),
            came_from: Vec::new(),
            layers: Vec::new(),
            has_jobs: false,
            layout: Layout::new(wants),
            wants,
            axis: Axis::default(),
            drag: None,
            held: None,
        };
        viewer.begin(frame, paused);
        if let Some((action, argument)) = command {
            viewer.perform(Step::Run(action, argument));
        }
        viewer.advance(now);
        viewer.prepare();
        viewer
    }

    /// For a document that has just been opened. A map opens for recording.
    fn begin(&mut self, frame: Option<Address>, paused: bool) {
        self.mode.abandon(&mut self.player);
        (self.mode, self.came_from, self.layers) =
            (Box::<Watch>::default(), Vec::new(), Vec::new());
        let records = self.player.document.provenance.is_new_take();
        if records {
            self.perform(Step::Run(Edit::Record.into(), None));
        }
        let player = &mut self.player;
        let frame = frame.map_or(0, |frame| frame.resolve(0, player.last_frame()));
        player.go(frame, !paused && !records);
    }

    /// `seen` is what the user's screen showed at the time.
    pub fn handle(&mut self, input: UserInput, seen: Option<Seen>, now: Instant) {
        let player = &mut self.player;
        player.finish_editing();
        (player.now, player.seen, player.needs_drawing) =
            (now, player.playback.as_seen(seen), true);
        let before = (player.playback.stretch(), player.edition());
        match input {
            UserInput::Key(key) => self.press(key),
            UserInput::Paste(text) => self.paste(&text),
            UserInput::Mouse(gesture, at) => self.point(gesture, at),
        }
        let has_changed_the_replay = self.player.edition() != before.1
            || !self.came_from.is_empty() && self.player.playback.runs_past_end;
        if has_changed_the_replay || self.player.playback.stretch() != before.0 {
            self.player.go_alone(has_changed_the_replay);
        }
        self.player.sync_playhead();
        self.catch_up();
    }

    /// Background work wakes the loop through `waker`.
    pub fn wake_with(&mut self, waker: std::task::Waker) {
        self.player.workers().wake_with(waker);
    }

    pub fn resize(&mut self, window: Area) {
        (self.wants.window, self.player.needs_drawing) = (window, true);
        self.layout = Layout::new(self.wants);
    }

    /// Lets time pass, and takes in what background work has finished.
    pub fn advance(&mut self, now: Instant) {
        let (playback, since) = (&self.player.playback, self.player.now);
        if playback.runs_past_end
            && playback.next_change(since).is_some_and(|due| now > due + STALL)
        {
            self.player.playback.pause_at(playback.frame());
            self.player.say(format!(
                "Paused, since the viewer was held up. {} goes on.",
                self.key_for(Play::Toggle)
            ));
        }
        self.player.advance(now);
        self.catch_up();
    }

    /// Acts on the player's news, and lets the mode and the top layer look in on their jobs.
    fn catch_up(&mut self) {
        while let Some(news) = self.player.take_news() {
            let step = match news {
                News::Opened(frame) => {
                    self.begin(frame, frame.is_some());
                    Step::Stay
                }
                News::OpenFailed(text) => {
                    Question::new("That can't be opened", text).ask(&mut self.player)
                }
                News::Saved(super::player::AfterSave::Stay) => Step::Stay,
                News::Saved(after) => saving::leave_for(&mut self.player, after),
                News::SaveFailed(text, after) => saving::failed(text, after).ask(&mut self.player),
                News::Drill(kind) => {
                    self.layers.clear();
                    let entered = self.enter_mode(Always::Drill.into(), kind.as_deref());
                    entered.unwrap_or_else(|complaint| self.player.warn(complaint));
                    Step::Stay
                }
                News::Following => {
                    self.layers.clear();
                    while self.go_back() {}
                    Step::Stay
                }
            };
            self.perform(step);
        }
        let player = &mut self.player;
        self.has_jobs =
            self.mode.update(player) | self.layers.iter_mut().any(|layer| layer.update(player));
        player.scene.focus = self.mode.focus(player);
    }

    pub fn is_busy(&self) -> bool {
        self.has_jobs || self.player.is_busy()
    }

    /// When [`Self::advance`] next has something to do; `None` if only the user can change anything.
    pub fn next_wake(&self) -> Option<Instant> {
        let busy = self.is_busy().then(|| self.player.now + POLL);
        busy.into_iter().chain(self.player.next_wake()).min()
    }

    pub fn needs_drawing(&self) -> bool {
        self.player.needs_drawing
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.player.requests.pop_front()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.player.say(text);
    }

    /// The terminal is sent ASCII for arrows, whatever the glyphs.
    pub fn do_without_arrows(&mut self) {
        self.player.settings.lacks_arrows = true;
    }

    /// A stopped process can be killed without warning, and its clock would run on meanwhile.
    pub fn prepare_to_suspend(&mut self) {
        self.player.playback.pause_at(self.player.playback.frame());
        if let Err(error) = self.rescue() {
            self.player.warn(error.summary());
        }
    }

    /// Writes unsaved work at once, without simulating anything.
    pub fn rescue(&mut self) -> crate::file::Result<Option<Rescued>> {
        self.player.finish_editing();
        self.player.rescue()
    }
}

//! One person's view, as the loop in `term` sees it.

use std::path::PathBuf;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};

use super::app::App;
use super::drafts::Drafts;
use super::input::UserInput;
pub use super::playback::Seen;
use super::{Start, view};
use crate::scene::Glyphs;

pub struct Viewer(App);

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawn {
    pub shows: Seen,
    /// Where text is being typed.
    pub caret: Option<Position>,
    pub glyphs: Glyphs,
}

/// Where unsaved work was put on the way out.
pub struct Rescued {
    pub path: PathBuf,
    /// When the state folder can't be written, the work goes where no later start looks.
    pub is_offered: bool,
}

impl Viewer {
    pub fn new(start: Start, glyphs: Glyphs, window: Area, now: Instant) -> Self {
        Self(App::new(start, Drafts::new(Some(Drafts::state_folder())), glyphs, window, now))
    }

    /// `seen` is what the user's screen showed at the time.
    pub fn handle(&mut self, input: UserInput, seen: Option<Seen>, now: Instant) {
        self.0.handle(input, seen, now);
    }

    pub fn resize(&mut self, window: Area) {
        self.0.resize(window);
    }

    /// Lets time pass, and takes in what background work has finished.
    pub fn advance(&mut self, now: Instant) {
        self.0.advance(now);
    }

    /// When [`Self::advance`] next has something to do; `None` if only the user can change anything.
    pub fn next_wake(&self) -> Option<Instant> {
        self.0.next_wake()
    }

    pub fn needs_drawing(&self) -> bool {
        self.0.stale
    }

    pub fn draw(&mut self, buffer: &mut Buffer, link_is_slow: bool) -> Drawn {
        self.0.dropping_pictures = link_is_slow;
        view::draw(self.0.prepare(), buffer);
        Drawn { shows: self.0.playback.picture(), caret: None, glyphs: self.0.glyphs }
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.0.request.take()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.0.say(text);
    }

    /// A stopped process can be killed without warning, and its clock would run on meanwhile.
    pub fn prepare_to_suspend(&mut self) {
        self.0.prepare_to_suspend();
    }

    /// Writes unsaved work at once, without simulating anything.
    pub fn rescue(&mut self) -> crate::file::Result<Option<Rescued>> {
        let rescued =
            |path: PathBuf| Rescued { is_offered: path.starts_with(Drafts::state_folder()), path };
        Ok(self.0.rescue()?.map(rescued))
    }
}

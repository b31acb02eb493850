//! The viewer without a terminal, on a clock of its own, for tests and benchmarks.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::app::App;
use super::drafts::Drafts;
use super::input::{Key, UserInput};
use super::{Document, Start, view};
use crate::replay::{Loaded, Replay};
use crate::scene::{Colours, Glyphs, Painter};

pub struct Headless {
    pub(super) app: App,
    pub(super) now: Instant,
    pub(super) buffer: Buffer,
    painter: Painter,
}

impl Headless {
    /// Paused at frame 0.
    pub fn new(replay: Replay, columns: u16, rows: u16) -> Self {
        let document = Document::new(Loaded { replay, checksums: None, notes: Vec::new() }, None);
        Self::start(Start { paused: true, ..Start::new(document) }, None, columns, rows)
    }

    pub(super) fn start(
        start: Start,
        state_folder: Option<PathBuf>,
        columns: u16,
        rows: u16,
    ) -> Self {
        let (now, area) = (Instant::now(), Area::new(0, 0, columns, rows));
        let app = App::new(start, Drafts::new(state_folder), Glyphs::Braille, area, now);
        Self {
            app,
            now,
            buffer: Buffer::empty(area),
            painter: Painter::new(Colours::Many, Glyphs::Braille),
        }
    }

    /// `\n` is Enter.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| {
            self.input(UserInput::Key(if key == '\n' { Key::Enter } else { Key::Char(key) }))
        });
        self
    }

    pub(super) fn input(&mut self, input: UserInput) {
        self.app.handle(input, Some(self.app.playback.picture()), self.now);
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.app.advance(self.now);
        self
    }

    /// The screen last drawn.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    pub fn is_busy(&self) -> bool {
        self.app.is_busy()
    }

    /// What would be sent to the terminal for the next picture, around which the link puts
    /// [`Self::FRAMING_BYTES`] more.
    pub fn picture(&mut self) -> String {
        let mut bytes = String::new();
        view::draw(self.app.prepare(), &mut self.buffer);
        self.painter.paint(&self.buffer, &mut bytes);
        bytes
    }

    pub const FRAMING_BYTES: usize = super::term::FRAMING_BYTES;
}

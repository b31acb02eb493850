//! The viewer without a terminal, on a clock of its own, for tests and benchmarks.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::Start;
use super::keys::input::{Arrow, Key, UserInput};
use super::viewer::Viewer;
use crate::document::Document;
use crate::replay::Replay;
use crate::scene::{Colours, Glyphs, Painter};

pub struct Headless {
    pub(super) viewer: Viewer,
    pub(super) now: Instant,
    pub(super) buffer: Buffer,
    painter: Painter,
}

impl Headless {
    pub const FRAMING_BYTES: usize = super::term::FRAMING_BYTES;

    /// Paused at frame 0. Each screen waits for all that it shows.
    pub fn new(replay: Replay, columns: u16, rows: u16) -> Self {
        Self::start(Start { is_patient: true, ..Self::paused(replay) }, columns, rows)
    }

    /// The same, but it waits no longer for a job than the real viewer does.
    pub fn impatient(replay: Replay, columns: u16, rows: u16) -> Self {
        Self::start(Self::paused(replay), columns, rows)
    }

    fn paused(replay: Replay) -> Start {
        Start { paused: true, drafts: None, ..Start::new(Document::of(replay)) }
    }

    pub fn start(start: Start, columns: u16, rows: u16) -> Self {
        let (now, area) = (Instant::now(), Area::new(0, 0, columns, rows));
        Self {
            viewer: Viewer::new(start, Glyphs::Braille, area, now),
            now,
            buffer: Buffer::empty(area),
            painter: Painter::new(Colours::Many, Glyphs::Braille),
        }
    }

    /// `\n` is Enter, `\t` Tab and `\x1b` Esc; `←→↑↓` are the arrows, and `⇱⇲` Home and End.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            let arrow = [Arrow::Left, Arrow::Right, Arrow::Up, Arrow::Down]
                .into_iter()
                .find(|it| it.symbol() == letter);
            self.input(UserInput::Key(match letter {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\x1b' => Key::Esc,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                _ => arrow.map_or(Key::Char(letter), Key::Arrow),
            }));
        }
        self
    }

    pub(super) fn input(&mut self, input: UserInput) {
        self.viewer.handle(input, Some(self.viewer.player.playback.position()), self.now);
    }

    /// In steps, as the loop would, since a recording pauses when its viewer is held up.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        loop {
            let is_playing = self.viewer.player.playback.is_playing();
            self.now =
                if is_playing { end.min(self.now + Duration::from_millis(900)) } else { end };
            self.viewer.advance(self.now);
            if self.now == end {
                return self;
            }
        }
    }

    /// Until no job is running, without moving the clock.
    pub fn when_idle(&mut self) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            self.wait(0);
            self.viewer.draw(&mut self.buffer, false);
            if !self.viewer.is_busy() {
                return self;
            }
            assert!(Instant::now() < deadline, "the viewer is still busy");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.viewer.is_busy()
    }

    /// The screen last drawn.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// What would be sent to the terminal for the next screen, around which the link puts
    /// [`Self::FRAMING_BYTES`] more.
    pub fn paint(&mut self) -> String {
        let mut bytes = String::new();
        self.viewer.draw(&mut self.buffer, false);
        self.painter.paint(&self.buffer, &mut bytes);
        bytes
    }
}

//! The viewer without a terminal, on a clock of its own, for tests and benchmarks.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::Start;
use super::keys::input::{Arrow, Key, UserInput};
use super::term::Ration;
use super::viewer::{Cause, Drawn, Seen, Viewer};
use crate::ansi::{Abilities, Glyphs, Painter};
use crate::document::Document;
use crate::job::Waiting;
use crate::replay::Replay;

pub struct Headless {
    pub(super) viewer: Viewer,
    pub(super) now: Instant,
    pub(super) buffer: Buffer,
    abilities: Abilities,
    painter: Painter,
    ration: Ration,
}

impl Headless {
    pub const FRAMING_BYTES: usize = super::term::FRAMING_BYTES;

    /// Paused at frame 0. Each screen waits for all that it shows.
    pub fn new(replay: Replay, columns: u16, rows: u16) -> Self {
        Self::start(Start { waiting: Waiting::ForAll, ..Self::paused(replay) }, columns, rows)
    }

    /// Paused at frame 0. It waits no longer for a job than the real viewer does.
    pub fn impatient(replay: Replay, columns: u16, rows: u16) -> Self {
        Self::start(Self::paused(replay), columns, rows)
    }

    fn paused(replay: Replay) -> Start {
        Start { paused: true, drafts: None, ..Start::new(Document::of(replay)) }
    }

    pub fn start(start: Start, columns: u16, rows: u16) -> Self {
        let now = Instant::now();
        let area = Area::new(0, 0, columns, rows);
        Self {
            viewer: Viewer::new(start, Glyphs::Braille, area, now),
            now,
            buffer: Buffer::empty(area),
            abilities: Abilities::default(),
            painter: Painter::for_terminal(Abilities::default(), Glyphs::Braille),
            ration: Ration::default(),
        }
    }

    /// Draws for a terminal that can do that.
    pub fn on_terminal(self, abilities: Abilities) -> Self {
        Self { abilities, painter: Painter::for_terminal(abilities, Glyphs::Braille), ..self }
    }

    pub(super) fn draw(&mut self) -> Drawn {
        self.viewer.draw_for(self.abilities);
        self.viewer.update(Cause::Time, self.now);
        let (drawn, clicks) = self.viewer.draw(&mut self.buffer, false);
        self.viewer.note_shown(clicks);
        drawn
    }

    /// `\n` is Enter, `\t` Tab and `\x1b` Esc; `←→↑↓` are the arrows, `⌫` Backspace, and `⇱⇲` Home and End.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            let arrow = [Arrow::Left, Arrow::Right, Arrow::Up, Arrow::Down]
                .into_iter()
                .find(|it| it.symbol() == letter);
            self.input(UserInput::Key(match letter {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\x1b' => Key::Esc,
                '⌫' => Key::Backspace,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                _ => arrow.map_or(Key::Char(letter), Key::Arrow),
            }));
        }
        self
    }

    pub(super) fn input(&mut self, input: UserInput) {
        self.input_seeing(input, self.viewer.stage().playback.clock().position());
    }

    /// The user's screen still showed `seen`, as over a slow link.
    pub(super) fn input_seeing(&mut self, input: UserInput, seen: Seen) {
        self.viewer.update(Cause::Input(input, Some(seen)), self.now);
    }

    /// Lets time pass in steps, as the loop would, since a recording pauses when it is held up.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        loop {
            let is_playing = self.viewer.stage().playback.is_playing();
            self.now =
                if is_playing { end.min(self.now + Duration::from_millis(900)) } else { end };
            self.viewer.update(Cause::Time, self.now);
            if self.now == end {
                return self;
            }
        }
    }

    /// Waits until no job is running, without moving the clock.
    pub fn when_idle(&mut self) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            let was_busy = self.is_busy();
            self.draw();
            // A job may have started and ended within that screen, which would wake the real loop.
            let is_idle = !self.is_busy() && !self.viewer.stage().asker().workers().has_news();
            if !was_busy && is_idle && !self.viewer.needs_drawing() {
                return self;
            }
            if self.viewer.stage().asker().workers().run_held(0) {
                continue;
            }
            assert!(Instant::now() < deadline, "the viewer is still busy");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.viewer.stage().asker().workers().is_busy()
    }

    /// The screen last drawn.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// What would be sent to the terminal for the next screen, around which the link puts
    /// [`Self::FRAMING_BYTES`] more.
    pub fn paint(&mut self) -> String {
        let mut bytes = String::new();
        let drawn = self.draw();
        self.ration.hold_back(&mut self.buffer, &drawn, false);
        self.painter.paint(&self.buffer, &mut bytes);
        self.ration.note_sent(bytes.len());
        bytes
    }
}

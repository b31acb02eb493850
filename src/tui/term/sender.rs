//! Getting screens onto the terminal, when the link has room for them.

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::link::Link;
use super::tokens::F3_COLUMNS;
use super::{Profile, Transport, wide};
use crate::scene::{Glyphs, Painter};
use crate::tui::viewer::{Drawn, Seen, Viewer};

/// Keys and background work may ask for screens faster than anyone can see them.
const SHORTEST_GAP: Duration = Duration::from_millis(12);
/// A screen that must wait this long for the link will be replaced by a later one.
const DROPPED_AFTER: Duration = Duration::from_millis(40);
/// A terminal nearby answers within this, and so never shows a first screen that doesn't suit it.
const PROBE_WAIT: Duration = Duration::from_millis(40);

pub struct FrameSender {
    pub link: Link<Seen>,
    painter: Painter,
    /// The one set that stands in for the half blocks, or for all, where the terminal needs that.
    fallback: Option<Glyphs>,
    buffer: Buffer,
    /// `buffer` as it is sent where ambiguous characters are wide.
    widened: Buffer,
    opened: Instant,
    next_screen: Instant,
    progress: Progress,
    /// The screen is out of date, though the viewer may not have changed.
    owes_screen: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Whole,
    /// `buffer` is being sent in parts.
    Sending(Drawn),
    /// Its rest is no longer wanted. The next goes in one piece, or a held key would starve the screen.
    Interrupted,
}

impl FrameSender {
    pub fn new(profile: Profile, now: Instant) -> Self {
        Self {
            link: Link::new(now),
            painter: profile.painter(),
            fallback: Some(profile.glyphs).filter(|&glyphs| glyphs == Glyphs::Console),
            buffer: Buffer::default(),
            widened: Buffer::default(),
            opened: now,
            next_screen: now,
            progress: Progress::Whole,
            owes_screen: true,
        }
    }

    /// The user has done something, and shouldn't wait for a screen from before that.
    pub fn interrupt(&mut self) {
        if self.progress != Progress::Whole {
            self.progress = Progress::Interrupted;
        }
    }

    /// The screen may hold anything now.
    pub fn start_afresh(&mut self) {
        self.interrupt();
        self.painter.forget();
        self.owes_screen = true;
    }

    pub fn await_probes(&mut self, any_left: bool) {
        self.next_screen = self.opened + if any_left { PROBE_WAIT } else { Duration::ZERO };
    }

    pub fn set_background(&mut self, rgb: [u8; 3]) {
        self.painter.set_background(Some(rgb));
        self.start_afresh();
    }

    pub fn widen_ambiguous(&mut self) {
        self.painter.ambiguous_is_wide = true;
        self.start_afresh();
    }

    pub fn keep_to_ascii(&mut self) {
        (self.fallback, self.painter.ambiguous_is_wide) = (Some(Glyphs::Ascii), false);
        self.start_afresh();
    }

    /// Sends what the link can take. Returns when to try again, if anything is left.
    pub fn send(
        &mut self,
        transport: &mut dyn Transport,
        viewer: &mut Viewer,
        now: Instant,
    ) -> io::Result<Option<Instant>> {
        if !viewer.needs_drawing() && !self.owes_screen && self.progress == Progress::Whole {
            return Ok(None);
        }
        let is_sending = matches!(self.progress, Progress::Sending(_));
        let link_is_ready = self.link.ready_at(now);
        if link_is_ready > now + DROPPED_AFTER {
            self.link.held(now);
        }
        let ready = link_is_ready.max(if is_sending { now } else { self.next_screen });
        if ready > now {
            return Ok(Some(ready));
        }

        let drawn = match self.progress {
            Progress::Sending(drawn) => drawn,
            Progress::Whole | Progress::Interrupted => self.draw(viewer, now),
        };
        let in_parts = drawn.shows.playing && self.progress != Progress::Interrupted;
        let mut part = String::new();
        let finished = self.painter.paint_part(
            if self.painter.ambiguous_is_wide { &self.widened } else { &self.buffer },
            &mut part,
            if in_parts { self.link.part_bytes() } else { usize::MAX },
        );
        if finished {
            let caret = drawn.caret.filter(|caret| caret.y > 0 || caret.x >= F3_COLUMNS.end);
            self.painter.place_cursor(caret, &mut part);
        }
        let bytes = self.link.send(&part, finished.then_some(drawn.shows), now);
        if !bytes.is_empty() {
            transport.write(bytes.as_bytes())?;
        }
        self.progress = if finished { Progress::Whole } else { Progress::Sending(drawn) };
        Ok((!finished || viewer.needs_drawing()).then_some(now))
    }

    fn draw(&mut self, viewer: &mut Viewer, now: Instant) -> Drawn {
        let mut drawn = viewer.draw(&mut self.buffer, self.link.is_dropping(now));
        let glyphs = match (self.fallback, drawn.glyphs) {
            (Some(fallback @ Glyphs::Ascii), _) | (Some(fallback), Glyphs::Blocks) => fallback,
            (_, chosen) => chosen,
        };
        if self.painter.glyphs != glyphs {
            self.painter.glyphs = glyphs;
            self.painter.forget();
        }
        drawn.caret = drawn.caret.filter(|&caret: &Position| self.buffer.area.contains(caret));
        if self.painter.ambiguous_is_wide {
            self.widened.clone_from(&self.buffer);
            if glyphs != Glyphs::Ascii {
                wide::make_room(&mut self.widened, &mut drawn.caret);
            }
        }
        (self.next_screen, self.owes_screen) = (now + SHORTEST_GAP, false);
        drawn
    }
}

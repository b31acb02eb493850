//! Getting screens onto the terminal, when the link has room for them.

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::link::Link;
use super::ration::Ration;
use super::tokens::F3_COLUMNS;
use super::{Profile, Transport, wide};
use crate::ansi::{Abilities, Glyphs, Painter};
use crate::rgb::Rgb;
use crate::tui::viewer::{Drawn, Seen, Viewer};

/// Keys and background work may ask for screens faster than anyone can see them.
const SHORTEST_GAP: Duration = Duration::from_millis(12);
/// A screen that must wait this long for the link will be replaced by a later one.
const DROPPED_AFTER: Duration = Duration::from_millis(40);
/// A terminal nearby answers within this, and so never shows a first screen that doesn't suit it.
const PROBE_WAIT: Duration = Duration::from_millis(40);

/// Asks for the mouse's moves with no button down too; and for its buttons and drags alone.
const REPORT_HOVER: &str = "\x1b[?1003h";
const REPORT_DRAGS: &str = "\x1b[?1003l\x1b[?1000h\x1b[?1002h";

pub struct FrameSender {
    pub link: Link<Seen>,
    painter: Painter,
    abilities: Abilities,
    buffer: Buffer,
    /// `buffer` as it is sent where ambiguous characters are wide.
    widened: Buffer,
    opened: Instant,
    next_screen: Instant,
    progress: Delivery,
    /// The last screen that was drawn.
    drawn: Option<Drawn>,
    /// Whether its land goes as a sketch, with the colour to follow.
    is_sketch: bool,
    /// The screen is out of date, though the viewer may not have changed.
    owes_screen: bool,
    ration: Ration,
    /// Whether the terminal reports every move of the mouse. `None` if it has, and may have stopped.
    reports_hover: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Delivery {
    Whole,
    /// `buffer` is being sent in parts.
    Sending,
    /// Its rest is no longer wanted. The next goes in one piece, or a held key would starve the screen.
    Interrupted,
}

impl FrameSender {
    pub fn new(profile: Profile, now: Instant) -> Self {
        let mut painter = Painter::for_terminal(profile.abilities(), profile.glyphs);
        painter.can_erase = profile.can_erase();
        Self {
            link: Link::new(now),
            painter,
            abilities: profile.abilities(),
            drawn: None,
            is_sketch: false,
            buffer: Buffer::default(),
            widened: Buffer::default(),
            opened: now,
            next_screen: now,
            progress: Delivery::Whole,
            owes_screen: true,
            ration: Ration::default(),
            reports_hover: Some(false),
        }
    }

    /// The user has done something, and shouldn't wait for a screen from before that.
    pub fn interrupt(&mut self) {
        if self.progress != Delivery::Whole {
            self.progress = Delivery::Interrupted;
        }
    }

    /// The screen may hold anything now.
    pub fn start_afresh(&mut self) {
        self.interrupt();
        self.painter.forget();
        self.reports_hover.take_if(|reports| *reports);
        self.owes_screen = true;
    }

    pub fn await_probes(&mut self, any_left: bool) {
        self.next_screen = self.opened + if any_left { PROBE_WAIT } else { Duration::ZERO };
    }

    pub fn set_background(&mut self, rgb: [u8; 3]) {
        self.abilities.background = Some(Rgb(rgb));
        self.adapt(self.painter.glyphs());
    }

    pub fn widen_ambiguous(&mut self) {
        self.abilities.ambiguous_is_wide = true;
        self.adapt(self.painter.glyphs());
    }

    pub fn keep_to_ascii(&mut self) {
        self.abilities.fallback = Some(Glyphs::Ascii);
        self.abilities.ambiguous_is_wide = false;
        self.adapt(Glyphs::Ascii);
    }

    /// Starts afresh with a painter that suits what is now known of the terminal.
    fn adapt(&mut self, glyphs: Glyphs) {
        let can_erase = self.painter.can_erase;
        self.painter = Painter::for_terminal(self.abilities, glyphs);
        self.painter.can_erase = can_erase;
        self.start_afresh();
    }

    /// Sends what the link can take. Returns when to try again, if anything is left.
    pub fn send(
        &mut self,
        transport: &mut dyn Transport,
        viewer: &mut Viewer,
        now: Instant,
    ) -> io::Result<Option<Instant>> {
        let is_stale =
            viewer.needs_drawing() || self.owes_screen || self.progress == Delivery::Interrupted;
        let is_sending = self.progress == Delivery::Sending;
        if !is_stale && !is_sending && !self.painter.owes_colour() {
            return Ok(None);
        }
        let link_is_ready = self.link.ready_at(now);
        if (is_stale || is_sending) && link_is_ready > now + DROPPED_AFTER {
            self.link.held(now);
        }
        let ready = link_is_ready.max(if is_sending { now } else { self.next_screen });
        if ready > now {
            return Ok(Some(ready));
        }

        let was_interrupted = self.progress == Delivery::Interrupted;
        let drawn = match &self.drawn {
            Some(drawn) if is_sending || !is_stale => drawn.clone(),
            _ => self.draw(viewer, now),
        };
        let in_parts = drawn.shows.playing && !was_interrupted;
        let mut part = String::new();
        if self.reports_hover.replace(drawn.heeds_pointer) != Some(drawn.heeds_pointer) {
            part.push_str(if drawn.heeds_pointer { REPORT_HOVER } else { REPORT_DRAGS });
        }
        let enough_bytes = if in_parts { self.link.part_bytes() } else { usize::MAX };
        let is_finished = self.paint(&mut part, enough_bytes);
        if is_finished {
            self.painter.fill_in(&mut part, self.link.spare_bytes());
            let caret = drawn.caret.filter(|caret| caret.y > 0 || caret.x >= F3_COLUMNS.end);
            self.painter.place_cursor(caret, &mut part);
        }
        self.ration.note_sent(part.len());
        let bytes = self.link.send(&part, is_finished.then_some(drawn.shows), now);
        if !bytes.is_empty() {
            transport.write(bytes.as_bytes())?;
        }
        self.progress = if is_finished { Delivery::Whole } else { Delivery::Sending };
        let has_more = !is_finished || viewer.needs_drawing() || self.painter.owes_colour();
        Ok(has_more.then_some(now))
    }

    /// Returns whether all of the screen has been written.
    fn paint(&mut self, part: &mut String, enough_bytes: usize) -> bool {
        let screen = if self.abilities.ambiguous_is_wide { &self.widened } else { &self.buffer };
        if self.is_sketch {
            self.painter.sketch_part(screen, part, enough_bytes)
        } else {
            self.painter.paint_part(screen, part, enough_bytes)
        }
    }

    fn draw(&mut self, viewer: &mut Viewer, now: Instant) -> Drawn {
        viewer.draw_for(self.abilities);
        let link_is_slow = self.link.is_dropping(now);
        let (mut drawn, clicks) = viewer.draw(&mut self.buffer, link_is_slow);
        self.ration.hold_back(&mut self.buffer, &drawn, link_is_slow);
        viewer.note_shown(clicks);
        let glyphs = self.abilities.glyphs(drawn.glyphs);
        if self.painter.glyphs() != glyphs {
            self.adapt(glyphs);
        }
        drawn.caret = drawn.caret.filter(|&caret: &Position| self.buffer.area.contains(caret));
        if self.abilities.ambiguous_is_wide {
            self.widened.clone_from(&self.buffer);
            if glyphs != Glyphs::Ascii {
                wide::make_room(&mut self.widened, &mut drawn.caret);
            }
        }
        self.painter.place_land(std::mem::take(&mut drawn.land));
        self.is_sketch = self.painter.land_exceeds(&self.buffer, self.link.prompt_bytes());
        self.next_screen = now + SHORTEST_GAP;
        self.owes_screen = false;
        self.drawn = Some(drawn.clone());
        drawn
    }
}

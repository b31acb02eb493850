//! Getting pictures onto the terminal, when the link has room for them.

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

use super::terminal::Terminal;
use crate::scene::Painter;
use crate::tui::viewer::{Seen, Viewer};

/// Keys and background work may ask for pictures faster than anyone can see them.
const SHORTEST_GAP: Duration = Duration::from_millis(12);
/// A picture that must wait this long for the link will be replaced by a later one.
const DROPPED_AFTER: Duration = Duration::from_millis(40);

pub struct FrameSender {
    painter: Painter,
    buffer: Buffer,
    next_picture: Instant,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Whole,
    /// `buffer` is being sent in parts.
    Sending(Seen),
    /// Its rest is no longer wanted. The next goes in one piece, or a held key would starve the screen.
    Interrupted,
}

impl FrameSender {
    pub fn new(painter: Painter) -> Self {
        Self {
            painter,
            buffer: Buffer::default(),
            next_picture: Instant::now(),
            progress: Progress::Whole,
        }
    }

    /// The user has done something, and shouldn't wait for a picture from before that.
    pub fn interrupt(&mut self) {
        if self.progress != Progress::Whole {
            self.progress = Progress::Interrupted;
        }
    }

    /// The screen may hold anything now.
    pub fn start_afresh(&mut self) {
        self.interrupt();
        self.painter.forget();
    }

    /// Sends what the link can take. Returns when to try again, if anything is left.
    pub fn project(
        &mut self,
        terminal: &mut Terminal,
        viewer: &mut Viewer,
        now: Instant,
    ) -> io::Result<Option<Instant>> {
        if !viewer.needs_drawing() && self.progress == Progress::Whole {
            return Ok(None);
        }
        let is_sending = matches!(self.progress, Progress::Sending(_));
        let ready =
            terminal.link.ready_at(now).max(if is_sending { now } else { self.next_picture });
        if ready > now {
            if ready > now + DROPPED_AFTER {
                terminal.link.held(now);
            }
            return Ok(Some(ready));
        }

        let shows = match self.progress {
            Progress::Sending(shows) => shows,
            Progress::Whole | Progress::Interrupted => {
                let drawn = viewer.draw(&mut self.buffer, terminal.link.is_dropping(now));
                if self.painter.glyphs != drawn.glyphs {
                    self.painter = Painter::new(self.painter.colours, drawn.glyphs);
                }
                self.next_picture = now + SHORTEST_GAP;
                drawn.shows
            }
        };
        let in_parts = shows.playing && self.progress != Progress::Interrupted;
        let mut part = String::new();
        let finished = self.painter.paint_part(
            &self.buffer,
            &mut part,
            if in_parts { terminal.link.part_bytes() } else { usize::MAX },
        );
        terminal.show(&part, finished.then_some(shows), now)?;
        self.progress = if finished { Progress::Whole } else { Progress::Sending(shows) };
        Ok((!finished || viewer.needs_drawing()).then_some(now))
    }
}

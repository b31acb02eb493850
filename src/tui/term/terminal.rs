//! The terminal for as long as the viewer has it. Every way out goes through [`Terminal::with`].

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use ratatui::layout::Rect as Area;

#[cfg(windows)]
use super::console::Source;
use super::link::Link;
#[cfg(unix)]
use super::unix::Source;
use super::{Message, modes};
use crate::tui::viewer::Seen;

const HANGUP_STATUS: u8 = 129;

pub enum Outcome {
    Exit(u8),
    Panic(String),
}

pub struct Terminal {
    pub link: Link<Seen>,
    source: Source,
}

/// A terminal that doesn't know its size says 0 by 0.
pub fn window() -> Area {
    let size = crossterm::terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| crossterm::terminal::size());
    let (columns, rows) = size.ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
    Area::new(0, 0, columns.min(1000), rows.min(500))
}

pub fn can_suspend() -> bool {
    Source::can_suspend()
}

impl Terminal {
    /// However `work` ends, `rescue` runs next, before anything that could wait on the terminal,
    /// and then the terminal is restored.
    pub fn with<S>(
        state: &mut S,
        work: impl FnOnce(&mut Self, &mut S) -> io::Result<u8>,
        rescue: impl FnOnce(&mut S),
    ) -> io::Result<Outcome> {
        let mut terminal = Self { source: Source::start()?, link: Link::new(Instant::now()) };
        // The usual hook would print onto the alternate screen, which is about to vanish.
        let (report, usual_hook) = (Arc::new(Mutex::new(String::new())), panic::take_hook());
        let hook_report = Arc::clone(&report);
        panic::set_hook(Box::new(move |info| {
            *hook_report.lock().unwrap_or_else(PoisonError::into_inner) = info.to_string()
        }));

        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            modes::enter().and_then(|()| work(&mut terminal, state))
        }));
        let _ = panic::catch_unwind(AssertUnwindSafe(|| rescue(state)));
        terminal.leave(!matches!(result, Ok(Err(_))));
        panic::set_hook(usual_hook);
        Ok(match result {
            Ok(status) => Outcome::Exit(status.unwrap_or(HANGUP_STATUS)),
            Err(_) => Outcome::Panic(report.lock().unwrap_or_else(PoisonError::into_inner).clone()),
        })
    }

    /// `shows` comes with a picture's last part.
    pub fn show(&mut self, part: &str, shows: Option<Seen>, now: Instant) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(self.link.send(part, shows, now).as_bytes())?;
        out.flush()?;
        if cfg!(windows) {
            // There crossterm reads the input, and keeps the replies to itself.
            self.link.assume_answered(now);
        }
        Ok(())
    }

    /// `None` at the deadline. With none, it waits for ever and costs nothing.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Message> {
        let (message, arrived) = self.source.next(deadline)?;
        if let Message::Reply(reply) = message {
            self.link.reply(reply, arrived);
        }
        Some(message)
    }

    /// Returns when the shell has brought the viewer back.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.leave(true);
        self.source.stop_process()?;
        modes::enter()
    }

    fn leave(&mut self, is_there: bool) {
        let ended = io::stdout().write_all(self.link.abandon().as_bytes());
        if ended.and(modes::leave_screen()).is_ok() && is_there {
            while let Some(deadline) = self.link.settled_by() {
                if matches!(self.next(Some(deadline)), None | Some(Message::Gone)) {
                    break;
                }
            }
        }
        modes::leave_raw_mode();
    }
}

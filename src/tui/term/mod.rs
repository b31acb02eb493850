//! The terminal and the link to it, and the loop that joins them to a viewer. Only `local` touches
//! stdio, signals or the environment; the rest serves any [`Transport`].

mod decode;
mod event_loop;
mod inbox;
mod link;
mod local;
mod profile;
mod ration;
mod sender;
mod tokens;
mod wide;

#[cfg(test)]
mod decode_tests;
#[cfg(test)]
mod event_loop_tests;
#[cfg(test)]
mod link_tests;

use std::io;
use std::time::{Duration, Instant};

use ratatui::layout::Rect as Area;

pub use event_loop::{Finished, HANGUP_STATUS, LoopEnd, run_over};
pub use inbox::{Inbox, Remote};
#[cfg(any(test, feature = "bench-internals"))]
pub use link::FRAMING_BYTES;
#[cfg(windows)]
pub use local::on_console_event;
pub use local::{Farewell, has_keyboard, own_glyphs, run};
pub use profile::Profile;
#[cfg(any(test, feature = "bench-internals"))]
pub(super) use ration::Ration;

/// The way to a terminal that is in raw mode. What comes back from it goes through a [`Remote`].
pub trait Transport {
    /// Sends all of `bytes`. It may wait for room, but must fail rather than wait for ever.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Columns and rows; 0 by 0 if the terminal doesn't know.
    fn size(&self) -> (u16, u16);

    /// Whether there is a shell to go back to.
    fn can_suspend(&self) -> bool {
        false
    }

    /// Returns when the shell has brought the viewer back.
    fn suspend(&mut self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Whether the process has been stopped and continued since this was last asked. The loop
    /// says if it is overdue, as it would then be.
    fn was_stopped(&mut self, _is_overdue: bool) -> io::Result<bool> {
        Ok(false)
    }

    /// When a screen that no key has asked for may be drawn, if drawing takes about `cost`.
    fn book_turn(&mut self, now: Instant, _cost: Duration) -> Instant {
        now
    }

    /// Something that the user should be told, once.
    fn take_notice(&mut self) -> Option<&'static str> {
        None
    }
}

/// The area to draw on in a terminal that says it has this size.
pub fn window(size: (u16, u16)) -> Area {
    let (columns, rows) = if size == (0, 0) { (80, 24) } else { size };
    Area::new(0, 0, columns.min(1000), rows.min(500))
}

//! A visitor's terminal, as the viewer's loop sees it.

use std::io;
use std::time::{Duration, Instant};

use super::channel::SessionChannel;
use super::lender::Lender;
use crate::job::Rota;
use crate::tui::term::Transport;

/// A screen that took longer was waiting for a job or a client, and not using a core.
const DEAREST_SCREEN: Duration = Duration::from_millis(1);

pub struct Terminal<'a> {
    channel: &'a SessionChannel,
    lender: &'a Lender,
    rota: &'a Rota,
    was_told_of_shortage: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(channel: &'a SessionChannel, lender: &'a Lender, rota: &'a Rota) -> Self {
        Self { channel, lender, rota, was_told_of_shortage: false }
    }
}

impl Transport for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.channel.send(bytes)
    }

    fn size(&self) -> (u16, u16) {
        self.channel.size()
    }

    /// The loop asks before each key, so this is where a backlog of them is given up.
    fn was_stopped(&mut self, _is_overdue: bool) -> io::Result<bool> {
        if self.channel.is_out_of_time() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(false) }
    }

    /// These screens get half the cores' time. A crowd sees fewer of them, each of them fresh.
    fn book_turn(&mut self, now: Instant, cost: Duration) -> Instant {
        self.rota.book(now, 2 * cost.min(DEAREST_SCREEN))
    }

    fn take_notice(&mut self) -> Option<&'static str> {
        if self.was_told_of_shortage || !self.lender.ran_short() {
            return None;
        }
        self.was_told_of_shortage = true;
        Some("This replay needs more memory than a visitor gets, so jumps take longer.")
    }
}

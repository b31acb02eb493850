//! One session channel, as the connection's task and the visitor's thread share it.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::limits::Limits;
use crate::job::Progress;
use crate::tui::term::{HANGUP_STATUS, Remote};

/// The time limit is for each piece, so that a slow link isn't taken for a stalled one.
const PIECE_BYTES: usize = 16 * 1024;
/// After a hang-up, the keys that are left have this long, so that a last `q` is logged as a quit.
const LAST_KEYS: Duration = Duration::from_millis(100);
const STDERR: u32 = 1;

/// What ends a visit, other than the visitor's own `q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    HungUp,
    EndOfInput,
    Stalled,
    Flooded,
    Idle,
    Closing,
}

pub struct SessionChannel {
    output: ChannelWriteHalf<Msg>,
    pub remote: Remote,
    /// Cancelled when the channel is cut.
    pub progress: Progress,
    /// Columns and rows, as the client has them. There are none without a terminal.
    size: Mutex<Option<(u32, u32)>>,
    cut: watch::Sender<Option<Cutoff>>,
    /// A client may hang up after the channel has been cut for another cause.
    hung_up_at: OnceLock<Instant>,
    limits: Limits,
    runtime: Handle,
}

impl SessionChannel {
    pub fn new(output: ChannelWriteHalf<Msg>, remote: Remote, limits: Limits) -> Self {
        Self {
            output,
            remote,
            progress: Progress::default(),
            size: Mutex::default(),
            cut: watch::Sender::new(None),
            hung_up_at: OnceLock::new(),
            limits,
            runtime: Handle::current(),
        }
    }

    fn asked_size(&self) -> Option<(u32, u32)> {
        *self.size.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_terminal(&self) -> bool {
        self.asked_size().is_some()
    }

    /// A side of zero is to be ignored (RFC 4254, 6.2).
    pub fn resize(&self, columns: u32, rows: u32) {
        let old = self.asked_size().unwrap_or((80, 24));
        let or_old = |new, old| if new == 0 { old } else { new };
        *self.size.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((or_old(columns, old.0), or_old(rows, old.1)));
        self.remote.resized();
    }

    pub fn is_too_large(&self) -> bool {
        let (columns, rows) = self.size();
        self.asked_size() != Some((columns.into(), rows.into()))
    }

    /// The first cause is the one that counts.
    pub fn cut(&self, cause: Cutoff) {
        self.cut.send_modify(|cut| _ = cut.get_or_insert(cause));
        if cause == Cutoff::HungUp {
            self.hung_up_at.get_or_init(Instant::now);
        }
        self.progress.cancel();
        // A hang-up has the loop wait for no more of the terminal's replies.
        self.remote.end(if matches!(cause, Cutoff::Idle | Cutoff::Closing) {
            0
        } else {
            HANGUP_STATUS
        });
    }

    pub fn cutoff(&self) -> Option<Cutoff> {
        *self.cut.borrow()
    }

    /// While this waits the connection reads nothing, which is what slows a flood down: russh
    /// itself opens the channel's window to whatever comes.
    pub async fn input(&self, bytes: &[u8]) {
        let deadline = Instant::now() + self.limits.flood;
        while self.cutoff() != Some(Cutoff::Flooded) && !self.remote.try_input(bytes) {
            if Instant::now() >= deadline {
                self.cut(Cutoff::Flooded);
                return;
            }
            sleep(Duration::from_millis(2)).await;
        }
    }

    /// The visitor's thread calls this, and waits for room in the channel's window.
    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self.runtime.block_on(self.while_it_reads(self.output.data_bytes(piece.to_vec())))?;
        }
        Ok(())
    }

    async fn while_it_reads(
        &self,
        sending: impl Future<Output = Result<(), russh::Error>>,
    ) -> io::Result<()> {
        let mut cut = self.cut.subscribe();
        let given_up = async {
            let cause = cut.wait_for(Option::is_some).await.ok().and_then(|cause| *cause);
            if !matches!(cause, Some(Cutoff::HungUp | Cutoff::Stalled)) {
                sleep(self.limits.goodbye / 4).await;
            }
        };
        let cause = tokio::select! {
            biased;
            sent = timeout(self.limits.stall, sending) => match sent {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(_)) => Cutoff::HungUp,
                Err(_) => Cutoff::Stalled,
            },
            () = given_up => Cutoff::Stalled,
        };
        self.cut(cause);
        Err(io::ErrorKind::BrokenPipe.into())
    }

    /// Says `last_words`, and closes the channel with an exit status (RFC 4254, 5.3 and 6.10).
    pub async fn close(&self, last_words: Option<&str>, status: u8) {
        // On a terminal they share a stream with the screens, so that they come after the last.
        let _ = match last_words.map(|words| format!("{words}\n")) {
            Some(words) if self.has_terminal() => {
                self.while_it_reads(self.output.data_bytes(words.replace('\n', "\r\n"))).await
            }
            Some(words) => {
                self.while_it_reads(self.output.extended_data_bytes(STDERR, words)).await
            }
            None => Ok(()),
        };
        // None of these needs room in the window.
        let closing = async {
            self.output.exit_status(status.into()).await?;
            self.output.eof().await?;
            self.output.close().await
        };
        let _ = timeout(self.limits.stall, closing).await;
    }

    pub fn size(&self) -> (u16, u16) {
        let (columns, rows) = self.asked_size().unwrap_or_default();
        let most = self.limits.window;
        let within = |side: u32, most: u16| u16::try_from(side).map_or(most, |side| side.min(most));
        (within(columns, most.0), within(rows, most.1))
    }

    /// Whether the channel was cut so long ago that the keys still waiting should be given up.
    pub fn is_out_of_time(&self) -> bool {
        if let Some(hung_up_at) = self.hung_up_at.get() {
            return hung_up_at.elapsed() > LAST_KEYS;
        }
        let grace = match self.cutoff() {
            None => return false,
            Some(Cutoff::EndOfInput) => self.limits.flood,
            Some(_) => self.limits.goodbye / 4,
        };
        self.remote.ended_at().is_some_and(|ended| ended.elapsed() > grace)
    }
}

//! Input and signals on Unix. Stdin is read on a thread of our own, because crossterm hides cursor
//! reports, and spins on a closed pty.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self, Signal};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use super::decode::Decoder;
use super::{Message, modes};

/// If the viewer is stuck writing to a terminal that reads nothing, a signal still ends it.
const STUCK_AFTER: Duration = Duration::from_secs(4);

enum Raw {
    Bytes(Vec<u8>, Instant),
    Other(Message),
}

pub struct Source {
    raw: Receiver<Raw>,
    decoder: Decoder,
    signals: signal_hook::iterator::Handle,
    /// Dropped to tell the watchdog that the viewer has ended by itself.
    _running: Sender<()>,
    /// The SIGTSTP that we sent to our own group isn't a new request.
    expects_own_stop: bool,
}

impl Source {
    pub fn start() -> io::Result<Self> {
        let ((sender, raw), (running, ended)) = (channel(), channel());
        let mut signals =
            Signals::new([SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGXFSZ])?;
        let (handle, from_signals) = (signals.handle(), sender.clone());
        thread::spawn(move || read_stdin(&sender));
        thread::spawn(move || {
            for signal in signals.forever() {
                let message = match signal {
                    SIGWINCH => Message::Resized,
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Continued,
                    SIGHUP => Message::Gone,
                    // Caught so that a save past the file size limit fails, and doesn't kill the take.
                    SIGXFSZ => continue,
                    _ => Message::Terminate(signal as u8),
                };
                let _ = from_signals.send(Raw::Other(message.clone()));
                if matches!(message, Message::Gone | Message::Terminate(_))
                    && ended.recv_timeout(STUCK_AFTER) == Err(RecvTimeoutError::Timeout)
                {
                    modes::leave_raw_mode();
                    signal_hook::low_level::exit(128 + signal);
                }
            }
        });
        Ok(Self {
            raw,
            decoder: Decoder::default(),
            signals: handle,
            _running: running,
            expects_own_stop: false,
        })
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Option<(Message, Instant)> {
        loop {
            if let Some(decoded) = self.decoder.pop() {
                return Some(decoded);
            }
            let wake = deadline.into_iter().chain(self.decoder.deadline()).min();
            match self.raw.recv_timeout(
                wake.map_or(Duration::MAX, |wake| wake.saturating_duration_since(Instant::now())),
            ) {
                Ok(Raw::Bytes(bytes, arrived)) => self.decoder.feed(&bytes, arrived),
                Ok(Raw::Other(Message::Suspend)) if std::mem::take(&mut self.expects_own_stop) => {}
                Ok(Raw::Other(message)) => return Some((message, Instant::now())),
                Err(RecvTimeoutError::Timeout) if wake == self.decoder.deadline() => {
                    self.decoder.flush_esc()
                }
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => {
                    return Some((Message::Gone, Instant::now()));
                }
            }
        }
    }

    /// Under `ssh -t host ruminate` no shell is in charge, and nothing would ever continue us.
    pub fn can_suspend() -> bool {
        std::env::var_os("SSH_CONNECTION").is_none()
            || process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// The whole group stops, as on a real Ctrl-Z, or the shell would go on waiting for a wrapper.
    pub fn stop_process(&mut self) -> io::Result<()> {
        self.expects_own_stop = true;
        process::kill_current_process_group(Signal::TSTP)?;
        signal_hook::low_level::raise(SIGSTOP)
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.signals.close();
    }
}

fn read_stdin(sender: &Sender<Raw>) {
    let mut bytes = [0; 4096];
    loop {
        let raw = match io::stdin().read(&mut bytes) {
            Ok(length @ 1..) => Raw::Bytes(bytes[..length].to_vec(), Instant::now()),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                ) =>
            {
                thread::sleep(Duration::from_millis(5));
                continue;
            }
            _ => return drop(sender.send(Raw::Other(Message::Gone))),
        };
        if sender.send(raw).is_err() {
            return;
        }
    }
}

//! The keyboard, signals and job control on Unix.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use crate::ansi::Glyphs;
use crate::tui::term::Remote;
use crate::tui::term::event_loop::{HANGUP_STATUS, LEAVE};

/// After a signal, the viewer has this long to rescue its work, and then the process this long to
/// say so, perhaps to a terminal that reads nothing.
const TIME_TO_RESCUE: Duration = Duration::from_secs(30);
const TIME_TO_EXIT: Duration = Duration::from_secs(3);
const TIME_FOR_TMUX: Duration = Duration::from_millis(500);
/// SIGCONT's handler may run on any thread, and so after the loop has woken.
const TIME_FOR_HANDLER: Duration = Duration::from_millis(200);
/// `kill %1` sends two signals, which reach us in either order.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(200);

/// Whether keys can be read, from stdin or, when that is a pipe, from the terminal itself.
pub fn has_keyboard() -> bool {
    keyboard().is_ok()
}

fn keyboard() -> io::Result<File> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        Ok(stdin.as_fd().try_clone_to_owned()?.into())
    } else {
        File::open("/dev/tty")
    }
}

/// What the terminal shows if that is less than its environment suggests, and why. tmux reads UTF-8
/// from us in any case, but passes it on as underscores if it was attached with no locale.
pub fn limit_on_glyphs() -> Option<(Glyphs, &'static str)> {
    std::env::var_os("TMUX")?;
    let mut ask = Command::new("tmux");
    ask.args(["display-message", "-p", "#{client_utf8}"]);
    let (answer, answered) = channel();
    thread::spawn(move || answer.send(ask.output()));
    let lacks_utf8 = answered.recv_timeout(TIME_FOR_TMUX).ok()?.ok()?.stdout.trim_ascii() == b"0";
    lacks_utf8.then_some((Glyphs::Ascii, "ASCII only: tmux isn't set to UTF-8. Use tmux -u."))
}

/// A shell with job control gives each job a group of its own. Under `xterm -e` or `ssh -t` there
/// is none, and nothing would ever continue us.
pub fn has_shell() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// Reading the terminal or changing its modes would then stop the process.
fn is_in_background(keyboard: &File) -> bool {
    rustix::termios::tcgetpgrp(keyboard).is_ok_and(|group| group != process::getpgrp())
}

/// The terminal in raw mode, with its keys and signals going to a remote.
pub struct Device {
    keyboard: Arc<File>,
    remote: Remote,
    signals: signal_hook::iterator::Handle,
    /// Set in SIGCONT's handler.
    continued: Arc<AtomicBool>,
    /// The SIGTSTP that we sent to our own group isn't a new request.
    expects_own_stop: Arc<AtomicBool>,
    /// Dropped to tell the watchdog that the viewer has ended by itself.
    _running: Sender<()>,
}

impl Device {
    pub fn open(remote: &Remote) -> io::Result<Self> {
        let signals =
            Signals::new([SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGXFSZ])?;
        let (running, ended) = channel();
        let device = Self {
            keyboard: Arc::new(keyboard()?),
            remote: remote.clone(),
            signals: signals.handle(),
            continued: Arc::default(),
            expects_own_stop: Arc::default(),
            _running: running,
        };
        signal_hook::flag::register(SIGCONT, Arc::clone(&device.continued))?;
        let to_loop = remote.clone();
        let expects_own_stop = Arc::clone(&device.expects_own_stop);
        thread::spawn(move || forward_signals(signals, &to_loop, &expects_own_stop, &ended));
        device.take_terminal()?;
        let to_loop = remote.clone();
        let keyboard = Arc::clone(&device.keyboard);
        thread::spawn(move || forward_keys(&keyboard, &to_loop));
        Ok(device)
    }

    /// The whole group stops, as on a real Ctrl-Z, or the shell would go on waiting for a wrapper.
    pub fn suspend(&self) -> io::Result<()> {
        disable_raw_mode()?;
        self.stop()?;
        self.take_terminal()
    }

    pub fn was_stopped(&self, is_overdue: bool) -> io::Result<bool> {
        let latest = Instant::now() + TIME_FOR_HANDLER;
        while is_overdue && !self.continued.load(SeqCst) && Instant::now() < latest {
            thread::sleep(Duration::from_millis(1));
        }
        let was_stopped = self.continued.swap(false, SeqCst);
        if was_stopped {
            self.take_terminal()?;
        }
        Ok(was_stopped)
    }

    fn stop(&self) -> io::Result<()> {
        self.expects_own_stop.store(true, SeqCst);
        process::kill_current_process_group(Signal::TSTP)?;
        signal_hook::low_level::raise(SIGSTOP)
    }

    /// Stays stopped until the shell hands the terminal over, or fails if told to end first.
    fn take_terminal(&self) -> io::Result<()> {
        while is_in_background(&self.keyboard) && has_shell() {
            thread::sleep(BETWEEN_SIGNALS);
            if self.remote.ended_at().is_some() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if is_in_background(&self.keyboard) {
                self.stop()?;
            }
        }
        self.continued.store(false, SeqCst);
        // crossterm does nothing if it believes raw mode to be on, though a shell may have undone it.
        disable_raw_mode()?;
        enable_raw_mode()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        if !is_in_background(&self.keyboard) {
            let _ = disable_raw_mode();
        }
        self.signals.close();
    }
}

fn forward_signals(
    mut signals: Signals,
    remote: &Remote,
    expects_own_stop: &AtomicBool,
    ended: &Receiver<()>,
) {
    for signal in signals.forever() {
        match signal {
            SIGWINCH => remote.resized(),
            SIGTSTP if expects_own_stop.swap(false, SeqCst) => {}
            SIGTSTP => remote.suspend(),
            SIGCONT => remote.waker().wake(),
            // Caught so that a save past the file size limit fails, and doesn't kill the try.
            SIGXFSZ => {}
            _ => {
                remote.end(128 + signal as u8);
                if ended.recv_timeout(TIME_TO_RESCUE) == Err(RecvTimeoutError::Timeout) {
                    thread::spawn(|| {
                        let _ = io::stdout().write_all(LEAVE.as_bytes());
                        let _ = io::stdout().flush();
                        let _ = disable_raw_mode();
                    });
                }
                thread::sleep(TIME_TO_EXIT);
                crate::file::abandon_writes(|| signal_hook::low_level::exit(128 + signal));
            }
        }
    }
}

fn forward_keys(mut keyboard: &File, remote: &Remote) {
    let mut bytes = [0; 4096];
    loop {
        // Waiting in `read` would stop the process whenever it is continued in the background.
        let waited = poll(&mut [PollFd::new(keyboard, PollFlags::IN)], None);
        if waited == Err(rustix::io::Errno::INTR) {
            continue;
        } else if is_in_background(keyboard) {
            thread::sleep(BETWEEN_SIGNALS / 10);
            continue;
        }
        match keyboard.read(&mut bytes).map_err(|error| error.kind()) {
            Ok(length @ 1..) => remote.input(&bytes[..length]),
            Err(io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock) => {}
            _ => return remote.end(HANGUP_STATUS),
        }
    }
}

//! The terminal that the process itself runs in. Nothing here prints on failure: by then the
//! terminal may be gone.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io::{self, Write};
use std::panic;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub use platform::has_keyboard;
#[cfg(windows)]
pub use platform::on_console_event;

use super::{Finished, Inbox, LoopEnd, Profile, Remote, Transport, run_over, window};
use crate::ansi::{Colours, Glyphs};
use crate::file::{Result, abandon_writes, shown};
use crate::tui::Start;
use crate::tui::viewer::{Rescued, Viewer};

/// Once the viewer has been asked to end, a terminal that reads nothing is given up after this.
const STUCK_AFTER: Duration = Duration::from_millis(500);

static LIMIT_ON_GLYPHS: LazyLock<Option<(Glyphs, &str)>> = LazyLock::new(platform::limit_on_glyphs);

/// The best that the process's own terminal shows, given the best that its environment suggests.
pub fn own_glyphs(suggested: Glyphs) -> Glyphs {
    match suggested {
        Glyphs::Braille => LIMIT_ON_GLYPHS.map_or(suggested, |(limit, _)| limit),
        _ => suggested,
    }
}

/// How the viewer ended, and what to tell the user once the terminal is theirs again.
pub struct Farewell {
    pub status: u8,
    pub messages: Vec<String>,
}

pub fn run(start: Start, colours: Colours, glyphs: Glyphs) -> Result<Farewell> {
    let inbox = Inbox::default();
    let is_shared = start.hosting.is_some();
    let mut viewer = Viewer::new(start, glyphs, window(size()), Instant::now());
    if let Some(&Some((limit, why))) = LazyLock::get(&LIMIT_ON_GLYPHS)
        && limit == glyphs
        && !is_shared
    {
        viewer.say(why);
    }
    let mut profile = Profile::detect(|name| std::env::var(name).ok());
    profile.colours = colours;
    profile.glyphs = glyphs;
    let mut terminal = Local::open(inbox.remote())?;
    let ending = reported(|| run_over(&mut terminal, inbox, &mut viewer, profile));
    drop(terminal);
    drop(viewer);
    // An export may still be running, and the process is about to end.
    abandon_writes(|| {});
    Ok(ending)
}

fn reported(work: impl FnOnce() -> Finished) -> Farewell {
    // The usual hook would print onto the alternate screen, which is about to vanish.
    let usual_hook = panic::take_hook();
    let report = Arc::new(Mutex::new(None));
    let hook_report = Arc::clone(&report);
    panic::set_hook(Box::new(move |info| {
        *hook_report.lock().unwrap_or_else(PoisonError::into_inner) = Some(info.to_string());
    }));
    let Finished { outcome, rescued } = work();
    panic::set_hook(usual_hook);

    let (status, bug) = match outcome {
        LoopEnd::Exit(status) => (status, None),
        LoopEnd::Panic(message) => {
            let report = report.lock().unwrap_or_else(PoisonError::into_inner).take();
            (101, Some(format!("ruminate has a bug: {}", report.unwrap_or(message))))
        }
    };
    let kept = match rescued {
        Ok(rescued) => rescued.map(|Rescued { path, is_offered }| {
            let next =
                if is_offered { "the next start offers it" } else { "you can open it from there" };
            format!("Unsaved work is kept in {}, and {next}.", shown(path))
        }),
        Err(error) => Some(format!("Unsaved work could not be kept.\n{error}")),
    };
    Farewell { status, messages: bug.into_iter().chain(kept).collect() }
}

fn size() -> (u16, u16) {
    crossterm::terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| crossterm::terminal::size())
        .unwrap_or_default()
}

/// Output goes through a thread, so that a terminal that has stopped reading can't keep the viewer
/// from rescuing its work when it is told to end.
struct Local {
    #[cfg_attr(windows, expect(dead_code, reason = "dropping it restores the console"))]
    device: platform::Device,
    remote: Remote,
    output: Sender<Vec<u8>>,
    written: Receiver<io::Result<()>>,
    unwritten: usize,
}

impl Local {
    fn open(remote: Remote) -> io::Result<Self> {
        let (output, to_write) = channel::<Vec<u8>>();
        let (done, written) = channel();
        thread::spawn(move || {
            for bytes in to_write {
                let mut out = io::stdout().lock();
                let _ = done.send(out.write_all(&bytes).and_then(|()| out.flush()));
            }
        });
        Ok(Self { device: platform::Device::open(&remote)?, remote, output, written, unwritten: 0 })
    }
}

impl Transport for Local {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.unwritten += 1;
        while self.unwritten > 0 {
            match self.written.recv_timeout(STUCK_AFTER) {
                Ok(result) => {
                    self.unwritten -= 1;
                    result?;
                }
                Err(RecvTimeoutError::Timeout) if self.remote.ended_at().is_none() => {}
                Err(_) => return Err(io::ErrorKind::TimedOut.into()),
            }
        }
        Ok(())
    }

    fn size(&self) -> (u16, u16) {
        size()
    }

    #[cfg(unix)]
    fn can_suspend(&self) -> bool {
        platform::has_shell()
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<()> {
        self.device.suspend()
    }

    #[cfg(unix)]
    fn was_stopped(&mut self, is_overdue: bool) -> io::Result<bool> {
        self.device.was_stopped(is_overdue)
    }
}

//! The terminal and the link to it, and the loop that joins them to the viewer.

#[cfg(any(windows, test))]
mod console;
#[cfg(unix)]
mod decode;
mod link;
mod modes;
mod sender;
mod terminal;
#[cfg(unix)]
mod unix;

#[cfg(test)]
mod link_tests;
#[cfg(all(test, unix))]
mod panic_test;

use std::io;
use std::time::Instant;

#[cfg(any(test, feature = "bench-internals"))]
pub use link::FRAMING_BYTES;

use super::Start;
use super::input::UserInput;
use super::viewer::{Request, Rescued, Viewer};
use crate::file::{Result, shown};
use crate::scene::{Colours, Glyphs, Painter};
use sender::FrameSender;
use terminal::{Outcome, Terminal};

/// Everything that can arrive, in the order in which it did.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Message {
    User(UserInput),
    Reply(link::Reply),
    Resized,
    /// Asked to stop, from outside.
    Suspend,
    Continued,
    /// With the signal's number.
    Terminate(u8),
    /// The terminal is no more.
    Gone,
}

/// How the viewer ended, and what to tell the user once the terminal is theirs again.
pub struct Ending {
    pub status: u8,
    pub messages: Vec<String>,
}

pub fn run(start: Start, colours: Colours, glyphs: Glyphs) -> Result<Ending> {
    run_with(start, glyphs, |terminal, viewer| {
        serve(terminal, viewer, Painter::new(colours, glyphs))
    })
}

fn run_with(
    start: Start,
    glyphs: Glyphs,
    work: impl FnOnce(&mut Terminal, &mut Viewer) -> io::Result<u8>,
) -> Result<Ending> {
    let mut viewer = Viewer::new(start, glyphs, terminal::window(), Instant::now());
    let mut kept = Ok(None);
    let outcome = Terminal::with(&mut viewer, work, |viewer| kept = viewer.rescue())?;
    let (status, message) = match outcome {
        Outcome::Exit(status) => (status, None),
        Outcome::Panic(report) => (101, Some(format!("ruminate has a bug: {report}"))),
    };
    let kept = match kept {
        Ok(path) => path.map(|Rescued { path, is_offered }| {
            let next =
                if is_offered { "the next start offers it" } else { "you can open it from there" };
            format!("Unsaved work is kept in {}, and {next}.", shown(path))
        }),
        Err(error) => Some(format!("Unsaved work could not be kept.\n{error}")),
    };
    Ok(Ending { status, messages: message.into_iter().chain(kept).collect() })
}

/// Returns the exit status.
fn serve(terminal: &mut Terminal, viewer: &mut Viewer, painter: Painter) -> io::Result<u8> {
    let mut sender = FrameSender::new(painter);
    // The window may have changed before anything listened for that.
    viewer.resize(terminal::window());
    loop {
        viewer.advance(Instant::now());
        let more_to_send = sender.project(terminal, viewer, Instant::now())?;

        // A burst of keys is handled whole, before one picture.
        let mut deadline = viewer.next_wake().into_iter().chain(more_to_send).min();
        while let Some(message) = terminal.next(deadline) {
            let now = *deadline.insert(Instant::now());
            let mut request = None;
            match message {
                Message::User(input) => {
                    sender.interrupt();
                    viewer.handle(input, terminal.link.seen(), now);
                }
                Message::Reply(_) => {}
                Message::Resized => request = Some(Request::Redraw),
                Message::Suspend => request = Some(Request::Suspend),
                Message::Continued => {
                    modes::enter_raw_mode()?;
                    request = Some(Request::Redraw);
                }
                Message::Terminate(signal) => return Ok(128 + signal),
                Message::Gone => return Err(io::ErrorKind::BrokenPipe.into()),
            }
            match request.or_else(|| viewer.take_request()) {
                Some(Request::Quit) => return Ok(0),
                Some(Request::Suspend) if !terminal::can_suspend() => {
                    viewer.say("There is no shell here to go back to; q quits.")
                }
                Some(request) => {
                    if request == Request::Suspend {
                        viewer.prepare_to_suspend();
                        terminal.suspend()?;
                    }
                    sender.start_afresh();
                    viewer.resize(terminal::window());
                }
                None => {}
            }
        }
    }
}

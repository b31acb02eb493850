//! The terminal and the link to it, and the loop that joins them to the app.

#[cfg(any(windows, test))]
mod console;
#[cfg(unix)]
mod decode;
mod link;
mod modes;
mod projector;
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
use super::app::{App, Request};
use super::drafts::Drafts;
use super::input::UserInput;
use crate::file::{Result, shown};
use crate::scene::{Colours, Glyphs, Painter};
use projector::Projector;
use terminal::{Outcome, Terminal};

/// Everything that can arrive, in the order in which it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    run_with(start, glyphs, |terminal, app| serve(terminal, app, Painter::new(colours, glyphs)))
}

fn run_with(
    start: Start,
    glyphs: Glyphs,
    work: impl FnOnce(&mut Terminal, &mut App) -> io::Result<u8>,
) -> Result<Ending> {
    let mut app = App::new(
        start,
        Drafts::new(Some(Drafts::state_folder())),
        glyphs,
        terminal::window(),
        Instant::now(),
    );
    let mut kept = Ok(None);
    let outcome = Terminal::with(&mut app, work, |app| kept = app.rescue())?;
    let (status, message) = match outcome {
        Outcome::Exit(status) => (status, None),
        Outcome::Panic(report) => (101, Some(format!("ruminate has a bug: {report}"))),
    };
    let kept = match kept {
        Ok(path) => path.map(|path| {
            // When the state folder can't be written, the work goes where no later start looks.
            let is_offered = path.starts_with(Drafts::state_folder());
            let next =
                if is_offered { "the next start offers it" } else { "you can open it from there" };
            format!("Unsaved work is kept in {}, and {next}.", shown(path))
        }),
        Err(error) => Some(format!("Unsaved work could not be kept.\n{error}")),
    };
    Ok(Ending { status, messages: message.into_iter().chain(kept).collect() })
}

/// Returns the exit status.
fn serve(terminal: &mut Terminal, app: &mut App, painter: Painter) -> io::Result<u8> {
    let mut projector = Projector::new(painter);
    // The window may have changed before anything listened for that.
    app.resize(terminal::window());
    loop {
        app.advance(Instant::now());
        let more_to_send = projector.project(terminal, app, Instant::now())?;

        // A burst of keys is handled whole, before one picture.
        let mut deadline = app.next_wake().into_iter().chain(more_to_send).min();
        while let Some(message) = terminal.next(deadline) {
            let now = *deadline.insert(Instant::now());
            match message {
                Message::User(input) => {
                    projector.interrupt();
                    app.handle(input, terminal.link.seen(), now);
                }
                Message::Reply(_) => {}
                Message::Resized => app.request = Some(Request::Redraw),
                Message::Suspend => app.request = Some(Request::Suspend),
                Message::Continued => {
                    modes::enter_raw_mode()?;
                    app.request = Some(Request::Redraw);
                }
                Message::Terminate(signal) => return Ok(128 + signal),
                Message::Gone => return Err(io::ErrorKind::BrokenPipe.into()),
            }
            match app.request.take() {
                Some(Request::Quit) => return Ok(0),
                Some(Request::Suspend) if !terminal::can_suspend() => {
                    app.say("There is no shell here to go back to; q quits.")
                }
                Some(request) => {
                    if request == Request::Suspend {
                        app.prepare_to_suspend();
                        terminal.suspend()?;
                    }
                    projector.start_afresh();
                    app.resize(terminal::window());
                }
                None => {}
            }
        }
    }
}

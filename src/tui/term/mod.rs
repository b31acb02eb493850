//! The terminal and the link to it, and the loop that joins them to the app.

#[cfg(any(windows, test))]
mod console;
#[cfg(unix)]
mod decode;
mod link;
mod modes;
mod terminal;
#[cfg(unix)]
mod unix;

#[cfg(test)]
mod link_tests;
#[cfg(all(test, unix))]
mod panic_test;

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

#[cfg(any(test, feature = "bench-internals"))]
pub use link::FRAMING_BYTES;

use super::app::{App, Request};
use super::drafts::Drafts;
use super::input::UserInput;
use super::{Start, view};
use crate::file::{Result, printable};
use crate::scene::{Colours, Glyphs, Painter};
use terminal::{Outcome, Terminal};

/// Keys and background work may ask for pictures faster than anyone can see them.
const SHORTEST_GAP: Duration = Duration::from_millis(12);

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
            format!(
                "Unsaved work is kept in {}, and the next start offers it.",
                printable(&path.to_string_lossy())
            )
        }),
        Err(error) => Some(format!("Unsaved work could not be kept.\n{error}")),
    };
    Ok(Ending { status, messages: message.into_iter().chain(kept).collect() })
}

/// Returns the exit status.
fn serve(terminal: &mut Terminal, app: &mut App, mut painter: Painter) -> io::Result<u8> {
    let (mut buffer, mut picture, mut next_picture) =
        (Buffer::default(), String::new(), Instant::now());
    // The window may have changed before anything listened for that.
    app.resize(terminal::window());
    loop {
        let now = Instant::now();
        app.advance(now);
        let may_draw = terminal.link.ready_at(now).max(next_picture);
        if app.stale && may_draw > now + 3 * SHORTEST_GAP {
            terminal.link.held(now);
        } else if app.stale && may_draw <= now {
            if painter.glyphs != app.glyphs {
                painter = Painter::new(painter.colours, app.glyphs);
            }
            app.dropping_pictures = terminal.link.is_dropping(now);
            view::draw(app.prepare(), &mut buffer);
            picture.clear();
            painter.paint(&mut buffer, &mut picture);
            terminal.show(&picture, app.picture(), now)?;
            next_picture = now + SHORTEST_GAP;
        }

        // A burst of keys is handled whole, before one picture.
        let mut deadline = app.next_wake().into_iter().chain(app.stale.then_some(may_draw)).min();
        while let Some(message) = terminal.next(deadline) {
            let now = *deadline.insert(Instant::now());
            match message {
                Message::User(input) => app.handle(input, terminal.link.seen(), now),
                Message::Reply(_) => {}
                Message::Resized => app.request = Some(Request::Redraw),
                Message::Suspend => app.request = Some(Request::Suspend),
                Message::Continued => {
                    terminal.resume()?;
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
                    painter.forget();
                    app.resize(terminal::window());
                }
                None => {}
            }
        }
    }
}

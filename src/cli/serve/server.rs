//! Starting the server, and where its words go.

use std::collections::VecDeque;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::{Door, Ending, Endpoint, Look, Start};
use crate::cli::{console, interrupt};
use crate::file::Result;
use crate::replay::Source;
use crate::serve::{Catalogue, Limits, Options, Server};
use crate::tui::viewer::Viewer;
use crate::tui::{Broadcast, term};

/// Of the log, while the host's viewer has the terminal.
const HELD_LINES: usize = 200;

fn options(catalogue: Catalogue, (host, port): Endpoint, door: Door) -> Options {
    let Door { host_key, authorized_keys, max_visitors } = door;
    let mut limits = Limits::default();
    if let Some(visitors) = max_visitors {
        limits.visitors = visitors.get();
    }
    Options { host, port, catalogue, host_key, authorized_keys, limits }
}

fn greet(server: &Server) {
    console::say(server.greeting().join("\n"));
}

pub fn serve(path: Option<PathBuf>, endpoint: Endpoint, door: Door) -> Result<()> {
    let catalogue = match path {
        None => Catalogue::bundled(),
        Some(folder) if folder.is_dir() => Catalogue::of_folder(&folder)?,
        Some(name) => Catalogue::of_one(Source::find(&name)?)?,
    };
    let server = Server::start(options(catalogue, endpoint, door), console::say)?;
    Ok(interrupt::wait_for_stop(|| greet(&server), || server.has_visitors())?)
}

pub fn share(start: Start, look: Look, endpoint: Endpoint, door: Door) -> Result<Ending> {
    let (broadcast, held) = (Broadcast::default(), Arc::new(Mutex::new(VecDeque::new())));
    let (holding, would_spoil_screen) = (Arc::clone(&held), std::io::stderr().is_terminal());
    let options = options(Catalogue::of_host(broadcast.clone()), endpoint, door);
    let server = Server::start(options, move |line| {
        if !would_spoil_screen {
            return console::say(line);
        }
        let mut held = holding.lock().unwrap_or_else(PoisonError::into_inner);
        if held.len() == HELD_LINES {
            held.pop_front();
        }
        held.push_back(line);
    })?;
    greet(&server);

    let start =
        Start { hosting: Some(broadcast.clone()), link: Some(server.link_to_host()), ..start };
    let ending = term::run_with(look.colours(), look.glyphs(), |window, waker| {
        broadcast.wake_host_with(waker);
        let mut viewer = Viewer::new(start, look.glyphs(), window, Instant::now());
        let who = if server.is_open_to_anyone() { "Anyone who can reach you may" } else { "To" };
        viewer.say(format!("{who} watch: {}", server.invitation()));
        viewer
    });
    drop(server);
    held.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(console::say);
    ending
}

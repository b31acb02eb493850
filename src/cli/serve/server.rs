//! Starting the server, by itself or for a viewer, and where its words go.

use std::collections::VecDeque;
use std::io::{ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::endpoint::Endpoint;
use super::{Admission, Ending, Look, Start};
use crate::cli::{console, interrupt};
use crate::file::{Error, Result};
use crate::replay::Source;
use crate::serve::{Catalogue, Limits, Options, Server};
use crate::tui::{self, Broadcast, Door, Hosting};

/// This many lines of the log are kept while the host's viewer has the terminal.
const HELD_LINES: usize = 200;

fn options(catalogue: Catalogue, endpoint: Endpoint, admission: Admission) -> Options {
    let Endpoint { host, port } = endpoint;
    let Admission { host_key, authorized_keys, max_visitors } = admission;
    let mut limits = Limits::default();
    if let Some(visitors) = max_visitors {
        limits.visitors = visitors.get();
    }
    Options { host, port, catalogue, host_key, authorized_keys, limits }
}

fn greet(server: &Server) {
    console::say(server.greeting().join("\n"));
}

pub fn serve(path: Option<PathBuf>, endpoint: Endpoint, admission: Admission) -> Result<()> {
    let catalogue = match path {
        None => Catalogue::bundled(),
        Some(folder) if folder.is_dir() => Catalogue::of_folder(&folder)?,
        Some(name) => Catalogue::of_one(Source::find(&name)?)?,
    };
    let server = Server::start(options(catalogue, endpoint, admission), console::say)?;
    Ok(interrupt::wait_for_stop(|| greet(&server), || server.has_visitors())?)
}

/// Runs a viewer that can be shared, and is from the start if there is an `endpoint`.
pub fn view(
    mut start: Start,
    look: Look,
    endpoint: Option<Endpoint>,
    admission: Admission,
) -> Result<Ending> {
    let door = Arc::new(ViewersDoor::new(admission));
    if let Some(endpoint) = endpoint {
        start.hosting = Some(door.start(endpoint)?);
        if let Some(server) = &*lock(&door.running) {
            greet(server);
        }
    }
    if start.access.may_write() {
        start.door = Some(door.clone());
    }
    let ending = tui::run(start, look.colours(), look.glyphs());
    door.close();
    door.wait_until_closed();
    for line in lock(&door.held_log).iter() {
        console::say(line);
    }
    ending
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The server inside a host's viewer.
struct ViewersDoor {
    admission: Admission,
    running: Mutex<Option<Server>>,
    /// The threads on which stopped servers give their visitors their terminals back.
    closing: Mutex<Vec<JoinHandle<()>>>,
    held_log: Arc<Mutex<VecDeque<String>>>,
}

impl ViewersDoor {
    fn new(admission: Admission) -> Self {
        Self {
            admission,
            running: Mutex::default(),
            closing: Mutex::default(),
            held_log: Arc::default(),
        }
    }

    fn start(&self, endpoint: Endpoint) -> Result<Hosting> {
        let broadcast = Broadcast::default();
        let catalogue = Catalogue::of_host(broadcast.clone());
        let options = options(catalogue, endpoint, self.admission.clone());
        let held = Arc::clone(&self.held_log);
        let server = Server::start(options, move |line| log(line, &held))?;
        let hosting = server.hosting(broadcast);
        *lock(&self.running) = Some(server);
        Ok(hosting)
    }

    fn wait_until_closed(&self) {
        for thread in lock(&self.closing).drain(..) {
            let _ = thread.join();
        }
    }
}

/// Writes a line of the log, or holds it back if it would spoil the viewer's screen.
fn log(line: String, held: &Mutex<VecDeque<String>>) {
    if !std::io::stderr().is_terminal() {
        console::say(line);
        return;
    }
    let mut held = lock(held);
    if held.len() == HELD_LINES {
        held.pop_front();
    }
    held.push_back(line);
}

impl Door for ViewersDoor {
    fn open(&self, address: Option<&str>) -> Result<Hosting> {
        if let Some(address) = address {
            return self.start(address.parse().map_err(Error::new)?);
        }
        match self.start(Endpoint::usual()) {
            Err(error) if error.io_kind() == Some(ErrorKind::AddrInUse) => {
                self.start(Endpoint { port: 0, ..Endpoint::usual() })
            }
            started => started,
        }
    }

    fn close(&self) {
        if let Some(server) = lock(&self.running).take() {
            lock(&self.closing).push(thread::spawn(move || drop(server)));
        }
    }
}

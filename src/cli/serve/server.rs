//! Starting the server, by itself or for a viewer, and where its words go.

use std::collections::VecDeque;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::endpoint::{Endpoint, share_at};
use super::{Farewell, Look, ServerFlags, Share, Start};
use crate::cli::{console, interrupt};
use crate::file::Result;
use crate::replay::Source;
use crate::serve::Code;
use crate::serve::{Admission, AuthorizedKeys, Catalogue, Limits, Options, Server};
use crate::tui::{self, Broadcast, Door, Hosting};

/// This many lines of the log are kept while the host's viewer has the terminal.
const HELD_LINES: usize = 200;

/// `otherwise` is who may come in if the flags name no keys.
fn options(
    catalogue: Catalogue,
    Endpoint { host, port }: Endpoint,
    flags: ServerFlags,
    otherwise: Admission,
) -> Result<Options> {
    let keys = flags.authorized_keys.map(AuthorizedKeys::open).transpose()?;
    let admission = keys.map_or(otherwise, Admission::Keys);
    let mut limits = Limits::default();
    if let Some(visitors) = flags.max_visitors {
        limits.visitors = visitors.get();
    }
    Ok(Options { host, port, catalogue, host_key: flags.host_key, admission, limits })
}

fn greet(server: &Server) {
    console::say(server.greeting().join("\n"));
}

pub fn serve(path: Option<PathBuf>, endpoint: Endpoint, flags: ServerFlags) -> Result<()> {
    let catalogue = match path {
        None => Catalogue::bundled(),
        Some(folder) if folder.is_dir() => Catalogue::of_folder(&folder)?,
        Some(name) => Catalogue::of_one(Source::find(&name)?)?,
    };
    let options = options(catalogue, endpoint, flags, Admission::Anyone)?;
    let server = Server::start(options, console::say)?;
    Ok(interrupt::wait_for_stop(|| greet(&server), || server.has_visitors())?)
}

/// Runs a viewer that can be shared, and is from the start under `--share`.
pub fn view(mut start: Start, look: Look, flags: Share) -> Result<Farewell> {
    let door = Arc::new(ViewersDoor::new(flags.server, flags.code));
    if let Some(endpoint) = flags.share {
        // `--anyone` holds only for the address that it came with, and not for a later share.
        let admission = if flags.anyone { Admission::Anyone } else { door.by_code()? };
        start.hosting = Some(door.start(endpoint, admission)?);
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
    flags: ServerFlags,
    /// The host's own code, in place of a new one for each share.
    code: Option<Code>,
    running: Mutex<Option<Server>>,
    /// The threads on which stopped servers give their visitors their terminals back.
    closing: Mutex<Vec<JoinHandle<()>>>,
    held_log: Arc<Mutex<VecDeque<String>>>,
}

impl ViewersDoor {
    fn new(flags: ServerFlags, code: Option<Code>) -> Self {
        Self {
            flags,
            code,
            running: Mutex::default(),
            closing: Mutex::default(),
            held_log: Arc::default(),
        }
    }

    fn by_code(&self) -> Result<Admission> {
        self.code.clone().map_or_else(Code::random, Ok).map(Admission::Code)
    }

    fn start(&self, endpoint: Endpoint, admission: Admission) -> Result<Hosting> {
        let broadcast = Broadcast::default();
        let catalogue = Catalogue::of_host(broadcast.clone());
        let options = options(catalogue, endpoint, self.flags.clone(), admission)?;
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
        share_at(address, |endpoint| self.start(endpoint, self.by_code()?))
    }

    fn close(&self) {
        if let Some(server) = lock(&self.running).take() {
            lock(&self.closing).push(thread::spawn(move || drop(server)));
        }
    }
}

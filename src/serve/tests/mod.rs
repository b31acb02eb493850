//! A real server on a free loopback port, and russh's client.

mod client;
mod codes;
mod guards;
mod memory;
mod secrets;
mod sharing;
mod visiting;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use base64::prelude::{BASE64_STANDARD, Engine};
use tempfile::TempDir;

use super::{Admission, Catalogue, Limits, Options, Server};
use crate::file::Access;
use crate::replay::{Checksums, Loaded, Replay, Source, to_ron};
use client::{Client, PATIENCE, Session};

/// Its own folder holds the host key, and `served/`.
struct Gallery {
    server: Server,
    log: Receiver<String>,
    folder: TempDir,
}

impl Gallery {
    fn new() -> Self {
        Self::within(Limits::default())
    }

    fn within(limits: Limits) -> Self {
        Self::with(|_, options| options.limits = limits)
    }

    fn with(change: impl FnOnce(&Path, &mut Options)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let served = folder.path().join("served");
        save(&served.join("shot.ron"), "A served shot");
        let mut options = Options {
            host: "127.0.0.1".into(),
            port: 0,
            catalogue: Catalogue::of_folder(&served).unwrap(),
            host_key: Some(folder.path().join("host_key")),
            admission: Admission::Anyone,
            limits: Limits::default(),
        };
        change(folder.path(), &mut options);
        let (written, log) = channel();
        let server = Server::start(options, move |line| drop(written.send(line))).unwrap();
        Self { server, log, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn client(&self) -> Client {
        Client::enter(self.server.address)
    }

    /// The next line that holds `text`.
    #[track_caller]
    fn logs(&self, text: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            if line.contains(text) {
                return line;
            }
            passed.push(line);
        }
        panic!("{text} was never logged: {passed:#?}");
    }
}

fn skunk_reversal() -> Replay {
    let source = Source::bundled("skunk-reversal".as_ref()).unwrap();
    source.load(&Access::Full).unwrap().replay
}

fn save(path: &Path, title: &str) {
    let replay = Replay { title: title.into(), ..skunk_reversal() };
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, to_ron(&replay, &Checksums::of(&replay), path).unwrap()).unwrap();
}

/// With no file to help it.
#[track_caller]
fn parsed(text: &str) -> Replay {
    let loaded = Loaded::from_text(text, Path::new(""), &Access::ReadOnly(None)).unwrap();
    assert!(loaded.checksums.unwrap().verify(&loaded.replay).passes());
    loaded.replay
}

/// Types `keys`, and returns what they put on the clipboard.
#[track_caller]
fn copied_by(session: &Session, keys: &str) -> String {
    let start = session.seen().bytes.len();
    let copied = |seen: &client::Seen| {
        let text = String::from_utf8_lossy(&seen.bytes[start..]);
        let digits = text.split_once("\x1b]52;c;")?.1.split_once('\x07')?.0;
        String::from_utf8(BASE64_STANDARD.decode(digits).ok()?).ok()
    };
    copied(&session.keys(keys).until("a copy", |seen| copied(seen).is_some())).unwrap()
}

//! Unsaved work, kept in the user's state folder as ordinary replays that need no other file. Each
//! viewer has one and holds a lock beside it, so a draft with no lock is one that was left behind.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Document, Provenance};
use crate::file::{self, Access, Error, Result};
use crate::replay::{Loaded, MapSource, Replay, to_draft};

/// A draft's first lines say where its work belongs.
const DESTINATION: &str = "// Unsaved changes to ";
const SUMMARY: &str = "// Inputs, and the map: ";
const CLAIM: &str = "// That file was then: ";
const MAP: &str = "// Its map came from ";

pub struct Drafts {
    /// `None` if nothing may be written.
    folder: Option<PathBuf>,
    own: Option<Locked>,
}

/// A draft's path, locked for as long as this lives.
struct Locked {
    path: PathBuf,
    lock: Option<File>,
}

/// The draft of a viewer that is no longer running.
pub struct LeftBehind(Locked);

impl Locked {
    fn new(path: PathBuf) -> Option<Self> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        // Where the file system has no locks, keeping the work matters more.
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!is_taken).then(|| Self { path, lock: Some(lock) })
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // The file is closed first, since Windows keeps the name of an open file.
        self.lock = None;
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl LeftBehind {
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// How long ago it was last written, such as "5 minutes".
    pub fn age(&self) -> String {
        let written = fs::metadata(self.path()).and_then(|metadata| metadata.modified());
        let age = written.ok().and_then(|written| written.elapsed().ok()).unwrap_or_default();
        file::spoken_time(age)
    }

    /// Where its work was going to be saved.
    pub fn destination(&self) -> Option<PathBuf> {
        self.heading(DESTINATION).map(PathBuf::from)
    }

    /// Its map's name and its number of inputs, without reading it all.
    pub fn summary(&self) -> Option<(String, usize)> {
        let summary = self.heading(SUMMARY)?;
        let (inputs, map) = summary.split_once(' ')?;
        Some((map.into(), inputs.parse().ok()?))
    }

    fn heading(&self, start: &str) -> Option<String> {
        let lines = BufReader::new(File::open(self.path()).ok()?.take(1 << 16)).lines().take(4);
        lines.map_while(Result::ok).find_map(|line| line.strip_prefix(start).map(String::from))
    }

    pub fn open(&self) -> Result<Document> {
        let mut replay = Loaded::open_draft(self.path(), &Access::Full)?.replay;
        // Saving packs the map again if that file is no longer the same.
        replay.map = self.heading(MAP).map_or(replay.map, |path| MapSource::File(path.into()));
        let provenance = Provenance::of_draft(self.destination(), self.heading(CLAIM));
        Ok(Document::recovered(replay, provenance))
    }

    pub fn discard(self) {
        let _ = fs::remove_file(self.path());
    }
}

/// What a draft holds.
pub(super) fn text_of(replay: &Replay, provenance: &Provenance) -> Result<String> {
    let mut text = String::new();
    if let Some(destination) = provenance.destination().and_then(as_one_line) {
        text += &format!("{DESTINATION}{destination}\n");
    }
    if let Some(claim) = provenance.claim() {
        text += &format!("{CLAIM}{claim}\n");
    }
    if let MapSource::File(path) = &replay.map
        && let Some(map) = as_one_line(path)
    {
        text += &format!("{MAP}{map}\n");
    }
    text += &format!("{SUMMARY}{} {}\n", replay.inputs.len(), file::printable(&replay.map.name()));
    Ok(text + &to_draft(replay)?)
}

/// The absolute path, if a comment can hold it.
fn as_one_line(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?.into_os_string().into_string().ok()?;
    (!path.contains(file::is_terminal_control)).then_some(path)
}

impl Drafts {
    pub fn usual_folder() -> PathBuf {
        file::state_folder().join("unsaved")
    }

    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, own: None }
    }

    /// Writes the draft. Returns where it is, unless drafts are off.
    pub(super) fn keep(&mut self, text: &str) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.folder else {
            return Ok(None);
        };
        if *folder != std::env::temp_dir() {
            file::create_private_folder(folder)?;
        }
        if self.own.is_none() {
            let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
            self.own =
                Locked::new(folder.join(format!("take-{since_1970}-{}.ron", std::process::id())));
        }
        let no_room = || Error::new("no file can be made here").in_file(folder.display());
        let path = &self.own.as_ref().ok_or_else(no_room)?.path;
        file::write_private(path, file::Replace::IfThere, text.as_bytes())?;
        Ok(Some(path.clone()))
    }

    /// Removes the draft, once the work has been saved or thrown away on purpose.
    pub(super) fn clear(&mut self) {
        if let Some(own) = self.own.take() {
            LeftBehind(own).discard();
        }
    }

    /// Carries on with that draft, in place of its own.
    pub(super) fn adopt(&mut self, draft: LeftBehind) {
        self.clear();
        self.own = Some(draft.0);
    }
}

/// The newest draft in `folder` that no running viewer owns.
pub(super) fn left_behind(folder: &Path) -> Option<LeftBehind> {
    let entries = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = entries.filter(|path| file::extension(path) == "ron").collect();
    paths.sort();
    paths.into_iter().rev().find_map(Locked::new).map(LeftBehind)
}

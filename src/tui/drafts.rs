//! Unsaved work, kept in the user's state folder as ordinary replays. Each viewer has a file of
//! its own and holds a lock beside it, so a draft with no lock is one that was left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::file::{self, Error, Replace, Result};
use crate::replay::{Checksums, Replay, to_ron};

const HEADING: &str = "// Unsaved changes to ";

/// Where the work in this draft was going to be saved.
pub fn destination_of(draft: &Path) -> Option<PathBuf> {
    let text = file::open(draft).and_then(file::read_text).ok()?;
    text.lines().next()?.strip_prefix(HEADING).map(PathBuf::from)
}

pub struct Drafts {
    /// `None` if nothing may be written.
    folder: Option<PathBuf>,
    own: Option<Draft>,
}

/// Locked for as long as this lives.
pub struct Draft {
    pub path: PathBuf,
    _lock: File,
}

impl Draft {
    fn lock(path: PathBuf) -> Option<Self> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        // Where the file system has no locks, keeping the work matters more.
        (!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
            .then(|| Self { path, _lock: lock })
    }

    /// "5 minutes", since it was last written.
    pub fn age(&self) -> String {
        let written = fs::metadata(&self.path).and_then(|metadata| metadata.modified());
        match written.ok().and_then(|written| written.elapsed().ok()).unwrap_or_default().as_secs()
            as usize
            / 60
        {
            minutes @ ..120 => file::count(minutes.max(1), "minute"),
            minutes @ ..2880 => file::count(minutes / 60, "hour"),
            minutes => file::count(minutes / 1440, "day"),
        }
    }

    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Drafts {
    pub fn state_folder() -> PathBuf {
        let state = etcetera::choose_base_strategy()
            .map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
        state.unwrap_or_else(|_| std::env::temp_dir()).join("ruminate").join("unsaved")
    }

    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, own: None }
    }

    /// Returns where, unless drafts are off. `destination` is where the work was going to be saved.
    pub fn keep(&mut self, replay: &Replay, destination: Option<&Path>) -> Result<Option<&Path>> {
        let Some(folder) = &self.folder else {
            return Ok(None);
        };
        fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
        let own = match self.own.take() {
            Some(own) => own,
            None => {
                let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
                let path = folder.join(format!("take-{since_1970}-{}.ron", std::process::id()));
                Draft::lock(path).ok_or_else(|| {
                    Error::new("no file can be made here").in_file(folder.display())
                })?
            }
        };
        let path = &self.own.insert(own).path;
        let destination = destination
            .and_then(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
        let heading = destination
            .filter(|path| !path.contains(file::is_terminal_control))
            .map(|path| format!("{HEADING}{path}\n"));
        let text = heading.unwrap_or_default()
            + &to_ron(replay, &Checksums::without_states(replay), path)?;
        file::write(path, Replace::IfThere, text.as_bytes())?;
        Ok(Some(path))
    }

    /// The work has been saved, or thrown away on purpose.
    pub fn clear(&mut self) {
        if let Some(own) = self.own.take() {
            own.discard();
        }
    }

    /// Carries on with a draft that was left behind.
    pub fn adopt(&mut self, path: PathBuf) {
        self.own = Draft::lock(path);
    }

    /// The newest draft that no running viewer owns.
    pub fn left_behind(&self) -> Option<Draft> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = entries.filter(|path| file::extension(path) == "ron").collect();
        paths.sort();
        paths.into_iter().rev().find_map(Draft::lock)
    }
}

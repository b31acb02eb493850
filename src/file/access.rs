//! The gate: the one rule for what a person may read, which every way to a file passes.
//!
//! The owner may read anything. A guest, of `serve`, `--share` or `--read-only`, may read a file if
//! all of this holds once links have been followed:
//!
//! - it lies in the served folder or below;
//! - neither it nor any folder on the way to it is hidden;
//! - it is not in the state folder, which has the host's drafts and keys;
//! - its name and its first bytes are those of a replay or a map.
//!
//! Nothing else exists for a guest: a forbidden file gets the same answer as a missing one.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::kind::{self, FileKind};
use super::{Error, Result, shown, state_folder};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    /// The owner's.
    Full,
    /// A guest's, with the real path of the folder or the one file that is served, if any is.
    ReadOnly(Option<PathBuf>),
}

/// Something that has passed the gate.
pub(super) struct Admitted {
    /// For a guest, the path with its links followed, so that what is opened is what was checked.
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Access {
    /// The access of a guest who is served this folder, or this one file.
    pub fn read_only_in(served: &Path) -> Result<Self> {
        let real = served.canonicalize();
        let real = real.map_err(|error| Error::from(error).in_file(served.display()))?;
        if is_in_the_state_folder(&real) {
            let error = Error::new("ruminate's own state folder is never served")
                .help("copy the replay to another folder, and serve that");
            return Err(error.in_file(served.display()));
        }
        Ok(Self::ReadOnly(Some(real)))
    }

    /// The access of a guest who is served this file and its folder. A file that the rule would
    /// hide there is served alone, since the host has named it.
    pub fn read_only_around(file: &Path) -> Result<Self> {
        let absolute = std::path::absolute(file)?;
        let around = Self::read_only_in(absolute.parent().unwrap_or(&absolute))?;
        if around.is_file(file) { Ok(around) } else { Self::read_only_in(file) }
    }

    /// The access for the files that a replay or a mission names. When one file is served, its map
    /// may lie beside it or below, though a guest can't ask for that map by name.
    pub fn for_parts(&self) -> Self {
        match self {
            Self::Full => Self::Full,
            Self::ReadOnly(_) => Self::ReadOnly(self.root().map(Path::to_owned)),
        }
    }

    pub fn may_write(&self) -> bool {
        *self == Self::Full
    }

    /// Opens a regular file.
    pub fn open(&self, path: &Path) -> Result<File> {
        match self {
            Self::Full => super::open(path),
            Self::ReadOnly(_) => super::open(&self.admit(path).ok_or_else(not_served)?.path),
        }
    }

    /// The owner's reading is never refused here, so that it can fail later with its true cause.
    pub fn check_read(&self, path: &Path) -> Result<()> {
        if self.may_write() || self.admit(path).is_some() { Ok(()) } else { Err(not_served()) }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.admit(path).is_some_and(|admitted| !admitted.is_folder)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.admit(path).is_some_and(|admitted| admitted.is_folder)
    }

    /// The absolute path, with its links followed.
    pub fn real_path(&self, path: &Path) -> Result<PathBuf> {
        self.check_read(path)?;
        Ok(dunce::canonicalize(path)?)
    }

    /// A path as this person may see it: a guest's starts in the served folder.
    pub fn shown(&self, path: &Path) -> String {
        match self {
            Self::Full => shown(path),
            Self::ReadOnly(_) => match self.name_inside(path) {
                Some(name) if name.as_os_str().is_empty() => ".".into(),
                Some(name) => shown(name),
                None => "a file".into(),
            },
        }
    }

    /// The error as this person may see it. A guest's quotes no file, and has no path of the host's.
    pub fn redact(&self, error: Error) -> Error {
        match self {
            Self::Full => error,
            Self::ReadOnly(_) => {
                error.redacted(|file| self.name_inside(Path::new(file)).map(shown))
            }
        }
    }

    pub fn error_text(&self, error: &Error) -> String {
        self.redact(error.clone()).to_string()
    }

    /// The way from the served folder to `path`, if a guest may read it.
    pub fn name_inside(&self, path: &Path) -> Option<PathBuf> {
        let root = self.root()?;
        let real = self.admit(path)?.path;
        let inside = below(path, root).or_else(|| below(&real, root))?;
        Some(inside.to_owned())
    }

    /// The folder in which a guest's names start.
    pub(super) fn root(&self) -> Option<&Path> {
        match self {
            Self::ReadOnly(Some(served)) if served.is_dir() => Some(served),
            Self::ReadOnly(Some(served)) if served.is_file() => served.parent(),
            _ => None,
        }
    }

    /// The rule itself.
    pub(super) fn admit(&self, path: &Path) -> Option<Admitted> {
        let Self::ReadOnly(served) = self else {
            let metadata = path.metadata().ok().filter(|it| it.is_file() || it.is_dir())?;
            return Some(Admitted { path: path.to_owned(), is_folder: metadata.is_dir() });
        };
        let served = served.as_deref()?;
        let root = self.root()?;
        let real = path.canonicalize().ok().filter(|real| !is_in_the_state_folder(real))?;
        let is_folder = real.is_dir();
        if real == served || real == root {
            return Some(Admitted { path: real, is_folder });
        }
        // Both ways must be open: the one that was asked for, and the one that its links take.
        let is_open = |way: &Path| !way.ancestors().any(|part| is_hidden(root, part));
        let is_reachable = real.starts_with(served)
            && real.strip_prefix(root).is_ok_and(is_open)
            && below(path, root).is_none_or(is_open);
        let is_admitted = is_reachable && (is_folder || is_replay_or_map(&real));
        is_admitted.then_some(Admitted { path: real, is_folder })
    }
}

pub(super) fn not_served() -> Error {
    Error::public("no such file in the read-only folder")
}

/// `real` has had its links followed. The folder may be made or moved while a server runs, so it is
/// looked up each time.
fn is_in_the_state_folder(real: &Path) -> bool {
    state_folder().canonicalize().is_ok_and(|state| real.starts_with(state))
}

/// The rest of `path` after `root`, if that only leads down.
fn below<'a>(path: &'a Path, root: &Path) -> Option<&'a Path> {
    let rest = path.strip_prefix(root).or_else(|_| path.strip_prefix(dunce::simplified(root)));
    rest.ok().filter(|rest| rest.components().all(|part| matches!(part, Component::Normal(_))))
}

/// Whether the last part of `way`, which starts in `root`, is hidden.
fn is_hidden(root: &Path, way: &Path) -> bool {
    way.file_name().is_some_and(|name| {
        name.as_encoded_bytes().starts_with(b".") || is_hidden_by_windows(&root.join(way))
    })
}

#[cfg(windows)]
fn is_hidden_by_windows(path: &Path) -> bool {
    use std::os::windows::fs::MetadataExt;
    const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
    // After a colon, Windows would read another stream of the file.
    let names_a_stream = path.file_name().is_some_and(|it| it.as_encoded_bytes().contains(&b':'));
    let attributes = path.symlink_metadata().map(|metadata| metadata.file_attributes());
    names_a_stream || attributes.is_ok_and(|attributes| attributes & FILE_ATTRIBUTE_HIDDEN != 0)
}

#[cfg(not(windows))]
fn is_hidden_by_windows(_: &Path) -> bool {
    false
}

fn is_replay_or_map(path: &Path) -> bool {
    let mut head = Vec::new();
    let mut read = |file: File| file.take(kind::HEAD_BYTES).read_to_end(&mut head).is_ok();
    FileKind::by_extension(path).is_some()
        && super::open(path).is_ok_and(&mut read)
        && kind::starts_as_named(path, &head)
}

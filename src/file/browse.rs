//! Finding one's way among the files that an [`Access`] lets one see.

use std::cmp::Ordering;
use std::fs::DirEntry;
use std::path::{Component, Path, PathBuf};

use super::access::not_served;
use super::{
    Access, Error, FileKind, Result, complete_path, is_terminal_control, shown, typed_path,
};

/// The most that one folder's listing holds.
pub const MOST_LISTED: usize = 10_000;
/// The most names that are read from one folder, whatever they are.
const MOST_READ: usize = 20 * MOST_LISTED;

/// A file or a folder that may be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    pub path: PathBuf,
    /// A file's is a guess from its name, and `Map` if that says nothing.
    pub kind: FileKind,
}

impl FolderEntry {
    /// The last part of its path, fit to print. A folder's ends in a slash.
    pub fn name(&self) -> String {
        let name = shown(self.path.file_name().unwrap_or(self.path.as_os_str()));
        if self.kind == FileKind::Folder { name + "/" } else { name }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The replays, then the maps, then the folders, each as people count.
    pub entries: Vec<FolderEntry>,
    /// Whether there are more than [`MOST_LISTED`], and the rest are left out.
    pub is_cut: bool,
}

impl Access {
    /// The file or folder that a person means by `typed`, with or without its `.ron`. The owner may
    /// use `~`, quotes and the like; a guest's names start in the served folder.
    pub fn find(&self, typed: &str) -> Option<FolderEntry> {
        match self {
            Self::Full => self.find_at(typed_path(typed)),
            Self::ReadOnly(_) => self.find_served(Path::new(typed)),
        }
    }

    /// Finds what a guest's name means, which need not be UTF-8.
    pub fn find_served(&self, name: &Path) -> Option<FolderEntry> {
        let root = dunce::simplified(self.root()?);
        let mut path = root.to_owned();
        // The disk isn't asked about a way that leaves the folder, even if it comes back in.
        for part in name.components() {
            match part {
                Component::Normal(part) => path.push(part),
                Component::CurDir => {}
                Component::ParentDir if path != root => _ = path.pop(),
                _ => return None,
            }
        }
        if path == root { self.entry(path) } else { self.find_at(path) }
    }

    /// A file of exactly that name comes first, then a replay, then a folder.
    fn find_at(&self, path: PathBuf) -> Option<FolderEntry> {
        let has_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let replay = path.with_added_extension("ron");
        match self.entry(path) {
            Some(exact) if exact.kind != FileKind::Folder || has_slash => Some(exact),
            folder => self.entry(replay).filter(|it| it.kind != FileKind::Folder).or(folder),
        }
    }

    fn entry(&self, path: PathBuf) -> Option<FolderEntry> {
        let kind = match self.admit(&path)?.is_folder {
            true => FileKind::Folder,
            false => FileKind::by_extension(&path).unwrap_or(FileKind::Map),
        };
        Some(FolderEntry { path, kind })
    }

    /// The replays, maps and folders in `folder`. It reads the disk, so it belongs in a job.
    pub fn list(&self, folder: &Path) -> Result<Listing> {
        let mut found = self.read_folder(folder)?;
        let mut candidates: Vec<_> =
            found.by_ref().take(MOST_READ).filter_map(|it| self.candidate(&it)).collect();
        candidates.sort_by(UncheckedFile::order);

        let mut admitted = candidates.into_iter().filter_map(|it| self.entry(it.path));
        let entries = admitted.by_ref().take(MOST_LISTED).collect();
        let is_cut = admitted.next().is_some() || found.next().is_some();
        Ok(Listing { entries, is_cut })
    }

    fn read_folder(&self, folder: &Path) -> Result<impl Iterator<Item = DirEntry> + use<>> {
        let read = || {
            self.check_read(folder)?;
            Ok(folder.read_dir()?.flatten())
        };
        read().map_err(|error: Error| error.in_file(folder.display()))
    }

    fn candidate(&self, found: &DirEntry) -> Option<UncheckedFile> {
        let path = found.path();
        let name = found.file_name().to_string_lossy().to_lowercase();
        let is_folder = found
            .file_type()
            .ok()
            .is_some_and(|file_type| file_type.is_dir() || file_type.is_symlink() && path.is_dir());
        let kind = if is_folder { Some(FileKind::Folder) } else { FileKind::by_extension(&path) };
        let is_the_served_file =
            matches!(self, Self::ReadOnly(Some(served)) if served.file_name() == path.file_name());
        let kind = match kind.filter(|_| !name.starts_with('.')) {
            None if is_the_served_file => FileKind::Map,
            kind => kind?,
        };
        Some(UncheckedFile { kind, name, path })
    }

    /// The folder in which a list starts: `near` if it may be opened, and otherwise the current
    /// folder, or for a guest the served one. A file stands for its folder. The path is absolute.
    pub fn starting_folder(&self, near: Option<&Path>) -> Option<PathBuf> {
        let usual = if self.may_write() { Some(Path::new(".")) } else { self.root() };
        let real = near.into_iter().chain(usual).find_map(|path| self.real_path(path).ok())?;
        if real.is_dir() { Some(real) } else { self.parent(&real) }
    }

    /// The folder above an absolute path, if it may be opened.
    pub fn parent(&self, path: &Path) -> Option<PathBuf> {
        let is_inside = self.may_write() || self.name_inside(path) != Some(PathBuf::new());
        let parent = path.parent().filter(|parent| is_inside && self.is_folder(parent))?;
        Some(parent.to_owned())
    }

    /// What is called `name` in `folder`, in any letter case, as on Windows. It never leads out of
    /// `folder`, whatever `name` holds.
    pub fn child(&self, folder: &Path, name: &str) -> Result<FolderEntry> {
        let wanted = name.to_lowercase();
        let mut matches: Vec<_> = (self.read_folder(folder)?.take(MOST_READ))
            .filter(|found| found.file_name().to_string_lossy().to_lowercase() == wanted)
            .collect();
        matches.sort_by_key(|found| (found.file_name() != name, found.file_name()));
        let entry = matches.into_iter().find_map(|found| self.entry(found.path()));
        entry.ok_or_else(|| {
            let error = if self.may_write() { Error::new("no such file") } else { not_served() };
            error.in_file(folder.join(name).display())
        })
    }

    /// Whole lines that `typed` could be the start of, in order. A folder's ends in a slash.
    pub fn complete(&self, typed: &str) -> Vec<String> {
        if self.may_write() {
            return complete_path(typed);
        }
        let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let found = self.find_served(Path::new(folder));
        let listing = found.and_then(|found| self.list(&found.path).ok()).unwrap_or_default();
        let start = start.to_lowercase();
        let is_typeable = |entry: &&FolderEntry| {
            let name = entry.path.file_name().and_then(|name| name.to_str());
            name.is_some_and(|name| !name.contains(is_terminal_control))
        };
        (listing.entries.iter().filter(is_typeable).map(FolderEntry::name))
            .filter(|name| name.to_lowercase().starts_with(&start))
            .map(|name| format!("{folder}{name}"))
            .collect()
    }
}

/// Something in a folder that has the name of a replay or a map, or is a folder.
struct UncheckedFile {
    kind: FileKind,
    /// Its name, in lower case.
    name: String,
    path: PathBuf,
}

impl UncheckedFile {
    fn order(&self, other: &Self) -> Ordering {
        (self.kind.cmp(&other.kind))
            .then_with(|| alphanumeric_sort::compare_str(&self.name, &other.name))
            .then_with(|| self.path.cmp(&other.path))
    }
}

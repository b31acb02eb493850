//! What can be opened: a folder's files, the bundled replays and maps, and the drills. It outlasts
//! the layer that shows it, so that the list is where one left it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Document, Provenance};
use crate::drill::Drill;
use crate::file::{self, Access, Kind, Result, Stamp};
use crate::map;
use crate::replay::{self, Origin, Source};

/// Turns a name from the list into a document. It runs in a job.
pub type Opener = Arc<dyn Fn(&Source, &Access) -> Result<Document> + Send + Sync>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Folder(PathBuf),
    Bundled(Source),
    /// What it is isn't known until it is read.
    File(PathBuf),
    Drill(Drill),
}

#[derive(Clone)]
pub struct Entry {
    pub group: String,
    pub name: String,
    pub item: Item,
}

pub struct Library {
    access: Access,
    /// The entries that pass the filter.
    entries: Vec<Entry>,
    selected: usize,
    filter: String,
    all: Vec<Entry>,
    /// The folder that the user has chosen.
    folder: Option<PathBuf>,
    /// The folder that was read, as it was then.
    read: Option<(PathBuf, Option<Stamp>)>,
    /// The open replay was chosen here.
    pub is_behind_the_viewer: bool,
    /// When a replay ends, the next one starts.
    pub plays_through: bool,
}

impl Item {
    pub fn source(&self) -> Option<Source> {
        match self {
            Self::Folder(_) | Self::Drill(_) => None,
            Self::Bundled(source) => Some(source.clone()),
            Self::File(path) => Some(Source::of_file(path)),
        }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self, Self::Bundled(Source::Replay(_)))
            || matches!(self, Self::File(path) if file::extension(path) == "ron")
    }
}

impl Library {
    pub fn new(folder: Option<PathBuf>, access: Access) -> Self {
        Self {
            access,
            entries: Vec::new(),
            selected: 0,
            filter: String::new(),
            all: Vec::new(),
            folder,
            read: None,
            is_behind_the_viewer: false,
            plays_through: false,
        }
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn item(&self) -> Option<&Item> {
        self.entries.get(self.selected).map(|entry| &entry.item)
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.entries.len().saturating_sub(1));
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn set_filter(&mut self, text: &str) {
        self.filter = text.to_lowercase();
        self.show(self.item().cloned());
    }

    fn show(&mut self, selected: Option<Item>) {
        let passes = |entry: &&Entry| entry.name.to_lowercase().contains(&self.filter);
        self.entries = self.all.iter().filter(passes).cloned().collect();
        let is_selected = |entry: &Entry| Some(&entry.item) == selected.as_ref();
        self.selected = self.entries.iter().position(is_selected).unwrap_or(0);
    }

    /// The folder above, if it may be opened.
    pub fn parent(&self) -> Option<PathBuf> {
        self.access.parent(&self.read.as_ref()?.0)
    }

    /// Reads the folder again, and keeps the selection. `open` is where the open document is from.
    pub fn refresh(&mut self, open: &Provenance) {
        let open_file = open.file().and_then(|file| self.access.real_path(file).ok());
        let chosen = self.folder.as_deref().or(open_file.as_deref());
        let folder = self.access.starting_folder(chosen);
        let files = folder.as_deref().map(|folder| self.entries_in(folder)).unwrap_or_default();
        let (before, after) =
            if chosen.is_some() { (files, Vec::new()) } else { (Vec::new(), files) };
        self.read = folder.map(|folder| (folder.clone(), Stamp::of(&folder)));

        let entry =
            |group: &str, name: &str, item| Entry { group: group.into(), name: name.into(), item };
        let replays = replay::bundled_names().map(|name| {
            entry("Bundled replays", name, Item::Bundled(Source::Replay(Origin::Bundled(name))))
        });
        let maps = map::bundled_names().map(|name| {
            let item = Item::Bundled(Source::Map(Origin::Bundled(name)));
            entry("Bundled maps, to record on", name, item)
        });
        let drills =
            Drill::ALL.map(|it| entry("Drills", &format!("{} drill", it.name()), Item::Drill(it)));

        let open = open_file.map(Item::File).or(open.source().cloned().map(Item::Bundled));
        let selected = self.item().cloned().or(open.filter(|_| self.folder.is_none()));
        self.all =
            before.into_iter().chain(replays).chain(drills).chain(after).chain(maps).collect();
        self.show(selected);
    }

    fn entries_in(&self, folder: &Path) -> Vec<Entry> {
        let listing = self.access.list(folder).unwrap_or_default();
        let mut group = format!("In {}/", file::shown(folder.file_name().unwrap_or_default()));
        if listing.is_cut {
            group += &format!(", the first {} files", file::MOST_LISTED);
        }
        let entry = |name, item| Entry { group: group.clone(), name, item };
        let files = listing.entries.into_iter().map(|found| match found.kind {
            Kind::Folder => entry(found.name(), Item::Folder(found.path)),
            Kind::Replay | Kind::Map => entry(found.name(), Item::File(found.path)),
        });
        let parent = self.access.parent(folder).map(|it| entry("../".into(), Item::Folder(it)));
        files.chain(parent).collect()
    }

    pub fn has_changed(&self) -> bool {
        self.read.as_ref().is_some_and(|(folder, then)| Stamp::of(folder) != *then)
    }

    pub fn enter_folder(&mut self, folder: PathBuf, open: &Provenance) {
        let left = self.read.take().map(|(left, _)| left).filter(|left| left.starts_with(&folder));
        self.folder = Some(folder);
        self.filter.clear();
        self.refresh(open);
        self.show(left.map(Item::Folder));
    }

    /// Selects the replay after the selected one, or the one before, within its group.
    pub fn select_neighbour(&mut self, by: isize, open: &Provenance) -> Option<Source> {
        self.refresh(open);
        let index = self.selected.checked_add_signed(by)?;
        let from = self.entries.get(self.selected)?;
        let to =
            self.entries.get(index).filter(|to| to.item.is_replay() && to.group == from.group)?;
        let source = to.item.source()?;
        self.selected = index;
        self.is_behind_the_viewer = true;
        Some(source)
    }
}

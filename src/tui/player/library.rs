//! What can be opened: a folder's files, the bundled replays and maps, and the drills. It outlasts
//! the layer that shows it, so that the list is where one left it.

use std::path::{Path, PathBuf};

use super::Player;
use crate::file::{self, Access, Error, Result, Stamp};
use crate::map::{self, Format};
use crate::replay::{self, Origin, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Folder(PathBuf),
    Bundled(Source),
    /// What it is isn't known until it is read.
    File(PathBuf),
    Drill(&'static str),
}

#[derive(Clone)]
pub struct Entry {
    pub group: String,
    pub name: String,
    pub item: Item,
}

pub struct Library {
    /// Those that pass the filter.
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// The open replay was chosen here.
    pub is_behind_the_viewer: bool,
    /// When a replay ends, the next one starts.
    pub plays_through: bool,
    filter: String,
    all: Vec<Entry>,
    folder: Option<PathBuf>,
    /// The folder that was read, as it was then.
    read: Option<(PathBuf, Option<Stamp>)>,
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
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            entries: Vec::new(),
            selected: 0,
            is_behind_the_viewer: false,
            plays_through: false,
            filter: String::new(),
            all: Vec::new(),
            folder,
            read: None,
        }
    }

    /// The replays, then the maps, then the folders that may be opened.
    pub fn files_in(folder: &Path, access: &Access) -> Result<Vec<PathBuf>> {
        let listing =
            std::fs::read_dir(folder).map_err(|it| Error::from(it).in_file(folder.display()))?;
        let visible =
            listing.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let rank = |path: &Path| match (path.is_dir(), path.is_file()) {
            (true, _) => Some(2),
            (_, true) if file::extension(path) == "ron" => Some(0),
            (_, true) => Format::by_extension(path).map(|_| 1),
            _ => None,
        };
        let allowed =
            visible.map(|entry| entry.path()).filter(|path| access.check_read(path).is_ok());
        let mut ranked: Vec<_> = allowed.filter_map(|path| Some((rank(&path)?, path))).collect();
        ranked.sort();
        Ok(ranked.into_iter().map(|(_, path)| path).collect())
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
        self.all.iter().find_map(|entry| match &entry.item {
            Item::Folder(path) if entry.name == "../" => Some(path.clone()),
            _ => None,
        })
    }
}

fn entries_in(folder: &Path, access: &Access) -> Vec<Entry> {
    let name = |path: &Path| file::shown(path.file_name().unwrap_or_default());
    let entry =
        |name_shown, item| Entry { group: format!("In {}/", name(folder)), name: name_shown, item };
    let files = Library::files_in(folder, access).unwrap_or_default().into_iter();
    let files = files.map(|path| match path.is_dir() {
        true => entry(name(&path) + "/", Item::Folder(path)),
        false => entry(name(&path), Item::File(path)),
    });
    let parent = folder.parent().filter(|parent| access.check_read(parent).is_ok());
    files.chain(parent.map(|parent| entry("../".into(), Item::Folder(parent.into())))).collect()
}

impl Player {
    /// Reads the folder again, and keeps the selection.
    pub fn refresh_library(&mut self) {
        let open_file =
            self.document.provenance.file().and_then(|file| dunce::canonicalize(file).ok());
        let chosen = self.library.folder.as_deref().or(open_file.as_deref().and_then(Path::parent));
        let folder = dunce::canonicalize(chosen.unwrap_or(".".as_ref())).ok();
        let folder = folder.filter(|folder| self.access().check_read(folder).is_ok());
        self.library.read = folder.clone().map(|folder| (folder.clone(), Stamp::of(&folder)));
        let files = match (self.access(), folder) {
            (Access::ReadOnly(Some(file)), _) if file.is_file() => {
                let name = file::shown(file.file_name().unwrap_or_default());
                vec![Entry { group: "Served here".into(), name, item: Item::File(file.clone()) }]
            }
            (access, folder) => {
                folder.map(|folder| entries_in(&folder, access)).unwrap_or_default()
            }
        };

        let entry =
            |group: &str, name: &str, item| Entry { group: group.into(), name: name.into(), item };
        let replays = replay::bundled_names().map(|name| {
            entry("Bundled replays", name, Item::Bundled(Source::Replay(Origin::Bundled(name))))
        });
        let maps = map::bundled_names().map(|name| {
            entry(
                "Bundled maps, to record on",
                name,
                Item::Bundled(Source::Map(Origin::Bundled(name))),
            )
        });
        let drills = ["timing", "predict"]
            .map(|name| entry("Drills", &format!("{name} drill"), Item::Drill(name)));
        let (before, after) =
            if chosen.is_some() { (files, Vec::new()) } else { (Vec::new(), files) };

        let open = open_file.map(Item::File).or(self
            .document
            .provenance
            .source()
            .cloned()
            .map(Item::Bundled));
        let library = &mut self.library;
        let selected = library.item().cloned().or(open.filter(|_| library.folder.is_none()));
        library.all =
            before.into_iter().chain(replays).chain(drills).chain(after).chain(maps).collect();
        library.show(selected);
    }

    pub fn refresh_library_if_changed(&mut self) {
        if self.library.read.as_ref().is_some_and(|(folder, then)| Stamp::of(folder) != *then) {
            self.refresh_library();
        }
    }

    pub fn enter_folder(&mut self, folder: PathBuf) {
        let left = self
            .library
            .read
            .take()
            .map(|(left, _)| Item::Folder(left))
            .filter(|it| matches!(it, Item::Folder(left) if left.starts_with(&folder)));
        self.library.folder = Some(folder);
        self.library.filter.clear();
        self.refresh_library();
        self.library.show(left);
    }

    /// Selects the replay after the selected one, or the one before, within its group.
    pub fn select_neighbour(&mut self, onward: bool) -> Option<Source> {
        self.refresh_library();
        let library = &mut self.library;
        let index = library.selected.checked_add_signed(if onward { 1 } else { -1 })?;
        let (from, to) = (library.entries.get(library.selected)?, library.entries.get(index)?);
        let source =
            (to.item.is_replay() && to.group == from.group).then(|| to.item.source())??;
        (library.selected, library.is_behind_the_viewer) = (index, true);
        Some(source)
    }

    pub(super) fn play_next_in_list(&mut self) {
        if !self.library.plays_through || self.playback.runs_past_end || self.document.is_unsaved()
        {
            return;
        }
        match self.select_neighbour(true) {
            Some(source) => self.open(source),
            None => {
                self.library.plays_through = false;
                self.say("That was the last one in the list.");
            }
        }
    }
}

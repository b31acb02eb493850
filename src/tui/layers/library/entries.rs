//! The things in the list, and the groups that they stand in.

use std::path::{Path, PathBuf};

use crate::drill::Drill;
use crate::file::{self, Access, FileKind, FileStamp};
use crate::replay::{self, Origin, Source, TOUR};
use crate::{map, puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Bundled(Source),
    /// What it is isn't known until it is read.
    File(PathBuf),
    Folder(PathBuf),
    Drill(Drill),
    /// A new shot on the map that is open.
    NewShot,
    /// Stands for the puzzles of the course that are folded away.
    WholeCourse,
}

/// The groups are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Course,
    ThingsToDo,
    Files,
    Reversals,
    Moving,
    Revised,
    Maps,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub group: Group,
    pub name: String,
    pub item: Item,
}

/// A folder as it is at one time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderState {
    pub path: PathBuf,
    stamp: Option<FileStamp>,
}

/// What was found in a folder.
#[derive(Clone, Debug)]
pub struct Folder {
    pub state: FolderState,
    pub entries: Vec<Listed>,
    /// Why there are no files, or not all.
    pub remark: Option<String>,
}

impl Item {
    pub fn bundled_replay(name: &'static str) -> Self {
        Self::Bundled(Source::Replay(Origin::Bundled(name)))
    }

    /// The name by which the command line knows it, if it is bundled.
    pub fn bundled_name(&self) -> Option<&'static str> {
        match self {
            Self::Bundled(
                Source::Replay(Origin::Bundled(name)) | Source::Map(Origin::Bundled(name)),
            ) => Some(name),
            _ => None,
        }
    }

    pub fn source(&self) -> Option<Source> {
        match self {
            Self::Bundled(source) => Some(source.clone()),
            Self::File(path) => Some(Source::of_file(path)),
            Self::Folder(_) | Self::Drill(_) | Self::NewShot | Self::WholeCourse => None,
        }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self, Self::Bundled(Source::Replay(_)))
            || matches!(self, Self::File(path) if file::extension(path) == "ron")
    }
}

impl Group {
    pub const ALL: [Self; 7] = [
        Self::Course,
        Self::ThingsToDo,
        Self::Files,
        Self::Reversals,
        Self::Moving,
        Self::Revised,
        Self::Maps,
    ];

    fn of_example(name: &str) -> Self {
        if name.starts_with("revised-") {
            Self::Revised
        } else if name.ends_with("-reversal") || name.ends_with("-too-early") || name == "only-way"
        {
            Self::Reversals
        } else {
            Self::Moving
        }
    }

    /// Whether "the next replay" leads from one to the other. The tour leads on to the examples.
    pub fn plays_with(self, other: Self) -> bool {
        let stands_alone = |group| matches!(group, Self::Course | Self::Files);
        self == other || !(stands_alone(self) || stands_alone(other))
    }
}

impl Listed {
    /// `filter` is in lower case.
    pub fn passes(&self, filter: &str) -> bool {
        self.name.to_lowercase().contains(filter)
            || self.item.bundled_name().is_some_and(|name| name.contains(filter))
    }
}

/// All that isn't in a folder, in the order of its groups.
pub fn built_in() -> Vec<Listed> {
    let mut entries = Vec::new();
    let mut add = |group, name: &str, item| entries.push(Listed { group, name: name.into(), item });
    for (number, name) in (1..).zip(puzzle::course()) {
        let title = replay::bundled_title(name);
        add(Group::Course, &format!("{number:>2}. {title}"), Item::bundled_replay(name));
    }
    add(Group::ThingsToDo, "New shot", Item::NewShot);
    for drill in Drill::ALL {
        add(Group::ThingsToDo, drill_title(drill), Item::Drill(drill));
    }
    add(Group::ThingsToDo, "Watch the tour", Item::bundled_replay(TOUR));
    for name in replay::bundled_names().filter(|&name| name != TOUR && !puzzle::is_in_course(name))
    {
        add(Group::of_example(name), name, Item::bundled_replay(name));
    }
    for name in map::bundled_names() {
        add(Group::Maps, name, Item::Bundled(Source::Map(Origin::Bundled(name))));
    }
    entries.sort_by_key(|entry| entry.group);
    entries
}

pub fn drill_title(drill: Drill) -> &'static str {
    match drill {
        Drill::Timing => "The timing drill",
        Drill::Predict => "The predict drill",
    }
}

impl FolderState {
    pub fn of(path: PathBuf) -> Self {
        Self { stamp: FileStamp::of(&path), path }
    }

    /// This reads the disk, and takes as long as the folder is large.
    pub fn read(&self, access: &Access) -> Folder {
        let (found, remark) = match access.list(&self.path) {
            Ok(listing) => {
                let remark = if listing.is_cut {
                    Some(format!("Only the first {} are listed.", file::MOST_LISTED))
                } else {
                    listing.entries.is_empty().then(|| "No replays or maps here yet.".into())
                };
                (listing.entries, remark)
            }
            Err(_) => (Vec::new(), Some("This folder can't be read.".into())),
        };
        let mut entries: Vec<Listed> = found.into_iter().map(entry_for).collect();
        if let Some(parent) = access.parent(&self.path) {
            entries.push(Listed {
                group: Group::Files,
                name: "../".into(),
                item: Item::Folder(parent),
            });
        }
        Folder { state: self.clone(), entries, remark }
    }
}

fn entry_for(found: file::FolderEntry) -> Listed {
    let name = found.name();
    let item = match found.kind {
        FileKind::Folder => Item::Folder(found.path),
        FileKind::Replay | FileKind::Map => Item::File(found.path),
    };
    Listed { group: Group::Files, name, item }
}

/// A guest isn't told the served folder's own name.
pub fn folder_title(folder: &Path, access: &Access) -> String {
    if !access.may_write() && access.parent(folder).is_none() {
        return "Served here".into();
    }
    match folder.file_name() {
        Some(name) => format!("In {}/", file::shown(name)),
        None => format!("In {}", file::shown(folder)),
    }
}

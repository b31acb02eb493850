//! The list of replays: the bundled ones and a folder's, with a preview.

use std::path::{Path, PathBuf};

use crate::analysis::Paths;
use crate::file::{self, Access, Error, Result};
use crate::job::Job;
use crate::map::{self, Format};
use crate::replay::{self, Origin, Replay, Source};
use crate::timeline::Timeline;

/// A preview runs no more of a long replay than this.
const PREVIEW_ANIMAL_TICKS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Folder(PathBuf),
    Bundled(Source),
    /// What it is isn't known until it is read.
    File(PathBuf),
}

pub struct Entry {
    /// Starts a group.
    pub heading: Option<String>,
    pub name: String,
    pub item: Item,
}

pub struct Preview {
    pub replay: Replay,
    pub paths: Paths,
    /// `None` if it is too long to run for a preview.
    pub last_frame: Option<u32>,
}

pub struct Browser {
    pub entries: Vec<Entry>,
    pub selected: usize,
    pub preview: Option<Result<Preview>>,
    folder: Option<PathBuf>,
    /// One at a time, so that holding a key down over large maps doesn't start a thread for each.
    loading: Option<Job<(Item, Result<Preview>)>>,
}

impl Item {
    pub fn source(&self) -> Option<Source> {
        match self {
            Self::Folder(_) => None,
            Self::Bundled(source) => Some(source.clone()),
            Self::File(path) => Some(Source::of_file(path)),
        }
    }
}

/// The replays, then the maps, then the folders that may be opened.
pub fn files_in(folder: &Path, access: &Access) -> Result<Vec<PathBuf>> {
    let listing =
        std::fs::read_dir(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
    let visible =
        listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let rank = |path: &Path| match (path.is_dir(), path.is_file()) {
        (true, _) => Some(2),
        (_, true) if file::extension(path) == "ron" => Some(0),
        (_, true) => Format::by_extension(path).map(|_| 1),
        _ => None,
    };
    let allowed = visible.map(|entry| entry.path()).filter(|path| access.check_read(path).is_ok());
    let mut ranked: Vec<_> = allowed.filter_map(|path| Some((rank(&path)?, path))).collect();
    ranked.sort();
    Ok(ranked.into_iter().map(|(_, path)| path).collect())
}

impl Browser {
    /// The folder's files come first if `folder_first`, and otherwise the bundled replays do.
    pub fn new(folder: &Path, folder_first: bool, access: &Access) -> Self {
        let folder = folder.canonicalize().ok().filter(|folder| access.check_read(folder).is_ok());
        let bundled = |names: &mut dyn Iterator<Item = &'static str>,
                       source: fn(Origin) -> Source| {
            names
                .map(|name| (name.to_owned(), Item::Bundled(source(Origin::Bundled(name)))))
                .collect()
        };
        let mut groups: Vec<(String, Vec<(String, Item)>)> = vec![
            ("Bundled replays".into(), bundled(&mut replay::bundled_names(), Source::Replay)),
            ("Bundled maps, to record on".into(), bundled(&mut map::bundled_names(), Source::Map)),
        ];
        if let Some(folder) = &folder {
            let name = |path: &Path| file::shown(path.file_name().unwrap_or_default());
            let files = files_in(folder, access).unwrap_or_default().into_iter();
            let items = files.map(|path| {
                if path.is_dir() {
                    (name(&path) + "/", Item::Folder(path))
                } else {
                    (name(&path), Item::File(path))
                }
            });
            let parent = folder
                .parent()
                .filter(|parent| access.check_read(parent).is_ok())
                .map(|parent| ("../".into(), Item::Folder(parent.into())));
            groups.insert(
                usize::from(!folder_first),
                (format!("In {}/", name(folder)), items.chain(parent).collect()),
            );
        }
        let entries = groups.into_iter().flat_map(|(heading, items)| {
            let mut heading = Some(heading);
            items.into_iter().map(move |(name, item)| Entry { heading: heading.take(), name, item })
        });
        Self { entries: entries.collect(), selected: 0, preview: None, folder, loading: None }
    }

    pub fn item(&self) -> &Item {
        &self.entries[self.selected].item
    }

    pub fn parent(&self) -> Option<&Path> {
        self.folder.as_ref()?.parent()
    }

    pub fn select(&mut self, index: usize) {
        let index = index.min(self.entries.len() - 1);
        if index != self.selected {
            (self.selected, self.preview) = (index, None);
        }
    }

    pub fn is_loading(&self) -> bool {
        self.preview.is_none() && !matches!(self.item(), Item::Folder(_))
    }

    /// Returns whether a preview has arrived.
    pub fn poll(&mut self, access: &Access) -> bool {
        if let Some((_, preview)) =
            Job::finish(&mut self.loading).filter(|(item, _)| item == self.item())
        {
            self.preview = Some(preview);
            return true;
        }
        if self.loading.is_none()
            && self.is_loading()
            && let Some(source) = self.item().source()
        {
            let (item, access) = (self.item().clone(), access.clone());
            self.loading = Some(Job::start(move |_| (item, Preview::of(&source, &access))));
        }
        false
    }
}

impl Preview {
    fn of(source: &Source, access: &Access) -> Result<Self> {
        let replay = source.load(access)?.replay;
        let timeline = Timeline::new(replay.clone());
        timeline.index_to(PREVIEW_ANIMAL_TICKS as u32);
        let (paths, _) = Paths::between(&timeline, 0, timeline.indexed_up_to().unwrap_or(u32::MAX));
        Ok(Self {
            replay,
            paths,
            last_frame: timeline.indexed_up_to().is_none().then(|| timeline.last_frame()),
        })
    }
}

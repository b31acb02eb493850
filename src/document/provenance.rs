//! Where a document came from, where it is saved, and what the disk looked like then.

use std::path::{Path, PathBuf};

use crate::file::{self, FileStamp};
use crate::replay::{MapSource, Origin, Source};

/// Why a file may not be replaced unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conflict {
    Changed,
    /// It is still as it was read.
    ByHand,
    Unknown,
}

impl Conflict {
    /// Follows the file's name.
    pub fn words(self) -> &'static str {
        match self {
            Self::Changed => "has changed on disk",
            Self::ByHand => {
                "was written by hand or by another program, and saving lays it out anew"
            }
            Self::Unknown => "exists, and wasn't written by this viewer",
        }
    }
}

/// The state of each watched file; `None` for one that is missing.
pub type Stamps = Vec<Option<FileStamp>>;

#[derive(Clone, Default)]
pub struct Provenance {
    /// `None` for work that was recovered from a draft.
    pub(super) source: Option<Source>,
    /// The name has no folder in it, so that anyone may see it.
    pub(super) name: Option<String>,
    pub(super) is_new_try: bool,
    /// It starts from a position that another replay reached.
    pub(super) is_next_turn: bool,
    /// The script of the custom mission whose picture was opened.
    pub(super) mission_beside: Option<PathBuf>,
    pub(super) destination: Option<PathBuf>,
    /// The file that may be replaced without asking, as long as it stays as it is.
    pub(super) ours: Option<(PathBuf, FileStamp)>,
    /// That file is no longer as the draft knew it.
    pub(super) has_changed_since: bool,
    /// The replay's and the map's files, as they were when last read.
    pub(super) watched: Vec<(PathBuf, Option<FileStamp>)>,
}

impl Provenance {
    pub(super) fn of(source: Source, map: &MapSource) -> Self {
        let name = match file_of(&source).and_then(Path::file_name) {
            Some(name) => file::shown(name),
            None => source.origin().to_string(),
        };
        Self {
            name: Some(name),
            is_new_try: matches!(source, Source::Map(_)),
            source: Some(source),
            watched: watch(map),
            ..Self::default()
        }
    }

    pub(super) fn of_draft(destination: Option<PathBuf>, claim: Option<String>) -> Self {
        let mut recovered = Self { name: Some("Recovered try".into()), ..Self::default() };
        if let Some(path) = destination {
            recovered.save_to(path, claim.is_some());
            recovered.has_changed_since = recovered.claim() != claim;
        }
        recovered
    }

    /// The provenance of a file that has just been saved. `map` is as that file has it.
    pub(super) fn of_saved(path: &Path, map: &MapSource) -> Self {
        let mut saved = Self::of(Source::Replay(Origin::File(path.to_owned())), map);
        saved.watched.push((path.to_owned(), FileStamp::of(path)));
        saved.save_to(path.to_owned(), true);
        saved
    }

    pub(super) fn without_paths(&self) -> Self {
        Self { name: Some(self.name().into()), ..Self::default() }
    }

    /// What to call a replay that has no title.
    pub fn name(&self) -> &str {
        if self.is_new_try { "New shot" } else { self.name.as_deref().unwrap_or("Untitled") }
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// What the destination looks like, if it may be replaced without asking. It goes in a draft.
    pub(super) fn claim(&self) -> Option<String> {
        let (_, stamp) =
            self.ours.as_ref().filter(|(path, _)| Some(path) == self.destination.as_ref())?;
        Some(format!("{stamp:?}"))
    }

    /// The file that may be replaced without asking, as long as it stays as it is.
    pub(super) fn own_file(&self) -> Option<&(PathBuf, FileStamp)> {
        self.ours.as_ref()
    }

    /// Whether the viewer made the document up, as it does a drill's round.
    pub fn is_made_up(&self) -> bool {
        self.name.is_none()
    }

    pub fn is_new_try(&self) -> bool {
        self.is_new_try
    }

    pub fn is_next_turn(&self) -> bool {
        self.is_next_turn
    }

    pub fn mission_beside(&self) -> Option<&Path> {
        self.mission_beside.as_deref()
    }

    pub fn file(&self) -> Option<&Path> {
        file_of(self.source.as_ref()?)
    }

    pub fn destination(&self) -> Option<&Path> {
        self.destination.as_deref()
    }

    /// With `force`, the file that is there now may be replaced without asking.
    pub(super) fn save_to(&mut self, path: PathBuf, force: bool) {
        if force {
            self.ours = FileStamp::of(&path).map(|stamp| (path.clone(), stamp));
        }
        self.destination = Some(path);
    }

    /// A name in the current folder that isn't taken.
    pub fn suggested_name(&self, extension: &str) -> PathBuf {
        let saved_as = self.destination().and_then(Path::file_stem).filter(|_| extension != "ron");
        let stem = match (saved_as, &self.source) {
            (Some(stem), _) => stem.to_string_lossy().into_owned(),
            (None, Some(Source::Replay(Origin::Bundled(name)))) => format!("{name}-copy"),
            (None, _) => "shot".into(),
        };
        file::first_free(|n| match n {
            1 => format!("{stem}.{extension}").into(),
            _ => format!("{stem}-{n}.{extension}").into(),
        })
    }

    /// Why the user must be asked before `path` is replaced.
    pub(super) fn objection(&self, path: &Path) -> Option<Conflict> {
        let there = FileStamp::of(path)?;
        let read_earlier =
            self.watched.iter().find(|(watched, _)| watched == path).and_then(|(_, stamp)| *stamp);
        match self.ours.as_ref().filter(|(ours, _)| ours == path) {
            Some((_, stamp)) if *stamp == there && !self.has_changed_since => None,
            Some(_) => Some(Conflict::Changed),
            None if read_earlier.is_some_and(|stamp| stamp != there) => Some(Conflict::Changed),
            None if self.file() == Some(path) => Some(Conflict::ByHand),
            None => Some(Conflict::Unknown),
        }
    }

    pub(super) fn is_watched(&self) -> bool {
        !self.watched.is_empty()
    }

    /// The state of the watched files now, if it isn't what was last read.
    pub(super) fn disk_change(&self) -> Option<Stamps> {
        let now: Vec<_> = self.watched.iter().map(|(path, _)| FileStamp::of(path)).collect();
        self.watched.iter().zip(&now).any(|((_, then), now)| then != now).then_some(now)
    }
}

pub(super) fn file_of(source: &Source) -> Option<&Path> {
    source.origin().path()
}

fn watch(map: &MapSource) -> Vec<(PathBuf, Option<FileStamp>)> {
    match map {
        MapSource::File(path) => vec![(path.clone(), FileStamp::of(path))],
        MapSource::Bundled(_) | MapSource::Packed(_) => Vec::new(),
    }
}

//! Where a document came from, where it is saved, and what the disk looked like then.

use std::path::{Path, PathBuf};

use super::Document;
use crate::file::{self, Access, Result, Stamp};
use crate::replay::{self, Loaded, MapSource, Origin, Replay, Source};
use crate::sim::Rules;

/// The state of each watched file; `None` for one that is missing.
pub type Stamps = Vec<Option<Stamp>>;

#[derive(Clone, Default)]
pub struct Provenance {
    /// `None` for a recovered take.
    source: Option<Source>,
    /// With no folder in it, so that anyone may see it.
    name: Option<String>,
    is_new_take: bool,
    destination: Option<PathBuf>,
    /// The file that may be replaced without asking, as long as it stays as it is.
    ours: Option<(PathBuf, Stamp)>,
    /// That file is no longer as the draft knew it.
    has_changed_since: bool,
    /// The replay's and the map's files, as they were when last read.
    watched: Vec<(PathBuf, Option<Stamp>)>,
}

impl Document {
    /// A map opens as an empty take with a random seed.
    pub fn open(source: &Source, access: &Access) -> Result<Self> {
        if matches!(source, Source::Map(_)) {
            return Self::new_take(source, replay::random_seed(), Rules::default(), access);
        }
        let path = file_of(source);
        // Taken first, so that a change in the middle of reading is noticed afterwards.
        let stamp = path.and_then(Stamp::of);
        let loaded = source.load(access)?;
        let mut provenance = Provenance::of(source.clone(), &loaded.replay.map);
        if let Some(path) = path {
            provenance.destination = Some(path.to_owned());
            provenance.watched.push((path.to_owned(), stamp));
            // Only saving writes checksums.
            let ours = stamp.filter(|_| loaded.checksums.is_some());
            provenance.ours = ours.map(|stamp| (path.to_owned(), stamp));
        }
        Ok(Self::new(loaded, provenance))
    }

    /// On a map, or on a replay's map.
    pub fn new_take(source: &Source, seed: u64, rules: Rules, access: &Access) -> Result<Self> {
        let Loaded { replay, mut notes, .. } = source.load(access)?;
        if matches!(source, Source::Replay(_)) {
            notes.push("this is a new take on that replay's map; to go on with the replay, open it and record from there".into());
        }
        let source = Source::Map(match &replay.map {
            MapSource::File(path) if !matches!(source, Source::Map(_)) => {
                Origin::File(path.clone())
            }
            _ => source.origin().clone(),
        });
        let provenance = Provenance::of(source, &replay.map);
        let colours = replay.colours;
        let replay = Replay { rules, colours, ..Replay::new(replay.map, replay.terrain, seed) };
        Ok(Self { notes, provenance, ..Self::of(replay) })
    }
}

impl Provenance {
    fn of(source: Source, map: &MapSource) -> Self {
        let name = match file_of(&source).and_then(Path::file_name) {
            Some(name) => file::shown(name),
            None => source.origin().to_string(),
        };
        Self {
            name: Some(name),
            is_new_take: matches!(source, Source::Map(_)),
            source: Some(source),
            watched: watch(map),
            ..Self::default()
        }
    }

    pub(super) fn of_draft(destination: Option<PathBuf>, claim: Option<String>) -> Self {
        let mut recovered = Self { name: Some("Recovered take".into()), ..Self::default() };
        if let Some(path) = destination {
            recovered.save_to(path, claim.is_some());
            recovered.has_changed_since = recovered.claim() != claim;
        }
        recovered
    }

    /// `map` is as the file has it.
    pub(super) fn of_saved(path: &Path, map: &MapSource) -> Self {
        let mut saved = Self::of(Source::Replay(Origin::File(path.to_owned())), map);
        saved.watched.push((path.to_owned(), Stamp::of(path)));
        saved.save_to(path.to_owned(), true);
        saved
    }

    pub(super) fn without_paths(&self) -> Self {
        Self { name: Some(self.name().into()), ..Self::default() }
    }

    /// For a replay with no title.
    pub fn name(&self) -> &str {
        if self.is_new_take { "New take" } else { self.name.as_deref().unwrap_or("Untitled") }
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// However the file's path is spelt.
    pub fn is_from(&self, source: &Source) -> bool {
        let files = self.file().zip(file_of(source));
        self.source.as_ref() == Some(source) || files.is_some_and(|(a, b)| file::is_same_file(a, b))
    }

    /// What the destination looks like, if it may be replaced without asking. It goes in a draft.
    pub(super) fn claim(&self) -> Option<String> {
        let (_, stamp) =
            self.ours.as_ref().filter(|(path, _)| Some(path) == self.destination.as_ref())?;
        Some(format!("{stamp:?}"))
    }

    /// The file that may be replaced without asking, as long as it stays as it is.
    pub(super) fn own_file(&self) -> Option<&(PathBuf, Stamp)> {
        self.ours.as_ref()
    }

    /// Made up by the viewer, as a drill's round is.
    pub fn is_made_up(&self) -> bool {
        self.name.is_none()
    }

    pub fn is_new_take(&self) -> bool {
        self.is_new_take
    }

    pub fn file(&self) -> Option<&Path> {
        file_of(self.source.as_ref()?)
    }

    pub fn destination(&self) -> Option<&Path> {
        self.destination.as_deref()
    }

    /// With `force`, the file that is there now may be replaced without asking.
    pub fn save_to(&mut self, path: PathBuf, force: bool) {
        if force {
            self.ours = Stamp::of(&path).map(|stamp| (path.clone(), stamp));
        }
        self.destination = Some(path);
    }

    /// A name in the current folder that isn't taken.
    pub fn suggested_name(&self, extension: &str) -> PathBuf {
        let stem = match &self.source {
            Some(Source::Replay(Origin::Bundled(name))) => format!("{name}-copy"),
            _ => "take".into(),
        };
        super::saving::first_free(|n| match n {
            1 => format!("{stem}.{extension}").into(),
            _ => format!("{stem}-{n}.{extension}").into(),
        })
    }

    /// Why the user must be asked before `path` is replaced.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        let there = Stamp::of(path)?;
        let read_earlier =
            self.watched.iter().find(|(watched, _)| watched == path).and_then(|(_, stamp)| *stamp);
        match self.ours.as_ref().filter(|(ours, _)| ours == path) {
            Some((_, stamp)) if *stamp == there && !self.has_changed_since => None,
            Some(_) => Some("has changed on disk"),
            None if read_earlier.is_some_and(|stamp| stamp != there) => Some("has changed on disk"),
            None if self.file() == Some(path) => {
                Some("was written by hand or by another program, and saving lays it out anew")
            }
            None => Some("exists, and wasn't written by this viewer"),
        }
    }

    pub(super) fn is_watched(&self) -> bool {
        !self.watched.is_empty()
    }

    /// The state of the watched files now, if it isn't what was last read.
    pub(super) fn disk_change(&self) -> Option<Stamps> {
        let now: Vec<_> = self.watched.iter().map(|(path, _)| Stamp::of(path)).collect();
        self.watched.iter().zip(&now).any(|((_, then), now)| then != now).then_some(now)
    }

    /// A new take keeps its seed and its rules.
    pub(super) fn reload(&self, setting: &Replay, access: &Access) -> Option<Result<Document>> {
        let fresh = match self.source.as_ref()? {
            source @ Source::Map(_) => {
                Document::new_take(source, setting.seed, setting.rules, access)
            }
            source => Document::open(source, access),
        };
        Some(fresh.map(|mut fresh| {
            fresh.provenance.destination.clone_from(&self.destination);
            fresh
        }))
    }
}

fn file_of(source: &Source) -> Option<&Path> {
    source.origin().path()
}

fn watch(map: &MapSource) -> Vec<(PathBuf, Option<Stamp>)> {
    match map {
        MapSource::File(path) => vec![(path.clone(), Stamp::of(path))],
        MapSource::Bundled(_) | MapSource::Packed(_) => Vec::new(),
    }
}

//! Where a document came from, where it is saved, and what the disk looked like then.

use std::path::{Path, PathBuf};

use super::Document;
use crate::file::{self, Access, Result, Stamp};
use crate::map;
use crate::replay::{self, Loaded, MapSource, Origin, Replay, Source};
use crate::sim::Rules;

const NEW_TRY_ON_A_REPLAY: &str = "this is a new shot on that replay's map; to go on with the \
    replay, open it and record from there";

/// The state of each watched file; `None` for one that is missing.
pub type Stamps = Vec<Option<Stamp>>;

#[derive(Clone, Default)]
pub struct Provenance {
    /// `None` for work that was recovered from a draft.
    source: Option<Source>,
    /// The name has no folder in it, so that anyone may see it.
    name: Option<String>,
    is_new_try: bool,
    /// It starts from a position that another replay reached.
    is_next_turn: bool,
    /// The script of the custom mission whose picture was opened.
    mission_beside: Option<PathBuf>,
    destination: Option<PathBuf>,
    /// The file that may be replaced without asking, as long as it stays as it is.
    ours: Option<(PathBuf, Stamp)>,
    /// That file is no longer as the draft knew it.
    has_changed_since: bool,
    /// The replay's and the map's files, as they were when last read.
    watched: Vec<(PathBuf, Option<Stamp>)>,
}

impl Document {
    /// A map opens as an empty try with a random seed.
    pub fn open(source: &Source, access: &Access) -> Result<Self> {
        if matches!(source, Source::Map(_)) {
            return Self::new_try(source, replay::random_seed(), None, access);
        }
        let path = file_of(source);
        // The stamp is taken first, so that a change in the middle of reading is noticed afterwards.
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

    /// Starts an empty try on a map, or on a replay's map. A mission brings its worms. Without
    /// `rules`, it has those that are right for the map.
    pub fn new_try(
        source: &Source,
        seed: u64,
        rules: Option<Rules>,
        access: &Access,
    ) -> Result<Self> {
        let Loaded { replay, mut notes, mission_beside, .. } = source.load(access)?;
        let is_replay = matches!(source, Source::Replay(_));
        if is_replay {
            notes.push(NEW_TRY_ON_A_REPLAY.into());
        }
        let origin = match &replay.map {
            MapSource::File(path) if is_replay => Origin::File(path.clone()),
            _ => source.origin().clone(),
        };
        let provenance =
            Provenance { mission_beside, ..Provenance::of(Source::Map(origin), &replay.map) };
        let mut empty = if is_replay {
            Replay { colours: replay.colours, ..Replay::new(replay.map, replay.terrain, seed) }
        } else {
            Replay { seed, ..replay }
        };
        empty.rules = rules.unwrap_or(empty.rules);
        Ok(Self { notes, provenance, ..Self::of(empty) })
    }

    /// An empty try with new luck, on this document's map, with its worms, mines, drums and scheme.
    /// It touches no disk.
    pub fn new_shot(&self) -> Self {
        let old = self.on_show();
        let empty = Replay {
            rules: if old.rules.is_older() { old.map.default_rules() } else { old.rules },
            scheme: old.scheme,
            mines: old.mines.clone(),
            drums: old.drums.clone(),
            colours: old.colours.clone(),
            worms: old.worms.clone(),
            ..Replay::new(old.map.clone(), old.terrain.clone(), replay::random_seed())
        };
        self.starting_on(empty)
    }

    /// A document of `next`, a turn that follows this one. Its position is in no file, so it counts
    /// as unsaved.
    pub fn next_turn(&self, next: Replay) -> Self {
        let mut document = self.starting_on(next);
        document.provenance.is_next_turn = true;
        document.saved_version = None;
        document
    }

    /// A new document of `empty`, which has this one's map or else a packed one.
    fn starting_on(&self, empty: Replay) -> Self {
        let mut provenance =
            Provenance { name: Some(empty.map.name()), is_new_try: true, ..Provenance::default() };
        match &empty.map {
            MapSource::File(map) => {
                provenance.source = Some(Source::Map(Origin::File(map.clone())));
                provenance.watched.clone_from(&self.provenance.watched);
                provenance.watched.retain(|(path, _)| path == map);
            }
            MapSource::Bundled(name) => {
                let bundled = map::bundled_names().find(|bundled| bundled == name);
                provenance.source = bundled.map(|name| Source::Map(Origin::Bundled(name)));
            }
            MapSource::Packed(_) => {}
        }
        Self { provenance, ..self.on_the_same_budget(empty) }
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
            is_new_try: matches!(source, Source::Map(_)),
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

    /// The provenance of a file that has just been saved. `map` is as that file has it.
    pub(super) fn of_saved(path: &Path, map: &MapSource) -> Self {
        let mut saved = Self::of(Source::Replay(Origin::File(path.to_owned())), map);
        saved.watched.push((path.to_owned(), Stamp::of(path)));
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
    pub(super) fn own_file(&self) -> Option<&(PathBuf, Stamp)> {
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
            self.ours = Stamp::of(&path).map(|stamp| (path.clone(), stamp));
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
        super::saving::first_free(|n| match n {
            1 => format!("{stem}.{extension}").into(),
            _ => format!("{stem}-{n}.{extension}").into(),
        })
    }

    /// Why the user must be asked before `path` is replaced.
    pub(super) fn objection(&self, path: &Path) -> Option<&'static str> {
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

    /// A new try keeps its seed, its rules, its scheme and all that was placed.
    pub(super) fn reload(&self, setting: &Replay, access: &Access) -> Option<Result<Document>> {
        let fresh = match self.source.as_ref()? {
            source @ Source::Map(_) => {
                Document::new_try(source, setting.seed, Some(setting.rules), access).map(|fresh| {
                    // A mission brings worms of its own.
                    let mut replay = fresh.to_save();
                    if replay.worms.is_empty() {
                        replay.worms.clone_from(&setting.worms);
                        replay.mines.clone_from(&setting.mines);
                        replay.drums.clone_from(&setting.drums);
                        replay.scheme = setting.scheme;
                    }
                    fresh.with_replay(replay)
                })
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

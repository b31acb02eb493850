//! Making a document from a file, a map or another document.

use super::Document;
use super::provenance::{Provenance, file_of};
use crate::file::{Access, FileStamp, Result};
use crate::map;
use crate::replay::{self, Loaded, MapSource, Origin, Replay, Source};
use crate::sim::Rules;

const NEW_TRY_ON_A_REPLAY: &str = "this is a new shot on that replay's map; to go on with the \
    replay, open it and record from there";

impl Document {
    /// A map opens as an empty try with a random seed.
    pub fn open(source: &Source, access: &Access) -> Result<Self> {
        if matches!(source, Source::Map(_)) {
            return Self::new_try(source, replay::random_seed(), None, access);
        }
        let path = file_of(source);
        // The stamp is taken first, so that a change in the middle of reading is noticed afterwards.
        let stamp = path.and_then(FileStamp::of);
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

//! The open replay, and what ties it to the disk.

use std::path::{Path, PathBuf};

use super::editable::Editable as Timeline;
use crate::file::{self, Access, Error, Replace, Result, Stamp};
use crate::replay::{self, Checksums, Loaded, MapSource, Origin, Replay, Source};

pub struct Document {
    pub timeline: Timeline,
    /// What the user should know about how the map was read.
    pub notes: Vec<String>,
    /// Until they are handed over to be checked.
    pub checksums: Option<Checksums>,
    /// `None` for a recovered take.
    source: Option<Source>,
    destination: Option<PathBuf>,
    /// The file that may be replaced without asking, as long as it stays as it is.
    ours: Option<(PathBuf, Stamp)>,
    saved_version: Option<u64>,
    /// The replay's and the map's files, as they were when last read.
    watched: Vec<(PathBuf, Option<Stamp>)>,
}

impl Document {
    /// A map opens as an empty take with a random seed.
    pub fn open(source: &Source, access: &Access) -> Result<Self> {
        if matches!(source, Source::Map(_)) {
            return Self::new_take(source, replay::random_seed(), access);
        }
        let path = file_of(source);
        // Taken first, so that a change in the middle of reading is noticed afterwards.
        let stamp = path.and_then(Stamp::of);
        let mut document = Self::new(source.load(access)?, Some(source.clone()));
        if let Some(path) = path {
            document.destination = Some(path.to_owned());
            document.watched.push((path.to_owned(), stamp));
            // Only saving writes checksums.
            document.ours = stamp
                .filter(|_| document.checksums.is_some())
                .map(|stamp| (path.to_owned(), stamp));
        }
        Ok(document)
    }

    /// On a map, or on a replay's map.
    pub fn new_take(source: &Source, seed: u64, access: &Access) -> Result<Self> {
        let Loaded { replay, mut notes, .. } = source.load(access)?;
        if matches!(source, Source::Replay(_)) {
            notes.push("this is a new take on that replay's map; to go on with the replay, open it and press R".into());
        }
        let source = Source::Map(match &replay.map {
            MapSource::File(path) if !matches!(source, Source::Map(_)) => {
                Origin::File(path.clone())
            }
            _ => source.origin().clone(),
        });
        Ok(Self::new(
            Loaded {
                replay: Replay::new(replay.map, replay.terrain, seed),
                checksums: None,
                notes,
            },
            Some(source),
        ))
    }

    /// It counts as unsaved.
    pub fn recovered(loaded: Loaded, destination: Option<PathBuf>) -> Self {
        Self { saved_version: None, destination, ..Self::new(loaded, None) }
    }

    pub(super) fn new(Loaded { replay, checksums, notes }: Loaded, source: Option<Source>) -> Self {
        let watched = watch_map(&replay);
        Self {
            timeline: Timeline::new(replay),
            notes,
            checksums,
            source,
            destination: None,
            ours: None,
            saved_version: Some(0),
            watched,
        }
    }

    pub fn name(&self) -> String {
        self.source
            .as_ref()
            .map_or_else(|| "recovered take".into(), |source| source.origin().to_string())
    }

    pub fn is_new_take(&self) -> bool {
        matches!(self.source, Some(Source::Map(_)))
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_version != Some(self.timeline.version())
    }

    pub fn folder(&self) -> Option<&Path> {
        file_of(self.source.as_ref()?)?.parent()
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
    pub fn suggested_name(&self) -> String {
        let stem = match &self.source {
            Some(Source::Replay(Origin::Bundled(name))) => format!("{name}-copy"),
            _ => "take".into(),
        };
        first_free(|n| if n == 1 { format!("{stem}.ron") } else { format!("{stem}-{n}.ron") })
    }

    /// Why the user must be asked before `path` is replaced.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        let there = Stamp::of(path)?;
        let read_earlier =
            self.watched.iter().find(|(watched, _)| watched == path).and_then(|(_, stamp)| *stamp);
        match self.ours.as_ref().filter(|(ours, _)| ours == path) {
            Some((_, stamp)) if *stamp == there => None,
            Some(_) => Some("has changed on disk"),
            None if read_earlier.is_some_and(|stamp| stamp != there) => Some("has changed on disk"),
            None => Some("exists, and wasn't written by this viewer"),
        }
    }

    /// Returns where the old file was kept, if it had comments that the new one lacks.
    pub fn save(&mut self, path: &Path) -> Result<Option<PathBuf>> {
        let replay = self.timeline.replay();
        if matches!(&replay.map, MapSource::File(map) if path.canonicalize().is_ok_and(|path| map.canonicalize().is_ok_and(|map| map == path)))
        {
            return Err(Error::new("this is the replay's own map")
                .in_file(path.display())
                .help("save under another name"));
        }
        file::check_writable(path, Replace::IfThere)?;
        let text = replay::to_ron(replay, &Checksums::of(replay), path)?;
        let kept = keep_if_commented(path)?;
        file::write(path, Replace::IfThere, text.as_bytes())?;

        self.watched = watch_map(replay);
        self.watched.push((path.to_owned(), Stamp::of(path)));
        self.source = Some(Source::Replay(Origin::File(path.to_owned())));
        self.saved_version = Some(self.timeline.version());
        self.save_to(path.to_owned(), true);
        Ok(kept)
    }

    pub fn is_on_disk(&self) -> bool {
        !self.watched.is_empty()
    }

    /// The state of the watched files now, if it isn't what was last read.
    pub fn disk_change(&self) -> Option<Vec<Option<Stamp>>> {
        let now: Vec<_> = self.watched.iter().map(|(path, _)| Stamp::of(path)).collect();
        self.watched.iter().zip(&now).any(|((_, then), now)| then != now).then_some(now)
    }

    /// On failure everything stays as it is.
    pub fn reload(&mut self, access: &Access) -> Result<()> {
        let mut fresh = match &self.source {
            Some(source @ Source::Map(_)) => {
                Self::new_take(source, self.timeline.replay().seed, access)?
            }
            Some(source) => Self::open(source, access)?,
            None => return Ok(()),
        };
        fresh.destination = self.destination.take();
        *self = fresh;
        Ok(())
    }
}

fn file_of(source: &Source) -> Option<&Path> {
    match source.origin() {
        Origin::File(path) => Some(path),
        Origin::Bundled(_) | Origin::Pipe(_) => None,
    }
}

fn watch_map(replay: &Replay) -> Vec<(PathBuf, Option<Stamp>)> {
    match &replay.map {
        MapSource::File(path) => vec![(path.clone(), Stamp::of(path))],
        MapSource::Bundled(_) | MapSource::Packed(_) => Vec::new(),
    }
}

fn first_free<T: AsRef<Path>>(name: impl Fn(u32) -> T) -> T {
    name((1..u32::MAX).find(|&n| name(n).as_ref().symlink_metadata().is_err()).unwrap_or(u32::MAX))
}

fn keep_if_commented(path: &Path) -> Result<Option<PathBuf>> {
    if !file::open(path).and_then(file::read_text).is_ok_and(|text| replay::has_comments(&text)) {
        return Ok(None);
    }
    let copy = first_free(|n| {
        path.with_added_extension(if n == 1 { "orig".into() } else { format!("orig{n}") })
    });
    file::write(&copy, Replace::Never, &std::fs::read(path)?)?;
    Ok(Some(copy))
}

//! Writing a replay so that it plays as it did on screen, and nothing that was there is lost.

use std::fs;
use std::path::{Path, PathBuf};

use super::Provenance;
use super::contents::is_blank;
use super::kept::are_copies;
use super::provenance::Conflict;
use crate::file::{self, Access, Error, FileStamp, Replace, Result};
use crate::job::Progress;
use crate::map::Map;
use crate::replay::{self, MapSource, Origin, Replay, Source, Try};

pub struct Saved {
    pub path: PathBuf,
    /// Where the old file went, if it had comments that the new one lacks.
    pub original: Option<PathBuf>,
    /// How many of the old file's tries were added to the document.
    pub tries_taken: usize,
    /// Where the old file went, if its tries couldn't be added.
    pub old_file: Option<PathBuf>,
    /// The map's file is no longer what was on screen, so the map is inside the replay.
    pub had_to_pack: bool,
    pub(super) provenance: Provenance,
}

/// Why a file isn't replaced until the user agrees.
#[derive(Clone, Debug)]
pub struct Objection {
    pub path: PathBuf,
    /// It follows the file's name in a sentence, as "has changed on disk" does.
    pub reason: &'static str,
    /// The file as it was then. Agreeing holds only for that.
    pub(super) stamp: Option<FileStamp>,
    pub(super) at_stake: AtStake,
}

/// What the document's own file has gained behind its back, and saving must not lose.
#[derive(Clone, Debug, Default)]
pub enum AtStake {
    #[default]
    Nothing,
    /// Tries on the document's map and worms, each with its seed.
    Tries(Vec<Try>),
    /// It can't be read, or its tries would play otherwise in the document.
    WholeFile,
}

impl Objection {
    /// Whether replacing the file will keep something of it.
    pub fn keeps_tries(&self) -> bool {
        !matches!(self.at_stake, AtStake::Nothing)
    }
}

pub enum Unsaved {
    Objection(Objection),
    Failed(Error),
}

impl From<Error> for Unsaved {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// All that a job needs to save a document.
pub struct Save {
    pub replay: Replay,
    pub provenance: Provenance,
    pub path: PathBuf,
    /// The states in which the file may be replaced, whatever the provenance says.
    pub agreed: Vec<FileStamp>,
    /// Any tries in it are in `replay` by now.
    pub at_stake: AtStake,
}

impl Save {
    pub fn run(self, progress: &Progress) -> Result<Saved, Unsaved> {
        self.check_destination()?;
        let had_to_pack = has_lost_its_map(&self.replay);
        let replay = if had_to_pack { self.replay.packed() } else { self.replay.clone() };
        let text = replay::to_checked_ron(&replay, &self.path, progress)?;

        // That may have taken seconds, in which another viewer may have saved.
        let _lock = file::lock(&self.path)?;
        self.check_destination()?;
        let (tries_taken, keeps_file) = match &self.at_stake {
            AtStake::Tries(tries) => (tries.len(), false),
            AtStake::WholeFile => (0, self.path.exists()),
            AtStake::Nothing => (0, false),
        };
        let old_file = keeps_file.then(|| name_for_the_old(&self.path));
        let original = if keeps_file { None } else { name_if_commented(&self.path) };
        replace(&self.path, &text, old_file.as_deref().or(original.as_deref()))?;
        let provenance = Provenance::of_saved(&self.path, &replay.map);
        Ok(Saved { path: self.path, original, tries_taken, old_file, had_to_pack, provenance })
    }

    fn check_destination(&self) -> Result<(), Unsaved> {
        let path = &self.path;
        if let MapSource::File(map) = &self.replay.map
            && file::is_same_file(map, path)
        {
            let error = Error::new("this is the replay's own map").in_file(path.display());
            return Err(error.help("save under another name").into());
        }
        file::check_writable(path, Replace::IfThere)?;

        let stamp = FileStamp::of(path);
        let is_agreed = stamp.is_some_and(|stamp| self.agreed.contains(&stamp));
        match self.provenance.objection(path) {
            Some(conflict) if !is_agreed => {
                let is_own = |own: &Path| file::is_same_file(own, path);
                let has_changed = conflict != Conflict::ByHand
                    && self.provenance.destination().is_some_and(is_own);
                let at_stake = if has_changed { self.read_changes() } else { AtStake::Nothing };
                let reason = conflict.words();
                Err(Unsaved::Objection(Objection { path: path.clone(), reason, stamp, at_stake }))
            }
            _ => Ok(()),
        }
    }

    fn read_changes(&self) -> AtStake {
        let ours = &self.replay;
        let loaded = Source::Replay(Origin::File(self.path.clone())).load(&Access::Full);
        let is_alike = |theirs: &Replay| {
            theirs.starts_like(ours) && theirs.terrain.hash() == ours.terrain.hash()
        };
        let Some(theirs) = loaded.ok().map(|loaded| loaded.replay).filter(is_alike) else {
            return AtStake::WholeFile;
        };
        let known = played_tries(ours);
        let mut lacking = played_tries(&theirs);
        lacking.retain(|try_| !known.iter().any(|known| are_copies(known, try_)));
        if lacking.is_empty() { AtStake::Nothing } else { AtStake::Tries(lacking) }
    }
}

/// The tries that aren't blank, each with its seed.
fn played_tries(replay: &Replay) -> Vec<Try> {
    let played = replay.all_tries().filter(|try_| !is_blank(try_));
    played.map(|try_| Try { seed: Some(replay.seed_of(&try_)), ..try_ }).collect()
}

/// Whether the map's file is no longer the land that is on screen.
fn has_lost_its_map(replay: &Replay) -> bool {
    let MapSource::File(path) = &replay.map else {
        return false;
    };
    !Map::open(path, None, &Access::Full)
        .is_ok_and(|map| map.terrain.hash() == replay.terrain.hash())
}

/// Writes `text` at `path`, after copying what is there to `copy`.
fn replace(path: &Path, text: &str, copy: Option<&Path>) -> Result<()> {
    if let Some(copy) = copy {
        file::write_copy(path, copy, Replace::Never)?;
    }
    let written = file::write(path, Replace::IfThere, text.as_bytes());
    if let (Err(_), Some(copy)) = (&written, copy) {
        // The original is still in its place, so its copy is only litter.
        let _ = fs::remove_file(copy);
    }
    written
}

/// It ends in .ron, so that the list of replays shows it.
fn name_for_the_old(path: &Path) -> PathBuf {
    file::first_free(|number| match number {
        1 => path.with_extension("old.ron"),
        _ => path.with_extension(format!("old{number}.ron")),
    })
}

fn name_if_commented(path: &Path) -> Option<PathBuf> {
    let text = file::open(path).and_then(file::read_text).ok()?;
    replay::has_comments(&text).then(|| {
        file::first_free(|number| match number {
            1 => path.with_added_extension("orig"),
            _ => path.with_added_extension(format!("orig{number}")),
        })
    })
}

//! Writing a replay so that it plays as it did on screen, and nothing that was there is lost.

use std::fs;
use std::path::{Path, PathBuf};

use super::Provenance;
use crate::file::{self, Access, Error, FileStamp, Replace, Result};
use crate::job::Progress;
use crate::map::Map;
use crate::replay::{self, MapSource, Replay};

pub struct Saved {
    pub path: PathBuf,
    /// Where the old file went, if it had comments that the new one lacks.
    pub original: Option<PathBuf>,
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
        let original = replace_keeping_comments(&self.path, &text)?;
        let provenance = Provenance::of_saved(&self.path, &replay.map);
        Ok(Saved { path: self.path, original, had_to_pack, provenance })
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
            Some(reason) if !is_agreed => {
                Err(Unsaved::Objection(Objection { path: path.clone(), reason, stamp }))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the map's file is no longer the land that is on screen.
fn has_lost_its_map(replay: &Replay) -> bool {
    let MapSource::File(path) = &replay.map else {
        return false;
    };
    !Map::open(path, None, &Access::Full)
        .is_ok_and(|map| map.terrain.hash() == replay.terrain.hash())
}

/// Returns where the old file has been kept, if it had comments.
fn replace_keeping_comments(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    let original = keep_if_commented(path)?;
    let written = file::write(path, Replace::IfThere, text.as_bytes());
    if let (Err(_), Some(copy)) = (&written, &original) {
        // The original is still in its place, so its copy is only litter.
        let _ = fs::remove_file(copy);
    }
    written.map(|()| original)
}

fn keep_if_commented(path: &Path) -> Result<Option<PathBuf>> {
    if !file::open(path).and_then(file::read_text).is_ok_and(|text| replay::has_comments(&text)) {
        return Ok(None);
    }
    let copy = file::first_free(|number| match number {
        1 => path.with_added_extension("orig"),
        _ => path.with_added_extension(format!("orig{number}")),
    });
    file::write_copy(path, &copy, Replace::Never)?;
    Ok(Some(copy))
}

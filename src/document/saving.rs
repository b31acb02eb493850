//! Writing a replay so that it plays as it did on screen, and nothing that was there is lost.

use std::fs;
use std::path::{Path, PathBuf};

use super::Provenance;
use crate::file::{self, Error, Replace, Result};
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

impl Saved {
    pub fn write(replay: Replay, path: PathBuf, progress: &Progress) -> Result<Self> {
        let map_file = if let MapSource::File(map) = &replay.map { Some(map) } else { None };
        if map_file.is_some_and(|map| file::is_same_file(map, &path)) {
            return Err(Error::new("this is the replay's own map")
                .in_file(path.display())
                .help("save under another name"));
        }
        file::check_writable(&path, Replace::IfThere)?;
        let is_as_on_screen = |map: Map| map.terrain.hash() == replay.terrain.hash();
        let had_to_pack =
            map_file.is_some_and(|map| !Map::load(map, None).is_ok_and(is_as_on_screen));
        let replay = if had_to_pack { replay.packed() } else { replay };

        let text = replay::to_checked_ron(&replay, &path, progress)?;
        let original = keep_if_commented(&path)?;
        if let Err(error) = file::write(&path, Replace::IfThere, text.as_bytes()) {
            // The original is still in its place, so its copy is only litter.
            original.into_iter().for_each(|copy| _ = fs::remove_file(copy));
            return Err(error);
        }
        let provenance = Provenance::of_saved(&path, &replay.map);
        Ok(Self { path, original, had_to_pack, provenance })
    }
}

pub(super) fn first_free(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    name((1..u32::MAX).find(|&n| name(n).symlink_metadata().is_err()).unwrap_or(u32::MAX))
}

fn keep_if_commented(path: &Path) -> Result<Option<PathBuf>> {
    if !file::open(path).and_then(file::read_text).is_ok_and(|text| replay::has_comments(&text)) {
        return Ok(None);
    }
    let copy = first_free(|n| {
        path.with_added_extension(if n == 1 { "orig".into() } else { format!("orig{n}") })
    });
    file::write_copy(path, &copy, Replace::Never)?;
    Ok(Some(copy))
}

//! What was open lately, in a small file that several viewers can share.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::file::{self, Error, Replace, Result};
use crate::replay::{Origin, Source, TOUR};

const VERSION: u32 = 1;
const MOST_REMEMBERED: usize = 30;

/// Something that can be opened again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reopenable {
    /// An absolute path.
    File(PathBuf),
    Bundled(String),
}

impl Reopenable {
    /// `None` for what the start screen offers anyway, and for what can't be opened twice.
    pub fn of(source: &Source) -> Option<Self> {
        match (source, source.origin()) {
            (Source::Replay(_), Origin::Bundled(name)) if *name != TOUR => {
                Some(Self::Bundled((*name).into()))
            }
            // RON can't hold a path that isn't Unicode.
            (_, Origin::File(path)) => {
                std::path::absolute(path).ok().filter(|it| it.to_str().is_some()).map(Self::File)
            }
            _ => None,
        }
    }

    pub fn source(&self) -> Option<Source> {
        match self {
            Self::File(path) => Some(Source::of_file(path)),
            Self::Bundled(name) => Source::bundled(name.as_ref()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    pub place: Reopenable,
    /// Where it was left, unless that was its start or its end.
    #[serde(default)]
    pub frame: Option<u32>,
    /// When it was left, in seconds since 1970.
    at: u64,
}

impl Opened {
    pub fn now(place: Reopenable, frame: Option<u32>) -> Self {
        Self { place, frame, at: since_1970().as_secs() }
    }

    pub fn age(&self) -> Duration {
        since_1970().saturating_sub(Duration::from_secs(self.at))
    }
}

fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The file's contents.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent {
    version: u32,
    /// The latest comes first.
    pub opened: Vec<Opened>,
}

impl Recent {
    pub fn note(&mut self, latest: Opened) {
        self.opened.retain(|earlier| earlier.place != latest.place);
        self.opened.insert(0, latest);
        self.opened.truncate(MOST_REMEMBERED);
    }
}

/// Every viewer writes this file, so it also tells that the program has been run before.
#[derive(Clone, Debug)]
pub struct RecentFile(PathBuf);

impl RecentFile {
    pub fn usual() -> Self {
        Self::in_folder(&file::state_folder())
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("recent.ron"))
    }

    pub fn is_there(&self) -> bool {
        self.0.is_file()
    }

    /// It holds nobody's work, so a damaged file is as good as an empty one.
    pub fn read(&self) -> Result<Recent> {
        match file::open(&self.0).and_then(file::read_text) {
            Ok(text) => {
                let mut recent: Recent = ron::from_str(&text).unwrap_or_default();
                recent.opened.truncate(MOST_REMEMBERED);
                Ok(recent)
            }
            Err(error) if matches!(error.io_kind(), None | Some(ErrorKind::NotFound)) => {
                Ok(Recent::default())
            }
            Err(error) => Err(error.in_file(self.0.display())),
        }
    }

    /// Reads, adds to and writes the file as one step, so that no other viewer's news is lost.
    pub fn add(&self, news: Vec<Opened>) -> Result<()> {
        if let Some(folder) = self.0.parent() {
            file::create_private_folder(folder)?;
        }
        let _lock = file::lock(&self.0)?;
        let mut recent = Recent { version: VERSION, ..self.read()? };
        for opened in news {
            recent.note(opened);
        }
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(&recent, layout).map_err(Error::new)?;
        file::write_private(&self.0, Replace::IfThere, format!("Recent{text}\n").as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_is_listed_once_with_the_latest_first_and_a_damaged_file_starts_afresh() {
        let folder = tempfile::tempdir().unwrap();
        let file = RecentFile::in_folder(folder.path());
        std::fs::write(&file.0, b"Recent(\xff").unwrap();
        let place = |number: u32| Reopenable::File(format!("/shots/{number}.ron").into());
        let opened = |number| Opened::now(place(number), Some(number));
        file.add((0..40).map(opened).collect()).unwrap();
        file.add(vec![opened(38)]).unwrap();
        let recent = file.read().unwrap().opened;
        let frames: Vec<_> = recent.iter().filter_map(|opened| opened.frame).collect();
        assert_eq!((&frames[..3], frames.len()), (&[38, 39, 37][..], MOST_REMEMBERED));
    }
}

//! What the player has solved and missed, in a small file that several viewers can share.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::file::{self, Error, Replace, Result};

const VERSION: u32 = 1;
/// Past this, the puzzles that were solved longest ago are forgotten, but never the course's.
const MOST_PUZZLES: usize = 1000;
/// A right answer sooner than this after a miss doesn't show that the rule has stuck.
const ANOTHER_DAY_SECONDS: u64 = 12 * 60 * 60;
pub const MOST_STARS: usize = 3;
/// A puzzle that takes up to this many tries gets two stars.
const TWO_STAR_TRIES: u32 = 3;

/// The file's contents. Times are in seconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
pub struct Record {
    version: u32,
    /// The solved puzzles, by their keys.
    #[serde(default)]
    solved: BTreeMap<String, Solved>,
    /// The drills' results, by the names of their topics.
    #[serde(default)]
    rules: BTreeMap<String, RuleResults>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Solved {
    /// The fewest tries that it has taken. After a look at the answer, that is at least four.
    tries: u32,
    at: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleResults {
    right: u32,
    asked: u32,
    /// The latest miss, until the rule has been answered rightly on another day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    missed_at: Option<u64>,
}

impl Default for Record {
    fn default() -> Self {
        Self { version: VERSION, solved: BTreeMap::new(), rules: BTreeMap::new() }
    }
}

/// The stars for a puzzle that is solved on that try.
pub const fn stars_for(tries: u32) -> usize {
    match tries {
        ..=1 => MOST_STARS,
        2..=TWO_STAR_TRIES => 2,
        _ => 1,
    }
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// Something to add to the record.
#[derive(Clone, Debug)]
pub enum Achievement {
    /// A puzzle has been solved. Its key is its name in the course, or else its own.
    Solved { key: String, tries: u32, saw_the_answer: bool },
    /// The course starts again, with none of its puzzles solved.
    CourseRestarted,
    /// A round of a drill has been played.
    Round { topic: &'static str, is_right: bool },
}

impl Record {
    pub fn note(&mut self, news: &Achievement, when: SystemTime) {
        match news {
            Achievement::Solved { key, tries, saw_the_answer } => {
                let least = if *saw_the_answer { TWO_STAR_TRIES + 1 } else { 1 };
                self.note_solved(key, least.max(*tries), when);
            }
            Achievement::CourseRestarted => self.solved.retain(|key, _| !super::is_in_course(key)),
            Achievement::Round { topic, is_right } => self.note_round(topic, *is_right, when),
        }
    }

    pub fn has_solved(&self, key: &str) -> bool {
        self.solved.contains_key(key)
    }

    /// There are none until it is solved.
    pub fn stars(&self, key: &str) -> usize {
        self.solved.get(key).map_or(0, |solved| stars_for(solved.tries))
    }

    pub(super) fn note_solved(&mut self, key: &str, tries: u32, now: SystemTime) {
        let fewest = self.solved.get(key).map_or(tries, |earlier| earlier.tries.min(tries));
        self.solved.insert(key.into(), Solved { tries: fewest, at: seconds(now) });
        if self.solved.len() > MOST_PUZZLES {
            let others = self.solved.iter().filter(|(key, _)| !super::is_in_course(key));
            if let Some((oldest, _)) = others.min_by_key(|(_, solved)| solved.at) {
                self.solved.remove(&oldest.clone());
            }
        }
    }

    /// The first puzzle of the course that isn't solved: after `current`, or else from the start.
    pub fn next_in_course(&self, current: Option<&str>) -> Option<&'static str> {
        let mut course = super::course();
        if let Some(place) = course.iter().position(|&name| Some(name) == current) {
            course.rotate_left(place);
            course.remove(0);
        }
        course.into_iter().find(|name| !self.has_solved(name))
    }

    pub(super) fn note_round(&mut self, topic: &str, right: bool, now: SystemTime) {
        let results = self.rules.entry(topic.into()).or_default();
        results.asked = results.asked.saturating_add(1);
        if right {
            results.right = results.right.saturating_add(1);
            results.missed_at.take_if(|then| seconds(now).abs_diff(*then) >= ANOTHER_DAY_SECONDS);
        } else {
            results.missed_at = Some(seconds(now));
        }
    }

    /// Whether a drill should start with that topic.
    pub fn was_missed(&self, topic: &str) -> bool {
        self.rules.get(topic).is_some_and(|results| results.missed_at.is_some())
    }
}

/// Where the record is kept. Its methods touch the disk, so they are work for a job.
#[derive(Clone, Debug)]
pub struct ProgressFile(PathBuf);

pub struct Reading {
    pub record: Record,
    /// Where a damaged file has just been moved to.
    pub set_aside: Option<PathBuf>,
}

enum RecordOnDisk {
    Sound(Record),
    Damaged,
}

impl ProgressFile {
    pub fn usual() -> Self {
        Self::in_folder(&file::state_folder())
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("progress.ron"))
    }

    pub fn read(&self) -> Result<Reading> {
        match self.find()? {
            RecordOnDisk::Sound(record) => Ok(Reading { record, set_aside: None }),
            RecordOnDisk::Damaged => self.update(|_| {}),
        }
    }

    /// Reads, changes and writes the record as one step, so that no other viewer's news is lost.
    pub fn update(&self, change: impl FnOnce(&mut Record)) -> Result<Reading> {
        if let Some(folder) = self.0.parent() {
            file::create_private_folder(folder)?;
        }
        let _lock = file::lock(&self.0)?;
        let mut reading = match self.find()? {
            RecordOnDisk::Sound(record) => Reading { record, set_aside: None },
            RecordOnDisk::Damaged => {
                Reading { record: Record::default(), set_aside: Some(self.set_aside()?) }
            }
        };
        change(&mut reading.record);
        let layout = ron::ser::PrettyConfig::new().struct_names(false).depth_limit(2);
        let text = ron::ser::to_string_pretty(&reading.record, layout).map_err(Error::new)?;
        file::write_private(&self.0, Replace::IfThere, format!("Progress{text}\n").as_bytes())?;
        Ok(reading)
    }

    /// A file that can't be read, or that a later release wrote, is an error, so it stays as it is.
    fn find(&self) -> Result<RecordOnDisk> {
        #[derive(Deserialize)]
        #[serde(rename = "Progress")]
        struct AnyVersion {
            version: u32,
        }
        let text = match file::open(&self.0).and_then(file::read_text) {
            Ok(text) => text,
            Err(error) => {
                return match error.io_kind() {
                    Some(ErrorKind::NotFound) => Ok(RecordOnDisk::Sound(Record::default())),
                    Some(_) => Err(error.in_file(self.0.display())),
                    None => Ok(RecordOnDisk::Damaged),
                };
            }
        };
        if ron::from_str(&text).is_ok_and(|AnyVersion { version }| version > VERSION) {
            return Err(Error::new("a later ruminate wrote this").in_file(self.0.display()));
        }
        Ok(ron::from_str(&text).map_or(RecordOnDisk::Damaged, |record| {
            RecordOnDisk::Sound(Record { version: VERSION, ..record })
        }))
    }

    fn set_aside(&self) -> Result<PathBuf> {
        let mut names = (1..).map(|number| self.0.with_added_extension(format!("damaged{number}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(&self.0, &free).map_err(|error| Error::from(error).in_file(self.0.display()))?;
        Ok(free)
    }
}

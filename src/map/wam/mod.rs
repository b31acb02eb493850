//! A mission's script: which picture it plays on, what stands on it, and its scheme.

mod events;
mod options;
mod places;
mod teams;

use std::io::Read;
use std::path::Path;

use self::events::Placings;
use self::teams::Teams;
use super::ini::Ini;
use crate::file::{self, Error, Result};
use crate::sim::{HazardKind, Point, Rules, Scheme, Terrain, Worm};

const MOST_BYTES: u64 = 4 << 20;

/// Missions and training rounds are numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Missions,
    Training,
}

/// What decides its land is read at once, and the rest only for a new shot. So a mistake among its
/// worms doesn't refuse a replay that has worms of its own.
pub struct Script {
    /// Its `Name`, which picks its picture. A custom mission may have none.
    pub number: Option<i32>,
    pub has_border: bool,
    text: String,
}

/// What a new shot on a mission starts with.
#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub worms: Vec<Worm>,
    pub mines: Vec<Point>,
    pub drums: Vec<Point>,
    pub scheme: Scheme,
    /// What the user should know about what is left out.
    pub notes: Vec<String>,
}

impl Series {
    pub fn of_script(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with(Self::Training.prefix()) { Self::Training } else { Self::Missions }
    }

    /// How the names of its files start, in lower case.
    pub const fn prefix(self) -> &'static str {
        match self {
            Self::Missions => "mission",
            Self::Training => "training",
        }
    }

    pub fn picture(self, number: i32) -> String {
        format!("{}{number}.img", self.prefix())
    }
}

/// Whether `text` has one of a script's own sections, as no text map can.
pub fn looks_like_one(text: &str) -> bool {
    let mut headers = text.lines().filter_map(|line| line.trim_start().strip_prefix('['));
    headers.any(|header| {
        let name = header.split([']', ';']).next().unwrap_or_default().trim();
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
        ["Mission", "Description", "HumanTeam"].iter().any(|own| own.eq_ignore_ascii_case(name))
    })
}

impl Script {
    pub fn read(source: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(Error::new(format!("this is too large: a mission's limit is {limit} MiB")));
        }
        // Comments are in the code page of whoever wrote them, which mustn't refuse the file.
        let text = file::decode_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_end_matches('\x1A');
        if !looks_like_one(text) {
            return Err(Error::new(
                "this is not a mission: it has no [Description] or [HumanTeam]",
            ));
        }
        Self::parse(text)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let ini = Ini::parse(text);
        Ok(Self {
            number: ini.section("Description").and_then(|section| section.any_number("Name")),
            has_border: options::has_border(&ini)?,
            text: text.into(),
        })
    }

    /// Drops each worm, mine and drum to the ground of `map`.
    pub fn on(&self, map: &Terrain) -> Result<Mission> {
        let ini = Ini::parse(&self.text);
        let teams = Teams::read(&ini)?;
        let scheme = Scheme { animals: teams.animals, ..options::read(&ini)? };
        let terrain = map.in_play(Rules::Revised, &scheme);
        let mut notes = Vec::new();
        let worms = teams.on(&terrain, &mut notes);
        let mines = Placings::read(&ini, HazardKind::Mine)?.on(&terrain, &mut notes);
        let drums = Placings::read(&ini, HazardKind::Drum)?.on(&terrain, &mut notes);
        Ok(Mission { worms, mines, drums, scheme, notes })
    }
}

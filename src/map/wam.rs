//! A mission's script: which picture it plays on, and where its worms stand.

use std::io::Read;
use std::path::Path;

use super::MAX_COORDINATE;
use super::ini::{Ini, Section};
use crate::file::{self, Error, Result};
use crate::sim::{Point, Side, Terrain, Worm};

const MOST_BYTES: u64 = 4 << 20;
/// The game has 8 worms a team and 6 teams. These are wider, and still within a replay's limits.
const MOST_WORMS_A_TEAM: i32 = 32;
const MOST_CPU_TEAMS: u32 = 30;
const MOST_HP: i32 = 1_000_000;

const MINE_EVENT: i32 = 13;
const DRUM_EVENT: i32 = 14;

/// Missions and training rounds are numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Missions,
    Training,
}

pub struct Script {
    /// Its `Name`, which picks its picture. A custom mission may have none.
    pub number: Option<i32>,
    pub has_border: bool,
    /// The player's team comes first, and nobody is `Me` yet.
    worms: Vec<Worm>,
    /// How many of `worms` are the player's.
    human_worms: usize,
    /// How many more the game puts where it likes.
    unplaced_worms: usize,
    /// What the mission has and the simulation doesn't.
    unmodelled: Vec<String>,
}

/// What a new recording on a mission starts with.
#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub worms: Vec<Worm>,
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
        // Comments are in the code page of whoever wrote them, and only ASCII matters here.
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
        // The game spells it so.
        let environment = ini.section("Enviroment").or(ini.section("Environment"));
        let is_on = |key| environment.map_or(Ok(false), |section| section.is_on(key));
        let mut script = Self {
            number: ini.section("Description").and_then(|section| section.any_number("Name")),
            has_border: is_on("IndestructableBorder")?,
            worms: Vec::new(),
            human_worms: 0,
            unplaced_worms: 0,
            unmodelled: unmodelled(&ini, is_on("IndestructableLandscape")?),
        };
        if let Some(team) = ini.section("HumanTeam") {
            script.add_team(team, Side::Friend)?;
            script.human_worms = script.worms.len();
        }
        for number in 0..MOST_CPU_TEAMS {
            if let Some(team) = ini.section(&format!("CPUTeam{number}")) {
                let is_ally = team.number("AlliedGroup", i32::MIN, i32::MAX)? == Some(0);
                script.add_team(team, if is_ally { Side::Friend } else { Side::Enemy })?;
            }
        }
        Ok(script)
    }

    fn add_team(&mut self, team: &Section, side: Side) -> Result<()> {
        let count = team.number("NumberOfWorms", 0, MOST_WORMS_A_TEAM)?.unwrap_or(0);
        for number in 1..=count {
            match read_worm(team, number)? {
                Some(mut worm) => {
                    worm.side = side;
                    self.worms.push(worm);
                }
                None => self.unplaced_worms += 1,
            }
        }
        Ok(())
    }

    /// Drops each worm to the ground. The player's first is `Me`.
    pub fn on(&self, terrain: &Terrain) -> Mission {
        let mut worms: Vec<Worm> = Vec::new();
        for (index, worm) in self.worms.iter().enumerate() {
            let Some(at) = landing(terrain, worm.at()) else {
                continue;
            };
            let mut landed = Worm::new(at, worm.hp);
            let is_me = index < self.human_worms && worms.is_empty();
            landed.side = if is_me { Side::Me } else { worm.side };
            worms.push(landed);
        }

        let mut notes = Vec::new();
        let left_out = [
            (self.unplaced_worms, "that the game places at random"),
            (self.worms.len() - worms.len(), "with no ground to stand on"),
        ];
        for (count, why) in left_out.into_iter().filter(|&(count, _)| count > 0) {
            notes.push(format!(
                "this mission has {} {why}, left out here",
                file::count(count, "worm")
            ));
        }
        if !self.unmodelled.is_empty() {
            let things = self.unmodelled.join(" and ");
            notes.push(format!("this mission has {things}, which ruminate doesn't model"));
        }
        Mission { worms, notes }
    }
}

/// `None` if the script doesn't say where it stands.
fn read_worm(team: &Section, number: i32) -> Result<Option<Worm>> {
    let key = |name: &str| format!("Worm{number}_{name}");
    if !team.is_on(&key("PlaceWorm"))? {
        return Ok(None);
    }
    let coordinate = |name| team.number(&key(name), -MAX_COORDINATE, MAX_COORDINATE);
    let (Some(x), Some(y)) = (coordinate("XPosition")?, coordinate("YPosition")?) else {
        return Ok(None);
    };
    let hp = match team.number(&key("Energy"), 0, MOST_HP)? {
        None | Some(0) => Worm::DEFAULT_HP,
        Some(hp) => hp as u32,
    };
    Ok(Some(Worm::new(Point::new(x, y), hp)))
}

fn unmodelled(ini: &Ini, has_indestructible_land: bool) -> Vec<String> {
    let mut things = Vec::new();
    for (event, noun) in [(MINE_EVENT, "mine"), (DRUM_EVENT, "oil drum")] {
        let is_one = |section: &&Section| section.any_number("TypeOfEvent") == Some(event);
        let count = ini.sections().filter(is_one).count();
        if count > 0 {
            things.push(file::count(count, noun));
        }
    }
    if has_indestructible_land {
        things.push("indestructible land".into());
    }
    things
}

/// Where a worm that is let go at `from` comes to stand. `None` if it falls into the water.
fn landing(terrain: &Terrain, from: Point) -> Option<Point> {
    let in_column = |y| Point::new(from.x, y);
    // Nothing stands higher than on the map's top row.
    let from = in_column(from.y.max(-1));
    let can_stand = |at: &Point| Worm::can_stand_at(terrain, *at);
    if Worm::fits_at(terrain, from) {
        return (from.y..terrain.height()).map(in_column).find(can_stand);
    }
    // The point is in the air, but a whole worm round it reaches into a slope or a roof.
    let reach = 2 * Worm::mask_at(from).height();
    let mut near = (1..=reach).flat_map(|rows| [from.y - rows, from.y + rows]).map(in_column);
    match near.find(|&at| Worm::fits_at(terrain, at)) {
        Some(free) => landing(terrain, free),
        None => terrain.bounds().contains(from).then_some(from),
    }
}

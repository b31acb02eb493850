//! A mission's teams: their worms, and the player's animals.

use std::sync::Arc;

use super::places::{landing, note_left_out};
use crate::file::{Result, printable};
use crate::map::MAX_COORDINATE;
use crate::map::ini::{Ini, IniSection};
use crate::sim::{Arsenal, Kind, Point, Side, Terrain, Worm};

/// The game has 8 worms a team and 6 teams. These are wider, and still within a replay's limits.
const MOST_WORMS_A_TEAM: i32 = 32;
const MOST_TEAMS: usize = 30;
const MOST_HP: i32 = 1_000_000;
/// The game's own limit on a worm's name.
const LONGEST_NAME_CHARS: usize = 16;

const AMMO_KEYS: [(&str, Kind); 7] = [
    ("Ammo_Sheep", Kind::Sheep),
    ("Ammo_Skunk", Kind::Skunk),
    ("Ammo_MoleBomb", Kind::Mole),
    ("Ammo_OldWoman", Kind::OldWoman),
    ("Ammo_SallyArmy", Kind::SallyArmy),
    ("Ammo_MadCow", Kind::Cow),
    ("Ammo_MadCows", Kind::Cow),
];

pub struct Teams {
    /// Those that the first human team has.
    pub animals: Arsenal,
    worms: Vec<Member>,
    /// How many more worms the game puts where it likes.
    unplaced_worms: usize,
}

struct Team<'a> {
    section: &'a IniSection<'a>,
    is_human: bool,
}

/// A worm at the point that its script gives, which is usually in the air.
struct Member {
    worm: Worm,
    is_human: bool,
}

impl Teams {
    pub fn read(ini: &Ini) -> Result<Self> {
        let playing = playing_teams(ini)?;
        let player = playing.iter().find(|team| team.is_human);
        let mut teams = Self {
            animals: player.map_or(Ok(Arsenal::ALL), |team| read_animals(team.section))?,
            worms: Vec::new(),
            unplaced_worms: 0,
        };
        for team in &playing {
            teams.add(team)?;
        }
        Ok(teams)
    }

    fn add(&mut self, team: &Team) -> Result<()> {
        let is_ally = team.section.number("AlliedGroup", i32::MIN, i32::MAX)? == Some(0);
        let side = if team.is_human || is_ally { Side::Friend } else { Side::Enemy };
        let count = team.section.number("NumberOfWorms", 0, MOST_WORMS_A_TEAM)?.unwrap_or(0);
        for number in 1..=count {
            match read_worm(team.section, number)? {
                Some(mut worm) => {
                    worm.side = side;
                    self.worms.push(Member { worm, is_human: team.is_human });
                }
                None => self.unplaced_worms += 1,
            }
        }
        Ok(())
    }

    /// Drops each worm to the ground. The first human one is `Me`.
    pub fn on(&self, terrain: &Terrain, notes: &mut Vec<String>) -> Vec<Worm> {
        let mut worms = Vec::new();
        let mut has_me = false;
        for Member { worm, is_human } in &self.worms {
            let Some(at) = landing(terrain, worm.at(), Worm::mask_at) else {
                continue;
            };
            let mut landed = worm.moved_to(at);
            if *is_human && !has_me {
                landed.side = Side::Me;
                has_me = true;
            }
            worms.push(landed);
        }
        note_left_out(notes, self.unplaced_worms, "worm", "that the game places at random");
        note_left_out(notes, self.worms.len() - worms.len(), "worm", "with no ground to stand on");
        worms
    }
}

/// The teams in the order of their numbers. A script may have sections beyond those it declares.
fn playing_teams<'a>(ini: &'a Ini) -> Result<Vec<Team<'a>>> {
    let mut teams = Vec::new();
    let mut add = |name: &str, is_human| {
        teams.extend(ini.section(name).map(|section| Team { section, is_human }));
    };
    add("HumanTeam", true);
    for number in 0..MOST_TEAMS {
        add(&format!("HumanTeam{number}"), true);
        add(&format!("CPUTeam{number}"), false);
    }
    let declared = match ini.section("Teams") {
        Some(section) => section.number("TeamsInMission", 0, MOST_TEAMS as i32)?,
        None => None,
    };
    let declared = declared.filter(|&count| count > 0);
    teams.truncate(declared.map_or(MOST_TEAMS, |count| count as usize));
    Ok(teams)
}

/// Any count but 0 gives the animal: -1 is unlimited.
fn read_animals(team: &IniSection) -> Result<Arsenal> {
    let mut kinds = Vec::new();
    for (key, kind) in AMMO_KEYS {
        if team.is_on(key)? {
            kinds.push(kind);
        }
    }
    Ok(kinds.into_iter().collect())
}

/// `None` if the script doesn't say where it stands.
fn read_worm(team: &IniSection, number: i32) -> Result<Option<Worm>> {
    let key = |name: &str| format!("Worm{number}_{name}");
    if !team.is_on(&key("PlaceWorm"))? {
        return Ok(None);
    }
    let coordinate = |name| team.number(&key(name), -MAX_COORDINATE, MAX_COORDINATE);
    let (Some(x), Some(y)) = (coordinate("XPosition")?, coordinate("YPosition")?) else {
        return Ok(None);
    };
    let mut worm = Worm::new(Point::new(x, y), Worm::DEFAULT_HP);
    match team.number(&key("Energy"), 0, MOST_HP)? {
        // The game then chooses, anywhere from 10 to 300, and no file says what.
        None | Some(0) => worm.hp_is_unknown = true,
        Some(hp) => worm.hp = hp as u32,
    }
    // The game spells it so.
    let poison = team.number(&key("DeseasePoints"), i32::MIN, i32::MAX)?;
    worm.poisoned = poison.is_some_and(|points| points > 0);
    worm.name = team.text(&key("NameValue")).map(worm_name);
    Ok(Some(worm))
}

fn worm_name(text: &str) -> Arc<str> {
    let name: String = printable(text).chars().take(LONGEST_NAME_CHARS).collect();
    name.trim_end().into()
}

//! The rows of the scheme's sheet: what each is called, shows and means, and how it changes.

use crate::analysis::words::capitalised;
use crate::document::Change;
use crate::replay::Replay;
use crate::sim::{Border, Kind, MineFuse, Rules, Scheme};
use crate::tui::keys::argument::Way;

const WATER_STEP_PX: i32 = 10;
const LONGEST_OFFERED_FUSE_SECONDS: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Water,
    Border,
    Land,
    Friction,
    FallDamage,
    MineFuse,
    Retreat,
    Turn,
    Rules,
    Animal(Kind),
}

impl Setting {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Water, Self::Border, Self::Land, Self::Friction, Self::FallDamage];
        all.extend([Self::MineFuse, Self::Retreat, Self::Turn, Self::Rules]);
        all.extend(Kind::ALL.map(Self::Animal));
        all
    }

    pub fn name(self) -> String {
        let name = match self {
            Self::Water => "water",
            Self::Border => "border",
            Self::Land => "land",
            Self::Friction => "friction",
            Self::FallDamage => "fall damage",
            Self::MineFuse => "mine fuse",
            Self::Retreat => "retreat",
            Self::Turn => "turn time",
            Self::Rules => "air turns",
            Self::Animal(kind) => kind.name(),
        };
        capitalised(name)
    }

    pub fn value(self, replay: &Replay) -> String {
        let scheme = &replay.scheme;
        let either = |holds, yes: &str, no: &str| if holds { yes } else { no }.to_owned();
        match self {
            Self::Water => format!("row {}", replay.terrain_in_play().water),
            Self::Border => replay.terrain_in_play().border.name().into(),
            Self::Land => either(scheme.hard_land, "hard", "soft"),
            Self::Friction => scheme.friction.to_string(),
            Self::FallDamage => format!("{}%", u32::from(scheme.fall_damage) * 2),
            Self::MineFuse => match scheme.mine_fuse {
                MineFuse::Seconds(seconds) => format!("{seconds} s"),
                MineFuse::Random => "random".into(),
            },
            Self::Retreat => format!("{} s", scheme.retreat_seconds),
            Self::Turn => format!("{} s", scheme.turn_seconds),
            Self::Rules => either(replay.rules.is_revised(), "game's", "article's"),
            Self::Animal(kind) => either(scheme.animals.has(kind), "yes", "no"),
        }
    }

    /// One line, for a window of 80 columns.
    pub fn meaning(self, replay: &Replay) -> &'static str {
        match self {
            Self::Water => "Whatever reaches the water drowns. Click the map to put it there.",
            Self::Border => "A cavern has a roof and closed sides. Walls close the floor too.",
            Self::Land => "Hard land takes no craters, and a mole can't dig it.",
            Self::Friction => {
                "The percentage of its speed that a sliding worm keeps in each frame."
            }
            Self::FallDamage => "What a long fall costs. At 100%, a fall of 200 px costs 6 hp.",
            Self::MineFuse => "How long a lit mine takes to go off. Random is 0 to 3 seconds.",
            Self::Retreat => "How long your worm walks away after letting an animal go.",
            Self::Turn => "The best shot is looked for where your worm can walk in this time.",
            Self::Rules if replay.rules.is_revised() => {
                "As in the game: luck turns an animal only if it hits a wall backward."
            }
            Self::Rules => "As in the article: luck can turn an animal at any bounce off a wall.",
            Self::Animal(_) => "The best shot is looked for among the animals that you have.",
        }
    }

    /// The change to its next value, or its previous. `None` at the end of its range.
    pub fn turned(self, replay: &Replay, way: Way) -> Option<Change> {
        let sign = if way == Way::On { 1 } else { -1 };
        let terrain = replay.terrain_in_play();
        let mut scheme = replay.scheme;
        match self {
            Self::Water => {
                let lowest = terrain.height().max(terrain.water);
                let highest = terrain.water.min(0);
                let row = terrain.water + sign * WATER_STEP_PX;
                scheme = with_water(replay, row.clamp(highest, lowest));
            }
            Self::Border => {
                let border = next_in(&Border::ALL, terrain.border, sign);
                scheme.border = (border != replay.terrain.border).then_some(border);
            }
            Self::Land => scheme.hard_land = !scheme.hard_land,
            Self::Friction => {
                scheme.friction = stepped(scheme.friction, sign, Scheme::MAX_FRICTION)
            }
            Self::FallDamage => scheme.fall_damage = stepped(scheme.fall_damage, 5 * sign, u8::MAX),
            Self::MineFuse => {
                let mut fuses =
                    Vec::from_iter((0..=LONGEST_OFFERED_FUSE_SECONDS).map(MineFuse::Seconds));
                fuses.push(MineFuse::Random);
                scheme.mine_fuse = next_in(&fuses, scheme.mine_fuse, sign);
            }
            Self::Retreat => {
                scheme.retreat_seconds = stepped(scheme.retreat_seconds, sign, u8::MAX)
            }
            Self::Turn => {
                scheme.turn_seconds =
                    stepped(scheme.turn_seconds, 5 * sign, Scheme::MAX_TURN_SECONDS);
            }
            Self::Rules => return Some(Change::Rules(next_in(&Rules::ALL, replay.rules, sign))),
            Self::Animal(toggled) => {
                let has = |&kind: &Kind| scheme.animals.has(kind) != (kind == toggled);
                scheme.animals = Kind::ALL.into_iter().filter(has).collect();
            }
        }
        (scheme != replay.scheme).then_some(Change::Scheme(scheme))
    }
}

/// The replay's scheme with the water at `row`, which it names only if the map's is elsewhere.
pub fn with_water(replay: &Replay, row: i32) -> Scheme {
    Scheme { water: (row != replay.terrain.water).then_some(row), ..replay.scheme }
}

/// `value` moved `by` so much, from 0 to `most`.
fn stepped<T: Copy + Into<i32> + TryFrom<i32>>(value: T, by: i32, most: T) -> T {
    T::try_from((value.into() + by).clamp(0, most.into())).unwrap_or(value)
}

/// The neighbour of `now` among `values`, which go round.
fn next_in<T: Copy + PartialEq>(values: &[T], now: T, sign: i32) -> T {
    let place = values.iter().position(|&value| value == now).unwrap_or(0);
    values[(place as i32 + sign).rem_euclid(values.len() as i32) as usize]
}

//! Version 4 as it stands on disk: version 3, with a scheme, mines, drums, and the worm that makes
//! each release. It means the physics in which blasts throw worms.

use ron::value::RawValue;
use serde::Deserialize;

use super::v1::{self, Animal, Checksums, Coordinate, Direction, Frame, Hp, Marks};
use super::v2::Rules;
use super::v3::{self, Goal, HasSide, Side, Worms};
use super::values::{BoundedList, Within};
use crate::sim::{self, Kind, Point};

pub const MOST_MINES: usize = 1000;
pub const MOST_DRUMS: usize = 1000;
pub const HIGHEST_FRICTION: i64 = 99;
pub const HIGHEST_FALL_DAMAGE: i64 = 255;
/// A mine's fuse and a retreat may each be this long.
pub const MOST_SECONDS: i64 = 255;
pub const LONGEST_TURN_SECONDS: i64 = 3600;

// Each alias is a name as `respell` writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay<'a, const MOST_TRIES: usize> {
    #[serde(rename = "version")]
    _version: Within<4, 4>,
    pub title: Option<String>,
    #[serde(borrow)]
    pub map: &'a RawValue,
    pub seed: u64,
    pub rules: Option<Rules>,
    pub scheme: Option<Scheme>,
    #[serde(borrow)]
    #[serde(rename = "targets")]
    pub worms: Option<Worms<Worm<'a>>>,
    pub mines: Option<BoundedList<Place, MOST_MINES>>,
    pub drums: Option<BoundedList<Place, MOST_DRUMS>>,
    #[serde(borrow)]
    pub goal: Option<Goal<'a>>,
    #[serde(borrow)]
    #[serde(rename = "take")]
    pub try_: Option<&'a RawValue>,
    #[serde(borrow)]
    pub inputs: Inputs<'a>,
    pub marks: Option<Marks>,
    #[serde(borrow)]
    #[serde(rename = "takes")]
    pub tries: Option<BoundedList<Try<'a>, MOST_TRIES>>,
    pub packed: Option<String>,
    /// The checksums of the try in `inputs`.
    pub checksums: Option<Checksums>,
}

pub type Inputs<'a> = BoundedList<Input<'a>, { v1::MOST_ENTRIES }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheme {
    water: Option<Coordinate>,
    border: Option<Border>,
    #[serde(alias = "hardland")]
    hard_land: Option<bool>,
    friction: Option<Within<0, HIGHEST_FRICTION>>,
    #[serde(alias = "falldamage")]
    fall_damage: Option<Within<0, HIGHEST_FALL_DAMAGE>>,
    #[serde(alias = "minefuse")]
    mine_fuse: Option<MineFuse>,
    retreat: Option<Within<0, MOST_SECONDS>>,
    turn: Option<Within<0, LONGEST_TURN_SECONDS>>,
    animals: Option<BoundedList<Animal, { v3::MOST_ANIMALS }>>,
}

#[derive(Deserialize)]
enum Border {
    Open,
    Cavern,
    Walls,
}

#[derive(Deserialize)]
enum MineFuse {
    Seconds(Within<0, MOST_SECONDS>),
    Random,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Target")]
pub struct Worm<'a> {
    x: Coordinate,
    y: Coordinate,
    hp: Option<Hp>,
    #[serde(alias = "unknownhp")]
    unknown_hp: Option<bool>,
    poisoned: Option<bool>,
    side: Option<Side>,
    /// Raw, for the place of an error.
    #[serde(borrow)]
    pub name: Option<&'a RawValue>,
}

/// The bottom centre of a mine or a drum.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    x: Coordinate,
    y: Coordinate,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Take")]
pub struct Try<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub seed: Option<u64>,
    #[serde(borrow)]
    pub inputs: Inputs<'a>,
    pub marks: Option<Marks>,
    pub checksums: Option<Checksums>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input<'a> {
    pub frame: Frame,
    #[serde(borrow)]
    pub action: CheckedAction<'a>,
}

#[derive(Deserialize)]
#[serde(try_from = "Action<'a>", bound(deserialize = "'de: 'a"))]
pub struct CheckedAction<'a> {
    pub action: sim::Action,
    /// Raw, since it can be checked only once all the worms are read.
    pub by: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Action<'a> {
    Release {
        animal: Animal,
        x: Coordinate,
        y: Coordinate,
        facing: Direction,
        herd: Option<v1::Herd>,
        velocity: Option<(v1::Speed, v1::Speed)>,
        #[serde(borrow)]
        by: Option<&'a RawValue>,
    },
    Space,
    Paint {
        land: bool,
        size: Option<v1::Brush>,
        path: v1::Path,
    },
}

impl<'a> TryFrom<Action<'a>> for CheckedAction<'a> {
    type Error = String;

    fn try_from(action: Action<'a>) -> Result<Self, String> {
        let (old, by) = match action {
            Action::Release { animal, x, y, facing, herd, velocity, by } => {
                (v1::Action::Release { animal, x, y, facing, herd, velocity }, by)
            }
            Action::Space => (v1::Action::Space, None),
            Action::Paint { land, size, path } => (v1::Action::Paint { land, size, path }, None),
        };
        Ok(Self { action: v1::CheckedAction::try_from(old)?.0, by })
    }
}

impl HasSide for Worm<'_> {
    fn side(&self) -> Option<Side> {
        self.side
    }
}

impl Worm<'_> {
    /// An empty name is none.
    pub fn named(self, name: &str) -> sim::Worm {
        let mut worm = sim::Worm::from(v1::Worm { x: self.x, y: self.y, hp: self.hp });
        worm.side = match self.side {
            None | Some(Side::Enemy) => sim::Side::Enemy,
            Some(Side::Friend) => sim::Side::Friend,
            Some(Side::Me) => sim::Side::Me,
        };
        worm.name = (!name.trim().is_empty()).then(|| name.into());
        worm.hp_is_unknown = self.unknown_hp.unwrap_or(false);
        worm.poisoned = self.poisoned.unwrap_or(false);
        worm
    }
}

impl From<Place> for Point {
    fn from(Place { x, y }: Place) -> Self {
        v1::point(x, y)
    }
}

impl From<Scheme> for sim::Scheme {
    fn from(disk: Scheme) -> Self {
        let normal = Self::NORMAL;
        Self {
            water: disk.water.map(|row| row.0 as i32),
            border: disk.border.map(|border| match border {
                Border::Open => sim::Border::Open,
                Border::Cavern => sim::Border::Cavern,
                Border::Walls => sim::Border::Walls,
            }),
            hard_land: disk.hard_land.unwrap_or(normal.hard_land),
            friction: disk.friction.map_or(normal.friction, |it| it.0 as u8),
            fall_damage: disk.fall_damage.map_or(normal.fall_damage, |it| it.0 as u8),
            mine_fuse: disk.mine_fuse.map_or(normal.mine_fuse, |fuse| match fuse {
                MineFuse::Seconds(seconds) => sim::MineFuse::Seconds(seconds.0 as u8),
                MineFuse::Random => sim::MineFuse::Random,
            }),
            retreat_seconds: disk.retreat.map_or(normal.retreat_seconds, |it| it.0 as u8),
            turn_seconds: disk.turn.map_or(normal.turn_seconds, |it| it.0 as u16),
            animals: disk
                .animals
                .map_or(normal.animals, |list| list.0.into_iter().map(Kind::from).collect()),
        }
    }
}

/// This gives an older file the newest shape. Its version still says which physics it has.
impl<'a, const MOST_TRIES: usize> From<v3::Replay<'a, MOST_TRIES>> for Replay<'a, MOST_TRIES> {
    fn from(old: v3::Replay<'a, MOST_TRIES>) -> Self {
        Self {
            _version: Within(4),
            title: old.title,
            map: old.map,
            seed: old.seed,
            rules: Some(old.rules.unwrap_or(Rules::Article)),
            scheme: None,
            worms: old.worms.map(|worms| Worms(worms.0.into_iter().map(Worm::from).collect())),
            mines: None,
            drums: None,
            goal: old.goal,
            try_: old.try_,
            inputs: BoundedList(old.inputs.convert()),
            marks: old.marks,
            tries: old.tries.map(|tries| BoundedList(tries.convert())),
            packed: old.packed,
            checksums: old.checksums,
        }
    }
}

impl<'a> From<v3::Worm<'a>> for Worm<'a> {
    fn from(v3::Worm { x, y, hp, side, name }: v3::Worm<'a>) -> Self {
        Self { x, y, hp, unknown_hp: None, poisoned: None, side, name }
    }
}

impl<'a> From<v3::Try<'a>> for Try<'a> {
    fn from(v3::Try { name, seed, inputs, marks, checksums }: v3::Try<'a>) -> Self {
        Self { name, seed, inputs: BoundedList(inputs.convert()), marks, checksums }
    }
}

impl From<v1::Input> for Input<'_> {
    fn from(v1::Input { frame, action }: v1::Input) -> Self {
        Self { frame, action: CheckedAction { action: action.0, by: None } }
    }
}

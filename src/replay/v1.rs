//! Version 1 as it stands on disk. Ranges are checked while parsing, where the place is known.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::{MAX_FRAME, MAX_INPUTS, MAX_TARGETS};
use crate::map::MAX_COORDINATE;
use crate::sim::{self, Facing, Fixed, Kind, Point, Stroke, Vector};

/// Every name of the format, as serde expects it.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "frame", "action", "Space", "Release", "animal", "x", "y", "facing", "Left", "Right", "herd", "velocity",
    "Sheep", "Skunk", "Mole", "OldWoman", "SallyArmy", "Cow", "Paint", "land", "size", "path", "true", "false",
    "Replay", "version", "title", "map", "seed", "targets", "inputs", "marks", "packed", "checksums",
    "hp", "text", "states", "Target", "Input", "Mark", "Some", "None",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    #[serde(rename = "version")]
    _version: Within<1, 1>,
    pub title: Option<String>,
    pub map: String,
    pub seed: u64,
    pub targets: Option<List<Target, MAX_TARGETS>>,
    pub inputs: List<Input, MAX_INPUTS>,
    pub marks: Option<List<Mark, MAX_INPUTS>>,
    /// The map as a PNG in Base64.
    pub packed: Option<String>,
    pub checksums: Option<Checksums>,
}

type Frame = Within<0, { MAX_FRAME as i64 }>;
type Coordinate = Within<{ -MAX_COORDINATE as i64 }, { MAX_COORDINATE as i64 }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    x: Coordinate,
    y: Coordinate,
    hp: Option<Within<0, 1_000_000>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    frame: Frame,
    action: CheckedAction,
}

#[derive(Deserialize)]
#[serde(try_from = "Action")]
struct CheckedAction(sim::Action);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Action {
    Release {
        animal: Animal,
        x: Coordinate,
        y: Coordinate,
        facing: Side,
        herd: Option<Within<1, { Kind::Cow.largest_herd() as i64 }>>,
        velocity: Option<(Speed, Speed)>,
    },
    Space,
    Paint {
        land: bool,
        size: Option<Within<1, { Stroke::MAX_SIZE_PX as i64 }>>,
        path: List<(Coordinate, Coordinate), { Stroke::MAX_LENGTH_PX as usize + 1 }>,
    },
}

#[derive(Deserialize)]
enum Animal {
    Sheep,
    Skunk,
    Mole,
    OldWoman,
    SallyArmy,
    Cow,
}

#[derive(Deserialize)]
enum Side {
    Left,
    Right,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    frame: Frame,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checksums {
    map: Hex,
    inputs: Hex,
    states: List<(u32, Hex), MAX_INPUTS>,
}

fn point(x: Coordinate, y: Coordinate) -> Point {
    Point::new(x.0 as i32, y.0 as i32)
}

impl From<Animal> for Kind {
    fn from(animal: Animal) -> Self {
        match animal {
            Animal::Sheep => Self::Sheep,
            Animal::Skunk => Self::Skunk,
            Animal::Mole => Self::Mole,
            Animal::OldWoman => Self::OldWoman,
            Animal::SallyArmy => Self::SallyArmy,
            Animal::Cow => Self::Cow,
        }
    }
}

impl From<Target> for sim::Target {
    fn from(Target { x, y, hp }: Target) -> Self {
        Self::new(point(x, y), hp.map_or(Self::DEFAULT_HP, |hp| hp.0 as u32))
    }
}

impl From<Input> for sim::Input {
    fn from(input: Input) -> Self {
        Self { frame: input.frame.0 as u32, action: input.action.0 }
    }
}

impl From<Mark> for super::Mark {
    fn from(mark: Mark) -> Self {
        Self { frame: mark.frame.0 as u32, text: mark.text }
    }
}

impl From<Checksums> for super::Checksums {
    fn from(Checksums { map, inputs, states }: Checksums) -> Self {
        let mut states: Vec<_> =
            states.0.into_iter().map(|(frame, hash)| (frame, hash.0)).collect();
        states.sort_unstable();
        Self { map: map.0, inputs: inputs.0, states }
    }
}

impl TryFrom<Action> for CheckedAction {
    type Error = String;

    fn try_from(action: Action) -> Result<Self, String> {
        Ok(Self(match action {
            Action::Space => sim::Action::Space,
            Action::Release { animal, x, y, facing, herd, velocity } => {
                let (kind, herd) = (Kind::from(animal), herd.map_or(1, |herd| herd.0 as u8));
                if herd > kind.largest_herd() {
                    return Err(format!(
                        "only cows come in herds, and this is a herd of {herd} for the {}",
                        kind.name()
                    ));
                }
                let facing = match facing {
                    Side::Left => Facing::Left,
                    Side::Right => Facing::Right,
                };
                let velocity = velocity.map_or(Vector::ZERO, |(x, y)| Vector { x: x.0, y: y.0 });
                sim::Action::Release(sim::Release { kind, at: point(x, y), facing, herd, velocity })
            }
            Action::Paint { land, size, path } => {
                let path = path.0.into_iter().map(|(x, y)| point(x, y)).collect();
                let stroke = Stroke { land, size_px: size.map_or(1, |size| size.0 as u8), path };
                if stroke.path.is_empty() || stroke.length_px() > Stroke::MAX_LENGTH_PX {
                    return Err(format!(
                        "a stroke needs a path of at least one point and at most {} px",
                        Stroke::MAX_LENGTH_PX
                    ));
                }
                sim::Action::Paint(stroke)
            }
        }))
    }
}

/// A whole number in a range. `2.0` will do for `2`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Within<const LOW: i64, const HIGH: i64>(i64);

impl<const LOW: i64, const HIGH: i64> TryFrom<f64> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if !(LOW as f64..=HIGH as f64).contains(&number) {
            Err(format!("this number is out of range: the limit is {LOW} to {HIGH}"))
        } else if number.fract() == 0.0 {
            Ok(Self(number as i64))
        } else {
            Err(format!("expected a whole number, found {number}"))
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Speed(Fixed);

impl TryFrom<f64> for Speed {
    type Error = &'static str;

    fn try_from(speed: f64) -> Result<Self, Self::Error> {
        super::speed(speed).map(Self).ok_or("a velocity must be a finite number")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hex(u64);

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self).map_err(
            |_| "a checksum is 16 hex digits; deleting the whole `checksums` field is safe",
        )
    }
}

/// A list that is refused as soon as it passes its limit.
pub struct List<T, const MOST: usize>(Vec<T>);

impl<T, const MOST: usize> List<T, MOST> {
    pub fn convert<U: From<T>>(self) -> Vec<U> {
        self.0.into_iter().map(U::from).collect()
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MOST: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for ListVisitor<T, MOST> {
    type Value = List<T, MOST>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MOST {
                return Err(de::Error::custom(format!(
                    "this list is too long: the limit is {MOST} entries"
                )));
            }
            list.push(item);
        }
        Ok(List(list))
    }
}

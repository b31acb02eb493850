//! Version 1 as it stands on disk. Ranges are checked while parsing, where the place is known.

use std::fmt;
use std::marker::PhantomData;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::checksums::TakeChecksums;
use crate::sim::{self, Facing, Fixed, Kind, Point, Stroke, Vector};

// These are the format's own, and never change, whatever the simulation comes to allow.
pub const LAST_FRAME: i64 = 4_320_000;
pub const FURTHEST_PX: i64 = 65_536;
pub const MOST_TARGETS: usize = 1000;
const MOST_ENTRIES: usize = 1_000_000;
const DEFAULT_HP: u32 = 100;
const LARGEST_HERD: i64 = 5;
const WIDEST_BRUSH_PX: i64 = 63;
const LONGEST_STROKE_PX: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay<'a> {
    #[serde(rename = "version")]
    _version: Within<1, 1>,
    pub title: Option<String>,
    /// Raw, for its place and its backslashes.
    #[serde(borrow)]
    pub map: &'a RawValue,
    pub seed: u64,
    pub targets: Option<Targets>,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    /// The map as a PNG in Base64.
    pub packed: Option<String>,
    pub checksums: Option<Checksums>,
}

pub type Targets = List<Target, MOST_TARGETS>;
pub type Inputs = List<Input, MOST_ENTRIES>;
pub type Marks = List<Mark, MOST_ENTRIES>;
type Frame = Within<0, LAST_FRAME>;
type Coordinate = Within<{ -FURTHEST_PX }, FURTHEST_PX>;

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
        herd: Option<Within<1, LARGEST_HERD>>,
        velocity: Option<(Speed, Speed)>,
    },
    Space,
    Paint {
        land: bool,
        size: Option<Within<1, WIDEST_BRUSH_PX>>,
        path: List<(Coordinate, Coordinate), { LONGEST_STROKE_PX + 1 }>,
    },
}

#[derive(Deserialize)]
enum Animal {
    Sheep,
    Skunk,
    Mole,
    // As `respell` writes them.
    #[serde(alias = "Oldwoman")]
    OldWoman,
    #[serde(alias = "Sallyarmy")]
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
    states: List<(u32, Hex), MOST_ENTRIES>,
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
        Self::new(point(x, y), hp.map_or(DEFAULT_HP, |hp| hp.0 as u32))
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

pub fn take(name: String, inputs: Inputs, marks: Option<Marks>) -> super::Take {
    let mut inputs: Vec<sim::Input> = inputs.convert();
    let mut marks: Vec<super::Mark> = marks.map(List::convert).unwrap_or_default();
    inputs.sort_by_key(|input| input.frame);
    marks.sort_by_key(|mark| mark.frame);
    super::Take { name, seed: None, inputs: inputs.into(), marks: marks.into() }
}

impl Checksums {
    pub fn of_take(self, name: &str) -> TakeChecksums {
        let Self { map, inputs, states } = self;
        let mut states: Vec<_> =
            states.0.into_iter().map(|(frame, hash)| (frame, hash.0)).collect();
        states.sort_unstable();
        TakeChecksums { take: name.into(), map: map.0, inputs: inputs.0, states }
    }
}

impl TryFrom<Action> for CheckedAction {
    type Error = String;

    fn try_from(action: Action) -> Result<Self, String> {
        Ok(Self(match action {
            Action::Space => sim::Action::Space,
            Action::Release { animal, x, y, facing, herd, velocity } => {
                let (kind, herd) = (Kind::from(animal), herd.map_or(1, |herd| herd.0 as u8));
                if herd > 1 && kind != Kind::Cow {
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
                if stroke.path.is_empty() || stroke.length_px() as usize > LONGEST_STROKE_PX {
                    return Err(format!(
                        "a stroke needs a path of at least one point and at most {LONGEST_STROKE_PX} px"
                    ));
                }
                sim::Action::Paint(stroke)
            }
        }))
    }
}

/// However RON lets it be written: `2`, `2.0` or `0x2`.
pub struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor).map(Self)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }
}

/// A whole number in a range.
#[derive(Deserialize)]
#[serde(try_from = "Number")]
pub struct Within<const LOW: i64, const HIGH: i64>(pub i64);

impl<const LOW: i64, const HIGH: i64> TryFrom<Number> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(Number(number): Number) -> Result<Self, String> {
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
#[serde(try_from = "Number")]
struct Speed(Fixed);

impl TryFrom<Number> for Speed {
    type Error = &'static str;

    fn try_from(Number(speed): Number) -> Result<Self, Self::Error> {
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

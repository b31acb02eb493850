//! Version 1 as it stands on disk.

use ron::value::RawValue;
use serde::Deserialize;

use super::checksums::TryChecksums;
use super::values::{BoundedList, Number, Within};
use crate::sim::{self, Facing, Fixed, Kind, Point, Stroke, Vector};

// These are the format's own, and never change, whatever the simulation comes to allow.
pub const LAST_FRAME: i64 = 4_320_000;
pub const FURTHEST_PX: i64 = 65_536;
pub const MOST_WORMS: usize = 1000;
pub const MOST_ENTRIES: usize = 1_000_000;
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
    #[serde(rename = "targets")]
    pub worms: Option<Worms>,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    /// The map as a PNG in Base64.
    pub packed: Option<String>,
    pub checksums: Option<Checksums>,
}

pub type Worms = BoundedList<Worm, MOST_WORMS>;
pub type Inputs = BoundedList<Input, MOST_ENTRIES>;
pub type Marks = BoundedList<Mark, MOST_ENTRIES>;
pub type Frame = Within<0, LAST_FRAME>;
pub type Coordinate = Within<{ -FURTHEST_PX }, FURTHEST_PX>;
pub type Hp = Within<0, 1_000_000>;
pub type Herd = Within<1, LARGEST_HERD>;
pub type Brush = Within<1, WIDEST_BRUSH_PX>;
pub type Path = BoundedList<(Coordinate, Coordinate), { LONGEST_STROKE_PX + 1 }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Target")]
pub struct Worm {
    pub x: Coordinate,
    pub y: Coordinate,
    pub hp: Option<Hp>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub frame: Frame,
    pub action: CheckedAction,
}

#[derive(Deserialize)]
#[serde(try_from = "Action")]
pub struct CheckedAction(pub sim::Action);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Release {
        animal: Animal,
        x: Coordinate,
        y: Coordinate,
        facing: Direction,
        herd: Option<Herd>,
        velocity: Option<(Speed, Speed)>,
    },
    Space,
    Paint {
        land: bool,
        size: Option<Brush>,
        path: Path,
    },
}

#[derive(Deserialize)]
pub enum Animal {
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
pub enum Direction {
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
    states: BoundedList<(u32, Hex), MOST_ENTRIES>,
}

pub fn point(x: Coordinate, y: Coordinate) -> Point {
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

impl From<Worm> for sim::Worm {
    fn from(Worm { x, y, hp }: Worm) -> Self {
        Self::new(point(x, y), hp.map_or(DEFAULT_HP, |hp| hp.0 as u32))
    }
}

impl From<Mark> for super::Mark {
    fn from(mark: Mark) -> Self {
        Self { frame: mark.frame.0 as u32, text: mark.text }
    }
}

impl Checksums {
    pub fn of_try(self, name: &str) -> TryChecksums {
        let Self { map, inputs, states } = self;
        let mut states: Vec<_> =
            states.0.into_iter().map(|(frame, hash)| (frame, hash.0)).collect();
        states.sort_unstable();
        TryChecksums { try_: name.into(), map: map.0, inputs: inputs.0, states }
    }
}

impl TryFrom<Action> for CheckedAction {
    type Error = String;

    fn try_from(action: Action) -> Result<Self, String> {
        Ok(Self(match action {
            Action::Space => sim::Action::Space,
            Action::Release { animal, x, y, facing, herd, velocity } => {
                let kind = Kind::from(animal);
                let herd = herd.map_or(1, |herd| herd.0 as u8);
                if herd > 1 && kind != Kind::Cow {
                    return Err(format!(
                        "only cows come in herds, and this is a herd of {herd} for the {}",
                        kind.name()
                    ));
                }
                let facing = match facing {
                    Direction::Left => Facing::Left,
                    Direction::Right => Facing::Right,
                };
                let velocity = velocity.map_or(Vector::ZERO, |(x, y)| Vector { x: x.0, y: y.0 });
                let release = sim::Release::new(kind, point(x, y), facing);
                sim::Action::Release(sim::Release { herd, velocity, ..release })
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

#[derive(Deserialize)]
#[serde(try_from = "Number")]
pub struct Speed(Fixed);

impl TryFrom<Number> for Speed {
    type Error = &'static str;

    fn try_from(Number(speed): Number) -> Result<Self, Self::Error> {
        self::speed(speed).map(Self).ok_or("a velocity must be a finite number")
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

/// The nearest fixed-point value to a speed that someone typed. Anything huge is as good as the
/// simulation's own cap, so it is cut to a size that can't overflow.
pub fn speed(px_per_frame: f64) -> Option<Fixed> {
    let limit = FURTHEST_PX as f64;
    px_per_frame
        .is_finite()
        .then(|| Fixed((px_per_frame.clamp(-limit, limit) * Fixed::ONE.0 as f64).round() as i64))
}

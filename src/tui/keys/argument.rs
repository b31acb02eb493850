//! What follows a command's name, as typed values. An error is a sentence for the user.

use std::str::FromStr;

use crate::drill::Drill;
use crate::map::MAX_COORDINATE;
use crate::replay::{self, random_seed};
use crate::sim::{HazardKind, Kind, Point, Release, Rules, Vector};
use crate::timeline::Address;

pub trait Argument: Sized {
    /// `text` is `None` if nothing followed the name, and empty if a prompt was left empty.
    fn parse(text: Option<&str>) -> Result<Self, String>;

    fn completion() -> Completion {
        Completion::Words(Vec::new())
    }
}

/// What Tab offers.
pub enum Completion {
    Words(Vec<&'static str>),
    Paths,
    Tries,
}

/// A command that is given none asks for it, or has a default.
impl<T: Argument> Argument for Option<T> {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        text.map(|text| T::parse(Some(text))).transpose()
    }

    fn completion() -> Completion {
        T::completion()
    }
}

/// One of `words`, in any letter case. The start of a word will do.
pub fn choose<T: Copy>(text: Option<&str>, words: &[(&str, T)]) -> Result<T, String> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
    let typed = plain(text.unwrap_or_default());
    let mut fitting = words.iter().filter(|(word, _)| plain(word).starts_with(&typed));
    if let (Some(&(_, value)), None) = (fitting.next(), fitting.next()) {
        return Ok(value);
    }
    let words: Vec<_> = words.iter().map(|&(word, _)| word).collect();
    Err(format!("give one of: {}", words.join(", ")))
}

/// Makes a type an argument that is one of a few words.
macro_rules! one_of {
    ($type:ty, $words:expr) => {
        impl Argument for $type {
            fn parse(text: Option<&str>) -> Result<Self, String> {
                choose(text, &$words)
            }

            fn completion() -> Completion {
                Completion::Words($words.map(|(word, _)| word).into())
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

impl Way {
    pub fn reversed(self) -> Self {
        if self == Self::On { Self::Back } else { Self::On }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    Slower,
    Faster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zooming {
    In,
    Out,
    All,
}

/// What can be put on the map before the first frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PieceKind {
    #[default]
    Worm,
    Hazard(HazardKind),
}

impl PieceKind {
    pub const MINE: Self = Self::Hazard(HazardKind::Mine);
    pub const DRUM: Self = Self::Hazard(HazardKind::Drum);
    pub const ALL: [Self; 3] = [Self::Worm, Self::MINE, Self::DRUM];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Worm => "worm",
            Self::Hazard(kind) => kind.name(),
        }
    }
}

/// What a release does about another on the same frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Releasing {
    Add,
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewInput {
    Space,
    Release,
}

one_of!(Tempo, [("slower", Tempo::Slower), ("faster", Tempo::Faster)]);
one_of!(Zooming, [("in", Zooming::In), ("out", Zooming::Out), ("all", Zooming::All)]);
one_of!(Kind, Kind::ALL.map(|kind| (kind.name(), kind)));
one_of!(Rules, Rules::ALL.map(|rules| (rules.name(), rules)));
one_of!(Drill, Drill::ALL.map(|drill| (drill.name(), drill)));

fn number<T: FromStr>(text: Option<&str>) -> Result<T, String> {
    text.and_then(|text| text.trim().parse().ok()).ok_or_else(|| "give a whole number".into())
}

/// Reads numbers however they are set apart.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let parts = text.split([' ', ',', '，', 'x', '×', '(', ')']).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

impl Argument for i32 {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        number(text)
    }
}

impl Argument for i64 {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        number(text)
    }
}

impl Argument for usize {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        number(text.map(|text| if text.is_empty() { "0" } else { text }))
    }
}

impl Argument for String {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        Ok(text.unwrap_or_default().into())
    }
}

impl Argument for Address {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        match text.unwrap_or_default() {
            "" => Ok(Self::Relative(0)),
            text => text.parse(),
        }
    }
}

/// A velocity, in pixels a frame.
impl Argument for Vector {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        let numbers = numbers(text.unwrap_or_default());
        let speeds: Option<Vec<_>> =
            numbers.and_then(|all| all.into_iter().map(replay::speed).collect());
        match speeds.as_deref() {
            Some([]) => Ok(Self::ZERO),
            Some(&[x, y]) => Ok(Self { x, y }),
            _ => Err("give two numbers, as in 1.5, -2".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Argument for Seed {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        match text.unwrap_or_default() {
            "" => Ok(Self(random_seed())),
            text => (text.parse().map(Self))
                .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX)),
        }
    }
}

/// A file's or a folder's name, as the user typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName(pub String);

impl Argument for FileName {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        String::parse(text).map(Self)
    }

    fn completion() -> Completion {
        Completion::Paths
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExportTo {
    File(FileName),
    /// Asks for a name, and suggests one with this extension.
    Ask(&'static str),
}

impl Argument for ExportTo {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        Ok(text.map_or(Self::Ask("gif"), |name| Self::File(FileName(name.into()))))
    }

    fn completion() -> Completion {
        Completion::Paths
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryName(pub String);

impl Argument for TryName {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        String::parse(text).map(Self)
    }

    fn completion() -> Completion {
        Completion::Tries
    }
}

/// A move of the selection in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowMove {
    By(isize),
    /// The row with this index has been clicked.
    Clicked(usize),
}

impl RowMove {
    /// Where the selection goes from `selected`, in a list of `length` rows. With none selected,
    /// one row down is the first.
    pub fn from(self, selected: Option<usize>, length: usize) -> Option<usize> {
        let last = length.checked_sub(1)?;
        let index = match (self, selected) {
            (Self::By(rows), Some(selected)) => selected.min(last).saturating_add_signed(rows),
            (Self::By(rows), None) => rows.max(1).unsigned_abs() - 1,
            (Self::Clicked(index), _) => index,
        };
        Some(index.min(last))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animals {
    All,
    One(Kind),
}

impl Argument for Animals {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        if text == Some("all") { Ok(Self::All) } else { Kind::parse(text).map(Self::One) }
    }

    fn completion() -> Completion {
        Kind::completion()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimAt {
    Pixel(Point),
    /// A whole aim, as the plan chooses it.
    Release(Release),
}

impl AimAt {
    pub fn pixel(self) -> Point {
        match self {
            Self::Pixel(at) | Self::Release(Release { at, .. }) => at,
        }
    }
}

impl Argument for AimAt {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        let is_near = |value: i32| (-MAX_COORDINATE..=MAX_COORDINATE).contains(&value);
        match numbers(text.unwrap_or_default()).as_deref() {
            Some(&[x, y]) if is_near(x) && is_near(y) => Ok(Self::Pixel(Point::new(x, y))),
            _ => Err("give a pixel, as in 120,199".into()),
        }
    }
}

/// The pencil's tip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    /// A round brush, so many pixels across.
    Brush(u8),
    /// It reaches rightward and down from the pencil.
    Box { width: i32, depth: i32 },
}

impl Tip {
    /// A box is filled a row at a time, and this bounds what that costs.
    pub const LARGEST_SIDE_PX: i32 = 1024;
}

impl Argument for Tip {
    fn parse(text: Option<&str>) -> Result<Self, String> {
        const WIDEST: u8 = crate::sim::Stroke::MAX_SIZE_PX;
        let is_side = |px: i32| (1..=Self::LARGEST_SIDE_PX).contains(&px);
        match numbers::<i32>(text.unwrap_or_default()).as_deref() {
            Some(&[px]) if (1..=WIDEST.into()).contains(&px) => Ok(Self::Brush(px as u8)),
            Some(&[width, depth]) if is_side(width) && is_side(depth) => {
                Ok(Self::Box { width, depth })
            }
            _ => Err(format!("give a brush of 1 to {WIDEST} px, or a box such as 7x4")),
        }
    }
}

//! Version 3 as it stands on disk: version 2, with sides, names, a goal and a try's own seed.

use std::fmt;
use std::marker::PhantomData;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::v1::{self, Animal, Checksums, Coordinate, Hp, Inputs, Marks};
use super::v2::{self, Rules};
use super::values::{BoundedList, Within, too_long};
use crate::sim::Kind;

pub const LONGEST_WORM_NAME_CHARS: usize = 64;
/// A goal's text and its hint may each be this long.
pub const LONGEST_GOAL_CHARS: usize = 1000;
/// No score lies further from zero: it is all the hp of all the worms.
pub const FURTHEST_SCORE: i64 = 1_000_000_000;
/// There are six, and naming one twice does no harm.
pub const MOST_ANIMALS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay<'a, const MOST_TRIES: usize> {
    #[serde(rename = "version")]
    _version: Within<3, 3>,
    pub title: Option<String>,
    #[serde(borrow)]
    pub map: &'a RawValue,
    pub seed: u64,
    pub rules: Option<Rules>,
    #[serde(borrow)]
    #[serde(rename = "targets")]
    pub worms: Option<Worms<Worm<'a>>>,
    #[serde(borrow)]
    pub goal: Option<Goal<'a>>,
    #[serde(borrow)]
    #[serde(rename = "take")]
    pub try_: Option<&'a RawValue>,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    #[serde(borrow)]
    #[serde(rename = "takes")]
    pub tries: Option<BoundedList<Try<'a>, MOST_TRIES>>,
    pub packed: Option<String>,
    /// The checksums of the take in `inputs`.
    pub checksums: Option<Checksums>,
}

/// At most one of them is `Me`.
pub struct Worms<W>(pub Vec<W>);

pub trait HasSide {
    fn side(&self) -> Option<Side>;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Target")]
pub struct Worm<'a> {
    pub x: Coordinate,
    pub y: Coordinate,
    pub hp: Option<Hp>,
    pub side: Option<Side>,
    /// Raw, for the place of an error.
    #[serde(borrow)]
    pub name: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub enum Side {
    Enemy,
    Friend,
    Me,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal<'a> {
    #[serde(borrow)]
    pub text: &'a RawValue,
    score: Within<{ -FURTHEST_SCORE }, FURTHEST_SCORE>,
    #[serde(borrow)]
    pub hint: Option<&'a RawValue>,
    animals: Option<BoundedList<Animal, MOST_ANIMALS>>,
    anywhere: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Take")]
pub struct Try<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub seed: Option<u64>,
    pub inputs: Inputs,
    pub marks: Option<Marks>,
    pub checksums: Option<Checksums>,
}

impl HasSide for Worm<'_> {
    fn side(&self) -> Option<Side> {
        self.side
    }
}

impl Goal<'_> {
    pub fn worded(self, text: String, hint: String) -> super::Goal {
        let mut animals = Vec::new();
        for kind in self.animals.map(BoundedList::convert::<Kind>).unwrap_or_default() {
            if !animals.contains(&kind) {
                animals.push(kind);
            }
        }
        let anywhere = self.anywhere.unwrap_or(false);
        super::Goal { text, score: self.score.0, hint, animals, anywhere }
    }
}

impl<'de, W: Deserialize<'de> + HasSide> Deserialize<'de> for Worms<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(WormsVisitor(PhantomData))
    }
}

struct WormsVisitor<W>(PhantomData<W>);

impl<'de, W: Deserialize<'de> + HasSide> Visitor<'de> for WormsVisitor<W> {
    type Value = Worms<W>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut worms = Vec::new();
        while let Some(worm) = items.next_element_seed(WormAfter(&worms))? {
            worms.push(worm);
        }
        Ok(Worms(worms))
    }
}

/// Reads one more worm. It is refused before the parser moves on, while its place is known.
struct WormAfter<'a, W>(&'a [W]);

impl<'de, W: Deserialize<'de> + HasSide> DeserializeSeed<'de> for WormAfter<'_, W> {
    type Value = W;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<W, D::Error> {
        let is_me = |worm: &W| worm.side() == Some(Side::Me);
        let worm = W::deserialize(deserializer)?;
        if self.0.len() == v1::MOST_WORMS {
            return Err(too_long(v1::MOST_WORMS));
        }
        if is_me(&worm) && self.0.iter().any(is_me) {
            return Err(de::Error::custom(
                "only one worm can be `Me`; the others of its team are each a `Friend`",
            ));
        }
        Ok(worm)
    }
}

impl<'a, const MOST_TRIES: usize> From<v2::Replay<'a, MOST_TRIES>> for Replay<'a, MOST_TRIES> {
    fn from(old: v2::Replay<'a, MOST_TRIES>) -> Self {
        Self {
            _version: Within(3),
            title: old.title,
            map: old.map,
            seed: old.seed,
            rules: old.rules,
            worms: old.worms.map(|worms| Worms(worms.convert())),
            goal: None,
            try_: old.try_,
            inputs: old.inputs,
            marks: old.marks,
            tries: old.tries.map(|tries| BoundedList(tries.convert())),
            packed: old.packed,
            checksums: old.checksums,
        }
    }
}

impl From<v1::Worm> for Worm<'_> {
    fn from(v1::Worm { x, y, hp }: v1::Worm) -> Self {
        Self { x, y, hp, side: None, name: None }
    }
}

impl<'a> From<v2::Try<'a>> for Try<'a> {
    fn from(v2::Try { name, inputs, marks, checksums }: v2::Try<'a>) -> Self {
        Self { name, seed: None, inputs, marks, checksums }
    }
}

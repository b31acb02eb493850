//! Values that every version of the format reads alike. Their ranges are checked while parsing,
//! where the place is known.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

/// A number, however RON lets it be written: `2`, `2.0` or `0x2`.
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

/// A list that is refused as soon as it passes its limit.
pub struct BoundedList<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> BoundedList<T, MOST> {
    pub fn convert<U: From<T>>(self) -> Vec<U> {
        self.0.into_iter().map(U::from).collect()
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for BoundedList<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MOST: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for ListVisitor<T, MOST> {
    type Value = BoundedList<T, MOST>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MOST {
                return Err(too_long(MOST));
            }
            list.push(item);
        }
        Ok(BoundedList(list))
    }
}

pub fn too_long<E: de::Error>(most: usize) -> E {
    E::custom(format!("this list is too long: the limit is {most} entries"))
}

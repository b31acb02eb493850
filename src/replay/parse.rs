//! Text to what it says, whichever version wrote it.

use std::fmt;
use std::ops::Range;

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::checksums::TakeChecksums;
use super::explain::{explain, not_text};
use super::respell::{respell, with_forward_slashes};
use super::take::{check_take_name, check_totals};
use super::{MAIN_TAKE, MAX_AUTOMATIC_TAKES, Take, v1, v2};
use crate::file::{Error, Result};
use crate::sim::{Rules, Target};

const NEWEST_VERSION: u64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limits {
    Saved,
    /// A draft must open whatever was in the viewer, automatic takes and all.
    Draft,
}

/// A file of any version. Its map has yet to be found.
pub struct Parsed {
    pub title: String,
    /// What `map` may mean, the likeliest first: a backslash is a Windows path's or an escape's.
    pub map: Vec<String>,
    pub map_span: Range<usize>,
    pub packed: Option<String>,
    pub seed: u64,
    pub rules: Rules,
    pub targets: Vec<Target>,
    pub take: Take,
    pub other_takes: Vec<Take>,
    pub checksums: Vec<TakeChecksums>,
}

pub fn parse(text: &str, limits: Limits) -> Result<Parsed> {
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    Texts { original: text, ron: text }
        .parse(limits)
        .or_else(|_| Texts { original: text, ron: &respell(text) }.parse(limits))
}

/// ron reads one, and errors quote the other. A byte has the same place in both.
#[derive(Clone, Copy)]
struct Texts<'a> {
    original: &'a str,
    ron: &'a str,
}

impl<'a> Texts<'a> {
    fn parse(self, limits: Limits) -> Result<Parsed> {
        let v1 = || self.read().map(v1::Replay::into);
        let mut version = None;
        // It stops at the version by failing, since a newer file may not parse at all.
        let _ = options().from_str_seed(self.ron, FindVersion(&mut version));
        let number = version.and_then(|raw| raw.into_rust::<v1::Number>().ok());
        match (version, number) {
            (_, Some(v1::Number(1.0))) => self.convert(v1()?, limits),
            (Some(raw), Some(v1::Number(number))) if number > NEWEST_VERSION as f64 => {
                Err(Error::new(format!(
                    "this replay is version {number}, and this ruminate reads only up to version {NEWEST_VERSION}"
                ))
                .at(self.original, self.span(raw))
                .help("upgrade ruminate to open it"))
            }
            (Some(raw), Some(v1::Number(number))) if number != 2.0 => {
                Err(Error::new("the versions are 1 and 2").at(self.original, self.span(raw)))
            }
            _ if limits == Limits::Draft => self.convert::<{ v2::MOST_TAKES + MAX_AUTOMATIC_TAKES }>(self.read()?, limits),
            _ => self.convert::<{ v2::MOST_TAKES }>(self.read()?, limits),
        }
    }

    fn read<T: Deserialize<'a>>(self) -> Result<T> {
        options().from_str(self.ron).map_err(|error| explain(&error, self.original, self.ron))
    }

    fn convert<const N: usize>(self, disk: v2::Replay<'a, N>, limits: Limits) -> Result<Parsed> {
        let name = disk.take.map_or_else(|| Ok(MAIN_TAKE.into()), |name| self.string(name))?;
        let check = |name: &str, raw: &RawValue, earlier: &[Take]| match limits {
            Limits::Saved => check_take_name(name, earlier.iter().map(|take| take.name.as_str()))
                .map_err(|error| error.at(self.original, self.span(raw))),
            Limits::Draft => Ok(()),
        };
        disk.take.map_or(Ok(()), |raw| check(&name, raw, &[]))?;
        let mut checksums = Vec::from_iter(disk.checksums.map(|sums| sums.of_take(&name)));
        let mut takes = vec![v1::take(name, disk.inputs, disk.marks)];
        for take in disk.takes.map(v1::List::convert::<v2::Take>).unwrap_or_default() {
            let name = self.string(take.name)?;
            check(&name, take.name, &takes)?;
            checksums.extend(take.checksums.map(|sums| sums.of_take(&name)));
            takes.push(v1::take(name, take.inputs, take.marks));
            if limits == Limits::Saved {
                check_totals(&takes)
                    .map_err(|error| error.at(self.original, self.span(take.name)))?;
            }
        }

        let map_span = self.span(disk.map);
        let literal = &self.original[map_span.clone()];
        let readings = [with_forward_slashes(literal, ""), with_forward_slashes(literal, "'")];
        let mut map: Vec<String> = (readings.iter().map(String::as_str).chain([literal]))
            .filter_map(|literal| ron::from_str(literal).ok())
            .collect();
        map.dedup();
        if map.is_empty() {
            return Err(not_text().at(self.original, map_span));
        }
        Ok(Parsed {
            title: disk.title.unwrap_or_default(),
            map,
            map_span,
            packed: disk.packed,
            seed: disk.seed,
            rules: disk.rules.map_or(Rules::Article, Rules::from),
            targets: disk.targets.map(v1::List::convert).unwrap_or_default(),
            take: takes.remove(0),
            other_takes: takes,
            checksums,
        })
    }

    fn string(self, raw: &RawValue) -> Result<String> {
        let text: SpannedResult<String> = raw.into_rust();
        text.map_err(|_| not_text().at(self.original, self.span(raw)))
    }

    fn span(self, raw: &RawValue) -> Range<usize> {
        crate::file::span_in(self.ron, raw.trim().get_ron())
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a replay's fields only as far as `version`.
struct FindVersion<'a, 'de>(&'a mut Option<&'de RawValue>);

impl<'de> DeserializeSeed<'de> for FindVersion<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Replay", &["version"], self)
    }
}

impl<'de> Visitor<'de> for FindVersion<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a replay")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier, rename_all = "lowercase")]
        enum Field {
            Version,
            #[serde(other)]
            Other,
        }
        while let Some(field) = fields.next_key()? {
            if let Field::Version = field {
                *self.0 = Some(fields.next_value()?);
                return Err(de::Error::custom("found"));
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

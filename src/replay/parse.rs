//! Text to what it says, whichever version wrote it.

use std::fmt;
use std::ops::Range;

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::checksums::TryChecksums;
use super::explain::{explain, not_text};
use super::limits::{check_goal_text, check_totals, check_try_name, check_worm_name};
use super::respell::{respell, with_forward_slashes};
use super::values::{BoundedList, Number};
use super::{Goal, MAIN_TRY, Mark, Try, v1, v2, v3, v4};
use crate::file::{Error, Result};
use crate::sim::{Action, Input, Point, Rules, Scheme, Worm};

const NEWEST_VERSION: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LimitsFor {
    Saved,
    /// A draft must open whatever was in the viewer, even if that is too much to save.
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
    /// `None` for the rules of a new shot on its map.
    pub rules: Option<Rules>,
    pub scheme: Scheme,
    pub worms: Vec<Worm>,
    pub mines: Vec<Point>,
    pub drums: Vec<Point>,
    pub goal: Option<Goal>,
    pub try_: Try,
    pub other_tries: Vec<Try>,
    pub checksums: Vec<TryChecksums>,
}

pub fn parse(text: &str, limits: LimitsFor) -> Result<Parsed> {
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
    fn parse(self, limits: LimitsFor) -> Result<Parsed> {
        match limits {
            LimitsFor::Saved => self.parse_up_to::<{ v2::MOST_TRIES }>(limits),
            LimitsFor::Draft => self.parse_up_to::<{ usize::MAX }>(limits),
        }
    }

    fn parse_up_to<const MOST_TRIES: usize>(self, limits: LimitsFor) -> Result<Parsed> {
        match self.version()? {
            1 => {
                let as_version_2 = v2::Replay::from(self.read::<v1::Replay>()?);
                self.convert_older(as_version_2.into(), limits)
            }
            2 => self.convert_older(self.read::<v2::Replay<MOST_TRIES>>()?.into(), limits),
            3 => self.convert_older(self.read::<v3::Replay<MOST_TRIES>>()?, limits),
            _ => self.convert(self.read::<v4::Replay<MOST_TRIES>>()?, limits),
        }
    }

    fn convert_older<const N: usize>(
        self,
        disk: v3::Replay<'a, N>,
        limits: LimitsFor,
    ) -> Result<Parsed> {
        let parsed = self.convert(disk.into(), limits)?;
        let rules = parsed.rules.map(|rules| rules.with_physics_of(Rules::OldArticle));
        Ok(Parsed { rules, ..parsed })
    }

    /// The newest if none can be found, so that reading the file says what is wrong with it.
    fn version(self) -> Result<u8> {
        let mut found = None;
        // It stops at the version by failing, since a newer file may not parse at all.
        let _ = options().from_str_seed(self.ron, FindVersion(&mut found));
        let Some((raw, Ok(Number(number)))) = found.map(|raw| (raw, raw.into_rust())) else {
            return Ok(NEWEST_VERSION);
        };
        if let Some(version) = (1..=NEWEST_VERSION).find(|&known| f64::from(known) == number) {
            return Ok(version);
        }
        let error = if number > f64::from(NEWEST_VERSION) {
            Error::new(format!(
                "this replay is version {number}, and this ruminate reads only up to version {NEWEST_VERSION}"
            ))
            .help("upgrade ruminate to open it")
        } else {
            Error::new(format!("the versions are 1 to {NEWEST_VERSION}"))
        };
        Err(self.blame(error, raw))
    }

    fn read<T: Deserialize<'a>>(self) -> Result<T> {
        options().from_str(self.ron).map_err(|error| explain(&error, self.original, self.ron))
    }

    fn convert<const N: usize>(self, disk: v4::Replay<'a, N>, limits: LimitsFor) -> Result<Parsed> {
        let mut worms = Vec::new();
        for worm in disk.worms.map(|worms| worms.0).unwrap_or_default() {
            let name = self.checked_string(worm.name, limits, check_worm_name)?;
            worms.push(worm.named(&name.unwrap_or_default()));
        }
        let goal = disk.goal.map(|goal| self.goal(goal, limits)).transpose()?;

        let name = self.checked_string(disk.try_, limits, |name| check_try_name(name, []))?;
        let name = name.unwrap_or_else(|| MAIN_TRY.into());
        let mut checksums = Vec::from_iter(disk.checksums.map(|sums| sums.of_try(&name)));
        let mut tries = vec![self.try_of(name, disk.inputs, disk.marks, worms.len())?];
        for try_ in disk.tries.map(|tries| tries.0).unwrap_or_default() {
            let taken = tries.iter().map(|try_| try_.name.as_str());
            let name =
                self.checked_string(Some(try_.name), limits, |name| check_try_name(name, taken))?;
            let name = name.unwrap_or_default();
            checksums.extend(try_.checksums.map(|sums| sums.of_try(&name)));
            let read = self.try_of(name, try_.inputs, try_.marks, worms.len())?;
            tries.push(Try { seed: try_.seed, ..read });
            if limits == LimitsFor::Saved {
                check_totals(&tries).map_err(|error| self.blame(error, try_.name))?;
            }
        }

        Ok(Parsed {
            title: disk.title.unwrap_or_default(),
            map: self.map_readings(disk.map)?,
            map_span: self.span(disk.map),
            packed: disk.packed,
            seed: disk.seed,
            rules: disk.rules.map(Rules::from),
            scheme: disk.scheme.map(Scheme::from).unwrap_or_default(),
            worms,
            mines: disk.mines.map(BoundedList::convert).unwrap_or_default(),
            drums: disk.drums.map(BoundedList::convert).unwrap_or_default(),
            goal,
            try_: tries.remove(0),
            other_tries: tries,
            checksums,
        })
    }

    fn try_of(
        self,
        name: String,
        disk: v4::Inputs<'a>,
        marks: Option<v1::Marks>,
        worms: usize,
    ) -> Result<Try> {
        let mut inputs = Vec::with_capacity(disk.0.len());
        for v4::Input { frame, action: v4::CheckedAction { mut action, by } } in disk.0 {
            if let (Action::Release(release), Some(by)) = (&mut action, by) {
                release.by = Some(self.worm_index(by, worms)?);
            }
            inputs.push(Input { frame: frame.0 as u32, action });
        }
        let mut marks: Vec<Mark> = marks.map(BoundedList::convert).unwrap_or_default();
        inputs.sort_by_key(|input| input.frame);
        marks.sort_by_key(|mark| mark.frame);
        Ok(Try { name, seed: None, inputs: inputs.into(), marks: marks.into() })
    }

    /// Reads a release's `by`, in a file that has this many `worms`.
    fn worm_index(self, raw: &RawValue, worms: usize) -> Result<u16> {
        let number = raw.into_rust().ok().map(|Number(number)| number);
        let is_a_worm =
            |number: &f64| number.fract() == 0.0 && (0.0..worms as f64).contains(number);
        number.filter(is_a_worm).map(|number| number as u16).ok_or_else(|| {
            let help = match worms {
                0 => "there are no `targets`, so leave `by` out".into(),
                _ => format!("it counts the `targets` in their order, from 0 to {}", worms - 1),
            };
            self.blame(Error::new("`by` names no worm").help(help), raw)
        })
    }

    fn goal(self, goal: v3::Goal<'a>, limits: LimitsFor) -> Result<Goal> {
        let text = self.checked_string(Some(goal.text), limits, check_goal_text)?;
        let hint = self.checked_string(goal.hint, limits, check_goal_text)?;
        Ok(goal.worded(text.unwrap_or_default(), hint.unwrap_or_default()))
    }

    fn map_readings(self, raw: &RawValue) -> Result<Vec<String>> {
        let literal = &self.original[self.span(raw)];
        let literals =
            [with_forward_slashes(literal, ""), with_forward_slashes(literal, "'"), literal.into()];
        let mut readings: Vec<String> =
            literals.iter().filter_map(|literal| ron::from_str(literal).ok()).collect();
        readings.dedup();
        if readings.is_empty() {
            return Err(self.blame(not_text(), raw));
        }
        Ok(readings)
    }

    /// The text of a field, if it is given. A draft's is not checked.
    fn checked_string(
        self,
        raw: Option<&RawValue>,
        limits: LimitsFor,
        check: impl FnOnce(&str) -> Result<()>,
    ) -> Result<Option<String>> {
        let Some(raw) = raw else {
            return Ok(None);
        };
        let text = self.string(raw)?;
        if limits == LimitsFor::Saved {
            check(&text).map_err(|error| self.blame(error, raw))?;
        }
        Ok(Some(text))
    }

    fn string(self, raw: &RawValue) -> Result<String> {
        let text: SpannedResult<String> = raw.into_rust();
        text.map_err(|_| self.blame(not_text(), raw))
    }

    fn blame(self, error: Error, raw: &RawValue) -> Error {
        error.at(self.original, self.span(raw))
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

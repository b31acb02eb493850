//! The tries that have been kept. They are outside the history, so undo never takes one away.

use std::collections::BTreeMap;

use super::contents::{Contents, are_copies, play_alike};
use crate::replay::Try;

const LAST_NUMBER: u32 = 999_999;

/// The number in a name such as `try 3`.
pub fn try_number(name: &str) -> Option<u32> {
    let number = name.strip_prefix("try ")?.parse().ok()?;
    ((1..=LAST_NUMBER).contains(&number) && try_name(number) == name).then_some(number)
}

pub fn try_name(number: u32) -> String {
    format!("try {number}")
}

#[derive(Clone, Default)]
pub struct Tries {
    kept: BTreeMap<u32, Try>,
    /// No number is given twice, even when its try has gone.
    highest_number: u32,
}

impl Tries {
    /// `kept` are the tries among a file's takes, and `others` the rest.
    pub fn of_file(kept: Vec<Try>, others: &[Try]) -> Self {
        let numbers = kept.iter().chain(others).filter_map(|try_| try_number(&try_.name));
        let highest_number = numbers.max().unwrap_or(0);
        let numbered = kept.into_iter().filter_map(|try_| Some((try_number(&try_.name)?, try_)));
        Self { kept: numbered.collect(), highest_number }
    }

    pub fn get(&self, name: &str) -> Option<&Try> {
        self.kept.get(&try_number(name)?)
    }

    /// The oldest first, with those that are deleted or hidden.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Try> + ExactSizeIterator {
        self.kept.values()
    }

    /// Whether a kept try belongs in the list of takes, beside those of `contents`.
    pub fn is_listed(try_: &Try, contents: &Contents) -> bool {
        !is_dropped(try_, contents) && !contents.has_try(&try_.name) && !has_a_name(try_, contents)
    }

    /// Keeps `take`: under its own number if it is a try, and otherwise under that of a copy or a
    /// new one. Returns its name, unless it is empty or a named take has all that it has.
    pub fn keep(&mut self, try_: Try, contents: &Contents) -> Option<String> {
        if try_.inputs.is_empty() && try_.marks.is_empty() {
            return None;
        }
        let own_number = try_number(&try_.name).filter(|number| {
            !contents.dropped.contains(number)
                && self.kept.get(number).is_none_or(|kept| play_alike(kept, &try_))
        });
        let number = match own_number {
            Some(number) => number,
            None if has_a_name(&try_, contents) => return None,
            None => self.number_for(&try_, contents),
        };
        self.highest_number = self.highest_number.max(number);
        self.kept.insert(number, Try { name: try_name(number), ..try_ });
        Some(try_name(number))
    }

    /// The number of a kept copy of `take`, or else a new one.
    pub fn number_for(&self, try_: &Try, contents: &Contents) -> u32 {
        let is_copy = |kept: &Try| are_copies(kept, try_) && !is_dropped(kept, contents);
        let copy = self.kept.iter().find(|(_, kept)| is_copy(kept));
        copy.map_or_else(|| self.new_number(contents), |(&number, _)| number)
    }

    pub fn new_number(&self, contents: &Contents) -> u32 {
        let is_free = |number: &u32| {
            !self.kept.contains_key(number)
                && !contents.dropped.contains(number)
                && !contents.has_try(&try_name(*number))
        };
        // A file may have a take with the last number, and then the numbers start again.
        let mut numbers = (self.highest_number + 1..=LAST_NUMBER).chain(1..);
        numbers.find(is_free).expect("there are more numbers than takes")
    }

    pub fn forget(&mut self, name: &str) {
        self.kept.retain(|_, try_| try_.name != name);
    }
}

fn is_dropped(try_: &Try, contents: &Contents) -> bool {
    try_number(&try_.name).is_some_and(|number| contents.dropped.contains(&number))
}

/// Whether a take that is no try is a copy of it.
fn has_a_name(try_: &Try, contents: &Contents) -> bool {
    contents.tries.iter().any(|named| try_number(&named.name).is_none() && are_copies(named, try_))
}

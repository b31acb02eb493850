//! The numbered tries. Keeping one is outside the history, so undo never takes one away.

use std::collections::BTreeMap;

use crate::replay::{List, Try, all_made_by, renumbered};
use crate::sim::{Input, Worm};

const LAST_NUMBER: u32 = 999_999;

/// The number in a name such as `try 3`.
pub fn try_number(name: &str) -> Option<u32> {
    let digits = name.strip_prefix("try ").filter(|digits| !digits.starts_with(['0', '+']))?;
    digits.parse().ok().filter(|&number| number <= LAST_NUMBER)
}

pub fn try_name(number: u32) -> String {
    format!("try {number}")
}

pub fn is_numbered(try_: &Try) -> bool {
    try_number(&try_.name).is_some()
}

#[derive(Clone, Default)]
pub struct KeptTries {
    by_number: BTreeMap<u32, Try>,
    /// No number is given twice, even when its try has been deleted.
    highest_number: u32,
    /// The highest number that the file had when it was opened.
    highest_in_file: u32,
}

impl KeptTries {
    /// `numbered` are a file's numbered tries, apart from `main`, the one that it opens on.
    pub fn of_file(numbered: Vec<Try>, main: &Try) -> Self {
        let with_number = |try_: Try| Some((try_number(&try_.name)?, try_));
        let by_number: BTreeMap<_, _> = numbered.into_iter().filter_map(with_number).collect();
        let highest = by_number.keys().copied().chain(try_number(&main.name)).max().unwrap_or(0);
        Self { by_number, highest_number: highest, highest_in_file: highest }
    }

    pub fn get(&self, name: &str) -> Option<&Try> {
        self.by_number.get(&try_number(name)?)
    }

    /// The oldest first.
    pub fn all(&self) -> impl Iterator<Item = &Try> {
        self.by_number.values()
    }

    /// Whether the file had a try of that number when it was opened.
    pub fn is_from_the_file(&self, try_: &Try) -> bool {
        try_number(&try_.name).is_some_and(|number| number <= self.highest_in_file)
    }

    /// The number in the name of `try_`, unless a try that plays otherwise is kept under it.
    pub fn own_number(&self, try_: &Try) -> Option<u32> {
        let is_free = self.get(&try_.name).is_none_or(|kept| play_alike(kept, try_));
        try_number(&try_.name).filter(|_| is_free)
    }

    pub fn number_of_copy(&self, try_: &Try) -> Option<u32> {
        self.by_number.iter().find(|(_, kept)| are_copies(kept, try_)).map(|(&number, _)| number)
    }

    /// `is_taken` tells of names that are in use elsewhere.
    pub fn new_number(&self, is_taken: impl Fn(&str) -> bool) -> u32 {
        let is_free =
            |number: &u32| !self.by_number.contains_key(number) && !is_taken(&try_name(*number));
        // A file may have a try with the last number, and then the numbers start again.
        let mut numbers = (self.highest_number + 1..=LAST_NUMBER).chain(1..);
        numbers.find(is_free).expect("there are more numbers than tries")
    }

    /// Returns the try that had that number.
    pub fn insert(&mut self, number: u32, try_: Try) -> Option<Try> {
        self.highest_number = self.highest_number.max(number);
        self.by_number.insert(number, Try { name: try_name(number), ..try_ })
    }

    pub fn remove(&mut self, number: u32) -> Option<Try> {
        self.highest_number = self.highest_number.max(number);
        self.by_number.remove(&number)
    }
}

/// A change to the list of worms, which the releases of kept tries must follow: each names its worm
/// by its place in the list.
#[derive(Clone)]
pub struct Renumbering {
    cause: KeptBecause,
    /// On the way back, the inputs that tries had before. A worm that was removed left no trace.
    known: BTreeMap<u32, List<Input>>,
}

#[derive(Clone)]
enum KeptBecause {
    Worms {
        old: Vec<Worm>,
        new: Vec<Worm>,
    },
    /// Every release was by one worm, or by none, and is now by another.
    Upgrade {
        old: Option<usize>,
        new: Option<usize>,
    },
}

impl Renumbering {
    pub fn new(old: Vec<Worm>, new: Vec<Worm>) -> Self {
        Self { cause: KeptBecause::Worms { old, new }, known: BTreeMap::new() }
    }

    /// Under the older physics no release names its worm, and `me` makes them all.
    pub fn for_upgrade(me: Option<usize>) -> Self {
        Self { cause: KeptBecause::Upgrade { old: None, new: me }, known: BTreeMap::new() }
    }

    pub fn inputs_of(&self, try_: &Try) -> List<Input> {
        match &self.cause {
            KeptBecause::Worms { old, new } => renumbered(&try_.inputs, old, new),
            KeptBecause::Upgrade { new, .. } => all_made_by(&try_.inputs, *new),
        }
    }

    /// Returns its inverse.
    pub fn apply(mut self, to: &mut KeptTries) -> Self {
        let mut known = BTreeMap::new();
        for (&number, try_) in &mut to.by_number {
            let inputs = self.known.remove(&number).unwrap_or_else(|| self.inputs_of(try_));
            if inputs != try_.inputs {
                known.insert(number, std::mem::replace(&mut try_.inputs, inputs));
            }
        }
        let cause = match self.cause {
            KeptBecause::Worms { old, new } => KeptBecause::Worms { old: new, new: old },
            KeptBecause::Upgrade { old, new } => KeptBecause::Upgrade { old: new, new: old },
        };
        Self { cause, known }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let inputs: usize = self.known.values().map(|inputs| inputs.len()).sum();
        let worms = match &self.cause {
            KeptBecause::Worms { old, new } => old.len() + new.len(),
            KeptBecause::Upgrade { .. } => 0,
        };
        inputs * size_of::<Input>() + worms * size_of::<Worm>()
    }
}

/// Whether two tries play the same frames.
pub fn play_alike(a: &Try, b: &Try) -> bool {
    // Tries differ in their last inputs, so those are compared first.
    a.seed == b.seed && a.inputs.last() == b.inputs.last() && a.inputs == b.inputs
}

/// Whether two tries differ only in their names.
pub fn are_copies(a: &Try, b: &Try) -> bool {
    play_alike(a, b) && a.marks == b.marks
}

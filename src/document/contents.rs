//! A document without its history, and the differences that undo stores.

use std::collections::HashSet;
use std::mem::replace;
use std::ops::Range;

use super::kept::{KeptTries, Renumbering, are_copies, is_numbered, try_name, try_number};
use crate::replay::{Goal, List, Mark, Replay, Try};
use crate::sim::{Action, Input, Point, Rules, Scheme, Worm};

/// Cloning copies no land, input or mark.
#[derive(Clone)]
pub struct Contents {
    /// What the tries share. It has no inputs or tries of its own.
    pub setting: Replay,
    /// The main try, and then the others that have a name of their own.
    pub named: Vec<Try>,
    pub kept: KeptTries,
    pub main_choice: MainChoice,
    pub shown: Shown,
}

#[derive(Clone)]
pub enum Shown {
    /// An index into [`Contents::named`].
    Named(usize),
    /// A numbered try that isn't the main one.
    Aside(Try),
}

impl Shown {
    pub const MAIN: Self = Self::Named(0);
}

/// How the main try came to be the main one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MainChoice {
    AsOpened,
    /// The user is trying again and again, and it is whichever try was last on show.
    FollowsTheTries,
    Chosen,
}

impl Contents {
    pub fn of(replay: &Replay) -> Self {
        let mut named: Vec<_> = replay.all_tries().collect();
        let numbered = named.extract_if(1.., |try_| is_numbered(try_)).collect();
        let empty = Try {
            name: String::new(),
            seed: None,
            inputs: List::default(),
            marks: List::default(),
        };
        Self {
            setting: replay.playing(empty),
            kept: KeptTries::of_file(numbered, &named[0]),
            named,
            main_choice: MainChoice::AsOpened,
            shown: Shown::MAIN,
        }
    }

    pub fn main_try(&self) -> &Try {
        &self.named[0]
    }

    pub fn shows_main(&self) -> bool {
        matches!(self.shown, Shown::Named(0))
    }

    pub fn shown_try(&self) -> &Try {
        match &self.shown {
            Shown::Named(index) => &self.named[*index],
            Shown::Aside(try_) => try_,
        }
    }

    fn shown_try_mut(&mut self) -> &mut Try {
        match &mut self.shown {
            Shown::Named(index) => &mut self.named[*index],
            Shown::Aside(try_) => try_,
        }
    }

    /// The try on show, if it is a numbered one and not the main one.
    pub fn aside(&self) -> Option<&Try> {
        match &self.shown {
            Shown::Named(_) => None,
            Shown::Aside(try_) => Some(try_),
        }
    }

    /// The tries that undo covers: the named ones, and the one on show.
    pub fn in_history(&self) -> impl Iterator<Item = &Try> {
        self.named.iter().chain(self.aside())
    }

    pub fn is_in_history(&self, name: &str) -> bool {
        self.in_history().any(|try_| try_.name == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.named.iter().position(|try_| try_.name == name)
    }

    pub fn on_show(&self) -> Replay {
        self.setting.playing(self.shown_try().clone())
    }

    /// The main try, the other named ones, and then the rest by their numbers.
    pub fn listed(&self) -> Vec<Try> {
        let mut numbered: Vec<_> = self.listed_kept().chain(self.aside()).collect();
        numbered.sort_by_key(|try_| try_number(&try_.name));
        self.named.iter().chain(numbered).cloned().collect()
    }

    /// The kept tries that are neither on show nor the main one, the oldest first. A new one is
    /// left out while a named try is a copy of it, so that undoing a slip leaves nothing behind.
    pub fn listed_kept(&self) -> impl Iterator<Item = &Try> {
        let in_history: HashSet<_> = self.in_history().map(|try_| &try_.name).collect();
        self.kept.all().filter(move |try_| {
            !in_history.contains(&try_.name)
                && (self.kept.is_from_the_file(try_) || !self.has_named_copy_of(try_))
        })
    }

    fn has_named_copy_of(&self, try_: &Try) -> bool {
        self.named.iter().any(|named| are_copies(named, try_) && !is_numbered(named))
    }

    /// Keeps `try_` under its own number if it has one, and otherwise under that of a copy or a new
    /// one. Returns its name, unless it is empty or a named try has all that it has.
    pub fn keep(&mut self, try_: Try) -> Option<String> {
        if is_blank(&try_) {
            return None;
        }
        let number = match self.kept.own_number(&try_) {
            Some(number) => number,
            None if self.has_named_copy_of(&try_) => return None,
            None => self.number_for(&try_),
        };
        self.kept.insert(number, try_);
        Some(try_name(number))
    }

    /// The number of a kept copy of `try_`, or else a new one.
    pub fn number_for(&self, try_: &Try) -> u32 {
        self.kept.number_of_copy(try_).unwrap_or_else(|| self.new_number())
    }

    pub fn new_number(&self) -> u32 {
        self.kept.new_number(|name| self.is_in_history(name))
    }

    /// Brings a deleted try back. Another that has got its number meanwhile moves to a new one.
    fn restore(&mut self, number: u32, try_: Try) {
        if let Some(other) = self.kept.insert(number, try_) {
            self.keep(other);
        }
    }

    /// A replay with every try that is listed.
    pub fn to_save(&self) -> Replay {
        let mut tries = self.listed();
        // A try that hasn't been aimed yet would open as if all the work were gone.
        if is_blank(&tries[0]) && self.main_choice == MainChoice::FollowsTheTries {
            let is_played = |try_: &Try| is_numbered(try_) && !try_.inputs.is_empty();
            let latest = tries.iter().rposition(is_played).unwrap_or(0);
            tries.swap(0, latest);
        }
        // The replay's seed is the first try's, so the others may need their own.
        let mut replay = self.setting.playing(tries.remove(0));
        for try_ in tries {
            let seed = self.setting.seed_of(&try_);
            let seed = (seed != replay.seed).then_some(seed);
            replay.tries.push(Try { seed, ..try_ });
        }
        replay
    }
}

pub fn is_blank(try_: &Try) -> bool {
    try_.inputs.is_empty() && try_.marks.is_empty()
}

/// Puts some items in the place of a range of a list.
#[derive(Clone)]
pub struct Splice<T> {
    range: Range<usize>,
    items: Vec<T>,
}

impl<T: Clone + PartialEq> Splice<T> {
    pub fn new(range: Range<usize>, items: Vec<T>) -> Self {
        Self { range, items }
    }

    pub fn insert(at: usize, item: T) -> Self {
        Self::new(at..at, vec![item])
    }

    pub fn replace(at: usize, item: T) -> Self {
        Self::new(at..at + 1, vec![item])
    }

    pub fn remove(at: usize) -> Self {
        Self::new(at..at + 1, Vec::new())
    }

    /// The least that turns `old` into `new`.
    pub fn between(old: &[T], new: &[T]) -> Self {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let same = from_the_end.take_while(|(a, b)| a == b).count();
        Self::new(start..old.len() - same, new[start..new.len() - same].to_vec())
    }

    /// Returns its inverse.
    fn apply(self, list: &mut Vec<T>) -> Self {
        Self::new(self.inserted(), list.splice(self.range, self.items).collect())
    }

    /// Returns its inverse.
    fn apply_to_list(self, list: &mut List<T>) -> Self {
        Self::new(self.inserted(), list.splice(self.range, self.items))
    }

    fn inserted(&self) -> Range<usize> {
        self.range.start..self.range.start + self.items.len()
    }
}

/// Inputs and marks are those of the try on show.
#[derive(Clone)]
pub enum Patch {
    Inputs(Splice<Input>),
    Marks(Splice<Mark>),
    /// A change to many inputs. What the old and the new list have in common is shared.
    AllInputs(List<Input>),
    AllMarks(List<Mark>),
    OwnSeed(Option<u64>),
    Worms(Splice<Worm>),
    Mines(Splice<Point>),
    Drums(Splice<Point>),
    Scheme(Scheme),
    Title(String),
    Seed(u64),
    Rules(Rules),
    Goal(Option<Goal>),
    Named(Splice<Try>),
    MainChoice(MainChoice),
    Show(Shown),
    /// Deletes the kept try with that number, if there is one.
    Delete(u32),
    Restore(u32, Option<Try>),
    KeptShooters(Renumbering),
}

impl Patch {
    /// Returns its inverse.
    pub fn apply(self, to: &mut Contents) -> Self {
        match self {
            Self::Inputs(new) => Self::Inputs(new.apply_to_list(&mut to.shown_try_mut().inputs)),
            Self::Marks(new) => Self::Marks(new.apply_to_list(&mut to.shown_try_mut().marks)),
            Self::AllInputs(new) => Self::AllInputs(replace(&mut to.shown_try_mut().inputs, new)),
            Self::AllMarks(new) => Self::AllMarks(replace(&mut to.shown_try_mut().marks, new)),
            Self::OwnSeed(new) => Self::OwnSeed(replace(&mut to.shown_try_mut().seed, new)),
            Self::Worms(new) => Self::Worms(new.apply(&mut to.setting.worms)),
            Self::Mines(new) => Self::Mines(new.apply(&mut to.setting.mines)),
            Self::Drums(new) => Self::Drums(new.apply(&mut to.setting.drums)),
            Self::Scheme(new) => Self::Scheme(replace(&mut to.setting.scheme, new)),
            Self::Title(new) => Self::Title(replace(&mut to.setting.title, new)),
            Self::Seed(new) => Self::Seed(replace(&mut to.setting.seed, new)),
            Self::Rules(new) => Self::Rules(replace(&mut to.setting.rules, new)),
            Self::Goal(new) => Self::Goal(replace(&mut to.setting.goal, new)),
            Self::Named(new) => Self::Named(new.apply(&mut to.named)),
            Self::MainChoice(new) => Self::MainChoice(replace(&mut to.main_choice, new)),
            Self::Show(new) => Self::Show(replace(&mut to.shown, new)),
            Self::KeptShooters(new) => Self::KeptShooters(new.apply(&mut to.kept)),
            Self::Delete(number) => Self::Restore(number, to.kept.remove(number)),
            Self::Restore(number, deleted) => {
                if let Some(try_) = deleted {
                    to.restore(number, try_);
                }
                Self::Delete(number)
            }
        }
    }

    /// Whether it changes the file in a way that the list of tries may not show.
    pub fn changes_the_file(&self) -> bool {
        !matches!(self, Self::Show(_) | Self::MainChoice(_) | Self::Delete(_) | Self::Restore(..))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::Inputs(splice) => splice.items.iter().map(input_bytes).sum(),
            Self::Marks(splice) => splice.items.iter().map(mark_bytes).sum(),
            Self::AllInputs(inputs) => inputs.iter().map(input_bytes).sum(),
            Self::AllMarks(marks) => marks.iter().map(mark_bytes).sum(),
            Self::Worms(splice) => size_of_val(&splice.items[..]),
            Self::Mines(splice) | Self::Drums(splice) => size_of_val(&splice.items[..]),
            Self::Named(splice) => splice.items.iter().map(try_bytes).sum(),
            Self::Show(Shown::Aside(try_)) | Self::Restore(_, Some(try_)) => try_bytes(try_),
            Self::KeptShooters(renumbering) => renumbering.bytes(),
            Self::Title(title) => title.len(),
            Self::Goal(Some(goal)) => goal.text.len() + goal.hint.len(),
            Self::OwnSeed(_)
            | Self::Seed(_)
            | Self::Rules(_)
            | Self::Scheme(_)
            | Self::Goal(None)
            | Self::MainChoice(_)
            | Self::Show(Shown::Named(_))
            | Self::Delete(_)
            | Self::Restore(_, None) => 0,
        };
        size_of::<Self>() + held
    }
}

fn try_bytes(try_: &Try) -> usize {
    try_.inputs.len() * size_of::<Input>() + try_.marks.len() * size_of::<Mark>()
}

fn mark_bytes(mark: &Mark) -> usize {
    size_of::<Mark>() + mark.text.len()
}

fn input_bytes(input: &Input) -> usize {
    match &input.action {
        Action::Paint(stroke) => size_of::<Input>() + size_of_val(&stroke.path[..]),
        _ => size_of::<Input>(),
    }
}

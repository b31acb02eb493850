//! What undo covers, and the differences that it stores.

use std::mem::replace;
use std::ops::Range;

use crate::replay::{Goal, List, Mark, Replay, Try};
use crate::sim::{Action, Input, Rules, Worm};

#[derive(Clone)]
pub struct Contents {
    /// What the takes share. It has no inputs or takes of its own.
    pub setting: Replay,
    /// The main take, and then the other named ones.
    pub tries: Vec<Try>,
    pub main_choice: MainChoice,
    pub shown: Shown,
    /// The numbers of the tries that have been deleted.
    pub dropped: Vec<u32>,
}

#[derive(Clone)]
pub enum Shown {
    /// An index into [`Contents::tries`].
    Named(usize),
    /// A try that isn't the main take.
    Aside(Try),
}

impl Shown {
    pub const MAIN: Self = Self::Named(0);
}

/// How the main take came to be the main one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MainChoice {
    AsOpened,
    /// The user is trying again and again, and it is whichever try was last on show.
    FollowsTheTries,
    Chosen,
}

/// Whether two takes play the same frames.
pub fn play_alike(a: &Try, b: &Try) -> bool {
    // Tries differ in their last inputs, so those are compared first.
    a.seed == b.seed && a.inputs.last() == b.inputs.last() && a.inputs == b.inputs
}

/// Whether two takes differ only in their names.
pub fn are_copies(a: &Try, b: &Try) -> bool {
    play_alike(a, b) && a.marks == b.marks
}

impl Contents {
    /// `takes` starts with the main one.
    pub fn new(replay: &Replay, tries: Vec<Try>) -> Self {
        let empty = Try {
            name: String::new(),
            seed: None,
            inputs: List::default(),
            marks: List::default(),
        };
        Self {
            setting: replay.playing(empty),
            tries,
            main_choice: MainChoice::AsOpened,
            shown: Shown::MAIN,
            dropped: Vec::new(),
        }
    }

    pub fn main_try(&self) -> &Try {
        &self.tries[0]
    }

    pub fn shows_main(&self) -> bool {
        matches!(self.shown, Shown::Named(0))
    }

    pub fn shown_try(&self) -> &Try {
        match &self.shown {
            Shown::Named(index) => &self.tries[*index],
            Shown::Aside(try_) => try_,
        }
    }

    fn shown_try_mut(&mut self) -> &mut Try {
        match &mut self.shown {
            Shown::Named(index) => &mut self.tries[*index],
            Shown::Aside(try_) => try_,
        }
    }

    /// The try on show, unless it is the main take.
    pub fn aside(&self) -> Option<&Try> {
        match &self.shown {
            Shown::Named(_) => None,
            Shown::Aside(try_) => Some(try_),
        }
    }

    /// The named takes, and the try on show.
    pub fn all_tries(&self) -> impl Iterator<Item = &Try> {
        self.tries.iter().chain(self.aside())
    }

    pub fn has_try(&self, name: &str) -> bool {
        self.all_tries().any(|try_| try_.name == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.tries.iter().position(|try_| try_.name == name)
    }

    pub fn on_show(&self) -> Replay {
        self.setting.playing(self.shown_try().clone())
    }

    /// A replay of those takes. Its seed is the first one's, so the others may need their own.
    pub fn with_tries(&self, tries: &[Try]) -> Replay {
        let mut replay = self.setting.playing(tries[0].clone());
        for try_ in &tries[1..] {
            let seed = self.setting.seed_of(try_);
            let seed = (seed != replay.seed).then_some(seed);
            replay.tries.push(Try { seed, ..try_.clone() });
        }
        replay
    }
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

/// Inputs and marks are those of the take on show.
#[derive(Clone)]
pub enum Patch {
    Inputs(Splice<Input>),
    Marks(Splice<Mark>),
    /// A change to many inputs. What the old and the new list have in common is shared.
    AllInputs(List<Input>),
    AllMarks(List<Mark>),
    OwnSeed(Option<u64>),
    Worms(Splice<Worm>),
    Title(String),
    Seed(u64),
    Rules(Rules),
    Goal(Option<Goal>),
    Tries(Splice<Try>),
    MainChoice(MainChoice),
    Show(Shown),
    Dropped(Splice<u32>),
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
            Self::Title(new) => Self::Title(replace(&mut to.setting.title, new)),
            Self::Seed(new) => Self::Seed(replace(&mut to.setting.seed, new)),
            Self::Rules(new) => Self::Rules(replace(&mut to.setting.rules, new)),
            Self::Goal(new) => Self::Goal(replace(&mut to.setting.goal, new)),
            Self::Tries(new) => Self::Tries(new.apply(&mut to.tries)),
            Self::MainChoice(new) => Self::MainChoice(replace(&mut to.main_choice, new)),
            Self::Show(new) => Self::Show(replace(&mut to.shown, new)),
            Self::Dropped(new) => Self::Dropped(new.apply(&mut to.dropped)),
        }
    }

    /// Whether it changes the file in a way that the list of takes may not show.
    pub fn changes_the_file(&self) -> bool {
        !matches!(self, Self::Show(_) | Self::Dropped(_) | Self::MainChoice(_))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::Inputs(splice) => splice.items.iter().map(input_bytes).sum(),
            Self::Marks(splice) => splice.items.iter().map(mark_bytes).sum(),
            Self::AllInputs(inputs) => inputs.iter().map(input_bytes).sum(),
            Self::AllMarks(marks) => marks.iter().map(mark_bytes).sum(),
            Self::Worms(splice) => size_of_val(&splice.items[..]),
            Self::Tries(splice) => splice.items.iter().map(take_bytes).sum(),
            Self::Show(Shown::Aside(try_)) => take_bytes(try_),
            Self::Title(title) => title.len(),
            Self::Goal(Some(goal)) => goal.text.len() + goal.hint.len(),
            Self::OwnSeed(_)
            | Self::Seed(_)
            | Self::Rules(_)
            | Self::Goal(None)
            | Self::MainChoice(_)
            | Self::Show(Shown::Named(_))
            | Self::Dropped(_) => 0,
        };
        size_of::<Self>() + held
    }
}

fn take_bytes(try_: &Try) -> usize {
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

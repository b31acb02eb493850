//! What undo covers, and the differences that it stores.

use std::mem::swap;
use std::ops::Range;

use crate::replay::{List, Mark, Replay, Take};
use crate::sim::{Input, Rules, Target};

#[derive(Clone)]
pub struct Contents {
    /// What the takes share. It has none of its own.
    pub setting: Replay,
    /// The named ones, and never none. The first is the main take.
    pub takes: Vec<Take>,
    pub shown: Shown,
    /// The automatic takes that have been deleted.
    pub dropped: Vec<String>,
}

#[derive(Clone)]
pub enum Shown {
    Named(usize),
    Automatic(Take),
}

/// Whatever their names.
pub fn same_try(a: &Take, b: &Take) -> bool {
    // Tries differ in their last inputs, so those are compared first.
    a.inputs.last() == b.inputs.last() && a.inputs == b.inputs && a.marks == b.marks
}

impl Contents {
    pub fn of(replay: &Replay) -> Self {
        let none = Take {
            name: String::new(),
            seed: None,
            inputs: List::default(),
            marks: List::default(),
        };
        Self {
            setting: replay.playing(none),
            takes: replay.all_takes().collect(),
            shown: Shown::Named(0),
            dropped: Vec::new(),
        }
    }

    pub fn shown_take(&self) -> &Take {
        match &self.shown {
            Shown::Named(index) => &self.takes[*index],
            Shown::Automatic(take) => take,
        }
    }

    fn shown_take_mut(&mut self) -> &mut Take {
        match &mut self.shown {
            Shown::Named(index) => &mut self.takes[*index],
            Shown::Automatic(take) => take,
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.takes.iter().position(|take| take.name == name)
    }

    pub fn on_show(&self) -> Replay {
        self.setting.playing(self.shown_take().clone())
    }

    pub fn with_takes(&self, takes: &[Take]) -> Replay {
        Replay { takes: takes[1..].to_vec(), ..self.setting.playing(takes[0].clone()) }
    }
}

/// Puts some items in the place of a range of a list.
#[derive(Clone)]
pub struct Splice<T>(pub Range<usize>, pub Vec<T>);

impl<T: Clone + PartialEq> Splice<T> {
    pub fn insert(at: usize, item: T) -> Self {
        Self(at..at, vec![item])
    }

    pub fn remove(at: usize) -> Self {
        Self(at..at + 1, Vec::new())
    }

    /// The least that turns `old` into `new`.
    pub fn between(old: &[T], new: &[T]) -> Self {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let same = from_the_end.take_while(|(a, b)| a == b).count();
        Self(start..old.len() - same, new[start..new.len() - same].to_vec())
    }

    /// Returns its inverse.
    fn apply(self, list: &mut Vec<T>) -> Self {
        Self(self.inserted(), list.splice(self.0, self.1).collect())
    }

    fn apply_to_list(self, list: &mut List<T>) -> Self {
        Self(self.inserted(), list.splice(self.0, self.1))
    }

    fn inserted(&self) -> Range<usize> {
        self.0.start..self.0.start + self.1.len()
    }
}

/// Inputs and marks are those of the take on show.
#[derive(Clone)]
pub enum Patch {
    Inputs(Splice<Input>),
    Marks(Splice<Mark>),
    /// For a change to many of them. What the old and the new have in common is shared.
    AllInputs(List<Input>),
    AllMarks(List<Mark>),
    Targets(Splice<Target>),
    Title(String),
    Seed(u64),
    Rules(Rules),
    Takes(Splice<Take>),
    Show(Shown),
    Dropped(Splice<String>),
}

impl Patch {
    /// Returns its inverse.
    pub fn apply(mut self, to: &mut Contents) -> Self {
        match self {
            Self::Inputs(splice) => {
                return Self::Inputs(splice.apply_to_list(&mut to.shown_take_mut().inputs));
            }
            Self::Marks(splice) => {
                return Self::Marks(splice.apply_to_list(&mut to.shown_take_mut().marks));
            }
            Self::Targets(splice) => return Self::Targets(splice.apply(&mut to.setting.targets)),
            Self::Takes(splice) => return Self::Takes(splice.apply(&mut to.takes)),
            Self::Dropped(splice) => return Self::Dropped(splice.apply(&mut to.dropped)),
            Self::AllInputs(ref mut inputs) => swap(inputs, &mut to.shown_take_mut().inputs),
            Self::AllMarks(ref mut marks) => swap(marks, &mut to.shown_take_mut().marks),
            Self::Title(ref mut title) => swap(title, &mut to.setting.title),
            Self::Seed(ref mut seed) => swap(seed, &mut to.setting.seed),
            Self::Rules(ref mut rules) => swap(rules, &mut to.setting.rules),
            Self::Show(ref mut shown) => swap(shown, &mut to.shown),
        }
        self
    }

    pub fn changes_the_take(&self) -> bool {
        matches!(self, Self::Inputs(_) | Self::Marks(_) | Self::AllInputs(_) | Self::AllMarks(_))
    }

    pub fn changes_the_file(&self) -> bool {
        !matches!(self, Self::Show(_) | Self::Dropped(_))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let of_take = |take: &Take| {
            take.inputs.len() * size_of::<Input>() + take.marks.len() * size_of::<Mark>()
        };
        size_of::<Self>()
            + match self {
                Self::Inputs(Splice(_, inputs)) => inputs.iter().map(input_bytes).sum(),
                Self::Marks(Splice(_, marks)) => marks.iter().map(mark_bytes).sum(),
                Self::AllInputs(inputs) => inputs.iter().map(input_bytes).sum(),
                Self::AllMarks(marks) => marks.iter().map(mark_bytes).sum(),
                Self::Targets(Splice(_, targets)) => size_of_val(&targets[..]),
                Self::Takes(Splice(_, takes)) => takes.iter().map(of_take).sum(),
                Self::Show(Shown::Automatic(take)) => of_take(take),
                Self::Title(title) => title.len(),
                Self::Seed(_) | Self::Rules(_) | Self::Show(_) | Self::Dropped(_) => 0,
            }
    }
}

fn mark_bytes(mark: &Mark) -> usize {
    size_of::<Mark>() + mark.text.len()
}

fn input_bytes(input: &Input) -> usize {
    match &input.action {
        crate::sim::Action::Paint(stroke) => size_of::<Input>() + size_of_val(&stroke.path[..]),
        _ => size_of::<Input>(),
    }
}

//! Everything that can be done to a document.

use std::cmp::Ordering;

use crate::file::{Error, Result};
use crate::replay::{Goal, List, MAX_FRAME, Mark, Try};
use crate::sim::{Action, HazardKind, Input, Point, Rules, Scheme, Worm};

/// Inputs and marks are those of the try on show. Changing the inputs of a try that has been kept
/// makes a new try, so a number always means the same inputs.
#[derive(Clone, Debug)]
pub enum Change {
    /// Replaces every input from the index `at` on. If there are any, the try is first kept.
    Record {
        at: usize,
        inputs: Vec<Input>,
    },
    /// Keeps the try on show, and shows a new try with only its first `at` inputs and the marks
    /// from before the others. With a `seed`, the try has that luck of its own.
    ///
    /// Trying again from `main`, under the same luck, makes it `try 1`. From then on the main try
    /// is whichever try is on show, until [`Self::MakeMain`] chooses one. Any other try leaves the
    /// main try as it is.
    TryAgain {
        at: usize,
        seed: Option<u64>,
    },
    /// Adds inputs after the others of that frame.
    Insert {
        frame: u32,
        actions: Vec<Action>,
    },
    /// Replaces inputs by their indexes. One that moves passes no more others than it must.
    Replace(Vec<(usize, Input)>),
    Remove(usize),
    /// Sets the mark of that frame. An empty text removes it.
    Mark(Mark),
    RemoveMark(usize),
    MoveMark {
        index: usize,
        to: u32,
    },
    /// Made by [`Change::shift`].
    Shifted {
        inputs: List<Input>,
        marks: List<Mark>,
    },
    Title(String),
    /// Sets the seed of the try on show: its own if it has one, and otherwise the replay's.
    Seed(u64),
    /// Sets the rules, and keeps the physics.
    Rules(Rules),
    /// Gives a replay of the older physics today's.
    Upgrade,
    Worms(Vec<Worm>),
    /// Replaces all the mines, or all the drums.
    Hazards(HazardKind, Vec<Point>),
    Scheme(Scheme),
    /// Sets the goal, and makes the try on show the main one: its answer. Its inputs may need a
    /// new order for that.
    Goal {
        goal: Goal,
        inputs: Option<List<Input>>,
    },
    RemoveGoal,
    Show(String),
    /// Keeps a copy of the try on show under a name. This is no step of undo.
    Keep(String),
    /// Keeps someone's tries at a puzzle beside its answer, and shows the last. They are saved with
    /// it, but nobody is asked to save for their sake.
    Beside(Vec<Try>),
    /// Adds and shows a try with the seed and the marks of the one on show. It gets a free name
    /// like this one.
    Add {
        name: &'static str,
        inputs: List<Input>,
    },
    /// Adds and shows a try with the inputs of the one on show, under this seed.
    OtherLuck(u64),
    Rename {
        try_: String,
        to: String,
    },
    Drop(String),
    /// Makes a try the main one, under the name that it has, and shows it. An old main try that
    /// was called `main` gets a number.
    MakeMain(String),
}

/// Where [`Change::Replace`] puts the input at `index`, once it is on `frame`.
pub fn place_after_retiming(inputs: &List<Input>, index: usize, frame: u32) -> usize {
    match frame.cmp(&inputs[index].frame) {
        Ordering::Less => inputs.partition_point(|input| input.frame <= frame),
        Ordering::Equal => index,
        Ordering::Greater => inputs.partition_point(|input| input.frame < frame) - 1,
    }
}

impl Change {
    /// Moves every input and mark of `try_` from a frame on. This is work for a job.
    pub fn shift(try_: &Try, from: u32, by: i64) -> Result<Self> {
        Ok(Self::Shifted {
            inputs: shifted(&try_.inputs, from, by)?,
            marks: shifted(&try_.marks, from, by)?,
        })
    }

    /// What undo calls it. `None` if it is no step of undo.
    pub(super) fn step_name(&self) -> Option<&'static str> {
        Some(match self {
            Self::Record { .. } | Self::Insert { .. } => "the new input",
            Self::TryAgain { .. } => "the new try",
            Self::Replace(_) => "the change to an input",
            Self::Remove(_) | Self::RemoveMark(_) => "the deletion",
            Self::Mark(_) | Self::MoveMark { .. } => "the mark",
            Self::Shifted { .. } => "the shift",
            Self::Title(_) => "the title",
            Self::Seed(_) => "the seed",
            Self::Rules(_) => "the change of rules",
            Self::Upgrade => "the upgrade",
            Self::Worms(_) => "the change to the worms",
            Self::Hazards(HazardKind::Mine, _) => "the change to the mines",
            Self::Hazards(HazardKind::Drum, _) => "the change to the drums",
            Self::Scheme(_) => "the change to the scheme",
            Self::Goal { .. } | Self::RemoveGoal => "the goal",
            Self::Show(_) | Self::Beside(_) => "the switch of tries",
            Self::Add { .. } | Self::OtherLuck(_) => "the new try",
            Self::Rename { .. } => "the new name",
            Self::Drop(_) => "the deletion of a try",
            Self::MakeMain(_) => "the choice of the main try",
            Self::Keep(_) => return None,
        })
    }
}

/// An input or a mark.
trait OnAFrame: Clone {
    fn frame(&self) -> u32;
    fn on_frame(&self, frame: u32) -> Self;
}

impl OnAFrame for Input {
    fn frame(&self) -> u32 {
        self.frame
    }

    fn on_frame(&self, frame: u32) -> Self {
        Self { frame, ..self.clone() }
    }
}

impl OnAFrame for Mark {
    fn frame(&self) -> u32 {
        self.frame
    }

    fn on_frame(&self, frame: u32) -> Self {
        Self { frame, ..self.clone() }
    }
}

fn shifted<T: OnAFrame>(items: &List<T>, from: u32, by: i64) -> Result<List<T>> {
    let first_disturbed = i64::from(from).saturating_add(by.min(0));
    let kept = items.partition_point(|item| i64::from(item.frame()) < first_disturbed);
    let mut rest = Vec::with_capacity(items.len() - kept);
    for item in &items.skip(kept) {
        let frame = item.frame();
        let by = if frame < from { 0 } else { by };
        // The document's limits refuse a frame past the last one.
        let moved = i64::from(frame).saturating_add(by).min(i64::from(MAX_FRAME) + 1);
        let moved = u32::try_from(moved).map_err(|_| {
            Error::new(format!("what is on frame {frame} would come before frame 0"))
        })?;
        rest.push(item.on_frame(moved));
    }
    rest.sort_by_key(T::frame);
    Ok(items.continued(kept, rest))
}

//! Everything that can be done to a document.

use std::cmp::Ordering;

use super::contents::{Contents, Patch, Shown, Splice};
use super::takes::Takes;
use crate::file::{Error, Result};
use crate::replay::{List, MAX_FRAME, Mark, Take};
use crate::sim::{Action, Input, Rules, Target};

/// Inputs and marks are those of the take on show.
#[derive(Clone, Debug)]
pub enum Change {
    /// Every input from the index `at` on gives way to these.
    Record {
        at: usize,
        inputs: Vec<Input>,
    },
    /// After the other inputs of that frame.
    Insert {
        frame: u32,
        actions: Vec<Action>,
    },
    /// By their indexes. One that moves passes no more others than it must.
    Replace(Vec<(usize, Input)>),
    Remove(usize),
    /// The mark of that frame; an empty text removes it.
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
    Seed(u64),
    Rules(Rules),
    Targets(Vec<Target>),
    Show(String),
    /// A copy of the take on show.
    Keep(String),
    /// A new take, with the marks of the one on show. It gets a free name like this, and is shown.
    Add {
        name: &'static str,
        inputs: List<Input>,
    },
    Rename {
        take: String,
        to: String,
    },
    Drop(String),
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
    /// Moves every input and mark of `take` from a frame on. This is work for a job.
    pub fn shift(take: &Take, from: u32, by: i64) -> Result<Self> {
        Ok(Self::Shifted {
            inputs: shifted(
                &take.inputs,
                from,
                by,
                |it| it.frame,
                |it, frame| Input { frame, ..it },
            )?,
            marks: shifted(&take.marks, from, by, |it| it.frame, |it, frame| Mark { frame, ..it })?,
        })
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Record { .. } | Self::Insert { .. } => "the new input",
            Self::Replace(_) => "the change to an input",
            Self::Remove(_) | Self::RemoveMark(_) => "the deletion",
            Self::Mark(_) | Self::MoveMark { .. } => "the mark",
            Self::Shifted { .. } => "the shift",
            Self::Title(_) => "the title",
            Self::Seed(_) => "the seed",
            Self::Rules(_) => "the change of rules",
            Self::Targets(_) => "the change to the targets",
            Self::Show(_) => "the switch of takes",
            Self::Keep(_) | Self::Add { .. } => "the new take",
            Self::Rename { .. } => "the take's new name",
            Self::Drop(_) => "the deletion of a take",
            Self::MakeMain(_) => "the choice of the main take",
        }
    }

    pub(super) fn drops_inputs(&self, take: &Take) -> bool {
        matches!(self, Self::Record { at, .. } if *at < take.inputs.len())
    }

    /// With the name that an automatic take gets, if it has to have one first.
    pub(super) fn patches(
        self,
        contents: &Contents,
        listed: &[Take],
    ) -> Result<(Vec<Patch>, Option<String>)> {
        let (shown, takes) = (contents.shown_take(), Takes { contents, listed });
        let (inputs, marks) = (&shown.inputs, &shown.marks);
        let patches = match self {
            Self::Record { at, inputs: new } if at < inputs.len() => {
                vec![Patch::AllInputs(inputs.continued(at, new))]
            }
            Self::Record { at, inputs: new } => vec![Patch::Inputs(Splice(at..at, new))],
            Self::Insert { frame, actions } => {
                let at = inputs.partition_point(|other| other.frame <= frame);
                let new = actions.into_iter().map(|action| Input { frame, action }).collect();
                vec![Patch::Inputs(Splice(at..at, new))]
            }
            Self::Replace(changed) => replaced(inputs, changed),
            Self::Remove(index) => vec![Patch::Inputs(Splice::remove(index))],
            Self::RemoveMark(index) => vec![Patch::Marks(Splice::remove(index))],
            Self::Mark(mark) => {
                let end = marks.partition_point(|other| other.frame <= mark.frame);
                // Of several on one frame, the last is the one shown.
                let is_there = end > 0 && marks[end - 1].frame == mark.frame;
                let new = Vec::from_iter((!mark.text.is_empty()).then_some(mark));
                vec![Patch::Marks(Splice(end - usize::from(is_there)..end, new))]
            }
            Self::MoveMark { index, to } => {
                let place = marks.partition_point(|mark| mark.frame <= to);
                let moved = Mark { frame: to, ..marks[index].clone() };
                let put_back = Splice::insert(place - usize::from(index < place), moved);
                vec![Patch::Marks(Splice::remove(index)), Patch::Marks(put_back)]
            }
            Self::Shifted { inputs, marks } => {
                vec![Patch::AllInputs(inputs), Patch::AllMarks(marks)]
            }
            Self::Title(title) => vec![Patch::Title(title)],
            Self::Seed(seed) => vec![Patch::Seed(seed)],
            Self::Rules(rules) => vec![Patch::Rules(rules)],
            Self::Targets(new) => {
                vec![Patch::Targets(Splice::between(&contents.setting.targets, &new))]
            }
            Self::Show(name) => vec![Patch::Show(takes.find(&name)?)],
            Self::Keep(name) => takes.keep(name)?,
            Self::Add { name, inputs } => {
                let (name, marks) = (takes.free_name(name), marks.clone());
                takes.add(Take { name, seed: shown.seed, inputs, marks }, true)
            }
            Self::Rename { take, to } => takes.rename(&take, to)?,
            Self::Drop(name) => takes.delete(name)?,
            Self::MakeMain(name) => takes.make_main(&name)?,
        };
        Ok(match &contents.shown {
            Shown::Automatic(take) if patches[0].changes_the_take() => {
                let name = takes.free_name("take");
                let naming = takes.add(Take { name: name.clone(), ..take.clone() }, true);
                (naming.into_iter().chain(patches).collect(), Some(name))
            }
            _ => (patches, None),
        })
    }
}

/// The indexes are all of `inputs` as they are now. Those on one frame keep their order.
fn replaced(inputs: &List<Input>, mut changed: Vec<(usize, Input)>) -> Vec<Patch> {
    let mut gone: Vec<_> = changed.iter().map(|&(index, _)| index).collect();
    gone.sort_unstable();
    changed.sort_by_key(|(index, input)| (input.frame, *index));
    let insertions = changed.into_iter().enumerate().map(|(earlier, (index, input))| {
        let first = inputs.partition_point(|other| other.frame < input.frame);
        let place = index.clamp(first, inputs.partition_point(|other| other.frame <= input.frame));
        Splice::insert(place - gone.partition_point(|&index| index < place) + earlier, input)
    });
    let removals = gone.iter().rev().map(|&index| Splice::remove(index));
    removals.chain(insertions).map(Patch::Inputs).collect()
}

fn shifted<T: Clone>(
    items: &List<T>,
    from: u32,
    by: i64,
    frame_of: fn(&T) -> u32,
    on: fn(T, u32) -> T,
) -> Result<List<T>> {
    let unpassed = i64::from(from).saturating_add(by.min(0));
    let kept = items.partition_point(|item| i64::from(frame_of(item)) < unpassed);
    let shift = |item: T| match frame_of(&item) {
        frame if frame < from => Ok(item),
        frame => u32::try_from(i64::from(frame).saturating_add(by).min(i64::from(MAX_FRAME) + 1))
            .map(|moved| on(item, moved))
            .map_err(|_| Error::new(format!("what is on frame {frame} would come before frame 0"))),
    };
    let mut rest: Vec<_> = items.skip(kept).iter().cloned().map(shift).collect::<Result<_>>()?;
    rest.sort_by_key(frame_of);
    Ok(items.continued(kept, rest))
}

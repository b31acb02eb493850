//! Everything that can be done to a document.

use std::cmp::Ordering;
use std::sync::Arc;

use super::contents::{Contents, Patch, Shown, Splice};
use super::is_automatic;
use crate::file::{Error, Result};
use crate::replay::{MAX_FRAME, MAX_INPUTS, MAX_TAKES, MAX_TARGETS, Mark, Take, check_take_name};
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
    /// Moves every input and mark from a frame on.
    Shift {
        from: u32,
        by: i64,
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
        inputs: Vec<Input>,
    },
    Rename {
        take: String,
        to: String,
    },
    Drop(String),
    MakeMain(String),
}

/// How large a document may grow. Inputs and marks each count over all its takes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub inputs: usize,
    pub takes: usize,
    /// Past this, the oldest steps are forgotten.
    pub undo_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { inputs: MAX_INPUTS, takes: MAX_TAKES, undo_bytes: usize::MAX }
    }
}

impl Limits {
    /// What is too large already may stay so, but may not grow.
    pub(super) fn check(self, before: &Contents, after: &Contents) -> Result<()> {
        let sizes = |contents: &Contents| {
            let total = |size: fn(&Take) -> usize| contents.takes.iter().map(size).sum();
            let (inputs, marks) = (total(|take| take.inputs.len()), total(|take| take.marks.len()));
            [inputs, marks, contents.takes.len(), contents.setting.targets.len()]
        };
        let limits = [
            (self.inputs, "inputs"),
            (self.inputs, "marks"),
            (self.takes, "takes"),
            (MAX_TARGETS, "targets"),
        ];
        let shown = after.shown_take();
        let last =
            shown.inputs.last().map(|it| it.frame).max(shown.marks.last().map(|it| it.frame));
        let grown = sizes(before).into_iter().zip(sizes(after)).zip(limits);
        let over = grown.filter(|&((before, after), (limit, _))| after > limit.max(before));
        let too_late = (last > Some(MAX_FRAME)).then_some((MAX_FRAME as usize, "frames"));
        match over.map(|(_, limit)| limit).chain(too_late).next() {
            Some((limit, things)) => {
                Err(Error::new(format!("this replay can hold at most {limit} {things}")))
            }
            None => Ok(()),
        }
    }
}

/// Where [`Change::Replace`] puts the input at `index`, once it is on `frame`.
pub fn place_after_retiming(inputs: &[Input], index: usize, frame: u32) -> usize {
    match frame.cmp(&inputs[index].frame) {
        Ordering::Less => inputs.partition_point(|input| input.frame <= frame),
        Ordering::Equal => index,
        Ordering::Greater => inputs.partition_point(|input| input.frame < frame) - 1,
    }
}

impl Change {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Record { .. } | Self::Insert { .. } => "the new input",
            Self::Replace(_) => "the change to an input",
            Self::Remove(_) | Self::RemoveMark(_) => "the deletion",
            Self::Mark(_) | Self::MoveMark { .. } => "the mark",
            Self::Shift { .. } => "the shift",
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
        let (inputs, marks) = (&shown.inputs[..], &shown.marks[..]);
        let edits = match self {
            Self::Record { at, inputs: new } => vec![Patch::Inputs(Splice(at..inputs.len(), new))],
            Self::Insert { frame, actions } => {
                let at = inputs.partition_point(|other| other.frame <= frame);
                let new = actions.into_iter().map(|action| Input { frame, action }).collect();
                vec![Patch::Inputs(Splice(at..at, new))]
            }
            Self::Replace(changed) => vec![Patch::Inputs(replaced(inputs, changed))],
            Self::Remove(index) => vec![Patch::Inputs(Splice::remove(index))],
            Self::RemoveMark(index) => vec![Patch::Marks(Splice::remove(index))],
            Self::Mark(mark) => {
                let end = marks.partition_point(|other| other.frame <= mark.frame);
                // Of several on one frame, the last is the one shown.
                let is_there = marks[..end].last().is_some_and(|other| other.frame == mark.frame);
                let new = Vec::from_iter((!mark.text.is_empty()).then_some(mark));
                vec![Patch::Marks(Splice(end - usize::from(is_there)..end, new))]
            }
            Self::MoveMark { index, to } => {
                let place = marks.partition_point(|mark| mark.frame <= to);
                let moved = Mark { frame: to, ..marks[index].clone() };
                let put_back = Splice::insert(place - usize::from(index < place), moved);
                vec![Patch::Marks(Splice::remove(index)), Patch::Marks(put_back)]
            }
            Self::Shift { from, by } => vec![
                Patch::Inputs(shifted(inputs, from, by, |input| &mut input.frame)?),
                Patch::Marks(shifted(marks, from, by, |mark| &mut mark.frame)?),
            ],
            other => return Ok((other.patches_beyond_the_take(&takes)?, None)),
        };
        Ok(match &contents.shown {
            Shown::Named(_) => (edits, None),
            Shown::Automatic(take) => {
                let name = takes.free_name("take");
                let naming = takes.add(Take { name: name.clone(), ..take.clone() }, true);
                (naming.into_iter().chain(edits).collect(), Some(name))
            }
        })
    }

    fn patches_beyond_the_take(self, takes: &Takes) -> Result<Vec<Patch>> {
        let contents = takes.contents;
        let shown = contents.shown_take();
        Ok(match self {
            Self::Title(title) => vec![Patch::Title(title)],
            Self::Seed(seed) => vec![Patch::Seed(seed)],
            Self::Rules(rules) => vec![Patch::Rules(rules)],
            Self::Targets(new) => {
                vec![Patch::Targets(Splice::between(&contents.setting.targets, &new))]
            }
            Self::Show(name) => vec![Patch::Show(takes.find(&name)?)],
            Self::Keep(name) => {
                let is_automatic = matches!(contents.shown, Shown::Automatic(_));
                takes.add(Take { name: takes.checked(name)?, ..shown.clone() }, is_automatic)
            }
            Self::Add { name, inputs } => {
                let (name, marks) = (takes.free_name(name), Arc::clone(&shown.marks));
                takes.add(Take { name, inputs: inputs.into(), marks }, true)
            }
            Self::Rename { take, to } => match (takes.find(&take)?, takes.checked(to)?) {
                (Shown::Automatic(old), name) => {
                    takes.add(Take { name, ..old }, shown.name == take)
                }
                (Shown::Named(index), name) => takes.rearranged(|list| list[index].name = name),
            },
            Self::Drop(name) => match takes.find(&name)? {
                Shown::Named(_) if contents.takes.len() == 1 => {
                    return Err(Error::new("this is the only take with a name"));
                }
                Shown::Named(index) => takes.rearranged(|list| _ = list.remove(index)),
                Shown::Automatic(_) => {
                    let leave = (shown.name == name).then_some(Patch::Show(Shown::Named(0)));
                    leave.into_iter().chain([Patch::Dropped(Splice::insert(0, name))]).collect()
                }
            },
            Self::MakeMain(name) => match takes.find(&name)? {
                Shown::Named(index) => takes.rearranged(|list| list[..=index].rotate_right(1)),
                Shown::Automatic(take) => {
                    let take = Take { name: takes.free_name("take"), ..take };
                    vec![Patch::Takes(Splice::insert(0, take)), Patch::Show(Shown::Named(0))]
                }
            },
            _ => Vec::new(),
        })
    }
}

/// The indexes are all of `inputs` as they are now.
fn replaced(inputs: &[Input], changed: Vec<(usize, Input)>) -> Splice<Input> {
    let places = changed
        .iter()
        .flat_map(|(index, input)| [*index, place_after_retiming(inputs, *index, input.frame)]);
    let range = places.clone().min().unwrap_or(0)..places.max().map_or(0, |last| last + 1);
    let mut new = inputs[range.clone()].to_vec();
    changed.into_iter().for_each(|(index, input)| new[index - range.start] = input);
    new.sort_by_key(|input| input.frame);
    Splice(range, new)
}

fn shifted<T: Clone + PartialEq>(
    items: &[T],
    from: u32,
    by: i64,
    frame_of: fn(&mut T) -> &mut u32,
) -> Result<Splice<T>> {
    let mut framed = Vec::with_capacity(items.len());
    for mut item in items.iter().cloned() {
        let frame = frame_of(&mut item);
        if *frame >= from {
            let moved = i64::from(*frame).saturating_add(by).min(i64::from(MAX_FRAME) + 1);
            *frame = u32::try_from(moved).map_err(|_| {
                Error::new(format!("what is on frame {frame} would come before frame 0"))
            })?;
        }
        framed.push((*frame, item));
    }
    framed.sort_by_key(|&(frame, _)| frame);
    Ok(Splice::between(items, &Vec::from_iter(framed.into_iter().map(|(_, item)| item))))
}

struct Takes<'a> {
    contents: &'a Contents,
    listed: &'a [Take],
}

impl Takes<'_> {
    fn find(&self, name: &str) -> Result<Shown> {
        let automatic = || self.listed.iter().find(|take| take.name == name).cloned();
        (self.contents.position(name).map(Shown::Named))
            .or_else(|| automatic().map(Shown::Automatic))
            .ok_or_else(|| Error::new(format!("there is no take `{name}`")))
    }

    fn checked(&self, name: String) -> Result<String> {
        check_take_name(&name, self.contents.takes.iter().map(|take| take.name.as_str()))?;
        match is_automatic(&name) {
            true => Err(Error::new("that kind of name is for automatic takes")),
            false => Ok(name),
        }
    }

    fn free_name(&self, stem: &str) -> String {
        let mut names = [stem.into()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
        names.find(|name: &String| self.contents.position(name).is_none()).unwrap_or_default()
    }

    fn add(&self, take: Take, show: bool) -> Vec<Patch> {
        let end = self.contents.takes.len();
        let show = show.then_some(Patch::Show(Shown::Named(end)));
        [Patch::Takes(Splice::insert(end, take))].into_iter().chain(show).collect()
    }

    /// The take on show stays on show, if it is still there.
    fn rearranged(&self, rearrange: impl FnOnce(&mut Vec<Take>)) -> Vec<Patch> {
        let (old, mut new) = (&self.contents.takes, self.contents.takes.clone());
        rearrange(&mut new);
        let show = match self.contents.shown {
            Shown::Named(index) => {
                let renamed = if new.len() == old.len() { index } else { 0 };
                let now = new.iter().position(|take| take.name == old[index].name);
                Some(Patch::Show(Shown::Named(now.unwrap_or(renamed))))
            }
            Shown::Automatic(_) => None,
        };
        [Patch::Takes(Splice::between(old, &new))].into_iter().chain(show).collect()
    }
}

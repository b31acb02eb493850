//! Changes to a replay, and undo without limit.

use std::mem::swap;
use std::sync::Arc;

use crate::file::{Error, Result};
use crate::replay::{MAX_FRAME, MAX_INPUTS, MAX_TARGETS, Mark, Replay};
use crate::sim::{Input, Target};
use crate::timeline::{Playhead, Timeline};

/// One step of undo.
#[derive(Clone, Debug)]
pub enum Change {
    /// A new input of a take: every later input gives way to it.
    Record(Input),
    /// After the other inputs of its frame.
    Insert(Input),
    Replace(usize, Input),
    Remove(usize),
    /// All of them, in order of frame.
    Inputs(Vec<Input>),
    /// The mark of that frame; an empty text removes it.
    Mark(Mark),
    Title(String),
    Seed(u64),
    Targets(Vec<Target>),
}

/// Swapping a patch into a replay leaves its inverse in its place.
enum Patch {
    Inputs { at: usize, replaced: usize, with: Vec<Input> },
    Marks(Vec<Mark>),
    Title(String),
    Seed(u64),
    Targets(Vec<Target>),
}

struct Step {
    patch: Patch,
    name: &'static str,
    /// The version that swapping this in leads to.
    version: u64,
}

#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    version: u64,
    versions_made: u64,
}

pub struct Editable {
    replay: Replay,
    horizon: Option<u32>,
    pub playhead: Playhead,
    history: History,
}

impl std::ops::Deref for Editable {
    type Target = Timeline;
    fn deref(&self) -> &Timeline {
        self.playhead.timeline()
    }
}

impl Editable {
    pub fn new(replay: Replay) -> Self {
        Self {
            playhead: Playhead::new(Timeline::new(replay.clone()), 0),
            replay,
            horizon: None,
            history: History::default(),
        }
    }
    pub fn replay(&self) -> &Replay {
        &self.replay
    }
    pub fn world(&self) -> &crate::sim::World {
        self.playhead.world()
    }
    pub fn seek(&mut self, frame: u32) {
        self.playhead.seek(frame);
    }
    pub fn held_back(&self) -> usize {
        self.replay.inputs.len() - self.inputs().len()
    }
    pub fn set_horizon(&mut self, frame: Option<u32>) {
        if std::mem::replace(&mut self.horizon, frame) != frame {
            self.invalidate(Some(0));
        }
    }
    fn invalidate(&mut self, frame: Option<u32>) {
        let whole =
            self.edited(self.replay.clone(), if self.horizon.is_some() { Some(0) } else { frame });
        self.playhead = Playhead::new(
            self.horizon.map_or(whole.clone(), |frame| whole.forked_at(frame)),
            self.playhead.frame(),
        );
    }

    /// Names the replay's content: undo brings an earlier number back. It is 0 as loaded.
    pub fn version(&self) -> u64 {
        self.history.version
    }

    /// Refuses what would make a file that can't be opened again.
    pub fn edit(&mut self, change: Change) -> Result<()> {
        let (name, keeps_horizon) = (change.name(), !change.touches_inputs());
        let patch = change.into_patch(&self.replay, self.inputs().len());
        patch.check(&self.replay)?;
        if !keeps_horizon {
            self.set_horizon(None);
        }
        self.history.versions_made += 1;
        let step = self.take(Step { patch, name, version: self.history.versions_made });
        self.history.undo.push(step);
        self.history.redo.clear();
        Ok(())
    }

    /// Says what was undone, if anything.
    pub fn undo(&mut self) -> Option<&'static str> {
        let step = self.history.undo.pop()?;
        self.set_horizon(None);
        let step = self.take(step);
        Some(self.history.redo.push_mut(step).name)
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        let step = self.history.redo.pop()?;
        self.set_horizon(None);
        let step = self.take(step);
        Some(self.history.undo.push_mut(step).name)
    }

    /// Where [`Change::Replace`] puts the input. One that moves passes no more others than it must.
    pub fn place_after_replacing(&self, index: usize, frame: u32) -> usize {
        new_place(&self.replay.inputs, index, frame)
    }

    fn take(&mut self, mut step: Step) -> Step {
        swap(&mut step.version, &mut self.history.version);
        let frame = step.patch.swap_into(&mut self.replay);
        self.invalidate(frame);
        step
    }
}

fn new_place(inputs: &[Input], index: usize, frame: u32) -> usize {
    match frame.cmp(&inputs[index].frame) {
        std::cmp::Ordering::Less => inputs.partition_point(|input| input.frame <= frame),
        std::cmp::Ordering::Equal => index,
        std::cmp::Ordering::Greater => inputs.partition_point(|input| input.frame < frame) - 1,
    }
}

impl Change {
    fn name(&self) -> &'static str {
        match self {
            Self::Record(_) | Self::Insert(_) => "the new input",
            Self::Replace(..) => "the change to an input",
            Self::Remove(_) => "the deletion",
            Self::Inputs(_) => "the solution",
            Self::Mark(_) => "the mark",
            Self::Title(_) => "the title",
            Self::Seed(_) => "the seed",
            Self::Targets(_) => "the change to the targets",
        }
    }

    fn touches_inputs(&self) -> bool {
        !matches!(self, Self::Mark(_) | Self::Title(_) | Self::Seed(_) | Self::Targets(_))
    }

    fn into_patch(self, replay: &Replay, played: usize) -> Patch {
        let inputs = &replay.inputs;
        let after = |frame: u32| inputs.partition_point(|input| input.frame <= frame);
        match self {
            Self::Record(input) => {
                let at = after(input.frame).min(played);
                Patch::Inputs { at, replaced: inputs.len() - at, with: vec![input] }
            }
            Self::Insert(input) => {
                Patch::Inputs { at: after(input.frame), replaced: 0, with: vec![input] }
            }
            Self::Replace(index, input) => {
                let place = new_place(inputs, index, input.frame);
                let at = index.min(place);
                let mut with = inputs[at..=index.max(place)].to_vec();
                with.remove(index - at);
                with.insert(place - at, input);
                Patch::Inputs { at, replaced: with.len(), with }
            }
            Self::Remove(index) => Patch::Inputs { at: index, replaced: 1, with: Vec::new() },
            Self::Inputs(mut with) => {
                let at = inputs.iter().zip(&with).take_while(|(old, new)| old == new).count();
                Patch::Inputs { at, replaced: inputs.len() - at, with: with.split_off(at) }
            }
            Self::Mark(mark) => {
                let mut marks = replay.marks.to_vec();
                let end = marks.partition_point(|other| other.frame <= mark.frame);
                // Of several on one frame, the last is the one shown.
                let start = end
                    - usize::from(
                        marks[..end].last().is_some_and(|other| other.frame == mark.frame),
                    );
                marks.splice(start..end, (!mark.text.is_empty()).then_some(mark));
                Patch::Marks(marks)
            }
            Self::Title(title) => Patch::Title(title),
            Self::Seed(seed) => Patch::Seed(seed),
            Self::Targets(targets) => Patch::Targets(targets),
        }
    }
}

impl Patch {
    fn check(&self, replay: &Replay) -> Result<()> {
        let (last_frame, over) = match self {
            Self::Inputs { replaced, with, .. } => (
                with.last().map(|input| input.frame),
                (replay.inputs.len() - replaced + with.len() > MAX_INPUTS)
                    .then_some((MAX_INPUTS, "inputs")),
            ),
            Self::Marks(marks) => (
                marks.last().map(|mark| mark.frame),
                (marks.len() > MAX_INPUTS).then_some((MAX_INPUTS, "marks")),
            ),
            Self::Targets(targets) => {
                (None, (targets.len() > MAX_TARGETS).then_some((MAX_TARGETS, "targets")))
            }
            Self::Title(_) | Self::Seed(_) => (None, None),
        };
        match over.or((last_frame > Some(MAX_FRAME)).then_some((MAX_FRAME as usize, "frames"))) {
            Some((limit, things)) => {
                Err(Error::new(format!("a replay holds at most {limit} {things}")))
            }
            None => Ok(()),
        }
    }

    /// Returns the first frame that may play differently now.
    fn swap_into(&mut self, replay: &mut Replay) -> Option<u32> {
        match self {
            Self::Inputs { at, replaced, with } => {
                let (inserted, first_new) = (with.len(), with.first().map(|input| input.frame));
                *with = Arc::make_mut(&mut replay.inputs)
                    .splice(*at..*at + *replaced, std::mem::take(with))
                    .collect();
                *replaced = inserted;
                return first_new.into_iter().chain(with.first().map(|input| input.frame)).min();
            }
            Self::Marks(marks) => swap(marks, Arc::make_mut(&mut replay.marks)),
            Self::Title(title) => swap(title, &mut replay.title),
            Self::Seed(seed) => swap(seed, &mut replay.seed),
            Self::Targets(targets) => swap(targets, &mut replay.targets),
        }
        matches!(self, Self::Seed(_) | Self::Targets(_)).then_some(0)
    }
}

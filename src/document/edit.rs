//! A change in the making. It works on a copy, so a refused change leaves no trace.

use super::Change;
use super::contents::{Contents, Patch, Splice};
use super::kept::Renumbering;
use crate::file::{Error, Result};
use crate::replay::{Mark, Try, check_worm_name};
use crate::sim::{Action, HazardKind, Input, Side, Worm};

pub struct Edit {
    pub contents: Contents,
    /// The patches that lead back, to be applied from the last to the first.
    pub inverse: Vec<Patch>,
    pub applied: Applied,
}

impl Edit {
    pub fn new(contents: Contents) -> Self {
        Self { contents, inverse: Vec::new(), applied: Applied::default() }
    }

    pub fn shown(&self) -> &Try {
        self.contents.shown_try()
    }

    pub fn patch(&mut self, patch: Patch) {
        self.inverse.push(patch.apply(&mut self.contents));
    }

    pub fn make(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Record { at, inputs } => self.record(at, inputs),
            Change::TryAgain { at, seed } => self.try_again(at, seed),
            Change::Insert { frame, actions } => self.insert(frame, actions),
            Change::Replace(changed) => self.replace_inputs(changed),
            Change::Remove(index) => self.patch(Patch::Inputs(Splice::remove(index))),
            Change::Mark(mark) => self.set_mark(mark),
            Change::RemoveMark(index) => self.patch(Patch::Marks(Splice::remove(index))),
            Change::MoveMark { index, to } => self.move_mark(index, to),
            Change::Shifted { inputs, marks } => {
                self.patch(Patch::AllInputs(inputs));
                self.patch(Patch::AllMarks(marks));
            }
            Change::Title(title) => self.patch(Patch::Title(title)),
            Change::Seed(seed) if self.shown().seed.is_some() => {
                self.patch(Patch::OwnSeed(Some(seed)));
            }
            Change::Seed(seed) => self.patch(Patch::Seed(seed)),
            Change::Rules(rules) => {
                self.patch(Patch::Rules(rules.with_physics_of(self.contents.setting.rules)));
            }
            Change::Upgrade if self.contents.setting.rules.is_older() => {
                self.renumber_shooters(Renumbering::for_upgrade(self.contents.setting.me()));
                self.patch(Patch::Rules(self.contents.setting.rules.upgraded()));
            }
            Change::Upgrade => return Err(Error::new("it has today's physics already")),
            Change::Worms(new) => {
                check_worms(&new)?;
                let old = &self.contents.setting.worms;
                if old.len() != new.len() {
                    self.renumber_shooters(Renumbering::new(old.clone(), new.clone()));
                }
                self.patch(Patch::Worms(Splice::between(&self.contents.setting.worms, &new)));
            }
            Change::Hazards(kind, new) => {
                let splice = Splice::between(self.contents.setting.hazards(kind), &new);
                self.patch(match kind {
                    HazardKind::Mine => Patch::Mines(splice),
                    HazardKind::Drum => Patch::Drums(splice),
                });
                self.contents.setting.check_setting()?;
            }
            Change::Scheme(scheme) => {
                self.patch(Patch::Scheme(scheme));
                self.contents.setting.check_setting()?;
            }
            Change::Goal { goal, inputs } => {
                goal.check_limits()?;
                self.make_main(self.shown().clone());
                if let Some(inputs) = inputs {
                    self.patch(Patch::AllInputs(inputs));
                }
                self.patch(Patch::Goal(Some(goal)));
            }
            Change::RemoveGoal => self.patch(Patch::Goal(None)),
            Change::Show(name) => self.show(self.find(&name)?),
            Change::Keep(name) => self.keep_copy(name)?,
            Change::Beside(tries) => self.put_beside(tries),
            Change::Add { name, inputs } => {
                self.add(Try { name: self.free_name(name), inputs, ..self.shown().clone() });
            }
            Change::OtherLuck(seed) => {
                let name = self.free_name("other outcome");
                let inputs = self.shown().inputs.clone();
                // The captions tell of what happened under the old seed.
                self.add(Try { name, seed: Some(seed), inputs, marks: Default::default() });
            }
            Change::Rename { try_, to } => self.rename(self.find(&try_)?, to)?,
            Change::Drop(name) => self.delete(&self.find(&name)?)?,
            Change::MakeMain(name) => self.make_main(self.find(&name)?),
        }
        Ok(())
    }

    /// Changes which worm makes each release, in every try.
    fn renumber_shooters(&mut self, renumbering: Renumbering) {
        let renumbered = |try_: &Try| Try { inputs: renumbering.inputs_of(try_), ..try_.clone() };
        let tries: Vec<_> = self.contents.named.iter().map(renumbered).collect();
        self.patch(Patch::Named(Splice::between(&self.contents.named, &tries)));
        if let Some(aside) = self.contents.aside().map(renumbered) {
            self.patch(Patch::AllInputs(aside.inputs));
        }
        self.patch(Patch::KeptShooters(renumbering));
    }

    fn record(&mut self, at: usize, inputs: Vec<Input>) {
        let old = self.shown().clone();
        if at >= old.inputs.len() {
            return self.patch(Patch::Inputs(Splice::new(at..at, inputs)));
        }
        self.patch(Patch::AllInputs(old.inputs.continued(at, inputs)));
        self.keep_lost(old);
    }

    fn insert(&mut self, frame: u32, actions: Vec<Action>) {
        let at = self.shown().inputs.partition_point(|other| other.frame <= frame);
        let new = actions.into_iter().map(|action| Input { frame, action }).collect();
        self.patch(Patch::Inputs(Splice::new(at..at, new)));
    }

    /// The indexes are all from before the change. Inputs on one frame keep their order.
    fn replace_inputs(&mut self, mut changed: Vec<(usize, Input)>) {
        let old = self.shown().inputs.clone();
        let mut removed: Vec<_> = changed.iter().map(|&(index, _)| index).collect();
        removed.sort_unstable();
        for &index in removed.iter().rev() {
            self.patch(Patch::Inputs(Splice::remove(index)));
        }

        changed.sort_by_key(|(index, input)| (input.frame, *index));
        for (inserted, (index, input)) in changed.into_iter().enumerate() {
            let first = old.partition_point(|other| other.frame < input.frame);
            let last = old.partition_point(|other| other.frame <= input.frame);
            let place = index.clamp(first, last);
            let removed_before = removed.partition_point(|&index| index < place);
            self.patch(Patch::Inputs(Splice::insert(place - removed_before + inserted, input)));
        }
    }

    fn set_mark(&mut self, mark: Mark) {
        let marks = &self.shown().marks;
        let end = marks.partition_point(|other| other.frame <= mark.frame);
        // Of several marks on one frame, the last is the one shown.
        let has_one = end > 0 && marks[end - 1].frame == mark.frame;
        let start = if has_one { end - 1 } else { end };
        let new = if mark.text.is_empty() { Vec::new() } else { vec![mark] };
        self.patch(Patch::Marks(Splice::new(start..end, new)));
    }

    fn move_mark(&mut self, index: usize, to: u32) {
        let moved = Mark { frame: to, ..self.shown().marks[index].clone() };
        self.patch(Patch::Marks(Splice::remove(index)));
        let place = self.shown().marks.partition_point(|mark| mark.frame <= to);
        self.patch(Patch::Marks(Splice::insert(place, moved)));
    }
}

/// Refuses worms that no file could hold.
fn check_worms(worms: &[Worm]) -> Result<()> {
    if worms.iter().filter(|worm| worm.side == Side::Me).count() > 1 {
        return Err(Error::new("only one worm can be Me"));
    }
    worms.iter().filter_map(|worm| worm.name.as_deref()).try_for_each(check_worm_name)
}

/// What a change did, besides what it was asked to.
#[derive(Debug, Default)]
pub struct Applied {
    /// The names of the tries that keep what it would have thrown away.
    pub kept: Vec<String>,
    /// The new name of the try on show, if the change made another try of it.
    pub named: Option<String>,
}

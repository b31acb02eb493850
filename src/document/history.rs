//! Undo and redo, as the patches that lead back and forth.

use std::collections::VecDeque;

use super::contents::{Contents, Patch};
use crate::replay::Take;

#[derive(Clone)]
struct Step {
    name: &'static str,
    /// Applied from the last to the first.
    patches: Vec<Patch>,
    /// The version that they lead to.
    version: u64,
    /// What it counts for in `undo_bytes`.
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct History {
    undo: VecDeque<Step>,
    undo_bytes: usize,
    /// Weighing a step can pass over a whole take, so it is done only under a limit.
    is_limited: bool,
    redo: Vec<Step>,
    /// The takes as they were before the undoing began.
    undone: Vec<Take>,
    version: u64,
    changes: u64,
}

impl History {
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn undo_steps(&self) -> usize {
        self.undo.len()
    }

    /// Returns the takes that redoing would have brought back.
    pub fn push(
        &mut self,
        name: &'static str,
        inverse: Vec<Patch>,
        most_bytes: usize,
    ) -> Vec<Take> {
        let step = Step { name, patches: inverse, version: self.version, bytes: 0 };
        self.changes += 1;
        self.is_limited = most_bytes < usize::MAX;
        if step.patches.iter().any(Patch::changes_the_file) {
            self.version = self.changes;
        }
        self.push_undo(step);
        while self.undo_bytes > most_bytes && self.undo.len() > 1 {
            self.undo_bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
        }
        let undone = std::mem::take(&mut self.undone);
        if std::mem::take(&mut self.redo).is_empty() { Vec::new() } else { undone }
    }

    fn push_undo(&mut self, mut step: Step) {
        if self.is_limited {
            step.bytes = step.patches.iter().map(Patch::bytes).sum();
        }
        self.undo_bytes += step.bytes;
        self.undo.push_back(step);
    }

    pub fn join_last_steps(&mut self) {
        if self.undo.len() > 1
            && let Some(last) = self.undo.pop_back()
            && let Some(before) = self.undo.back_mut()
        {
            before.patches.extend(last.patches);
            before.bytes += last.bytes;
        }
    }

    pub fn undo(&mut self, contents: &mut Contents) -> Option<&'static str> {
        let step = self.undo.pop_back()?;
        self.undo_bytes -= step.bytes;
        if self.redo.is_empty() {
            self.undone.clone_from(&contents.takes);
        }
        let step = self.take(step, contents);
        Some(self.redo.push_mut(step).name)
    }

    pub fn redo(&mut self, contents: &mut Contents) -> Option<&'static str> {
        let step = self.redo.pop()?;
        let (name, step) = (step.name, self.take(step, contents));
        self.push_undo(step);
        Some(name)
    }

    /// Returns the step that leads back.
    fn take(&mut self, step: Step, contents: &mut Contents) -> Step {
        self.changes += 1;
        Step {
            patches: step.patches.into_iter().rev().map(|patch| patch.apply(contents)).collect(),
            version: std::mem::replace(&mut self.version, step.version),
            name: step.name,
            bytes: 0,
        }
    }
}

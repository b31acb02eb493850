//! Undo and redo, as the patches that lead back and forth.

use std::collections::VecDeque;

use super::contents::{Contents, Patch};
use super::kept::Renumbering;
use crate::replay::Try;

#[derive(Clone)]
struct UndoStep {
    name: &'static str,
    /// They are applied from the last to the first.
    patches: Vec<Patch>,
    /// The version that they lead to.
    version: u64,
    /// What this step adds to [`History::undo_bytes`].
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct History {
    undo: VecDeque<UndoStep>,
    undo_bytes: usize,
    /// Weighing a step can pass over a whole try, so it is done only under a limit.
    is_limited: bool,
    redo: Vec<UndoStep>,
    /// The tries as they were before the undoing began.
    undone: Vec<Try>,
    version: u64,
    versions_made: u64,
}

impl History {
    /// Names the contents, as far as saving cares. Undo brings an earlier number back.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn undo_steps(&self) -> usize {
        self.undo.len()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The tries that redoing everything would bring back.
    pub fn undone(&self) -> &[Try] {
        if self.can_redo() { &self.undone } else { &[] }
    }

    /// Adds a step, after which nothing can be redone. Past `most_bytes`, the oldest are forgotten.
    pub fn push(&mut self, name: &'static str, inverse: Vec<Patch>, most_bytes: usize) {
        let step = UndoStep { name, patches: inverse, version: self.version, bytes: 0 };
        if step.patches.iter().any(Patch::changes_the_file) {
            self.versions_made += 1;
            self.version = self.versions_made;
        }
        self.is_limited = most_bytes < usize::MAX;
        self.push_undo(step);
        while self.undo_bytes > most_bytes && self.undo.len() > 1 {
            self.undo_bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
        }
        self.redo.clear();
        self.undone.clear();
    }

    fn push_undo(&mut self, mut step: UndoStep) {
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
            self.undone = contents.in_history().cloned().collect();
        }
        let name = step.name;
        let back = self.take(step, contents);
        self.redo.push(back);
        Some(name)
    }

    pub fn redo(&mut self, contents: &mut Contents) -> Option<&'static str> {
        let step = self.redo.pop()?;
        let name = step.name;
        let back = self.take(step, contents);
        self.push_undo(back);
        Some(name)
    }

    /// Has the undone tries follow a step that added or removed worms.
    fn renumber_undone(&mut self, renumbering: &Renumbering, before: &Contents, after: &Contents) {
        for try_ in &mut self.undone {
            // Only the step itself knows which removed worm made a release.
            let mut pairs = before.in_history().zip(after.in_history());
            let same = pairs.find(|(old, _)| old.inputs == try_.inputs);
            try_.inputs =
                same.map_or_else(|| renumbering.inputs_of(try_), |(_, new)| new.inputs.clone());
        }
    }

    /// Returns the step that leads back.
    fn take(&mut self, step: UndoStep, contents: &mut Contents) -> UndoStep {
        let renumbering = step.patches.iter().find_map(|patch| match patch {
            Patch::KeptShooters(renumbering) => Some(renumbering.clone()),
            _ => None,
        });
        let before = renumbering.as_ref().map(|_| contents.clone());
        let mut patches = Vec::new();
        for patch in step.patches.into_iter().rev() {
            patches.push(patch.apply(contents));
        }
        if let Some((renumbering, before)) = renumbering.zip(before) {
            self.renumber_undone(&renumbering, &before, contents);
        }
        let version = std::mem::replace(&mut self.version, step.version);
        UndoStep { name: step.name, patches, version, bytes: 0 }
    }
}

//! How large a document may grow.

use super::Change;
use super::contents::{Contents, Patch};
use crate::file::{Error, Result};
use crate::replay::{MAX_FRAME, MAX_INPUTS, MAX_TRIES, MAX_WORMS, Try};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most inputs, and the most marks, in all the named takes together or in one try.
    pub inputs: usize,
    /// The most named takes.
    pub tries: usize,
    /// Past this, the oldest steps of undo are forgotten.
    pub undo_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { inputs: MAX_INPUTS, tries: MAX_TRIES, undo_bytes: usize::MAX }
    }
}

impl Limits {
    /// The latest step of undo is kept whatever its size, and a shift copies all that it moves.
    pub(super) fn check_size_of(self, change: &Change) -> Result<()> {
        const ALWAYS_ALLOWED_BYTES: usize = 1 << 20;
        if let Change::Shifted { inputs, marks } = change
            && self.undo_bytes < usize::MAX
        {
            let copies = [Patch::AllInputs(inputs.clone()), Patch::AllMarks(marks.clone())];
            let bytes: usize = copies.iter().map(Patch::bytes).sum();
            if bytes > self.undo_bytes.max(ALWAYS_ALLOWED_BYTES) {
                return Err(Error::new("that edit is too large for a visitor"));
            }
        }
        Ok(())
    }

    /// What is too large already may stay so, but may not grow.
    pub(super) fn check(self, before: &Contents, after: &Contents) -> Result<()> {
        let check = |things: &str, limit: usize, size: fn(&Contents) -> usize| {
            if size(after) > limit.max(size(before)) { Err(refusal(limit, things)) } else { Ok(()) }
        };
        check("inputs", self.inputs, |contents| total(contents, |try_| try_.inputs.len()))?;
        check("marks", self.inputs, |contents| total(contents, |try_| try_.marks.len()))?;
        check("takes", self.tries, |contents| contents.tries.len())?;
        check("worms", MAX_WORMS, |contents| contents.setting.worms.len())?;

        let shown = after.shown_try();
        let last_input = shown.inputs.last().map(|input| input.frame);
        let last_mark = shown.marks.last().map(|mark| mark.frame);
        if last_input.max(last_mark) > Some(MAX_FRAME) {
            return Err(refusal(MAX_FRAME as usize, "frames"));
        }
        Ok(())
    }
}

fn total(contents: &Contents, size: fn(&Try) -> usize) -> usize {
    let named: usize = contents.tries.iter().map(size).sum();
    named.max(contents.aside().map_or(0, size))
}

fn refusal(limit: usize, things: &str) -> Error {
    Error::new(format!("this replay can hold at most {limit} {things}"))
}

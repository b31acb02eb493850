//! How large a document may grow.

use super::Change;
use super::contents::{Contents, Patch};
use crate::file::{Error, Result};
use crate::replay::{MAX_FRAME, MAX_INPUTS, MAX_TRIES, MAX_WORMS, Try};

#[derive(Clone, Copy, Debug)]
pub struct DocumentLimits {
    /// The most inputs, and the most marks, in all the tries together.
    pub inputs: usize,
    pub tries: usize,
    /// Past this, the oldest steps of undo are forgotten.
    pub undo_bytes: usize,
}

impl Default for DocumentLimits {
    fn default() -> Self {
        Self { inputs: MAX_INPUTS, tries: MAX_TRIES, undo_bytes: usize::MAX }
    }
}

impl DocumentLimits {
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

    /// Checks that there is room for the list of tries `after`. A list that was too large `before`
    /// may stay so, but may not grow.
    pub(super) fn check_room(self, before: &[Try], after: &[Try]) -> Result<()> {
        let check = |things, limit, size: fn(&Try) -> usize| {
            let total = |tries: &[Try]| tries.iter().map(size).sum();
            check_growth(things, limit, total(before), total(after))
        };
        check("tries", self.tries, |_| 1)?;
        check("inputs", self.inputs, |try_| try_.inputs.len())?;
        check("captions", self.inputs, |try_| try_.marks.len())
    }
}

/// Checks the limits that no deletion of a try would help with.
pub(super) fn check_format(before: &Contents, after: &Contents) -> Result<()> {
    check_growth("worms", MAX_WORMS, before.setting.worms.len(), after.setting.worms.len())?;
    let shown = after.shown_try();
    let last_input = shown.inputs.last().map(|input| input.frame);
    let last_mark = shown.marks.last().map(|mark| mark.frame);
    let last_frame = last_input.max(last_mark).unwrap_or(0);
    check_growth("frames", MAX_FRAME as usize, 0, last_frame as usize)
}

fn check_growth(things: &str, limit: usize, before: usize, after: usize) -> Result<()> {
    if after > limit.max(before) {
        return Err(Error::new(format!("this replay can hold at most {limit} {things}")));
    }
    Ok(())
}

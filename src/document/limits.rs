//! How large a document may grow.

use super::contents::Contents;
use crate::file::{Error, Result};
use crate::replay::{MAX_FRAME, MAX_INPUTS, MAX_TAKES, MAX_TARGETS, Take};

/// Inputs and marks each count over all its takes.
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

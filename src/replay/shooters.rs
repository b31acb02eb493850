//! Which worm makes each release, as worms come and go and as a replay is upgraded.

use super::{List, Replay};
use crate::sim::{Action, Input, Release, Worm};

impl Replay {
    /// This replay as version 4, with the same inputs. `Me` makes each release, as it did before.
    pub fn upgraded(&self) -> Self {
        let mut new = Self { rules: self.rules.upgraded(), ..self.clone() };
        if self.rules.is_older() {
            new.inputs = all_made_by(&self.inputs, self.me());
            for try_ in &mut new.tries {
                try_.inputs = all_made_by(&try_.inputs, self.me());
            }
        }
        new
    }

    /// The `by` of `release` as a file has it: none if it names no worm, or the physics ignores it.
    pub(super) fn shooter_of(&self, release: &Release) -> Option<u16> {
        release.by.filter(|&by| usize::from(by) < self.worms.len() && !self.rules.is_older())
    }
}

/// `inputs`, with `change` applied to each release's `by`. They stay shared if nothing changes.
fn with_shooters(inputs: &List<Input>, change: impl Fn(Option<u16>) -> Option<u16>) -> List<Input> {
    let changes =
        |input: &Input| matches!(input.action, Action::Release(it) if change(it.by) != it.by);
    if !inputs.iter().any(changes) {
        return inputs.clone();
    }
    let mut inputs: Vec<_> = inputs.iter().cloned().collect();
    for input in &mut inputs {
        if let Action::Release(release) = &mut input.action {
            release.by = change(release.by);
        }
    }
    inputs.into()
}

/// `inputs`, with every release made by that worm, or by none.
pub fn all_made_by(inputs: &List<Input>, worm: Option<usize>) -> List<Input> {
    with_shooters(inputs, |_| u16::try_from(worm?).ok())
}

/// `inputs`, after one stretch of the `old` worms has been replaced to make the `new`. A release by
/// a worm that is gone is by nobody.
pub fn renumbered(inputs: &List<Input>, old: &[Worm], new: &[Worm]) -> List<Input> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
    let same_end = from_the_end.take_while(|(a, b)| a == b).count();
    with_shooters(inputs, |by| {
        let index = usize::from(by?);
        if index >= old.len() - same_end {
            u16::try_from(index + new.len() - old.len()).ok()
        } else {
            by.filter(|_| index < new.len() - same_end)
        }
    })
}

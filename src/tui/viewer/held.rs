//! Telling a key that is held from one that is pressed again.

use std::time::{Duration, Instant};

use crate::tui::keys::input::{Key, REPEAT_DELAY, SincePress};

/// A key that is held repeats at least this often.
const REPEAT_PERIOD: Duration = Duration::from_millis(110);

/// The latest key, and the steps of undo that its presses have made one after another.
#[derive(Default)]
pub struct HeldKey {
    latest: Option<(Key, Instant)>,
    since: SincePress,
    steps: usize,
    is_repeating: bool,
}

impl HeldKey {
    pub fn note(&mut self, key: Key, now: Instant) {
        match self.latest.replace((key, now)) {
            Some((latest, then)) if latest == key => {
                self.since = SincePress(Some(now.saturating_duration_since(then)));
            }
            _ => *self = Self { latest: self.latest, ..Self::default() },
        }
    }

    pub fn since(&self) -> SincePress {
        self.since
    }

    /// The press has been handled. Returns how many times to join the last two steps of undo, so
    /// that a held key makes one.
    pub fn count_step(&mut self, made_a_step: bool) -> usize {
        let since = std::mem::take(&mut self.since);
        let earlier_steps = std::mem::replace(&mut self.steps, made_a_step.into());
        let was_repeating = std::mem::take(&mut self.is_repeating);
        if !made_a_step || !since.is_under(REPEAT_DELAY) {
            return 0;
        }
        // Two quick presses may be meant as two. With a third, the key is being held.
        self.is_repeating = since.is_under(REPEAT_PERIOD) && (was_repeating || earlier_steps > 1);
        if self.is_repeating {
            return earlier_steps;
        }
        if !was_repeating {
            self.steps += earlier_steps.min(1);
        }
        0
    }
}

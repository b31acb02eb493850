//! A value for each frame in which Space can be pressed.

use crate::analysis::Score;

/// Stands for a press that would go to another animal, so that it is never chosen.
pub const NOT_ITS_PRESS: Score = Score { points: -(1 << 40), ..Score::ZERO };

/// A value for a press at each frame in turn, and one for no press. A press after the list ends
/// finds the animal gone, so it is as good as none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices<T> {
    pub pressed: Vec<T>,
    pub unpressed: T,
}

impl<T: Clone> Choices<T> {
    /// Where a press can change nothing.
    pub fn only(unpressed: T) -> Self {
        Self { pressed: Vec::new(), unpressed }
    }

    pub fn at(&self, index: usize) -> &T {
        self.pressed.get(index).unwrap_or(&self.unpressed)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.pressed.iter().chain([&self.unpressed])
    }

    /// Uses `add` to add each value of `other` to the one for the same press.
    pub fn merge(&mut self, other: &Self, add: impl Fn(&mut T, &T)) {
        if let Some(missing) = other.pressed.len().checked_sub(self.pressed.len()) {
            self.pressed.reserve_exact(missing);
            self.pressed.resize(other.pressed.len(), self.unpressed.clone());
        }
        for (index, value) in self.pressed.iter_mut().enumerate() {
            add(value, other.at(index));
        }
        add(&mut self.unpressed, &other.unpressed);
    }
}

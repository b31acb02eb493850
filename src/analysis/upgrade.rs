//! How today's physics would change the result of a replay that has the older.

use super::{Harm, end_of};
use crate::job::Progress;
use crate::replay::Replay;

/// What the try that plays does to the worms, before and after an upgrade.
pub struct Upgrade {
    before: Harm,
    after: Harm,
    /// The score that solves it, if it is a puzzle's answer.
    goal: Option<i64>,
}

impl Upgrade {
    /// `None` if it was cancelled.
    pub fn of(old: &Replay, progress: &Progress) -> Option<Self> {
        let harm = |replay: &Replay| {
            let end = end_of(replay, progress)?;
            Some(Harm::between(&replay.worms, end.worms()))
        };
        let goal = old.goal.as_ref().map(|goal| goal.score);
        Some(Self { before: harm(old)?, after: harm(&old.upgraded())?, goal })
    }

    /// "The score was 27 (Boggy 27), and is now 100 (Boggy drowns)."
    pub fn words(&self) -> String {
        let told = |harm: &Harm| format!("{} ({})", harm.score().points, harm.words());
        let before = told(&self.before);
        let after = told(&self.after);
        let mut words = if before == after {
            format!("The score is still {after}.")
        } else {
            format!("The score was {before}, and is now {after}.")
        };
        let solves = |harm: &Harm| self.goal.is_some_and(|goal| harm.score().points >= goal);
        if solves(&self.before) && !solves(&self.after) {
            words += " It no longer solves the puzzle.";
        }
        words
    }
}

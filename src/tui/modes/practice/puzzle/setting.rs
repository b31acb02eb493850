//! Turning the take on show into a puzzle.

use crate::document::Change;
use crate::puzzle::make_puzzle;
use crate::tui::keys::{Always, Edit};
use crate::tui::layers::Step;
use crate::tui::stage::Stage;
use crate::tui::task::{Outcome, Task, Work};

/// Without a `text`, the task says what the take does.
pub fn set_goal(stage: &Stage, text: Option<&str>) -> Step {
    let take = stage.replay().clone();
    let text = text.unwrap_or_default().to_owned();
    Step::Start(Task::new(Work::Editing, move |job| match make_puzzle(&take, &text, job) {
        Ok(new) => {
            let said = format!(
                "It is a puzzle now: “{}”. {} {} tries it, and {} saves it.",
                new.goal.text,
                new.difficulty.words(),
                Edit::Puzzle,
                Always::Save
            );
            Outcome::Edit(Change::Goal { goal: new.goal, inputs: new.inputs }, said)
        }
        Err(error) => Outcome::Warn(format!("That makes no puzzle: {}.", error.summary())),
    }))
}

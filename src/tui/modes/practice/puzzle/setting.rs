//! Turning the try on show into a puzzle, and checking that it still is one.

use crate::document::Change;
use crate::job::Progress;
use crate::puzzle::{Difficulty, Puzzle, make_puzzle};
use crate::replay::Replay;
use crate::tui::keys::{Always, Edit};
use crate::tui::layers::Step;
use crate::tui::stage::Stage;
use crate::tui::task::{Task, TaskOutcome, Work};

/// Without a `text`, the task says what the try does.
pub fn set_goal(stage: &Stage, text: Option<&str>) -> Step {
    let try_ = stage.replay().clone();
    let text = text.unwrap_or_default().to_owned();
    let task = Task::new(Work::SettingGoal, move |job| match make_puzzle(&try_, &text, job) {
        Ok(new) => {
            let said = format!(
                "It is a puzzle now: “{}”. {} tries it, and {} saves it.",
                new.goal.text,
                Edit::Puzzle,
                Always::Save
            );
            let change = Change::Goal { goal: new.goal, inputs: new.inputs };
            TaskOutcome::EditAndStart(change, said, rating(new.puzzle))
        }
        Err(error) => TaskOutcome::Warn(format!("That makes no puzzle: {}.", error.summary())),
    });
    Step::Start(task.sized_by(stage))
}

/// Finding how hard a puzzle is takes hundreds of runs, so the puzzle doesn't wait for it.
fn rating(puzzle: Puzzle) -> Task {
    Task::new(Work::Rating, move |job| TaskOutcome::Remark(Difficulty::of(&puzzle, job).words()))
}

/// Warns of a puzzle whose own answer doesn't solve it, without giving that answer away.
pub fn check_goal(replay: &Replay, job: &Progress) -> TaskOutcome {
    let Some(puzzle) = Puzzle::of(replay) else {
        return TaskOutcome::Nothing;
    };
    let fault = if puzzle.check_answer(job).is_err() {
        "its own answer no longer meets its goal"
    } else if puzzle.answer_is_out_of_reach(job) {
        "its own answer stands where Me can't walk"
    } else {
        return TaskOutcome::Nothing;
    };
    TaskOutcome::Remark(format!("This puzzle may have no solution: {fault}."))
}

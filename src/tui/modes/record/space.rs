//! The game's one key: it releases an animal, and after that it is the animal's.

use crate::analysis::words;
use crate::document::Change;
use crate::drill::TimingResult;
use crate::sim::{Action, Input, Release};
use crate::tui::keys::argument::Releasing;
use crate::tui::keys::{Answer, Record};
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Released, Stage, ViewChange};
use crate::tui::task::{Task, TaskOutcome, Work};

/// Records the animal's Space on the frame that the user saw, and has it judged.
pub fn press(stage: &Stage) -> CommandResult {
    let Some(animal) = stage.world().space_goes_to().map(|animal| animal.id) else {
        let another = Record::Another;
        return Err(format!(
            "This animal has no use for Space, so nothing was recorded; {another} aims another."
        ));
    };
    let frame = stage.frame();
    let timeline = stage.timeline().clone();
    let judge = Task::new(Work::Judging, move |job| {
        let verdict = TimingResult::of(&timeline.for_job(job), animal, frame);
        verdict.map_or(TaskOutcome::Nothing, |it| {
            TaskOutcome::Remark(words::capitalised(&format!("{it}.")))
        })
    });
    let record = record_space(stage, format!("Space on frame {frame}."));
    Ok(Step::All(vec![record, Step::CarryOn, Step::Start(judge.sized_by(stage))]))
}

/// Records a Space on the frame that the viewer chose, so there is no timing to judge, and plays on.
pub fn press_as_suggested(stage: &Stage) -> Step {
    let frame = stage.frame();
    record_space(stage, format!("Reversed, on frame {frame}.")).then(Step::Play(frame))
}

fn record_space(stage: &Stage, said: String) -> Step {
    let frame = stage.frame();
    record(stage.timeline().inputs_up_to(frame), Input { frame, action: Action::Space }, said)
}

/// Releases `aim`, but asks first if this frame has a release already.
pub fn release(stage: &Stage, aim: Release) -> CommandResult {
    if let Some(refusal) = stage.world().refusal_of(&aim) {
        return Err(format!("Not released: {}.", words::refusal(refusal)));
    }
    let Some(there) = release_on_show(stage) else {
        return Ok(release_as_told(stage, aim, Releasing::Add));
    };
    let text = format!("A {} is released on this frame already.", there.release.kind.name());
    let replace = Step::run(Record::Release(Releasing::Replace));
    let question = QuestionBox::new("Replace that release?", text)
        .or(&[Answer::Yes, Answer::Accept], "Replace it", replace)
        .or(&[Answer::No], "Release both", Step::run(Record::Release(Releasing::Add)));
    Ok(Step::open(question))
}

pub fn release_as_told(stage: &Stage, aim: Release, releasing: Releasing) -> Step {
    let frame = stage.frame();
    let replaced = release_on_show(stage).filter(|_| releasing == Releasing::Replace);
    let at = replaced.map_or(stage.timeline().inputs_up_to(frame), |there| there.index);
    let input = Input { frame, action: Action::Release(stage.world().by_me(aim)) };
    let record = record(at, input, format!("Released the {}.", aim.kind.name()));
    Step::All(vec![record, Step::View(ViewChange::Select(None)), Step::Play(frame)])
}

/// `at` is the index of the first input that gives way.
fn record(at: usize, input: Input, said: String) -> Step {
    Step::edit(Change::Record { at, inputs: vec![input] }, said)
}

/// The last release that is played on the frame on show.
pub fn release_on_show(stage: &Stage) -> Option<Released> {
    let played = stage.timeline().inputs().len();
    let released = stage.release_near(stage.frame());
    released.filter(|released| released.frame == stage.frame() && released.index < played)
}

//! Changing a replay from any mode.

use crate::document::{Applied, Change};
use crate::file::count;
use crate::replay::Mark;
use crate::tui::keys::argument::{Seed, TargetAt};
use crate::tui::keys::{Edit, Tries, Typing};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::{practice, worms};
use crate::tui::stage::Stage;
use crate::tui::task::{Outcome, Task, Work};

pub fn run(stage: &Stage, command: &Edit) -> CommandResult {
    let replay = stage.replay();
    let frame = stage.frame();
    let step = match command {
        Edit::Mark(text) => caption(stage, command, frame, text.as_deref()),
        Edit::Caption(text) => {
            let frame = replay.caption(frame).map_or(frame, |mark| mark.frame);
            caption(stage, command, frame, text.as_deref())
        }
        Edit::Title(None) => {
            let advice = format!("{} clears", Typing::EraseToStart);
            Step::open(
                Prompt::for_command(command.clone(), "Title", advice).with_text(&replay.title),
            )
        }
        Edit::Title(Some(title)) if *title == replay.title => Step::Stay,
        Edit::Title(Some(title)) => Step::edit(Change::Title(title.clone()), ""),
        Edit::Seed(None) => {
            let advice = format!(
                "The luck comes from this number: now {}. Enter alone picks one.",
                replay.seed
            );
            Step::open(Prompt::for_command(command.clone(), "Seed", advice))
        }
        Edit::Seed(Some(Seed(seed))) => {
            Step::edit(Change::Seed(*seed), format!("The seed is {seed}."))
        }
        Edit::Rules(rules) => {
            let said = format!("The {rules:?} rules are in force.");
            let rules = rules.with_physics_of(replay.rules);
            if rules == replay.rules {
                Step::Say(said)
            } else {
                Step::edit(Change::Rules(rules), said)
            }
        }
        Edit::Target(TargetAt { at, hp }) => worms::place(stage, *at, *hp)?,
        Edit::Goal(text) => practice::set_goal(stage, text.as_deref()),
        Edit::NoGoal => Step::edit(Change::RemoveGoal, "It is an ordinary replay now."),
        Edit::Shift(frames) => shift(stage, frame, *frames)?,
        _ => return Ok(Step::Pass),
    };
    Ok(step.then(Step::Pause))
}

fn caption(stage: &Stage, command: &Edit, frame: u32, text: Option<&str>) -> Step {
    let old = stage.replay().caption(frame).filter(|mark| mark.frame == frame);
    let old = old.map_or("", |mark| &mark.text);
    match text {
        None => {
            let advice =
                format!("an empty one removes the caption; {} clears", Typing::EraseToStart);
            let prompt =
                Prompt::for_command(command.clone(), &format!("Caption at frame {frame}"), advice);
            Step::open(prompt.with_text(old))
        }
        Some(text) if text == old => Step::Stay,
        Some(text) => {
            let removed = format!("Removed the caption on frame {frame}.");
            let said = if text.is_empty() { &removed } else { "" };
            Step::edit(Change::Mark(Mark { frame, text: text.into() }), said)
        }
    }
}

fn shift(stage: &Stage, from: u32, by: i64) -> CommandResult {
    let try_ = stage.document().shown_try().clone();
    let first_input = try_.inputs.partition_point(|input| input.frame < from);
    let inputs = try_.inputs.len() - first_input;
    let marks = try_.marks.len() - try_.marks.partition_point(|mark| mark.frame < from);
    if by == 0 || inputs + marks == 0 {
        return Err("that would move nothing".into());
    }
    let mut said = format!(
        "Moved {} and {} {} {}.",
        count(inputs, "input"),
        count(marks, "caption"),
        count(by.unsigned_abs() as usize, "frame"),
        if by < 0 { "earlier" } else { "later" },
    );
    if let Some(before) = try_.inputs.last_of(|input| input.frame < from)
        && let Some(first) = try_.inputs.get(first_input)
        && i64::from(first.frame).saturating_add(by) < before.frame.into()
    {
        said += &format!(" They have passed the input on frame {}.", before.frame);
    }
    let task = Task::new(Work::Editing, move |_| match Change::shift(&try_, from, by) {
        Ok(change) => Outcome::Edit(change, said),
        Err(error) => Outcome::Warn(format!("Nothing was changed: {}.", error.summary())),
    });
    Ok(Step::Start(task.sized_by(stage)))
}

/// What to say of an edit: its own words, and where anything that it replaced has gone.
pub fn report(said: &str, replaced_inputs: usize, applied: &Applied) -> String {
    let mut words = vec![said.to_owned()];
    if replaced_inputs > 0 {
        words.push(format!("It replaced {}.", count(replaced_inputs, "later input")));
    }
    match applied.kept.last() {
        Some(name) => {
            words.push(format!("The last one is kept as {name}; {} lists them.", Tries::Panel))
        }
        None if replaced_inputs > 0 => words.push(format!("{} undoes it.", Edit::Undo)),
        None => {}
    }
    words.join(" ").trim_start().into()
}

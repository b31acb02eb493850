//! Changing a replay from any mode.

use tui_input::InputRequest;

use crate::analysis::Upgrade;
use crate::document::{Applied, Change};
use crate::file::count;
use crate::replay::Mark;
use crate::sim::Rules;
use crate::tui::keys::argument::{AimAt, PieceKind, Seed};
use crate::tui::keys::worm_at::WormAt;
use crate::tui::keys::{Edit, Tries, Typing};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::pencil::Drawing;
use crate::tui::modes::placing::{Placing, worms};
use crate::tui::modes::practice;
use crate::tui::modes::record::Recording;
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::Viewer;

pub fn undo(viewer: &mut Viewer) -> CommandResult {
    let undone = viewer.stage.open_document_mut().undo().ok_or("Nothing to undo.")?;
    Ok(Step::Pause.then(Step::Say(format!("Undid {undone}; {} redoes it.", Edit::Redo))))
}

pub fn redo(viewer: &mut Viewer) -> CommandResult {
    let redone = viewer.stage.open_document_mut().redo().ok_or("Nothing to redo.")?;
    Ok(Step::Pause.then(Step::Say(format!("Redid {redone}."))))
}

/// Makes the change, and pauses on the frame that the user saw.
fn make(change: Change, said: impl Into<String>) -> CommandResult {
    Ok(Step::edit(change, said).then(Step::Pause))
}

fn clearing_key() -> Typing {
    Typing::Edit(InputRequest::DeleteFromStart)
}

pub fn title(viewer: &mut Viewer, title: Option<String>) -> CommandResult {
    let old = &viewer.stage.replay().title;
    match title {
        None => {
            let advice = format!("{} clears", clearing_key());
            Ok(Prompt::ask("Title", advice, Edit::Title).with_text(old).open())
        }
        Some(title) if title == *old => Ok(Step::Pause),
        Some(title) => make(Change::Title(title), ""),
    }
}

pub fn seed(viewer: &mut Viewer, seed: Option<Seed>) -> CommandResult {
    let Some(Seed(seed)) = seed else {
        let now = viewer.stage.replay().seed;
        let advice = format!("The luck comes from this number: now {now}. Enter alone picks one.");
        return Ok(Prompt::ask("Seed", advice, Edit::Seed).open());
    };
    make(Change::Seed(seed), format!("The seed is {seed}."))
}

pub fn rules(viewer: &mut Viewer, rules: Rules) -> CommandResult {
    let said = format!("The {rules:?} rules are in force.");
    let rules = rules.with_physics_of(viewer.stage.replay().rules);
    if rules == viewer.stage.replay().rules {
        return Ok(Step::Say(said));
    }
    make(Change::Rules(rules), said)
}

pub fn upgrade(viewer: &mut Viewer) -> CommandResult {
    let old = viewer.stage.document().on_show().clone();
    let task = Task::new(Work::Editing, move |progress| match Upgrade::of(&old, progress) {
        Some(upgrade) => {
            let said = format!("Upgraded; {} undoes it. {}", Edit::Undo, upgrade.words());
            TaskOutcome::Edit(Change::Upgrade, said)
        }
        None => TaskOutcome::Nothing,
    });
    Ok(Step::Start(task.sized_by(&viewer.stage)).then(Step::Pause))
}

pub fn goal(viewer: &mut Viewer, text: Option<String>) -> CommandResult {
    Ok(practice::set_goal(&viewer.stage, text.as_deref()).then(Step::Pause))
}

pub fn no_goal(_: &mut Viewer) -> CommandResult {
    make(Change::RemoveGoal, "It is an ordinary replay now.")
}

pub fn aim(viewer: &mut Viewer, asked: AimAt) -> CommandResult {
    match viewer.modes.active_as_mut::<Drawing>() {
        Some(drawing) => Ok(drawing.move_to(&viewer.stage, asked.pixel())),
        None => viewer.enter(|mode, stage| Recording::aim_as_asked(mode, stage, asked)),
    }
}

/// A worm that is typed in full needs no mode.
pub fn worm(viewer: &mut Viewer, typed: Option<WormAt>) -> CommandResult {
    let Some(typed) = typed else {
        return viewer.enter(|mode, stage| Placing::open(mode, stage, PieceKind::Worm));
    };
    let (index, put) = worms::put_as_typed(&viewer.stage, &typed)?;
    if let Some(placing) = viewer.modes.active_as_mut::<Placing>() {
        placing.select_worm(index);
    }
    Ok(put.then(Step::Pause))
}

/// Writes the caption of the frame on show.
pub fn mark(viewer: &mut Viewer, text: Option<String>) -> CommandResult {
    let frame = viewer.stage.frame();
    let old = viewer.stage.replay().caption(frame).filter(|mark| mark.frame == frame);
    let old = old.map_or("", |mark| &mark.text);
    Ok(match text {
        Some(text) => set_caption(frame, old, &text),
        None => ask_for_a_caption(frame, old),
    })
}

/// Changes the caption on show, which may be an earlier frame's.
pub fn caption(viewer: &mut Viewer) -> CommandResult {
    let frame = viewer.stage.frame();
    Ok(match viewer.stage.replay().caption(frame) {
        Some(mark) => ask_for_a_caption(mark.frame, &mark.text),
        None => ask_for_a_caption(frame, ""),
    })
}

fn ask_for_a_caption(frame: u32, old: &str) -> Step {
    let advice = format!("an empty one removes the caption; {} clears", clearing_key());
    let before = old.to_owned();
    let accept = move |text: &str| Ok(set_caption(frame, &before, text));
    Prompt::new(&format!("Caption at frame {frame}"), advice, accept).with_text(old).open()
}

fn set_caption(frame: u32, old: &str, text: &str) -> Step {
    if text == old {
        return Step::Pause;
    }
    let removed = format!("Removed the caption on frame {frame}.");
    let said = if text.is_empty() { &removed } else { "" };
    Step::edit(Change::Mark(Mark { frame, text: text.into() }), said).then(Step::Pause)
}

pub fn shift(viewer: &mut Viewer, by: i64) -> CommandResult {
    let stage = &viewer.stage;
    let from = stage.frame();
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
        Ok(change) => TaskOutcome::Edit(change, said),
        Err(error) => TaskOutcome::Warn(format!("Nothing was changed: {}.", error.summary())),
    });
    Ok(Step::Start(task.sized_by(stage)).then(Step::Pause))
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

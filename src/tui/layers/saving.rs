//! The questions round saving and leaving, which see to it that no work or file is lost unasked.

use std::path::PathBuf;

use super::prompt::Prompt;
use super::question::Question;
use super::{Done, Step};
use crate::export::Format;
use crate::file::{self, count, shown};
use crate::tui::keys::{Always, Answer, Files};
use crate::tui::player::{AfterSave, Player, Work};

pub fn check_may_write(player: &Player) -> Done<()> {
    match player.access().may_write() {
        true => Ok(()),
        false => Err(format!(
            "This viewer is read-only, so nothing can be saved; {} puts the replay on your clipboard.",
            Files::Copy
        )),
    }
}

/// Asks first, if there is unsaved work.
pub fn leave_for(player: &mut Player, after: AfterSave) -> Step {
    if player.disk.saving().is_some() {
        player.after_saving(after);
        return Step::Stay;
    }
    let is_copied = player.settings.copied == Some(player.edition());
    if player.settings.is_visitor && player.document.is_unsaved() && !is_copied {
        return offer_a_copy(after).ask(player);
    }
    if !player.document.is_unsaved() || !player.access().may_write() {
        return proceed(player, after);
    }
    let (is_quitting, to_save) = (matches!(after, AfterSave::Quit), after.clone());
    let question = Question::new(
        "Unsaved work",
        "This replay has changes that aren't saved. Save them first?",
    )
    .or(&[Answer::Yes, Answer::Save, Answer::Accept], "save", |player| save(player, to_save))
    .or(&[Answer::No, Answer::Delete], "discard it", move |player| {
        if is_quitting {
            player.disk.stop_keeping_drafts();
            return quit(player);
        }
        proceed(player, after)
    });
    // Insisting gets one out, and the work stays in the state folder.
    if is_quitting { question.or(&[Answer::Quit], "keep a draft", quit) } else { question }
        .ask(player)
}

fn offer_a_copy(after: AfterSave) -> Question {
    let leaving: &[_] = match after {
        AfterSave::Quit => &[Answer::No, Answer::Delete, Answer::Quit],
        _ => &[Answer::No, Answer::Delete],
    };
    Question::new("Unsaved work", "The server keeps none of your changes. Copy the replay first?")
        .or(&[Answer::Yes, Answer::Save, Answer::Accept], "copy it", |_| {
            Step::Run(Files::Copy.into(), None)
        })
        .or(leaving, "discard it", |player| proceed(player, after))
}

fn quit(player: &mut Player) -> Step {
    player.quit();
    Step::Stay
}

fn proceed(player: &mut Player, after: AfterSave) -> Step {
    match after {
        AfterSave::Stay => {}
        AfterSave::Quit if player.running_tasks().any(|(work, _)| work == Work::Exporting) => {
            let question = Question::new("Still exporting", "Quitting now stops the export.");
            return question.or(&[Answer::Yes, Answer::Quit], "quit", quit).ask(player);
        }
        AfterSave::Quit => player.quit(),
        AfterSave::Open(source) => player.open(source),
        AfterSave::Recover => player.recover(),
        AfterSave::Drill(kind) => player.start_drill(kind),
    }
    Step::Stay
}

pub fn save(player: &mut Player, after: AfterSave) -> Step {
    match player.document.provenance.destination().map(PathBuf::from) {
        Some(path) => write_if_agreed(player, path, after),
        None => ask_for_a_name(player, after),
    }
}

pub fn ask_for_a_name(player: &mut Player, after: AfterSave) -> Step {
    let advice =
        format!("Enter alone saves {}", shown(player.document.provenance.suggested_name("ron")));
    let accept = move |player: &mut Player, name: &str| save_under(player, name, after.clone());
    Prompt::new("Save as", advice, accept).for_a_path().ask(player)
}

/// `name` is as the user typed it.
pub fn save_under(player: &mut Player, name: &str, after: AfterSave) -> Done {
    let mut path = file::typed_path(name);
    if name.is_empty() || path.is_dir() {
        path.push(player.document.provenance.suggested_name("ron"));
    } else if file::extension(&path) != "ron"
        && Format::of(&path).is_none()
        && player.document.provenance.destination() != Some(&path)
    {
        path.add_extension("ron");
    }
    Ok(write_if_agreed(player, path, after))
}

fn write_if_agreed(player: &mut Player, path: PathBuf, after: AfterSave) -> Step {
    if Format::of(&path).is_some() {
        let text = format!(
            "{} is a picture's name. A replay's ends in .ron, and {} writes pictures.",
            shown(&path),
            Files::Export
        );
        return failed(text, after).ask(player);
    }
    let Some(objection) = player.document.provenance.objection(&path) else {
        player.save(path, after);
        return Step::Stay;
    };
    let elsewhere = after.clone();
    Question::new("Replace the file?", format!("{} {objection}.", shown(&path)))
        .or(&[Answer::Yes], "replace it", |player| {
            player.save(path, after);
            Step::Stay
        })
        .or(&[Answer::No], "choose another name", |player| ask_for_a_name(player, elsewhere))
        .ask(player)
}

pub fn failed(text: String, after: AfterSave) -> Question {
    Question::new("Not saved; the take is still open", text)
        .or(&[Answer::Yes, Answer::Save], "save somewhere else", |player| {
            ask_for_a_name(player, after)
        })
        .or(&[Answer::Accept], "", |_| Step::Stay)
}

pub fn offer_draft(player: &mut Player) -> Step {
    // It has been offered now, whatever the answer.
    player.set_has_old_draft(false);
    let Some(draft) = player.disk.left_behind() else {
        player.say("No unsaved work has been left behind.");
        return Step::Stay;
    };
    let about = draft
        .summary()
        .map(|(map, inputs)| format!("A take on {map} with {}.\n", count(inputs, "input")));
    let meant_for = draft.destination().map(|path| format!(" for {}", shown(path)));
    let text = format!(
        "{}Made {} ago{}.\nIt is kept in {}",
        about.unwrap_or_default(),
        draft.age(),
        meant_for.unwrap_or_default(),
        shown(draft.path())
    );
    // Shared, so that either answer can let go of its lock.
    let draft = std::rc::Rc::new(std::cell::Cell::new(Some(draft)));
    let to_delete = draft.clone();
    Question::new("Recover unsaved work?", text)
        .or(&[Answer::Yes, Answer::Accept], "open it", move |player| {
            drop(draft.take());
            leave_for(player, AfterSave::Recover)
        })
        .or(&[Answer::Delete], "delete it", move |player| {
            to_delete.take().into_iter().for_each(|draft| draft.discard());
            let more = player.disk.left_behind().is_some();
            player.set_has_old_draft(more);
            player.say(if more {
                format!("Deleted. {} offers the next.", Always::Recover)
            } else {
                "Deleted.".into()
            });
            Step::Stay
        })
        .ask(player)
}

//! Keeping tries, and choosing among them. Given no name, a command is about the try that is
//! selected in the list of tries, or else about the one on show.

use crate::document::Change;
use crate::tui::keys::argument::TryName;
use crate::tui::keys::{Edit, Tries};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::tries::{self, TryPanel};
use crate::tui::viewer::Viewer;

fn selected(viewer: &Viewer) -> Option<String> {
    Some(viewer.modes.active_as::<TryPanel>()?.selected_try(&viewer.stage).name.clone())
}

fn selected_or_shown(viewer: &Viewer) -> String {
    selected(viewer).unwrap_or_else(|| viewer.stage.document().shown_try().name.clone())
}

fn named_or_selected(viewer: &Viewer, name: Option<TryName>) -> CommandResult<String> {
    let name = name.map(|TryName(name)| name).or_else(|| selected(viewer));
    Ok(name.ok_or("give a try's name; Tab completes it")?)
}

pub fn keep(_: &mut Viewer, name: Option<String>) -> CommandResult {
    let Some(name) = name else {
        return Ok(Prompt::ask("Name", "for a copy of this try", Tries::Keep).open());
    };
    let said = format!("Kept a copy as `{name}`; {} lists the tries.", Tries::Panel);
    Ok(Step::edit(Change::Keep(name), said))
}

pub fn show(viewer: &mut Viewer, name: Option<TryName>) -> CommandResult {
    let name = named_or_selected(viewer, name)?;
    if name == viewer.stage.document().shown_try().name {
        return Ok(Step::say("That try is the one on show."));
    }
    let said = format!("Showing `{name}`.");
    Ok(Step::edit(Change::Show(name), said))
}

pub fn drop(viewer: &mut Viewer, name: Option<TryName>) -> CommandResult {
    let name = named_or_selected(viewer, name)?;
    let said = format!("Deleted `{name}`. {} undoes it.", Edit::Undo);
    Ok(Step::edit(Change::Drop(name), said))
}

pub fn rename(viewer: &mut Viewer, to: Option<String>) -> CommandResult {
    let name = selected_or_shown(viewer);
    Ok(match to {
        Some(to) => tries::rename(&name, &to),
        None => Prompt::ask("Name", format!("for `{name}`"), Tries::Rename).open(),
    })
}

pub fn make_main(viewer: &mut Viewer) -> CommandResult {
    tries::make_main(&viewer.stage, &selected_or_shown(viewer))
}

/// Turns one try's ghost on or off; with no name, those of all.
pub fn ghost(viewer: &mut Viewer, name: Option<TryName>) -> CommandResult {
    viewer.stage.toggle_ghost(name.as_ref().map(|name| &*name.0)).map(Step::Say)
}

pub fn ghost_selected(viewer: &mut Viewer) -> CommandResult {
    ghost(viewer, Some(TryName(selected_or_shown(viewer))))
}

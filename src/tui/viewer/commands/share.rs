//! Letting a friend watch, and giving them the way in.

use std::rc::Rc;

use crate::tui::keys::Files;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::class::ClassPanel;
use crate::tui::viewer::Viewer;
use crate::tui::viewer::dispatch::NOT_HERE;

/// Starts sharing, unless it is on already, and shows the card.
pub fn share(viewer: &mut Viewer, address: Option<String>) -> CommandResult {
    if !viewer.sharing.is_host() {
        viewer.sharing.start(address.as_deref(), viewer.stage.asker().workers())?;
    } else if address.is_some() {
        return Err(format!("This viewer is shared already; {} stops that.", Files::Unshare));
    }
    viewer.sharing.show_card();
    Ok(Step::Stay)
}

pub fn unshare(viewer: &mut Viewer) -> CommandResult {
    viewer.sharing.stop();
    Ok(Step::say("Stopped sharing. That line no longer works."))
}

pub fn copy_line(viewer: &mut Viewer) -> CommandResult {
    Ok(Step::copy_line(viewer.sharing.card.as_ref().ok_or(NOT_HERE)?.line().into()))
}

pub fn other_way(viewer: &mut Viewer) -> CommandResult {
    viewer.sharing.card.as_mut().ok_or(NOT_HERE)?.show_next_way();
    Ok(Step::Stay)
}

pub fn close_card(viewer: &mut Viewer) -> CommandResult {
    viewer.sharing.card = None;
    Ok(Step::Stay)
}

pub fn link(viewer: &mut Viewer) -> CommandResult {
    let Viewer { stage, sharing, .. } = &*viewer;
    let link = sharing.link().ok_or("There is no link to give.")?;
    // A puzzle is played on a scratch document, but the link is to its file.
    let is_puzzle = stage.open_document().on_show().goal.is_some();
    let document = if is_puzzle { stage.open_document() } else { stage.document() };
    if document.provenance().is_made_up() && !sharing.is_host() {
        return Err(format!("The server doesn't have this scene; {} copies it.", Files::Copy));
    }
    let line = link(document.provenance().source(), stage.frame());
    let is_main = document.shown_try().name == document.main_try().name;
    let caveat = match (document.is_unsaved(), is_main) {
        _ if sharing.is_following() || sharing.is_host() => "",
        (true, _) => " (without your changes)",
        (false, false) if !sharing.has_a_host() => " (it opens on another try)",
        (false, _) => "",
    };
    let said = format!("Copied{caveat}: {line}");
    Ok(Step::Copy(line).then(Step::Say(said)))
}

/// Opens the visitors' results, or closes them.
pub fn class(viewer: &mut Viewer) -> CommandResult {
    let class = Rc::clone(&viewer.sharing.class);
    viewer.toggle(|panel, stage| ClassPanel::open(panel, stage, class))
}

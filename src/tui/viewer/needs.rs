//! The rules that the table names. One in `needs(..)` refuses its command with a reason. One in
//! `when(..)` only keeps it off the menu and the buttons.

use super::Viewer;
use super::files::NO_DRAFT;
use crate::sim::Release;
use crate::tui::keys::{Always, Edit, Files, Look};
use crate::tui::modes::class::ClassPanel;
use crate::tui::modes::inputs::InputList;
use crate::tui::modes::record::can_turn;

type Check = Result<(), String>;

fn require(holds: bool, otherwise: impl ToString) -> Check {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

/// The start screen or the list may stand over a replay that the user never opened.
fn replay_in_sight(viewer: &Viewer) -> Check {
    let is_hidden =
        viewer.layers.iter().any(|layer| matches!(layer.page(), Some("start" | "list")));
    require(
        !is_hidden || viewer.stage.open_document().is_unsaved(),
        "There is nothing to save here.",
    )
}

pub fn writing(viewer: &Viewer) -> Check {
    replay_in_sight(viewer)?;
    let instead = match viewer.files.is_visitor() {
        true => format!("{} gives a line that downloads the replay", Always::Save),
        false => format!("{} puts the replay on your clipboard", Files::Copy),
    };
    let refusal = format_args!("This viewer is read-only, so nothing can be saved; {instead}.");
    require(viewer.files.access().may_write(), refusal)
}

/// The open document can be saved, or else downloaded. The host's puzzle has its answer in it.
pub fn keeping(viewer: &Viewer) -> Check {
    if !viewer.files.is_visitor() {
        return writing(viewer);
    }
    replay_in_sight(viewer)?;
    let owes_an_answer = viewer.sharing.is_trying_the_puzzle(&viewer.stage);
    require(!owes_an_answer, "You can download this puzzle once it is solved or shown.")
}

/// What this viewer opens is remembered.
pub fn own_history(viewer: &Viewer) -> Check {
    require(viewer.recent.is_some(), "This viewer has no start screen.")
}

/// There is a shell to go back to, and nobody depends on this viewer.
pub fn shell(viewer: &Viewer) -> Check {
    let refusal = format_args!("A read-only viewer can't be suspended; {} quits.", Always::Quit);
    require(viewer.files.access().may_write(), refusal)?;
    require(!viewer.sharing.is_host(), "Not while sharing: your visitors' screens would freeze.")
}

pub fn future(viewer: &Viewer) -> Check {
    viewer.stage.check_future_is_shown()
}

pub fn animal(viewer: &Viewer) -> Check {
    require(viewer.stage.world().has_animals(), "No animal is out.")
}

pub fn lucky_turn(viewer: &Viewer) -> Check {
    let refusal =
        format_args!("This is for a bounce or a turn that Why? ({}) puts down to luck.", Look::Why);
    require(viewer.stage.lucky_turn().is_some(), refusal)
}

pub fn release(viewer: &Viewer) -> Check {
    let has_one = viewer.stage.release_near(u32::MAX).is_some();
    require(has_one, "No animal has been released yet, so there is nothing to try again.")
}

pub fn worm(viewer: &Viewer) -> Check {
    let has_one = viewer.stage.world().worms().iter().any(|worm| worm.is_alive());
    require(has_one, "There is no worm to aim at; place one first.")
}

pub fn todays_physics(viewer: &Viewer) -> Check {
    let refusal = "This older replay has no scheme, mines or drums. Upgrade it first, in the menu.";
    require(!viewer.stage.replay().rules.is_older(), refusal)
}

pub fn has_played_among_worms(viewer: &Viewer) -> bool {
    let world = viewer.stage.world();
    world.released() > 0 && !world.worms().is_empty()
}

pub fn other_tries(viewer: &Viewer) -> Check {
    require(viewer.stage.document().tries().len() > 1, "There is no other try yet.")
}

pub fn goal(viewer: &Viewer) -> Check {
    let refusal = format_args!("This replay is no puzzle; {} makes it one.", Edit::Goal(None));
    require(viewer.stage.replay().goal.is_some(), refusal)
}

pub fn older_physics(viewer: &Viewer) -> Check {
    require(viewer.stage.replay().rules.is_older(), "This replay has today's physics already.")
}

/// Drafts are kept only where files may be written.
pub fn drafts(viewer: &Viewer) -> Check {
    require(viewer.files.access().may_write(), NO_DRAFT)
}

pub fn server(viewer: &Viewer) -> Check {
    let has_one = viewer.sharing.link().is_some();
    require(has_one, "There is no link to give until this viewer is shared.")
}

pub fn host(viewer: &Viewer) -> Check {
    let has_one = viewer.sharing.has_a_host();
    require(has_one, "There is no host to follow: this is for visitors under --share.")
}

/// This viewer can start a server.
pub fn door(viewer: &Viewer) -> Check {
    require(viewer.sharing.has_a_door(), "Only its owner can share this viewer.")
}

pub fn hosting(viewer: &Viewer) -> Check {
    require(viewer.sharing.is_host(), "This viewer isn't shared.")
}

pub fn class(viewer: &Viewer) -> Check {
    let has_a_puzzle = viewer.sharing.class.borrow().puzzle.is_some();
    require(has_a_puzzle, "There are no results until you share a puzzle.")
}

pub fn can_undo(viewer: &Viewer) -> bool {
    viewer.stage.document().undo_steps() > 0
}

pub fn can_redo(viewer: &Viewer) -> bool {
    viewer.stage.document().can_redo()
}

pub fn has_old_draft(viewer: &Viewer) -> bool {
    viewer.files.has_old_draft()
}

pub fn has_other_networks(viewer: &Viewer) -> bool {
    viewer.sharing.card.as_ref().is_some_and(|card| card.has_other_ways())
}

pub fn has_long_work(viewer: &Viewer) -> bool {
    viewer.tasks.long_running(viewer.stage.playback.now()).is_some()
}

pub fn is_astray(viewer: &Viewer) -> bool {
    viewer.sharing.is_astray(&viewer.stage)
}

pub fn is_outside_the_class(viewer: &Viewer) -> bool {
    viewer.modes.active_as::<ClassPanel>().is_none()
}

pub fn is_aiming(viewer: &Viewer) -> bool {
    viewer.stage.focus().aimed().is_some()
}

pub fn is_not_aiming(viewer: &Viewer) -> bool {
    !is_aiming(viewer)
}

fn is_a_herd(release: Release) -> bool {
    release.kind.largest_herd() > 1
}

pub fn aims_a_herd(viewer: &Viewer) -> bool {
    viewer.stage.focus().aimed().is_some_and(is_a_herd)
}

pub fn aims_one_that_turns(viewer: &Viewer) -> bool {
    viewer.stage.focus().aimed().is_some_and(|aim| can_turn(aim.kind))
}

fn selected_release(viewer: &Viewer) -> Option<Release> {
    viewer.modes.active_as::<InputList>()?.selected_release(&viewer.stage)
}

pub fn selects_a_release(viewer: &Viewer) -> bool {
    selected_release(viewer).is_some()
}

pub fn selects_a_herd(viewer: &Viewer) -> bool {
    selected_release(viewer).is_some_and(is_a_herd)
}

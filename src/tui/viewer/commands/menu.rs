//! Opening the menu and the help.

use std::rc::Rc;

use crate::tui::keys::{self, Always, MenuHeading};
use crate::tui::layers::help::Help;
use crate::tui::layers::menu::Menu;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::viewer::Viewer;

/// The menu of all that can act now.
fn menu(viewer: &Viewer) -> Menu {
    let contexts = viewer.contexts();
    let items = keys::entries(&contexts).flat_map(|entry| &entry.menu);
    let offered = items.filter(|item| viewer.is_offered(&item.command, &contexts)).collect();
    Menu::new(contexts, offered, viewer.files.access().clone(), Rc::clone(&viewer.history))
}

pub fn open(viewer: &mut Viewer) -> CommandResult {
    // The help sends people to the menu, and means that of the mode beneath it.
    if viewer.in_charge::<Help>().is_ok() {
        return Ok(Step::run(Always::Menu).after_closing());
    }
    Ok(Step::open(menu(viewer)))
}

/// Opens the small menu of the items that share one entry.
pub fn open_choices(viewer: &mut Viewer, heading: MenuHeading) -> CommandResult {
    Ok(Step::open(menu(viewer).only(heading)))
}

pub fn help(viewer: &mut Viewer) -> CommandResult {
    Ok(Step::open(Help::new(viewer.modes.active().contexts(&viewer.stage))))
}

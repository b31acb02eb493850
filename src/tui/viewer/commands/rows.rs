//! Moving in a list, whichever mode or layer has it.

use crate::tui::keys::argument::RowMove;
use crate::tui::layers::{CommandResult, RowClick, Step};
use crate::tui::viewer::Viewer;

pub fn select(viewer: &mut Viewer, row: RowMove) -> CommandResult {
    let stage = &viewer.stage;
    let list = match viewer.layers.last_mut() {
        Some(layer) => layer.list(),
        None => viewer.modes.active_mut().list(),
    };
    let list = list.ok_or("There is no list here.")?;
    let (selected, length) = list.place(stage)?;
    let Some(index) = row.from(selected, length) else {
        return Ok(Step::Stay);
    };
    let step = list.select(stage, index);
    let command = match list.on_click() {
        _ if !matches!(row, RowMove::Clicked(_)) => return Ok(step),
        RowClick::Runs(command) => command,
        RowClick::RunsOnceSelected(command) if selected == Some(index) => command,
        RowClick::RunsOnceSelected(_) | RowClick::OnlySelects => return Ok(step),
    };
    viewer.gestures.ignore_second_click();
    Ok(step.then(Step::Run(command)))
}

//! Editing the line of the menu or of a prompt.

use tui_input::InputRequest;

use crate::tui::keys::argument::Way;
use crate::tui::layers::{CommandResult, Layer, Step, TextBox};
use crate::tui::viewer::Viewer;

fn text_box(layers: &mut [Box<dyn Layer>]) -> CommandResult<&mut dyn TextBox> {
    Ok(layers.last_mut().and_then(|layer| layer.text_box()).ok_or("Nothing is being typed.")?)
}

pub fn accept(viewer: &mut Viewer) -> CommandResult {
    text_box(&mut viewer.layers)?.accept()
}

pub fn complete(viewer: &mut Viewer, way: Way) -> CommandResult {
    let text_box = text_box(&mut viewer.layers)?;
    let typed = text_box.line().text().to_owned();
    let lines = text_box.completions(&viewer.stage, &typed);
    text_box.line().complete(way, lines);
    text_box.text_changed();
    Ok(Step::Stay)
}

pub fn edit(viewer: &mut Viewer, request: InputRequest) -> CommandResult {
    let text_box = text_box(&mut viewer.layers)?;
    if text_box.line().edit(request) {
        text_box.text_changed();
    }
    Ok(Step::Stay)
}

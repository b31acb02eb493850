//! Going from one replay to another.

use crate::file::Kind;
use crate::replay::Source;
use crate::tui::keys::Always;
use crate::tui::layers::library::Library;
use crate::tui::layers::{CommandResult, Next, Step};
use crate::tui::stage::Stage;

const NOT_FOUND: &str = "there is no such file, folder or bundled name";

/// A folder opens as the list.
pub fn by_name(library: &mut Library, stage: &Stage, name: &str) -> CommandResult {
    let source = match library.access().find(name) {
        Some(folder) if folder.kind == Kind::Folder => {
            let folder = library.access().real_path(&folder.path).map_err(|_| NOT_FOUND)?;
            library.look_at(stage.open_document().provenance());
            library.enter_folder(folder);
            return Ok(Step::run(Always::Open(None)));
        }
        Some(file) => Source::of_file(&file.path),
        None => Source::bundled(name.as_ref()).ok_or(NOT_FOUND)?,
    };
    Ok(Step::leave_for(Next::Open(source)))
}

/// Starts a new shot on the map with that name, or else on the one on show.
pub fn new_shot(library: &Library, stage: &Stage, name: Option<&str>) -> CommandResult {
    let Some(name) = name else {
        return Ok(Step::leave_for(Next::RecordOn(stage.document().new_shot().into())));
    };
    let file = library.access().find(name).filter(|found| found.kind != Kind::Folder);
    let source =
        file.map(|file| Source::of_file(&file.path)).or_else(|| Source::bundled(name.as_ref()));
    Ok(Step::leave_for(Next::Record(source.ok_or("there is no such map")?)))
}

/// Opens the replay `by` places on in the list.
pub fn neighbour(library: &mut Library, stage: &Stage, by: isize) -> CommandResult {
    let end = if by > 0 { "last" } else { "first" };
    let source = library.select_neighbour(by, stage.open_document().provenance());
    Ok(Step::leave_for(Next::Open(source.ok_or(format!("This is the {end} replay in the list."))?)))
}

pub fn play_all(library: &mut Library, stage: &Stage) -> CommandResult {
    let first = library.selected_replay(stage.open_document().provenance());
    let first = first.ok_or("Select the replay to start from in the list.")?;
    library.plays_through = true;
    library.is_behind_the_viewer = true;
    Ok(Step::leave_for(Next::Open(first)))
}

/// A replay has played to its end.
pub fn play_on(library: &mut Library, stage: &Stage) -> Step {
    let is_busy =
        stage.playback.is_open_ended() || stage.has_scratch() || stage.document().is_unsaved();
    if !library.plays_through || is_busy {
        return Step::Stay;
    }
    neighbour(library, stage, 1).unwrap_or_else(|_| {
        library.plays_through = false;
        Step::say("That was the last one in the list.")
    })
}

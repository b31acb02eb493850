//! Going from one replay to another, and leaving.

use std::rc::Rc;

use crate::analysis::next_turn;
use crate::document::Provenance;
use crate::drill::Drill;
use crate::file::{self, FileKind};
use crate::replay::Source;
use crate::tui::keys::argument::FileName;
use crate::tui::keys::{Always, Answer, Edit};
use crate::tui::layers::list::ReplayList;
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::start::StartScreen;
use crate::tui::layers::{CommandResult, Next, SharedRecord, Step};
use crate::tui::modes::practice::{CourseList, Drills, PuzzleRun, go_on_with_the_course};
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::{Request, Viewer};

const NOT_FOUND: &str = "there is no such file, folder or bundled name";

/// What the mode shows before it is left, unless that or something else covers it already.
fn farewell(viewer: &Viewer) -> Option<Step> {
    viewer.modes.active().farewell().filter(|_| viewer.layers.is_empty())
}

/// With no name it opens the list, or closes it. A folder opens as the list.
pub fn open(viewer: &mut Viewer, name: Option<FileName>) -> CommandResult {
    let Some(FileName(name)) = name else {
        if let Ok((list, _)) = viewer.in_charge::<ReplayList>() {
            return Ok(list.close());
        }
        return Ok(farewell(viewer).unwrap_or_else(|| open_list(viewer)));
    };
    let found = viewer.files.access().find(&name);
    let source = match found {
        Some(folder) if folder.kind == FileKind::Folder => {
            let folder = viewer.files.access().real_path(&folder.path).map_err(|_| NOT_FOUND)?;
            viewer.library.borrow_mut().look_at(viewer.stage.open_document().provenance());
            viewer.library.borrow_mut().enter_folder(folder);
            return Ok(open_list(viewer));
        }
        Some(file) => Source::of_file(&file.path),
        None => Source::bundled(name.as_ref()).ok_or(NOT_FOUND)?,
    };
    Ok(Step::leave_for(Next::Open(source)))
}

fn open_list(viewer: &Viewer) -> Step {
    Step::open(ReplayList::new(
        Rc::clone(&viewer.library),
        record(viewer),
        viewer.files.opener(),
        &viewer.stage,
    ))
}

pub fn start_screen(viewer: &mut Viewer) -> CommandResult {
    if let Some(farewell) = farewell(viewer) {
        return Ok(farewell);
    }
    let recent = viewer.recent.as_mut().ok_or("This viewer has no start screen.")?;
    let is_first = recent.has_seen_nothing();
    let screen =
        StartScreen::new(recent.list(), record(viewer), viewer.files.has_old_draft(), is_first);
    viewer.library.borrow_mut().is_behind_the_viewer = false;
    Ok(Step::open(screen))
}

/// Starts a new shot on the map with that name, or else on the one on show.
pub fn new_shot(viewer: &mut Viewer, name: Option<FileName>) -> CommandResult {
    let Some(FileName(name)) = name else {
        return Ok(Step::leave_for(Next::RecordOn(viewer.stage.document().new_shot().into())));
    };
    let file = viewer.files.access().find(&name).filter(|found| found.kind != FileKind::Folder);
    let source =
        file.map(|file| Source::of_file(&file.path)).or_else(|| Source::bundled(name.as_ref()));
    Ok(Step::leave_for(Next::Record(source.ok_or("there is no such map")?)))
}

pub fn next_turn(viewer: &mut Viewer) -> CommandResult {
    let stage = &viewer.stage;
    stage.check_caught_up()?;
    let timeline = stage.timeline().clone();
    let world = stage.world().clone();
    let task = Task::new(Work::Searching, move |job| {
        let end = next_turn::end_of_shot(&timeline, &world, job);
        TaskOutcome::NextTurn(next_turn::after(timeline.replay(), &end).into())
    });
    Ok(Step::Start(task.sized_by(stage)))
}

/// What a new shot asks before it is aimed: who shoots in a next turn, or whether the mission beside
/// its picture is wanted.
pub fn first_step(provenance: &Provenance) -> Step {
    if provenance.is_next_turn() {
        return Step::run(Edit::Worm(None));
    }
    let Some(script) = provenance.mission_beside() else {
        return Step::Stay;
    };
    let name = file::shown(script.file_name().unwrap_or_default());
    let text =
        format!("This picture is only the land. {name} has its worms, mines and scheme too.");
    let open = Step::leave_for(Next::Record(Source::of_file(script)));
    let question = QuestionBox::new("This is a mission's picture", text)
        .or(&[Answer::Accept, Answer::Yes], "Open the mission", open)
        .or(&[Answer::No], "Only the land", Step::Stay);
    Step::open(question)
}

pub fn next(viewer: &mut Viewer) -> CommandResult {
    neighbour(viewer, 1).ok_or("This is the last replay in the list.".into())
}

pub fn previous(viewer: &mut Viewer) -> CommandResult {
    neighbour(viewer, -1).ok_or("This is the first replay in the list.".into())
}

/// Opens the replay `by` places on in the list, if there is one.
fn neighbour(viewer: &Viewer, by: isize) -> Option<Step> {
    let open = viewer.stage.open_document().provenance();
    let source = viewer.library.borrow_mut().select_neighbour(by, open)?;
    Some(Step::leave_for(Next::Open(source)))
}

pub fn play_all(viewer: &mut Viewer) -> CommandResult {
    let mut library = viewer.library.borrow_mut();
    let first = library.selected_replay(viewer.stage.open_document().provenance());
    let first = first.ok_or("Select the replay to start from in the list.")?;
    library.plays_through = true;
    library.is_behind_the_viewer = true;
    Ok(Step::leave_for(Next::Open(first)))
}

/// A replay has played to its end. If the whole list is being played, the next one follows.
pub fn play_on(viewer: &Viewer) -> Step {
    let stage = &viewer.stage;
    let is_busy =
        stage.playback.is_open_ended() || stage.has_scratch() || stage.document().is_unsaved();
    if !viewer.library.borrow().plays_through || is_busy {
        return Step::Stay;
    }
    neighbour(viewer, 1).unwrap_or_else(|| {
        viewer.library.borrow_mut().plays_through = false;
        Step::say("That was the last one in the list.")
    })
}

fn record(viewer: &Viewer) -> SharedRecord {
    Rc::clone(&viewer.progress.record)
}

pub fn puzzle(viewer: &mut Viewer) -> CommandResult {
    let record = record(viewer);
    viewer.enter_afresh(|_, stage| PuzzleRun::start(record, stage))
}

pub fn drill(viewer: &mut Viewer, drill: Option<Drill>) -> CommandResult {
    let record = record(viewer);
    // Under the drill there may be only one of its own rounds, or a replay that nobody chose.
    let is_adrift = viewer.modes.way_back().is_some()
        || viewer.recent.as_ref().is_some_and(|recent| recent.has_seen_nothing());
    let home = if viewer.recent.is_some() { Always::Start } else { Always::Open(None) };
    let page = viewer.layers.iter().rev().find_map(|layer| layer.way_back());
    let way_out = page.or(is_adrift.then(|| home.into()));
    viewer.enter(|mode, stage| Drills::open(mode, stage, record, drill, way_out))
}

pub fn stars(viewer: &mut Viewer) -> CommandResult {
    Ok(farewell(viewer).unwrap_or_else(|| Step::open(CourseList::new(record(viewer), None))))
}

pub fn course(viewer: &mut Viewer) -> CommandResult {
    Ok(go_on_with_the_course(&viewer.progress.record, None))
}

pub fn recover(viewer: &mut Viewer) -> CommandResult {
    Ok(viewer.files.offer_draft())
}

pub fn follow(viewer: &mut Viewer) -> CommandResult {
    if viewer.sharing.is_trying_the_puzzle(&viewer.stage) {
        return Err("You can follow the host once this puzzle is solved or shown.".into());
    }
    Ok(Step::leave_for(Next::Follow))
}

pub fn stop_work(viewer: &mut Viewer) -> CommandResult {
    let kind = viewer.tasks.stoppable().ok_or("Nothing is being worked out.")?;
    viewer.tasks.stop(kind);
    Ok(Step::Say(format!("Stopped {}.", kind.name())))
}

/// Stops the latest thing that the user is waiting for; with none, goes back a step.
pub fn stop_or_go_back(viewer: &mut Viewer) -> CommandResult {
    Ok(if viewer.tasks.stoppable().is_some() {
        stop_work(viewer)?
    } else if viewer.files.disk.stop_saving() {
        Step::say("Stopped saving.")
    } else if viewer.files.shows_banner(&viewer.stage, viewer.modes.active()) {
        viewer.files.dismiss_banner();
        Step::Say(format!("It is kept; {} recovers it.", Always::Recover))
    } else if let Some(command) = viewer.modes.way_back() {
        Step::Run(command.clone())
    } else if viewer.library.borrow().is_behind_the_viewer {
        Step::run(Always::Open(None))
    } else if viewer.recent.as_ref().is_some_and(|recent| recent.has_been_listed()) {
        Step::run(Always::Start)
    } else {
        Step::Say(format!("There is nothing to go back to; {} quits.", Always::Quit))
    })
}

pub fn quit(viewer: &mut Viewer) -> CommandResult {
    Ok(farewell(viewer).unwrap_or(Step::leave_for(Next::Quit)))
}

pub fn suspend(viewer: &mut Viewer) -> CommandResult {
    viewer.requests.push_back(Request::Suspend);
    Ok(Step::Pause)
}

pub fn redraw(viewer: &mut Viewer) -> CommandResult {
    viewer.requests.push_back(Request::Redraw);
    Ok(Step::Stay)
}

//! Taking work out of the viewer: to a file, or to the clipboard.

use std::path::PathBuf;

use crate::export::{Export, ExportFormat, FrameSpan};
use crate::file::{self, Access, Replace, shown};
use crate::job::Progress;
use crate::puzzle::{Puzzle, without_answer};
use crate::replay::{Copied, MapSource, Replay, to_checked_ron, to_clipboard};
use crate::timeline::Timeline;
use crate::tui::keys::argument::{ExportTo, FileName};
use crate::tui::keys::{Always, Answer, Files};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Exported, FileStep, Next, Step};
use crate::tui::stage::Stage;
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::Viewer;
use crate::tui::viewer::files::whereabouts;

/// mosh cuts a longer copy short, and other terminals have their own limits.
const SAFE_COPY_BYTES: usize = 12_000;
/// Writing out more would take a large part of a visitor's memory.
const MOST_INPUTS_A_VISITOR_COPIES: usize = 50_000;

pub fn save(viewer: &mut Viewer) -> CommandResult {
    let step = if viewer.files.is_visitor() { FileStep::Download } else { FileStep::Save };
    Ok(Step::File(step(Next::Stay)))
}

pub fn save_as(_: &mut Viewer, name: Option<FileName>) -> CommandResult {
    Ok(Step::File(match name {
        Some(FileName(name)) => FileStep::SaveUnder(name, Next::Stay),
        None => FileStep::AskForAName(Next::Stay),
    }))
}

pub fn copy(viewer: &mut Viewer) -> CommandResult {
    let stage = &viewer.stage;
    let inputs: usize = stage.document().tries().iter().map(|try_| try_.inputs.len()).sum();
    if viewer.files.is_visitor() && inputs > MOST_INPUTS_A_VISITOR_COPIES {
        return Err(format!("This replay is too long to copy; {} downloads it.", Always::Save));
    }
    let replay = stage.document().to_send();
    Ok(Step::Start(Task::new(Work::Copying, move |job| {
        copied(replay, job)
            .unwrap_or_else(|error| TaskOutcome::Warn(format!("Not copied: {}.", error.summary())))
    })))
}

fn copied(replay: Replay, job: &Progress) -> file::Result<TaskOutcome> {
    let Copied { text, dropped_colours } = to_clipboard(&replay, SAFE_COPY_BYTES, job)?;
    let mut remarks = String::new();
    if dropped_colours {
        remarks += " The map's colours would make it too long, so they are left out.";
    }
    if text.len() > SAFE_COPY_BYTES {
        remarks += " Some terminals cut that much short or drop it, so check that it is this replay, and whole.";
    }
    let kilobytes = text.len().div_ceil(1000);
    let said = format!(
        "Sent to your clipboard, if your terminal allows that ({kilobytes} kB). Paste it into a .ron file.{remarks}"
    );
    Ok(TaskOutcome::Copied(text, said))
}

pub fn export(viewer: &mut Viewer, to: ExportTo) -> CommandResult {
    check_none_is_running(viewer)?;
    let playback = &viewer.stage.playback;
    let extension = match to {
        ExportTo::File(FileName(name)) => return write(viewer, Exported::Replay, &name),
        ExportTo::Ask(extension) => extension,
    };
    check_it_moves(&viewer.stage, extension)?;
    let advice = match extension {
        "png" => "A picture of this frame.",
        "ron" => "The replay, with its map inside.",
        _ if playback.clock().repeat().frames(playback.end()).is_some() => "The loop.",
        _ => "The whole try, from start to end.",
    };
    Ok(ask_for_a_name(viewer, extension, advice, |name| Files::Export(ExportTo::File(name))))
}

pub fn land(viewer: &mut Viewer, name: Option<FileName>) -> CommandResult {
    check_none_is_running(viewer)?;
    let Some(FileName(name)) = name else {
        let advice = "The land as it is on this frame: a .png or a .txt.";
        return Ok(ask_for_a_name(viewer, "png", advice, |name| Files::Land(Some(name))));
    };
    write(viewer, Exported::Land, &name)
}

fn check_it_moves(stage: &Stage, extension: &str) -> CommandResult<()> {
    let is_still = stage.replay().inputs.is_empty()
        && stage.playback.last_frame() == 0
        && stage.ghosts.list().is_empty();
    if is_still && matches!(extension, "gif" | "cast") {
        return Err("Nothing happens in this try yet. Release an animal first.".into());
    }
    Ok(())
}

fn check_none_is_running(viewer: &Viewer) -> CommandResult<()> {
    if viewer.tasks.is_running(Work::Exporting) {
        return Err("Another export is still running.".into());
    }
    Ok(())
}

/// Asks for the name of a file with that extension, and then runs `command` with it.
fn ask_for_a_name(
    viewer: &Viewer,
    extension: &'static str,
    advice: &str,
    command: fn(FileName) -> Files,
) -> Step {
    let accept = move |name: &str| {
        let has_extension = file::typed_path(name).extension().is_some();
        let name = if has_extension { name.into() } else { format!("{name}.{extension}") };
        Ok(Step::run(command(FileName(name))))
    };
    let suggestion = shown(viewer.stage.document().provenance().suggested_name(extension));
    Prompt::new("Export to", advice, accept).for_a_file(suggestion, viewer.files.access()).open()
}

/// Checks the name, and asks before replacing a file.
fn write(viewer: &Viewer, what: Exported, name: &str) -> CommandResult {
    let stage = &viewer.stage;
    let access = viewer.files.access();
    let path = file::typed_path(name);
    let is_known = ExportFormat::of(&path).is_some() || file::extension(&path) == "ron";
    if what == Exported::Replay && !is_known {
        return Err("the name must end in .html, .gif, .png, .cast or .ron".into());
    }
    check_it_moves(stage, &file::extension(&path))?;
    if matches!(&stage.replay().map, MapSource::File(map) if file::is_same_file(map, &path)) {
        return Err("That is this replay's own map.".into());
    }
    file::check_writable(&path, Replace::IfThere)
        .map_err(|error| format!("{}.", error.summary()))?;
    if !access.is_file(&path) {
        return Ok(Step::Export(what, path, Replace::Never));
    }
    let question = QuestionBox::new("Replace the file?", format!("{} exists.", shown(&path)));
    let replace = Step::Export(what, path, Replace::IfThere);
    Ok(Step::open(question.or(&[Answer::Yes], "Replace it", replace)))
}

/// What the screen has, as an export in that format.
fn export_of(stage: &Stage, format: ExportFormat) -> Export {
    // A page is for sending round, so a puzzle's keeps its answer back even from its setter.
    let document = stage.document();
    let shows_answer = document.shown_try().name == document.main_try().name
        && Puzzle::of(stage.replay()).is_some();
    if format == ExportFormat::Page && shows_answer {
        return Export::new(Timeline::new(without_answer(stage.replay())));
    }
    let looped = stage.playback.clock().repeat().frames(stage.playback.end());
    let frames = match (format, looped) {
        (ExportFormat::Png, _) => FrameSpan::One(stage.playback.clock().frame()),
        (_, Some(looped)) => FrameSpan::Between(*looped.start(), *looped.end()),
        (_, None) => FrameSpan::ALL,
    };
    let ghosts = stage.ghosts.list().iter();
    Export {
        frames,
        shows_why: stage.viewport.shows_why(),
        pinned: stage.viewport.pinned(),
        ghosts: ghosts.map(|ghost| (ghost.try_.name.clone(), ghost.timeline().clone())).collect(),
        follower: Some(stage.viewport.follower().clone()),
        ..Export::new(stage.timeline().clone())
    }
}

pub fn exporting(
    stage: &Stage,
    access: Access,
    what: Exported,
    path: PathBuf,
    replace: Replace,
) -> Task {
    let pictures = ExportFormat::of(&path).map(|format| export_of(stage, format));
    let replay = stage.document().to_send();
    let world = stage.world().clone();
    Task::new(Work::Exporting, move |job| {
        let warnings = match (what, pictures) {
            (Exported::Land, _) => replay.save_land(world.terrain(), &path, replace, &access),
            (Exported::Replay, Some(pictures)) => pictures.write(&path, replace, job),
            (Exported::Replay, None) => to_checked_ron(&replay.packed(), &path, job)
                .and_then(|text| file::write(&path, replace, text.as_bytes()))
                .map(|()| Vec::new()),
        };
        match warnings {
            Ok(warnings) if warnings.is_empty() => {
                TaskOutcome::Say(format!("Exported {}.{}", shown(&path), whereabouts(&path)))
            }
            Ok(warnings) => TaskOutcome::Warn(format!(
                "Exported {}, but {}.",
                shown(&path),
                warnings.join("; ")
            )),
            Err(error) => TaskOutcome::Warn(format!("Not exported: {}.", error.summary())),
        }
    })
}

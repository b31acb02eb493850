//! The camera, the overlays and the settings.

use crate::file::count;
use crate::tui::keys::Edit;
use crate::tui::keys::argument::Zooming;
use crate::tui::keys::input::Arrow;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::ViewChange;
use crate::tui::viewer::{Viewer, close_up};
use crate::tui::widgets::layout::CloseUp;

/// How many frames a cell of the timeline can stand for, short of the whole replay.
const SCALES: [u32; 8] = [1, 2, 5, 20, 100, 500, 2500, 20_000];

pub fn panel(viewer: &mut Viewer) -> CommandResult {
    viewer.stage.settings.hides_panel ^= true;
    Ok(Step::Stay)
}

/// The user's choice holds in every mode, until it is what the mode would have anyway.
pub fn close_up(viewer: &mut Viewer) -> CommandResult {
    let window = viewer.screen.layout().window;
    let is_usual = close_up::usual(&viewer.stage, viewer.modes.active(), window) != CloseUp::Hidden;
    let chosen = &mut viewer.stage.settings.shows_close_up;
    let shows = !chosen.unwrap_or(is_usual);
    *chosen = (shows != is_usual).then_some(shows);
    Ok(Step::say(if shows { "The close-up is on." } else { "The close-up is off." }))
}

pub fn numbers(viewer: &mut Viewer) -> CommandResult {
    viewer.stage.settings.shows_numbers ^= true;
    Ok(Step::Stay)
}

pub fn plain(viewer: &mut Viewer) -> CommandResult {
    viewer.stage.settings.is_plain ^= true;
    Ok(Step::Stay)
}

pub fn glyphs(viewer: &mut Viewer) -> CommandResult {
    let settings = &mut viewer.stage.settings;
    settings.glyphs = settings.glyphs.next();
    Ok(Step::Say(format!("Drawing in {}.", settings.glyphs.name())))
}

pub fn hide(viewer: &mut Viewer) -> CommandResult {
    let settings = &mut viewer.stage.settings;
    settings.hides_future ^= true;
    Ok(if settings.hides_future {
        Step::Say(format!("The future is hidden. {} tries again with new luck.", Edit::Retry))
    } else {
        Step::say("The future is on show again.")
    })
}

pub fn why(viewer: &mut Viewer) -> CommandResult {
    Ok(Step::View(ViewChange::ShowWhy(!viewer.stage.viewport.shows_why())))
}

pub fn fan(viewer: &mut Viewer) -> CommandResult {
    let shows = !viewer.stage.viewport.shows_fan();
    let change = Step::View(ViewChange::ShowFan(shows));
    if shows && viewer.stage.featured().is_none() {
        let said = "Where an animal might go will show once one is out.";
        return Ok(change.then(Step::say(said)));
    }
    Ok(change)
}

pub fn follow(_: &mut Viewer) -> CommandResult {
    Ok(Step::View(ViewChange::Reframe))
}

pub fn pan(viewer: &mut Viewer, arrow: Arrow) -> CommandResult {
    let view = viewer.stage.viewport.view();
    let (right, down) = arrow.delta();
    let right = right * view.zoom.px_in(view.size.width / 4);
    let down = down * view.zoom.px_in(view.size.height / 4);
    Ok(Step::View(ViewChange::Pan(right, down)))
}

pub fn zoom(viewer: &mut Viewer, zooming: Zooming) -> CommandResult {
    let stage = &viewer.stage;
    let now = stage.viewport.view().zoom;
    let change = match zooming {
        Zooming::In => ViewChange::Zoom(now.closer(), None),
        Zooming::Out => ViewChange::Zoom(now.further(), None),
        Zooming::All => ViewChange::WholeMap,
    };
    let mut tried = stage.viewport.clone();
    tried.change(change, stage.world(), stage.focus());
    let said = if tried.view().zoom == now {
        Step::Say(format!("{now} is as far as the zoom goes."))
    } else {
        Step::Stay
    };
    Ok(Step::View(change).then(said))
}

pub fn select_next(viewer: &mut Viewer) -> CommandResult {
    let animals = viewer.stage.world().animals();
    let current = viewer.stage.subject().map(|animal| animal.id);
    let next = animals.iter().find(|animal| Some(animal.id) > current).or(animals.first());
    let select = Step::View(ViewChange::Select(next.map(|animal| animal.id)));
    let said = if animals.len() == 1 { Step::say("Only this animal is out.") } else { Step::Stay };
    Ok(select.then(said))
}

pub fn zoom_timeline(viewer: &mut Viewer, zooming: Zooming) -> CommandResult {
    let stage = &viewer.stage;
    let axis = viewer.screen.axis();
    let now = stage.viewport.timeline_scale();
    let columns = u32::from(axis.columns.max(1));
    let whole = (stage.playback.last_frame() + 1).max(if now.is_none() { axis.frames } else { 0 });
    let mut scales =
        SCALES.into_iter().filter(|&scale| scale == 1 || scale * columns * 3 / 2 < whole);
    let scale = match zooming {
        Zooming::In => scales.rfind(|&scale| now.is_none_or(|now| scale < now)).or(now),
        Zooming::Out => now.and_then(|now| scales.find(|&scale| scale > now)),
        Zooming::All => None,
    };
    let said = match scale {
        Some(scale) => format!("Timeline: {} a cell.", count(scale as usize, "frame")),
        None => "Timeline: the whole replay.".into(),
    };
    Ok(Step::View(ViewChange::TimelineScale(scale)).then(Step::Say(said)))
}

//! The camera, the overlays and the settings.

use crate::file::count;
use crate::tui::keys::argument::Zooming;
use crate::tui::keys::{Edit, Look};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Settings, Stage, ViewChange};
use crate::tui::widgets::timeline::Axis;

/// How many frames a cell of the timeline can stand for, short of the whole replay.
const SCALES: [u32; 8] = [1, 2, 5, 20, 100, 500, 2500, 20_000];

/// Returns `None` if the command changes no setting.
pub fn set(settings: &mut Settings, command: &Look) -> Option<Step> {
    match command {
        Look::Panel => settings.hides_panel ^= true,
        Look::Numbers => settings.shows_numbers ^= true,
        Look::Plain => settings.is_plain ^= true,
        Look::Glyphs => {
            settings.glyphs = settings.glyphs.next();
            return Some(Step::Say(format!("Drawing in {}.", settings.glyphs.name())));
        }
        Look::Hide => {
            settings.hides_future ^= true;
            let hidden =
                format!("The future is hidden. {} tries again with new luck.", Edit::Retry);
            let said = if settings.hides_future { &hidden } else { "The future is on show again." };
            return Some(Step::say(said));
        }
        _ => return None,
    }
    Some(Step::Stay)
}

pub fn run(stage: &Stage, command: &Look, axis: Axis) -> CommandResult {
    let viewport = &stage.viewport;
    let view = viewport.view();
    Ok(match *command {
        Look::Zoom(zooming) => zoom(stage, zooming)?,
        Look::Pan(arrow) => {
            let (right, down) = arrow.delta();
            let right = right * view.zoom.px_in(view.size.width / 4);
            let down = down * view.zoom.px_in(view.size.height / 4);
            Step::View(ViewChange::Pan(right, down))
        }
        Look::Camera => Step::View(ViewChange::Reframe),
        Look::Select => select_next(stage),
        Look::Why => Step::View(ViewChange::ShowWhy(!viewport.shows_why())),
        Look::Fan if !viewport.shows_fan() && stage.featured().is_none() => {
            let said = Step::say("Its paths with other luck will show when an animal is out.");
            Step::View(ViewChange::ShowFan(true)).then(said)
        }
        Look::Fan => Step::View(ViewChange::ShowFan(!viewport.shows_fan())),
        Look::Timeline(zooming) => zoom_timeline(stage, zooming, axis),
        Look::Panel | Look::Numbers | Look::Plain | Look::Glyphs | Look::Hide => Step::Pass,
    })
}

fn zoom(stage: &Stage, zooming: Zooming) -> CommandResult {
    let now = stage.viewport.view().zoom;
    let change = match zooming {
        Zooming::In => ViewChange::Zoom(now.closer(), None),
        Zooming::Out => ViewChange::Zoom(now.further(), None),
        Zooming::All => ViewChange::WholeMap,
    };
    let mut tried = stage.viewport.clone();
    tried.change(change, stage.world(), stage.focus());
    let is_the_same = tried.view().zoom == now;
    let said = if is_the_same {
        Step::Say(format!("{now} is as far as the zoom goes."))
    } else {
        Step::Stay
    };
    Ok(Step::View(change).then(said))
}

fn select_next(stage: &Stage) -> Step {
    let animals = stage.world().animals();
    let current = stage.subject().map(|animal| animal.id);
    let next = animals.iter().find(|animal| Some(animal.id) > current).or(animals.first());
    let select = Step::View(ViewChange::Select(next.map(|animal| animal.id)));
    if animals.len() == 1 { select.then(Step::say("Only this animal is out.")) } else { select }
}

fn zoom_timeline(stage: &Stage, zooming: Zooming, axis: Axis) -> Step {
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
    Step::View(ViewChange::TimelineScale(scale)).then(Step::Say(said))
}

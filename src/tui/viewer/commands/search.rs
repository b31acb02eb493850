//! Going to a frame that has to be looked for.

use crate::analysis::{EventWindow, search};
use crate::timeline::{Highlight, Timeline};
use crate::tui::keys::Play;
use crate::tui::keys::argument::Way;
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::record::{Recording, tell_of_reversal};
use crate::tui::stage::Stage;
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::Viewer;
use crate::tui::widgets::text::clipped;

pub fn find(viewer: &mut Viewer, text: Option<String>) -> CommandResult {
    let Some(text) = text else {
        let next = Play::Match(Way::On);
        let advice = format!(
            "words of an event or a caption, as in: mole leaps. Then {next} finds the next."
        );
        return Ok(Prompt::ask("Search", advice, Play::Find).open());
    };
    if !text.is_empty() {
        viewer.stage.settings.search = text;
    }
    next_match(viewer, Way::On)
}

pub fn event(viewer: &mut Viewer, way: Way) -> CommandResult {
    check_way(&viewer.stage, way)?;
    Ok(go_to_event(&viewer.stage, way))
}

/// While aiming there is nothing to go to yet, so it tells when the chance would come.
pub fn reversal(viewer: &mut Viewer) -> CommandResult {
    let stage = &viewer.stage;
    let is_recording = viewer.modes.active_as::<Recording>().is_some();
    Ok(match stage.focus().aimed().filter(|_| is_recording) {
        Some(aim) => tell_of_reversal(stage, aim),
        None => go_to_reversal(stage),
    })
}

fn check_way(stage: &Stage, way: Way) -> CommandResult<()> {
    if way == Way::On { stage.check_future_is_shown() } else { Ok(()) }
}

fn searching(stage: &Stage, find: impl FnOnce(&Timeline) -> TaskOutcome + Send + 'static) -> Step {
    let timeline = stage.timeline().clone();
    let task = Task::new(Work::Searching, move |job| find(&timeline.for_job(job)));
    Step::Pause.then(Step::Start(task.sized_by(stage)))
}

fn side(way: Way) -> &'static str {
    if way == Way::On { "after" } else { "before" }
}

fn go_to_event(stage: &Stage, way: Way) -> Step {
    let frame = stage.frame();
    let marks = stage.replay().marks.clone();
    let is_current = !stage.playback.is_outdated() && stage.world().frame() == frame;
    let known = stage.answers.events(stage.playback.playhead()).filter(|_| is_current).cloned();
    searching(stage, move |timeline| {
        let events = known.unwrap_or_else(|| EventWindow::around(timeline, frame).into());
        let found = if way == Way::On {
            let mark = marks.get(marks.partition_point(|mark| mark.frame <= frame));
            events.next_frame(frame).into_iter().chain(mark.map(|mark| mark.frame)).min()
        } else {
            let mark = marks.last_of(|mark| mark.frame < frame);
            events.previous_frame(frame).max(mark.map(|mark| mark.frame))
        };
        match found {
            Some(found) => TaskOutcome::Found(found, None),
            None => TaskOutcome::Say(format!("No event {} this frame.", side(way))),
        }
    })
}

fn go_to_reversal(stage: &Stage) -> Step {
    /// It indexes this much at a time, so that a reversal that comes soon is found soon.
    const STRETCH_FRAMES: u32 = 2000;
    let frame = stage.frame();
    let steered = stage.world().space_goes_to().and_then(|animal| animal.space_effect());
    let none = if steered.is_some_and(|effect| effect.reverses()) {
        "Space reverses it on this very frame. There is no later chance."
    } else {
        "Space reverses nothing after this frame: that takes a skunk or a mole flying back from a bounce."
    };
    searching(stage, move |timeline| {
        loop {
            let indexed = timeline.indexed_up_to();
            match (timeline.next(Highlight::CanReverse, frame + 1), indexed) {
                (Some(found), _) => return TaskOutcome::Found(found, None),
                (None, Some(indexed)) if !timeline.is_cancelled() => {
                    timeline.index_to(indexed + STRETCH_FRAMES)
                }
                (None, _) => return TaskOutcome::Say(none.into()),
            }
        }
    })
}

pub fn next_match(viewer: &mut Viewer, way: Way) -> CommandResult {
    let stage = &viewer.stage;
    check_way(stage, way)?;
    let text = stage.settings.search.clone();
    if text.is_empty() {
        return Err(format!(
            "Nothing has been searched for yet; {} starts a search.",
            Play::Find(None)
        ));
    }
    let frame = stage.frame();
    let marks = stage.replay().marks.clone();
    let other_way = format!("{} looks {} it", Play::Match(way.reversed()), side(way.reversed()));
    let none = format!("No \"{}\" {} this frame; {other_way}.", clipped(&text, 40), side(way));
    Ok(searching(stage, move |timeline| {
        match search(timeline, &marks, &text, frame, way == Way::On) {
            Some((found, said)) => {
                TaskOutcome::Found(found, Some(format!("Frame {found}: {}", clipped(&said, 140))))
            }
            None => TaskOutcome::Say(none),
        }
    }))
}

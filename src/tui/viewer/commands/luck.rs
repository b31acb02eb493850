//! Finding a seed under which a lucky turn goes the other way.

use std::ops::ControlFlow;

use crate::analysis::luck::Toss;
use crate::document::Change;
use crate::job::Progress;
use crate::sim::Event;
use crate::timeline::Timeline;
use crate::tui::keys::Tries;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::Viewer;

/// Keeps the seed that it finds as a try, and shows the moment in it.
pub fn the_other_way(viewer: &mut Viewer) -> CommandResult {
    let stage = &viewer.stage;
    let explained = stage.answers.reason().and_then(|(_, reason)| reason.event);
    let Some(event) = explained else { return Ok(Step::Stay) };
    let timeline = stage.document().timeline().clone();
    let task = Task::new(Work::FindingLuck, move |job| search(&timeline, event, job));
    Ok(Step::Pause.then(Step::Start(task)))
}

fn search(timeline: &Timeline, event: Event, job: &Progress) -> TaskOutcome {
    let mut toss = None;
    timeline.for_job(job).visit(event.frame, |_, events| {
        toss = Toss::all_in(events).filter(|toss| toss.event.animal() == event.animal()).last();
        ControlFlow::Break(())
    });
    let Some((seed, other)) = toss.and_then(|toss| toss.the_other_way(timeline.replay(), job))
    else {
        return TaskOutcome::Warn("No seed was found in which it goes the other way here.".into());
    };
    let does = if other.turned { "turns" } else { "doesn't turn" };
    let said =
        format!("With seed {seed} it {does}. This is a new try; {} lists them.", Tries::Panel);
    TaskOutcome::EditAndGo(Change::OtherLuck(seed), said, other.event.frame)
}

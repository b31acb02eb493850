//! Finding the featured animal's best Spaces.

use crate::analysis::Shot;
use crate::analysis::solve::Solution;
use crate::document::Change;
use crate::file::count;
use crate::job::Progress;
use crate::replay::Try;
use crate::timeline::Timeline;
use crate::tui::keys::Tries;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Featured, release_to_replace};
use crate::tui::task::{Task, TaskOutcome, Work};
use crate::tui::viewer::Viewer;

/// Starts solving, or stops it.
pub fn toggle(viewer: &mut Viewer) -> CommandResult {
    if viewer.tasks.is_running(Work::Solving) {
        viewer.tasks.stop(Work::Solving);
        return Ok(Step::Pause.then(Step::say("Stopped solving.")));
    }
    let stage = &viewer.stage;
    if stage.replay().worms.is_empty() {
        return Err("There is no worm to solve for; place one first.".into());
    }
    let mut timeline = stage.timeline().clone();
    if stage.focus().aimed().is_some()
        && let Some(replaced) = release_to_replace(&timeline, stage.world())
    {
        timeline = timeline.continued(replaced, None);
    }
    let solving = Solving {
        timeline,
        try_: stage.document().shown_try().clone(),
        featured: stage.featured(),
    };
    let task =
        Task::new(Work::Solving, move |job| solving.solve(job).unwrap_or_else(TaskOutcome::Warn));
    Ok(Step::Pause.then(Step::Start(task)))
}

struct Solving {
    timeline: Timeline,
    /// The try on show, of which the timeline may play only a part.
    try_: Try,
    featured: Option<Featured>,
}

impl Solving {
    fn solve(&self, job: &Progress) -> Result<TaskOutcome, String> {
        let shot = match self.featured {
            Some(featured) => featured.resolve(&self.timeline, job).map(|(_, shot)| shot),
            None => Shot::last(&self.timeline.for_job(job), job),
        };
        let shot = shot.ok_or("There is no animal to solve for.")?;
        let who = shot.release().kind.name();
        let none = format!("Nothing scores, whenever Space is pressed for the {who}.");
        Ok(self.outcome(shot.solve(job).ok_or(none)?))
    }

    fn outcome(&self, solution: Solution) -> TaskOutcome {
        let result = solution.words();
        let old = &self.try_.inputs;
        let new = solution.inputs;
        let same = new.common_start(old);
        if same == new.len().max(old.len()) {
            return TaskOutcome::Say(format!("Already the best: {result}."));
        }
        // An aim at the end of a try has no old try to stand beside.
        if matches!(self.featured, Some(Featured::Aimed(..))) && same == old.len() {
            let inputs = new.range(same..new.len()).cloned().collect();
            return TaskOutcome::Edit(
                Change::Record { at: same, inputs },
                format!("Solved and recorded: {result}."),
            );
        }
        let mut said = format!(
            "Solved: {result}. It is a new try beside `{}`; {} lists them.",
            self.try_.name,
            Tries::Panel
        );
        let later = old.len() - self.timeline.inputs().len();
        if later > 0 {
            said += &format!(
                " It lacks the {} that you were recording over.",
                count(later, "later input")
            );
        }
        TaskOutcome::Edit(Change::Add { name: "solved", inputs: new }, said)
    }
}

//! Trying again keeps the try on show, goes back to where the next one starts, and waits.

use crate::document::Change;
use crate::sim::{Action, FRAMES_PER_SECOND, Kind, Release};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Released, Stage, ViewChange};

const NOTHING_TO_TRY: &str = "No animal has been released yet, so there is nothing to try again.";

pub struct Again {
    pub step: Step,
    pub start: TryStart,
}

/// Where a new try starts.
#[derive(Clone, Copy, PartialEq)]
pub struct TryStart {
    pub frame: u32,
    pub release: Release,
    /// How many inputs it starts with.
    pub inputs: usize,
    /// The release has gone too, and is to be aimed again.
    pub aims_again: bool,
}

fn go_back(frame: u32) -> Step {
    Step::View(ViewChange::Select(None)).then(Step::Go(frame))
}

/// The index and the frame of the last Space after that release.
fn last_space(stage: &Stage, released: Released) -> Option<(usize, u32)> {
    let inputs = &stage.replay().inputs;
    let mut later = (released.index..inputs.len()).rev();
    later
        .find(|&index| inputs[index].action == Action::Space)
        .map(|index| (index, inputs[index].frame))
}

/// Goes back to a second before the last Space, without it. `earlier` is where this try started.
pub fn with_same_luck(stage: &Stage, earlier: Option<TryStart>) -> CommandResult<Again> {
    let released = stage.release_near(u32::MAX).ok_or(NOTHING_TO_TRY)?;
    let release = released.release;
    if let Some((at, pressed)) = last_space(stage, released) {
        let frame = pressed.saturating_sub(FRAMES_PER_SECOND).max(released.frame);
        // Going further back at once mustn't keep a try that nobody has played.
        let is_unplayed = earlier.is_some_and(|start| {
            start.inputs == at + 1 && stage.frame() <= start.frame + FRAMES_PER_SECOND
        }) && stage.replay().inputs.len() == at + 1;
        let change =
            if is_unplayed { Change::Remove(at) } else { Change::TryAgain { at, seed: None } };
        let keep = Step::edit(change, "Back before the last Space.");
        let start = TryStart { frame, release, inputs: at, aims_again: false };
        return Ok(Again { step: keep.then(go_back(frame)), start });
    }
    // Someone who let the moment pass wants that moment again, and has made no try to keep.
    let earlier = earlier.filter(|start| start.release == release && start.frame >= released.frame);
    let frame = earlier.map_or(released.frame, |start| start.frame);
    if !matches!(release.kind, Kind::OldWoman | Kind::Cow) && stage.frame() > frame {
        let said =
            Step::say("Back at the start of this try. Try again once more, to change the aim.");
        let inputs = stage.replay().inputs.len();
        let start = TryStart { frame, release, inputs, aims_again: false };
        return Ok(Again { step: go_back(frame).then(said), start });
    }
    let keep = Step::edit(Change::TryAgain { at: released.index, seed: None }, "Aim it again.");
    let start =
        TryStart { frame: released.frame, release, inputs: released.index, aims_again: true };
    Ok(Again { step: keep.then(go_back(released.frame)), start })
}

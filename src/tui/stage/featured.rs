//! The animal that the Space lane, the outcome, the fan and the solver are about.

use crate::analysis::Shot;
use crate::job::Progress;
use crate::sim::{Action, Input, Release};
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Featured {
    Animal(u32),
    /// The one that this input releases or steers.
    OfInput(usize),
    /// One that would be released on this frame.
    Aimed(u32, Release),
}

impl Featured {
    /// Finds a try in which it is released, and its shot there. This is work for a job.
    pub fn resolve(self, timeline: &Timeline, progress: &Progress) -> Option<(Timeline, Shot)> {
        let timeline = timeline.for_job(progress);
        let id = match self {
            Self::Animal(id) => id,
            Self::OfInput(index) => match timeline.inputs().get(index)? {
                Input { action: Action::Release(_), .. } => {
                    return Some((timeline.clone(), Shot::of_input(&timeline, index, progress)?));
                }
                &Input { frame, .. } => {
                    let before = timeline.peek(frame.saturating_sub(1));
                    let then = timeline.peek(frame);
                    let steered =
                        before.space_goes_to().filter(|_| before.released() == then.released());
                    steered.map(|animal| animal.id).or(then.released().checked_sub(1))?
                }
            },
            Self::Aimed(frame, release) => {
                let index = timeline.inputs_up_to(frame);
                let input = Input { frame, action: Action::Release(release) };
                return Self::OfInput(index)
                    .resolve(&timeline.continued(index, Some(input)), progress);
            }
        };
        Some((timeline.clone(), Shot::of(&timeline, id, progress)?))
    }
}

//! Playing something other than the take on show, which leaves the document as it is.

use super::Player;
use crate::replay::{Mark, Replay};
use crate::sim::Input;
use crate::timeline::Timeline;

/// The take on show without its inputs after a frame, while a new one is about to replace them.
pub(super) struct Fork {
    pub frame: u32,
    /// Of the document's timeline.
    pub of_revision: u64,
    pub timeline: Timeline,
}

impl Player {
    /// Stops playing the inputs after `frame`; with `None`, plays them all again.
    pub fn fork_at(&mut self, frame: Option<u32>) {
        let whole = self.document.timeline();
        let of_revision = whole.revision();
        self.fork =
            frame.map(|frame| Fork { frame, of_revision, timeline: whole.forked_at(frame) });
        self.sync_playhead();
    }

    pub fn is_forked(&self) -> bool {
        self.fork.is_some()
    }

    /// The same under another seed. All takes share the replay's, so that stays as it is.
    pub fn practise_from(&mut self, frame: u32, seed: u64) {
        let whole = self.document.timeline();
        let timeline = Timeline::new(Replay { seed, ..whole.forked_at(frame).replay().clone() });
        self.fork = Some(Fork { frame, of_revision: whole.revision(), timeline });
        self.sync_playhead();
    }

    pub fn is_practising(&self) -> bool {
        self.timeline().replay().seed != self.replay().seed
    }

    /// Puts `input` in the place of the practice's inputs from `at` on, and keeps that try as an
    /// automatic take, whose caption has the seed.
    pub fn practise(&mut self, at: usize, input: Input) -> Result<(), String> {
        let Some(Fork { timeline, frame, .. }) = &mut self.fork else {
            return Ok(());
        };
        if input.frame > crate::replay::MAX_FRAME || at >= self.document.limits.inputs {
            return Err("there is no room for another input".into());
        }
        *timeline = timeline.continued(at, Some(input));
        let mut kept = timeline.replay().clone();
        let text = format!("A practice try. `:seed {}` plays it as it went.", kept.seed);
        let place = kept.marks.partition_point(|mark| mark.frame <= *frame);
        kept.marks.splice(place..place, vec![Mark { frame: *frame, text }]);
        self.document.adopt(kept.all_takes());
        self.sync_playhead();
        Ok(())
    }
}

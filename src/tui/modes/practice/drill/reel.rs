//! Stretches of a round, played one after another until the user takes over.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::tui::layers::Step;
use crate::tui::stage::{SeekEpoch, Stage};

pub struct Clip {
    pub frames: RangeInclusive<u32>,
    /// The speed, as a power of two.
    pub speed: i32,
    /// How long its first frame stands still.
    pub hold: Duration,
}

#[derive(Default)]
pub struct Playlist {
    /// The one that is playing comes first.
    clips: VecDeque<Clip>,
    rests_on: u32,
    /// The clock's epoch once the clip has started. Any other means that the user has taken over.
    epoch: Option<SeekEpoch>,
}

impl Playlist {
    pub fn new(clips: impl Into<VecDeque<Clip>>, rests_on: u32) -> Self {
        Self { clips: clips.into(), rests_on, epoch: None }
    }

    pub fn clips_left(&self) -> usize {
        self.clips.len()
    }

    /// The step that starts the first clip, or comes to rest.
    pub fn start(&self) -> Step {
        let Some(clip) = self.clips.front() else {
            return Step::Go(self.rests_on);
        };
        let play = Step::Play(*clip.frames.start());
        Step::All(vec![Step::Speed(clip.speed), play, Step::Hold(clip.hold)])
    }

    /// Returns the step to the next clip, if one has just played to its end.
    pub fn update(&mut self, stage: &Stage) -> Option<Step> {
        let clock = stage.playback.clock();
        if *self.epoch.get_or_insert(clock.epoch()) != clock.epoch() {
            self.clips.clear();
        }
        let is_over = |clip: &mut Clip| !clock.is_playing() || clock.frame() >= *clip.frames.end();
        self.clips.pop_front_if(is_over)?;
        self.epoch = None;
        Some(self.start())
    }
}

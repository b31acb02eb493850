//! Stretches of a round, played one after another until the user takes over.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::tui::player::{Loop, Player};

pub struct Clip {
    pub frames: RangeInclusive<u32>,
    /// As a power of two.
    pub speed: i32,
    /// How long its first frame stands still.
    pub hold: Duration,
}

#[derive(Default)]
pub struct Reel {
    /// The one that is playing first.
    clips: VecDeque<Clip>,
    rests_on: u32,
    /// The clock's. Any other means that the user has paused or jumped.
    stretch: u64,
}

impl Reel {
    pub fn play(player: &mut Player, clips: impl Into<VecDeque<Clip>>, rests_on: u32) -> Self {
        let mut reel = Self { clips: clips.into(), rests_on, stretch: 0 };
        (player.playback.backward, player.playback.repeat) = (false, Loop::Off);
        reel.start_clip(player);
        reel
    }

    pub fn clips_left(&self) -> usize {
        self.clips.len()
    }

    /// Returns whether it has just come to its end, and wasn't stopped.
    pub fn update(&mut self, player: &mut Player) -> bool {
        let playback = &player.playback;
        if playback.stretch() != self.stretch {
            self.clips.clear();
        }
        let is_over =
            |clip: &mut Clip| !playback.is_playing() || playback.frame() >= *clip.frames.end();
        if self.clips.pop_front_if(is_over).is_none() {
            return false;
        }
        self.start_clip(player);
        self.clips.is_empty()
    }

    fn start_clip(&mut self, player: &mut Player) {
        let (playback, now) = (&mut player.playback, player.now);
        match self.clips.front() {
            Some(clip) => {
                playback.set_speed(clip.speed, now);
                playback.play_from(*clip.frames.start(), now + clip.hold);
            }
            None => playback.pause_at(self.rests_on),
        }
        (self.stretch, player.seen) = (playback.stretch(), playback.position());
        player.needs_drawing = true;
        player.sync_playhead();
    }
}

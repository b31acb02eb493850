//! Moving through time.

use super::{Loop, Player, Work};
use crate::replay::MAX_FRAME;
use crate::sim::Blast;
use crate::timeline::{Address, Timeline};

impl Player {
    /// The M of `frame N/M`.
    pub fn last_frame(&self) -> u32 {
        self.end().max(self.world().frame())
    }

    /// Of all that plays, as far as it is known.
    fn end(&self) -> u32 {
        let own = if self.is_forked() {
            self.timeline().last_motion()
        } else {
            self.timeline().last_frame()
        };
        own.max(self.ghosts.last_frame())
    }

    pub(super) fn run_clock(&mut self) {
        let stop = match (self.timeline().indexed_up_to(), self.playback.runs_past_end) {
            (Some(_), _) => u32::MAX,
            // So that the last blast has faded by the time that one aims again.
            (None, true) => self.timeline().last_motion() + Blast::GLOW_FRAMES,
            (None, false) => self.end(),
        };
        let before = self.playback.position();
        self.playback.advance(self.now, stop);
        self.needs_drawing |= self.playback.position() != before;
        if before.playing && !self.playback.is_playing() && !self.playback.backward {
            self.play_next_in_list();
        }
    }

    /// Returns that frame.
    pub fn pause_on_seen_frame(&mut self) -> u32 {
        if self.playback.is_playing() || self.seen.playing {
            self.playback.pause_at(self.seen.frame);
            self.seen = self.playback.position();
            self.sync_playhead();
        }
        self.playback.frame()
    }

    /// The world that the user saw, while the clock runs on. If that takes long to get back to,
    /// the one on screen has to do.
    pub fn seen_world(&mut self) -> crate::sim::World {
        let clock = self.playback.clone();
        self.playback.pause_at(self.seen.frame);
        self.sync_playhead();
        self.playback = clock;
        self.world().clone()
    }

    /// Pauses before something covers the scene. Someone who follows the host goes on following.
    pub fn pause_to_read(&mut self) {
        if !self.sharing.is_following() {
            self.pause_on_seen_frame();
        }
    }

    /// A take may go on past the end; a replay may not.
    pub fn go(&mut self, frame: u32, keep_playing: bool) {
        let limit =
            if self.playback.runs_past_end { MAX_FRAME.max(self.end()) } else { self.end() };
        self.jump(frame.min(limit), keep_playing);
        if frame > limit && self.timeline().indexed_up_to().is_some() {
            self.go_when_found(keep_playing, move |timeline| {
                timeline.index_to(frame);
                Ok((frame.min(timeline.last_frame()), None))
            });
        }
    }

    fn jump(&mut self, frame: u32, keep_playing: bool) {
        self.stop_task(Work::Searching);
        match keep_playing {
            true => self.playback.play_from(frame, self.now),
            false => self.playback.pause_at(frame),
        }
        self.seen = self.playback.position();
        self.sync_playhead();
    }

    pub fn go_to(&mut self, address: Address) {
        self.go(address.resolve(self.playback.frame(), self.end()), false);
    }

    pub fn go_to_end(&mut self) {
        self.jump(self.end(), false);
        if self.timeline().indexed_up_to().is_some() {
            self.go_when_found(false, |timeline| {
                timeline.index_all();
                Ok((timeline.last_frame(), None))
            });
        }
    }

    /// `find` runs in a job. It gives a frame and perhaps something to say, or why there is none.
    /// Its answer is dropped if the user has gone elsewhere or changed the replay meanwhile.
    pub fn go_when_found(
        &mut self,
        keep_playing: bool,
        find: impl FnOnce(&Timeline) -> Result<(u32, Option<String>), String> + Send + 'static,
    ) {
        let timeline = self.timeline().clone();
        let asked_at = (timeline.revision(), self.playback.stretch());
        self.start_task(Work::Searching, move |progress| {
            let found = find(&timeline.for_job(progress));
            move |player: &mut Self| match found {
                _ if asked_at != (player.timeline().revision(), player.playback.stretch()) => {}
                Ok((frame, words)) => {
                    player.jump(frame, keep_playing);
                    words.into_iter().for_each(|words| player.say(words));
                }
                Err(why_not) => player.say(why_not),
            }
        });
    }

    /// From the other end, if there is nothing left in this direction.
    pub fn start_playing(&mut self, frame: u32) {
        let last = self.end();
        let at_end = frame >= last && self.timeline().indexed_up_to().is_none();
        let from = match (self.playback.backward, self.playback.repeat) {
            (_, Loop::Between(a, b)) if (a..=b).contains(&frame) => frame,
            (true, Loop::Between(_, b)) => b,
            (false, Loop::Between(a, _)) => a,
            (true, _) if frame == 0 => last,
            (false, _) if at_end && !self.playback.runs_past_end => 0,
            _ => frame,
        };
        self.jump(from, true);
    }
}

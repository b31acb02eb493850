//! Moving through time: the clock, the timeline that it plays, and the playhead on that.

use std::time::{Duration, Instant};

use super::clock::{Clock, Loop, SeekEpoch, Seen};
use super::seeker::Seeker;
use crate::job::Asker;
use crate::replay::MAX_FRAME;
use crate::sim::{Blast, World};
use crate::timeline::{Playhead, Timeline};
use crate::tui::keys::input::SincePress;

pub struct Playback {
    clock: Clock,
    played: Played,
    seeker: Seeker,
    /// A jump past what is indexed, which goes on when the index has got there.
    unfinished_jump: Option<PendingSeek>,
    /// Where the user believes playback to be, as of the input that is being handled.
    seen: Seen,
    /// It tells a held key from one that is pressed again, while a key is being handled.
    pub since_press: SincePress,
    now: Instant,
    asker: Asker,
}

/// What plays, and where it ends.
pub struct Played {
    pub timeline: Timeline,
    /// It is a try without its later inputs, so its later captions don't count.
    pub is_fork: bool,
    /// One may go past the last frame, as while recording.
    pub is_open_ended: bool,
    /// Ghosts play on to this frame.
    pub least_end: u32,
}

struct PendingSeek {
    frame: u32,
    epoch: SeekEpoch,
}

impl Playback {
    pub fn new(timeline: Timeline, now: Instant, asker: Asker) -> Self {
        Self {
            clock: Clock::default(),
            seeker: Seeker::new(&timeline),
            played: Played { timeline, is_fork: false, is_open_ended: false, least_end: 0 },
            unfinished_jump: None,
            seen: Seen::default(),
            since_press: SincePress::default(),
            now,
            asker,
        }
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn now(&self) -> Instant {
        self.now
    }

    pub fn seen(&self) -> Seen {
        self.seen
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_playing()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.played.timeline
    }

    pub fn is_fork(&self) -> bool {
        self.played.is_fork
    }

    pub fn is_open_ended(&self) -> bool {
        self.played.is_open_ended
    }

    /// It may be behind the clock, or from before an edit.
    pub fn playhead(&self) -> &Playhead {
        self.seeker.playhead()
    }

    pub fn world(&self) -> &World {
        self.playhead().world()
    }

    /// The world on screen isn't yet the one that the clock asks for.
    pub fn is_catching_up(&self) -> bool {
        !self.seeker.is_at(self.timeline(), self.clock.frame())
    }

    /// The world on screen is from before the last edit.
    pub fn is_outdated(&self) -> bool {
        !self.seeker.is_on(self.timeline())
    }

    /// The M of `frame N/M`.
    pub fn last_frame(&self) -> u32 {
        self.end().max(self.world().frame())
    }

    /// The end of all that plays, as far as it is known.
    pub fn end(&self) -> u32 {
        let timeline = self.timeline();
        let own = if self.is_fork() { timeline.last_effect() } else { timeline.last_frame() };
        own.max(self.played.least_end)
    }

    pub fn is_indexed(&self) -> bool {
        self.timeline().indexed_up_to().is_none()
    }

    pub fn is_at_the_end(&self) -> bool {
        self.is_indexed() && self.clock.frame() >= self.end()
    }

    /// Plays that from now on, and brings the playhead to the clock's frame.
    pub fn play(&mut self, played: Played) {
        if played.is_open_ended && !self.played.is_open_ended {
            self.clock.set_backward(false);
            self.clock.set_repeat(Loop::Off);
        }
        self.played = played;
        self.finish_jump();
        self.sync();
    }

    /// Takes the place of `old` on the screen, paused, so that no screen of that counts as seen.
    pub fn take_over_from(&mut self, old: &Self) {
        self.clock = self.clock.clone().succeeding(&old.clock);
        self.seen = self.clock.position();
        self.now = old.now;
    }

    fn sync(&mut self) {
        self.seeker.follow(&self.played.timeline, &self.clock, &self.asker);
    }

    /// Lets time pass.
    pub fn advance(&mut self, now: Instant) {
        let stop = if !self.is_indexed() {
            u32::MAX
        } else if self.is_open_ended() {
            // The last blast has faded by the time that one aims again.
            self.timeline().last_effect().max(self.timeline().last_motion() + Blast::GLOW_FRAMES)
        } else {
            self.end()
        };
        self.now = now;
        self.clock.advance(now, stop);
        self.seen = self.clock.position();
    }

    /// An input has come, and `seen` is what the user's screen showed at the time.
    pub fn note_input(&mut self, seen: Option<Seen>, now: Instant) {
        self.now = now;
        self.seen = self.clock.as_seen(seen);
    }

    /// Puts the playhead on the frame that the user saw, while the clock runs on. If that takes
    /// long to get back to, the one on screen has to do.
    pub fn look_back(&mut self) {
        self.seeker.move_if_quick(&self.played.timeline, self.seen.frame);
    }

    /// Pauses on the frame that the user saw.
    pub fn pause(&mut self) {
        if self.clock.is_playing() || self.seen.playing {
            self.jump(self.seen.frame, false);
        }
    }

    /// A try may go on past its end while it is being recorded; a replay may not.
    pub fn go(&mut self, frame: u32, plays: bool) {
        let limit = if self.is_open_ended() { MAX_FRAME.max(self.end()) } else { self.end() };
        self.jump(frame.min(limit), plays);
        if frame > limit {
            self.jump_on_when_indexed(frame);
        }
    }

    pub fn go_to_end(&mut self) {
        self.jump(self.end(), false);
        self.jump_on_when_indexed(u32::MAX);
    }

    fn jump(&mut self, frame: u32, plays: bool) {
        if plays {
            self.clock.play_from(frame, self.now);
        } else {
            self.clock.pause_at(frame);
        }
        self.seen = self.clock.position();
        self.sync();
    }

    fn jump_on_when_indexed(&mut self, frame: u32) {
        let is_short = !self.is_indexed() || self.clock.frame() < frame.min(self.end());
        self.unfinished_jump = is_short.then(|| PendingSeek { frame, epoch: self.clock.epoch() });
    }

    fn finish_jump(&mut self) {
        self.unfinished_jump.take_if(|jump| jump.epoch != self.clock.epoch());
        let reached = self.timeline().indexed_up_to().unwrap_or(u32::MAX);
        if let Some(jump) = self.unfinished_jump.take_if(|jump| jump.frame <= reached) {
            self.jump(jump.frame.min(self.end()), self.clock.is_playing());
        }
    }

    /// Plays from the frame that was seen; or from the other end, if nothing is left that way.
    pub fn start_playing(&mut self) {
        let frame = self.seen.frame;
        let end = self.end();
        let is_backward = self.clock.is_backward();
        let is_at_the_end = frame >= end && self.is_indexed() && !self.is_open_ended();
        let from = match self.clock.repeat().frames(end) {
            Some(frames) if frames.contains(&frame) => frame,
            Some(frames) if is_backward => *frames.end(),
            Some(frames) => *frames.start(),
            None if is_backward && frame == 0 => end,
            None if !is_backward && is_at_the_end => 0,
            None => frame,
        };
        self.jump(from, true);
    }

    /// Plays on from the clock's frame, unless nothing is left that way.
    pub fn resume(&mut self) {
        let frame = self.clock.frame();
        let is_at_an_end = if self.clock.is_backward() { frame == 0 } else { self.is_at_the_end() };
        if !is_at_an_end {
            self.jump(frame, true);
        }
    }

    /// Stands on the clock's frame for that long, and then plays on.
    pub fn hold(&mut self, time: Duration) {
        self.clock.hold_until(self.now + time);
    }

    /// Plays on if the user saw it playing, though it has run into an end that has since moved.
    pub fn carry_on(&mut self) {
        if self.seen.playing {
            self.clock.carry_on_from(self.seen.frame, self.now);
        }
    }

    pub fn set_speed(&mut self, speed: i32) {
        self.clock.set_speed(speed, self.now);
    }

    pub fn set_backward(&mut self, is_backward: bool) {
        self.clock.set_backward(is_backward);
    }

    pub fn set_repeat(&mut self, repeat: Loop) {
        self.clock.set_repeat(repeat);
    }

    /// Stands where the host's clock does.
    pub fn mirror(&mut self, frame: u32, playing: bool) {
        self.clock.mirror(frame, playing);
        self.seen = self.clock.position();
    }
}

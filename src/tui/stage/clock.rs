//! The clock: which frame should be on show at a given moment. It follows the wall clock, and
//! skips frames rather than slow down.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::sim::FRAMES_PER_SECOND;

/// Speeds are two to these powers.
const SPEEDS: RangeInclusive<i32> = -4..=5;

/// Counts the user's jumps, pauses and starts. Running into the end isn't one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeekEpoch(u64);

/// Where playback was on a screen. A key is read against the screen that was there when it was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub frame: u32,
    pub playing: bool,
    epoch: SeekEpoch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loop {
    #[default]
    Off,
    /// It repeats from this frame to the end.
    From(u32),
    Between(u32, u32),
}

impl Loop {
    pub fn frames(self, last: u32) -> Option<RangeInclusive<u32>> {
        match self {
            Self::Off => None,
            Self::From(first) => (first < last).then_some(first..=last),
            Self::Between(first, last) => Some(first..=last),
        }
    }
}

/// A moment at which the clock stands exactly at a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Anchor {
    time: Instant,
    frame: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock {
    frame: u32,
    /// There is none while the clock is paused.
    anchor: Option<Anchor>,
    speed: i32,
    is_backward: bool,
    repeat: Loop,
    /// Another viewer's clock is running, and moves this one.
    is_driven: bool,
    epoch: SeekEpoch,
    epoch_frame: u32,
}

impl Clock {
    /// Takes the place of `old`, paused, so that no screen of the old one counts as seen.
    pub fn succeeding(mut self, old: &Self) -> Self {
        self.epoch = old.epoch;
        self.pause_at(self.frame);
        self
    }

    pub fn epoch(&self) -> SeekEpoch {
        self.epoch
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn is_playing(&self) -> bool {
        self.anchor.is_some() || self.is_driven
    }

    pub fn is_driven(&self) -> bool {
        self.is_driven
    }

    pub fn is_backward(&self) -> bool {
        self.is_backward
    }

    pub fn set_backward(&mut self, is_backward: bool) {
        self.is_backward = is_backward;
    }

    pub fn repeat(&self) -> Loop {
        self.repeat
    }

    pub fn set_repeat(&mut self, repeat: Loop) {
        self.repeat = repeat;
    }

    pub fn position(&self) -> Seen {
        Seen { frame: self.frame, playing: self.is_playing(), epoch: self.epoch }
    }

    /// Where the user believes playback to be, given the last screen that reached them. One from
    /// before their own latest key is out of date even to them: they expect that key's result.
    pub fn as_seen(&self, seen: Option<Seen>) -> Seen {
        match seen {
            Some(seen) if seen.epoch == self.epoch => seen,
            _ if self.is_playing() => Seen { frame: self.epoch_frame, ..self.position() },
            _ => self.position(),
        }
    }

    pub fn pause_at(&mut self, frame: u32) {
        self.frame = frame;
        self.anchor = None;
        self.is_driven = false;
        self.epoch.0 += 1;
        self.epoch_frame = frame;
    }

    /// It stands on `frame` until `time`, which may be later than now.
    pub fn play_from(&mut self, frame: u32, time: Instant) {
        self.pause_at(frame);
        self.anchor = Some(Anchor { time, frame });
    }

    /// Stands still until `time`, and then plays on.
    pub fn hold_until(&mut self, time: Instant) {
        self.anchor = self.anchor.map(|_| Anchor { time, frame: self.frame });
    }

    /// Starts the clock again if it ran into an end that has since moved.
    pub fn carry_on_from(&mut self, frame: u32, now: Instant) {
        if self.anchor.is_none() {
            self.frame = frame;
            self.anchor = Some(Anchor { time: now, frame });
        }
    }

    /// Stands where another viewer's clock does.
    pub fn mirror(&mut self, frame: u32, playing: bool) {
        if !(playing && self.is_driven) {
            self.pause_at(frame);
        }
        self.frame = frame;
        self.is_driven = playing;
    }

    /// The speed, as a power of two.
    pub fn speed(&self) -> i32 {
        self.speed
    }

    /// The speed as `1×` or `1/4×`.
    pub fn speed_label(&self) -> String {
        format!("{}{}×", if self.speed < 0 { "1/" } else { "" }, 1 << self.speed.abs())
    }

    pub fn set_speed(&mut self, speed: i32, now: Instant) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
        self.hold_until(now);
    }

    fn frame_time(&self) -> Duration {
        (Duration::from_secs(1) / FRAMES_PER_SECOND).mul_f64(2_f64.powi(-self.speed))
    }

    /// Stops at frame 0 and at `last`, unless it is looping.
    pub fn advance(&mut self, now: Instant, last: u32) {
        let Some(anchor) = self.anchor else {
            return;
        };
        let elapsed = now.saturating_duration_since(anchor.time);
        let passed = (elapsed.as_nanos() / self.frame_time().as_nanos()) as i64;
        let from = i64::from(anchor.frame);
        let reached = if self.is_backward { from - passed } else { from + passed };
        if let Some(frame) = self.looped(from, reached, last) {
            self.frame = frame;
            return;
        }
        self.frame = reached.clamp(0, from.max(last.into())) as u32;
        let is_at_an_end = if self.is_backward { self.frame == 0 } else { self.frame >= last };
        if is_at_an_end {
            self.anchor = None;
        }
    }

    /// Where the loop takes a clock that has run from `from` to `reached`, if it has met the loop.
    fn looped(&self, from: i64, reached: i64, last: u32) -> Option<u32> {
        let frames = self.repeat.frames(last)?;
        let first = i64::from(*frames.start());
        let last = i64::from(*frames.end());
        let has_met_it = from.min(reached) <= last && from.max(reached) >= first;
        has_met_it.then(|| (first + (reached - first).rem_euclid(last - first + 1)) as u32)
    }

    /// When the next frame after `now` is due.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        // Above real time there is still only one screen for each of its frames.
        let period = self.frame_time().max(Duration::from_secs(1) / FRAMES_PER_SECOND).as_nanos();
        let into_period = now.saturating_duration_since(self.anchor?.time).as_nanos() % period;
        Some(now + Duration::from_nanos((period - into_period) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(clock: &mut Clock, start: Instant, milliseconds: u64) -> u32 {
        clock.advance(start + Duration::from_millis(milliseconds), 1000);
        clock.frame()
    }

    #[test]
    fn follows_the_wall_clock_at_every_speed_and_stops_at_the_end() {
        let cases = [(0, "1×", 100), (-9, "1/16×", 6), (2, "4×", 400), (9, "32×", 1000)];
        for (speed, label, frame) in cases {
            let mut clock = Clock::default();
            let start = Instant::now();
            clock.set_speed(speed, start);
            clock.play_from(0, start);
            assert_eq!(after(&mut clock, start, 2000), frame);
            assert_eq!(clock.speed_label(), label);
            assert_eq!(clock.is_playing(), frame < 1000);
        }
    }

    #[test]
    fn loops_both_ways() {
        let mut clock = Clock { repeat: Loop::Between(10, 19), ..Clock::default() };
        let start = Instant::now();
        clock.play_from(0, start);
        assert_eq!([100, 380, 400, 460].map(|ms| after(&mut clock, start, ms)), [5, 19, 10, 13]);
        clock.set_backward(true);
        clock.play_from(12, start);
        assert_eq!([40, 60].map(|ms| after(&mut clock, start, ms)), [10, 19]);
    }

    #[test]
    fn a_loop_with_one_end_runs_to_the_last_frame() {
        let mut clock = Clock { repeat: Loop::From(990), ..Clock::default() };
        let start = Instant::now();
        clock.play_from(990, start);
        assert_eq!([200, 220, 240].map(|ms| after(&mut clock, start, ms)), [1000, 990, 991]);
    }

    #[test]
    fn a_screen_from_before_a_jump_does_not_undo_it() {
        let mut clock = Clock::default();
        let start = Instant::now();
        let stale = clock.position();
        clock.play_from(500, start);
        after(&mut clock, start, 100);
        assert_eq!(clock.as_seen(Some(stale)).frame, 500);
    }
}

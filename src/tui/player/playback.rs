//! The clock: which frame should be on show at a given moment. It follows the wall clock, and
//! skips frames rather than slow down.

use std::time::{Duration, Instant};

use crate::sim::FRAMES_PER_SECOND;

/// Speeds are two to these powers.
const SPEEDS: std::ops::RangeInclusive<i32> = -4..=5;

/// Where playback was on a screen. A key is read against the screen that was there when it was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub frame: u32,
    pub playing: bool,
    stretch: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loop {
    #[default]
    Off,
    From(u32),
    Between(u32, u32),
}

#[derive(Clone, Debug, Default)]
pub struct Playback {
    frame: u32,
    /// When the clock stood exactly at a frame; `None` while paused.
    anchor: Option<(Instant, u32)>,
    speed: i32,
    pub backward: bool,
    pub repeat: Loop,
    /// As while recording.
    pub runs_past_end: bool,
    /// Another viewer's clock is running, and moves this one.
    is_driven: bool,
    /// Counts the user's jumps, pauses and starts. Running into the end isn't one.
    stretch: u64,
    stretch_start: u32,
}

impl Playback {
    /// For a new document: no screen of the old one counts as seen.
    pub fn after(old: &Self) -> Self {
        Self { stretch: old.stretch + 1, ..Self::default() }
    }

    pub fn stretch(&self) -> u64 {
        self.stretch
    }

    pub fn is_driven(&self) -> bool {
        self.is_driven
    }

    /// Stands where another viewer's clock does.
    pub fn mirror(&mut self, frame: u32, playing: bool) {
        if !(playing && self.is_driven) {
            self.pause_at(frame);
        }
        (self.frame, self.is_driven) = (frame, playing);
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn is_playing(&self) -> bool {
        self.anchor.is_some() || self.is_driven
    }

    pub fn position(&self) -> Seen {
        Seen { frame: self.frame, playing: self.is_playing(), stretch: self.stretch }
    }

    /// Where the user believes playback to be, given the last screen that reached them. One from
    /// before their own latest key is out of date even to them: they expect that key's result.
    pub fn as_seen(&self, seen: Option<Seen>) -> Seen {
        match seen {
            Some(seen) if seen.stretch == self.stretch => seen,
            _ if self.is_playing() => Seen { frame: self.stretch_start, ..self.position() },
            _ => self.position(),
        }
    }

    pub fn pause_at(&mut self, frame: u32) {
        (self.frame, self.stretch_start, self.anchor) = (frame, frame, None);
        self.is_driven = false;
        self.stretch += 1;
    }

    pub fn play_from(&mut self, frame: u32, now: Instant) {
        self.pause_at(frame);
        self.anchor = Some((now, frame));
    }

    /// Starts the clock again if it ran into an end that has since moved.
    pub fn carry_on_from(&mut self, frame: u32, now: Instant) {
        if self.anchor.is_none() {
            (self.frame, self.anchor) = (frame, Some((now, frame)));
        }
    }

    /// `1×`, `1/4×`.
    pub fn speed_label(&self) -> String {
        format!("{}{}×", if self.speed < 0 { "1/" } else { "" }, 1 << self.speed.abs())
    }

    pub fn change_speed(&mut self, by: i32, now: Instant) {
        self.set_speed(self.speed + by, now);
    }

    /// As a power of two.
    pub fn set_speed(&mut self, speed: i32, now: Instant) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
        self.anchor = self.anchor.map(|_| (now, self.frame));
    }

    fn frame_time(&self) -> Duration {
        (Duration::from_secs(1) / FRAMES_PER_SECOND).mul_f64(2_f64.powi(-self.speed))
    }

    /// Stops at frame 0 and at `last`, unless it is looping.
    pub fn advance(&mut self, now: Instant, last: u32) {
        let Some((since, from)) = self.anchor else {
            return;
        };
        let passed =
            (now.saturating_duration_since(since).as_nanos() / self.frame_time().as_nanos()) as i64;
        let reached = i64::from(from) + if self.backward { -passed } else { passed };
        match self.repeat {
            Loop::Between(a, b)
                if if self.backward {
                    from >= a && reached <= b.into()
                } else {
                    from <= b && reached >= a.into()
                } =>
            {
                self.frame = a + (reached - i64::from(a)).rem_euclid(i64::from(b - a) + 1) as u32;
            }
            _ => {
                self.frame = reached.clamp(0, last.max(from).into()) as u32;
                if if self.backward { self.frame == 0 } else { self.frame >= last } {
                    self.anchor = None;
                }
            }
        }
    }

    /// When the next frame after `now` is due.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        let (since, _) = self.anchor?;
        // Above real time there is still only one screen for each of its frames.
        let period = self.frame_time().max(Duration::from_secs(1) / FRAMES_PER_SECOND).as_nanos();
        let into_period = now.saturating_duration_since(since).as_nanos() % period;
        Some(now + Duration::from_nanos((period - into_period) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(playback: &mut Playback, start: Instant, milliseconds: u64) -> u32 {
        playback.advance(start + Duration::from_millis(milliseconds), 1000);
        playback.frame()
    }

    #[test]
    fn follows_the_wall_clock_at_every_speed_and_stops_at_the_end() {
        for (change, label, frame) in
            [(0, "1×", 100), (-9, "1/16×", 6), (2, "4×", 400), (9, "32×", 1000)]
        {
            let (mut playback, start) = (Playback::default(), Instant::now());
            playback.change_speed(change, start);
            playback.play_from(0, start);
            assert_eq!(
                (after(&mut playback, start, 2000), playback.speed_label()),
                (frame, label.into())
            );
            assert_eq!(playback.is_playing(), frame < 1000);
        }
    }

    #[test]
    fn loops_both_ways() {
        let (mut playback, start) =
            (Playback { repeat: Loop::Between(10, 19), ..Playback::default() }, Instant::now());
        playback.play_from(0, start);
        assert_eq!([100, 380, 400, 460].map(|ms| after(&mut playback, start, ms)), [5, 19, 10, 13]);
        playback.backward = true;
        playback.play_from(12, start);
        assert_eq!([40, 60].map(|ms| after(&mut playback, start, ms)), [10, 19]);
    }

    #[test]
    fn a_screen_from_before_a_jump_does_not_undo_it() {
        let (mut playback, start) = (Playback::default(), Instant::now());
        let stale = playback.position();
        playback.play_from(500, start);
        after(&mut playback, start, 100);
        assert_eq!(playback.as_seen(Some(stale)).frame, 500);
    }
}

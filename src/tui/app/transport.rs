//! Moving through time.

use super::App;
use super::prompt::Purpose;
use crate::replay::MAX_FRAME;
use crate::sim::Blast;
use crate::timeline::Address;
use crate::tui::keys::Play;
use crate::tui::playback::Loop;

/// A few milliseconds, which is as long as a key can wait behind indexing.
const SLICE_ANIMAL_TICKS: usize = 20_000;

/// No replay goes on for longer than this after its last input.
const LONGEST_TAIL_FRAMES: u32 = 10_000;

impl App {
    /// The M of `frame N/M`.
    pub fn last_frame(&self) -> u32 {
        self.timeline().last_frame().max(self.world().frame())
    }

    /// Indexing has yet to reach the frame asked for.
    pub fn is_catching_up(&self) -> bool {
        self.world().frame() != self.playback.frame()
    }

    pub(super) fn run_clock(&mut self) {
        let stop = match (self.timeline().indexed_up_to(), &self.recorder) {
            (Some(_), _) => u32::MAX,
            // So that the last blast has faded by the time that one aims again.
            (None, Some(_)) => self.timeline().last_motion() + Blast::GLOW_FRAMES,
            (None, None) => self.timeline().last_frame(),
        };
        self.playback.advance(self.now, stop);
    }

    /// Indexes a slice more, and puts the timeline on the clock's frame or as near as it has got.
    pub(super) fn settle(&mut self) {
        let timeline = &mut self.document.timeline;
        if timeline.indexed_up_to().is_some() {
            timeline.index_to(timeline.indexed_up_to().unwrap_or(0) + SLICE_ANIMAL_TICKS as u32);
            self.stale = true;
        }
        let indexed = timeline.indexed_up_to();
        if indexed.is_none()
            && self.provisional.take() == Some(self.playback.picture())
            && self.playback.frame() > timeline.last_frame()
        {
            self.playback.pause_at(timeline.last_frame());
        }
        timeline.seek(self.playback.frame().min(indexed.unwrap_or(u32::MAX)));
    }

    /// Pauses on the frame that the user saw, and returns it.
    pub(super) fn hold(&mut self) -> u32 {
        let frame = if self.is_catching_up() { self.world().frame() } else { self.believed.frame };
        self.playback.pause_at(frame);
        self.document.timeline.seek(frame);
        frame
    }

    /// A take may go on past the end; a replay may not.
    pub(super) fn go(&mut self, frame: u32, keep_playing: bool) {
        let end_is_unknown = self.timeline().indexed_up_to().is_some();
        let frame = match (end_is_unknown, &self.recorder) {
            (true, _) => frame,
            (false, Some(_)) => frame.min(MAX_FRAME.max(self.last_frame())),
            (false, None) => frame.min(self.last_frame()),
        };
        if keep_playing {
            self.playback.play_from(frame, self.now)
        } else {
            self.playback.pause_at(frame)
        }
        self.provisional = end_is_unknown.then(|| self.playback.picture());
    }

    pub(super) fn go_to(&mut self, address: Address) {
        self.go(address.resolve(self.playback.frame(), self.timeline().last_frame()), false);
    }

    pub(super) fn play(&mut self, action: Play) {
        let (frame, playing) = (self.believed.frame, self.believed.playing);
        match action {
            Play::Toggle if playing => self.playback.pause_at(frame),
            Play::Toggle => self.start_playing(frame),
            Play::Step(frames) => self.go(frame.saturating_add_signed(frames), false),
            Play::Skip(frames) => self.go(frame.saturating_add_signed(frames), playing),
            Play::First => self.go(0, playing),
            Play::Last => {
                let unknown_tail =
                    self.timeline().indexed_up_to().map_or(0, |_| LONGEST_TAIL_FRAMES);
                self.go(self.timeline().last_frame() + unknown_tail, false);
            }
            Play::GoTo => self.ask(Purpose::GoTo),
            Play::NextEvent | Play::PreviousEvent => self.go_to_event(action == Play::NextEvent),
            Play::NextReversal => self.go_to_reversal(),
            Play::Speed(by) => self.playback.change_speed(by, self.now),
            Play::Backward => {
                self.playback.backward = !self.playback.backward;
                self.start_playing(frame);
            }
            Play::Loop => self.set_loop(frame),
        }
    }

    /// From the other end, if there is nothing left in this direction.
    fn start_playing(&mut self, frame: u32) {
        let last = self.timeline().last_frame();
        let at_end = frame >= last && self.timeline().indexed_up_to().is_none();
        let from = match (self.playback.backward, self.playback.repeat) {
            (_, Loop::Between(a, b)) if (a..=b).contains(&frame) => frame,
            (true, Loop::Between(_, b)) => b,
            (false, Loop::Between(a, _)) => a,
            (true, _) if frame == 0 => last,
            (false, _) if at_end && self.recorder.is_none() => 0,
            _ => frame,
        };
        self.playback.play_from(from, self.now);
    }

    fn go_to_event(&mut self, forward: bool) {
        let frame = self.hold();
        let story = self.insight.story_around(&self.document.timeline, frame);
        let marks = &self.document.timeline.replay().marks;
        let found = if forward {
            let mark = marks.get(marks.partition_point(|mark| mark.frame <= frame));
            story.next_frame(frame).into_iter().chain(mark.map(|mark| mark.frame)).min()
        } else {
            let mark = marks[..marks.partition_point(|mark| mark.frame < frame)].last();
            story.previous_frame(frame).max(mark.map(|mark| mark.frame))
        };
        match found {
            Some(frame) => self.go(frame, false),
            None => self.say(if forward {
                "No event after this frame."
            } else {
                "No event before this frame."
            }),
        }
    }

    fn go_to_reversal(&mut self) {
        let frame = self.hold();
        match self.timeline().next(crate::timeline::Highlight::CanReverse, frame + 1) {
            Some(frame) => self.go(frame, false),
            None => self.say("Space reverses nothing after this frame: that takes a skunk or a mole flying back from a bounce."),
        }
    }

    fn set_loop(&mut self, frame: u32) {
        let (repeat, words) = match self.playback.repeat {
            Loop::Off => (
                Loop::From(frame),
                format!("Loop from frame {frame}: press b again at its other end."),
            ),
            Loop::From(a) => (
                Loop::Between(a.min(frame), a.max(frame)),
                format!("Looping frames {} to {}; b clears it.", a.min(frame), a.max(frame)),
            ),
            Loop::Between(..) => (Loop::Off, "Loop cleared.".into()),
        };
        self.playback.repeat = repeat;
        if self.believed.playing {
            self.start_playing(frame);
        }
        self.say(words);
    }
}

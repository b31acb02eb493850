//! Events as people read them, with repeats folded. They are simulated again when wanted, never
//! stored for a whole replay: a day of trapped animals has billions.

use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::ops::ControlFlow;

use super::words::Names;
use crate::sim::{Event, EventKind, HopCause, TurnCause};
use crate::timeline::Timeline;

/// A repeat comes within this many frames of the last, and this many pixels of the first.
const REPEAT_FRAMES: u32 = 16;
const REPEAT_PX: i32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct FoldedEvent {
    /// The first of its kind.
    pub event: Event,
    pub times: u32,
    pub last_frame: u32,
}

impl FoldedEvent {
    pub fn words(&self, names: Names) -> String {
        let once = names.event(&self.event);
        if self.times == 1 {
            once
        } else {
            format!("{once} (×{}, to frame {})", self.times, self.last_frame)
        }
    }
}

type RepeatKey = (u32, Discriminant<EventKind>, bool);

/// Folds a stream of events, keeping their order.
#[derive(Default)]
pub struct EventCoalescer {
    entries: VecDeque<FoldedEvent>,
    popped: usize,
    /// Where the latest entry of each kind is, counting popped ones.
    latest: HashMap<RepeatKey, usize>,
}

impl EventCoalescer {
    pub fn push(&mut self, event: Event) {
        if let Some(key) = repeat_key(&event) {
            let earlier =
                self.latest.get(&key).and_then(|&at| self.entries.get_mut(at - self.popped));
            let nearby = |first: &Event| {
                first.actor.zip(event.actor).is_some_and(|(a, b)| a.at.steps_to(b.at) <= REPEAT_PX)
            };
            if let Some(entry) = earlier.filter(|entry| {
                event.frame - entry.last_frame <= REPEAT_FRAMES && nearby(&entry.event)
            }) {
                entry.times += 1;
                entry.last_frame = event.frame;
                return;
            }
            self.latest.insert(key, self.popped + self.entries.len());
        }
        self.entries.push_back(FoldedEvent { event, times: 1, last_frame: event.frame });
    }

    /// The oldest entry, if nothing after `frame` can add to it.
    pub fn pop_finished(&mut self, frame: u32) -> Option<FoldedEvent> {
        let entry = self
            .entries
            .pop_front_if(|entry| frame.saturating_sub(entry.last_frame) >= REPEAT_FRAMES)?;
        if let Some(key) =
            repeat_key(&entry.event).filter(|key| self.latest.get(key) == Some(&self.popped))
        {
            self.latest.remove(&key);
        }
        self.popped += 1;
        Some(entry)
    }
}

/// Only what a trapped animal does over and over is folded.
fn repeat_key(event: &Event) -> Option<RepeatKey> {
    let repeats = matches!(
        event.what,
        EventKind::Turn { cause: TurnCause::Wall, .. }
            | EventKind::Hop { cause: HopCause::Wall, .. }
            | EventKind::Bounce { .. }
            | EventKind::Land { .. }
            | EventKind::WalkMode { .. }
    );
    let roofed = matches!(event.what, EventKind::WalkMode { roof: Some(_) });
    event.animal().filter(|_| repeats).map(|id| (id, discriminant(&event.what), roofed))
}

/// The entries on both sides of a frame.
#[derive(Clone, Debug, Default)]
pub struct EventWindow {
    pub entries: Vec<FoldedEvent>,
    from_start: bool,
    to_end: bool,
    /// Whether a frame had too many events, so that some of them are left out.
    pub is_abridged: bool,
}

impl EventWindow {
    /// A window is good while it has this many entries on each side.
    const SIDE: usize = 36;
    /// It starts with this many more, so that playing doesn't need a new one at once.
    const SPARE: usize = 16;
    /// These two keep a window under 1 MB, whatever happens in it.
    const MOST_IN_A_FRAME: usize = 1500;
    const MOST_IN_THE_PAST: usize = 2 * Self::MOST_IN_A_FRAME;

    pub fn around(timeline: &Timeline, frame: u32) -> Self {
        let mut snapshots = 8;
        loop {
            let first = timeline.work_before(frame, snapshots);
            let least_past = if first == 0 { 0 } else { Self::SIDE + Self::SPARE / 2 };
            let window = Self::told(timeline, first, frame, least_past);
            if window.up_to(frame).len() >= least_past || timeline.is_cancelled() {
                return window;
            }
            snapshots *= 2;
        }
    }

    /// Lists the events from `first` to `frame`, and on from there. It stops at `frame` if there
    /// are fewer than `least_past` by then, since such a window is thrown away.
    fn told(timeline: &Timeline, first: u32, frame: u32, least_past: usize) -> Self {
        let mut coalescer = EventCoalescer::default();
        let mut up_to_frame = 0;
        let mut is_abridged = false;
        let to_end = timeline.visit(first, |world, events| {
            let has_future = coalescer.entries.len() >= up_to_frame + Self::SIDE + Self::SPARE;
            if world.frame() > frame && (has_future || up_to_frame < least_past) {
                return ControlFlow::Break(());
            }
            is_abridged |= events.len() > Self::MOST_IN_A_FRAME;
            for &event in events.iter().take(Self::MOST_IN_A_FRAME) {
                coalescer.push(event);
            }
            if world.frame() <= frame {
                while coalescer.entries.len() > Self::MOST_IN_THE_PAST {
                    coalescer.pop_finished(u32::MAX);
                }
                up_to_frame = coalescer.entries.len();
            }
            ControlFlow::Continue(())
        });
        let from_start = first == 0 && coalescer.popped == 0;
        Self { entries: coalescer.entries.into(), from_start, to_end, is_abridged }
    }

    pub fn covers(&self, frame: u32) -> bool {
        let past = self.up_to(frame).len();
        (self.from_start || past >= Self::SIDE)
            && (self.to_end || self.entries.len() - past >= Self::SIDE)
    }

    /// The entries that have begun by `frame`.
    pub fn up_to(&self, frame: u32) -> &[FoldedEvent] {
        &self.entries[..self.entries.partition_point(|entry| entry.event.frame <= frame)]
    }

    pub fn next_frame(&self, frame: u32) -> Option<u32> {
        self.entries.get(self.up_to(frame).len()).map(|entry| entry.event.frame)
    }

    pub fn previous_frame(&self, frame: u32) -> Option<u32> {
        self.up_to(frame.checked_sub(1)?).last().map(|entry| entry.event.frame)
    }
}

//! How a Space stands to the frames in which it would have reversed the animal.

use std::fmt;
use std::ops::RangeInclusive;

use crate::file::count;
use crate::replay::{List, Run};
use crate::sim::{Action, Animal, FRAMES_PER_SECOND, Heading, Input, SpaceEffect, World};
use crate::timeline::Timeline;

/// A press further than this from a window wasn't meant for it.
const NEARBY_FRAMES: u32 = FRAMES_PER_SECOND;
/// No window outlasts a first fuse.
const LOOK_FRAMES: u32 = 10 * FRAMES_PER_SECOND;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimingResult {
    /// The frames in which Space reverses.
    pub window: RangeInclusive<u32>,
    pub timing: PressTiming,
}

/// A miss says by how many frames, and how the animal was moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressTiming {
    /// It came on this frame.
    Reversed(u32),
    Early(u32, Heading),
    Late(u32, Heading),
    /// None came before the round ended.
    NoPress,
}

impl TimingResult {
    /// Judges a Space at `frame` for that animal, whether or not the timeline has it yet. `None` if
    /// it wouldn't be the first Space of a skunk or a mole, or if no window is within a second.
    pub fn of(timeline: &Timeline, animal: u32, frame: u32) -> Option<Self> {
        let before = timeline.peek(frame).animal(animal)?.released_at.checked_sub(1);
        let last = frame.saturating_add(LOOK_FRAMES);
        let first_input = before.map_or(0, |before| timeline.inputs_up_to(before));
        let inputs: List<_> = (timeline.inputs().range(first_input..timeline.inputs_up_to(last)))
            .filter(|input| input.frame < frame || input.action != Action::Space)
            .cloned()
            .collect();
        let replay = timeline.replay();
        let events = &mut Vec::new();
        let run = match before {
            Some(before) => Run::resume(timeline.peek(before), &inputs, events),
            None => Run::start_with(replay, replay.seed, &inputs, events),
        };

        let chances = Chances::of(run, &inputs, animal, frame.saturating_add(NEARBY_FRAMES));
        let heading = chances.heading(frame)?;
        let verdicts = chances.windows.into_iter().map(|window| Self::new(window, frame, heading));
        verdicts.min_by_key(Self::frames_off).filter(|best| best.frames_off() <= NEARBY_FRAMES)
    }

    pub fn new(window: RangeInclusive<u32>, frame: u32, heading: Heading) -> Self {
        let (first, last) = window.clone().into_inner();
        let timing = if frame < first {
            PressTiming::Early(first - frame, heading)
        } else if frame > last {
            PressTiming::Late(frame - last, heading)
        } else {
            PressTiming::Reversed(frame)
        };
        Self { window, timing }
    }

    pub fn is_hit(&self) -> bool {
        matches!(self.timing, PressTiming::Reversed(_))
    }

    /// How far the press was from the window, which is zero for a hit.
    pub fn frames_off(&self) -> u32 {
        match self.timing {
            PressTiming::Reversed(_) => 0,
            PressTiming::Early(frames, _) | PressTiming::Late(frames, _) => frames,
            PressTiming::NoPress => u32::MAX,
        }
    }
}

impl fmt::Display for TimingResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, why) = match self.timing {
            PressTiming::Reversed(frame) => {
                return write!(f, "reversed, {}", margin(&self.window, frame));
            }
            PressTiming::NoPress => return write!(f, "no Space came in time"),
            PressTiming::Early(_, Heading::Grounded | Heading::Forward) => {
                ("early", "hadn't bounced yet")
            }
            PressTiming::Early(..) => ("early", "was still rising"),
            PressTiming::Late(_, Heading::Grounded) => ("late", "had landed"),
            PressTiming::Late(_, Heading::Forward) => ("late", "was flying forward again"),
            PressTiming::Late(..) => ("late", "was rising again"),
        };
        write!(f, "{} {side}: it {why}", count(self.frames_off() as usize, "frame"))
    }
}

/// How near a Space on `frame`, which is in `window`, came to missing it.
pub fn margin(window: &RangeInclusive<u32>, frame: u32) -> String {
    match (frame - window.start()).min(window.end() - frame) {
        0 => "but only just".into(),
        spare => format!("with {} to spare", count(spare as usize, "frame")),
    }
}

/// What an animal's first Space would meet in each frame, if it never came.
#[derive(Clone, Debug, Default)]
pub(super) struct Chances {
    pub windows: Vec<RangeInclusive<u32>>,
    /// The frames in which that Space is to be had.
    headings: Vec<(u32, Heading)>,
}

impl Chances {
    /// Looks up to `until`, and on to the end of a window that is open then.
    pub fn of(mut run: Run, inputs: &List<Input>, id: u32, until: u32) -> Self {
        let mut chances = Self::default();
        let mut events = Vec::new();
        loop {
            let frame = run.frame();
            let animal = awaiting_first_space(&run.world, id);
            chances.headings.extend(animal.map(|animal| (frame, animal.heading())));
            let reverses = animal.and_then(Animal::space_effect).is_some_and(SpaceEffect::reverses);
            match chances.windows.last_mut() {
                _ if !reverses => {}
                Some(open) if open.end() + 1 == frame => *open = *open.start()..=frame,
                _ => chances.windows.push(frame..=frame),
            }
            if (frame >= until && !reverses) || run.is_over(inputs) {
                return chances;
            }
            events.clear();
            run.step(inputs, u32::MAX, &mut events);
        }
    }

    pub fn heading(&self, frame: u32) -> Option<Heading> {
        let place = self.headings.binary_search_by_key(&frame, |&(frame, _)| frame).ok()?;
        Some(self.headings[place].1)
    }
}

fn awaiting_first_space(world: &World, id: u32) -> Option<&Animal> {
    world
        .space_goes_to()
        .filter(|animal| animal.id == id && animal.space_effect() != Some(SpaceEffect::Detonate))
}

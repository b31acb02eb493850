//! A skunk or a mole at a wall, to be reversed.

use std::ops::RangeInclusive;

use super::arena::{Arena, Dice, FRONT, TOP};
use super::timing_result::Chances;
use super::{PressTiming, TimingResult};
use crate::analysis::words::capitalised;
use crate::replay::{Mark, Replay, Run};
use crate::sim::{Action, Heading, Input, Kind, Rect, Rules};

/// A window opens when there has been time to take the scene in, and before that gets dull.
const OPENING_FRAMES: RangeInclusive<u32> = 45..=130;
const NARROWEST_FRAMES: usize = 6;
/// How long a round goes on after its window, so that a late press is told how late.
const GRACE_FRAMES: u32 = 25;
const MARGIN_PX: i32 = 12;

/// One round of the timing drill. Its animal is number 0, released at frame 0.
#[derive(Clone, Debug)]
pub struct TimingRound {
    /// The round with no Space in it.
    pub replay: Replay,
    /// This holds the wall, and the animal until its window closes.
    pub area: Rect,
    pub window: RangeInclusive<u32>,
    /// With no press by the end of this frame, the round is over.
    pub last_frame: u32,
    chances: Chances,
}

/// What brings the animal to the wall. The nearer it hops, the likelier it is to bounce rising.
#[derive(Clone, Copy)]
enum Approach {
    Open,
    Dropped,
    Roof,
    Overhang,
    Ledge,
}

impl TimingRound {
    pub(super) fn new(kind: Kind, title: &str, rules: Rules, dice: &mut Dice) -> Self {
        use Approach::*;
        let approach = dice.one_of(&[Open, Dropped, Roof, Overhang, Ledge]);
        loop {
            let (arena, wall, lift_px) = approach.build(kind, dice);
            let foot = arena.rect(wall..=wall, 0..=0);
            if let Some(attempt) = Self::of(arena.replay(title.into(), rules, lift_px), foot) {
                return attempt;
            }
        }
    }

    /// Returns `None` unless the scene has one fair window.
    fn of(replay: Replay, foot_of_wall: Rect) -> Option<Self> {
        let mut run = Run::start(&replay, &mut Vec::new());
        let horizon = 2 * OPENING_FRAMES.end();
        let chances = Chances::of(run.clone(), &replay.inputs, 0, horizon);
        let window = chances.windows.first()?.clone();
        let last_frame = window.end() + GRACE_FRAMES;
        let is_fair = OPENING_FRAMES.contains(window.start())
            && window.clone().count() >= NARROWEST_FRAMES
            && chances.windows.get(1).is_none_or(|next| *next.start() > last_frame)
            && chances.heading(last_frame).is_some();
        if !is_fair {
            return None;
        }

        let facing = run.world.animal(0)?.facing;
        let mut area = foot_of_wall;
        for frame in 0..=*window.end() {
            run.advance_to(&replay.inputs, frame);
            // One that has turned by itself leaves nothing to practise.
            area = area.union(run.world.animal(0).filter(|animal| animal.facing == facing)?.mask());
        }
        Some(Self { replay, area: area.grown(MARGIN_PX), window, last_frame, chances })
    }

    /// `pressed` is the frame that was on show at the Space. One after the round's end is none.
    pub fn judge(&self, pressed: Option<u32>) -> TimingResult {
        let window = self.window.clone();
        match self.press(pressed) {
            Some((frame, heading)) => TimingResult::new(window, frame, heading),
            None => TimingResult { window, timing: PressTiming::NoPress },
        }
    }

    /// The verdict, as a sentence.
    fn sentence(&self, pressed: Option<u32>) -> String {
        capitalised(&format!("{}.", self.judge(pressed)))
    }

    /// The round as it was played, with the verdict as its caption.
    pub fn played(&self, pressed: Option<u32>) -> Replay {
        let frame = self.press(pressed).map(|(frame, _)| frame);
        let mut replay = self.replay.clone();
        replay.inputs.extend(frame.map(|frame| Input { frame, action: Action::Space }));
        let text = self.sentence(pressed);
        replay.marks = vec![Mark { frame: frame.unwrap_or(*self.window.start()), text }].into();
        replay
    }

    /// The frames worth seeing again slowly: the window and the press, with a little each side.
    pub fn moment(&self, pressed: Option<u32>) -> RangeInclusive<u32> {
        const LEAD_FRAMES: u32 = 12;
        let (first, last) = self.window.clone().into_inner();
        let frame = self.press(pressed).map_or(first, |(frame, _)| frame);
        first.min(frame).saturating_sub(LEAD_FRAMES)..=last.max(frame) + LEAD_FRAMES
    }

    fn press(&self, pressed: Option<u32>) -> Option<(u32, Heading)> {
        let frame = pressed.filter(|&frame| frame <= self.last_frame)?;
        Some((frame, self.chances.heading(frame)?))
    }
}

impl Approach {
    /// Returns the arena, how far ahead its wall is, and how high the animal starts.
    fn build(self, kind: Kind, dice: &mut Dice) -> (Arena, i32, i32) {
        let mut arena = Arena::new(kind, dice);
        let walk = dice.within(25..=45) * kind.pace().pixel();
        let leap = dice.within(14..=40);
        let (wall, lift_px) = match self {
            Self::Open => (walk + 50, 0),
            Self::Dropped => (leap + 4, dice.within(60..=100)),
            _ => (walk + leap, 0),
        };
        arena.land(wall..=FRONT, 1..=dice.within(TOP - 50..=TOP - 20));
        match self {
            Self::Open | Self::Dropped => {}
            Self::Roof => arena.land(-30..=walk - 7, 49..=dice.within(53..=60)),
            // The far probe looks under these walls, so the hop waits for the pebble or the edge.
            Self::Overhang => {
                arena.air(wall..=wall + 50, 1..=dice.within(14..=18));
                arena.land(walk + 20..=walk + 22, 1..=dice.within(1..=3));
            }
            Self::Ledge => {
                let depth = dice.within(6..=30);
                arena.air(walk - 6..=wall + 50, 1 - depth..=0);
                arena.air(wall..=wall + 50, 1..=14);
            }
        }
        (arena, wall, lift_px)
    }
}

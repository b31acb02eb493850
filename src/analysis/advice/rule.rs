//! A way of pressing Space that a person can follow, and how it is played.

use super::cue::{Cue, Sight};
use crate::analysis::Shot;
use crate::analysis::shot::Attempt;
use crate::analysis::words::Names;
use crate::job::Progress;
use crate::sim::{Blast, FRAMES_PER_SECOND, Kind, SpaceEffect};

/// A rule that gives up does so with this much fuse left.
const GIVE_UP_SECONDS: u32 = 3;
/// Tambourines come down up to about this far from their Sally Army.
pub const TAMBOURINE_PX: i32 = 100;

/// With no cue at all, it is to leave Space alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    /// When to start a skunk's gas, or to make a mole leap. Without it, the fuse does that.
    pub(super) first: Option<Cue>,
    /// When to detonate.
    pub(super) last: Option<Cue>,
    /// Whether to detonate clear of one's own worms, if the fuse runs low before `last` has come.
    pub(super) gives_up: bool,
}

/// How far off the presses of one try are.
#[derive(Clone, Copy)]
pub struct Slip {
    /// The most that a press on sight is off by, either way.
    pub frames: u32,
    pub seed: u64,
}

impl Slip {
    /// The frames by which a press at `cue` is late, or early if negative. Seed 0 is on time, and
    /// any run of seeds covers the range evenly, for each press in its own order.
    pub(super) fn at(self, cue: Cue, kind: Kind, is_first: bool) -> i32 {
        // The fractions of the golden ratio and of the root of 2, in units of 2^-64.
        let stride: u64 = if is_first { 0x6A09_E667_F3BC_C908 } else { 0x9E37_79B9_7F4A_7C15 };
        let share = self.seed.wrapping_mul(stride).wrapping_add(1 << 63) >> 32;
        let most = self.frames * cue.slip_factor(kind);
        ((share * u64::from(2 * most + 1)) >> 32) as i32 - most as i32
    }
}

impl Rule {
    /// How far off a press on sight may be, either way, unless someone says otherwise.
    pub const SLIP_FRAMES: u32 = 2;

    /// The frames on which someone presses who follows it under `seed`, which `shot` must have.
    pub fn presses(self, shot: &Shot, slip_frames: u32, seed: u64, job: &Progress) -> Vec<u32> {
        let slip = Slip { frames: slip_frames, seed };
        let Some(mut watcher) = Watcher::of(shot, job) else { return Vec::new() };
        let mut presses = Vec::from_iter(self.first.and_then(|cue| watcher.press_first(cue, slip)));
        if self.last.is_some() {
            presses.extend(watcher.press_last(self, slip));
        }
        presses
    }

    /// The seconds from the release to its press, if it has just one and that goes by the clock.
    pub fn seconds(self) -> Option<f64> {
        match self {
            Self { first: None, last: Some(Cue::Time(tenths)), gives_up: false }
            | Self { first: Some(Cue::Time(tenths)), last: None, gives_up: false } => {
                Some(f64::from(tenths) / 10.0)
            }
            _ => None,
        }
    }

    pub(super) fn complexity(self) -> u32 {
        let cues = self.first.into_iter().chain(self.last);
        cues.map(Cue::complexity).sum::<u32>() + u32::from(self.gives_up)
    }

    /// "detonate as it passes 2 worm-widths left of Boggy"
    pub fn words(self, kind: Kind, names: Names) -> String {
        let is_skunk = kind == Kind::Skunk;
        let first = match self.first {
            Some(cue) => {
                let verb = match (cue, is_skunk) {
                    (Cue::Chance(_), true) => "reverse it",
                    (Cue::Chance(_), false) => "leap backward",
                    (_, true) => "start the gas",
                    (_, false) => "leap",
                };
                Some(format!("{verb} {}", cue.words(names)))
            }
            None if self.last.is_none() || !kind.takes_two_presses() => None,
            None if is_skunk => Some("let the gas start".into()),
            None => Some("let it leap by itself".into()),
        };
        let last = self.last.map(|cue| format!("detonate {}", cue.words(names)));
        let or_else = match self.gives_up {
            true => format!(
                "; or else, in its last {GIVE_UP_SECONDS} s, detonate it away from our worms"
            ),
            false => String::new(),
        };
        match (first, last) {
            (None, None) => "leave Space alone".into(),
            (Some(first), None) => format!("{first}, then leave it"),
            (None, Some(last)) => format!("{last}{or_else}"),
            (Some(first), Some(last)) => format!("{first}, then {last}{or_else}"),
        }
    }
}

/// Someone who watches one run of a shot.
#[derive(Clone)]
pub(super) struct Watcher<'a> {
    pub attempt: Attempt<'a>,
    /// The sights of the frame before, and of this one.
    pub before: Sight,
    pub now: Sight,
    kind: Kind,
}

impl<'a> Watcher<'a> {
    /// `None` if the release is ignored.
    pub fn of(shot: &'a Shot, progress: &'a Progress) -> Option<Self> {
        let attempt = shot.unpressed(progress);
        let now = Sight::of(&attempt, None)?;
        Some(Self { attempt, before: now, now, kind: shot.release().kind })
    }

    /// Goes on a frame, and says whether a press can still matter.
    pub fn step(&mut self) -> bool {
        self.attempt.step();
        let Some(now) = Sight::of(&self.attempt, Some(self.now)) else { return false };
        self.before = std::mem::replace(&mut self.now, now);
        self.attempt.awaits_space() && !self.attempt.is_lost()
    }

    /// Whether the animal has yet to start its gas, or to leap.
    pub fn awaits_first_press(&self) -> bool {
        let effect = self.attempt.animal().and_then(|animal| animal.space_effect());
        effect.is_some_and(|effect| effect != SpaceEffect::Detonate)
    }

    pub fn can_detonate(&self) -> bool {
        self.attempt.effect() == Some(SpaceEffect::Detonate)
    }

    /// Whether the fuse runs low, and a blast now would be out of reach of the player's worms.
    pub fn can_give_up(&self) -> bool {
        let is_late = |fuse_frames| fuse_frames <= GIVE_UP_SECONDS * FRAMES_PER_SECOND;
        let Some(animal) = self.attempt.animal().filter(|it| is_late(it.fuse_frames)) else {
            return false;
        };
        let spread_px = if self.kind.drops_tambourines() { TAMBOURINE_PX } else { 0 };
        let mut near =
            self.attempt.world().living_worms_in(Blast::of(animal).area().grown(spread_px));
        self.can_detonate() && !near.any(|(_, worm)| worm.side.is_own())
    }

    fn sees(&self, cue: Cue) -> bool {
        cue.has_come(&self.before, &self.now, self.attempt.world().worms())
    }

    /// Starts the gas or leaps at `cue`, and returns the frame of the press if it is made.
    pub fn press_first(&mut self, cue: Cue, slip: Slip) -> Option<u32> {
        let mut ahead = self.clone();
        while ahead.step() && ahead.awaits_first_press() {
            if ahead.sees(cue) {
                let late = slip.at(cue, self.kind, true);
                return self.press_on(ahead.attempt.frame().saturating_add_signed(late));
            }
        }
        None
    }

    fn press_last(&mut self, rule: Rule, slip: Slip) -> Option<u32> {
        let mut ahead = self.clone();
        while ahead.step() {
            let frame = ahead.attempt.frame();
            if let Some(cue) = rule.last.filter(|&cue| ahead.can_detonate() && ahead.sees(cue)) {
                return self.press_on(frame.saturating_add_signed(slip.at(cue, self.kind, false)));
            }
            // There is no hurry to give up, so that press doesn't slip.
            if rule.gives_up && ahead.can_give_up() {
                return Some(frame);
            }
        }
        None
    }

    /// A press that would come before this frame comes now. One that the animal isn't there to take
    /// is left out, or it might go to another.
    fn press_on(&mut self, frame: u32) -> Option<u32> {
        while self.attempt.frame() < frame && self.attempt.animal().is_some() {
            self.step();
        }
        self.attempt.press().then(|| self.attempt.frame())
    }
}

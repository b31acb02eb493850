//! Someone who watches one run of a shot, and presses Space by what they have seen so far.
//!
//! Every look ahead goes through [`Attempt::imagined`] or a [`Tunnel`], so no choice depends on
//! luck that is still to be drawn. The real run says only what comes of the choice.

use crate::analysis::Score;
use crate::analysis::shot::{Attempt, Shot, burrow};
use crate::job::Progress;
use crate::sim::{Animal, EventKind, Fixed, Kind, Point, Side, SpaceEffect, State, Tunnel, Worm};

/// The furthest that a watcher sees ahead while the worth stays level, or a reversal lasts.
const LOOK_FRAMES: u32 = 10;
/// Judging a leap means following its tunnel, so only one in this many is judged.
const LEAP_STRIDE: u32 = 3;
/// Nobody considers a leap at a worm further off than this.
const LEAP_RANGE_PX: i32 = 500;
/// With this much fuse left, a watcher may give up and detonate where that is safe.
const GIVE_UP_FRAMES: u32 = 150;
const CHECKPOINT_FRAMES: usize = 64;
/// A falling animal that is this close to the ground looks as if it is landing.
const LANDING_PX: i32 = 14;
/// So does a walking one, for this long afterwards.
const LANDING_FRAMES: u32 = 3;

/// When to start a skunk's gas. No damage tells a watcher that, so there are a few habits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GasCue {
    Fuse,
    /// Press once a blast would score.
    InRange,
    /// Press at the first chance to turn it towards an enemy.
    TurnToWorm,
    /// Press at this chance to turn it, counting from 1.
    Reversal(u8),
}

impl GasCue {
    /// The simplest first, which wins a tie.
    pub const ALL: [Self; 6] = [
        Self::Fuse,
        Self::InRange,
        Self::Reversal(1),
        Self::TurnToWorm,
        Self::Reversal(2),
        Self::Reversal(3),
    ];
}

/// What an animal can be seen doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Motion {
    Walking,
    Rising,
    Falling,
    Landing,
    Digging,
}

/// A moment at which a press seems worth more than at any before it, and than just after it. Some
/// threshold would choose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    pub frame: u32,
    /// The points are always above 0.
    pub points: i64,
    pub effect: SpaceEffect,
    /// How many hops the animal has started.
    pub hops: u32,
    pub at: Point,
    pub motion: Motion,
    /// The index of the worm that the press is meant for.
    pub victim: Option<usize>,
}

/// Some presses, and what they score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub presses: Vec<u32>,
    pub score: Score,
}

/// A run in which no peak was gone for.
pub struct Watch<'a> {
    pub peaks: Vec<Peak>,
    pub offers_reversal: bool,
    /// The first frame near the end of the fuse in which a blast would spare the watcher's side.
    pub safe_end: Option<u32>,
    unpressed: Score,
    gas: Option<u32>,
    cues: Vec<(GasCue, u32)>,
    first_frame: u32,
    /// The points that a press seemed worth, in each frame.
    worths: Vec<i64>,
    checkpoints: Vec<Attempt<'a>>,
}

/// What a watcher remembers of the run so far.
#[derive(Default)]
struct Memory {
    hops: u32,
    landed_at: Option<u32>,
    /// For how many frames the worth of a press hasn't changed.
    level_frames: u32,
    chances_to_reverse: u8,
    could_reverse: bool,
}

impl Memory {
    fn see_events(&mut self, attempt: &Attempt) {
        for event in attempt.own_events() {
            match event.what {
                EventKind::Hop { .. } => self.hops += 1,
                EventKind::Land { .. } => self.landed_at = Some(event.frame),
                _ => {}
            }
        }
    }

    /// The number of the chance to reverse that starts in this frame, if one does.
    fn see_chance(&mut self, effect: Option<SpaceEffect>) -> Option<u8> {
        let can_reverse = effect.is_some_and(SpaceEffect::reverses);
        let is_new = can_reverse && !self.could_reverse;
        self.could_reverse = can_reverse;
        self.chances_to_reverse = self.chances_to_reverse.saturating_add(is_new.into());
        is_new.then_some(self.chances_to_reverse)
    }

    fn motion(&self, attempt: &Attempt, animal: &Animal) -> Motion {
        let has_just_landed =
            self.landed_at.is_some_and(|at| at + LANDING_FRAMES >= attempt.frame());
        let below = animal.mask().union(animal.mask().moved(0, LANDING_PX));
        match animal.state {
            State::Digging => Motion::Digging,
            _ if has_just_landed => Motion::Landing,
            State::Walking => Motion::Walking,
            State::Flying if animal.velocity.y < Fixed::ZERO => Motion::Rising,
            State::Flying if attempt.world.terrain().touches(below) => Motion::Landing,
            State::Flying => Motion::Falling,
        }
    }
}

impl<'a> Watch<'a> {
    /// Watches the shot, with the gas started at `gas` if that is given.
    pub fn of(shot: &'a Shot, gas: Option<u32>, progress: &'a Progress) -> Self {
        Self::following(shot.unpressed(progress), gas, |_| {})
    }

    /// `meddle` may change the run before each frame is looked at.
    pub fn following(
        mut attempt: Attempt<'a>,
        gas: Option<u32>,
        mut meddle: impl FnMut(&mut Attempt),
    ) -> Self {
        let mut watch = Self {
            peaks: Vec::new(),
            offers_reversal: false,
            safe_end: None,
            unpressed: Score::ZERO,
            gas,
            cues: Vec::new(),
            first_frame: attempt.frame(),
            worths: Vec::new(),
            checkpoints: Vec::new(),
        };
        let mut memory = Memory::default();
        while attempt.awaits_space() && !attempt.is_lost() {
            meddle(&mut attempt);
            memory.see_events(&attempt);
            if gas == Some(attempt.frame()) {
                attempt.press();
            }
            if watch.worths.len().is_multiple_of(CHECKPOINT_FRAMES) {
                watch.checkpoints.push(attempt.clone());
            }
            let effect = attempt.effect();
            let new_chance = memory.see_chance(effect);
            if matches!(effect, Some(SpaceEffect::Gas { .. })) {
                watch.note_cues(&attempt, new_chance);
            }
            watch.note_worth(&attempt, effect, &mut memory);
            if watch.safe_end.is_none() && is_safe_end(&attempt) {
                watch.safe_end = Some(attempt.frame());
            }
            attempt.step();
        }
        watch.offers_reversal = memory.chances_to_reverse > 0;
        watch.unpressed = attempt.finish();
        watch
    }

    /// Judges a press in this frame, and keeps it if it is a peak.
    fn note_worth(&mut self, attempt: &Attempt, effect: Option<SpaceEffect>, memory: &mut Memory) {
        let previous = self.worths.last().copied().unwrap_or(0);
        let is_judged = (self.worths.len() as u32).is_multiple_of(stride(effect));
        let points = if is_judged { worth(attempt) } else { previous };
        memory.level_frames = if points == previous { memory.level_frames + 1 } else { 0 };
        self.worths.push(points);
        if is_judged
            && points > self.peaks.last().map_or(0, |peak| peak.points)
            && let Some((effect, animal)) = effect.zip(attempt.animal())
            && falls_within(attempt, points, memory.level_frames.min(LOOK_FRAMES))
        {
            let blast_at = judge_leap(attempt).map_or(animal.at(), |leap| leap.blast_at);
            self.peaks.push(Peak {
                frame: attempt.frame(),
                points,
                effect,
                hops: memory.hops,
                at: animal.at(),
                motion: memory.motion(attempt, animal),
                victim: attempt.nearest_victim(blast_at),
            });
        }
    }

    fn note_cues(&mut self, skunk: &Attempt, new_chance: Option<u8>) {
        if self.cue(GasCue::InRange).is_none() && skunk.blast_score().points > 0 {
            self.note_cue(GasCue::InRange, skunk.frame());
        }
        if let Some(chance) = new_chance {
            let frame = skunk.frame() + reversal_frames(skunk) / 2;
            self.note_cue(GasCue::Reversal(chance), frame);
            if nearest_ahead_px(skunk).is_some_and(|ahead| ahead < 0) {
                self.note_cue(GasCue::TurnToWorm, frame);
            }
        }
    }

    fn note_cue(&mut self, cue: GasCue, frame: u32) {
        if self.cue(cue).is_none() {
            self.cues.push((cue, frame));
        }
    }

    /// The frame at which `cue` says to start the gas, if it ever does.
    pub fn cue(&self, cue: GasCue) -> Option<u32> {
        self.cues.iter().find(|(noted, _)| *noted == cue).map(|&(_, frame)| frame)
    }

    /// How many frames around `peak` are worth nine tenths as much.
    pub fn window_frames(&self, peak: &Peak) -> usize {
        let (before, after) = self.worths.split_at((peak.frame - self.first_frame) as usize);
        let is_good = |points: &&i64| **points * 10 >= peak.points * 9;
        before.iter().rev().take_while(is_good).count() + after.iter().take_while(is_good).count()
    }

    pub fn without_a_peak(&self) -> Try {
        Try { presses: Vec::from_iter(self.gas), score: self.unpressed }
    }

    /// Detonates at the safe end, if there is one. There is no hurry, so the press doesn't slip.
    pub fn give_up(&self) -> Try {
        let Some(frame) = self.safe_end else { return self.without_a_peak() };
        let presses = self.gas.into_iter().chain([frame]).collect();
        Try { presses, score: self.run_at(frame).finish_with(Some(frame)) }
    }

    /// Goes for `peak`, off by `slips`: one for that press, and one for a blast after a leap.
    pub fn go_for(&self, peak: &Peak, slips: [i32; 2]) -> Try {
        let earliest = self.gas.map_or(self.first_frame, |gas| gas + 1).min(peak.frame);
        let frame = peak.frame.saturating_add_signed(slips[0]).max(earliest);
        let mut attempt = self.run_at(frame);
        let mut presses = Vec::from_iter(self.gas);
        let mut last = Some(frame);
        if matches!(attempt.effect(), Some(SpaceEffect::Leap { .. })) {
            let blast = judge_leap(&attempt).and_then(|leap| leap.press);
            last = blast.map(|blast| blast.saturating_add_signed(slips[1]).max(frame + 1));
            presses.push(frame);
            attempt.press();
        }
        if let Some(last) = last {
            attempt.advance_to(last);
        }
        // A press that comes too late is left out, or it would go to another animal.
        last = last.filter(|_| attempt.effect().is_some());
        presses.extend(last);
        Try { presses, score: attempt.finish_with(last) }
    }

    /// This run again, as it is in `frame`.
    fn run_at(&self, frame: u32) -> Attempt<'a> {
        let known = self.checkpoints.partition_point(|known| known.frame() <= frame) - 1;
        let mut attempt = self.checkpoints[known].clone();
        if let Some(gas) = self.gas.filter(|&gas| gas > attempt.frame()) {
            attempt.advance_to(gas);
            attempt.press();
        }
        attempt.advance_to(frame);
        attempt
    }
}

fn is_safe_end(attempt: &Attempt) -> bool {
    attempt.animal().is_some_and(|animal| animal.fuse_frames <= GIVE_UP_FRAMES)
        && attempt.effect() == Some(SpaceEffect::Detonate)
        && !attempt.blast_score().hurts_own()
}

fn stride(effect: Option<SpaceEffect>) -> u32 {
    if matches!(effect, Some(SpaceEffect::Leap { .. })) { LEAP_STRIDE } else { 1 }
}

/// The points that a watcher expects of a press now.
fn worth(attempt: &Attempt) -> i64 {
    match attempt.effect() {
        Some(SpaceEffect::Detonate) => attempt.blast_score().points,
        Some(SpaceEffect::Leap { .. }) => judge_leap(attempt).map_or(0, |leap| leap.points),
        _ => 0,
    }
}

/// Whether the worth, now `points`, seems to stay level for at most `frames` more, and then to fall.
/// Allowing as many as it has been level for aims at the middle of a flat peak.
fn falls_within(attempt: &Attempt, points: i64, frames: u32) -> bool {
    let stride = stride(attempt.effect());
    let mut future = attempt.imagined();
    for _ in 0..=frames / stride {
        future.advance_to(future.frame() + stride);
        if future.animal().is_none() {
            return future.score.points - attempt.score.points < points;
        }
        let next = worth(&future);
        if next != points {
            return next < points;
        }
    }
    false
}

/// The best that a leap seems to lead to.
struct Leap {
    points: i64,
    blast_at: Point,
    /// The frame in which to detonate. `None` if the mole explodes there by itself.
    press: Option<u32>,
}

/// `None` unless Space would make the animal leap, and its tunnel would then score.
fn judge_leap(attempt: &Attempt) -> Option<Leap> {
    let mole = attempt.animal()?;
    let tunnel = Tunnel::of(mole, attempt.world.terrain())?;
    let is_in_range = |worm: &&Worm| (worm.at().x - mole.at().x).abs() <= LEAP_RANGE_PX;
    let mut ahead: Vec<_> = attempt.victims().filter(is_in_range).collect();
    let in_the_way: Vec<_> = attempt.world.worms().iter().filter(is_in_range).collect();
    let mut best = Leap { points: 0, blast_at: mole.at(), press: None };
    let mut best_frames = 0..0;
    let mut from = mole.at();
    for (frame, point) in (attempt.frame() + 1..).zip(tunnel) {
        ahead.retain(|worm| !burrow::has_passed(point, worm));
        if ahead.is_empty() {
            break;
        }
        let is_near = ahead.iter().any(|worm| burrow::is_within_reach(point.at, worm));
        let points = if is_near { attempt.score_of_blast(Kind::Mole, point.at).points } else { 0 };
        if points > best.points {
            best = Leap { points, blast_at: point.at, press: None };
            best_frames = frame..frame + 1;
        } else if points == best.points && frame == best_frames.end {
            best_frames.end += 1;
        }
        if in_the_way.iter().any(|worm| meets(worm, from, point.at)) {
            if points == best.points {
                return (points > 0).then_some(best);
            }
            break;
        }
        from = point.at;
    }
    (best.points > 0)
        .then(|| Leap { press: Some(best_frames.start.midpoint(best_frames.end - 1)), ..best })
}

/// Whether a mole that has leapt would explode on `worm` as it moves between these places.
fn meets(worm: &Worm, from: Point, to: Point) -> bool {
    let overlaps = |at| worm.mask().overlaps(Animal::mask_at(at));
    overlaps(to) && worm.is_alive() && !(worm.side == Side::Me && overlaps(from))
}

/// How long a chance to reverse that has just come seems to last.
fn reversal_frames(attempt: &Attempt) -> u32 {
    let mut future = attempt.imagined();
    for frames in 0..LOOK_FRAMES {
        future.step();
        if !future.effect().is_some_and(SpaceEffect::reverses) {
            return frames;
        }
    }
    LOOK_FRAMES
}

/// How far in front of the animal the nearest worm worth hitting is; negative if it is behind.
fn nearest_ahead_px(attempt: &Attempt) -> Option<i32> {
    let animal = attempt.animal()?;
    let ahead = attempt.victims().map(|worm| (worm.at().x - animal.at().x) * animal.facing.sign());
    ahead.min_by_key(|px| px.abs())
}

//! Someone who watches one run of a shot, and presses Space by what they have seen so far.
//!
//! Every look ahead goes through [`Attempt::imagined`], so no choice depends on luck that is still
//! to be drawn. The real run says only what comes of the choice.

use crate::analysis::shot::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::{EventKind, SpaceEffect};

/// The furthest that a watcher sees ahead while the damage stays level, or a reversal lasts.
const LOOK_FRAMES: u32 = 10;
/// Judging a leap means digging its tunnel, so only one in this many is judged.
const LEAP_STRIDE: u32 = 3;
/// Nobody considers a leap at a target further off than this.
const LEAP_RANGE_PX: i32 = 500;
const CHECKPOINT_FRAMES: usize = 64;

/// When to start a skunk's gas. No damage tells a watcher that, so there are a few habits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GasCue {
    Fuse,
    /// Once a blast would reach a target.
    InRange,
    /// At the first chance to turn it towards a target.
    TurnToTarget,
    /// At this chance to turn it, counting from 1.
    Reversal(u8),
}

impl GasCue {
    /// The simplest first, which wins a tie.
    pub const ALL: [Self; 6] = [
        Self::Fuse,
        Self::InRange,
        Self::Reversal(1),
        Self::TurnToTarget,
        Self::Reversal(2),
        Self::Reversal(3),
    ];
}

/// A peak of damage that is higher than all before it. Some threshold would choose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    pub frame: u32,
    pub hp: u32,
    pub effect: SpaceEffect,
    /// How many hops it has started.
    pub hops: u32,
}

/// The presses that follow from going for a peak, and the damage in all.
pub struct Try {
    pub presses: Vec<u32>,
    pub hp: u32,
}

/// A run in which no peak was gone for.
pub struct Watch<'a> {
    pub peaks: Vec<Peak>,
    pub unpressed_hp: u32,
    pub offers_reversal: bool,
    pub gas: Option<u32>,
    cues: Vec<(GasCue, u32)>,
    first_frame: u32,
    /// What a press seemed worth, in each frame.
    worths: Vec<u32>,
    checkpoints: Vec<Attempt<'a>>,
}

impl<'a> Watch<'a> {
    /// With the gas started at `gas`, if that is given.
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
            unpressed_hp: 0,
            offers_reversal: false,
            gas,
            cues: Vec::new(),
            first_frame: attempt.frame(),
            worths: Vec::new(),
            checkpoints: Vec::new(),
        };
        let (mut hops, mut level_for, mut chances, mut could_reverse) = (0, 0, 0_u8, false);
        while attempt.awaits_space() && !attempt.is_lost() {
            meddle(&mut attempt);
            hops += attempt.own_events().any(|it| matches!(it.what, EventKind::Hop { .. })) as u32;
            if gas == Some(attempt.frame()) {
                attempt.press();
            }
            if watch.worths.len().is_multiple_of(CHECKPOINT_FRAMES) {
                watch.checkpoints.push(attempt.clone());
            }
            let effect = attempt.effect();
            let can_reverse = effect.is_some_and(SpaceEffect::reverses);
            let is_new_chance = can_reverse && !could_reverse;
            (chances, could_reverse) = (chances.saturating_add(is_new_chance.into()), can_reverse);
            if matches!(effect, Some(SpaceEffect::Gas { .. })) {
                watch.note_cues(&attempt, is_new_chance.then_some(chances));
            }

            let previous = watch.worths.last().copied().unwrap_or(0);
            let is_judged = (watch.worths.len() as u32).is_multiple_of(stride(effect));
            let hp = if is_judged { worth(&attempt) } else { previous };
            level_for = if hp == previous { level_for + 1 } else { 0 };
            watch.worths.push(hp);
            if let Some(effect) = effect
                && is_judged
                && hp > watch.peaks.last().map_or(0, |peak| peak.hp)
                && falls_within(&attempt, hp, level_for.min(LOOK_FRAMES))
            {
                watch.peaks.push(Peak { frame: attempt.frame(), hp, effect, hops });
            }
            attempt.step();
        }
        Self { unpressed_hp: attempt.finish(), offers_reversal: chances > 0, ..watch }
    }

    fn note_cues(&mut self, skunk: &Attempt, new_chance: Option<u8>) {
        let mut note = |cue, frame| {
            if self.cue(cue).is_none() {
                self.cues.push((cue, frame));
            }
        };
        if skunk.blast_hp() > 0 {
            note(GasCue::InRange, skunk.frame());
        }
        if let Some(chance) = new_chance {
            let frame = skunk.frame() + reversal_frames(skunk) / 2;
            note(GasCue::Reversal(chance), frame);
            if nearest_ahead_px(skunk).is_some_and(|ahead| ahead < 0) {
                note(GasCue::TurnToTarget, frame);
            }
        }
    }

    /// The frame at which `cue` says to start the gas, if it ever does.
    pub fn cue(&self, cue: GasCue) -> Option<u32> {
        self.cues.iter().find(|(noted, _)| *noted == cue).map(|&(_, frame)| frame)
    }

    /// How many frames around `peak` are worth nine tenths as much.
    pub fn window_frames(&self, peak: &Peak) -> usize {
        let (before, after) = self.worths.split_at((peak.frame - self.first_frame) as usize);
        let is_good = |hp: &&u32| **hp * 10 >= peak.hp * 9;
        before.iter().rev().take_while(is_good).count() + after.iter().take_while(is_good).count()
    }

    /// Goes for `peak`, off by `slips`: one for that press, and one for a blast after a leap.
    pub fn go_for(&self, peak: &Peak, slips: [i32; 2]) -> Try {
        let earliest = self.gas.map_or(self.first_frame, |gas| gas + 1).min(peak.frame);
        let frame = peak.frame.saturating_add_signed(slips[0]).max(earliest);
        let known = self.checkpoints.partition_point(|known| known.frame() <= frame) - 1;
        let mut attempt = self.checkpoints[known].clone();
        if let Some(gas) = self.gas.filter(|&gas| gas > attempt.frame()) {
            attempt.advance_to(gas);
            attempt.press();
        }
        attempt.advance_to(frame);
        let mut presses = Vec::from_iter(self.gas);
        let mut last = Some(frame);
        if matches!(attempt.effect(), Some(SpaceEffect::Leap { .. })) {
            presses.push(frame);
            attempt.press();
            let (_, blast) = dig(attempt.imagined());
            last = blast.map(|blast| blast.saturating_add_signed(slips[1]).max(frame + 1));
        }
        // A press that comes too late is left out, or it would go to another animal.
        last = last.filter(|&last| {
            attempt.advance_to(last);
            attempt.effect().is_some()
        });
        presses.extend(last);
        Try { presses, hp: attempt.finish_with(last) }
    }
}

fn stride(effect: Option<SpaceEffect>) -> u32 {
    if matches!(effect, Some(SpaceEffect::Leap { .. })) { LEAP_STRIDE } else { 1 }
}

/// The damage that a watcher expects of a press now.
fn worth(attempt: &Attempt) -> u32 {
    match attempt.effect() {
        Some(SpaceEffect::Detonate) => attempt.blast_hp(),
        Some(SpaceEffect::Leap { .. })
            if nearest_ahead_px(attempt).is_some_and(|px| px.abs() <= LEAP_RANGE_PX) =>
        {
            let mut leap = attempt.imagined();
            leap.press();
            dig(leap).0 - attempt.hp
        }
        _ => 0,
    }
}

/// Whether the damage, now `hp`, seems to stay level for at most `frames` more, and then to fall.
/// Allowing as many as it has been level for aims at the middle of a flat peak.
fn falls_within(attempt: &Attempt, hp: u32, frames: u32) -> bool {
    let (mut future, stride) = (attempt.imagined(), stride(attempt.effect()));
    for _ in 0..=frames / stride {
        future.advance_to(future.frame() + stride);
        let next = if future.animal().is_some() { worth(&future) } else { future.hp - attempt.hp };
        if next != hp || future.animal().is_none() {
            return next < hp;
        }
    }
    false
}

/// The most damage that a mole which has leapt can do, and the frame of the blast if it needs one.
fn dig(mut mole: Attempt) -> (u32, Option<u32>) {
    let (mut most, mut frames) = (0, 0..0);
    while mole.awaits_space() && !mole.is_lost() {
        mole.step();
        let (hp, frame) = (mole.hp + mole.blast_hp(), mole.frame());
        if hp > most {
            (most, frames) = (hp, frame..frame + 1);
        } else if hp == most && frame == frames.end {
            frames.end += 1;
        }
    }
    (most, (most > mole.hp).then(|| frames.start.midpoint(frames.end - 1)))
}

/// How long a chance to reverse that has just come seems to last.
fn reversal_frames(attempt: &Attempt) -> u32 {
    let mut future = attempt.imagined();
    let lasts = |_: &u32| {
        future.step();
        future.effect().is_some_and(SpaceEffect::reverses)
    };
    (0..LOOK_FRAMES).take_while(lasts).count() as u32
}

/// How far in front of the animal the nearest living target is; negative if it is behind.
fn nearest_ahead_px(attempt: &Attempt) -> Option<i32> {
    let animal = attempt.animal()?;
    let living = attempt.targets().iter().filter(|target| target.is_alive());
    let ahead = living.map(|target| (target.at().x - animal.at().x) * animal.facing.sign());
    ahead.min_by_key(|px| px.abs())
}

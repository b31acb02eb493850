//! The Space window: what the key would do in each frame of an animal's life.

use std::ops::RangeInclusive;

use super::shot::Shot;
use super::solve::{Choices, Table};
use crate::job::Progress;
use crate::sim::{Actor, Animal, Blast, Event, Point, Release, SpaceEffect, World};
use crate::timeline::Timeline;

/// What Space would do to one animal at one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceOutcome {
    /// It has no use for the key, or a later animal would take it.
    Nothing,
    Gas,
    Leap,
    Detonate {
        hp: u32,
        tambourines: bool,
    },
    Reverse,
}

impl SpaceOutcome {
    pub fn of(world: &World, id: u32) -> Self {
        let Some(animal) = world.space_goes_to().filter(|animal| animal.id == id) else {
            return Self::Nothing;
        };
        match animal.space_effect() {
            None => Self::Nothing,
            Some(effect) if effect.reverses() => Self::Reverse,
            Some(SpaceEffect::Gas { .. }) => Self::Gas,
            Some(SpaceEffect::Leap { .. }) => Self::Leap,
            Some(SpaceEffect::Detonate) => {
                let blast = Blast::of(animal);
                let hp = world.targets().iter().map(|target| target.loss_to(&blast)).sum();
                Self::Detonate { hp, tambourines: animal.kind.drops_tambourines() }
            }
        }
    }

    /// Finishes "Space would …".
    pub fn words(self) -> String {
        match self {
            Self::Nothing => "do nothing".into(),
            Self::Gas => "start the gas".into(),
            Self::Leap => "make it leap".into(),
            Self::Detonate { hp: 0, .. } => "detonate".into(),
            Self::Detonate { hp, tambourines: false } => format!("detonate, {hp} dmg"),
            Self::Detonate { hp, tambourines: true } => format!("burst, {hp}+ dmg"),
            Self::Reverse => "turn it round".into(),
        }
    }
}

/// Each list has an entry a frame, from the release on.
#[derive(Clone, Debug)]
pub struct SpaceWindow {
    pub actor: Actor,
    pub first_frame: u32,
    /// With its recorded presses, for as long as it lives.
    pub outcomes: Vec<SpaceOutcome>,
    pub points: Vec<Point>,
    /// What a first press would do: as if none were recorded, so it can be the longer list.
    pub unpressed: Vec<SpaceOutcome>,
    shot: Option<Shot>,
}

impl SpaceWindow {
    pub fn of(timeline: &Timeline, animal: &Animal) -> Self {
        let (shot, progress) = (Shot::sketch(timeline, animal), Progress::default());
        let (mut outcomes, mut points, mut pressed) = (Vec::new(), Vec::new(), false);
        let mut unpressed = Vec::new();
        if let Some(shot) = &shot {
            shot.recorded(&progress).play_out(|attempt| {
                pressed |= attempt.recorded_presses().next().is_some();
                let Some(then) = attempt.animal() else { return false };
                points.push(then.at());
                // The frame of a recorded reversal belongs to its window.
                let reversed = attempt.recorded_presses().next().is_some()
                    && attempt.own_events().any(Event::is_reversal);
                let outcome = SpaceOutcome::of(&attempt.world, animal.id);
                outcomes.push(if reversed { SpaceOutcome::Reverse } else { outcome });
                true
            });
            unpressed = if pressed { first_presses(shot) } else { outcomes.clone() };
        }
        let (actor, first_frame) = (animal.actor(), animal.released_at);
        Self { actor, first_frame, outcomes, points, unpressed, shot }
    }

    /// For a release that is only being aimed.
    pub fn aimed(world: &World, release: Release) -> Option<Self> {
        let shot = Shot::aimed(world, release).ok()?.out_of_the_crowd();
        let (progress, mut points) = (Progress::default(), Vec::new());
        let mut attempt = shot.unpressed(&progress);
        let actor = attempt.animal()?.actor();
        attempt.play_out(|attempt| attempt.animal().map(|it| points.push(it.at())).is_some());
        let (first_frame, unpressed) = (shot.frame(), first_presses(&shot));
        let (outcomes, shot) = (unpressed.clone(), Some(shot));
        Some(Self { actor, first_frame, outcomes, points, unpressed, shot })
    }

    /// What a first press at `frame` would do.
    #[cfg(test)]
    pub fn first_press_at(&self, frame: u32) -> Option<SpaceOutcome> {
        self.unpressed.get(frame.checked_sub(self.first_frame)? as usize).copied()
    }

    /// The stretches in which a first press turns it round.
    pub fn reversals(&self) -> Vec<RangeInclusive<u32>> {
        let mut next = self.first_frame;
        let stretches = self.unpressed.chunk_by(|a, b| a == b).filter_map(|stretch| {
            let first = next;
            next += stretch.len() as u32;
            (stretch[0] == SpaceOutcome::Reverse).then(|| first..=next - 1)
        });
        stretches.collect()
    }

    /// It is in a crowd, and the other animals have been left out.
    pub fn is_approximate(&self) -> bool {
        self.shot.as_ref().is_some_and(Shot::is_isolated)
    }

    /// What each first press of [`Self::unpressed`] would go on to do. This is work for a job.
    pub fn prospects(&self, progress: &Progress) -> Vec<Prospect> {
        let Some(shot) = &self.shot else { return Vec::new() };
        let table = Table::of(shot, progress);
        let prospect = |row: &Choices<u64>| Prospect {
            hp: row.unpressed as u32,
            best_hp: row.pressed.iter().fold(row.unpressed, |most, &hp| most.max(hp)) as u32,
        };
        table.pressed.iter().map(prospect).collect()
    }
}

/// The damage to all targets that follows from a first press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    /// With no other press.
    pub hp: u32,
    /// With the best second press, if one helps.
    pub best_hp: u32,
}

fn first_presses(shot: &Shot) -> Vec<SpaceOutcome> {
    let mut outcomes = Vec::new();
    shot.unpressed(&Progress::default()).play_out(|attempt| {
        outcomes.extend(attempt.animal().map(|animal| SpaceOutcome::of(&attempt.world, animal.id)));
        attempt.animal().is_some()
    });
    outcomes
}

//! The Space window: what the key would do in each frame of an animal's life.

use std::ops::ControlFlow;

use crate::sim::{Actor, Animal, Blast, Point, SpaceEffect, World};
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

    /// Which of several frames that share a cell matters most.
    pub fn weight(self) -> u32 {
        match self {
            Self::Nothing => 0,
            Self::Detonate { hp: 0, .. } => 1,
            Self::Gas | Self::Leap => 2,
            Self::Detonate { hp, .. } => 2 + hp,
            Self::Reverse => u32::MAX,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SpaceWindow {
    pub actor: Actor,
    pub first_frame: u32,
    /// One a frame.
    pub outcomes: Vec<SpaceOutcome>,
    pub points: Vec<Point>,
}

impl SpaceWindow {
    pub fn of(timeline: &Timeline, animal: &Animal) -> Self {
        let (mut outcomes, mut points) = (Vec::new(), Vec::new());
        timeline.visit(animal.released_at, |world, events| {
            let Some(then) = world.animal(animal.id) else {
                return ControlFlow::Break(());
            };
            points.push(then.at());
            // The frame of a recorded reversal belongs to its window.
            let reversed =
                events.iter().any(|event| event.is_reversal() && event.animal() == Some(animal.id));
            outcomes.push(if reversed {
                SpaceOutcome::Reverse
            } else {
                SpaceOutcome::of(world, animal.id)
            });
            ControlFlow::Continue(())
        });
        Self { actor: animal.actor(), first_frame: animal.released_at, outcomes, points }
    }
}

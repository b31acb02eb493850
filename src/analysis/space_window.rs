//! The Space window: what the key would do in each frame of an animal's life.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Score;
use super::scorer::Detonations;
use super::shot::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::{Actor, Animal, Event, EventKind, Point, Release, SpaceEffect, TurnCause, World};
use crate::timeline::Timeline;

/// A rough window scores a detonation in one frame of this many.
const ROUGH_FRAMES: usize = 48;
/// This many frames' worlds are held at once, to be scored side by side; fewer, if that would be
/// more worms than this.
const BATCH_FRAMES: usize = 128;
const BATCH_WORMS: usize = 8000;

/// What Space would do to one animal at one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceOutcome {
    /// It has no use for the key, or a later animal would take it.
    Nothing,
    Gas,
    Leap,
    Detonate {
        /// What would be scored from then on, once all has come to rest. Other animals are left out.
        score: Score,
    },
    Reverse,
}

impl SpaceOutcome {
    /// This simulates nothing, so a detonation's score is left at zero.
    pub fn unscored(world: &World, id: u32) -> Self {
        Self::scored_by(world, id, || Score::ZERO)
    }

    /// This plays a detonation to rest, which is work for a job.
    pub fn scored(world: &World, id: u32, progress: &Progress) -> Self {
        Self::scored_by(world, id, || Detonations::default().score(world, id, progress))
    }

    fn scored_by(world: &World, id: u32, score: impl FnOnce() -> Score) -> Self {
        let Some(animal) = world.space_goes_to().filter(|animal| animal.id == id) else {
            return Self::Nothing;
        };
        match animal.space_effect() {
            None => Self::Nothing,
            Some(effect) if effect.reverses() => Self::Reverse,
            Some(SpaceEffect::Gas { .. }) => Self::Gas,
            Some(SpaceEffect::Leap { .. }) => Self::Leap,
            Some(SpaceEffect::Detonate) => Self::Detonate { score: score() },
        }
    }

    /// Finishes "Space would …".
    pub fn words(self) -> String {
        match self {
            Self::Nothing => "do nothing".into(),
            Self::Gas => "start the gas".into(),
            Self::Leap => "make it leap".into(),
            Self::Detonate { score: Score::ZERO } => "detonate".into(),
            Self::Detonate { score } => format!("detonate: {}", score.words()),
            Self::Reverse => "turn it round".into(),
        }
    }
}

/// Each list has an entry a frame, from the release on.
///
/// Scoring a blast in every frame takes longer than a screen may, so a window starts rough: a few
/// blasts stand for their neighbours. [`Self::exact`] scores them all.
#[derive(Clone, Debug)]
pub struct SpaceWindow {
    pub actor: Actor,
    pub first_frame: u32,
    /// What Space would do besides the recorded presses, for as long as the animal lives.
    pub outcomes: Vec<SpaceOutcome>,
    pub points: Vec<Point>,
    /// What a first press would do: as if none were recorded, so it can be the longer list.
    pub unpressed: Vec<SpaceOutcome>,
    shot: Option<Shot>,
    is_rough: bool,
}

impl SpaceWindow {
    /// With a timeline that is [for a job](Timeline::for_job), it can be called off.
    pub fn of(timeline: &Timeline, animal: &Animal) -> Self {
        let mut window = Self {
            actor: animal.actor(),
            first_frame: animal.released_at,
            outcomes: Vec::new(),
            points: Vec::new(),
            unpressed: Vec::new(),
            shot: None,
            is_rough: true,
        };
        if let Some(shot) = Shot::sketch(timeline, animal) {
            window.follow(shot, timeline.progress());
        }
        window
    }

    /// The window of a release that is only being aimed.
    pub fn aimed(world: &World, release: Release, progress: &Progress) -> Option<Self> {
        let shot = Shot::aimed(world, release).ok()?.out_of_the_crowd();
        let mut window = Self {
            actor: shot.unpressed(progress).animal()?.actor(),
            first_frame: shot.frame(),
            outcomes: Vec::new(),
            points: Vec::new(),
            unpressed: Vec::new(),
            shot: None,
            is_rough: true,
        };
        window.follow(shot, progress);
        Some(window)
    }

    /// This window with every detonation scored. This is work for a job.
    pub fn exact(&self, progress: &Progress) -> Self {
        let mut window = Self { points: Vec::new(), is_rough: false, ..self.clone() };
        if let Some(shot) = self.shot.clone() {
            window.follow(shot, progress);
        }
        window
    }

    fn follow(&mut self, shot: Shot, progress: &Progress) {
        let id = shot.id();
        let scoring =
            Scoring { id, is_rough: self.is_rough, known: Detonations::default(), progress };
        let mut reversals = Vec::new();
        self.outcomes = scoring.outcomes(shot.recorded(progress), |animal, events| {
            let turns_it = |event: &Event| {
                event.animal() == Some(id)
                    && matches!(event.what, EventKind::Turn { cause: TurnCause::Space(_), .. })
            };
            reversals.extend(events.iter().any(turns_it).then_some(self.points.len()));
            self.points.push(animal.at());
        });
        // The frame of a recorded reversal belongs to its window.
        for index in reversals {
            self.outcomes[index] = SpaceOutcome::Reverse;
        }
        self.unpressed = match shot.recorded_presses().is_empty() {
            true => self.outcomes.clone(),
            false => scoring.outcomes(shot.unpressed(progress), |_, _| {}),
        };
        let its_turn = (shot.next_turn() - self.first_frame) as usize;
        for outcome in self.unpressed.iter_mut().skip(its_turn) {
            *outcome = SpaceOutcome::Nothing;
        }
        self.shot = Some(shot);
    }

    /// What Space would do to animal `id` at `frame`, if this window has scored it.
    pub fn exact_outcome(&self, id: u32, frame: u32) -> Option<SpaceOutcome> {
        let index = frame.checked_sub(self.first_frame)? as usize;
        self.outcomes.get(index).copied().filter(|_| self.actor.id == id && !self.is_rough)
    }

    /// What a first press at `frame` would do.
    #[cfg(test)]
    pub fn first_press_at(&self, frame: u32) -> Option<SpaceOutcome> {
        self.unpressed.get(frame.checked_sub(self.first_frame)? as usize).copied()
    }

    /// The stretches in which a first press turns it round.
    pub fn reversals(&self) -> Vec<RangeInclusive<u32>> {
        let reverses = self.unpressed.iter().map(|&outcome| outcome == SpaceOutcome::Reverse);
        stretches(self.first_frame, reverses)
    }

    /// [`Self::reversals`] for a release that is only being aimed. It scores nothing, so it is quick.
    pub fn reversals_of(world: &World, release: Release) -> Vec<RangeInclusive<u32>> {
        let Ok(shot) = Shot::aimed(world, release) else { return Vec::new() };
        let mut reverses = Vec::new();
        shot.out_of_the_crowd().unpressed(&Progress::default()).play_out(|now, _| {
            let effect = now.animal(world.released()).and_then(Animal::space_effect);
            reverses.push(effect.is_some_and(SpaceEffect::reverses));
            effect.is_some_and(|effect| effect != SpaceEffect::Detonate)
        });
        stretches(world.frame(), reverses)
    }

    /// The frame of its first recorded press.
    pub fn first_press(&self) -> Option<u32> {
        self.shot.as_ref()?.recorded_presses().first().copied()
    }

    /// It is in a crowd, and the other animals have been left out.
    pub fn is_approximate(&self) -> bool {
        self.shot.as_ref().is_some_and(Shot::is_isolated)
    }

    /// The final score after each press of [`Self::unpressed`] that starts the gas or a leap, with no
    /// second press. This is work for a job.
    pub fn prospects(&self, progress: &Progress) -> Vec<Score> {
        let Some(shot) = &self.shot else { return Vec::new() };
        let score = |(index, outcome): (usize, &SpaceOutcome)| match outcome {
            SpaceOutcome::Nothing | SpaceOutcome::Detonate { .. } => Score::ZERO,
            _ if progress.is_cancelled() => Score::ZERO,
            _ => shot.score(&[self.first_frame + index as u32], progress),
        };
        self.unpressed.par_iter().enumerate().map(score).collect()
    }
}

/// The unbroken runs of frames for which `holds` is true. It has an entry a frame from `first` on.
pub fn stretches(first: u32, holds: impl IntoIterator<Item = bool>) -> Vec<RangeInclusive<u32>> {
    let mut stretches: Vec<RangeInclusive<u32>> = Vec::new();
    for (frame, _) in (first..).zip(holds).filter(|&(_, holds)| holds) {
        match stretches.last_mut().filter(|last| last.end() + 1 == frame) {
            Some(last) => *last = *last.start()..=frame,
            None => stretches.push(frame..=frame),
        }
    }
    stretches
}

/// Works out a window's outcomes for animal `id`.
struct Scoring<'a> {
    id: u32,
    is_rough: bool,
    known: Detonations,
    progress: &'a Progress,
}

impl Scoring<'_> {
    /// What Space would do in each frame of its life. `visit` is shown each, with its events.
    fn outcomes(
        &self,
        attempt: Attempt,
        mut visit: impl FnMut(&Animal, &[Event]),
    ) -> Vec<SpaceOutcome> {
        let score = |world: &World| self.known.score(world, self.id, self.progress);
        let exactly = |world: World| SpaceOutcome::scored_by(&world, self.id, || score(&world));
        let mut outcomes = Vec::new();
        let mut batch = Vec::new();
        attempt.play_out(|world, events| {
            let Some(animal) = world.animal(self.id) else { return false };
            visit(animal, events);
            if self.is_rough {
                let is_due = outcomes.len() % ROUGH_FRAMES == ROUGH_FRAMES / 2;
                outcomes.push(SpaceOutcome::scored_by(world, self.id, || match outcomes.last() {
                    Some(&SpaceOutcome::Detonate { score }) if !is_due => score,
                    _ => score(world),
                }));
            } else {
                batch.push(world.clone());
            }
            if batch.len() == BATCH_FRAMES || batch.len() * world.worms().len() >= BATCH_WORMS {
                outcomes.par_extend(batch.par_drain(..).map(exactly));
            }
            true
        });
        outcomes.par_extend(batch.into_par_iter().map(exactly));
        outcomes
    }
}

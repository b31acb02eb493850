//! The Space window: what the key would do in each frame of an animal's life.

use std::ops::RangeInclusive;

use super::Score;
use super::shot::Shot;
use super::solve::{NOT_ITS_PRESS, Row, rows};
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
        /// What the blast would score, with the drownings that follow, tambourines aside.
        score: Score,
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
                let score = Score::of_blast(world, &Blast::of(animal), &[]);
                let tambourines = animal.kind.drops_tambourines();
                Self::Detonate { score, tambourines }
            }
        }
    }

    /// Finishes "Space would …".
    pub fn words(self) -> String {
        match self {
            Self::Nothing => "do nothing".into(),
            Self::Gas => "start the gas".into(),
            Self::Leap => "make it leap".into(),
            Self::Detonate { score: Score::ZERO, .. } => "detonate".into(),
            Self::Detonate { score, tambourines: false } => {
                format!("detonate: {}", score.words())
            }
            Self::Detonate { score, .. } => format!("burst: {}, then tambourines", score.words()),
            Self::Reverse => "turn it round".into(),
        }
    }
}

/// Each list has an entry a frame, from the release on.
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
        };
        if let Some(shot) = Shot::sketch(timeline, animal) {
            window.follow(shot, timeline.progress());
        }
        window
    }

    /// The window of a release that is only being aimed. It is one animal's life, so it is quick.
    pub fn aimed(world: &World, release: Release) -> Option<Self> {
        let shot = Shot::aimed(world, release).ok()?.out_of_the_crowd();
        let progress = Progress::default();
        let mut window = Self {
            actor: shot.unpressed(&progress).animal()?.actor(),
            first_frame: shot.frame(),
            outcomes: Vec::new(),
            points: Vec::new(),
            unpressed: Vec::new(),
            shot: None,
        };
        window.follow(shot, &progress);
        Some(window)
    }

    fn follow(&mut self, shot: Shot, progress: &Progress) {
        let mut has_presses = false;
        shot.recorded(progress).play_out(|attempt| {
            let is_pressed = attempt.recorded_presses().next().is_some();
            has_presses |= is_pressed;
            let Some(animal) = attempt.animal() else { return false };
            self.points.push(animal.at());
            // The frame of a recorded reversal belongs to its window.
            self.outcomes.push(if is_pressed && attempt.own_events().any(Event::is_reversal) {
                SpaceOutcome::Reverse
            } else {
                SpaceOutcome::of(&attempt.world, animal.id)
            });
            true
        });
        self.unpressed =
            if has_presses { first_presses(&shot, progress) } else { self.outcomes.clone() };
        self.shot = Some(shot);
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
        rows(shot, progress, |row| Prospect::of(&row)).pressed
    }
}

/// The score that follows from a first press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    /// The score with no other press.
    pub score: Score,
    /// The score with the best second press, if one helps.
    pub best: Score,
}

impl Prospect {
    fn of(row: &Row) -> Self {
        if row.unpressed == NOT_ITS_PRESS {
            return Self::default();
        }
        let score = row.unpressed;
        let best = row.values().copied().fold(score, Score::max);
        Self { score, best }
    }
}

fn first_presses(shot: &Shot, progress: &Progress) -> Vec<SpaceOutcome> {
    let mut outcomes = Vec::new();
    shot.unpressed(progress).play_out(|attempt| {
        outcomes.extend(attempt.animal().map(|animal| SpaceOutcome::of(&attempt.world, animal.id)));
        attempt.animal().is_some()
    });
    outcomes
}

//! One run of a shot, written down so that many cues can be tried on it without simulating again.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Guess;
use super::cue::{Cue, FRAMES_PER_TENTH, PASSING_PX, Sight};
use super::rule::{Slip, Watcher};
use crate::analysis::Score;
use crate::sim::{Animal, Point, Rect, Worm};

/// The worms near the animal are looked up in one frame of this many.
const LOOK_FRAMES: usize = 8;
/// No animal gets further than this in that time, short of a long fall.
const LOOK_PX: i32 = 56;

/// The frames of a run in which one of its presses can come.
pub struct Track {
    pub slip: Slip,
    /// The guess by which its blasts are estimated.
    pub guess: Guess,
    /// The sight before the first of them, and then one for each.
    sights: Vec<Sight>,
    /// What there is to know besides about each sight.
    pub moments: Vec<TrackedFrame>,
    /// For each enemy that the animal comes near, the sights that may be near it.
    near: BTreeMap<usize, Range<usize>>,
    /// The first sight at which a rule could give up.
    pub safe_end: Option<usize>,
    /// The final score without this press.
    pub unpressed: Score,
    /// Where the animal is last seen.
    pub end_at: Point,
}

pub struct TrackedFrame {
    pub animal: Animal,
    pub me: Option<Point>,
    pub score: Score,
}

impl Track {
    /// The frames in which Space would start the gas, or make the animal leap.
    pub fn of_first_press(mut watcher: Watcher, slip: Slip) -> Self {
        let mut track = Self::new(slip);
        let me = Worm::index_of_living_me(watcher.attempt.world().worms());
        track.note(&watcher, me);
        while watcher.step() && watcher.awaits_first_press() {
            track.note(&watcher, me);
        }
        track
    }

    /// The frames in which Space would detonate the animal, after a first press at `first`.
    pub fn of_last_press(mut watcher: Watcher, first: Option<Cue>, slip: Slip) -> Self {
        let mut track = Self::new(slip);
        let me = Worm::index_of_living_me(watcher.attempt.world().worms());
        if let Some(cue) = first {
            watcher.press_first(cue, slip);
        }
        while watcher.awaits_first_press() {
            watcher.step();
        }
        let mut goes_on = watcher.attempt.awaits_space();
        while goes_on {
            if track.safe_end.is_none() && watcher.can_give_up() {
                track.safe_end = Some(track.sights.len());
            }
            track.note(&watcher, me);
            goes_on = watcher.step();
        }
        // An animal that takes no press is still on its way.
        while watcher.attempt.animal().is_some() && !watcher.attempt.is_lost() {
            watcher.step();
        }
        track.end_at = watcher.now.at;
        track.unpressed = watcher.attempt.finish();
        track
    }

    fn new(slip: Slip) -> Self {
        Self {
            slip,
            guess: Guess::MIDDLE,
            sights: Vec::new(),
            moments: Vec::new(),
            near: BTreeMap::new(),
            safe_end: None,
            unpressed: Score::ZERO,
            end_at: Point::default(),
        }
    }

    fn note(&mut self, watcher: &Watcher, me: Option<usize>) {
        let Some(animal) = watcher.attempt.animal().cloned() else { return };
        let world = watcher.attempt.world();
        let index = self.sights.len();
        if index.is_multiple_of(LOOK_FRAMES) {
            let around = Rect::around(animal.at(), PASSING_PX + LOOK_PX);
            for (worm, _) in world.living_worms_in(around).filter(|(_, it)| !it.side.is_own()) {
                self.near.entry(worm).or_insert(index..index).end = index + LOOK_FRAMES;
            }
        }
        self.sights.push(watcher.now);
        let me = me.map(|me| world.worms()[me].at());
        self.moments.push(TrackedFrame { animal, me, score: watcher.attempt.score() });
    }

    pub fn enemies_near(&self) -> impl Iterator<Item = usize> {
        self.near.keys().copied()
    }

    pub fn last_sight(&self) -> Option<&Sight> {
        self.sights.last()
    }

    /// The index of the first sight at which `cue` has come.
    pub fn find(&self, cue: Cue, worms: &[Worm]) -> Option<usize> {
        let likely = match (cue, cue.worm()) {
            (Cue::Time(tenths), _) => {
                let index = (tenths * FRAMES_PER_TENTH).checked_sub(self.sights.first()?.age)?;
                index as usize..index as usize + 1
            }
            (Cue::HopTop(hop) | Cue::Landing(hop), _) => {
                let start_of = |hop| self.sights.partition_point(|sight| sight.hops < hop);
                start_of(hop)..start_of(hop + 1) + 1
            }
            (_, Some(worm)) => self.near.get(&worm)?.clone(),
            (_, None) => 0..self.sights.len(),
        };
        let mut indices = likely.start.max(1)..likely.end.min(self.sights.len());
        indices.find(|&index| cue.has_come(&self.sights[index - 1], &self.sights[index], worms))
    }
}

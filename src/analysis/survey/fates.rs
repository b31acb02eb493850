//! The survey's second layer: what becomes of an animal that is released on each stretch of
//! ground, and left alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::places::{Thinned, strips_of_the_map};
use super::surveyor::{LoneEnding, Surveyor};
use crate::job::Progress;
use crate::sim::{Point, Rect, mix};

/// Neighbours fare alike, so they pool their runs. A stretch starts at a multiple of this.
const STRETCH_PX: i32 = 16;
/// Two floors are always further apart than this.
const STEEPEST_PX: i32 = 5;
/// However short a stretch is, it gets the runs of this many places.
const FEWEST_PLACES: u32 = 4;
/// Keeps the layer under 20 MB, and its work within a minute.
const MOST_STRETCHES: usize = 40_000;
/// How many times a partial answer is offered.
const REPORTS: usize = 12;
/// Animals that are stuck this near each other are in one trap.
const TRAP_REACH_PX: i32 = 56;
/// A trap is worth a mark if it takes as many animals as this many places release.
const LEAST_CATCH_PLACES: f64 = 24.0;
const MOST_TRAPS: usize = 500;

/// A short piece of unbroken ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// From left to right, and never none.
    pub places: Vec<Point>,
    pub runs: u32,
    pub drowned: u32,
    /// The ground on which each run that got stuck ended.
    stuck: Vec<Rect>,
}

impl Stretch {
    pub fn mostly_drowns(&self) -> bool {
        2 * self.drowned > self.runs
    }

    /// The place and the seed of each run.
    pub(super) fn releases(&self) -> impl Iterator<Item = (Point, u64)> {
        let first = self.places[0];
        let seed = mix((first.x as u64) << 32 ^ first.y as u64) >> 1;
        self.places.iter().copied().cycle().zip(seed..).take(self.runs as usize)
    }

    fn played(mut self, surveyor: &Surveyor, progress: &Progress) -> Self {
        let mut drowned = 0;
        let mut stuck = Vec::new();
        for (at, seed) in self.releases().take_while(|_| !progress.is_cancelled()) {
            progress.wait_for_turn();
            match surveyor.ending(at, seed) {
                LoneEnding::Drowns => drowned += 1,
                LoneEnding::Stuck(ground) => stuck.push(ground),
                LoneEnding::Explodes => {}
            }
        }
        progress.advance();
        self.drowned = drowned;
        self.stuck = stuck;
        self
    }

    /// How many places each of its runs stands for.
    fn weight(&self) -> f64 {
        self.places.len() as f64 / f64::from(self.runs)
    }
}

/// Ground on which animals collect, and go to and fro until their fuses end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    pub ground: Rect,
    /// Of the animals released all over the map, the share that ends here.
    pub share: f64,
}

impl Trap {
    /// Its share, as "12%" or "<1%".
    pub fn percent(&self) -> String {
        match (100.0 * self.share).round() {
            ..1.0 => "<1%".into(),
            percent => format!("{percent}%"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fates {
    /// Of a huge map, they are an even sample.
    pub stretches: Vec<Stretch>,
    /// The largest first. There are none until every stretch has been played.
    pub traps: Vec<Trap>,
}

impl Fates {
    /// Runs for each place that are enough for a screen.
    pub const QUICK: u32 = 2;
    /// Runs for each place that are enough for a picture to keep.
    pub const THOROUGH: u32 = 8;

    /// Works outwards from `first`, which changes nothing in the answer, and gives `report` what it
    /// has so far.
    pub fn survey(
        surveyor: &Surveyor,
        runs_a_place: u32,
        first: Point,
        progress: &Progress,
        mut report: impl FnMut(&Self),
    ) -> Self {
        let mut waiting = stretches(surveyor, runs_a_place, progress);
        progress.expect(waiting.len() as u64);
        waiting.sort_by_key(|stretch| Reverse(stretch.places[0].steps_to(first)));
        let batch = waiting.len().div_ceil(REPORTS);
        let mut fates = Self::default();
        while !waiting.is_empty() && !progress.is_cancelled() {
            let nearest = waiting.split_off(waiting.len().saturating_sub(batch));
            let played = nearest.into_par_iter().map(|it| it.played(surveyor, progress));
            fates.stretches.par_extend(played);
            report(&fates);
        }
        fates.stretches.sort_by_key(|stretch| (stretch.places[0].x, stretch.places[0].y));
        fates.traps = fates.find_traps();
        fates
    }

    /// Of the animals released all over the map, the share that drowns.
    pub fn drowned_share(&self) -> f64 {
        let drowned = self.stretches.iter().map(|it| it.weight() * f64::from(it.drowned));
        drowned.sum::<f64>() / self.places()
    }

    fn places(&self) -> f64 {
        self.stretches.iter().map(|stretch| stretch.places.len()).sum::<usize>().max(1) as f64
    }

    fn find_traps(&self) -> Vec<Trap> {
        let mut catches: BTreeMap<(i32, i32), (f64, Rect)> = BTreeMap::new();
        for stretch in &self.stretches {
            for &ground in &stretch.stuck {
                let key = (ground.centre().x / STRETCH_PX, ground.bottom / STRETCH_PX);
                catches.entry(key).or_insert((0.0, ground)).0 += stretch.weight();
            }
        }
        let mut catches: Vec<_> = catches.into_values().collect();
        catches.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut merged: Vec<(f64, Rect)> = Vec::new();
        for (places, ground) in catches {
            let is_near = |other: &Rect| other.centre().steps_to(ground.centre()) <= TRAP_REACH_PX;
            if let Some(trap) = merged.iter_mut().find(|(_, other)| is_near(other)) {
                trap.0 += places;
            } else if merged.len() < MOST_TRAPS {
                merged.push((places, ground));
            }
        }
        merged.retain(|&(places, _)| places >= LEAST_CATCH_PLACES);
        merged.sort_by(|a, b| b.0.total_cmp(&a.0));
        let all = self.places();
        merged.into_iter().map(|(places, ground)| Trap { ground, share: places / all }).collect()
    }
}

/// All the ground, in stretches that are yet to be played.
fn stretches(surveyor: &Surveyor, runs_a_place: u32, progress: &Progress) -> Vec<Stretch> {
    let terrain = surveyor.terrain();
    let mut sample = Thinned::of_at_most(MOST_STRETCHES);
    for strip in strips_of_the_map(terrain).take_while(|_| !progress.is_cancelled()) {
        progress.wait_for_turn();
        let band = |at: &Point| at.x.div_euclid(STRETCH_PX);
        for places in strip.chunk_by(|a, b| band(a) == band(b)).flat_map(joined) {
            let runs = runs_a_place * FEWEST_PLACES.max(places.len() as u32);
            sample.offer(Stretch { places, runs, drowned: 0, stuck: Vec::new() });
        }
    }
    sample.items
}

/// Places that are in order of x, joined into unbroken lines.
fn joined(places: &[Point]) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    let mut line_ending_at: BTreeMap<(i32, i32), usize> = BTreeMap::new();
    for &at in places {
        let beside = (at.x - 1, at.y - STEEPEST_PX)..=(at.x - 1, at.y + STEEPEST_PX);
        let neighbour = line_ending_at.extract_if(beside, |_, _| true).next();
        let line = neighbour.map_or(lines.len(), |(_, line)| line);
        if line == lines.len() {
            lines.push(Vec::new());
        }
        lines[line].push(at);
        line_ending_at.insert((at.x, at.y), line);
    }
    lines
}

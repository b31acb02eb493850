//! Where everything goes in one run of a shot, for drawing it.

use std::collections::BTreeMap;

use super::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::{EventKind, Point, Worm};

/// Bounds the memory, however many worms fly.
const MOST_WORM_POINTS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    /// The animal's place in each frame of its life. It ends at the last.
    pub animal: Vec<Point>,
    /// Where a Space starts its gas or makes it leap.
    pub first_press: Option<Point>,
    /// The worms that move or lose hp, in order.
    pub worms: Vec<WormCourse>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WormCourse {
    pub index: usize,
    /// Its place in each frame in which it moves.
    pub points: Vec<Point>,
    /// The worm once all has come to rest.
    pub end: Worm,
}

impl Shot {
    /// Where everything goes with Space on these frames.
    pub fn course(&self, frames: &[u32], progress: &Progress) -> Course {
        Course::of(Attempt::start(self, &self.later_inputs_with(frames), progress))
    }
}

impl Course {
    fn of(attempt: Attempt) -> Self {
        let id = attempt.animal().map(|animal| animal.id);
        let start = attempt.world().shared_worms();
        let mut course = Self::default();
        let mut ways: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
        let mut room = MOST_WORM_POINTS;
        let end = attempt.play_out(|world, events| {
            course.animal.extend(id.and_then(|id| world.animal(id)).map(|animal| animal.at()));
            for event in events {
                let Some(actor) = event.actor.filter(|actor| Some(actor.id) == id) else {
                    continue;
                };
                match event.what {
                    EventKind::Gas { pressed: Some(_) } | EventKind::Leap { pressed: Some(_) } => {
                        course.first_press = Some(actor.at);
                    }
                    EventKind::Explode { tambourine: None, .. } => course.animal.push(actor.at),
                    _ => {}
                }
            }
            for &index in world.moving_worms().iter().take(room) {
                ways.entry(index).or_default().push(world.worms()[index].at());
                room -= 1;
            }
            true
        });
        for (index, (start, end)) in start.iter().zip(end.worms()).enumerate() {
            if start.is_alive() && (start.at() != end.at() || start.hp_left() != end.hp_left()) {
                let points = ways.remove(&index).unwrap_or_default();
                course.worms.push(WormCourse { index, points, end: end.clone() });
            }
        }
        course
    }

    /// Every place that it takes in.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let worms = self.worms.iter().flat_map(|worm| &worm.points);
        self.animal.iter().chain(worms).copied()
    }
}

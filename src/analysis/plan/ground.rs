//! The ground that a plan looks at.

use std::iter::successors;

use super::Search;
use crate::analysis::footing;
use crate::job::Progress;
use crate::sim::{Point, Target, Terrain, World};

const MOST_COLUMNS: i32 = 240;
/// A map of many storeys is sampled more thinly.
const MOST_SPOTS: usize = 720;
/// Further from a target than any animal gets before its fuse ends.
const FURTHEST_PX: i32 = 3200;

/// Footing in evenly spaced columns, from left to right.
pub struct Ground {
    pub spots: Vec<Point>,
    pub stride_px: i32,
}

impl Ground {
    pub fn of(world: &World, search: &Search, progress: &Progress) -> Self {
        let terrain = world.terrain();
        let targets = world.targets().iter().enumerate();
        let targets = targets.filter(|(index, _)| search.target.is_none_or(|it| it == *index));
        let columns = targets.map(|(_, target)| target.at().x);
        let mut left = columns.clone().min().map_or(0, |x| (x - FURTHEST_PX).max(0));
        let mut right = columns.max().map_or(-1, |x| (x + FURTHEST_PX).min(terrain.width() - 1));
        if let Some((from, reach_px)) = search.within {
            (left, right) = (left.max(from.x - reach_px), right.min(from.x + reach_px));
        }
        let stride_px = 1 + (right - left).max(0) / MOST_COLUMNS;
        let columns = (left..=right).step_by(stride_px as usize);
        let mut spots: Vec<_> = (columns.take_while(|_| !progress.is_cancelled()))
            .flat_map(|x| {
                let below = |&at: &Point| footing::below(terrain, at);
                successors(below(&Point::new(x, -2)), below)
            })
            .filter(|&at| search.allows(world, at))
            .collect();
        let thinning = spots.len().div_ceil(MOST_SPOTS).max(1);
        spots = spots.into_iter().step_by(thinning).collect();
        Self { spots, stride_px }
    }
}

impl Search {
    /// Within reach, and not where a worm stands.
    pub(super) fn allows(&self, world: &World, at: Point) -> bool {
        let is_within = |(from, reach_px): (Point, i32)| {
            f64::from(at.x - from.x).hypot(f64::from(at.y - from.y)) <= f64::from(reach_px)
        };
        let is_there = |target: &Target| {
            target.is_alive() && target.mask().overlaps(crate::sim::Animal::mask_at(at))
        };
        self.within.is_none_or(is_within) && !world.targets().iter().any(is_there)
    }
}

/// `spot`, and each column of the same ground for up to `px` either side of it.
pub fn around(terrain: &Terrain, spot: Point, px: i32) -> impl Iterator<Item = Point> {
    const STEEPEST_PX: i32 = 8;
    let side = move |dx| {
        let next = move |at: &Point| {
            let rows = (0..=STEEPEST_PX).flat_map(|dy| [-dy, dy]);
            rows.map(|dy| at.moved(dx, dy)).find(|&at| footing::is_footing(terrain, at))
        };
        successors(next(&spot), next).take(px as usize)
    };
    [spot].into_iter().chain(side(-1)).chain(side(1))
}

//! The ground that a plan looks at.

use std::iter::successors;

use super::PlanRequest;
use crate::analysis::{Reach, footing};
use crate::job::Progress;
use crate::sim::{Animal, Point, Side, Terrain, World, Worm};

const MOST_COLUMNS: i32 = 240;
/// A map of many storeys is sampled more thinly.
const MOST_SPOTS: usize = 720;
/// Further from a worm than any animal gets before its fuse ends.
const FURTHEST_PX: i32 = 3200;
/// When the ground isn't limited by time, a walk is timed for up to this long.
const LONGEST_WALK_SECONDS: u32 = 600;

/// Where a release may be.
pub struct ReleaseArea<'a> {
    world: &'a World,
    within: Option<(Point, i32)>,
    /// `None` if there is no `Me`.
    pub reach: Option<Reach>,
}

/// Footing in evenly spaced columns, from left to right.
pub struct Spots {
    pub points: Vec<Point>,
    pub stride_px: i32,
}

impl<'a> ReleaseArea<'a> {
    pub fn of(world: &'a World, request: &PlanRequest, progress: &Progress) -> Self {
        let seconds = request.within.map_or(request.seconds_in(world), |_| LONGEST_WALK_SECONDS);
        Self { world, within: request.within, reach: Reach::of(world, seconds, progress) }
    }

    /// The reach of `Me`, if the plan keeps to that.
    pub fn limiting_reach(&self) -> Option<&Reach> {
        self.reach.as_ref().filter(|_| self.within.is_none())
    }

    pub fn walk_seconds(&self, at: Point) -> Option<f64> {
        self.reach.as_ref()?.seconds_to(at)
    }

    /// Where `Me` releases if it stays put, unless the plan keeps to somewhere else.
    pub fn home(&self) -> Option<Point> {
        let home = self.reach.as_ref()?.home();
        (self.is_within(home) && Animal::fits_at(self.world.terrain(), home)).then_some(home)
    }

    fn is_within(&self, at: Point) -> bool {
        self.within.is_none_or(|(from, px)| {
            f64::from(at.x - from.x).hypot(f64::from(at.y - from.y)) <= f64::from(px)
        })
    }

    /// Whether `at` is within the plan's limits, and no other worm, drum or mine is in the way.
    pub fn allows(&self, at: Point) -> bool {
        let body = match self.reach {
            Some(_) => Worm::stance_for(self.world.terrain(), at).map(Worm::mask_at),
            None => Some(Animal::mask_at(at)),
        };
        let is_free = |body| {
            self.world.living_worms_in(body).all(|(_, it)| it.side == Side::Me)
                && self.world.hazards_in(body).next().is_none()
        };
        self.is_within(at)
            && self.limiting_reach().is_none_or(|reach| reach.seconds_to(at).is_some())
            && body.is_some_and(is_free)
            && !self
                .world
                .would_light_a_mine(Worm::stance_for(self.world.terrain(), at).unwrap_or(at))
    }

    /// The spots from which an animal might get to an enemy.
    pub fn spots(&self, progress: &Progress) -> Spots {
        let enemies = self.world.worms().iter().filter(|it| it.is_living_enemy());
        let victim_columns: Vec<_> = enemies.map(|worm| worm.at().x).collect();
        let terrain = self.world.terrain();
        let mut left = victim_columns.iter().min().map_or(0, |x| (x - FURTHEST_PX).max(0));
        let mut right =
            victim_columns.iter().max().map_or(-1, |x| (x + FURTHEST_PX).min(terrain.width() - 1));
        if let Some((from, px)) = self.within {
            left = left.max(from.x - px);
            right = right.min(from.x + px);
        }
        if let Some(reach) = self.limiting_reach() {
            left = left.max(reach.ground().next().map_or(left, |at| at.x));
            right = right.min(reach.ground().last().map_or(right, |at| at.x));
        }
        let stride_px = 1 + (right - left).max(0) / MOST_COLUMNS;
        let mut points = Vec::new();
        for x in (left..=right).step_by(stride_px as usize).take_while(|_| !progress.is_cancelled())
        {
            let below = |&at: &Point| footing::below(terrain, at);
            let storeys = successors(below(&Point::new(x, -2)), below);
            points.extend(storeys.filter(|&at| self.allows(at)).take(MOST_SPOTS));
        }
        let thinning = points.len().div_ceil(MOST_SPOTS).max(1);
        Spots { points: points.into_iter().step_by(thinning).collect(), stride_px }
    }
}

/// `spot`, and each column of the same ground for up to `px` either side of it.
pub fn around(terrain: &Terrain, spot: Point, px: i32) -> impl Iterator<Item = Point> {
    let side = move |dx| {
        let next = move |at: &Point| {
            let rows = (0..=Worm::STEP_PX).flat_map(|dy| [-dy, dy]);
            rows.map(|dy| at.moved(dx, dy)).find(|&at| footing::is_footing(terrain, at))
        };
        successors(next(&spot), next).take(px as usize)
    };
    [spot].into_iter().chain(side(-1)).chain(side(1))
}

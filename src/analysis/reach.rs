//! Where `Me` can get to in a turn, by walking and jumping. It is an estimate: there are no ropes,
//! other worms are never in the way, and no step or jump ends in a drum or passes a mine's range.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::footing;
use crate::job::Progress;
use crate::sim::{
    FRAMES_PER_SECOND, Facing, Hazard, HazardKind, Jump, Point, Rect, Terrain, World, Worm,
};

/// Times are whole numbers of a unit that divides both a frame and the walk of one pixel.
const UNITS_PER_SECOND: u32 = Worm::PX_PER_SECOND * FRAMES_PER_SECOND;
const UNITS_PER_PX: u32 = UNITS_PER_SECOND / Worm::PX_PER_SECOND;
const UNITS_PER_FRAME: u32 = UNITS_PER_SECOND / FRAMES_PER_SECOND;
/// No jump rises further than this.
const JUMP_HEIGHT_PX: i32 = 42;
/// Bounds the memory, at about 5 MB. Only the nearest places are kept.
const MOST_PLACES: usize = 60_000;

/// The points at which `Me` can put an animal down, each with the time that it takes to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    home: Point,
    /// The places are sorted by column, then by row.
    places: Vec<(Point, u32)>,
    is_cut_short: bool,
}

impl Reach {
    /// Within the scheme's time for walking. `None` if there is no living `Me`.
    pub fn in_a_turn(world: &World, progress: &Progress) -> Option<Self> {
        Self::of(world, world.scheme().turn_seconds.into(), progress)
    }

    /// `None` if there is no living `Me`.
    pub fn of(world: &World, seconds: u32, progress: &Progress) -> Option<Self> {
        let terrain = world.terrain();
        let me = world.me()?.at();
        // A worm that has been placed in the air starts from where it comes down.
        let start = match Worm::fits_at(terrain, me) {
            true => Jump::Drop.landing(terrain, me).map_or(me, |landing| landing.at),
            false => me,
        };
        let stances =
            quickest_times(world, start, seconds.saturating_mul(UNITS_PER_SECOND), progress);
        let is_cut_short = stances.len() == MOST_PLACES;
        let mut places: Vec<_> = stances
            .into_iter()
            .map(|(stance, time)| (footing::at_feet_of(terrain, stance), time))
            .collect();
        places.sort_unstable_by_key(|&(at, time)| (at.x, at.y, time));
        Some(Self { home: footing::at_feet_of(terrain, start), places, is_cut_short })
    }

    /// Where `Me` puts an animal down if it stays put.
    pub fn home(&self) -> Point {
        self.home
    }

    /// The ground that can be reached, from left to right.
    pub fn ground(&self) -> impl Iterator<Item = Point> {
        self.places.iter().map(|&(at, _)| at)
    }

    /// How long it takes to get to a release at `at`. `None` if that is out of reach.
    pub fn seconds_to(&self, at: Point) -> Option<f64> {
        let index = self.places.partition_point(|(place, _)| (place.x, place.y) < (at.x, at.y));
        let &(place, time) = self.places.get(index)?;
        // On a slope, a worm's own place is a little above the animal's.
        let is_there = place.x == at.x && place.y - at.y <= Worm::STEP_PX;
        is_there.then(|| f64::from(time) / f64::from(UNITS_PER_SECOND))
    }

    /// The point within reach that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Option<Point> {
        let square = |a: i32, b: i32| (i64::from(a) - i64::from(b)).pow(2);
        self.ground().min_by_key(|at| square(at.x, point.x) + square(at.y, point.y))
    }

    /// Whether there is more ground within reach than this holds.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}

/// Every place where a worm from `start` can stand by `limit`, by Dijkstra's algorithm.
fn quickest_times(
    world: &World,
    start: Point,
    limit: u32,
    progress: &Progress,
) -> Vec<(Point, u32)> {
    let mut best = HashMap::from([((start.x, start.y), 0)]);
    let mut queue = BinaryHeap::from([Reverse((0_u32, start.x, start.y))]);
    let mut reached = Vec::new();
    while let Some(Reverse((time, x, y))) = queue.pop() {
        if reached.len() == MOST_PLACES || progress.is_cancelled() {
            break;
        }
        if best[&(x, y)] < time {
            continue;
        }
        reached.push((Point::new(x, y), time));
        for (to, duration) in moves(world, Point::new(x, y)) {
            let arrival = time.saturating_add(duration);
            if arrival <= limit && best.get(&(to.x, to.y)).is_none_or(|&known| arrival < known) {
                best.insert((to.x, to.y), arrival);
                queue.push(Reverse((arrival, to.x, to.y)));
            }
        }
    }
    reached
}

/// Where one step or one jump leads, and how long it takes.
fn moves(world: &World, from: Point) -> Vec<(Point, u32)> {
    let terrain = world.terrain();
    let mut moves = Vec::new();
    if !Worm::can_stand_at(terrain, from) {
        return moves;
    }
    for way in [Facing::Left, Facing::Right] {
        moves.extend(step(terrain, from, way));
        for jump in [Jump::Forward(way), Jump::Backward(way)] {
            // How long a worm crouches and recovers isn't public, so no jump beats the same walk.
            moves.extend(jump.landing(terrain, from).map(|landing| {
                let walk = landing.at.x.abs_diff(from.x) * UNITS_PER_PX;
                (landing.at, walk.max(landing.frames * UNITS_PER_FRAME))
            }));
        }
    }
    moves.retain(|&(to, _)| is_safe(world, from, to));
    moves
}

/// Whether a worm can go from `from` to `to` without lighting a mine or ending inside a drum.
fn is_safe(world: &World, from: Point, to: Point) -> bool {
    let is_step = from.steps_to(to) <= Worm::STEP_PX;
    let ends = Rect::around(from, 0).union(Rect::around(to, 0));
    let way = Rect { top: ends.top - if is_step { 0 } else { JUMP_HEIGHT_PX }, ..ends };
    let is_lit = |mine: &Hazard| {
        let foot = mine.point().moved(0, from.y - Worm::point_at(from).y);
        let nearest = match is_step {
            true => to,
            false => {
                Point::new(foot.x.clamp(way.left, way.right), foot.y.clamp(way.top, way.bottom))
            }
        };
        // A mine that has the worm in range already is lit whatever it does.
        mine.explodes_at.is_none() && mine.has_in_range(Worm::point_at(nearest))
    };
    let mut near = world.hazards_in(way.grown(Hazard::MINE_RANGE_PX + Worm::STEP_PX));
    !near.any(|(_, hazard)| match hazard.kind {
        HazardKind::Mine => is_lit(hazard),
        HazardKind::Drum => hazard.mask().overlaps(Worm::mask_at(to)),
    })
}

fn step(terrain: &Terrain, from: Point, way: Facing) -> Option<(Point, u32)> {
    let mut lifted = (0..=Worm::STEP_PX).map(|lift| from.moved(way.sign(), -lift));
    let ahead = lifted.find(|&at| Worm::fits_at(terrain, at))?;
    let mut lowered = (0..=Worm::STEP_PX).map(|drop| ahead.moved(0, drop));
    if let Some(at) = lowered.find(|&at| Worm::can_stand_at(terrain, at)) {
        return Some((at, UNITS_PER_PX));
    }
    let landing = Jump::Drop.landing(terrain, ahead)?;
    Some((landing.at, UNITS_PER_PX + landing.frames * UNITS_PER_FRAME))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Rules, Side};

    /// `Me` stands at 300 on ground whose top is at 200. From 400 on there is a gap, and then
    /// ground that is `rise` higher.
    fn reach(gap: i32, rise: i32, seconds: u32) -> Reach {
        let mut terrain = Terrain::new(900, 500).unwrap();
        terrain.fill(Rect { top: 200, right: 399, ..terrain.bounds() }, true);
        terrain.fill(Rect { top: 200 - rise, left: 400 + gap, ..terrain.bounds() }, true);
        let mut me = Worm::new(Point::new(300, 199), 100);
        me.side = Side::Me;
        Reach::of(&World::new(terrain, 0, Rules::Article, &[me]), seconds, &Progress::default())
            .unwrap()
    }

    #[test]
    fn a_worm_walks_27_px_a_second() {
        let reach = reach(0, 0, 4);
        assert_eq!(reach.seconds_to(reach.home()), Some(0.0));
        assert_eq!(reach.seconds_to(Point::new(246, 199)), Some(2.0));
        assert_eq!(reach.nearest(Point::new(800, 0)), Some(Point::new(408, 199)));
        assert_eq!(reach.seconds_to(Point::new(409, 199)), None);
    }

    #[test]
    fn a_worm_jumps_gaps_and_walls_and_never_takes_a_harmful_fall() {
        let gets_over =
            |gap, rise| reach(gap, rise, 30).seconds_to(Point::new(700, 199 - rise)).is_some();
        assert_eq!([70, 90].map(|gap| gets_over(gap, 0)), [true, false]);
        assert_eq!([8, 36, 42].map(|rise| gets_over(0, rise)), [true, true, false]);
        assert_eq!([-125, -140].map(|rise| gets_over(0, rise)), [true, false]);
    }
}

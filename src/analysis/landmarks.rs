//! The gaps, drops, pebbles, low ceilings and roofs along the ground ahead, with their sizes. They are
//! facts about the land, and say nothing of what an animal will make of them.

use super::footing::is_footing;
use crate::sim::{Actor, Animal, Facing, Kind, Point, Probe, Rect, Terrain};

/// The ground is followed for no further than this.
const FURTHEST_PX: i32 = 1000;
/// A wider gap is the end of the ground.
const WIDEST_GAP_PX: i32 = 40;
/// A ceiling is low if the far probe could touch it.
const LOW_PX: i32 = 12;
/// Features of one kind that are nearer than this count as one.
const APART_PX: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Gap,
    /// A step down.
    Drop,
    /// A bump that only the near probe can touch.
    Pebble,
    /// The air under a low ceiling, where there is least.
    Headroom,
    /// A low ceiling that is thin enough for a mole to step through. Each column of it is one.
    ThinCeiling,
    /// The air under land that puts a hopper in walk mode.
    Roof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub feature: Feature,
    /// The row or the column of pixels that is measured.
    pub span: Rect,
    /// Where an animal stands as it comes to it.
    pub stance: Point,
    pub facing: Facing,
}

impl Landmark {
    pub fn words(&self) -> String {
        let height = self.span.height();
        match self.feature {
            Feature::Gap => format!("{} px", self.span.width()),
            Feature::Drop => format!("{height} px down"),
            Feature::Pebble => "pebble".into(),
            Feature::Headroom => format!("{height} px high"),
            Feature::ThinCeiling => format!("ceiling {height} px thick"),
            Feature::Roof => format!("{} px up", height + 1),
        }
    }
}

/// What lies along the ground for `reach_px` from `start`, the nearest first.
pub fn landmarks(terrain: &Terrain, start: Point, facing: Facing, reach_px: i32) -> Vec<Landmark> {
    let mut found: Vec<Landmark> = Vec::new();
    let mut last_seen = [None::<i32>; 6];
    let mut at = start;
    while is_footing(terrain, at) && (at.x - start.x).abs() < reach_px.min(FURTHEST_PX) {
        let next = next_footing(terrain, at, facing);
        let gap = next.and_then(|next| gap_between(terrain, at, next, facing));
        let is_near = |x: i32| (at.x - x).abs() <= APART_PX;
        let is_off_a_pebble = last_seen[Feature::Pebble as usize].is_some_and(is_near);
        let drop = next.filter(|_| !is_off_a_pebble).and_then(|it| drop_between(at, it, facing));
        let pebble = pebble_at(terrain, at, facing);
        for landmark in
            overhead(terrain, at, facing).into_iter().chain([gap, drop, pebble]).flatten()
        {
            let earlier = last_seen[landmark.feature as usize].replace(at.x);
            let is_new = !earlier.is_some_and(is_near);
            if is_new
                || matches!(landmark.feature, Feature::Gap | Feature::Drop | Feature::ThinCeiling)
            {
                found.push(landmark);
            } else if landmark.feature == Feature::Headroom
                && let Some(first) = found.iter_mut().rfind(|it| it.feature == Feature::Headroom)
                && landmark.span.height() < first.span.height()
            {
                first.span = landmark.span;
            }
        }
        let Some(next) = next else { break };
        at = next;
    }
    found
}

/// The next place to stand, within the highest step of any animal.
fn next_footing(terrain: &Terrain, from: Point, facing: Facing) -> Option<Point> {
    let step = Kind::Mole.highest_step_px();
    for ahead in 1..=WIDEST_GAP_PX {
        let level = from.moved(ahead * facing.sign(), 0);
        let mut near = (0..=step).flat_map(|dy| [level.moved(0, dy), level.moved(0, -dy)]);
        let footing = near.find(|&at| is_footing(terrain, at));
        if footing.is_some() || !Animal::fits_at(terrain, level) {
            return footing;
        }
    }
    None
}

fn gap_between(terrain: &Terrain, from: Point, to: Point, facing: Facing) -> Option<Landmark> {
    if (to.x - from.x).abs() == 1 {
        return None;
    }
    let y = from.y.max(to.y) + 1;
    let middle = Point::new((from.x + to.x) / 2, y);
    let edge = |way: i32| {
        let mut pixels = (0..WIDEST_GAP_PX).map(|px| middle.moved(px * way, 0));
        pixels.find(|&pixel| terrain.is_land(pixel)).map(|pixel| pixel.x - way)
    };
    let span = Rect { left: edge(-1)?, top: y, right: edge(1)?, bottom: y };
    let stance = from.moved(-Animal::mask_at(from).width() * facing.sign(), 0);
    let stance = if is_footing(terrain, stance) { stance } else { from };
    (span.width() > 0).then_some(Landmark { feature: Feature::Gap, span, stance, facing })
}

/// A drop that is at the limit of what an animal walks down, or past it.
fn drop_between(from: Point, to: Point, facing: Facing) -> Option<Landmark> {
    const LEAST_PX: i32 = 3;
    let span = Rect { left: from.x, top: from.y + 1, right: from.x, bottom: to.y };
    let is_a_drop = (to.x - from.x).abs() == 1 && to.y - from.y >= LEAST_PX;
    is_a_drop.then_some(Landmark { feature: Feature::Drop, span, stance: from, facing })
}

/// Land just ahead of `at` that is low and short, with level ground again behind it.
fn pebble_at(terrain: &Terrain, at: Point, facing: Facing) -> Option<Landmark> {
    const LONGEST_PX: i32 = 24;
    let ahead = |px: i32| at.moved(px * facing.sign(), 0);
    if Animal::fits_at(terrain, ahead(1)) {
        return None;
    }
    let end = (1..=LONGEST_PX).find(|&px| is_footing(terrain, ahead(px)))?;
    let height = Animal::mask_at(at).height();
    let is_low = (1..end).all(|px| Animal::fits_at(terrain, ahead(px).moved(0, -height)));
    let span = Rect::around(ahead(end / 2), 0);
    is_low.then_some(Landmark { feature: Feature::Pebble, span, stance: at, facing })
}

/// The low ceiling over `at`, its thickness if it is thin, and the roof.
fn overhead(terrain: &Terrain, at: Point, facing: Facing) -> [Option<Landmark>; 3] {
    let roof_probe = Probe::Roof.rect_of(Actor { id: 0, kind: Kind::Sheep, at, facing });
    let is_land = |y: i32| terrain.is_land(Point { y, ..at });
    let Some(ceiling) = (roof_probe.top..at.y).rev().find(|&y| is_land(y)) else {
        return [None; 3];
    };
    let floor = (at.y..at.y + LOW_PX).find(|&y| is_land(y + 1)).unwrap_or(at.y);
    let column = |top, bottom| Rect { left: at.x, top, right: at.x, bottom };
    let landmark = |feature, span| Landmark { feature, span, stance: at, facing };
    let air = column(ceiling + 1, floor);
    let is_low = air.height() <= LOW_PX;

    let mut steps = (1..=Kind::Mole.highest_step_px()).map(|up| at.moved(0, -up));
    let above = steps.find(|&above| above.y < ceiling && is_footing(terrain, above));
    let top = (at.y - LOW_PX..ceiling).rev().find(|&y| !is_land(y));
    // The lip of a wall is no roof to walk under.
    let goes_on = is_low || Animal::fits_at(terrain, at.moved(LOW_PX * facing.sign(), -LOW_PX));
    let roof = (roof_probe.top..=roof_probe.bottom).rev().find(|&y| goes_on && is_land(y));
    [
        is_low.then(|| landmark(Feature::Headroom, air)),
        above.and(top).map(|top| landmark(Feature::ThinCeiling, column(top + 1, ceiling))),
        roof.map(|roof| landmark(Feature::Roof, column(roof + 1, at.y))),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_ceilings_and_roofs_are_measured_either_way() {
        let mut terrain = Terrain::new(700, 120).unwrap();
        let mut fill = |left, right, top, bottom, land| {
            terrain.fill(Rect { left, top, right, bottom }, land);
        };
        fill(0, 699, 100, 119, true);
        fill(60, 71, 100, 119, false);
        fill(100, 118, 100, 119, false);
        fill(200, 260, 70, 89, true);
        fill(220, 240, 70, 92, true);
        fill(350, 400, 40, 49, true);
        fill(500, 560, 93, 94, true);
        let measured = |x, facing, reach_px| {
            let found = landmarks(&terrain, Point::new(x, 99), facing, reach_px);
            let mut words = Vec::from_iter(found.iter().map(Landmark::words));
            words.dedup();
            words
        };
        assert_eq!(
            measured(10, Facing::Right, 700),
            ["12 px", "19 px", "7 px high", "51 px up", "5 px high", "ceiling 2 px thick"]
        );
        assert_eq!(measured(300, Facing::Left, 200), ["7 px high", "19 px"]);
    }

    #[test]
    fn a_drop_and_a_pebble_are_found_and_the_lip_of_a_wall_is_no_roof() {
        let mut terrain = Terrain::new(200, 120).unwrap();
        for (left, right, top, bottom) in [
            (0, 199, 100, 119),
            (0, 50, 96, 99),
            (90, 97, 97, 99),
            (150, 199, 0, 99),
            (144, 149, 40, 50),
        ] {
            terrain.fill(Rect { left, top, right, bottom }, true);
        }
        let found = landmarks(&terrain, Point::new(10, 95), Facing::Right, 200);
        assert_eq!(Vec::from_iter(found.iter().map(Landmark::words)), ["4 px down", "pebble"]);
    }
}

//! Places where an animal can be put down, and where a worm can stand.

use crate::sim::{Animal, Facing, Point, Release, Side, Terrain, Vector, Worm};

pub fn is_footing(terrain: &Terrain, at: Point) -> bool {
    at.y < terrain.water && Animal::stands_at(terrain, at) && Animal::fits_at(terrain, at)
}

/// The footing that is closest to `near`, in its column.
pub fn nearest(terrain: &Terrain, near: Point) -> Option<Point> {
    let reach = near.y.abs() + terrain.height();
    (0..=reach)
        .flat_map(|dy| [near.moved(0, -dy), near.moved(0, dy)])
        .find(|&at| is_footing(terrain, at))
}

/// The first footing under `from`.
pub fn below(terrain: &Terrain, from: Point) -> Option<Point> {
    (from.y.max(-2) + 1..terrain.height())
        .map(|y| Point::new(from.x, y))
        .find(|&at| is_footing(terrain, at))
}

/// A place to start aiming: footing near the middle of the map, open and level if there is any.
pub fn start(terrain: &Terrain) -> Option<Point> {
    const HEADROOM_PX: i32 = 54;
    const LEVEL_PX: i32 = 18;
    let middle = terrain.width() / 2;
    let stride = 1 + terrain.width() / 2048;
    let columns = || (0..=middle / stride).flat_map(|i| [middle - i * stride, middle + i * stride]);
    let spots = || {
        columns().flat_map(|x| {
            std::iter::successors(below(terrain, Point::new(x, -2)), |&at| below(terrain, at))
        })
    };
    let roomy = |at: &Point| {
        at.y >= HEADROOM_PX && (1..HEADROOM_PX).all(|up| Animal::fits_at(terrain, at.moved(0, -up)))
    };
    let level = |at: &Point| {
        [-LEVEL_PX, LEVEL_PX]
            .into_iter()
            .all(|dx| (-2..=2).any(|dy| is_footing(terrain, at.moved(dx, dy))))
    };
    spots().filter(roomy).find(level).or_else(|| spots().next())
}

/// Where a worm comes to stand if it is put at `at`: on the ground below, or, from inside land, on
/// the nearest ground above. Failing that, the other way; and then in a column close by. `None` if
/// there is no such ground above the water.
pub fn land_worm(terrain: &Terrain, at: Point) -> Option<Point> {
    land(terrain, at, |at| Worm::can_stand_at(terrain, at))
}

/// [`land_worm`], for a body of any shape.
pub fn land(terrain: &Terrain, at: Point, stands_at: impl Fn(Point) -> bool) -> Option<Point> {
    const ASIDE_PX: i32 = 12;
    // Nothing stands higher than on the map's top row.
    let row = at.y.clamp(-1, terrain.height());
    let is_in_land = terrain.is_land(Point::new(at.x, row));
    let in_column = |x: i32| {
        let can_stand = |at: &Point| stands_at(*at);
        // A click at a worm's feet may be a little under them.
        let mut below = (row - Worm::STEP_PX..terrain.height()).map(|y| Point::new(x, y));
        let mut above = (-1..=row).rev().map(|y| Point::new(x, y));
        if is_in_land {
            above.find(can_stand).or_else(|| below.find(can_stand))
        } else {
            below.find(can_stand).or_else(|| above.find(can_stand))
        }
    };
    (0..=ASIDE_PX).flat_map(|aside| [at.x - aside, at.x + aside]).find_map(in_column)
}

/// Where a worm that stands at `worm` puts an animal down. It is wider than the animal, so on a
/// slope that is a little lower.
pub fn at_feet_of(terrain: &Terrain, worm: Point) -> Point {
    let mut below = (0..=Worm::STEP_PX).map(|drop| worm.moved(0, drop));
    below.find(|&at| is_footing(terrain, at)).unwrap_or(worm)
}

/// `aim` as the living `Me` would release it without moving, facing the nearest enemy. It stays as
/// it is if there is no `Me`, or if `Me` stands there already.
pub fn aim_of_me(terrain: &Terrain, worms: &[Worm], aim: Release) -> Release {
    let living = |side| worms.iter().filter(move |worm| worm.side == side && worm.is_alive());
    let Some(me) = living(Side::Me).next().map(Worm::at) else { return aim };
    if Worm::stance_for(terrain, aim.at) == Some(me) {
        return aim;
    }
    let facing = match living(Side::Enemy).min_by_key(|enemy| enemy.at().steps_to(me)) {
        Some(enemy) if enemy.at().x < me.x => Facing::Left,
        Some(_) => Facing::Right,
        None => aim.facing,
    };
    let at = at_feet_of(terrain, land_worm(terrain, me).unwrap_or(me));
    Release { at, facing, velocity: Vector::ZERO, ..aim }
}

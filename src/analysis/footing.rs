//! Places where an animal can be put down.

use crate::sim::{Animal, Point, Terrain};

pub fn is_footing(terrain: &Terrain, at: Point) -> bool {
    at.y < terrain.water && Animal::stands_at(terrain, at) && Animal::fits_at(terrain, at)
}

/// In the column of `near`, the closest footing.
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
    let (middle, stride) = (terrain.width() / 2, 1 + terrain.width() / 2048);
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

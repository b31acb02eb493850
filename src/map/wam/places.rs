//! Standing a mission's bodies on its land, and noting those that are left out.

use crate::file;
use crate::sim::{Point, Rect, Terrain};

/// Where a body that is let go at `from` comes to stand. `None` if it falls into the water.
pub fn landing(terrain: &Terrain, from: Point, mask_at: impl Fn(Point) -> Rect) -> Option<Point> {
    let in_column = |y| Point::new(from.x, y);
    let fits = |at: &Point| !terrain.touches(mask_at(*at));
    // Nothing stands higher than on the map's top row.
    let from = in_column(from.y.max(-1));
    // A point in the air can still be so near a slope or a roof that a whole body reaches into it.
    let reach = 2 * mask_at(from).height();
    let mut near = (0..=reach).flat_map(|rows| [from.y - rows, from.y + rows]).map(in_column);
    let Some(free) = near.find(fits) else {
        return terrain.bounds().contains(from).then_some(from);
    };
    let lowest = terrain.height().min(terrain.water);
    (free.y..lowest).map(in_column).find(|at| !fits(&at.moved(0, 1)))
}

/// Adds a note that `count` of something are left out, if any are.
pub fn note_left_out(notes: &mut Vec<String>, count: usize, noun: &str, why: &str) {
    if count > 0 {
        notes.push(format!("this mission has {} {why}, left out here", file::count(count, noun)));
    }
}

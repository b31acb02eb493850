//! Finding every place where an animal can stand, a word of land at a time.

use crate::analysis::footing::is_footing;
use crate::sim::{Animal, Point, Rect, Terrain};

const STRIP_PX: i32 = 64;

/// The places in `area`, in order of x and then of y. They come in strips 64 px wide, so that
/// those of a huge map needn't be held at once.
pub fn strips(terrain: &Terrain, area: Rect) -> impl ExactSizeIterator<Item = Vec<Point>> {
    let (area, columns) = match area.intersection(standing_room(terrain)) {
        Some(area) => (area, area.left.div_euclid(STRIP_PX)..area.right.div_euclid(STRIP_PX) + 1),
        None => (area, 0..0),
    };
    columns.map(move |column| strip(terrain, column, area))
}

/// The [`strips`] of all the map.
pub fn strips_of_the_map(terrain: &Terrain) -> impl ExactSizeIterator<Item = Vec<Point>> {
    strips(terrain, standing_room(terrain))
}

/// An animal can stand on the map's top row, and hang over its sides.
pub(super) fn standing_room(terrain: &Terrain) -> Rect {
    Rect { top: -1, bottom: terrain.height() - 1, ..terrain.bounds().grown(overhang_px()) }
}

fn overhang_px() -> i32 {
    Animal::mask_at(Point::default()).right
}

fn strip(terrain: &Terrain, column: i32, area: Rect) -> Vec<Point> {
    let floor = terrain.inside_border().bottom;
    let mut places = Vec::new();
    let mut at_feet = within_reach(terrain, column, area.top);
    for y in area.top..=area.bottom {
        let below = within_reach(terrain, column, y + 1);
        let mut candidates = if y == floor { !at_feet } else { below & !at_feet };
        while candidates != 0 {
            let at = Point::new(column * STRIP_PX + candidates.trailing_zeros() as i32, y);
            if area.contains(at) && is_footing(terrain, at) {
                places.push(at);
            }
            candidates &= candidates - 1;
        }
        at_feet = below;
    }
    places.sort_unstable_by_key(|at| (at.x, at.y));
    places
}

/// The pixels of one word of row `y` at which an animal's width would cover land of that row.
fn within_reach(terrain: &Terrain, column: i32, y: i32) -> u64 {
    if !(0..terrain.height()).contains(&y) {
        return 0;
    }
    let word = |column: i32| match usize::try_from(column) {
        Ok(column) if column < terrain.words_per_row() => terrain.word(column, y),
        _ => 0,
    };
    let [left, own, right] = [column - 1, column, column + 1].map(word);
    (1..=overhang_px()).fold(own, |reached, px| {
        reached | own << px | left >> (STRIP_PX - px) | own >> px | right << (STRIP_PX - px)
    })
}

/// A sample that takes one item in every `stride`, and doubles that whenever it grows too large.
pub(super) struct Thinned<T> {
    pub items: Vec<T>,
    pub stride: u64,
    pub seen: u64,
    most: usize,
}

impl<T> Thinned<T> {
    pub fn of_at_most(most: usize) -> Self {
        Self { items: Vec::new(), stride: 1, seen: 0, most }
    }

    pub fn offer(&mut self, item: T) {
        if self.seen.is_multiple_of(self.stride) {
            self.items.push(item);
        }
        self.seen += 1;
        if self.items.len() > self.most {
            self.items = std::mem::take(&mut self.items).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }
}

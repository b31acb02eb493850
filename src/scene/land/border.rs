//! A map's border: a steel girder, with hatching beyond it.

use crate::scene::camera::View;
use crate::scene::colour::Tone;
use crate::sim::{Point, Rect, Terrain};

const GIRDER_PX: i32 = 8;
const RIVETS_APART_PX: i32 = 16;

/// Where the border lies among a view's dots.
#[derive(Clone, Copy)]
pub struct BorderDots {
    view: View,
    /// The pixels that are no part of it.
    inside: Rect,
    /// The dots that show none of it.
    pub clear: Rect,
    /// The dots that show nothing beyond the girder.
    girded: Rect,
}

impl BorderDots {
    /// `None` for an open map.
    pub fn of(terrain: &Terrain, view: View) -> Option<Self> {
        if !terrain.border.is_closed() {
            return None;
        }
        // A cavern has no floor, and so large a depth would overflow among the dots.
        let below_all = view.area().union(terrain.bounds()).bottom + view.zoom.px;
        let inside = terrain.inside_border();
        let inside = Rect { bottom: inside.bottom.min(below_all), ..inside };
        let clear = view.dots_of(inside.grown(1)).grown(-view.zoom.dots);
        Some(Self { view, inside, clear, girded: view.dots_of(inside.grown(GIRDER_PX)) })
    }

    /// Whether all of `dots` lie beyond the girder.
    pub fn is_beyond(&self, dots: Rect) -> bool {
        !self.girded.overlaps(dots)
    }

    /// The columns of the dots in row `y` that show any of it.
    pub fn columns_in(&self, y: i32) -> impl Iterator<Item = i32> + use<> {
        let width = self.view.size.width;
        let is_open = (self.clear.top..=self.clear.bottom).contains(&y);
        let left_end = if is_open { self.clear.left.clamp(0, width) } else { width };
        (0..left_end).chain((self.clear.right + 1).max(left_end)..width)
    }

    /// The tone of a dot that shows any of it.
    pub fn tone(&self, dot: Point) -> Tone {
        if !self.girded.contains(dot) {
            let is_hatch = (dot.x + dot.y) % 8 < 2;
            return if is_hatch { Tone::BorderHatch } else { Tone::Border };
        }
        if self.clear.grown(self.view.zoom.dots).contains(dot) {
            return Tone::SteelEdge;
        }
        let pixel = self.view.pixels_at(dot).centre();
        let beside = (self.inside.left - pixel.x).max(pixel.x - self.inside.right);
        let over = (self.inside.top - pixel.y).max(pixel.y - self.inside.bottom);
        let (depth, along) = if beside > over { (beside, pixel.y) } else { (over, pixel.x) };
        let is_rivet = (4..=5).contains(&depth) && along.rem_euclid(RIVETS_APART_PX) < 2;
        if is_rivet && self.view.zoom.px == 1 { Tone::SteelEdge } else { Tone::Steel }
    }
}

//! Which pixels of the world land on which dots.

use std::fmt;

use crate::sim::{Point, Rect, Terrain};

/// `dots` dots show `px` pixels. One of the two is always 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub dots: i32,
    pub px: i32,
}

impl Zoom {
    pub const CLOSEST: Self = Self { dots: 4, px: 1 };
    pub const DOUBLE: Self = Self { dots: 2, px: 1 };
    pub const ONE_TO_ONE: Self = Self::out(1);

    pub const fn out(px: i32) -> Self {
        Self { dots: 1, px }
    }

    /// The closest, from 1:1 out, at which `area` fits in `size`.
    pub fn fitting(area: Rect, size: Size) -> Self {
        let needed = |px: i32, dots: i32| (px + dots - 1) / dots;
        Self::out(
            needed(area.width(), size.width.max(1)).max(needed(area.height(), size.height.max(1))),
        )
    }

    pub fn closer(self) -> Self {
        match self.px {
            1 => Self { dots: Self::CLOSEST.dots.min(self.dots * 2), px: 1 },
            px => Self::out(px - (px / 3).max(1)),
        }
    }

    pub fn further(self) -> Self {
        match self.dots {
            1 => Self::out(self.px + (self.px / 2).max(1)),
            dots => Self { dots: dots / 2, px: 1 },
        }
    }

    /// How many pixels `dots` dots show; at least one.
    pub fn px_in(self, dots: i32) -> i32 {
        (dots * self.px / self.dots).max(1)
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.dots, self.px)
    }
}

/// A size in dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    /// A braille cell is two dots by four.
    pub fn of_cells(columns: u16, rows: u16) -> Self {
        Self { width: i32::from(columns) * 2, height: i32::from(rows) * 4 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The pixel under the top left dot.
    pub origin: Point,
    pub zoom: Zoom,
    pub size: Size,
}

impl View {
    pub fn centred(centre: Point, zoom: Zoom, size: Size) -> Self {
        let origin = centre.moved(-zoom.px_in(size.width) / 2, -zoom.px_in(size.height) / 2);
        Self { origin, zoom, size }
    }

    /// The map, with a strip of its water.
    pub fn stage(terrain: &Terrain) -> Rect {
        const WATER_PX: i32 = 8;
        let bounds = terrain.bounds();
        let water_just_below = (terrain.water - terrain.height()).abs() <= WATER_PX;
        Rect {
            bottom: if water_just_below { terrain.water + WATER_PX - 1 } else { bounds.bottom },
            ..bounds
        }
    }

    /// All of `area`, as large as 1:1 allows, standing on the bottom edge.
    pub fn showing(area: Rect, size: Size) -> Self {
        let mut view = Self::centred(area.centre(), Zoom::fitting(area, size), size);
        view.origin.y += area.bottom - view.area().bottom;
        view
    }

    /// The whole map. One that stands in water has a share of any room to spare below it.
    pub fn panorama(terrain: &Terrain, size: Size) -> Self {
        let stage = Self::stage(terrain);
        let mut view = Self::showing(stage, size);
        if terrain.water <= stage.bottom {
            view.origin.y += (stage.top - view.origin.y) / 4;
        }
        view
    }

    /// All of `area` in the middle, at the closest zoom that has room for it.
    pub fn filled_with(area: Rect, size: Size) -> Self {
        let fits = |zoom: &Zoom| {
            area.width() * zoom.dots <= size.width && area.height() * zoom.dots <= size.height
        };
        let zoomed_in = [Zoom::CLOSEST, Zoom::DOUBLE].into_iter().find(fits);
        Self::centred(area.centre(), zoomed_in.unwrap_or(Zoom::fitting(area, size)), size)
    }

    /// The pixels on show.
    pub fn area(&self) -> Rect {
        let last = Point::new(self.size.width.max(1) - 1, self.size.height.max(1) - 1);
        self.pixels_at(Point::new(0, 0)).union(self.pixels_at(last))
    }

    /// The pixels that one dot stands for.
    pub fn pixels_at(&self, dot: Point) -> Rect {
        let Zoom { dots, px } = self.zoom;
        let first = self.origin.moved((dot.x * px).div_euclid(dots), (dot.y * px).div_euclid(dots));
        Rect { left: first.x, top: first.y, right: first.x + px - 1, bottom: first.y + px - 1 }
    }

    /// The dots that show any of `area`.
    pub fn dots_of(&self, area: Rect) -> Rect {
        let Zoom { dots, px } = self.zoom;
        let area = area.moved(-self.origin.x, -self.origin.y);
        let first = |at: i32| (at * dots).div_euclid(px);
        Rect {
            left: first(area.left),
            top: first(area.top),
            right: first(area.right) + dots - 1,
            bottom: first(area.bottom) + dots - 1,
        }
    }

    /// The dot in the middle of a pixel.
    pub fn dot(&self, pixel: Point) -> Point {
        let along = |offset: i32| match self.zoom {
            Zoom { dots, px: 1 } => offset * dots + dots / 2,
            Zoom { px, .. } => offset.div_euclid(px),
        };
        Point::new(along(pixel.x - self.origin.x), along(pixel.y - self.origin.y))
    }

    /// The dot in view that is nearest to `dot`.
    pub fn nearest_dot(&self, dot: Point) -> Point {
        Point::new(dot.x.min(self.size.width - 1).max(0), dot.y.min(self.size.height - 1).max(0))
    }

    pub fn dot_bounds(&self) -> Rect {
        Rect::of_size(self.size.width, self.size.height)
    }
}

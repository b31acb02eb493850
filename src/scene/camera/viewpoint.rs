//! A camera that holds still, and when it must move, moves once. Panning a little every frame
//! makes people seasick and costs ten times the bytes.

use super::view::{Size, View, Zoom};
use crate::sim::{Point, Rect, Terrain};

/// Dots kept clear at the left, top, right and bottom: room for a sprite, its name and the ground.
const MARGINS: [i32; 4] = [10, 16, 10, 4];
/// Zoomed out, the sprites are smaller.
const MARGINS_ZOOMED_OUT: [i32; 4] = [8, 9, 8, 2];
/// Extra margin, so that stepping back doesn't move the camera again.
const SLACK_DOTS: i32 = 3;
const LABEL_DOTS: i32 = 6;

#[derive(Clone, Debug)]
pub struct Camera {
    pub view: View,
    pub follows: bool,
    /// The camera picks the zoom until the user does.
    pub picks_zoom: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let view = View { origin: Point::default(), zoom: Zoom::ONE_TO_ONE, size: Size::default() };
        Self { view, follows: true, picks_zoom: true }
    }
}

impl Camera {
    pub fn holds(&self, point: Point) -> bool {
        self.safe_area(0).contains(point)
    }

    pub fn holds_all(&self, area: Rect) -> bool {
        self.safe_area(0).intersection(area) == Some(area)
    }

    /// This camera at another zoom.
    pub fn at(&self, zoom: Zoom) -> Self {
        Self { view: View { zoom, ..self.view }, ..*self }
    }

    /// This camera at the closest zoom that has room for `area`, from 1:1 out to `widest_px` a dot.
    pub fn pulled_back_for(&self, area: Rect, widest_px: i32) -> Option<Self> {
        (1..=widest_px).map(|px| self.at(Zoom::out(px))).find(|camera| camera.has_room_for(area))
    }

    fn safe_area(&self, slack_dots: i32) -> Rect {
        let area = self.view.area();
        let margin =
            |dots: i32, extent: i32| self.view.zoom.px_in(dots + slack_dots).min(extent / 4);
        let [left, top, right, bottom] =
            if self.view.zoom.px > 1 { MARGINS_ZOOMED_OUT } else { MARGINS };
        Rect {
            left: area.left + margin(left, area.width()),
            top: area.top + margin(top, area.height()),
            right: area.right - margin(right, area.width()),
            bottom: area.bottom - margin(bottom, area.height()),
        }
    }

    pub fn has_room_for(&self, area: Rect) -> bool {
        let safe = self.safe_area(SLACK_DOTS);
        area.width() <= safe.width() && area.height() <= safe.height()
    }

    /// What must be kept clear of the margins for all of `area`, and a label over it, to be on show.
    pub fn less_margins(&self, area: Rect) -> Rect {
        let seen = self.view.area();
        let safe = self.safe_area(SLACK_DOTS);
        let label = self.view.zoom.px_in(LABEL_DOTS);
        let inner = Rect {
            left: area.left + (safe.left - seen.left) - label,
            top: area.top + (safe.top - seen.top) - label,
            right: area.right - (seen.right - safe.right) + label,
            ..area
        };
        inner.intersection(area).unwrap_or(area)
    }

    /// The closest of `zooms` that has room for `area`, or else the last.
    pub fn pick_zoom(&mut self, area: Rect, zooms: &[Zoom]) {
        for &zoom in zooms {
            self.view.zoom = zoom;
            if self.has_room_for(area) {
                return;
            }
        }
    }

    /// Puts `area` in the middle, then slides to show as little as it can of what is off the map.
    pub fn frame(&mut self, area: Rect, terrain: &Terrain) {
        let safe = self.safe_area(SLACK_DOTS);
        let seen = self.view.area();
        let stage = View::stage(terrain);
        let within = |shift: i32, least: i32, most: i32| {
            if least <= most { shift.clamp(least, most) } else { (least + most) / 2 }
        };
        let dx = within(
            area.centre().x - safe.centre().x,
            stage.left - seen.left,
            stage.right - seen.right,
        );
        let dy = (area.centre().y - safe.centre().y)
            .max(stage.top - seen.top)
            .min(stage.bottom - seen.bottom);
        let dx = within(dx, area.right - safe.right, area.left - safe.left);
        let dy = within(dy, area.bottom - safe.bottom, area.top - safe.top);
        self.view.origin = self.view.origin.moved(dx, dy);
    }

    /// Slides as little as shows all of `area`, with room for a label round it if there is any.
    pub fn reveal(&mut self, area: Rect) {
        let seen = self.view.area();
        let label = self.view.zoom.px_in(LABEL_DOTS);
        let slide = |least: i32, most: i32| {
            let room = label.min((most - least) / 2);
            0.max(least + room).min(most - room)
        };
        self.view.origin = self.view.origin.moved(
            slide(area.right - seen.right, area.left - seen.left),
            slide(area.bottom - seen.bottom, area.top - seen.top),
        );
    }

    /// All of `area` at the closest zoom, with no margins, unless the user has zoomed or panned.
    pub fn hold(&mut self, area: Rect, size: Size) {
        if self.follows && self.picks_zoom {
            self.view = View::filled_with(area, size);
            // Most of the room to spare goes to the sky, where the animals hop.
            self.view.origin.y -= (self.view.area().bottom - area.bottom) / 2;
            self.reveal(area);
        } else if self.view.size != size {
            self.resize(size);
        }
    }

    /// Keeps the middle of the picture where it is.
    pub fn resize(&mut self, size: Size) {
        self.view = View::centred(self.view.area().centre(), self.view.zoom, size);
    }

    /// Keeps `anchor` where it is on the screen. The furthest zoom shows the whole map.
    pub fn zoom_to(&mut self, zoom: Zoom, anchor: Point, terrain: &Terrain) {
        let whole = View::panorama(terrain, self.view.size);
        self.picks_zoom = false;
        if zoom.px >= whole.zoom.px.max(2) {
            self.view = if whole.zoom.px > 1 {
                whole
            } else {
                View::centred(anchor, Zoom::out(2), whole.size)
            };
            return;
        }
        let dot = self.view.dot(anchor);
        self.view.zoom = zoom;
        let now = self.view.pixels_at(dot);
        self.view.origin = self.view.origin.moved(anchor.x - now.left, anchor.y - now.top);
    }

    pub fn show_whole_map(&mut self, terrain: &Terrain) {
        self.view = View::panorama(terrain, self.view.size);
        self.picks_zoom = false;
    }

    pub fn shows_whole_map(&self, terrain: &Terrain) -> bool {
        self.view.area().intersection(terrain.bounds()) == Some(terrain.bounds())
    }

    /// Whether so much is in view that a minimap would add nothing.
    pub fn shows_most_of(&self, terrain: &Terrain) -> bool {
        let pixels = |area: Rect| i64::from(area.width()) * i64::from(area.height());
        let seen = self.view.area().intersection(terrain.bounds());
        seen.is_some_and(|seen| 4 * pixels(seen) >= 3 * pixels(terrain.bounds()))
    }

    /// Moves by so many pixels. The camera stops following, and can't be lost far from the map.
    pub fn pan(&mut self, dx: i32, dy: i32, terrain: &Terrain) {
        const REACH_PX: i32 = 256;
        let centre = self.view.area().centre();
        let limits = terrain.bounds().grown(REACH_PX).union(Rect::around(centre, 0));
        let to = Point::new(
            (centre.x + dx).clamp(limits.left, limits.right),
            (centre.y + dy).clamp(limits.top, limits.bottom),
        );
        self.view.origin = self.view.origin.moved(to.x - centre.x, to.y - centre.y);
        self.follows = false;
    }
}

/// An area that grows for as long as a camera can show it.
pub struct Room<'a> {
    camera: &'a Camera,
    pub area: Rect,
}

impl<'a> Room<'a> {
    pub fn around(camera: &'a Camera, point: Point) -> Self {
        Self { camera, area: Rect::around(point, 0) }
    }

    /// Returns whether there was room.
    pub fn include(&mut self, more: Rect) -> bool {
        let fits = self.camera.has_room_for(self.area.union(more));
        if fits {
            self.area = self.area.union(more);
        }
        fits
    }

    /// Stops at the first that doesn't fit, and returns whether all did.
    pub fn include_in_turn(&mut self, areas: impl IntoIterator<Item = Rect>) -> bool {
        areas.into_iter().all(|more| self.include(more))
    }
}

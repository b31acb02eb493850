//! What is in an animal's way: land, drums, and under most rules worms.

use super::field::Field;
use super::{Animal, Facing, Point, Rect};

/// In one tick, no animal's mask or probe gets this far from where the animal was.
const REACH_PX: i32 = 96;

/// The world as one animal's mask and probes meet it.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub(super) field: &'a Field,
    pub(super) animal: &'a Animal,
    /// False if no worm or drum is near enough to matter, which spares every test a search.
    pub(super) has_bodies: bool,
}

impl Field {
    /// Whether a solid worm or a drum is near enough to matter to `animal` in one tick.
    #[inline]
    pub(super) fn has_bodies_near(&self, animal: &Animal) -> bool {
        let reach = Rect::around(animal.at(), REACH_PX);
        (self.rules.table().worms_are_solid && self.worms.any_living_in(reach))
            || self.drums.remaining_in(reach).next().is_some()
    }
}

impl Solid<'_> {
    /// The one question that every rule asks.
    pub fn touches(self, rect: Rect) -> bool {
        self.field.terrain.touches(rect) || (self.has_bodies && self.touches_a_body(rect))
    }

    pub fn contains(self, point: Point) -> bool {
        self.touches(Rect::around(point, 0))
    }

    /// The worm that makes `point` solid, if land doesn't.
    pub fn worm_at(self, point: Point) -> Option<usize> {
        (self.has_bodies && !self.field.terrain.is_land(point))
            .then(|| self.worm_in(Rect::around(point, 0)))?
    }

    /// The drum that makes `point` solid, if neither land nor a worm does.
    pub fn drum_at(self, point: Point) -> Option<usize> {
        let drum = self.drum_in(Rect::around(point, 0))?;
        (!self.field.terrain.is_land(point) && self.worm_at(point).is_none()).then_some(drum)
    }

    #[inline(never)]
    fn touches_a_body(self, rect: Rect) -> bool {
        self.worm_in(rect).is_some() || self.drum_in(rect).is_some()
    }

    /// A worm doesn't stop what explodes on it, nor an animal that is already inside it.
    fn worm_in(self, rect: Rect) -> Option<usize> {
        if !self.field.rules.table().worms_are_solid || self.animal.explodes_on_worms() {
            return None;
        }
        let mut worms = self.field.worms.living_in(rect);
        worms.find(|(_, worm)| !worm.mask().overlaps(self.animal.mask())).map(|(index, _)| index)
    }

    pub(super) fn drum_in(self, rect: Rect) -> Option<usize> {
        self.has_bodies.then(|| self.field.drums.obstacle_in(rect, self.animal.mask()))?
    }

    /// Nearly all of a tick's time goes here.
    pub(super) fn fits_at(self, at: Point) -> bool {
        Animal::fits_at(&self.field.terrain, at)
            && !(self.has_bodies && self.touches_a_body(Animal::mask_at(at)))
    }

    #[inline]
    pub(super) fn stands_at(self, at: Point) -> bool {
        !self.fits_at(at.moved(0, 1))
    }

    /// The pixel in `rect` that something facing that way meets first; the lowest, of several.
    pub(super) fn first_in(self, rect: Rect, facing: Facing) -> Option<Point> {
        let x = (0..rect.width())
            .map(|i| if facing == Facing::Right { rect.left + i } else { rect.right - i })
            .find(|&x| self.touches(Rect { left: x, right: x, ..rect }))?;
        (rect.top..=rect.bottom).rev().map(|y| Point::new(x, y)).find(|&point| self.contains(point))
    }
}

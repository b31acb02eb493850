//! What is in an animal's way: land, and under some rules worms.

use super::field::Field;
use super::{Animal, Facing, Point, Rect};

/// The world as one animal's mask and probes meet it.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub(super) field: &'a Field,
    pub(super) animal: &'a Animal,
}

impl Solid<'_> {
    /// The one question that every rule asks.
    pub fn touches(self, rect: Rect) -> bool {
        self.field.terrain.touches(rect)
            || (self.field.has_solid_worms && self.worm_in(rect).is_some())
    }

    pub fn contains(self, point: Point) -> bool {
        self.touches(Rect::around(point, 0))
    }

    /// The target that makes `point` solid, if land doesn't.
    pub fn worm_at(self, point: Point) -> Option<usize> {
        (self.field.has_solid_worms && !self.field.terrain.is_land(point))
            .then(|| self.worm_in(Rect::around(point, 0)))?
    }

    /// A worm doesn't stop what explodes on it, nor an animal that is already inside it.
    #[inline(never)]
    fn worm_in(self, rect: Rect) -> Option<usize> {
        if self.animal.explodes_on_worms() {
            return None;
        }
        let mut worms = self.field.worms.living_in(rect);
        worms.find(|(_, worm)| !worm.mask().overlaps(self.animal.mask())).map(|(index, _)| index)
    }

    /// Nearly all of a tick's time goes here.
    pub(super) fn fits_at(self, at: Point) -> bool {
        Animal::fits_at(&self.field.terrain, at)
            && !(self.field.has_solid_worms && self.worm_in(Animal::mask_at(at)).is_some())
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

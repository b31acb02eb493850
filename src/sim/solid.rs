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
    /// Every worm and drum that matters lies inside this, which spares most tests a search.
    pub(super) bodies: Option<&'a Rect>,
}

impl Field {
    /// Encloses the solid worms and the drums that can matter to `animal` in one tick.
    #[inline]
    pub(super) fn bodies_near(&self, animal: &Animal) -> Option<Rect> {
        /// In a crowd, enclosing them would cost more than it spares.
        const MOST_ENCLOSED: usize = 4;
        let reach = Rect::around(animal.at(), REACH_PX);
        let mut bodies = None;
        let mut enclose = |number: usize, mask: Rect| {
            let mask = if number < MOST_ENCLOSED { mask } else { reach };
            bodies = Some(mask.union(bodies.unwrap_or(mask)));
        };
        if self.rules.table().worms_are_solid {
            for (number, (_, worm)) in (0..=MOST_ENCLOSED).zip(self.worms.living_in(reach)) {
                enclose(number, worm.mask());
            }
        }
        for (number, (_, drum)) in (0..=MOST_ENCLOSED).zip(self.drums.remaining_in(reach)) {
            enclose(number, drum.mask());
        }
        bodies
    }
}

impl Solid<'_> {
    /// The one question that every rule asks.
    pub fn touches(self, rect: Rect) -> bool {
        self.field.terrain.touches(rect)
            || (self.may_have_a_body(rect) && self.touches_a_body(rect))
    }

    pub fn contains(self, point: Point) -> bool {
        self.touches(Rect::around(point, 0))
    }

    /// The worm that makes `point` solid, if land doesn't.
    pub fn worm_at(self, point: Point) -> Option<usize> {
        let spot = Rect::around(point, 0);
        (self.may_have_a_body(spot) && !self.field.terrain.is_land(point))
            .then(|| self.worm_in(spot))?
    }

    /// The drum that makes `point` solid, if neither land nor a worm does.
    pub fn drum_at(self, point: Point) -> Option<usize> {
        let drum = self.drum_in(Rect::around(point, 0))?;
        (!self.field.terrain.is_land(point) && self.worm_at(point).is_none()).then_some(drum)
    }

    #[inline]
    fn may_have_a_body(self, rect: Rect) -> bool {
        self.bodies.is_some_and(|bodies| bodies.overlaps(rect))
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
        self.may_have_a_body(rect)
            .then(|| self.field.drums.obstacle_in(rect, self.animal.mask()))?
    }

    /// Nearly all of a tick's time goes here.
    pub(super) fn fits_at(self, at: Point) -> bool {
        let mask = Animal::mask_at(at);
        Animal::fits_at(&self.field.terrain, at)
            && !(self.may_have_a_body(mask) && self.touches_a_body(mask))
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

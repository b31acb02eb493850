//! A loose body: how a worm, a mine or a drum moves once nothing holds it.

use super::{Digest, Facing, Fixed, Point, Rect, Vector, flight};

const REBOUND: Fixed = Fixed::hundredths(60);
/// On the ground, a body that is slower than this stops.
const SLOWEST_SLIDE: Fixed = Fixed::hundredths(10);
/// A rebound from a floor or a ceiling that would be slower than this doesn't happen.
const SLOWEST_REBOUND: Fixed = Fixed::ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Body {
    pub position: Vector,
    pub velocity: Vector,
}

/// What a body moves through.
pub(super) struct Surroundings<F> {
    /// The body's mask, with its foot at 0, 0.
    pub mask: Rect,
    /// Whether anything in a rectangle stops the body.
    pub blocks: F,
    pub water: i32,
}

/// How a body leaves a floor or a ceiling.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// The share of its sideways speed that it keeps.
    pub friction: Fixed,
    pub rebounds: bool,
}

/// What a body met in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    /// Whether it hit a wall before any landing.
    pub wall: bool,
    /// The speed at which it came down on a floor.
    pub landing: Option<Fixed>,
}

impl<F: Fn(Rect) -> bool> Surroundings<F> {
    pub fn fits_at(&self, at: Point) -> bool {
        !(self.blocks)(self.mask.moved(at.x, at.y))
    }

    pub fn stands_at(&self, at: Point) -> bool {
        !self.fits_at(at.moved(0, 1))
    }

    /// Whether a body will stay as it is until something changes.
    pub fn holds(&self, body: &Body) -> bool {
        body.velocity == Vector::ZERO && body.at().y < self.water && self.stands_at(body.at())
    }

    fn is_clear_between(&self, from: Point, to: Point) -> bool {
        !(self.blocks)(self.mask.moved(from.x, from.y).union(self.mask.moved(to.x, to.y)))
    }
}

impl Body {
    pub const fn resting_at(at: Point) -> Self {
        let position = Vector { x: Fixed::whole(at.x), y: Fixed::whole(at.y).pixel_end() };
        Self { position, velocity: Vector::ZERO }
    }

    pub const fn at(&self) -> Point {
        self.position.pixel()
    }

    pub fn push(&mut self, push: Vector) {
        // A pixel has no middle, so a body sets off from its rear edge: then left mirrors right.
        if self.velocity.x == Fixed::ZERO && push.x != Fixed::ZERO {
            let way = if push.x > Fixed::ZERO { Facing::Right } else { Facing::Left };
            self.position.x = self.position.x.rear_edge(way);
        }
        self.velocity = flight::capped(self.velocity + push);
    }

    /// One tick of falling straight down, to a dead stop.
    pub fn drop_straight(&mut self, around: &Surroundings<impl Fn(Rect) -> bool>) {
        let steps = flight::accelerate(&mut self.velocity);
        for _ in 0..steps {
            if !around.stands_at(self.at()) {
                self.position.y += self.velocity.y / steps;
            }
        }
        if around.stands_at(self.at()) {
            *self = Self::resting_at(self.at());
        }
    }

    /// One tick of flying, bouncing and sliding.
    pub fn fly(
        &mut self,
        around: &Surroundings<impl Fn(Rect) -> bool>,
        surface: Surface,
    ) -> Contacts {
        let mut contacts = Contacts::default();
        let steps = flight::accelerate(&mut self.velocity);
        let end = self.position + flight::travel(self.velocity, steps);
        if around.is_clear_between(self.at(), end.pixel()) {
            self.position = end;
            return contacts;
        }

        for _ in 0..steps {
            if !self.step_sideways(around, steps) {
                self.velocity.x = -(self.velocity.x * REBOUND);
                contacts.wall |= contacts.landing.is_none();
            }
            let speed = self.velocity.y;
            if !self.step_vertically(around, steps) {
                self.leave(surface);
                if speed > Fixed::ZERO {
                    self.position.y = self.position.y.pixel_end();
                    contacts.landing.get_or_insert(speed);
                }
            }
            if self.at().y >= around.water {
                return contacts;
            }
        }
        let is_slow = self.velocity.y == Fixed::ZERO && self.velocity.x.abs() < SLOWEST_SLIDE;
        if is_slow && around.stands_at(self.at()) {
            *self = Self::resting_at(self.at());
        }
        contacts
    }

    /// Returns whether it could. On the ground it goes up a step of one pixel.
    fn step_sideways(&mut self, around: &Surroundings<impl Fn(Rect) -> bool>, steps: i32) -> bool {
        let from = self.at();
        let x = self.position.x + self.velocity.x / steps;
        let to = Point::new(x.pixel(), from.y);
        if to != from && !around.fits_at(to) {
            if !around.stands_at(from) || !around.fits_at(to.moved(0, -1)) {
                return false;
            }
            self.position.y += -Fixed::ONE;
        }
        self.position.x = x;
        true
    }

    /// Returns whether it could.
    fn step_vertically(
        &mut self,
        around: &Surroundings<impl Fn(Rect) -> bool>,
        steps: i32,
    ) -> bool {
        let from = self.at();
        let y = self.position.y + self.velocity.y / steps;
        let is_free = y.pixel() == from.y || around.fits_at(Point::new(from.x, y.pixel()));
        if is_free {
            self.position.y = y;
        }
        is_free
    }

    fn leave(&mut self, surface: Surface) {
        let rebound = -(self.velocity.y * REBOUND);
        let rebounds = surface.rebounds && rebound.abs() >= SLOWEST_REBOUND;
        self.velocity.x = self.velocity.x * surface.friction;
        self.velocity.y = if rebounds { rebound } else { Fixed::ZERO };
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.position.x.0, self.position.y.0, self.velocity.x.0, self.velocity.y.0]);
    }
}

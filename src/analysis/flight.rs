//! The way of a worm that a blast has thrown.

use crate::sim::{Fixed, Point, Vector, Worm};

/// A worm that is stopped from a lower speed than this raises no dust.
const SOFTEST_BUMP: Fixed = Fixed::whole(3);

#[derive(Clone, Debug)]
pub struct Flight {
    pub first_frame: u32,
    /// The worm's feet: one a frame, and never none.
    pub points: Vec<Point>,
    pub bumps: Vec<Bump>,
    pub drowns: bool,
    velocity: Vector,
}

/// A hard landing, or a rebound from a wall.
#[derive(Clone, Copy, Debug)]
pub struct Bump {
    pub frame: u32,
    pub at: Point,
    pub speed_px: i32,
}

impl Flight {
    pub(super) fn starting(frame: u32) -> Self {
        let velocity = Vector::ZERO;
        Self { first_frame: frame, points: Vec::new(), bumps: Vec::new(), drowns: false, velocity }
    }

    /// A blast has changed its velocity, which is no bump.
    pub(super) fn push(&mut self, velocity: Vector) {
        self.velocity = velocity;
    }

    /// Adds the next frame.
    pub(super) fn follow(&mut self, worm: &Worm) {
        let before = std::mem::replace(&mut self.velocity, worm.velocity());
        let has_rebounded = (before.x < Fixed::ZERO) != (self.velocity.x < Fixed::ZERO);
        let sideways = if has_rebounded { before.x.abs() } else { Fixed::ZERO };
        let downward = if self.velocity.y < Fixed::ONE { before.y } else { Fixed::ZERO };
        let speed = sideways.max(downward);
        self.points.push(worm.at());
        self.drowns = worm.drowned;
        if speed >= SOFTEST_BUMP {
            let speed_px = speed.pixel();
            self.bumps.push(Bump { frame: self.last_frame(), at: worm.at(), speed_px });
        }
    }

    pub fn last_frame(&self) -> u32 {
        self.first_frame + self.points.len() as u32 - 1
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// Its points from `first` to `last`.
    pub fn between(&self, first: u32, last: u32) -> &[Point] {
        let index =
            |frame: u32| (frame.saturating_sub(self.first_frame) as usize).min(self.points.len());
        let end = index(last.saturating_add(1));
        &self.points[index(first).min(end)..end]
    }

    /// Its points from `frame` on; once it is over, only its end.
    pub fn still_to_come(&self, frame: u32) -> &[Point] {
        self.between(frame.min(self.last_frame()), u32::MAX)
    }
}

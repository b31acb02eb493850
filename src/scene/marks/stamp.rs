//! A sprite at its true size, whatever the zoom: a worm, a mine or a drum.

use super::canvas::Pen;
use super::sprites::Ink;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{Facing, Point, Rect};

#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    /// One letter a pixel.
    sprite: &'a [&'a str],
    /// Where it is while upright.
    pub dots: Rect,
    facing: Facing,
    /// How far it is turned clockwise about its middle.
    eighths: i32,
}

impl<'a> Stamp<'a> {
    /// Standing on `foot`. However far out the view is, it has the `least` width and height in dots.
    pub fn new(view: View, sprite: &'a [&'a str], foot: Point, least: [i32; 2]) -> Self {
        let in_dots = |px: usize| px as i32 * view.zoom.dots / view.zoom.px;
        let width = in_dots(sprite[0].len()).max(least[0]);
        let height = in_dots(sprite.len()).max(least[1]);
        let left = view.dot(foot).x - width / 2;
        let top = last_row_above_ground(view, foot) + 1 - height;
        let dots = Rect::of_size(width, height).moved(left, top);
        Self { sprite, dots, facing: Facing::Right, eighths: 0 }
    }

    pub fn facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { dots: self.dots.moved(dx, dy), ..self }
    }

    /// Turned head first, in the way that it faces.
    pub fn turned(self, eighths: i32) -> Self {
        Self { eighths: (eighths * self.facing.sign()).rem_euclid(8), ..self }
    }

    /// On its back, feet first.
    pub fn lying(self) -> Self {
        self.turned(-2).moved(0, (self.dots.height() - self.dots.width()) / 2)
    }

    pub fn draw(&self, pen: &mut Pen, colour: ColourRole) {
        for dot in self.reach().points() {
            if let Some(ink) = Ink::of(self.letter_at(dot), colour) {
                pen.canvas.figure_dot(dot, ink, colour);
            }
        }
    }

    /// Hollow, so that it isn't taken for the real thing even without colour.
    pub fn draw_outline(&self, pen: &mut Pen, colour: ColourRole) {
        outline(pen, self.reach(), |dot| self.letter_at(dot) != b'.', colour);
    }

    fn reach(&self) -> Rect {
        match self.eighths {
            0 => self.dots,
            _ => Rect::around(self.dots.centre(), self.dots.height() / 2 + 2),
        }
    }

    /// The sprite's letter at a dot of the view; `.` outside it.
    fn letter_at(&self, dot: Point) -> u8 {
        const HALF_ROOT: f32 = std::f32::consts::FRAC_1_SQRT_2;
        const SINES: [f32; 8] = [0., HALF_ROOT, 1., HALF_ROOT, 0., -HALF_ROOT, -1., -HALF_ROOT];
        let [sin, cos] = [0, 2].map(|ahead| SINES[(self.eighths + ahead) as usize % 8]);
        let [width, height] = [self.dots.width(), self.dots.height()].map(|dots| dots as f32);
        let x = (dot.x - self.dots.left) as f32 + 0.5 - width / 2.0;
        let y = (dot.y - self.dots.top) as f32 + 0.5 - height / 2.0;
        let across = 0.5 + (x * cos + y * sin) * self.facing.sign() as f32 / width;
        let down = 0.5 + (y * cos - x * sin) / height;
        if !(0.0..1.0).contains(&across) || !(0.0..1.0).contains(&down) {
            return b'.';
        }
        let row = self.sprite[(down * self.sprite.len() as f32) as usize].as_bytes();
        row[(across * row.len() as f32) as usize]
    }
}

/// Zoomed out, the dot of a figure's feet may be the ground's too, and it must stand above that.
pub fn last_row_above_ground(view: View, foot: Point) -> i32 {
    view.dots_of(Rect::around(foot.moved(0, 1), 0)).top - 1
}

/// Draws the edge of the shape that `is_set` gives among `dots`.
pub fn outline(pen: &mut Pen, dots: Rect, is_set: impl Fn(Point) -> bool, colour: ColourRole) {
    let is_inside = |dot: Point| {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(dx, dy)| is_set(dot.moved(dx, dy)))
    };
    for dot in dots.points().filter(|&dot| is_set(dot) && !is_inside(dot)) {
        pen.canvas.dot(dot, colour);
    }
}

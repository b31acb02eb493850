//! Drawing in the world's coordinates, onto braille cells or real pixels alike.

use super::{ColourRole, View};
use crate::sim::{Point, Rect};

/// In dots. Whatever falls outside is dropped.
pub trait Canvas {
    fn dot(&mut self, at: Point, colour: ColourRole);

    /// Centred on `at.x`, with its foot just above `at.y`.
    fn label(&mut self, at: Point, text: &str, colour: ColourRole);

    /// Then a sprite is drawn in a single colour.
    fn has_one_colour_a_cell(&self) -> bool;
}

pub struct Pen<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub view: View,
}

impl Pen<'_> {
    pub fn sees(&self, area: Rect) -> bool {
        self.view.dots_of(area).overlaps(self.view.dot_bounds().grown(24))
    }

    /// One dot, whatever the zoom.
    pub fn point(&mut self, pixel: Point, colour: ColourRole) {
        self.canvas.dot(self.view.dot(pixel), colour);
    }

    /// Every dot of one pixel.
    pub fn pixel(&mut self, pixel: Point, colour: ColourRole) {
        for dot in self.view.dots_of(Rect::around(pixel, 0)).points() {
            self.canvas.dot(dot, colour);
        }
    }

    pub fn outline(&mut self, area: Rect, colour: ColourRole) {
        let dots = self.view.dots_of(area);
        let Some(seen) = dots.intersection(self.view.dot_bounds()) else {
            return;
        };
        let rows = [dots.top, dots.bottom].map(|y| Rect { top: y, bottom: y, ..seen });
        let columns = [dots.left, dots.right].map(|x| Rect { left: x, right: x, ..seen });
        for dot in rows.into_iter().chain(columns).flat_map(Rect::points) {
            self.canvas.dot(dot, colour);
        }
    }

    /// The way an animal's middle goes, as an unbroken line.
    pub fn path(&mut self, feet: &[Point], colour: ColourRole) {
        let (view, bounds) = (self.view, self.view.dot_bounds());
        for pair in feet.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|foot| view.dot(middle(foot)));
            if bounds.contains(from) || bounds.contains(to) {
                from.line_to(to).for_each(|dot| self.canvas.dot(dot, colour));
            }
        }
    }

    /// The same as one dot a frame, which also shows the speed.
    pub fn beads(&mut self, feet: impl IntoIterator<Item = Point>, colour: ColourRole) {
        for foot in feet {
            self.point(middle(foot), colour);
        }
    }

    /// `count` dots round `centre`, turned by `phase` of a step.
    pub fn ring(
        &mut self,
        centre: Point,
        radius_dots: f32,
        count: u32,
        phase: f32,
        colour: ColourRole,
    ) {
        let centre = self.view.dot(centre);
        for i in 0..count {
            let (sin, cos) = ((i as f32 + phase) * std::f32::consts::TAU / count as f32).sin_cos();
            self.canvas.dot(
                centre
                    .moved((cos * radius_dots).round() as i32, (sin * radius_dots).round() as i32),
                colour,
            );
        }
    }
}

fn middle(foot: Point) -> Point {
    crate::sim::Animal::mask_at(foot).centre()
}

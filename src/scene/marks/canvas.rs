//! Drawing in the world's coordinates, onto braille cells or real pixels alike.

use super::label::Placement;
use super::sprites::Ink;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{Point, Rect};

/// Something to draw on, in dots. Whatever falls outside it is dropped.
pub trait Canvas {
    fn dot(&mut self, at: Point, colour: ColourRole);

    /// A dot of an animal or a worm. Where a figure has only one colour, that is `colour`.
    fn figure_dot(&mut self, at: Point, ink: Ink, colour: ColourRole);

    /// Only where there is nothing but sky or water.
    fn faint_dot(&mut self, at: Point, colour: ColourRole);

    /// Text goes over all the dots. Of two that want one place, the earlier has it.
    fn text(&mut self, at: Point, text: &str, colour: ColourRole, placement: Placement);

    /// Centred on `at.x`, with its foot just above `at.y`.
    fn label(&mut self, at: Point, text: &str, colour: ColourRole) {
        self.text(at, text, colour, Placement::Above);
    }

    /// Draws the eye to some `dots`. A cell does that by its background, and so needs nothing more.
    fn halo(&mut self, _dots: Rect) {}

    /// Makes the land step back, with every dot of it still there.
    fn dim_land(&mut self);

    /// Makes the land a backdrop, for an overlay that covers much of it.
    fn fade_land(&mut self) {
        self.dim_land();
    }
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
        if self.view.zoom.dots == 1 {
            return self.point(pixel, colour);
        }
        for dot in self.view.dots_of(Rect::around(pixel, 0)).points() {
            self.canvas.dot(dot, colour);
        }
    }

    /// Makes one pixel the brightest thing in the picture.
    pub fn light(&mut self, pixel: Point) {
        self.canvas.halo(self.view.dots_of(Rect::around(pixel, 0)));
        self.pixel(pixel, ColourRole::Lit);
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
        self.dotted(feet, 1, colour);
    }

    /// The way an animal's middle goes, with one dot in `every`, however fast it goes.
    pub fn dotted(&mut self, feet: &[Point], every: usize, colour: ColourRole) {
        self.dotted_through(feet.iter().map(|&foot| middle(foot)), every, colour);
    }

    /// A line through `pixels`, with one dot in `every`.
    pub fn dotted_through(
        &mut self,
        pixels: impl Iterator<Item = Point> + Clone,
        every: usize,
        colour: ColourRole,
    ) {
        let view = self.view;
        let dots = || pixels.clone().map(|pixel| view.dot(pixel));
        let line = dots().zip(dots().skip(1)).flat_map(|(from, to)| from.line_to(to).skip(1));
        for dot in dots().take(1).chain(line).step_by(every) {
            self.canvas.dot(dot, colour);
        }
    }

    /// The way an animal's middle goes, as one dot a frame, which also shows the speed.
    pub fn beads(&mut self, feet: impl IntoIterator<Item = Point>, colour: ColourRole) {
        for foot in feet {
            self.point(middle(foot), colour);
        }
    }

    /// Beads that are hidden by land and by whatever has been drawn.
    pub fn faint_beads(&mut self, feet: impl IntoIterator<Item = Point>, colour: ColourRole) {
        for foot in feet {
            self.canvas.faint_dot(self.view.dot(middle(foot)), colour);
        }
    }

    /// Where an animal ends.
    pub fn cross(&mut self, foot: Point, colour: ColourRole) {
        let centre = self.view.dot(middle(foot));
        for reach in -2..=2 {
            self.canvas.dot(centre.moved(reach, reach), colour);
            self.canvas.dot(centre.moved(reach, -reach), colour);
        }
    }

    /// The dotted edge of a disc.
    pub fn circle(&mut self, centre: Point, diameter_px: i32, colour: ColourRole) {
        let radius = self.view.dots_of(Rect::around(centre, diameter_px / 2)).width() as f32 / 2.0;
        self.ring(centre, radius, radius as u32 + 8, 0.0, colour);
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
            let [dx, dy] = [cos, sin].map(|share| (share * radius_dots).round() as i32);
            self.canvas.dot(centre.moved(dx, dy), colour);
        }
    }
}

fn middle(foot: Point) -> Point {
    crate::sim::Animal::mask_at(foot).centre()
}

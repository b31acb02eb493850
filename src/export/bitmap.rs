//! Real pixels, as a canvas.

use super::lettering::{self, LINE_HEIGHT, Missing};
use crate::rgb::Rgb;
use crate::scene::{
    Canvas, ColourRole, Depth, Ink, Label, LabelSheet, Matter, Painting, Placement, SHAPE_CONTRAST,
    Scenery, Size, Theme, View,
};
use crate::sim::{Point, Rect};

const THEME: Theme = Theme::PICTURES;
/// The edge of letters and figures, and the background of the lines under a picture.
pub const SHADE: Rgb = Rgb::hex(0x11131C);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pixel {
    pub colour: Rgb,
    /// What it shows.
    depth: Depth,
}

#[derive(Clone)]
pub struct Bitmap {
    pub size: Size,
    pub pixels: Vec<Pixel>,
    /// Kept for last, so that they can be lettered after the picture is magnified.
    labels: Vec<Label>,
}

impl Bitmap {
    pub fn of_land(scenery: Scenery, view: View) -> Self {
        let mut painting = Painting::new(scenery, view, THEME, 0..=view.size.height - 1);
        let air = painting.air;
        let mut pixels = Vec::with_capacity((view.size.width * view.size.height) as usize);
        for y in 0..view.size.height {
            pixels.extend((0..).zip(painting.row(y)).map(|(x, dot)| match dot.matter {
                Matter::Air | Matter::Tunnel => {
                    Pixel { colour: air.pixel(Point::new(x, y)), depth: Depth::Sky }
                }
                Matter::Land | Matter::Surface => Pixel { colour: dot.colour, depth: Depth::Land },
            }));
        }
        Self { size: view.size, pixels, labels: Vec::new() }
    }

    /// Magnified to `size`, with its labels lettered.
    pub fn finished(&self, size: Size, missing: &mut Missing) -> Self {
        let mut page = PixelPage { picture: self.magnified(size), lettered: Vec::new() };
        for Label { at, text, colour, placement } in &self.labels {
            let at = Point::new(
                at.x * size.width / self.size.width,
                at.y * size.height / self.size.height,
            );
            if let Some(place) = placement.find(&page, at, lettering::width_of(text), LINE_HEIGHT) {
                missing.note(text);
                page.picture.letter(place, text, *colour);
                page.lettered.push(place);
            }
        }
        page.picture
    }

    fn magnified(&self, size: Size) -> Self {
        let source = |to: i32, ours: i32, theirs: i32| (to * ours / theirs) as usize;
        let columns: Vec<_> =
            (0..size.width).map(|x| source(x, self.size.width, size.width)).collect();
        let mut pixels = Vec::with_capacity((size.width * size.height) as usize);
        let row = |y: i32| source(y, self.size.height, size.height);
        for y in 0..size.height {
            if y > 0 && row(y) == row(y - 1) {
                pixels.extend_from_within(pixels.len() - columns.len()..);
            } else {
                let row = &self.pixels[row(y) * self.size.width as usize..];
                pixels.extend(columns.iter().map(|&x| row[x]));
            }
        }
        Self { size, pixels, labels: Vec::new() }
    }

    /// A dark edge sets it off from whatever it lies on.
    fn letter(&mut self, place: Rect, text: &str, colour: ColourRole) {
        let top_left = Point::new(place.left, place.top);
        if colour == ColourRole::Lit {
            self.fill(place.grown(1).points(), Rgb::indexed(160), Depth::Effect);
            return self.write(top_left, text, ColourRole::Sky);
        }
        let edge = lettering::pixels(top_left, text).flat_map(|at| Rect::around(at, 1).points());
        self.fill(edge, SHADE, Depth::Effect);
        self.write(top_left, text, colour);
    }

    pub fn write(&mut self, top_left: Point, text: &str, colour: ColourRole) {
        self.fill(lettering::pixels(top_left, text), colour.rgb(), Depth::Effect);
    }

    fn fill(&mut self, points: impl IntoIterator<Item = Point>, colour: Rgb, depth: Depth) {
        for at in points {
            if let Some(pixel) = self.pixel_mut(at) {
                *pixel = Pixel { colour, depth };
            }
        }
    }

    fn index_of(&self, at: Point) -> Option<usize> {
        self.bounds().contains(at).then(|| (at.y * self.size.width + at.x) as usize)
    }

    fn pixel_mut(&mut self, at: Point) -> Option<&mut Pixel> {
        self.index_of(at).map(|index| &mut self.pixels[index])
    }

    fn depth_at(&self, at: Point) -> Depth {
        self.index_of(at).map_or(Depth::Sky, |index| self.pixels[index].depth)
    }

    /// Dark ones, for text.
    pub fn add_rows(&mut self, rows: i32) {
        self.size.height += rows;
        let blank = Pixel { colour: SHADE, depth: Depth::Sky };
        self.pixels.resize((self.size.width * self.size.height) as usize, blank);
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size.width, self.size.height)
    }
}

impl Canvas for Bitmap {
    fn dot(&mut self, at: Point, colour: ColourRole) {
        let is_over_it =
            |pixel: &&mut Pixel| pixel.depth < Depth::Body || pixel.depth <= colour.depth();
        let Some(pixel) = self.pixel_mut(at).filter(is_over_it) else {
            return;
        };
        let shown = match colour {
            ColourRole::Lit => Rgb::WHITE,
            _ if pixel.depth == Depth::Land => THEME.mark(colour, pixel.colour, SHAPE_CONTRAST),
            _ => colour.rgb(),
        };
        *pixel = Pixel { colour: shown, depth: colour.depth() };
    }

    /// A figure gets a dark edge where it lies over land, whose colour may be its own.
    fn figure_dot(&mut self, at: Point, ink: Ink, _colour: ColourRole) {
        for beside in [(-1, 0), (1, 0), (0, -1)].map(|(dx, dy)| at.moved(dx, dy)) {
            if let Some(pixel) = self.pixel_mut(beside).filter(|it| it.depth == Depth::Land) {
                pixel.colour = THEME.set_off(pixel.colour, ink.colour, SHAPE_CONTRAST);
            }
        }
        self.fill([at], ink.colour, Depth::Body);
    }

    fn faint_dot(&mut self, at: Point, colour: ColourRole) {
        if self.depth_at(at) <= Depth::Sea {
            self.dot(at, colour);
        }
    }

    fn text(&mut self, at: Point, text: &str, colour: ColourRole, placement: Placement) {
        if self.bounds().contains(at) {
            self.labels.push(Label { at, text: text.into(), colour, placement });
        }
    }

    fn halo(&mut self, dots: Rect) {
        let outer = dots.grown(3);
        let is_corner = |at: &Point| {
            [outer.left, outer.right].contains(&at.x) && [outer.top, outer.bottom].contains(&at.y)
        };
        let ring = outer.points().filter(|at| !dots.grown(2).contains(*at) && !is_corner(at));
        self.fill(ring, ColourRole::Lit.rgb(), Depth::Top);
    }

    fn dim_land(&mut self) {
        let mut last = None;
        let mut dimmed = SHADE;
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel.depth <= Depth::Land) {
            if last.replace(*pixel) != Some(*pixel) {
                dimmed = match pixel.depth {
                    Depth::Sky => THEME.dimmed_air(pixel.colour),
                    Depth::Land => THEME.dimmed_land(pixel.colour),
                    _ => pixel.colour,
                };
            }
            pixel.colour = dimmed;
        }
    }
}

struct PixelPage {
    picture: Bitmap,
    lettered: Vec<Rect>,
}

impl LabelSheet for PixelPage {
    fn bounds(&self) -> Rect {
        self.picture.bounds()
    }

    fn has_label_in(&self, area: Rect) -> bool {
        self.lettered.iter().any(|other| other.overlaps(area))
    }

    fn has_figure_in(&self, area: Rect) -> bool {
        area.points().any(|at| self.picture.depth_at(at) >= Depth::Body)
    }
}

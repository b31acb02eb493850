//! Real pixels, each a [`ColourRole`].

use std::io::Write;
use std::sync::LazyLock;

use super::lettering::{self, LINE_HEIGHT, Missing};
use crate::file::{Error, Result};
use crate::scene::{Canvas, ColourRole, Label, Layer, Page, Placement, Size, View};
use crate::sim::{Point, Rect, Terrain};

static ROLES: LazyLock<Vec<ColourRole>> = LazyLock::new(|| ColourRole::all().collect());

#[derive(Clone)]
pub struct Bitmap {
    pub size: Size,
    /// Indexes into [`palette`].
    pub pixels: Vec<u8>,
    /// Kept for last, so that they can be lettered after the picture is magnified.
    labels: Vec<Label>,
}

pub fn palette() -> Vec<u8> {
    ROLES.iter().flat_map(|role| role.rgb()).collect()
}

pub fn index(colour: ColourRole) -> u8 {
    ROLES.iter().position(|&other| other == colour).unwrap_or(0) as u8
}

impl Bitmap {
    pub fn new(size: Size, colour: ColourRole) -> Self {
        Self {
            size,
            pixels: vec![index(colour); (size.width * size.height) as usize],
            labels: Vec::new(),
        }
    }

    pub fn of_land(terrain: &Terrain, view: View) -> Self {
        const GRASS_PX: i32 = 3;
        let mut bitmap = Self::new(view.size, ColourRole::Sky);
        for (dot, pixel) in view.dot_bounds().points().zip(&mut bitmap.pixels) {
            let here = view.pixels_at(dot);
            let land = |dx: i32, dy: i32| {
                terrain.touches_inside(here.moved(dx * view.zoom.px, dy * view.zoom.px))
            };
            let depth = (here.top - terrain.water).div_euclid(view.zoom.px);
            let ripple = triangle(here.left / view.zoom.px, 16) / 4;
            let colour = match depth {
                0.. if depth <= ripple => ColourRole::Water,
                0.. => ColourRole::Deep,
                _ if !land(0, 0) && terrain.touches_border(here) => ColourRole::Border,
                _ if !land(0, 0) => continue,
                _ if !(1..=GRASS_PX / view.zoom.px + 1).all(|up| land(0, -up)) => ColourRole::Grass,
                _ if !(land(-1, 0) && land(1, 0) && land(0, 1)) => ColourRole::Rim,
                _ => {
                    ColourRole::earth(here.top + triangle(here.left, 180) / 6 - 8, terrain.height())
                }
            };
            *pixel = index(colour);
        }
        bitmap
    }

    /// Magnified to `size`, with its labels lettered.
    pub fn finished(&self, size: Size, missing: &mut Missing) -> Self {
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
        let picture = Self { size, pixels, labels: Vec::new() };
        let mut page = PixelPage { picture, lettered: Vec::new() };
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

    /// Sparks and gas are cleared from round it, and a dark edge sets it off from the land.
    fn letter(&mut self, place: Rect, text: &str, colour: ColourRole) {
        let top_left = Point::new(place.left, place.top);
        if colour == ColourRole::Lit {
            self.fill(place.grown(1).points(), colour);
            return self.write(top_left, text, ColourRole::Shade);
        }
        let is_spark = |at: &Point| self.role_at(*at).layer() == Layer::Effect;
        let sparks: Vec<_> = place.grown(2).points().filter(is_spark).collect();
        self.fill(sparks, ColourRole::Sky);
        let edge = lettering::pixels(top_left, text).flat_map(|at| Rect::around(at, 1).points());
        self.fill(edge, ColourRole::Shade);
        self.write(top_left, text, colour);
    }

    pub fn write(&mut self, top_left: Point, text: &str, colour: ColourRole) {
        self.fill(lettering::pixels(top_left, text), colour);
    }

    fn fill(&mut self, pixels: impl IntoIterator<Item = Point>, colour: ColourRole) {
        let (bounds, index) = (self.bounds(), index(colour));
        for at in pixels.into_iter().filter(|&at| bounds.contains(at)) {
            self.pixels[(at.y * self.size.width + at.x) as usize] = index;
        }
    }

    fn role_at(&self, at: Point) -> ColourRole {
        let index = || self.pixels[(at.y * self.size.width + at.x) as usize];
        if self.bounds().contains(at) { ROLES[usize::from(index())] } else { ColourRole::Sky }
    }

    pub fn add_rows(&mut self, rows: i32, colour: ColourRole) {
        self.size.height += rows;
        self.pixels.resize((self.size.width * self.size.height) as usize, index(colour));
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size.width, self.size.height)
    }

    pub fn write_png(&self, out: &mut impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer.write_image_data(&self.pixels).and_then(|()| writer.finish()).map_err(Error::new)
    }
}

/// Rises from 0 to half the period, and falls again.
fn triangle(x: i32, period: i32) -> i32 {
    (x.rem_euclid(period) - period / 2).abs()
}

impl Canvas for Bitmap {
    fn dot(&mut self, at: Point, colour: ColourRole) {
        self.fill([at], colour);
    }

    fn faint_dot(&mut self, at: Point, colour: ColourRole) {
        if self.role_at(at).layer() <= Layer::Sea {
            self.dot(at, colour);
        }
    }

    fn text(&mut self, at: Point, text: &str, colour: ColourRole, placement: Placement) {
        if self.bounds().contains(at) {
            self.labels.push(Label { at, text: text.into(), colour, placement });
        }
    }

    fn fade_land(&mut self) {
        let is_land = |pixel: &&mut u8| ROLES[usize::from(**pixel)].layer() == Layer::Land;
        let faded = index(ColourRole::Border);
        self.pixels.iter_mut().filter(is_land).for_each(|pixel| *pixel = faded);
    }

    fn has_one_colour_a_cell(&self) -> bool {
        false
    }
}

struct PixelPage {
    picture: Bitmap,
    lettered: Vec<Rect>,
}

impl Page for PixelPage {
    fn bounds(&self) -> Rect {
        self.picture.bounds()
    }

    fn has_label_in(&self, area: Rect) -> bool {
        self.lettered.iter().any(|other| other.overlaps(area))
    }

    fn has_figure_in(&self, area: Rect) -> bool {
        area.points().any(|at| self.picture.role_at(at).layer() >= Layer::Body)
    }
}

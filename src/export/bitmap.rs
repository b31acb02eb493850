//! Real pixels, each an [`ColourRole`].

use std::io::Write;

use crate::file::{Error, Result};
use crate::scene::{Canvas, ColourRole, Size, View};
use crate::sim::{Point, Rect, Terrain};

#[derive(Clone)]
pub struct Bitmap {
    pub size: Size,
    /// Indexes into [`palette`].
    pub pixels: Vec<u8>,
    /// Kept for last, so that they can be lettered after the picture is magnified.
    pub labels: Vec<(Point, String, ColourRole)>,
}

pub fn palette() -> Vec<u8> {
    ColourRole::all().flat_map(ColourRole::rgb).collect()
}

fn index(colour: ColourRole) -> u8 {
    ColourRole::all().position(|other| other == colour).unwrap_or(0) as u8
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

    pub fn magnified(&self, times: i32) -> Self {
        let size = Size { width: self.size.width * times, height: self.size.height * times };
        let mut pixels = Vec::with_capacity((size.width * size.height) as usize);
        for row in self.pixels.chunks(self.size.width as usize) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, times as usize)));
            (1..times).for_each(|_| pixels.extend_from_within(start..start + size.width as usize));
        }
        let labels = self
            .labels
            .iter()
            .map(|(at, text, colour)| {
                (Point::new(at.x * times, at.y * times), text.clone(), *colour)
            })
            .collect();
        Self { size, pixels, labels }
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
        if self.bounds().contains(at) {
            self.pixels[(at.y * self.size.width + at.x) as usize] = index(colour);
        }
    }

    fn label(&mut self, at: Point, text: &str, colour: ColourRole) {
        if self.bounds().contains(at) {
            self.labels.push((at, text.into(), colour));
        }
    }

    fn has_one_colour_a_cell(&self) -> bool {
        false
    }
}

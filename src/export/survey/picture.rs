//! Pixels in any colour, which can be painted over with shapes that show through.

use crate::export::bitmap::SHADE;
use crate::export::lettering;
use crate::rgb::Rgb;
use crate::scene::Size;
use crate::sim::{Point, Rect};

pub struct SurveyImage {
    pub size: Size,
    pub pixels: Vec<Rgb>,
    /// How many pixels wide a stroke of a letter is. Signs and margins grow with it.
    pub scale: i32,
}

impl SurveyImage {
    /// It has no rows yet.
    pub fn new(width: i32, scale: i32) -> Self {
        Self { size: Size { width, height: 0 }, pixels: Vec::new(), scale }
    }

    pub fn add_rows(&mut self, rows: i32, colour: Rgb) {
        self.size.height += rows;
        self.pixels.resize((self.size.width * self.size.height) as usize, colour);
    }

    /// Puts `below`, which is as wide, under it.
    pub fn add(&mut self, below: Self) {
        self.size.height += below.size.height;
        self.pixels.extend(below.pixels);
    }

    /// Lays `percent` of `colour` over a pixel, if the picture has it.
    pub fn tint(&mut self, at: Point, colour: Rgb, percent: u32) {
        if Rect::of_size(self.size.width, self.size.height).contains(at) {
            let pixel = &mut self.pixels[(at.y * self.size.width + at.x) as usize];
            *pixel = pixel.mix(colour, percent);
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        area.points().for_each(|at| self.tint(at, colour, 100));
    }

    /// Paints the pixels near `area` where `depth` is above 0, with smooth edges. It gives how many
    /// pixels inside the shape a point is, measured from the middle of `area`.
    pub fn shape(&mut self, area: Rect, colour: Rgb, depth: impl Fn(f32, f32) -> f32) {
        let middle = area.centre();
        for at in area.points() {
            let cover = depth((at.x - middle.x) as f32, (at.y - middle.y) as f32) + 0.5;
            self.tint(at, colour, (100.0 * cover.clamp(0.0, 1.0)) as u32);
        }
    }

    pub fn write(&mut self, top_left: Point, text: &str, colour: Rgb) {
        for dot in self.dots_of(top_left, text) {
            self.fill(dot, colour);
        }
    }

    /// Writes `text` with a dark edge, which sets it off from whatever it lies on.
    pub fn label(&mut self, top_left: Point, text: &str, colour: Rgb) {
        for dot in self.dots_of(top_left, text) {
            self.fill(dot.grown(self.scale), SHADE);
        }
        self.write(top_left, text, colour);
    }

    fn dots_of(&self, top_left: Point, text: &str) -> Vec<Rect> {
        let scale = self.scale;
        let dot = Rect::of_size(scale, scale).moved(top_left.x, top_left.y);
        let pixels = lettering::pixels(Point::default(), text);
        pixels.map(|at| dot.moved(at.x * scale, at.y * scale)).collect()
    }
}

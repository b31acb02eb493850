//! The painted look of a map without colours: grass, earth and rock, by depth below the surface.

use super::shape::Bits;
use crate::scene::colour::Tone;
use crate::sim::{Point, mix};

/// Land that is further than this below any air is all rock.
pub const DEEPEST_PX: i32 = 120;
/// Zoomed out further than this, stones would only be noise.
const STONES_UP_TO_PX: i32 = 3;

/// The depths along one row of dots, worked out from the top down.
pub struct Soil {
    px: i32,
    /// The pixel column under the first dot.
    left: i32,
    /// Pixels of land straight above each dot, its own included.
    cover: Vec<u8>,
    /// How far each place lies under air. Air to one side counts too, so strata bend round a cliff.
    depths: Vec<u8>,
    depths_above: Vec<u8>,
    /// For each dot, all ones if it is land.
    land: Vec<u8>,
    /// How far the strata are lifted in each column, in pixels.
    waves: Vec<i32>,
    pub has_stones: bool,
}

impl Soil {
    /// Soil for rows of `dots` dots that each show `px` pixels, from the pixel column `left`.
    pub fn new(dots: usize, px: i32, left: i32) -> Self {
        let wave = |dot: usize| {
            let x = left + dot as i32 * px;
            triangle(x, 148) / 8 + triangle(x + 20, 46) / 5 - 7
        };
        Self {
            px,
            left,
            cover: vec![u8::MAX; dots],
            depths: vec![u8::MAX; dots + 2],
            depths_above: vec![u8::MAX; dots + 2],
            land: vec![0; dots],
            waves: (0..dots).map(wave).collect(),
            has_stones: px <= STONES_UP_TO_PX,
        }
    }

    /// Goes down to the next row, which has this `land`.
    pub fn descend(&mut self, land: Bits) {
        for (dots, &word) in self.land.chunks_mut(64).zip(land.0) {
            if word == 0 || word == u64::MAX {
                dots.fill(word as u8);
                continue;
            }
            for (bit, dot) in dots.iter_mut().enumerate() {
                *dot = ((word >> bit & 1) as u8).wrapping_neg();
            }
        }
        let step = self.px.min(127) as u8;
        for (cover, land) in self.cover.iter_mut().zip(&self.land) {
            *cover = cover.saturating_add(step) & land;
        }
        std::mem::swap(&mut self.depths, &mut self.depths_above);
        let above = &self.depths_above;
        let neighbours = above.iter().zip(&above[1..]).zip(&above[2..]);
        let dots = self.depths[1..].iter_mut().zip(&self.land);
        for ((depth, land), ((&left, &over), &right)) in dots.zip(neighbours) {
            let aslant = left.min(right).saturating_add(2 * step);
            *depth = over.saturating_add(step).min(aslant) & land;
        }
    }

    /// The tone of the land at `dot` of the current row, which shows the pixel row `y`.
    #[inline]
    pub fn tone(&self, dot: usize, y: i32) -> Tone {
        let pixel = Point::new(self.left + dot as i32 * self.px, y);
        let above = i32::from(self.cover[dot]) - self.px.min(127);
        if above < 3 {
            return Tone::Grass;
        }
        let fringe = if self.has_stones { triangle(pixel.x, 6) } else { 1 };
        if above < 5 + fringe {
            return Tone::Roots;
        }
        let depth = i32::from(self.depths[dot + 1]);
        let has_stones = self.has_stones;
        match depth + self.waves[dot] {
            ..24 => Tone::Topsoil,
            24..62 if has_stones && is_in_stone(pixel, 5, 3) => Tone::Pebble,
            24..62 => Tone::Earth,
            62..110 if has_stones && is_in_stone(pixel, 5, 3) => Tone::Earth,
            62..110 => Tone::Clay,
            _ if has_stones && is_in_stone(pixel, 6, 12) => Tone::Boulder,
            _ => Tone::Rock,
        }
    }
}

/// Each square with a side of 2 to the power `square_bits` has one oval stone, somewhere in it.
#[inline]
fn is_in_stone(pixel: Point, square_bits: u32, radius: i32) -> bool {
    let side = 1 << square_bits;
    let square = Point::new(pixel.x >> square_bits, pixel.y >> square_bits);
    let noise = mix((square.x as u64) << 32 ^ square.y as u64 ^ 0x50_11);
    let room = side - 4 * radius;
    let offset = |bits: u64| 2 * radius + (((bits & 0xFF) as i32 * room) >> 8);
    let dx = (pixel.x & (side - 1)) - offset(noise);
    let dy = (pixel.y & (side - 1)) - offset(noise >> 8);
    let size = radius * radius * (2 + (noise >> 16 & 3) as i32);
    2 * dx * dx + 5 * dy * dy < size
}

/// New land is brickwork, so that it is never taken for the map's own.
pub fn brickwork(pixel: Point, px: i32) -> Tone {
    let course = pixel.y.div_euclid(6);
    let is_joint = pixel.y.rem_euclid(6) == 5 || (pixel.x + 6 * course).rem_euclid(12) == 0;
    if is_joint && px == 1 { Tone::Mortar } else { Tone::Brick }
}

/// Falls from half the period to 0, and rises again.
pub fn triangle(x: i32, period: i32) -> i32 {
    (x.rem_euclid(period) - period / 2).abs()
}

//! New maps from a seed: a smooth density on a coarse grid, with land wherever it is positive.

use fastnoise_lite::{FastNoiseLite, FractalType};
use rayon::prelude::*;

use super::blank;
use crate::file::Result;
use crate::sim::{Border, Rect, Terrain, mix};

const CELL_PX: usize = 4;
/// Specks of land and pinholes smaller than this are only in the way.
const SMALLEST_PATCH_CELLS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Hills in open water, under an open sky
    Island,
    /// A floor and a roof, inside a border
    Cavern,
    /// Level ground, to build a scene on
    Flat,
}

pub fn generate(style: Style, seed: u64, width: u32, height: u32) -> Result<Terrain> {
    let mut terrain = blank(width, height)?;
    terrain.border = Border::cavern_if(style == Style::Cavern);
    terrain.water = terrain.height() * 95 / 100;

    if style == Style::Flat {
        let ground = terrain.height() * 3 / 5;
        terrain.fill(Rect { top: ground, ..terrain.bounds() }, true);
        return Ok(terrain);
    }

    let shape = Landscape::new(terrain.border.is_closed(), seed, width as f32, height as f32);
    let columns = width as usize / CELL_PX + 2;
    let mut grid = vec![0_i8; columns * (height as usize / CELL_PX + 2)];
    grid.par_chunks_mut(columns).enumerate().for_each(|(row, cells)| {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = (shape.density((column * CELL_PX) as f32, (row * CELL_PX) as f32) * 400.0)
                .clamp(-127.0, 127.0) as i8;
        }
    });
    remove_small_patches(&mut grid, columns);
    fill_land(&mut terrain, &grid, columns);
    Ok(terrain)
}

/// Makes land wherever the density, blended between the cells of `grid`, is positive.
fn fill_land(terrain: &mut Terrain, grid: &[i8], columns: usize) {
    let mut words = vec![0; terrain.words_per_row()];
    for y in 0..terrain.height() as usize {
        let (above, below) = grid[y / CELL_PX * columns..].split_at(columns);
        let blend = |a: i32, b: i32, at: usize| {
            a * (CELL_PX - at % CELL_PX) as i32 + b * (at % CELL_PX) as i32
        };
        let row: Vec<i32> =
            above.iter().zip(below).map(|(&a, &b)| blend(a.into(), b.into(), y)).collect();
        words.fill(0);
        for x in 0..terrain.width() as usize {
            words[x / 64] |=
                u64::from(blend(row[x / CELL_PX], row[x / CELL_PX + 1], x) > 0) << (x % 64);
        }
        terrain.add_row(y as i32, &words);
    }
}

struct Landscape {
    is_cavern: bool,
    width: f32,
    height: f32,
    /// The size of a hill, in pixels.
    scale: f32,
    skyline: FastNoiseLite,
    crags: FastNoiseLite,
    tunnels: FastNoiseLite,
    rock: FastNoiseLite,
}

impl Landscape {
    fn new(is_cavern: bool, seed: u64, width: f32, height: f32) -> Self {
        let scale = height.clamp(120.0, 900.0);
        let noise = |layer: u64, wavelength: f32, octaves: i32| {
            // Small seeds, because the library adds to them without wrapping.
            let mut noise = FastNoiseLite::with_seed((mix(mix(seed) ^ layer) >> 34) as i32);
            noise.set_frequency(Some(1.0 / (wavelength * scale)));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise.set_fractal_gain(Some(0.38));
            noise
        };
        Self {
            is_cavern,
            width,
            height,
            scale,
            skyline: noise(0, 1.3 * (height / scale).max(1.0), 2),
            crags: noise(1, 0.55, 4),
            tunnels: noise(2, 0.95, 2),
            rock: noise(3, 0.9, 1),
        }
    }

    fn density(&self, x: f32, y: f32) -> f32 {
        let depth = y / self.height;
        let from_side = (x.min(self.width - x) / (0.16 * self.width).min(self.scale)).min(1.0);
        let shore = (1.0 - from_side) * (1.0 - from_side);
        let floor = |level: f32| depth - level - 0.2 * self.skyline.get_noise_2d(x, 0.0);
        let body = if self.is_cavern {
            floor(0.7)
                .max(0.17 + 0.1 * self.skyline.get_noise_2d(x, 9.0 * self.scale) - depth * 1.3)
                + 0.2 * shore
        } else {
            floor(0.52) - 0.9 * shore
        };
        // Noise in both directions is what makes overhangs.
        let land = body * self.height / self.scale + 0.27 * self.crags.get_noise_2d(x, y);
        // Tunnels follow a contour of another noise, and pinch out where the rock is hard.
        let hardness = (self.rock.get_noise_2d(x, y) + 0.1).max(0.0) + (depth - 0.8).max(0.0) * 3.0;
        land.min(self.tunnels.get_noise_2d(x, y * 1.5).abs() - 0.13 + 0.35 * hardness)
    }
}

fn remove_small_patches(grid: &mut [i8], columns: usize) {
    let smallest = SMALLEST_PATCH_CELLS.min(grid.len() / 50);
    let mut seen = vec![false; grid.len()];
    let mut queue = std::collections::VecDeque::new();
    for start in 0..grid.len() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let land = grid[start] > 0;
        let mut patch = Vec::new();
        queue.push_back(start);
        while let Some(cell) = queue.pop_front() {
            if patch.len() < smallest {
                patch.push(cell);
            }
            let left = (cell % columns > 0).then(|| cell - 1);
            let right = (cell % columns + 1 < columns).then_some(cell + 1);
            for next in
                [left, right, cell.checked_sub(columns), Some(cell + columns)].into_iter().flatten()
            {
                if next < grid.len()
                    && (grid[next] > 0) == land
                    && !std::mem::replace(&mut seen[next], true)
                {
                    queue.push_back(next);
                }
            }
        }
        if patch.len() < smallest {
            for cell in patch {
                grid[cell] = if land { -8 } else { 8 };
            }
        }
    }
}

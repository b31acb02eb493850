//! Land and water in the plain look, with one colour a cell.

use super::braille::{DOT_BITS, HATCH};
use super::grid::{BrailleGrid, Cell};
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::scene::land::{BorderDots, Strip};
use crate::sim::{Point, Rect, Terrain};

/// Fills in the grid's `cells`, which are given as columns and rows.
pub fn draw(grid: &mut BrailleGrid, terrain: &Terrain, view: View, cells: Rect) {
    let mut strip = Strip::new(terrain, view, cells.left, cells.right);
    // The line of dots above a row of cells, and then its own four.
    let mut lines: [_; 5] = std::array::from_fn(|_| vec![0; strip.dots.div_ceil(64)]);
    strip.read(cells.top * 4 - 1, &mut lines[4]);
    for row in cells.top..=cells.bottom {
        lines.swap(0, 4);
        for (y, line) in (row * 4..).zip(&mut lines[1..]) {
            strip.read(y, line);
        }
        let backdrop = Backdrop::new(terrain, view, row);
        let wanted = &mut grid.row_mut(row)[cells.left as usize..=cells.right as usize];
        for (word, chunk) in wanted.chunks_mut(32).enumerate() {
            let [above, a, b, c, d] = lines.each_ref().map(|line| line[word]);
            let exposed = a & !above | b & !a | c & !b | d & !c;
            for (index, cell) in chunk.iter_mut().enumerate() {
                let pair = |line: u64| (line >> (2 * index) & 3) as usize;
                let land = DOTS_OF_PAIRS[pair(a) | pair(b) << 2 | pair(c) << 4 | pair(d) << 6];
                let column = cells.left + (32 * word + index) as i32;
                *cell = backdrop.cell(column, land, pair(exposed) != 0);
            }
        }
    }
}

/// A cell's dots, by its four pairs of bits from the top line down.
const DOTS_OF_PAIRS: [u8; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let pairs = entry / 8;
        let bit = entry % 8;
        table[pairs] |= (pairs >> bit & 1) as u8 * DOT_BITS[bit / 2][bit % 2];
        entry += 1;
    }
    table
};

/// What a row of cells shows besides the land's shape. Its patterns go by the screen's columns, so
/// that moving the camera sideways leaves them as they are and costs no bytes.
struct Backdrop {
    surface: ColourRole,
    earth: ColourRole,
    /// The dots that are under water.
    wet: u8,
    /// The waves, for four columns in turn.
    sea: [Cell; 4],
    border: Option<BorderDots>,
    /// The first of its four lines of dots.
    top: i32,
}

impl Backdrop {
    fn new(terrain: &Terrain, view: View, row: i32) -> Self {
        let surface = view.dots_of(Rect::around(Point::new(0, terrain.water), 0)).top;
        let depths = || (row * 4 - surface..).zip(DOT_BITS);
        let sea = std::array::from_fn(|column| {
            let is_set = |x: i32, depth: i32| match depth {
                ..0 => false,
                0 => x < 5,
                1 => true,
                _ => depth % 3 == 0 && (x + depth / 3 * 3) % 8 < 4,
            };
            let dots = depths()
                .flat_map(|(depth, bits)| {
                    (2 * column as i32..).zip(bits).filter(move |&(x, _)| is_set(x, depth))
                })
                .map(|(_, bit)| bit)
                .sum();
            let colour = match dots {
                0 => ColourRole::Sky,
                _ if row * 4 <= surface + 1 => ColourRole::Water,
                _ => ColourRole::Deep,
            };
            Cell { dots, colour, ..Cell::default() }
        });
        let earth = ColourRole::earth(view.pixels_at(Point::new(0, row * 4)).top, terrain.height());
        Self {
            surface: if terrain.is_hard() { ColourRole::Steel } else { ColourRole::Grass },
            earth: if terrain.is_hard() { ColourRole::Border } else { earth },
            wet: depths()
                .filter(|&(depth, _)| depth >= 0)
                .map(|(_, [left, right])| left | right)
                .sum(),
            sea,
            border: BorderDots::of(terrain, view),
            top: row * 4,
        }
    }

    fn cell(&self, column: i32, land: u8, exposed: bool) -> Cell {
        let area = Rect::of_size(2, 4).moved(2 * column, self.top);
        if let Some(border) = self.border.filter(|it| it.clear.intersection(area) != Some(area)) {
            if border.is_beyond(area) {
                return Cell::of_land(HATCH, ColourRole::Border);
            }
            let dots = area.points().zip(DOT_BITS.as_flattened());
            let girder: u8 =
                dots.filter(|&(dot, _)| !border.clear.contains(dot)).map(|(_, bit)| bit).sum();
            return Cell::of_land(land | girder, ColourRole::Steel);
        }
        let (dots, colour) = match land {
            0 => return self.sea[column as usize % 4],
            _ if land & !self.wet == 0 => (land, ColourRole::Deep),
            _ if exposed => (land, self.surface),
            _ => (land, self.earth),
        };
        Cell::of_land(dots, colour)
    }
}

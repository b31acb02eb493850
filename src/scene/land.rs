//! Land and water as braille, packed from the bitmap's words and kept until either changes.

use super::grid::{Cell, DOT_BITS};
use super::{BrailleGrid, ColourRole, View, Zoom};
use crate::sim::{Point, Rect, Terrain};

#[derive(Default)]
pub struct Land {
    drawn: Option<(View, Terrain)>,
    grid: BrailleGrid,
    #[cfg(test)]
    pub cells_redone: usize,
}

impl Land {
    /// While the view holds still, only the cells over tiles that changed are packed again.
    pub fn draw(&mut self, terrain: &Terrain, view: View) -> &BrailleGrid {
        let same_setting = |old: &Terrain| {
            (old.bounds(), old.water, old.border)
                == (terrain.bounds(), terrain.water, terrain.border)
        };
        match self.drawn.take().filter(|(old_view, old)| *old_view == view && same_setting(old)) {
            Some((_, old)) => {
                for tile in terrain.unshared_tiles(&old) {
                    // One dot more, since what is grass depends on the dot above.
                    self.pack(terrain, view, view.dots_of(tile).grown(1));
                }
            }
            None => {
                self.grid = BrailleGrid::new(view.size);
                self.pack(terrain, view, view.dot_bounds());
            }
        }
        self.drawn = Some((view, terrain.clone()));
        &self.grid
    }

    fn pack(&mut self, terrain: &Terrain, view: View, dots: Rect) {
        let Some(dots) = dots.intersection(view.dot_bounds()) else {
            return;
        };
        let (first, last) = (dots.left / 2, dots.right / 2);
        let mut strip = Strip::new(terrain, view, first, last);
        // The line of dots above a row of cells, and then its own four.
        let mut lines: [_; 5] = std::array::from_fn(|_| vec![0; strip.dots.div_ceil(64)]);
        strip.read(dots.top / 4 * 4 - 1, &mut lines[4]);
        for row in dots.top / 4..=dots.bottom / 4 {
            lines.swap(0, 4);
            (row * 4..).zip(&mut lines[1..]).for_each(|(y, line)| strip.read(y, line));
            let backdrop = Backdrop::new(terrain, view, row);
            let cells = &mut self.grid.row_mut(row)[first as usize..=last as usize];
            for (word, cells) in cells.chunks_mut(32).enumerate() {
                let [above, a, b, c, d] = lines.each_ref().map(|line| line[word]);
                let exposed = a & !above | b & !a | c & !b | d & !c;
                for (i, cell) in cells.iter_mut().enumerate() {
                    let pair = |line: u64| (line >> (2 * i) & 3) as usize;
                    let land = DOTS_OF_PAIRS[pair(a) | pair(b) << 2 | pair(c) << 4 | pair(d) << 6];
                    *cell = backdrop.cell(first + (32 * word + i) as i32, land, pair(exposed) != 0);
                }
            }
            #[cfg(test)]
            {
                self.cells_redone += cells.len();
            }
        }
    }
}

/// A cell's dots, by its four pairs of bits from the top line down.
const DOTS_OF_PAIRS: [u8; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 256 * 8 {
        let (pairs, bit) = (entry / 8, entry % 8);
        table[pairs] |= (pairs >> bit & 1) as u8 * DOT_BITS[bit / 2][bit % 2];
        entry += 1;
    }
    table
};

/// Reads a row of dots over some columns of cells.
struct Strip<'a> {
    terrain: &'a Terrain,
    view: View,
    dots: usize,
    /// The map's words under those cells, the first of them number `first_word`.
    words: Vec<u64>,
    first_word: i32,
    /// The pixel at which the first cell starts is this bit of `words`.
    first_bit: usize,
    first_dot: i32,
}

impl<'a> Strip<'a> {
    fn new(terrain: &'a Terrain, view: View, first: i32, last: i32) -> Self {
        let (left, right) = (
            view.pixels_at(Point::new(first * 2, 0)).left,
            view.pixels_at(Point::new(last * 2 + 1, 0)).right,
        );
        let first_word = left.div_euclid(64);
        let words = vec![0; (right.div_euclid(64) - first_word) as usize + 2];
        Self {
            terrain,
            view,
            dots: 2 * (last - first + 1) as usize,
            words,
            first_word,
            first_bit: left.rem_euclid(64) as usize,
            first_dot: first * 2,
        }
    }

    /// One bit a dot, the leftmost lowest. A dot is set if any pixel under it is land, so a line
    /// one pixel thick never vanishes.
    fn read(&mut self, dot_row: i32, line: &mut [u64]) {
        let rows = self.view.pixels_at(Point::new(0, dot_row));
        let (top, bottom) = (rows.top.max(0), rows.bottom.min(self.terrain.height() - 1));
        let columns = 0..self.terrain.words_per_row() as i32;
        for (column, word) in (self.first_word..).zip(&mut self.words) {
            *word = if top <= bottom && columns.contains(&column) {
                self.terrain.merged_word(column as usize, top, bottom)
            } else {
                0
            };
        }
        let Zoom { dots, px } = self.view.zoom;
        let (skipped, dots, px) = ((self.first_dot % dots) as usize, dots as usize, px as usize);
        for (first, word) in (0..).step_by(64).zip(line) {
            let count = (self.dots - first).min(64);
            let offset = |dot: usize| (skipped + first + dot) * px / dots;
            let under = (self.first_bit + offset(0)) / 64
                ..=(self.first_bit + offset(count - 1) + px - 1) / 64;
            let gather = |is_set: &dyn Fn(usize) -> bool| {
                (0..count).fold(0, |word, dot| word | u64::from(is_set(dot)) << dot)
            };
            *word = match self.words[under] {
                _ if dots == px => self.bits(first),
                // Most of any view is all sky or all earth.
                [all @ (0 | u64::MAX), ref rest @ ..] if rest.iter().all(|&word| word == all) => {
                    all
                }
                _ if dots == 1 => gather(&|dot| self.any((first + dot) * px, px)),
                _ => gather(&|dot| self.bits(offset(dot)) & 1 == 1),
            };
        }
    }

    /// The 64 pixels from `offset` on.
    fn bits(&self, offset: usize) -> u64 {
        let bit = self.first_bit + offset;
        ((u128::from(self.words[bit / 64 + 1]) << 64 | u128::from(self.words[bit / 64]))
            >> (bit % 64)) as u64
    }

    fn any(&self, mut offset: usize, mut count: usize) -> bool {
        while count > 64 && self.bits(offset) == 0 {
            (offset, count) = (offset + 64, count - 64);
        }
        self.bits(offset) << (64 - count.min(64)) != 0
    }
}

/// What a row of cells shows besides the land's shape. Its patterns go by the screen's columns, so
/// that moving the camera sideways leaves them as they are and costs no bytes.
struct Backdrop {
    earth: ColourRole,
    /// The dots that are under water.
    wet: u8,
    /// The waves, for four columns in turn.
    sea: [Cell; 4],
    /// The columns that have any of the map, if what lies outside it is a border.
    inside_border: Option<std::ops::Range<i32>>,
}

impl Backdrop {
    const HATCH: u8 = 0x01 | 0x10 | 0x04 | 0x80;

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
            Cell {
                dots,
                colour: if dots == 0 {
                    ColourRole::Sky
                } else if row * 4 <= surface + 1 {
                    ColourRole::Water
                } else {
                    ColourRole::Deep
                },
                is_land: false,
            }
        });
        let map = view.dots_of(terrain.bounds());
        let columns = if row * 4 + 3 < map.top {
            0..0
        } else {
            map.left.div_euclid(2)..map.right.div_euclid(2) + 1
        };
        Self {
            earth: ColourRole::earth(view.pixels_at(Point::new(0, row * 4)).top, terrain.height()),
            wet: depths()
                .filter(|&(depth, _)| depth >= 0)
                .map(|(_, [left, right])| left | right)
                .sum(),
            sea,
            inside_border: terrain.border.then_some(columns),
        }
    }

    fn cell(&self, column: i32, land: u8, exposed: bool) -> Cell {
        let (dots, colour) = match land {
            0 if self.inside_border.as_ref().is_some_and(|inside| !inside.contains(&column)) => {
                (Self::HATCH, ColourRole::Border)
            }
            0 => return self.sea[column as usize % 4],
            _ if land & !self.wet == 0 => (land, ColourRole::Deep),
            _ if exposed => (land, ColourRole::Grass),
            _ => (land, self.earth),
        };
        Cell { dots, colour, is_land: true }
    }
}

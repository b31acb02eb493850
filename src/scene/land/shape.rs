//! Which dots are land, read from the terrain a word at a time. Every look starts from this.

use crate::scene::camera::View;
use crate::sim::{Animal, Point, Rect, Terrain};

/// Further out than so many pixels a dot, a low tunnel is not worth a dot of its own.
const FURTHEST_TUNNELS_PX: i32 = 8;

/// One bit for each dot of a view.
#[derive(Clone)]
pub struct Mask {
    words_per_row: usize,
    words: Vec<u64>,
}

impl Mask {
    pub fn of_land(terrain: &Terrain, view: View) -> Self {
        let mut strip = Strip::new(terrain, view, 0, (view.size.width - 1) / 2);
        let words_per_row = strip.dots.div_ceil(64);
        let mut words = vec![0; words_per_row * view.size.height as usize];
        for (y, row) in (0..).zip(words.chunks_mut(words_per_row)) {
            strip.read(y, row);
        }
        Self { words_per_row, words }
    }

    pub fn row(&self, y: usize) -> Bits<'_> {
        Bits(&self.words[y * self.words_per_row..][..self.words_per_row])
    }

    pub fn inverted(&self) -> Self {
        Self { words: self.words.iter().map(|word| !word).collect(), ..*self }
    }

    pub fn without(&self, other: &Self) -> Self {
        let pairs = self.words.iter().zip(&other.words);
        Self { words: pairs.map(|(ours, theirs)| ours & !theirs).collect(), ..*self }
    }

    /// The dots that it lacks, in gaps of one or two rows between two of its own.
    pub fn slots(&self) -> Self {
        let stride = self.words_per_row;
        let word = |index: usize| self.words.get(index).copied().unwrap_or(0);
        let slots = |index: usize| {
            let [far_above, above] = [2, 1].map(|rows| word(index.wrapping_sub(rows * stride)));
            let [below, far_below] = [1, 2].map(|rows| word(index + rows * stride));
            !self.words[index] & (above & (below | far_below) | far_above & below)
        };
        Self { words: (0..self.words.len()).map(slots).collect(), ..*self }
    }

    /// Adds the dots that are beside, above or below one of its own.
    pub fn grown(&self) -> Self {
        let stride = self.words_per_row;
        let word = |index: usize| self.words.get(index).copied().unwrap_or(0);
        let grow = |index: usize| {
            let here = self.words[index];
            let left = if index.is_multiple_of(stride) { 0 } else { word(index - 1) };
            let right = if (index + 1).is_multiple_of(stride) { 0 } else { word(index + 1) };
            let sideways = here << 1 | left >> 63 | here >> 1 | right << 63;
            here | sideways | word(index.wrapping_sub(stride)) | word(index + stride)
        };
        Self { words: (0..self.words.len()).map(grow).collect(), ..*self }
    }
}

/// One row of a [`Mask`].
#[derive(Clone, Copy)]
pub struct Bits<'a>(pub &'a [u64]);

impl Bits<'_> {
    #[inline]
    pub fn has(self, x: usize) -> bool {
        self.0[x / 64] >> (x % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

/// A bit for each of `count` dots, the first lowest.
fn gather(count: usize, is_set: impl Fn(usize) -> bool) -> u64 {
    (0..count).fold(0, |word, dot| word | u64::from(is_set(dot)) << dot)
}

/// Reads a row of dots over some columns of cells.
pub struct Strip<'a> {
    terrain: &'a Terrain,
    view: View,
    pub dots: usize,
    /// The map's words under those cells, the first of them number `first_word`.
    words: Vec<u64>,
    first_word: i32,
    /// The pixel at which the first cell starts is this bit of `words`.
    first_bit: usize,
    first_dot: i32,
}

impl<'a> Strip<'a> {
    /// A strip over the columns of cells from `first` to `last`.
    pub fn new(terrain: &'a Terrain, view: View, first: i32, last: i32) -> Self {
        let left = view.pixels_at(Point::new(first * 2, 0)).left;
        let right = view.pixels_at(Point::new(last * 2 + 1, 0)).right;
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
    /// one pixel thick never vanishes; but not if that would close a tunnel.
    pub fn read(&mut self, dot_row: i32, line: &mut [u64]) {
        let rows = self.view.pixels_at(Point::new(0, dot_row));
        let top = rows.top.max(0);
        let bottom = rows.bottom.min(self.terrain.height() - 1);
        let columns = 0..self.terrain.words_per_row() as i32;
        for (column, word) in (self.first_word..).zip(&mut self.words) {
            *word = if top <= bottom && columns.contains(&column) {
                self.terrain.merged_word(column as usize, top, bottom)
            } else {
                0
            };
        }
        let dots = self.view.zoom.dots as usize;
        let px = self.view.zoom.px as usize;
        let skipped = self.first_dot as usize % dots;
        for (first, word) in (0..).step_by(64).zip(&mut *line) {
            let count = (self.dots - first).min(64);
            let offset = |dot: usize| (skipped + first + dot) * px / dots;
            let under = (self.first_bit + offset(0)) / 64
                ..=(self.first_bit + offset(count - 1) + px - 1) / 64;
            *word = match self.words[under] {
                _ if dots == px => self.bits(first),
                // Most of any view is all sky or all earth.
                [all @ (0 | u64::MAX), ref rest @ ..] if rest.iter().all(|&word| word == all) => {
                    all
                }
                _ if dots == 1 && px < 32 => self.squeezed(first * px, px, count),
                _ if dots == 1 => gather(count, |dot| self.any((first + dot) * px, px)),
                _ => gather(count, |dot| self.bits(offset(dot)) & 1 == 1),
            };
        }
        if (2..=FURTHEST_TUNNELS_PX).contains(&self.view.zoom.px) {
            self.open_tunnels(rows, line);
        }
    }

    /// Clears each dot in which an animal's middle could be, between a dot of land above and one
    /// below. `rows` are those of the line's pixels.
    fn open_tunnels(&self, rows: Rect, line: &mut [u64]) {
        let px = self.view.zoom.px;
        let terrain = self.terrain;
        if rows.top < 1 || rows.bottom > terrain.height() - 2 {
            return;
        }
        let to_feet = -Animal::mask_at(Point::default()).centre().y;
        let left = self.first_word * 64 + self.first_bit as i32;
        for (column, &own) in (self.first_word..).zip(&self.words).filter(|(_, own)| **own != 0) {
            let index = column as usize;
            let solid = (rows.top..=rows.bottom).fold(own, |all, y| all & terrain.word(index, y));
            if solid == u64::MAX {
                continue;
            }
            let above = terrain.merged_word(index, (rows.top - px).max(0), rows.top - 1);
            let last = (rows.bottom + px).min(terrain.height() - 1);
            let mut enclosed = above & terrain.merged_word(index, rows.bottom + 1, last) & !solid;
            while enclosed != 0 {
                let x = column * 64 + enclosed.trailing_zeros() as i32;
                enclosed &= enclosed - 1;
                let dot = (x - left).div_euclid(px);
                let is_its_middle = (x - left).rem_euclid(px) == px / 2;
                let fits = |y: i32| Animal::fits_at(terrain, Point::new(x, y + to_feet));
                if is_its_middle
                    && (0..self.dots as i32).contains(&dot)
                    && (rows.top..=rows.bottom).any(fits)
                {
                    line[dot as usize / 64] &= !(1 << (dot % 64));
                }
            }
        }
    }

    /// The 64 pixels from `offset` on.
    fn bits(&self, offset: usize) -> u64 {
        let bit = self.first_bit + offset;
        ((u128::from(self.words[bit / 64 + 1]) << 64 | u128::from(self.words[bit / 64]))
            >> (bit % 64)) as u64
    }

    /// A bit for each of `count` dots of `px` pixels from `offset` on. One read serves several dots.
    fn squeezed(&self, offset: usize, px: usize, count: usize) -> u64 {
        let dots_a_read = 64 / px;
        let one_dot = (1 << px) - 1;
        let mut word = 0;
        for first in (0..count).step_by(dots_a_read) {
            let mut pixels = self.bits(offset + first * px);
            for dot in first..count.min(first + dots_a_read) {
                word |= u64::from(pixels & one_dot != 0) << dot;
                pixels >>= px;
            }
        }
        word
    }

    fn any(&self, mut offset: usize, mut count: usize) -> bool {
        while count > 64 && self.bits(offset) == 0 {
            offset += 64;
            count -= 64;
        }
        self.bits(offset) << (64 - count.min(64)) != 0
    }
}

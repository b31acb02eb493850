//! Collecting a picture's colours while its rows are decoded, in one pass and bounded memory.

use std::sync::Arc;

use fnv::FnvHashMap;

use super::colours::{Grid, LandColours, PLAIN_LAND};
use crate::rgb::Rgb;
use crate::rgb::quantise::{self, ColourSum, Swatch};
use crate::sim::Terrain;

/// Enough for any palette.
const MOST_EXACT_COLOURS: usize = 256;
/// Past those, colours that agree in the top five bits of each channel share a bin.
const BINS: usize = 1 << 15;
const FIRST_BIN_ID: usize = 1 + MOST_EXACT_COLOURS;

/// Stands for a colour until the palette has been chosen. Zero is air.
pub type ColourId = u16;

pub struct Gatherer {
    pub ids: ColourIds,
    grid: Grid,
    width: usize,
    samples: Vec<ColourId>,
    /// How many samples have each id.
    counts: Vec<u64>,
}

#[derive(Default)]
pub struct ColourIds {
    exact: Vec<Rgb>,
    exact_ids: FnvHashMap<Rgb, ColourId>,
    /// Empty until the picture turns out to have too many colours.
    bins: Vec<ColourSum>,
}

impl Gatherer {
    pub fn new(terrain: &Terrain) -> Self {
        Self::on(Grid::of(terrain), terrain)
    }

    pub fn on(grid: Grid, terrain: &Terrain) -> Self {
        Self {
            ids: ColourIds::default(),
            grid,
            width: terrain.width() as usize,
            samples: vec![0; grid.samples()],
            counts: vec![0; FIRST_BIN_ID + BINS],
        }
    }

    /// Asks for the colour of the pixels of row `y` that are set in `land`, by their x. Where
    /// several pixels share a sample, it asks for the first alone.
    #[inline]
    pub fn add_row(
        &mut self,
        y: i32,
        land: &[u64],
        mut id_at: impl FnMut(&mut ColourIds, usize) -> ColourId,
    ) {
        let Grid { shift, columns, .. } = self.grid;
        let row = &mut self.samples[(y as usize >> shift) * columns..][..columns];
        let sample_bits = (1_u64 << (1 << shift)) - 1;
        for (column, &word) in land.iter().enumerate() {
            let mut unread = word;
            while unread != 0 {
                let bit = unread.trailing_zeros();
                let x = column * 64 + bit as usize;
                if x >= self.width {
                    break;
                }
                let sample = &mut row[x >> shift];
                if *sample == 0 {
                    *sample = id_at(&mut self.ids, x);
                    self.counts[usize::from(*sample)] += 1;
                }
                unread &= !(sample_bits << (bit >> shift << shift));
            }
        }
    }

    /// `None` for a picture that only tells land from air.
    pub fn finish(self) -> Option<Arc<LandColours>> {
        let swatch = |(id, &count)| Swatch { rgb: self.ids.colour(id), count };
        let swatches: Vec<Swatch> = self.counts.iter().enumerate().map(swatch).collect();
        let reduced = quantise::reduce(&swatches, u8::MAX.into());
        if is_plain(reduced.palette.iter().map(|swatch| swatch.rgb)) {
            return None;
        }
        // The sky is left unwritten, so that a large one takes no memory.
        let mut indexes = vec![0; self.samples.len()];
        for (index, id) in indexes.iter_mut().zip(self.samples) {
            if id != 0 {
                *index = reduced.places[usize::from(id)] as u8 + 1;
            }
        }
        Some(Arc::new(LandColours::new(self.grid, indexes, &reduced.palette)))
    }
}

/// Whether land in these colours is a mask and not a painting: all one grey, or our own filler.
pub fn is_plain(mut colours: impl Iterator<Item = Rgb>) -> bool {
    let Some(first) = colours.next() else {
        return true;
    };
    (first == first.grey() || first == PLAIN_LAND) && colours.all(|other| other == first)
}

impl ColourIds {
    #[inline]
    pub fn of(&mut self, rgb: Rgb) -> ColourId {
        if self.bins.is_empty() {
            if let Some(&id) = self.exact_ids.get(&rgb) {
                return id;
            }
            if self.exact.len() < MOST_EXACT_COLOURS {
                self.exact.push(rgb);
                let id = self.exact.len() as ColourId;
                self.exact_ids.insert(rgb, id);
                return id;
            }
            self.bins = vec![ColourSum::default(); BINS];
        }
        let bin = rgb.0.iter().fold(0, |bin, &value| bin << 5 | usize::from(value >> 3));
        self.bins[bin].add(rgb, 1);
        (FIRST_BIN_ID + bin) as ColourId
    }

    fn colour(&self, id: usize) -> Rgb {
        let colour = match id {
            0 => None,
            1..FIRST_BIN_ID => self.exact.get(id - 1).copied(),
            _ => self.bins.get(id - FIRST_BIN_ID).and_then(ColourSum::mean),
        };
        colour.unwrap_or_default()
    }
}

#[cfg(any(test, feature = "bench-internals"))]
impl LandColours {
    /// Colours each pixel of land as `colour_at` says.
    pub fn painted(
        terrain: &Terrain,
        mut colour_at: impl FnMut(crate::sim::Point) -> [u8; 3],
    ) -> Option<Arc<Self>> {
        let mut gatherer = Gatherer::new(terrain);
        for y in 0..terrain.height() {
            let land: Vec<u64> = (0..terrain.words_per_row()).map(|i| terrain.word(i, y)).collect();
            let point = |x: usize| crate::sim::Point::new(x as i32, y);
            gatherer.add_row(y, &land, |ids, x| ids.of(Rgb(colour_at(point(x)))));
        }
        gatherer.finish()
    }
}

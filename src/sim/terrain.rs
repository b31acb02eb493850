//! The land, one bit a pixel, in tiles that copies share until one of them changes.

use std::sync::Arc;

use super::{Digest, Point, Rect, Rules, Scheme, mix};

const TILE_PX: i32 = 64;

/// One word a row; the least significant bit is the leftmost pixel.
type Tile = [u64; TILE_PX as usize];
type Band = Arc<[Arc<Tile>]>;

/// What closes a map. A border is hard land, which is no part of the map's own pixels.
///
/// The order is hashed, so it is part of the replay format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Border {
    #[default]
    Open,
    /// A roof inside the map, and closed sides just outside it.
    Cavern,
    /// Walls inside the map, on all four sides.
    Walls,
}

impl Border {
    pub const ALL: [Self; 3] = [Self::Open, Self::Cavern, Self::Walls];

    pub const fn is_closed(self) -> bool {
        !matches!(self, Self::Open)
    }

    /// A map that says only whether it is closed is a cavern.
    pub const fn cavern_if(is_closed: bool) -> Self {
        if is_closed { Self::Cavern } else { Self::Open }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Cavern => "cavern",
            Self::Walls => "walls",
        }
    }
}

/// Cloning costs one reference count, and a crater copies only the tiles and bands that it touches.
#[derive(Clone)]
pub struct Terrain {
    width: i32,
    height: i32,
    /// The row at which things drown.
    pub water: i32,
    pub border: Border,
    /// How far the border reaches into the map. Only a [world](super::World)'s land has any.
    border_px: i32,
    is_hard: bool,
    bands: Arc<[Band]>,
    /// The wrapping sum of every word's [`word_hash`], kept up so that hashing reads no land.
    land_hash: u64,
}

impl Terrain {
    pub const MAX_SIDE_PX: u32 = 32_768;

    /// All air, with the water just below it. `None` if a side is zero or past the limit.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE_PX;
        if !sides.contains(&width) || !sides.contains(&height) {
            return None;
        }
        let tiles = |px: u32| px.div_ceil(TILE_PX as u32) as usize;
        let band: Band = std::iter::repeat_n(Arc::new([0; _]), tiles(width)).collect();
        Some(Self {
            width: width as i32,
            height: height as i32,
            water: height as i32,
            border: Border::Open,
            border_px: 0,
            is_hard: false,
            bands: std::iter::repeat_n(band, tiles(height)).collect(),
            land_hash: 0,
        })
    }

    /// This map as a world has it under these rules and this scheme.
    pub fn in_play(&self, rules: Rules, scheme: &Scheme) -> Self {
        Self {
            water: scheme.water.unwrap_or(self.water),
            border: scheme.border.unwrap_or(self.border),
            border_px: rules.table().border_px,
            is_hard: scheme.hard_land,
            ..self.clone()
        }
    }

    /// This map's water and border, with the pixels of `other`, which is the same size.
    pub fn with_land_of(&self, other: &Self) -> Self {
        Self { bands: other.bands.clone(), land_hash: other.land_hash, ..self.clone() }
    }

    /// Whether it takes no craters, and can't be dug.
    pub fn is_hard(&self) -> bool {
        self.is_hard
    }

    /// All that lies inside the border. It reaches far past any side that is open.
    #[inline]
    pub fn inside_border(&self) -> Rect {
        match self.border {
            Border::Open => Rect::EVERYWHERE,
            Border::Walls if self.border_px > 0 => self.bounds().grown(-self.border_px),
            Border::Cavern | Border::Walls => {
                Rect { top: self.border_px, bottom: Rect::EVERYWHERE.bottom, ..self.bounds() }
            }
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.width, self.height)
    }

    pub fn words_per_row(&self) -> usize {
        self.bands[0].len()
    }

    #[inline]
    pub fn touches(&self, rect: Rect) -> bool {
        self.touches_border(rect) || self.touches_inside(rect)
    }

    #[inline]
    pub fn touches_border(&self, rect: Rect) -> bool {
        self.border.is_closed() && {
            let inside = self.inside_border();
            inside.union(rect) != inside
        }
    }

    /// Whether `rect` touches anything that can't be dug.
    pub fn touches_hard(&self, rect: Rect) -> bool {
        self.touches_border(rect) || (self.is_hard && self.touches_inside(rect))
    }

    /// [`Self::touches`] for a [standing](Rect::standing) body. With its size known, one that lies
    /// in a single tile is much quicker to test.
    #[inline]
    pub fn touches_body<const WIDTH: i32, const HEIGHT: i32>(&self, foot: Point) -> bool {
        let rect = Rect::standing(foot, WIDTH, HEIGHT);
        let x = rect.left & 63;
        let y = (rect.top & 63) as usize;
        let band = self.bands.get((rect.top >> 6) as usize);
        let tile = band.and_then(|band| band.get((rect.left >> 6) as usize));
        match tile.and_then(|tile| tile.get(y..y + HEIGHT as usize)) {
            Some(rows) if x + WIDTH <= TILE_PX => {
                (rows.iter().fold(0, |any, row| any | row) >> x) & ((1 << WIDTH) - 1) != 0
                    || self.touches_border(rect)
            }
            _ => self.touches(rect),
        }
    }

    /// Like [`Self::touches`], without the border.
    #[inline]
    pub fn touches_inside(&self, rect: Rect) -> bool {
        let Some(rect) = rect.intersection(self.bounds()) else {
            return false;
        };
        let left = rect.left as usize;
        let right = rect.right as usize;
        let mut top = rect.top as usize;
        let bottom = rect.bottom as usize;
        while top <= bottom {
            let band = &self.bands[top / 64];
            let last = bottom.min(top | 63);
            for column in left / 64..right / 64 + 1 {
                let rows = &band[column][top % 64..last % 64 + 1];
                if rows.iter().fold(0, |any, row| any | row) & span_mask(column, left, right) != 0 {
                    return true;
                }
            }
            top = last + 1;
        }
        false
    }

    pub fn is_land(&self, point: Point) -> bool {
        self.touches(Rect::around(point, 0))
    }

    /// Pixels `64 * column` onwards of row `y`, which must be inside the map.
    pub fn word(&self, column: usize, y: i32) -> u64 {
        self.bands[y as usize / 64][column][y as usize % 64]
    }

    /// The word `column` of the rows `top` to `bottom`, merged: land wherever any of them has it.
    pub fn merged_word(&self, column: usize, top: i32, bottom: i32) -> u64 {
        let mut top = top as usize;
        let bottom = bottom as usize;
        let mut any = 0;
        while top <= bottom {
            let last = bottom.min(top | 63);
            any = self.bands[top / 64][column][top % 64..last % 64 + 1]
                .iter()
                .fold(any, |a, row| a | row);
            top = last + 1;
        }
        any
    }

    pub fn solid_pixels(&self) -> u64 {
        let tiles = self.bands.iter().flat_map(|band| band.iter());
        tiles.flat_map(|tile| tile.iter()).map(|word| u64::from(word.count_ones())).sum()
    }

    /// Adds the set bits of `words` to row `y`. This is how a map is loaded.
    pub fn add_row(&mut self, y: i32, words: &[u64]) {
        let y = y as usize;
        let right = self.width as usize - 1;
        let band = Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[y / 64]);
        for (column, (tile, word)) in band.iter_mut().zip(words).enumerate() {
            let old = tile[y % 64];
            let new = old | (word & span_mask(column, 0, right));
            if new != old {
                Arc::make_mut(tile)[y % 64] = new;
                self.land_hash = rehash(self.land_hash, column, y, old, new);
            }
        }
    }

    /// Makes `rect` land or air, and counts the pixels that changed.
    pub fn fill(&mut self, rect: Rect, land: bool) -> u32 {
        self.fill_rows(rect.top, rect.bottom, |_| (rect.left, rect.right), land)
    }

    /// Fills a disc as [`Self::fill`] does. It is centred on a pixel, so that left mirrors right.
    pub fn fill_disc(&mut self, centre: Point, diameter_px: i32, land: bool) -> u32 {
        // Each row's chord is near the last one's, and stepping to it is quicker than a root.
        let mut half = 0;
        let span = |y: i32| {
            let room = diameter_px.pow(2) / 4 - (y - centre.y).pow(2);
            while half * half < room {
                half += 1;
            }
            while half * half > room {
                half -= 1;
            }
            (centre.x - half, centre.x + half)
        };
        self.fill_rows(centre.y - diameter_px / 2, centre.y + diameter_px / 2, span, land)
    }

    /// Fills a disc at every point of a line. Each row of that shape is one span, so
    /// the land is written once and not once for each disc.
    pub fn fill_line(&mut self, from: Point, to: Point, diameter_px: i32, land: bool) -> u32 {
        let radius = diameter_px / 2;
        let chords: Vec<i32> = (-radius..=radius).map(|dy| half_chord(diameter_px, dy)).collect();
        let highest = from.y.min(to.y);
        let lowest = from.y.max(to.y);
        let mut spans = vec![(i32::MAX, i32::MIN); (lowest - highest) as usize + chords.len()];
        for (first, last) in from.runs_to(to) {
            let start = first.x.min(last.x);
            let end = first.x.max(last.x);
            for ((left, right), half) in
                spans[(first.y - highest) as usize..].iter_mut().zip(&chords)
            {
                *left = (*left).min(start - half);
                *right = (*right).max(end + half);
            }
        }
        let top = highest - radius;
        self.fill_rows(top, lowest + radius, |y| spans[(y - top) as usize], land)
    }

    /// `span` gives a row's first and last pixel.
    fn fill_rows(
        &mut self,
        top: i32,
        bottom: i32,
        mut span: impl FnMut(i32) -> (i32, i32),
        land: bool,
    ) -> u32 {
        let mut top = top.max(0);
        let bottom = bottom.min(self.height - 1);
        let mut spans = [(0, 0); TILE_PX as usize];
        let mut changed = 0;
        while top <= bottom {
            let spans = &mut spans[..(bottom.min(top | 63) - top + 1) as usize];
            let mut leftmost = i32::MAX;
            let mut rightmost = -1;
            for (y, clipped) in (top..).zip(spans.iter_mut()) {
                let (left, right) = span(y);
                *clipped = (left.max(0), right.min(self.width - 1));
                leftmost = leftmost.min(clipped.0);
                rightmost = rightmost.max(clipped.1);
            }
            for column in leftmost >> 6..=rightmost >> 6 {
                changed += self.fill_in_tile(column, top as usize, spans, land);
            }
            top += spans.len() as i32;
        }
        changed
    }

    /// The part in one tile of the spans of the rows from `top` on. An unchanged tile stays shared.
    fn fill_in_tile(&mut self, column: i32, top: usize, spans: &[(i32, i32)], land: bool) -> u32 {
        let start = column * TILE_PX;
        let column = column as usize;
        let from = |x: i32| u64::MAX.unbounded_shl(x.saturating_sub(start).max(0) as u32);
        let filled = |old: u64, &(left, right): &(i32, i32)| {
            let mask = from(left) & !from(right + 1);
            if land { old | mask } else { old & !mask }
        };
        let rows = &self.bands[top / 64][column][top % 64..];
        if rows.iter().zip(spans).all(|(&old, span)| filled(old, span) == old) {
            return 0;
        }
        let band = Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[top / 64]);
        let rows = &mut Arc::make_mut(&mut band[column])[top % 64..];
        let mut changed = 0;
        for ((y, word), span) in (top..).zip(rows).zip(spans) {
            let old = *word;
            let new = filled(*word, span);
            if new != old {
                *word = new;
                self.land_hash = rehash(self.land_hash, column, y, old, new);
                changed += (old ^ new).count_ones();
            }
        }
        changed
    }

    /// The tiles not shared with `other`, a terrain of the same size. Land differs nowhere else.
    pub fn unshared_tiles(&self, other: &Self) -> Vec<Rect> {
        let mut tiles = Vec::new();
        for (row, ours, theirs) in self.unshared_bands(other) {
            let columns = (0..).zip(ours.iter().zip(theirs.iter()));
            tiles.extend(columns.filter(|(_, (a, b))| !Arc::ptr_eq(a, b)).map(|(column, _)| {
                Rect::of_size(TILE_PX, TILE_PX).moved(column * TILE_PX, row * TILE_PX)
            }));
        }
        tiles
    }

    /// About how much memory this holds on top of `other`.
    pub fn unshared_bytes(&self, other: &Self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 32;
        if Arc::ptr_eq(&self.bands, &other.bands) {
            return 0;
        }
        let band_bytes = size_of_val(&*self.bands[0]) + ALLOCATION_OVERHEAD;
        size_of_val(&*self.bands)
            + self.unshared_bands(other).count() * band_bytes
            + self.unshared_tiles(other).len() * (size_of::<Tile>() + ALLOCATION_OVERHEAD)
    }

    fn unshared_bands<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (i32, &'a Band, &'a Band)> {
        (0..)
            .zip(self.bands.iter().zip(other.bands.iter()))
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .map(|(row, (ours, theirs))| (row, ours, theirs))
    }

    /// A checksum of the size, the water, whether there is a border, and every pixel.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        let is_closed = self.border.is_closed();
        digest.words(&[self.width, self.height, self.water, is_closed.into()].map(i64::from));
        digest.words(&[self.land_hash as i64]);
        digest.finish()
    }
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Terrain({}x{}, {:016x})", self.width, self.height, self.hash())
    }
}

/// The bits of word `column` that lie from pixel `left` to pixel `right`, which must reach it.
#[inline]
fn span_mask(column: usize, left: usize, right: usize) -> u64 {
    let from = if left / 64 == column { left % 64 } else { 0 };
    let to = if right / 64 == column { right % 64 } else { 63 };
    (u64::MAX << from) & (u64::MAX >> (63 - to))
}

pub(super) const fn half_chord(diameter_px: i32, dy: i32) -> i32 {
    (diameter_px.pow(2) / 4 - dy * dy).isqrt()
}

fn rehash(sum: u64, column: usize, y: usize, old: u64, new: u64) -> u64 {
    sum.wrapping_sub(word_hash(column, y, old)).wrapping_add(word_hash(column, y, new))
}

fn word_hash(column: usize, y: usize, word: u64) -> u64 {
    if word == 0 { 0 } else { mix(word ^ mix((y as u64) << 32 | column as u64)) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sim::tests::seeded;

    fn any_rect() -> impl Strategy<Value = Rect> {
        (-20..150, -20..150, 0..90, 0..90).prop_map(|(left, top, w, h)| Rect {
            left,
            top,
            right: left + w,
            bottom: top + h,
        })
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_line_is_a_disc_at_each_of_its_points(ends in any_rect(), rising: bool, diameter_px in 1..30) {
            let (top, bottom) = if rising { (ends.bottom, ends.top) } else { (ends.top, ends.bottom) };
            let from = Point::new(ends.right, top);
            let to = Point::new(ends.left, bottom);
            let [mut line, mut discs] = [(); 2].map(|()| Terrain::new(131, 129).unwrap());
            let pixels: u32 = from.line_to(to).map(|point| discs.fill_disc(point, diameter_px, true)).sum();
            prop_assert_eq!((line.fill_line(from, to, diameter_px, true), line.hash()), (pixels, discs.hash()));
        }

        #[test]
        fn agrees_with_a_plain_grid(fills in prop::collection::vec((any_rect(), any::<bool>()), 1..6), probe in any_rect()) {
            let mut terrain = Terrain::new(131, 129).unwrap();
            for &(rect, land) in &fills {
                terrain.fill(rect, land);
            }
            let bounds = terrain.bounds();
            let is_land = |p: Point| bounds.contains(p) && fills.iter().rfind(|f| f.0.contains(p)).is_some_and(|f| f.1);
            prop_assert_eq!(terrain.touches(probe), probe.points().any(is_land));
            terrain.border = Border::Cavern;
            for foot in probe.points() {
                prop_assert_eq!(terrain.touches_body::<7, 5>(foot), terrain.touches(Rect::standing(foot, 7, 5)));
            }
            terrain.border = Border::Open;

            let mut by_pixel = Terrain::new(131, 129).unwrap();
            let solid: u32 = bounds.points().map(|p| by_pixel.fill(Rect::around(p, 0), is_land(p))).sum();
            prop_assert_eq!(terrain.solid_pixels(), u64::from(solid));
            prop_assert_eq!(terrain.hash(), by_pixel.hash());
        }
    }

    #[test]
    fn a_crater_copies_only_its_own_tiles_and_leaves_the_original_whole() {
        let mut whole = Terrain::new(640, 640).unwrap();
        whole.fill(whole.bounds(), true);
        let mut cut = whole.clone();
        cut.fill_disc(Point::new(64, 96), 19, false);
        assert_eq!(cut.unshared_tiles(&whole).len(), 2);
        assert_eq!(whole.solid_pixels(), 640 * 640);
        assert_ne!(cut.hash(), whole.hash());
    }

    #[test]
    fn a_border_is_land_on_three_sides() {
        let mut terrain = Terrain::new(10, 10).unwrap();
        let outside = [(-1, 5), (10, 5), (5, -1), (5, 10)].map(|(x, y)| Point::new(x, y));
        assert_eq!(outside.map(|p| terrain.is_land(p)), [false; 4]);
        terrain.border = Border::Cavern;
        assert_eq!(outside.map(|p| terrain.is_land(p)), [true, true, true, false]);
    }
}

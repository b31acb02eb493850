//! How often many runs pass through each part of a map.

use crate::sim::{Point, Rect, Terrain};

/// Keeps the grid under 9 MB on any map. One of 1920 by 696 pixels has a bin for each.
const MOST_BINS: usize = 2_200_000;
/// Keeps a list of spots under 3 MB.
const MOST_SPOTS: usize = 180_000;
/// Animals hop above a map's top row, and fall past its sides.
const MARGIN_PX: i32 = 128;

/// A place, and its level below [`Heat::LEVELS`].
pub type Spot = (Point, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    area: Rect,
    /// A bin is `1 << shift` pixels a side.
    shift: u32,
    columns: usize,
    visits: Vec<u32>,
}

impl Heat {
    pub const LEVELS: usize = 4;

    pub fn over(terrain: &Terrain) -> Self {
        let area = terrain.bounds().grown(MARGIN_PX);
        let mut shift = 0;
        while bins(area.width(), shift) * bins(area.height(), shift) > MOST_BINS {
            shift += 1;
        }
        Self::empty(area, shift)
    }

    fn empty(area: Rect, shift: u32) -> Self {
        let columns = bins(area.width(), shift);
        Self { area, shift, columns, visits: vec![0; columns * bins(area.height(), shift)] }
    }

    pub fn visit(&mut self, point: Point) {
        if let Some(visits) = self.bin_of(point) {
            *visits = visits.saturating_add(1);
        }
    }

    fn bin_of(&mut self, point: Point) -> Option<&mut u32> {
        if !self.area.contains(point) {
            return None;
        }
        let column = ((point.x - self.area.left) >> self.shift) as usize;
        let row = ((point.y - self.area.top) >> self.shift) as usize;
        self.visits.get_mut(row * self.columns + column)
    }

    /// The top left of each bin that has visits, with their number.
    fn visited(&self) -> impl Iterator<Item = (Point, u32)> {
        let px = |bins: usize| (bins as i32) << self.shift;
        let visited = self.visits.iter().enumerate().filter(|(_, visits)| **visits > 0);
        visited.map(move |(bin, &visits)| {
            let corner = Point::new(self.area.left, self.area.top);
            (corner.moved(px(bin % self.columns), px(bin / self.columns)), visits)
        })
    }

    /// With bins twice as wide, each as hot as the hottest of its four.
    fn coarser(&self) -> Self {
        let mut coarser = Self::empty(self.area, self.shift + 1);
        for (at, visits) in self.visited() {
            if let Some(bin) = coarser.bin_of(at) {
                *bin = visits.max(*bin);
            }
        }
        coarser
    }

    /// The visited places, coolest first. The scale is logarithmic, since all runs share their
    /// first steps and few share their last.
    pub fn spots(&self, runs: u64) -> Vec<Spot> {
        let count = self.visited().count();
        if count > MOST_SPOTS {
            return self.coarser().spots(runs);
        }
        let top = (runs.max(2) as f64).ln();
        let level = |visits: u32| (f64::from(visits).ln() / top * Self::LEVELS as f64) as usize;
        let mut spots = Vec::with_capacity(count);
        spots.extend(self.visited().map(|(at, visits)| (at, level(visits).min(Self::LEVELS - 1))));
        spots.sort_unstable_by_key(|&(at, level)| (level, at.y, at.x));
        spots
    }
}

fn bins(px: i32, shift: u32) -> usize {
    (px >> shift) as usize + 1
}

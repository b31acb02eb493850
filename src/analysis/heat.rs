//! How often many runs pass through each part of a map.

use crate::sim::{Point, Rect, Terrain};

/// Keeps the grid near 16 MB on the largest map.
const MOST_BINS_A_SIDE: i32 = 2048;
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
        let shift = (0..)
            .find(|shift| (area.width() * area.height()).isqrt() >> shift <= MOST_BINS_A_SIDE)
            .unwrap_or(0);
        let bins = |px: i32| (px >> shift) as usize + 1;
        Self {
            area,
            shift,
            columns: bins(area.width()),
            visits: vec![0; bins(area.width()) * bins(area.height())],
        }
    }

    pub fn visit(&mut self, point: Point) {
        if self.area.contains(point) {
            let bin = |offset: i32| (offset >> self.shift) as usize;
            let visits = &mut self.visits
                [bin(point.y - self.area.top) * self.columns + bin(point.x - self.area.left)];
            *visits = visits.saturating_add(1);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.visits.iter_mut().zip(&other.visits) {
            *ours = ours.saturating_add(*theirs);
        }
    }

    /// The visited places, coolest first. The scale is logarithmic, since
    /// all runs share their first steps and few share their last.
    pub fn spots(&self, runs: u64) -> Vec<Spot> {
        let top = (runs.max(2) as f64).ln();
        let mut spots: Vec<_> = (self.visits.iter().enumerate().filter(|(_, visits)| **visits > 0))
            .map(|(bin, &visits)| {
                let px = |bins: usize| (bins as i32) << self.shift;
                let at = Point::new(
                    self.area.left + px(bin % self.columns),
                    self.area.top + px(bin / self.columns),
                );
                (
                    at,
                    ((f64::from(visits).ln() / top * Self::LEVELS as f64) as usize)
                        .min(Self::LEVELS - 1),
                )
            })
            .collect();
        spots.sort_by_key(|&(_, level)| level);
        spots
    }
}

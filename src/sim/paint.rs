//! The pencil: land added or removed in the middle of a replay.

use super::field::Field;
use super::{Animal, Point, Refusal, What};

/// A round brush drawn along straight lines through `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub land: bool,
    pub size_px: u8,
    pub path: Vec<Point>,
}

impl Stroke {
    pub const MAX_SIZE_PX: u8 = 63;
    /// This bounds what one input can cost.
    pub const MAX_LENGTH_PX: i64 = 4096;

    pub fn length_px(&self) -> i64 {
        self.path.windows(2).map(|pair| i64::from(pair[0].steps_to(pair[1]).max(1))).sum()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let lines = self.path.windows(2).flat_map(|pair| pair[0].line_to(pair[1]).skip(1));
        self.path.first().copied().into_iter().chain(lines)
    }

    pub(super) fn apply(&self, field: &mut Field, animals: &[Animal]) -> What {
        let (land, size_px) = (self.land, i32::from(self.size_px));
        if !land {
            return What::Paint {
                land,
                pixels: self.points().map(|point| field.cut(point, size_px)).sum(),
            };
        }
        let mut painted = field.terrain.clone();
        let pixels = self.points().map(|point| painted.fill_disc(point, size_px, true)).sum();
        if let Some(buried) = animals.iter().find(|animal| painted.touches(animal.mask())) {
            return What::Ignored(Refusal::WouldBury { animal: buried.id });
        }
        field.terrain = painted;
        What::Paint { land, pixels }
    }
}

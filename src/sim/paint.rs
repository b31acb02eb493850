//! The pencil: land added or removed in the middle of a replay.

use super::field::Field;
use super::{Animal, EventKind, Point, Rect, Refusal};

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

    pub(super) fn apply(&self, field: &mut Field, animals: &[Animal]) -> EventKind {
        let land = self.land;
        let size_px = i32::from(self.size_px);
        let mut painted = field.terrain.clone();
        // The first point is paired with itself, so that a path of one point leaves a mark.
        let lines = self.path.first().into_iter().chain(&self.path).zip(&self.path);
        let pixels = lines.map(|(&from, &to)| painted.fill_line(from, to, size_px, land)).sum();
        if let Some(buried) = animals.iter().find(|animal| painted.touches(animal.mask())) {
            return EventKind::Ignored(Refusal::WouldBury { animal: buried.id });
        }
        field.terrain = painted;
        if let Some(area) = Rect::enclosing(self.path.iter().copied()) {
            field.worms.disturb(area.grown(size_px / 2), &field.terrain);
        }
        EventKind::Paint { land, pixels }
    }
}

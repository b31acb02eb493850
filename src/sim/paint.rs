//! The pencil: land added or removed in the middle of a replay.

use super::field::Field;
use super::{Animal, EventKind, Point, Rect, Refusal, Terrain};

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
        let Some(area) = Rect::enclosing(self.path.iter().copied()) else {
            return EventKind::Paint { land, pixels };
        };
        let area = area.grown(size_px / 2);
        if field.rules.table().bodies_are_loose
            && let Some(refusal) = buried_body(field, &painted, area)
        {
            return EventKind::Ignored(refusal);
        }
        field.terrain = painted;
        field.disturb(area);
        EventKind::Paint { land, pixels }
    }
}

/// A worm, mine or drum in `area` that is clear of the field's land, and not of `painted`.
fn buried_body(field: &Field, painted: &Terrain, area: Rect) -> Option<Refusal> {
    let is_buried = |mask| painted.touches(mask) && !field.terrain.touches(mask);
    if field.worms.all_in(area).any(|(_, worm)| !worm.drowned && is_buried(worm.mask())) {
        return Some(Refusal::WouldBuryWorm);
    }
    let mut hazards = field.mines.remaining_in(area).chain(field.drums.remaining_in(area));
    let (_, hazard) = hazards.find(|(_, hazard)| is_buried(hazard.mask()))?;
    Some(Refusal::WouldBuryHazard { kind: hazard.kind })
}

//! Where land lies on a finished screen. On a slow link its shape is sent before its colours.

use std::sync::Arc;

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect as Area};

use super::appearance::Paint;
use super::patch::LandCell;

/// How much of a cell is land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Solid,
    /// Part land and part air.
    Edge,
}

/// The painted pictures on a screen, from the first drawn to the last.
#[derive(Clone, Debug, Default)]
pub struct LandOnScreen(pub(super) Vec<PlacedLand>);

#[derive(Clone, Debug)]
pub(super) struct PlacedLand {
    /// It has one patch for each cell, row by row.
    pub area: Area,
    pub patches: Arc<Vec<LandCell>>,
    pub paint: Paint,
    pub is_dimmed: bool,
}

impl LandOnScreen {
    /// `None` unless `cell`, which is `at` that place, shows land with nothing drawn over it.
    pub fn cover(&self, at: Position, cell: &Cell) -> Option<Cover> {
        let land = self.0.iter().rfind(|land| land.area.contains(at))?;
        let row = usize::from(at.y - land.area.y);
        let patch =
            land.patches[row * usize::from(land.area.width) + usize::from(at.x - land.area.x)];
        let cover = match patch.dots {
            0 => return None,
            u8::MAX => Cover::Solid,
            _ => Cover::Edge,
        };
        let face = if land.is_dimmed { land.paint.dimmed(patch).face } else { patch.face };
        let is_bare = cell.fg == face.fg.into()
            && cell.bg == face.bg.into()
            && cell.symbol().starts_with(face.symbol);
        is_bare.then_some(cover)
    }
}

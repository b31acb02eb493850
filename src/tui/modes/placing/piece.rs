//! The worms, mines and drums that a replay starts with, as things to point at and move.

use crate::analysis::footing;
use crate::analysis::words::Names;
use crate::document::Change;
use crate::replay::Replay;
use crate::sim::{HazardKind, Point, Rect, Terrain, Worm};
use crate::tui::keys::argument::PieceKind;
use crate::tui::layers::CommandResult;
use crate::tui::modes::shaping::off_the_map;

/// One of a replay's worms, mines or drums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub kind: PieceKind,
    /// Its place among those of its kind.
    pub index: usize,
}

impl Piece {
    pub const fn worm(index: usize) -> Self {
        Self { kind: PieceKind::Worm, index }
    }

    /// The worms, then the mines, then the drums.
    pub fn all(replay: &Replay) -> impl Iterator<Item = Self> {
        let of_kind = |kind| (0..count(replay, kind)).map(move |index| Self { kind, index });
        PieceKind::ALL.into_iter().flat_map(of_kind)
    }

    /// The nearest of those that are within `px` of `at`.
    pub fn near(replay: &Replay, at: Point, px: i32) -> Option<Self> {
        let masks = Self::all(replay).filter_map(|piece| Some((piece, piece.mask(replay)?)));
        let near = masks.filter(|(_, mask)| mask.grown(px).contains(at));
        near.min_by_key(|(_, mask)| mask.centre().steps_to(at)).map(|(piece, _)| piece)
    }

    /// `None` if the replay has no such piece.
    pub fn at(self, replay: &Replay) -> Option<Point> {
        match self.kind {
            PieceKind::Worm => replay.worms.get(self.index).map(Worm::at),
            PieceKind::Hazard(kind) => replay.hazards(kind).get(self.index).copied(),
        }
    }

    pub fn mask(self, replay: &Replay) -> Option<Rect> {
        self.at(replay).map(|at| mask_at(self.kind, at))
    }

    /// "Boggy", or "mine 2".
    pub fn name(self, replay: &Replay) -> String {
        match self.kind {
            PieceKind::Worm => Names::of(&replay.worms).worm(self.index),
            PieceKind::Hazard(kind) => format!("{} {}", kind.name(), self.index + 1),
        }
    }

    pub fn moved_to(self, replay: &Replay, at: Point) -> Change {
        match self.kind {
            PieceKind::Worm => {
                let mut worms = replay.worms.clone();
                worms[self.index] = worms[self.index].moved_to(at);
                Change::Worms(worms)
            }
            PieceKind::Hazard(kind) => {
                let mut places = replay.hazards(kind).to_vec();
                places[self.index] = at;
                Change::Hazards(kind, places)
            }
        }
    }

    pub fn removed(self, replay: &Replay) -> Change {
        match self.kind {
            PieceKind::Worm => {
                let mut worms = replay.worms.clone();
                worms.remove(self.index);
                Change::Worms(worms)
            }
            PieceKind::Hazard(kind) => {
                let mut places = replay.hazards(kind).to_vec();
                places.remove(self.index);
                Change::Hazards(kind, places)
            }
        }
    }
}

pub fn count(replay: &Replay, kind: PieceKind) -> usize {
    match kind {
        PieceKind::Worm => replay.worms.len(),
        PieceKind::Hazard(kind) => replay.hazards(kind).len(),
    }
}

fn mask_at(kind: PieceKind, at: Point) -> Rect {
    match kind {
        PieceKind::Worm => Worm::mask_at(at),
        PieceKind::Hazard(kind) => HazardKind::mask_at(kind, at),
    }
}

/// Whether one of that kind fits at `at`, with ground under it, above the water.
pub fn can_stand_at(terrain: &Terrain, kind: PieceKind, at: Point) -> bool {
    let mask = mask_at(kind, at);
    at.y < terrain.water && terrain.touches(mask.moved(0, 1)) && !terrain.touches(mask)
}

/// Where one of that kind comes to stand, if it is put at `pixel`.
pub fn ground_at(terrain: &Terrain, kind: PieceKind, pixel: Point) -> CommandResult<Point> {
    if !(0..terrain.width()).contains(&pixel.x) {
        return Err(off_the_map(pixel, terrain));
    }
    let ground = footing::land(terrain, pixel, |at| can_stand_at(terrain, kind, at));
    ground.ok_or_else(|| format!("There is no ground there for a {} to stand on.", kind.name()))
}

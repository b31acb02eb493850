//! The land of a scene on cells, kept until it or the view changes.

use std::sync::Arc;

use super::appearance::{Appearance, Paint, Texture};
use super::grid::BrailleGrid;
use super::plain;
use crate::map::LandColours;
use crate::scene::camera::View;
use crate::scene::land::{Dot, Painting, SCORCH_PX, Scenery, TUNNEL_DOTS};
use crate::sim::{Rect, Terrain};

#[derive(Default)]
pub struct LandCache {
    drawn: Option<GridSource>,
    grid: BrailleGrid,
    #[cfg(test)]
    pub cells_redone: usize,
}

/// Everything that the grid was drawn from.
struct GridSource {
    view: View,
    appearance: Appearance,
    terrain: Terrain,
    original_hash: u64,
    colours: Option<Arc<LandColours>>,
}

impl GridSource {
    /// Whether nothing but the land's pixels can have changed.
    fn has_setting_of(&self, other: &Self) -> bool {
        self.view == other.view
            && self.appearance == other.appearance
            && self.terrain.bounds() == other.terrain.bounds()
            && self.terrain.water == other.terrain.water
            && self.terrain.inside_border() == other.terrain.inside_border()
            && self.terrain.is_hard() == other.terrain.is_hard()
            && (self.appearance.is_plain() || self.original_hash == other.original_hash)
            && self.colours.as_ref().map(Arc::as_ptr) == other.colours.as_ref().map(Arc::as_ptr)
    }
}

impl LandCache {
    /// The land, the sky and the water, for the rest of a scene to be drawn over.
    pub fn grid(&mut self, scenery: Scenery, view: View, appearance: Appearance) -> BrailleGrid {
        self.update(scenery, view, appearance);
        self.grid.clone()
    }

    /// While the view holds still, only the cells near tiles that changed are drawn again.
    fn update(&mut self, scenery: Scenery, view: View, appearance: Appearance) {
        let drawn = GridSource {
            view,
            appearance,
            terrain: scenery.terrain.clone(),
            original_hash: scenery.original.hash(),
            colours: scenery.colours.cloned(),
        };
        let stale = match self.drawn.take().filter(|old| old.has_setting_of(&drawn)) {
            Some(old) => {
                let tiles = scenery.terrain.unshared_tiles(&old.terrain);
                // A dot's colour depends on the land round it.
                let near = |tile: Rect| view.dots_of(tile.grown(SCORCH_PX)).grown(TUNNEL_DOTS);
                tiles.into_iter().map(near).collect()
            }
            None => {
                self.grid = BrailleGrid::new(view.size, appearance);
                vec![view.dot_bounds()]
            }
        };
        self.drawn = Some(drawn);

        let stale = stale.into_iter().filter_map(|dots| cells_of(dots, view));
        match appearance.paint {
            Some(paint) => {
                if let Some(cells) = stale.reduce(Rect::union) {
                    self.paint_rows(scenery, view, paint, cells);
                }
            }
            None => {
                for cells in stale {
                    plain::draw(&mut self.grid, scenery.terrain, view, cells);
                    self.count(cells.width() * cells.height());
                }
            }
        }
    }

    /// Rows are painted whole, since a cell may take its colour from the one before it.
    fn paint_rows(&mut self, scenery: Scenery, view: View, paint: Paint, cells: Rect) {
        let dot_rows = cells.top * 4..=cells.bottom * 4 + 3;
        let mut painting = Painting::new(scenery, view, paint.theme, dot_rows);
        if paint.texture != Texture::Octants {
            painting.leave_out_stones();
        }
        let mut lines: [Vec<Dot>; 4] = Default::default();
        for row in cells.top..=cells.bottom {
            for (y, line) in (row * 4..).zip(&mut lines) {
                line.clear();
                line.extend_from_slice(painting.row(y));
            }
            self.grid
                .paint_row(row, |patches| paint.patch_row(&painting.air, row, &lines, patches));
        }
        self.count(view.size.width / 2 * cells.height());
    }

    #[cfg(test)]
    fn count(&mut self, cells: i32) {
        self.cells_redone += cells as usize;
    }

    #[cfg(not(test))]
    fn count(&mut self, _cells: i32) {}
}

/// The columns and rows of the view's cells that hold any of `dots`.
fn cells_of(dots: Rect, view: View) -> Option<Rect> {
    let whole_cells = Rect::of_size(view.size.width / 2 * 2, view.size.height / 4 * 4);
    let Rect { left, top, right, bottom } = dots.intersection(whole_cells)?;
    Some(Rect { left: left / 2, top: top / 4, right: right / 2, bottom: bottom / 4 })
}

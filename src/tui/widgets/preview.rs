//! The preview beside the list.

use ratatui::style::Style;

use super::page::Page;
use crate::analysis::Paths;
use crate::replay::Replay;
use crate::scene::{Appearance, ColourRole, LandCache, Pen, Scene, Scenery, Size, View, overlay};
use crate::sim::{Rect, World};

/// The caption has this many rows whatever its length, so that the picture keeps its place.
const CAPTION_ROWS: usize = 3;

pub struct Preview {
    pub title: String,
    pub facts: String,
    pub caption: String,
    /// The map and its colours, with no inputs.
    pub setting: Replay,
    pub world: World,
    pub paths: Paths,
    /// The part to show, in place of the whole map.
    pub action: Option<Rect>,
}

impl Preview {
    /// `land` keeps the land from one screen to the next.
    pub fn draw(&self, land: &mut LandCache, appearance: Appearance, page: &mut Page) {
        page.take(1).text(&self.title, Style::new().bold());
        page.take(1).text(&self.facts, ColourRole::Muted);
        page.take(CAPTION_ROWS).text(&self.caption, ColourRole::Accent);
        if page.area.is_empty() {
            return;
        }

        let terrain = self.world.terrain();
        let whole = View::stage(terrain);
        let shown = self.action.and_then(|action| action.intersection(whole)).unwrap_or(whole);
        let view = View::showing(shown, Size::of_cells(page.area.width, page.area.height));
        let mut grid = land.grid(Scenery::new(&self.setting, terrain), view, appearance);
        let pen = &mut Pen { canvas: &mut grid, view };
        overlay::paths(pen, &self.paths, |_| ColourRole::Ghost);
        Scene::of(&self.world, &Paths::default()).draw(pen);
        page.picture(&grid);
    }
}

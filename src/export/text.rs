//! A frame as a screen of text, without the viewer's controls.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::composer::{self, Composer};
use super::request::Export;
use crate::analysis::{Course, Paths, Spot};
use crate::replay::Replay;
use crate::scene::{
    Appearance, ColourRole, LandCache, Pen, Scene, Scenery, Size, View, Zoom, course, overlay,
};
use crate::sim::{Point, Rect, World, Worm};
use crate::timeline::Playhead;

/// A shorter screen is all scene.
const FEWEST_ROWS: u16 = 8;
/// Room for the longest reason.
const WHY_CELLS: u16 = 260;

#[derive(Default)]
pub struct TextScreen {
    pub(super) composer: Composer,
    pub appearance: Appearance,
    land: LandCache,
}

impl TextScreen {
    pub fn new(export: &Export) -> Self {
        Self { composer: Composer::new(export), ..Self::default() }
    }

    /// The rows of the heading, the reason and the caption.
    fn text_rows(&self, replay: &Replay, columns: u16) -> [u16; 3] {
        let why = WHY_CELLS.div_ceil(columns.max(1)).min(6);
        [1, why * u16::from(self.composer.shows_why()), 2 * u16::from(!replay.marks.is_empty())]
    }

    /// The columns and rows of a screen whose scene has this size.
    pub(super) fn cells_around(&self, scene: Size, replay: &Replay) -> (u16, u16) {
        let columns = (scene.width / 2) as u16;
        let rows = (scene.height / 4) as u16;
        (columns, rows.saturating_add(self.text_rows(replay, columns).iter().sum()))
    }

    /// The frame that `playhead` was last sought to: a heading, the scene, and its caption.
    pub fn draw(&mut self, playhead: &Playhead, columns: u16, rows: u16) -> Buffer {
        let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
        let [heading, why, caption] = (self.text_rows(playhead.timeline().replay(), columns))
            .map(|wanted| if rows < FEWEST_ROWS { 0 } else { wanted.min(rows / 3) });
        let scene = Area::new(0, heading, columns, rows - heading - why - caption);

        let view = self.composer.update(playhead, Size::of_cells(scene.width, scene.height));
        let scenery = Scenery::new(playhead.timeline().replay(), playhead.world().terrain());
        let mut grid = self.land.grid(scenery, view, self.appearance);
        self.composer.draw(playhead, &mut Pen { canvas: &mut grid, view });
        grid.render(scene, &mut buffer);

        let counter = self.composer.counter(playhead);
        let title_area = Area::new(0, 0, columns.saturating_sub(counter.len() as u16 + 1), heading);
        Line::from(self.composer.title(playhead)).bold().render(title_area, &mut buffer);
        Line::from(counter).right_aligned().render(Area::new(0, 0, columns, heading), &mut buffer);
        for (text, colour, top, rows) in [
            (self.composer.why(), ColourRole::Probe, scene.bottom(), why),
            (composer::caption(playhead), ColourRole::Sky, scene.bottom() + why, caption),
        ] {
            let lines = textwrap::wrap(&text, usize::from(columns).max(1));
            Text::from_iter(lines)
                .style(colour)
                .render(Area::new(0, top, columns, rows), &mut buffer);
        }
        buffer
    }
}

/// The part of a map that some spots and its worms lie in, no taller than it needs to be.
pub struct SpotMap<'a> {
    pub replay: &'a Replay,
    pub columns: u16,
    pub most_rows: u16,
    pub appearance: Appearance,
}

impl SpotMap<'_> {
    /// Where many runs go.
    pub fn heat(&self, spots: &[Spot]) -> Buffer {
        let points = spots.iter().map(|&(at, _)| at);
        self.draw(&self.replay.world(0), points, 0, |pen| overlay::heat(pen, spots))
    }

    /// The `spots` to release from in `world`, by number, and the course of the shot from the first.
    pub fn plan(&self, world: &World, spots: &[Point], best: &Course) -> Buffer {
        let on_the_map = |at: &Point| View::stage(world.terrain()).contains(*at);
        let points = spots.iter().copied().chain(best.points().filter(on_the_map));
        self.draw(world, points, 2, |pen| {
            course::spots(pen, spots, Some(0));
            course::draw(pen, best, world.worms());
        })
    }

    fn draw(
        &self,
        world: &World,
        points: impl Iterator<Item = Point>,
        headroom_rows: u16,
        overlay: impl FnOnce(&mut Pen),
    ) -> Buffer {
        const SURROUNDINGS_PX: i32 = 24;
        let Self { replay, columns, most_rows, appearance } = *self;
        let points = points.chain(world.worms().iter().filter(|it| !it.drowned).map(Worm::at));
        let area = Rect::enclosing(points)
            .map_or(View::stage(&replay.terrain), |area| area.grown(SURROUNDINGS_PX));
        let room = Size::of_cells(columns, most_rows.saturating_sub(headroom_rows));
        let zoom = Zoom::fitting(area, room);
        let rows = most_rows.min((area.height() / zoom.px / 4 + 1) as u16 + headroom_rows);
        let mut view = View::centred(area.centre(), zoom, Size::of_cells(columns, rows));
        view.origin.y += area.bottom - view.area().bottom;

        let mut grid =
            LandCache::default().grid(Scenery::new(replay, world.terrain()), view, appearance);
        let mut pen = Pen { canvas: &mut grid, view };
        Scene::of(world, &Paths::default()).draw(&mut pen);
        overlay(&mut pen);
        let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
        grid.render(buffer.area, &mut buffer);
        buffer
    }
}

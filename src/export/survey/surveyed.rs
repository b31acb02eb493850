//! The survey of a whole map, and its picture as text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use crate::analysis::survey::{Fates, SurveyedGround, Surveyor};
use crate::analysis::words::capitalised;
use crate::job::Progress;
use crate::replay::Replay;
use crate::scene::{Appearance, Canvas, LandCache, Pen, Scenery, Size, SurveyMarks, View, Zoom};
use crate::sim::{Facing, Point};

/// Both layers for one animal and one facing, over the whole map.
pub struct Surveyed {
    pub surveyor: Surveyor,
    pub ground: SurveyedGround,
    pub fates: Fates,
}

impl Surveyed {
    pub fn by(surveyor: Surveyor, runs_a_place: u32, progress: &Progress) -> Self {
        let ground = SurveyedGround::of_the_map(&surveyor, progress);
        let fates = Fates::survey(&surveyor, runs_a_place, Point::default(), progress, |_| {});
        Self { surveyor, ground, fates }
    }

    pub(super) fn marks(&self) -> SurveyMarks<'_> {
        SurveyMarks {
            terrain: self.surveyor.terrain(),
            facing: self.surveyor.facing,
            ground: Some(&self.ground),
            fates: Some(&self.fates),
        }
    }

    /// "Sheep, facing right ►"
    pub fn heading(&self) -> String {
        let Surveyor { kind, facing, .. } = self.surveyor;
        let arrow = if facing == Facing::Right { '►' } else { '◄' };
        format!("{}, facing {} {arrow}", capitalised(kind.name()), facing.name())
    }

    /// The whole map, in no more rows than it needs.
    pub fn on_cells(&self, replay: &Replay, most: (u16, u16), appearance: Appearance) -> Buffer {
        const HEADROOM_ROWS: u16 = 2;
        let (columns, most_rows) = most;
        let terrain = self.surveyor.terrain();
        let stage = View::stage(terrain);
        let zoom = Zoom::fitting(stage, Size::of_cells(columns, most_rows));
        let rows = most_rows.min((stage.height() / zoom.px / 4) as u16 + HEADROOM_ROWS);
        let view = View::showing(stage, Size::of_cells(columns, rows));
        let mut grid = LandCache::default().grid(Scenery::new(replay, terrain), view, appearance);
        grid.fade_land();
        self.marks().draw(&mut Pen { canvas: &mut grid, view });
        let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
        grid.render(buffer.area, &mut buffer);
        buffer
    }
}

//! A survey of a whole map: as a PNG with a legend, or as text.

mod panel;
mod picture;

use std::io::Write;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use super::bitmap::SHADE;
use super::lettering::{self, LINE_HEIGHT, Missing};
use crate::analysis::survey::{Deed, Fates, Ground, Surveyor};
use crate::analysis::words::capitalised;
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::replay::Replay;
use crate::rgb::Rgb;
use crate::scene::{Appearance, Land, Pen, Scenery, Sign, Size, SurveyMarks, View, Zoom};
use crate::sim::{Facing, Point, Rect};
use panel::Swatch;
use picture::Picture;

const LARGEST: Size = Size { width: 4096, height: 4096 };
/// A narrower map is magnified, to leave room for the signs and the legend.
const NARROWEST_PX: i32 = 720;
const TEXT: Rgb = Rgb::hex(0xF2F4F8);
const QUIET_TEXT: Rgb = Rgb::hex(0x9AA3B8);

/// Both layers for one animal and one facing, over the whole map.
pub struct Surveyed {
    pub surveyor: Surveyor,
    pub ground: Ground,
    pub fates: Fates,
}

impl Surveyed {
    pub fn by(surveyor: Surveyor, runs_a_place: u32, progress: &Progress) -> Self {
        let ground = Ground::of_the_map(&surveyor, progress);
        let fates = Fates::survey(&surveyor, runs_a_place, Point::default(), progress, |_| {});
        Self { surveyor, ground, fates }
    }

    fn marks(&self) -> SurveyMarks<'_> {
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
        let mut grid = Land::default().grid(Scenery::new(replay, terrain), view, appearance);
        self.marks().draw(&mut Pen { canvas: &mut grid, view });
        let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
        grid.render(buffer.area, &mut buffer);
        buffer
    }
}

/// A picture of one survey under another, with their legend.
pub struct Chart<'a> {
    pub replay: &'a Replay,
    pub surveys: &'a [Surveyed],
}

impl Chart<'_> {
    /// Returns its warnings.
    pub fn write_png(&self, out: &mut impl Write) -> Result<Vec<String>> {
        let mut missing = Missing::default();
        let picture = self.draw(&mut missing);
        let Size { width, height } = picture.size;
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<u8> = picture.pixels.iter().flat_map(|colour| colour.0).collect();
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(Error::new)?;
        Ok(Vec::from_iter(missing.warning()))
    }

    fn draw(&self, missing: &mut Missing) -> Picture {
        let view = self.view();
        // A wiki page shows a wide picture at half its size or less.
        let scale = (view.size.width + 400) / 1000;
        let mut picture = Picture::new(view.size.width, scale.max(1));
        let map = super::composer::shown(&self.replay.map.name());
        missing.note(&map);
        for survey in self.surveys {
            let drowned = (100.0 * survey.fates.drowned_share()).round();
            add_heading(&mut picture, &survey.heading(), &format!("{map} · {drowned}% drown"));
            picture.add(panel::draw(self.replay, survey, view, picture.scale));
        }
        self.add_legend(&mut picture);
        picture
    }

    /// The map, with room above it for the hops of its highest ground.
    fn view(&self) -> View {
        const HEADROOM_PX: i32 = 90;
        let terrain = self.replay.terrain_in_play();
        let mut stage = View::stage(&terrain);
        let places = self.surveys.iter().flat_map(|survey| &survey.ground.places);
        let highest = places.map(|(at, _)| at.y).min().unwrap_or(stage.bottom);
        stage.top = stage.top.min(highest - HEADROOM_PX);
        let fits = |dots: i32| stage.height() * dots <= LARGEST.height;
        let is_too_narrow = |dots: i32| stage.width() * dots < NARROWEST_PX;
        let zoom = match [4, 2].into_iter().find(|&dots| fits(dots) && is_too_narrow(dots / 2)) {
            Some(dots) => Zoom { dots, px: 1 },
            None => Zoom::fitting(stage, LARGEST),
        };
        let dots = |px: i32| (px * zoom.dots + zoom.px - 1) / zoom.px;
        let size =
            Size { width: dots(stage.width()).max(NARROWEST_PX), height: dots(stage.height()) };
        let left = stage.left - (zoom.px_in(size.width) - stage.width()) / 2;
        View { origin: Point::new(left, stage.top), zoom, size }
    }

    fn legend(&self) -> Vec<(Swatch, &'static str)> {
        let any = |test: &dyn Fn(&Surveyed) -> bool| self.surveys.iter().any(test);
        let facing = self.surveys.first().map_or(Facing::Right, |survey| survey.surveyor.facing);
        let deeds = Deed::ALL.into_iter().filter(|&deed| any(&|it| it.ground.count(deed) > 0));
        let mut legend: Vec<_> = deeds.map(|it| (Swatch::Deed(it, facing), it.words())).collect();
        if any(&|survey| survey.marks().legend().contains(&Sign::DROWNS)) {
            legend.push((Swatch::Drowns, Sign::DROWNS.words));
        }
        if any(&|survey| !survey.fates.traps.is_empty()) {
            legend.push((Swatch::Trap, "so many get stuck"));
        }
        legend
    }

    fn add_legend(&self, picture: &mut Picture) {
        const SWATCH_PX: i32 = 30;
        const GAP_PX: i32 = 20;
        let scale = picture.scale;
        let margin = MARGIN_PX * scale;
        let mut at = Point::new(picture.size.width, 0);
        for (swatch, words) in self.legend() {
            let text_left = (SWATCH_PX + 6) * scale;
            let width = text_left + lettering::width_of(words) * scale;
            if at.x + width > picture.size.width - margin {
                at = Point::new(margin, picture.size.height + margin);
                picture.add_rows(margin + LINE_HEIGHT * scale, SHADE);
            }
            let place = Rect::of_size(SWATCH_PX * scale, LINE_HEIGHT * scale).moved(at.x, at.y);
            swatch.draw(picture, place);
            picture.write(at.moved(text_left, 0), words, TEXT);
            at.x += width + GAP_PX * scale;
        }
        picture.add_rows(margin, SHADE);
    }
}

const MARGIN_PX: i32 = 8;

fn add_heading(picture: &mut Picture, heading: &str, remark: &str) {
    let scale = picture.scale;
    let top = picture.size.height + MARGIN_PX * scale;
    picture.add_rows((2 * MARGIN_PX + LINE_HEIGHT) * scale, SHADE);
    picture.write(Point::new(MARGIN_PX * scale, top), heading, TEXT);
    let right = picture.size.width / scale - MARGIN_PX;
    let remark = lettering::cut(remark, right - lettering::width_of(heading) - 4 * MARGIN_PX);
    let left = (right - lettering::width_of(&remark)) * scale;
    picture.write(Point::new(left, top), &remark, QUIET_TEXT);
}

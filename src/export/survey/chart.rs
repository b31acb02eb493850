//! A survey of a whole map as a PNG, with a legend.

use std::io::Write;

use super::panel::{self, LegendMark};
use super::picture::SurveyImage;
use super::surveyed::Surveyed;
use crate::analysis::survey::Deed;
use crate::export::bitmap::SHADE;
use crate::export::composer::shown;
use crate::export::lettering::{self, LINE_HEIGHT, Missing};
use crate::file::{Error, Result};
use crate::replay::Replay;
use crate::rgb::Rgb;
use crate::scene::{Sign, Size, View, Zoom};
use crate::sim::{Facing, Point, Rect};

const LARGEST: Size = Size { width: 4096, height: 4096 };
/// A narrower map is magnified, to leave room for the signs and the legend.
const NARROWEST_PX: i32 = 720;
const TEXT: Rgb = Rgb::hex(0xF2F4F8);
const QUIET_TEXT: Rgb = Rgb::hex(0x9AA3B8);
const MARGIN_PX: i32 = 8;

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

    fn draw(&self, missing: &mut Missing) -> SurveyImage {
        let view = self.view();
        // A wiki page shows a wide picture at half its size or less.
        let scale = (view.size.width + 400) / 1000;
        let mut picture = SurveyImage::new(view.size.width, scale.max(1));
        let map = shown(&self.replay.map.name());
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

    fn legend(&self) -> Vec<(LegendMark, &'static str)> {
        let any = |test: &dyn Fn(&Surveyed) -> bool| self.surveys.iter().any(test);
        let facing = self.surveys.first().map_or(Facing::Right, |survey| survey.surveyor.facing);
        let deeds = Deed::ALL.into_iter().filter(|&deed| any(&|it| it.ground.count(deed) > 0));
        let mut legend: Vec<_> =
            deeds.map(|it| (LegendMark::Deed(it, facing), it.words())).collect();
        if any(&|survey| survey.marks().legend().contains(&Sign::DROWNS)) {
            legend.push((LegendMark::Drowns, Sign::DROWNS.words));
        }
        if any(&|survey| !survey.fates.traps.is_empty()) {
            legend.push((LegendMark::Trap, "so many get stuck"));
        }
        legend
    }

    fn add_legend(&self, picture: &mut SurveyImage) {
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

fn add_heading(picture: &mut SurveyImage, heading: &str, remark: &str) {
    let scale = picture.scale;
    let top = picture.size.height + MARGIN_PX * scale;
    picture.add_rows((2 * MARGIN_PX + LINE_HEIGHT) * scale, SHADE);
    picture.write(Point::new(MARGIN_PX * scale, top), heading, TEXT);
    let right = picture.size.width / scale - MARGIN_PX;
    let remark = lettering::cut(remark, right - lettering::width_of(heading) - 4 * MARGIN_PX);
    let left = (right - lettering::width_of(&remark)) * scale;
    picture.write(Point::new(left, top), &remark, QUIET_TEXT);
}

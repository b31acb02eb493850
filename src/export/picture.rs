//! A frame as a picture of real pixels, with its caption and number underneath.

use super::bitmap::Bitmap;
use super::composer::{self, Composer};
use super::lettering::{self, LETTER_WIDTH, LINE_HEIGHT, Missing};
use super::request::Export;
use crate::scene::{ColourRole, Pen, Scenery, Size, View, Zoom};
use crate::sim::{Point, Rect};
use crate::timeline::Playhead;

const USUAL_PX: (u16, u16) = (720, 414);
const SMALLEST_PX: (u16, u16) = (160, 120);
/// One dot is at least this many pixels of the picture, so that a 7 by 5 animal can be seen.
const MAGNIFICATION: i32 = 2;
const SIDE_PADDING: i32 = 6;
const PADDING: i32 = 3;
pub const CAPTION_LINES: usize = 2;
/// Room for the longest reason, at the usual width.
const WHY_LETTERS: i32 = 250;

pub struct BitmapRenderer {
    pub composer: Composer,
    /// The camera's.
    dots: Size,
    /// The scene's, without the footer.
    pixels: Size,
    why_lines: usize,
    caption_lines: usize,
    /// Kept while the view and the terrain's hash stay the same.
    land: Option<((View, u64), Bitmap)>,
}

impl BitmapRenderer {
    pub fn new(export: &Export) -> Self {
        let (dots, times) = match (export.crop, &export.follower) {
            (Some(crop), _) => scale_for_crop(export, crop),
            (None, Some(follower)) => scale_for_camera(follower.camera.view.size),
            (None, None) => (room_in_dots(export), MAGNIFICATION),
        };
        let pixels = Size { width: dots.width * times, height: dots.height * times };
        let why_lines = why_lines(export, pixels.width.max(SMALLEST_PX.0.into()));
        Self {
            composer: Composer::new(export),
            dots,
            pixels,
            why_lines,
            caption_lines: caption_lines(export),
            land: None,
        }
    }

    /// The size of each whole picture.
    pub fn size(&self) -> Size {
        Size {
            height: self.pixels.height + Footer::height(self.why_lines + self.caption_lines),
            ..self.pixels
        }
    }

    pub fn scene_size(&self) -> Size {
        self.pixels
    }

    /// The frame that `playhead` was last sought to, with no words under it.
    pub fn render_scene(&mut self, playhead: &Playhead, missing: &mut Missing) -> Bitmap {
        let terrain = playhead.world().terrain();
        let view = self.composer.update(playhead, self.dots);
        let view = self.in_detail(view);
        let key = (view, terrain.hash());
        let scenery = Scenery::new(playhead.timeline().replay(), terrain);
        let land = (self.land.take().filter(|(old, _)| *old == key))
            .unwrap_or_else(|| (key, Bitmap::of_land(scenery, view)));
        let mut scene = self.land.insert(land).1.clone();
        self.composer.draw(playhead, &mut Pen { canvas: &mut scene, view });
        scene.finished(self.pixels, missing)
    }

    /// The frame that `playhead` was last sought to, with its footer.
    pub fn render(&mut self, playhead: &Playhead, missing: &mut Missing) -> Bitmap {
        let scene = self.render_scene(playhead, missing);
        let footer = Footer {
            why: &self.composer.why(),
            why_lines: self.why_lines,
            caption: &composer::caption(playhead),
            caption_lines: self.caption_lines,
            title: &self.composer.heading(playhead),
            result: &composer::score(playhead).map(|score| score.words()).unwrap_or_default(),
            counter: &self.composer.counter(playhead),
        };
        footer.added_to(scene, missing)
    }

    /// The area of `view` with more dots, where a picture has room for what a terminal had to merge.
    fn in_detail(&self, view: View) -> View {
        let times = self.pixels.width / self.dots.width;
        let px = view.zoom.px;
        let finer = (px * MAGNIFICATION + times - 1) / times;
        let Size { width, height } = view.size;
        let size = Size { width: width * px / finer, height: height * px / finer };
        if finer < px { View { zoom: Zoom::out(finer), size, ..view } } else { view }
    }
}

fn why_lines(export: &Export, width_px: i32) -> usize {
    let lines = WHY_LETTERS * LETTER_WIDTH / width_px + 1;
    if export.shows_why { lines.min(6) as usize } else { 0 }
}

fn caption_lines(export: &Export) -> usize {
    if export.timeline.replay().marks.is_empty() { 0 } else { CAPTION_LINES }
}

/// The dots that the export's size has room for, above the footer.
fn room_in_dots(export: &Export) -> Size {
    let (width, height) = export.size.unwrap_or(USUAL_PX);
    let width = i32::from(width.max(SMALLEST_PX.0));
    let height = i32::from(height.max(SMALLEST_PX.1));
    let least = i32::from(SMALLEST_PX.1) - Footer::height(caption_lines(export));
    let footer = Footer::height(why_lines(export, width) + caption_lines(export));
    let height = (height - footer).max(least);
    Size { width: width / MAGNIFICATION, height: height / MAGNIFICATION }
}

/// A viewer's dots, and how many pixels each takes.
fn scale_for_camera(seen: Size) -> (Size, i32) {
    let dots = Size { width: seen.width.max(40), height: seen.height.max(16) };
    let usual = f64::from(USUAL_PX.0) / f64::from(dots.width.max(dots.height));
    (dots, MAGNIFICATION * (usual / f64::from(MAGNIFICATION)).round().max(1.0) as i32)
}

/// The dots of exactly `crop`, and the most pixels for each that the export's size has room for.
fn scale_for_crop(export: &Export, crop: Rect) -> (Size, i32) {
    let (width, height) = export.size.unwrap_or((USUAL_PX.0, USUAL_PX.0));
    let room =
        Size { width: width.max(SMALLEST_PX.0).into(), height: height.max(SMALLEST_PX.1).into() };
    let zoom = match (room.width / crop.width()).min(room.height / crop.height()) {
        // With two dots a pixel, a sprite is its animal's true size.
        4.. => Zoom::DOUBLE,
        _ => Zoom::fitting(crop, room),
    };
    let in_dots = |px: i32| (px * zoom.dots + zoom.px - 1) / zoom.px;
    let dots = Size { width: in_dots(crop.width()), height: in_dots(crop.height()) };
    (dots, (room.width / dots.width).min(room.height / dots.height).max(1))
}

/// The lines under a picture.
pub struct Footer<'a> {
    pub why: &'a str,
    pub why_lines: usize,
    pub caption: &'a str,
    pub caption_lines: usize,
    pub title: &'a str,
    pub result: &'a str,
    pub counter: &'a str,
}

impl Footer<'_> {
    /// With so many lines above the title's.
    fn height(lines: usize) -> i32 {
        (lines + 1) as i32 * LINE_HEIGHT + 2 * PADDING
    }

    pub fn added_to(&self, mut picture: Bitmap, missing: &mut Missing) -> Bitmap {
        let Self { why, why_lines, caption_lines, .. } = *self;
        let top = picture.size.height + PADDING;
        let width = (picture.size.width - 2 * SIDE_PADDING).max(LETTER_WIDTH);
        picture.add_rows(Self::height(why_lines + caption_lines));
        let mut write = |left: i32, line: usize, text: &str, colour: ColourRole| {
            missing.note(text);
            let at = Point::new(SIDE_PADDING + left, top + line as i32 * LINE_HEIGHT);
            picture.write(at, text, colour);
        };
        for (line, text) in lettering::wrap(why, width, why_lines).iter().enumerate() {
            write(0, line, text, ColourRole::Probe);
        }
        for (line, text) in (why_lines..).zip(lettering::wrap(self.caption, width, caption_lines)) {
            write(0, line, &text, ColourRole::Sky);
        }
        let line = why_lines + caption_lines;
        let room = width - lettering::width_of(self.counter);
        let gap = 2 * LETTER_WIDTH;
        let result = lettering::cut(self.result, room - gap);
        let title_room =
            if result.is_empty() { room } else { room - gap - lettering::width_of(&result) };
        write(0, line, &lettering::cut(self.title, title_room - gap), ColourRole::Border);
        write(title_room.max(0), line, &result, ColourRole::Accent);
        write(room.max(0), line, self.counter, ColourRole::Border);
        picture
    }
}

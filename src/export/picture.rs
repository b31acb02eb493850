//! A frame as a picture of real pixels, with its caption and number underneath.

use super::Export;
use super::bitmap::Bitmap;
use super::composer::{self, Composer};
use super::lettering::{self, LETTER_WIDTH, LINE_HEIGHT, Missing};
use crate::scene::{ColourRole, Pen, Size, View, Zoom};
use crate::sim::Point;
use crate::timeline::Playhead;

const USUAL_PX: (u16, u16) = (720, 414);
const SMALLEST_PX: (u16, u16) = (160, 120);
/// One dot is at least this many pixels of the picture, so that a 7 by 5 animal can be seen.
const MAGNIFICATION: i32 = 2;
const SIDE_PADDING: i32 = 6;
const PADDING: i32 = 3;
const CAPTION_LINES: usize = 2;
/// Room for the longest reason, at the usual width.
const WHY_LETTERS: i32 = 250;

pub struct BitmapRenderer {
    pub composer: Composer,
    /// The camera's.
    dots: Size,
    /// The scene's, without the footer.
    pixels: Size,
    why_lines: usize,
    /// Kept while the view and the terrain's hash stay the same.
    land: Option<((View, u64), Bitmap)>,
}

impl BitmapRenderer {
    pub fn new(export: &Export) -> Self {
        let why_lines = |width: i32| {
            let lines = WHY_LETTERS * LETTER_WIDTH / width + 1;
            if export.shows_why { lines.min(6) as usize } else { 0 }
        };
        let (width, height) = export.size.unwrap_or(USUAL_PX);
        let (width, height) =
            (i32::from(width.max(SMALLEST_PX.0)), i32::from(height.max(SMALLEST_PX.1)));
        let (dots, times) = match &export.follower {
            Some(follower) => {
                let Size { width, height } = follower.camera.view.size;
                let dots = Size { width: width.max(40), height: height.max(16) };
                let usual = f64::from(USUAL_PX.0) / f64::from(dots.width.max(dots.height));
                (dots, MAGNIFICATION * (usual / f64::from(MAGNIFICATION)).round().max(1.0) as i32)
            }
            None => {
                let least = i32::from(SMALLEST_PX.1) - Footer::height(0);
                let height = (height - Footer::height(why_lines(width))).max(least);
                let dots = Size { width: width / MAGNIFICATION, height: height / MAGNIFICATION };
                (dots, MAGNIFICATION)
            }
        };
        let pixels = Size { width: dots.width * times, height: dots.height * times };
        let why_lines = why_lines(pixels.width);
        Self { composer: Composer::new(export), dots, pixels, why_lines, land: None }
    }

    /// Of each whole picture.
    pub fn size(&self) -> Size {
        Size { height: self.pixels.height + Footer::height(self.why_lines), ..self.pixels }
    }

    /// The frame that `playhead` was last sought to.
    pub fn render(&mut self, playhead: &Playhead, missing: &mut Missing) -> Bitmap {
        let (terrain, view) =
            (playhead.world().terrain(), self.composer.update(playhead, self.dots));
        let view = self.in_detail(view);
        let key = (view, terrain.hash());
        let land = (self.land.take().filter(|(old, _)| *old == key))
            .unwrap_or_else(|| (key, Bitmap::of_land(terrain, view)));
        let mut scene = self.land.insert(land).1.clone();
        self.composer.draw(playhead, &mut Pen { canvas: &mut scene, view });
        let footer = Footer {
            why: (&self.composer.why(), self.why_lines),
            caption: &composer::caption(playhead),
            title: &self.composer.title(playhead),
            counter: &self.composer.counter(playhead),
        };
        footer.added_to(scene.finished(self.pixels, missing), missing)
    }

    /// The same area with more dots, where a picture has room for what a terminal had to merge.
    fn in_detail(&self, view: View) -> View {
        let (times, px) = (self.pixels.width / self.dots.width, view.zoom.px);
        let finer = (px * MAGNIFICATION + times - 1) / times;
        let Size { width, height } = view.size;
        let size = Size { width: width * px / finer, height: height * px / finer };
        if finer < px { View { zoom: Zoom::out(finer), size, ..view } } else { view }
    }
}

/// The lines under a picture.
pub struct Footer<'a> {
    /// With how many lines it has.
    pub why: (&'a str, usize),
    pub caption: &'a str,
    pub title: &'a str,
    pub counter: &'a str,
}

impl Footer<'_> {
    fn height(why_lines: usize) -> i32 {
        (why_lines + CAPTION_LINES + 1) as i32 * LINE_HEIGHT + 2 * PADDING
    }

    pub fn added_to(&self, mut picture: Bitmap, missing: &mut Missing) -> Bitmap {
        let (why, why_lines) = self.why;
        let (top, width) = (picture.size.height + PADDING, picture.size.width - 2 * SIDE_PADDING);
        picture.add_rows(Self::height(why_lines), ColourRole::Shade);
        let mut write = |left: i32, line: usize, text: &str, colour: ColourRole| {
            missing.note(text);
            let at = Point::new(SIDE_PADDING + left, top + line as i32 * LINE_HEIGHT);
            picture.write(at, text, colour);
        };
        for (line, text) in lettering::wrap(why, width, why_lines).iter().enumerate() {
            write(0, line, text, ColourRole::Probe);
        }
        for (line, text) in (why_lines..).zip(lettering::wrap(self.caption, width, CAPTION_LINES)) {
            write(0, line, &text, ColourRole::Accent);
        }
        let (line, room) = (why_lines + CAPTION_LINES, width - lettering::width_of(self.counter));
        write(0, line, &lettering::cut(self.title, room - 2 * LETTER_WIDTH), ColourRole::Muted);
        write(room.max(0), line, self.counter, ColourRole::Muted);
        picture
    }
}

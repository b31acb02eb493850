//! A frame as a picture of real pixels, with its caption and number underneath.

use super::bitmap::Bitmap;
use super::lettering::{self, LETTER_WIDTH, LINE_HEIGHT};
use crate::file::printable;
use crate::scene::{Canvas, ColourRole, Follower, Pen, Size, View};
use crate::sim::{Point, Rect};
use crate::timeline::Playhead;

const PADDING: i32 = 6;
const CAPTION_LINES: i32 = 2;
const FOOTER_HEIGHT: i32 = (CAPTION_LINES + 1) * LINE_HEIGHT + 2 * PADDING;
/// One pixel of the world is this many of the picture, so that a 7 by 5 animal can be seen.
const MAGNIFICATION: i32 = 2;

pub struct BitmapRenderer {
    size: Size,
    follower: Follower,
    trails: crate::scene::Trails,
    /// Kept while the view and the terrain's hash stay the same.
    land: Option<((View, u64), Bitmap)>,
}

impl BitmapRenderer {
    pub const SMALLEST: (u16, u16) = (160, 120);

    /// The size is of the whole picture, and at least [`Self::SMALLEST`].
    pub fn new((width, height): (u16, u16)) -> Self {
        let size = Size {
            width: width.max(Self::SMALLEST.0).into(),
            height: height.max(Self::SMALLEST.1).into(),
        };
        Self { size, follower: Follower::default(), trails: Default::default(), land: None }
    }

    /// The frame that `playhead` was last sought to.
    pub fn render(&mut self, playhead: &Playhead) -> Bitmap {
        let world = playhead.world();
        let dots = Size {
            width: self.size.width / MAGNIFICATION,
            height: (self.size.height - FOOTER_HEIGHT) / MAGNIFICATION,
        };
        let trails = self.trails.update(playhead);
        self.follower.update(playhead, trails, dots, None);
        let view = self.follower.camera.view;
        let key = (view, world.terrain().hash());
        let land = self
            .land
            .take()
            .filter(|(old, _)| *old == key)
            .unwrap_or_else(|| (key, Bitmap::of_land(world.terrain(), view)));
        let mut scene = self.land.insert(land).1.clone();
        crate::scene::Scene::of(world, trails).draw(&mut Pen { canvas: &mut scene, view });
        finish(
            scene.magnified(MAGNIFICATION),
            &super::caption(playhead),
            &playhead.timeline().replay().title,
            &super::counter(playhead),
        )
    }
}

/// Letters the labels, and adds the footer.
pub fn finish(mut picture: Bitmap, caption: &str, title: &str, counter: &str) -> Bitmap {
    let mut taken: Vec<Rect> = Vec::new();
    for (at, text, colour) in std::mem::take(&mut picture.labels) {
        let width = lettering::width_of(&text);
        let left = (at.x - width / 2).min(picture.size.width - width).max(0);
        let place = |up: i32| Rect {
            left,
            right: left + width,
            top: at.y - up * LINE_HEIGHT - 1,
            bottom: at.y - (up - 1) * LINE_HEIGHT - 2,
        };
        if let Some(place) = [place(1), place(2)]
            .into_iter()
            .find(|place| !taken.iter().any(|other| other.overlaps(*place)))
        {
            let is_lit = colour == ColourRole::Lit;
            if is_lit {
                place.grown(1).points().for_each(|dot| picture.dot(dot, colour));
            }
            lettering::write(
                &mut picture,
                Point::new(place.left, place.top),
                &text,
                if is_lit { ColourRole::Shade } else { colour },
            );
            taken.push(place);
        }
    }

    let top = picture.size.height + PADDING;
    picture.add_rows(FOOTER_HEIGHT, ColourRole::Shade);
    let columns = ((picture.size.width - 2 * PADDING) / LETTER_WIDTH).max(1) as usize;
    for (line, text) in (0..CAPTION_LINES).zip(textwrap::wrap(&lettering::plain(caption), columns))
    {
        lettering::write(
            &mut picture,
            Point::new(PADDING, top + line * LINE_HEIGHT),
            &text,
            ColourRole::Accent,
        );
    }
    let (top, counter_left) = (
        top + CAPTION_LINES * LINE_HEIGHT,
        picture.size.width - PADDING - lettering::width_of(counter),
    );
    let title: String = lettering::plain(&printable(title))
        .chars()
        .take(columns.saturating_sub(counter.len() + 2))
        .collect();
    lettering::write(&mut picture, Point::new(PADDING, top), &title, ColourRole::Muted);
    lettering::write(
        &mut picture,
        Point::new(counter_left.max(0), top),
        counter,
        ColourRole::Muted,
    );
    picture
}

//! A frame as a picture of real pixels, with its caption and number underneath.

use super::bitmap::Bitmap;
use super::lettering::{self, LETTER_WIDTH, LINE_HEIGHT};
use crate::file::printable;
use crate::scene::{Canvas, Focus, Follower, Ink, Pen, Size, View, draw_world};
use crate::sim::{Point, Rect};
use crate::timeline::Timeline;

const PADDING: i32 = 6;
const CAPTION_LINES: i32 = 2;
const FOOTER_HEIGHT: i32 = (CAPTION_LINES + 1) * LINE_HEIGHT + 2 * PADDING;
/// One pixel of the world is this many of the picture, so that a 7 by 5 animal can be seen.
const MAGNIFICATION: i32 = 2;

pub struct Film {
    size: Size,
    follower: Follower,
    /// Kept while the view and the terrain's hash stay the same.
    land: Option<((View, u64), Bitmap)>,
}

impl Film {
    pub const SMALLEST: (u16, u16) = (160, 120);

    /// The size is of the whole picture, and at least [`Self::SMALLEST`].
    pub fn new((width, height): (u16, u16)) -> Self {
        let size = Size {
            width: width.max(Self::SMALLEST.0).into(),
            height: height.max(Self::SMALLEST.1).into(),
        };
        Self { size, follower: Follower::default(), land: None }
    }

    /// The frame that `timeline` was last sought to.
    pub fn shoot(&mut self, timeline: &Timeline) -> Bitmap {
        let world = timeline.world();
        let dots = Size {
            width: self.size.width / MAGNIFICATION,
            height: (self.size.height - FOOTER_HEIGHT) / MAGNIFICATION,
        };
        self.follower.update(timeline, dots, None);
        let view = self.follower.camera.view;
        let key = (view, world.terrain().hash());
        let land = self
            .land
            .take()
            .filter(|(old, _)| *old == key)
            .unwrap_or_else(|| (key, Bitmap::of_land(world.terrain(), view)));
        let mut scene = self.land.insert(land).1.clone();
        draw_world(
            &mut Pen { canvas: &mut scene, view },
            world,
            &self.follower.paths,
            Focus::on_latest(world),
        );
        finish(
            scene.magnified(MAGNIFICATION),
            &super::caption(timeline),
            &timeline.replay().title,
            &super::counter(timeline),
        )
    }
}

/// Letters the labels, and adds the footer.
pub fn finish(mut picture: Bitmap, caption: &str, title: &str, counter: &str) -> Bitmap {
    let mut taken: Vec<Rect> = Vec::new();
    for (at, text, ink) in std::mem::take(&mut picture.labels) {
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
            let is_lit = ink == Ink::Lit;
            if is_lit {
                place.grown(1).points().for_each(|dot| picture.dot(dot, ink));
            }
            lettering::write(
                &mut picture,
                Point::new(place.left, place.top),
                &text,
                if is_lit { Ink::Shade } else { ink },
            );
            taken.push(place);
        }
    }

    let top = picture.size.height + PADDING;
    picture.add_rows(FOOTER_HEIGHT, Ink::Shade);
    let columns = ((picture.size.width - 2 * PADDING) / LETTER_WIDTH).max(1) as usize;
    for (line, text) in (0..CAPTION_LINES).zip(textwrap::wrap(&lettering::plain(caption), columns))
    {
        lettering::write(
            &mut picture,
            Point::new(PADDING, top + line * LINE_HEIGHT),
            &text,
            Ink::Accent,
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
    lettering::write(&mut picture, Point::new(PADDING, top), &title, Ink::Muted);
    lettering::write(&mut picture, Point::new(counter_left.max(0), top), counter, Ink::Muted);
    picture
}

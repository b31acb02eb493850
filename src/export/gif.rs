//! An animated GIF. Each picture holds only what changed, which keeps it small enough for a forum.

use std::io::Write;

use super::bitmap::{Bitmap, palette};
use super::renderer::BitmapRenderer;
use super::{FINAL_HOLD_CENTISECONDS, Span};
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::sim::{Point, Rect};
use crate::timeline::Playhead;

/// 25 pictures a second. Browsers slow down anything under 2, and 2 would double the size.
const SHORTEST_CENTISECONDS: u32 = 4;

pub fn write_gif(
    playhead: &mut Playhead,
    span: Span,
    size: (u16, u16),
    out: &mut impl Write,
    progress: &Progress,
) -> Result<()> {
    let mut renderer = BitmapRenderer::new(size);
    playhead.seek(span.from);
    let first = renderer.render(playhead);
    let mut colours = palette();
    let unchanged = (colours.len() / 3) as u8;
    colours.extend([0; 3]);
    let mut encoder =
        gif::Encoder::new(out, first.size.width as u16, first.size.height as u16, &colours)
            .map_err(Error::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;

    let (mut pictures, mut shown) = (span.pictures(SHORTEST_CENTISECONDS).peekable(), None);
    progress.expect(pictures.clone().count() as u64);
    while let Some((frame, time)) = pictures.next() {
        playhead.seek(frame);
        let picture = renderer.render(playhead);
        let delay = pictures.peek().map_or(FINAL_HOLD_CENTISECONDS, |&(_, next)| next - time);
        let patch =
            gif::Frame { delay: delay as u16, ..patch(shown.as_ref(), &picture, unchanged) };
        encoder.write_frame(&patch).map_err(Error::new)?;
        shown = Some(picture);
        progress.advance();
    }
    encoder.into_inner().map(drop).map_err(Error::new)
}

/// The box round what differs, see-through wherever it doesn't.
fn patch(shown: Option<&Bitmap>, next: &Bitmap, unchanged: u8) -> gif::Frame<'static> {
    let width = next.size.width as usize;
    let area = shown.map_or(next.bounds(), |shown| {
        let rows = (0..)
            .zip(shown.pixels.chunks(width).zip(next.pixels.chunks(width)))
            .filter(|(_, (old, new))| old != new);
        let ends = rows.flat_map(|(y, (old, new))| {
            let differing = || (0..width).filter(|&x| old[x] != new[x]);
            [differing().next(), differing().next_back()]
                .into_iter()
                .flatten()
                .map(move |x| Point::new(x as i32, y))
        });
        Rect::enclosing(ends).unwrap_or(Rect::around(Point::default(), 0))
    });
    let mut pixels = Vec::with_capacity((area.width() * area.height()) as usize);
    for y in area.top as usize..=area.bottom as usize {
        let span = y * width + area.left as usize..=y * width + area.right as usize;
        let new = &next.pixels[span.clone()];
        match shown {
            Some(shown) => pixels.extend(
                new.iter()
                    .zip(&shown.pixels[span])
                    .map(|(&new, &old)| if new == old { unchanged } else { new }),
            ),
            None => pixels.extend(new),
        }
    }
    gif::Frame {
        left: area.left as u16,
        top: area.top as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        transparent: Some(unchanged),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

//! An animated GIF. Each picture holds only what changed, which keeps it small enough for a forum.

use std::io::Write;

use super::lettering::Missing;
use super::palette::{ImagePalette, Indexed};
use super::picture::BitmapRenderer;
use super::request::Export;
use super::span::{Film, Span};
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::sim::{Point, Rect};
use crate::timeline::Playhead;

pub fn write(
    export: &Export,
    span: Span,
    missing: &mut Missing,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<()> {
    let renderer = BitmapRenderer::new(export);
    let size = renderer.size();
    let palette = export.palette();
    let mut colours = palette.bytes();
    let unchanged = (colours.len() / 3) as u8;
    colours.extend([0; 3]);
    let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &colours)
        .map_err(Error::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
    let mut gif = Gif { encoder, renderer, palette, missing, unchanged, shown: None, drawn: None };
    span.play(&export.timeline, &mut gif, progress)?;
    gif.encoder.into_inner().map(drop).map_err(Error::new)
}

struct Gif<'a, W: Write> {
    encoder: gif::Encoder<W>,
    renderer: BitmapRenderer,
    palette: ImagePalette,
    missing: &'a mut Missing,
    /// The see-through colour.
    unchanged: u8,
    shown: Option<Indexed>,
    drawn: Option<Indexed>,
}

impl<W: Write> Film for Gif<'_, W> {
    /// 25 pictures a second. Browsers slow down anything under 2, and 2 would double the size.
    const SHORTEST_CENTISECONDS: u32 = 4;

    fn draw(&mut self, playhead: &Playhead) -> u32 {
        let picture = self.renderer.render(playhead, self.missing);
        self.shown = self.drawn.replace(self.palette.index(&picture));
        self.renderer.composer.next_change(playhead)
    }

    /// A delay has 16 bits, so a longer one is shared evenly with patches that change nothing.
    fn show(&mut self, from: u32, until: u32) -> Result<()> {
        let Some(drawn) = &self.drawn else {
            return Ok(());
        };
        let delay = until - from;
        let mut under = self.shown.as_ref();
        let parts = delay.div_ceil(u16::MAX.into());
        for part in 0..parts {
            let delay = ((delay + part) / parts) as u16;
            let patch = gif::Frame { delay, ..patch(under.replace(drawn), drawn, self.unchanged) };
            self.encoder.write_frame(&patch).map_err(Error::new)?;
        }
        Ok(())
    }
}

/// The box round what differs, see-through wherever it doesn't.
fn patch(shown: Option<&Indexed>, next: &Indexed, unchanged: u8) -> gif::Frame<'static> {
    let width = next.size.width as usize;
    let area = shown.map_or(Rect::of_size(next.size.width, next.size.height), |shown| {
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

//! PNG: one frame, or a whole run with its paths drawn.

use std::io::Write;
use std::ops::ControlFlow;

use super::Span;
use super::bitmap::Bitmap;
use super::renderer::{BitmapRenderer, finish};
use crate::analysis::Paths;
use crate::file::Result;
use crate::job::Progress;
use crate::scene::{ColourRole, Focus, Pen, Size, View, Zoom, draw_world, overlay};
use crate::timeline::Playhead;

const LARGEST: Size = Size { width: 4096, height: 4096 };
/// A smaller map is magnified, to be seen and to leave room for the footer.
const NARROWEST_PX: i32 = 640;

pub fn write_frame_png(
    playhead: &mut Playhead,
    frame: u32,
    size: (u16, u16),
    out: &mut impl Write,
) -> Result<()> {
    playhead.seek(frame);
    BitmapRenderer::new(size).render(playhead).write_png(out)
}

/// The whole map as the run leaves it. `size` is the most that the map may take up.
pub fn write_run_png(
    playhead: &mut Playhead,
    span: Span,
    size: Option<(u16, u16)>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<()> {
    let world = playhead.seek(span.to).clone();
    let stage = View::stage(world.terrain());
    let most =
        size.map_or(LARGEST, |(width, height)| Size { width: width.into(), height: height.into() });
    let zoom = Zoom::fitting(stage, most);
    let dots = |px: i32, least: i32| ((px + zoom.px - 1) / zoom.px).max(least);
    let view = View::showing(
        stage,
        Size {
            width: dots(stage.width(), most.width.min(NARROWEST_PX / 2)),
            height: dots(stage.height(), 1),
        },
    );

    let mut picture = Bitmap::of_land(world.terrain(), view);
    let mut pen = Pen { canvas: &mut picture, view };
    let mut paths = Paths::default();
    progress.expect((span.to - span.from).into());
    playhead.timeline().visit(span.from, |world, events| {
        if world.frame() > span.to {
            return ControlFlow::Break(());
        }
        paths.follow(world, events);
        progress.reach((world.frame() - span.from).into());
        // Finished paths are drawn and dropped, so that a day's run fits in memory.
        if !events.is_empty() {
            overlay::paths(&mut pen, &paths.take_ended(world), ColourRole::Animal);
        }
        ControlFlow::Continue(())
    });
    overlay::paths(&mut pen, &paths, ColourRole::Animal);
    draw_world(&mut pen, &world, &Paths::default(), Focus::default());

    let fits_doubled = view.size.width < NARROWEST_PX
        && 2 * view.size.width <= most.width
        && 2 * view.size.height <= most.height;
    let replay = playhead.timeline().replay();
    let (about, frames) = (
        format!("{}, seed {}", replay.map.name(), replay.seed),
        format!("frames {} to {}", span.from, span.to),
    );
    finish(
        picture.magnified(1 + i32::from(fits_doubled)),
        &crate::file::printable(&replay.title),
        &about,
        &frames,
    )
    .write_png(out)
}

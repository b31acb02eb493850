//! A whole run in one picture: the map as it is left, with every path drawn.

use std::ops::ControlFlow;

use super::bitmap::Bitmap;
use super::composer;
use super::lettering::Missing;
use super::picture::{CAPTION_LINES, Footer};
use super::request::Export;
use super::span::Span;
use crate::analysis::words::Names;
use crate::analysis::{Paths, why};
use crate::job::Progress;
use crate::scene::{
    Canvas, ColourRole, Pen, Placement, Scene, Scenery, Size, View, Zoom, ghost_colour, overlay,
    short_name,
};
use crate::sim::{Event, Kind, Point, Rect};
use crate::timeline::Timeline;

const LARGEST: Size = Size { width: 4096, height: 4096 };
/// A smaller map is magnified, to be seen and to leave room for the footer.
const NARROWEST_PX: i32 = 640;

/// The export's size is the most that the map may take up.
pub fn draw(export: &Export, span: Span, missing: &mut Missing, progress: &Progress) -> Bitmap {
    let world = export.timeline.peek(span.to);
    let replay = export.timeline.replay();
    let most = (export.size)
        .map_or(LARGEST, |(width, height)| Size { width: width.into(), height: height.into() });
    let view = view_of(export.crop, View::stage(world.terrain()), most);
    let mut picture = Bitmap::of_land(Scenery::new(replay, world.terrain()), view);
    if export.shows_why {
        picture.dim_land();
    }
    let mut pen = Pen { canvas: &mut picture, view };
    let mut names = Vec::new();
    for (index, (name, ghost)) in export.ghosts.iter().enumerate() {
        let end = trace(&mut pen, ghost, span, |_| ghost_colour(index), |_, _| {}, progress);
        names.extend(end.map(|end| (end, name, ghost_colour(index))));
    }
    let light = |pen: &mut Pen, event: &Event| {
        let reason = export.shows_why.then(|| why::explain(event, Names::of(&replay.worms)));
        if let Some(pixel) = reason.flatten().and_then(|reason| reason.pixel) {
            pen.light(pixel);
        }
    };
    let end = trace(&mut pen, &export.timeline, span, ColourRole::Animal, light, progress);
    Scene { subject: None, ..Scene::of(&world, &Paths::default()) }.draw(&mut pen);
    let own = end.filter(|_| !names.is_empty()).map(|end| (end, &replay.try_, ColourRole::Accent));
    for (end, name, colour) in own.into_iter().chain(names) {
        let Point { x, y } = view.dot(end).moved(0, -5);
        let at = Point::new(x.clamp(0, view.size.width - 1), y.clamp(0, view.size.height - 1));
        pen.canvas.text(at, &short_name(name), colour, Placement::Near);
    }

    let Size { width, height } = view.size;
    let fits_doubled = width < NARROWEST_PX && 2 * width <= most.width && 2 * height <= most.height;
    let size = if fits_doubled { Size { width: 2 * width, height: 2 * height } } else { view.size };
    let footer = Footer {
        why: "",
        why_lines: 0,
        caption: &composer::shown(&replay.title),
        caption_lines: if replay.title.is_empty() { 0 } else { CAPTION_LINES },
        result: "",
        title: &format!("{}, seed {}", composer::shown(&replay.map.name()), replay.seed),
        counter: &format!("frames {} to {}", span.from, span.to),
    };
    footer.added_to(picture.finished(size, missing), missing)
}

/// All of `crop` and no more, or else all of the `stage`, in at `most` so many dots.
fn view_of(crop: Option<Rect>, stage: Rect, most: Size) -> View {
    let area = crop.unwrap_or(stage);
    let zoom = Zoom::fitting(area, most);
    let dots = |px: i32| (px + zoom.px - 1) / zoom.px;
    let least_width = if crop.is_some() { 1 } else { most.width.min(NARROWEST_PX / 2) };
    View::showing(
        area,
        Size { width: dots(area.width()).max(least_width), height: dots(area.height()) },
    )
}

/// Draws one try's paths, and returns where the last of them ends.
fn trace(
    pen: &mut Pen,
    timeline: &Timeline,
    span: Span,
    colour: impl Fn(Kind) -> ColourRole,
    on_event: impl Fn(&mut Pen, &Event),
    progress: &Progress,
) -> Option<Point> {
    let mut paths = Paths::default();
    let mut end = None;
    let mut draw = |pen: &mut Pen, paths: &Paths| {
        overlay::paths(pen, paths, &colour);
        end = paths.list.last().and_then(|path| path.points.last().copied()).or(end);
    };
    timeline.visit(span.from, |world, events| {
        if world.frame() > span.to {
            return ControlFlow::Break(());
        }
        paths.follow(world, events);
        progress.reach(world.frame().saturating_sub(span.from).into());
        // Finished paths are drawn and dropped, so that a day's run fits in memory.
        if !events.is_empty() {
            draw(pen, &paths.take_ended(world));
        }
        for event in events {
            on_event(pen, event);
        }
        ControlFlow::Continue(())
    });
    draw(pen, &paths);
    end
}

//! A whole run in one picture: the map as it is left, with every path drawn.

use std::ops::ControlFlow;

use super::bitmap::Bitmap;
use super::lettering::Missing;
use super::picture::Footer;
use super::{Export, Span, composer};
use crate::analysis::{Paths, why};
use crate::job::Progress;
use crate::scene::{
    ColourRole, Pen, Placement, Scene, Size, View, Zoom, ghost_colour, overlay, short_name,
};
use crate::sim::{Event, Kind, Point};
use crate::timeline::Timeline;

const LARGEST: Size = Size { width: 4096, height: 4096 };
/// A smaller map is magnified, to be seen and to leave room for the footer.
const NARROWEST_PX: i32 = 640;

/// The export's size is the most that the map may take up.
pub fn draw(export: &Export, span: Span, missing: &mut Missing, progress: &Progress) -> Bitmap {
    let world = export.timeline.peek(span.to);
    let stage = View::stage(world.terrain());
    let most = (export.size)
        .map_or(LARGEST, |(width, height)| Size { width: width.into(), height: height.into() });
    let zoom = Zoom::fitting(stage, most);
    let dots = |px: i32, least: i32| ((px + zoom.px - 1) / zoom.px).max(least);
    let width = dots(stage.width(), most.width.min(NARROWEST_PX / 2));
    let view = View::showing(stage, Size { width, height: dots(stage.height(), 1) });

    let mut picture = Bitmap::of_land(world.terrain(), view);
    let mut pen = Pen { canvas: &mut picture, view };
    let mut names = Vec::new();
    for (index, (name, ghost)) in export.ghosts.iter().enumerate() {
        let end = trace(&mut pen, ghost, span, |_| ghost_colour(index), |_, _| {}, progress);
        names.extend(end.map(|end| (end, name, ghost_colour(index))));
    }
    let light = |pen: &mut Pen, event: &Event| {
        if let Some(pixel) = export.shows_why.then(|| why::of_event(event)?.pixel).flatten() {
            pen.ring(pixel, 3.0, 16, 0.0, ColourRole::Lit);
            pen.pixel(pixel, ColourRole::Lit);
        }
    };
    let end = trace(&mut pen, &export.timeline, span, ColourRole::Animal, light, progress);
    Scene { subject: None, ..Scene::of(&world, &Paths::default()) }.draw(&mut pen);
    let replay = export.timeline.replay();
    let own = end.filter(|_| !names.is_empty()).map(|end| (end, &replay.take, ColourRole::Accent));
    for (end, name, colour) in own.into_iter().chain(names) {
        let Point { x, y } = view.dot(end).moved(0, -5);
        let at = Point::new(x.clamp(0, width - 1), y.clamp(0, view.size.height - 1));
        pen.canvas.text(at, &short_name(name), colour, Placement::Near);
    }

    let Size { width, height } = view.size;
    let fits_doubled = width < NARROWEST_PX && 2 * width <= most.width && 2 * height <= most.height;
    let size = if fits_doubled { Size { width: 2 * width, height: 2 * height } } else { view.size };
    let footer = Footer {
        why: ("", 0),
        caption: &composer::shown(&replay.title),
        title: &format!("{}, seed {}", composer::shown(&replay.map.name()), replay.seed),
        counter: &format!("frames {} to {}", span.from, span.to),
    };
    footer.added_to(picture.finished(size, missing), missing)
}

/// Draws one take's paths, and returns where the last of them ends.
fn trace(
    pen: &mut Pen,
    timeline: &Timeline,
    span: Span,
    colour: impl Fn(Kind) -> ColourRole,
    on_event: impl Fn(&mut Pen, &Event),
    progress: &Progress,
) -> Option<Point> {
    let (mut paths, mut end) = (Paths::default(), None);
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
        events.iter().for_each(|event| on_event(pen, event));
        ControlFlow::Continue(())
    });
    draw(pen, &paths);
    end
}

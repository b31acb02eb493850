//! Arrows at the edge, for what matters and is off screen.

use super::{ColourRole, Pen, Placement, effects};
use crate::analysis::Paths;
use crate::sim::{Point, Rect, Target, Terrain, World};

/// Of one kind; more would crowd the edge.
const MOST_ARROWS: usize = 3;

/// At the nearest part of the edge, with the distance from there. Nothing, if `pixel` is in view.
pub fn arrow(pen: &mut Pen, pixel: Point, name: &str, colour: ColourRole) {
    let area = pen.view.area();
    let edge = nearest_in(area, pixel);
    let (dx, dy, distance) = (pixel.x - edge.x, pixel.y - edge.y, edge.steps_to(pixel));
    let text = match distance {
        0 => return,
        _ if dx == distance => format!("{name}, {distance} px ►"),
        _ if dx == -distance => format!("◄ {name}, {distance} px"),
        _ if dy < 0 => format!("▲ {name}, {distance} px"),
        _ => format!("▼ {name}, {distance} px"),
    };
    let at = nearest_in(pen.view.dot_bounds(), pen.view.dot(edge));
    pen.canvas.text(at, &text, colour, Placement::Level);
}

/// The first name near `dot` if `pixel` is in view, and else the second on an arrow.
pub(super) fn point_out(
    pen: &mut Pen,
    pixel: Point,
    dot: Point,
    names: [&str; 2],
    colour: ColourRole,
) {
    if pen.view.area().contains(pixel) {
        pen.canvas.text(nearest_in(pen.view.dot_bounds(), dot), names[0], colour, Placement::Near);
    } else {
        arrow(pen, pixel, names[1], colour);
    }
}

/// For the nearest of the living targets.
pub fn target_arrows(pen: &mut Pen, world: &World) {
    for (index, target) in nearest_unseen(pen, world, |_, target| target.is_alive()) {
        arrow(pen, target.mask().centre(), &format!("target {index}"), ColourRole::Worm);
    }
}

/// For blasts, and for the targets that have just been hurt.
pub(super) fn harm_arrows(pen: &mut Pen, world: &World, paths: &Paths) {
    let losses = effects::recent_losses(paths, world);
    for (index, target) in nearest_unseen(pen, world, |index, _| losses[index] > 0) {
        let name = format!("target {index} (-{})", losses[index]);
        arrow(pen, target.mask().centre(), &name, ColourRole::Alert);
    }
    let area = pen.view.area();
    let unseen = |(_, blast): &(u32, &crate::sim::Blast)| {
        !area.overlaps(Rect::around(blast.centre, blast.crater_px / 4))
    };
    // Blasts come in clusters, and the newest can speak for the rest.
    if let Some((_, blast)) = world.blasts().filter(unseen).min_by_key(|&(age, _)| age) {
        arrow(pen, blast.centre, "blast", ColourRole::Fire);
    }
}

pub(super) fn is_border(terrain: &Terrain, pixel: Point) -> bool {
    terrain.touches_border(Rect::around(pixel, 0))
}

fn nearest_unseen<'a>(
    pen: &Pen,
    world: &'a World,
    matters: impl Fn(usize, &Target) -> bool,
) -> Vec<(usize, &'a Target)> {
    let area = pen.view.area();
    let mut unseen: Vec<_> = (world.targets().iter().enumerate())
        .filter(|&(index, target)| matters(index, target) && !area.overlaps(target.mask()))
        .collect();
    unseen.sort_by_key(|(_, target)| nearest_in(area, target.at()).steps_to(target.at()));
    unseen.truncate(MOST_ARROWS);
    unseen
}

fn nearest_in(area: Rect, to: Point) -> Point {
    Point::new(to.x.min(area.right).max(area.left), to.y.min(area.bottom).max(area.top))
}

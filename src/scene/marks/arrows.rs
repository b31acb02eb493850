//! Arrows at the edge, for what matters and is off screen.

use super::canvas::Pen;
use super::label::{Placement, short_name};
use super::worms::{WormFigures, place_of};
use crate::analysis::words::Names;
use crate::scene::colour::ColourRole;
use crate::sim::{Point, Rect, Terrain, World, Worm};

/// More arrows of one kind than this would crowd the edge.
const MOST_ARROWS: usize = 3;

/// Draws an arrow at the part of the edge that is nearest to `pixel`, unless that is in view.
pub fn arrow(pen: &mut Pen, pixel: Point, name: &str, colour: ColourRole) {
    let area = pen.view.area();
    let edge = nearest_in(area, pixel);
    let dx = pixel.x - edge.x;
    let text = match edge.steps_to(pixel) {
        0 => return,
        distance if dx == distance => format!("{name} ►"),
        distance if dx == -distance => format!("◄ {name}"),
        _ if pixel.y < edge.y => format!("▲ {name}"),
        _ => format!("▼ {name}"),
    };
    let at = pen.view.nearest_dot(pen.view.dot(edge));
    pen.canvas.text(at, &text, colour, Placement::Level);
}

/// The name near `dot` if `pixel` is in view, and else on an arrow.
pub(super) fn point_out(pen: &mut Pen, pixel: Point, dot: Point, name: &str, colour: ColourRole) {
    if pen.view.area().contains(pixel) {
        pen.canvas.text(pen.view.nearest_dot(dot), name, colour, Placement::Near);
    } else {
        arrow(pen, pixel, name, colour);
    }
}

/// Points to the nearest living enemy, if none is in view.
pub fn worm_arrows(pen: &mut Pen, world: &World) {
    let area = pen.view.area();
    if world.worms().iter().any(|worm| worm.is_living_enemy() && area.overlaps(worm.mask())) {
        return;
    }
    if let Some(&(index, worm)) =
        nearest_unseen(pen, world, |_, worm| worm.is_living_enemy()).first()
    {
        arrow(pen, worm.mask().centre(), &name_of(world, index), ColourRole::Worm);
    }
}

fn name_of(world: &World, worm: usize) -> String {
    short_name(&Names::of(world.worms()).worm(worm))
}

/// Points to blasts, and to the worms that have just been hurt.
pub(super) fn harm_arrows(pen: &mut Pen, worms: &WormFigures) {
    let world = worms.world;
    for (index, worm) in nearest_unseen(pen, world, |index, _| worms.news[index].is_some()) {
        let (words, colour) = worms.words(index);
        arrow(pen, Worm::mask_at(place_of(worm, world)).centre(), &words, colour);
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
    matters: impl Fn(usize, &Worm) -> bool,
) -> Vec<(usize, &'a Worm)> {
    let area = pen.view.area();
    let mut unseen: Vec<_> = (world.worms().iter().enumerate())
        .filter(|&(index, worm)| {
            matters(index, worm) && !area.overlaps(Worm::mask_at(place_of(worm, world)))
        })
        .collect();
    unseen.sort_by_key(|(_, worm)| nearest_in(area, worm.at()).steps_to(worm.at()));
    unseen.truncate(MOST_ARROWS);
    unseen
}

fn nearest_in(area: Rect, to: Point) -> Point {
    Point::new(to.x.min(area.right).max(area.left), to.y.min(area.bottom).max(area.top))
}

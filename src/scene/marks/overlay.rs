//! What is drawn over a world to explain it, or to aim in it.

use super::actors::{draw_body, draw_name, draw_outline};
use super::arrows::point_out;
pub use super::arrows::{arrow, worm_arrows};
use super::canvas::Pen;
use super::effects::draw_flight;
use super::label::Placement;
use crate::analysis::{Paths, Reach, Spot, words};
use crate::scene::colour::ColourRole;
use crate::sim::{
    Actor, Animal, Blast, Facing, Kind, Point, Probe, Rect, Release, State, Terrain, World,
};

/// The animal's probes, and the land that they touch.
pub(super) fn probes(pen: &mut Pen, terrain: &Terrain, animal: &Animal) {
    if !animal.has_probes() || animal.state == State::Digging {
        return;
    }
    for probe in Probe::ALL {
        let rect = probe.rect(animal);
        let dots = pen.view.dots_of(rect);
        pen.outline(rect, ColourRole::Probe);
        for pixel in rect.points().filter(|&pixel| terrain.is_land(pixel)) {
            pen.pixel(pixel, ColourRole::Heat(2));
        }
        let name = match probe {
            Probe::Near => "near",
            Probe::Far => "far",
            Probe::Roof => "roof",
        };
        pen.canvas.label(Point::new(dots.centre().x, dots.top), name, ColourRole::Probe);
    }
}

/// The worms that the animal's probes touch, under rules by which they see them.
pub(super) fn probed_worms(pen: &mut Pen, world: &World, animal: &Animal) {
    if animal.has_probes() && animal.state != State::Digging {
        let solid = world.solid_to(animal);
        let pixels = Probe::ALL.into_iter().flat_map(|probe| probe.rect(animal).points());
        for pixel in pixels.filter(|&pixel| solid.worm_at(pixel).is_some()) {
            pen.pixel(pixel, ColourRole::Accent);
        }
    }
}

/// How far ahead of `actor` a deciding `pixel` was, and how high, as two lines with their lengths.
pub fn measures(pen: &mut Pen, actor: Actor, pixel: Point) {
    /// A shorter line would be hidden by its own label.
    const SHORTEST_PX: i32 = 3;
    let (ahead, height) = words::ahead_and_height(actor, pixel);
    let mask = Animal::mask_at(actor.at);
    let front = if actor.facing == Facing::Right { mask.right } else { mask.left };
    let mut measure = |from: Point, to: Point, text: String, placement: Placement| {
        let line: Vec<_> = pen.view.dot(from).line_to(pen.view.dot(to)).collect();
        for &dot in line.iter().step_by(2) {
            pen.canvas.dot(dot, ColourRole::WhatIf);
        }
        pen.canvas.text(line[line.len() / 2], &text, ColourRole::WhatIf, placement);
    };
    if ahead >= SHORTEST_PX {
        let end = pixel.moved(-actor.facing.sign(), 0);
        measure(Point { x: front, ..pixel }, end, format!("{ahead} px"), Placement::Near);
    }
    if height >= SHORTEST_PX {
        let foot = Point { y: mask.bottom, ..pixel };
        measure(foot, pixel.moved(0, 1), format!("height {height}"), Placement::Beside);
    }
}

/// The animals' whole paths, each ending in a cross, and the flights of the worms that they throw.
pub fn paths(pen: &mut Pen, paths: &Paths, colour: impl Fn(Kind) -> ColourRole) {
    for flight in paths.flights() {
        draw_flight(pen, &flight.points, ColourRole::Flight);
    }
    for path in &paths.list {
        pen.path(&path.points, colour(path.kind));
        if let Some(&end) = path.points.last() {
            pen.cross(end, colour(path.kind));
        }
    }
}

/// Where many runs go, coolest first, over faded land.
pub fn heat(pen: &mut Pen, spots: &[Spot]) {
    pen.canvas.fade_land();
    let area = pen.view.area();
    let is_zoomed_out = pen.view.zoom.px > 2;
    for &(at, level) in spots.iter().filter(|(at, _)| area.contains(*at)) {
        let dot = pen.view.dot(at);
        // Zoomed out, the rare paths would fill every dot, and look as solid as the common ones.
        if level > 0 || !is_zoomed_out || (dot.x + dot.y) % 2 == 0 {
            pen.canvas.dot(dot, ColourRole::Heat(level as u8));
        }
    }
}

/// The ground that the player's worm can get to, and how long it takes to get to `spot`.
pub fn reach(pen: &mut Pen, reach: &Reach, spot: Option<Point>) {
    let area = pen.view.area();
    for foot in reach.ground().filter(|&foot| area.contains(foot)) {
        pen.point(foot, ColourRole::Reach);
    }
    let Some(spot) = spot else {
        return;
    };
    let (text, colour) = match reach.seconds_to(spot) {
        Some(..0.25) => return,
        Some(seconds) => (format!("{} s away", seconds.ceil()), ColourRole::Reach),
        None => ("out of reach".into(), ColourRole::Alert),
    };
    // The label of an animal that is aimed there is above it.
    pen.canvas.text(pen.view.dot(spot).moved(0, 8), &text, colour, Placement::Level);
}

/// The marks on a map of everything: the part that the scene shows, the worms and the animals.
pub fn minimap(pen: &mut Pen, world: &World, seen: Rect) {
    corners(pen, pen.view.dots_of(seen));
    for worm in world.worms().iter().filter(|worm| worm.is_alive()) {
        let dot = pen.view.dot(worm.at());
        for dot in [dot.moved(0, -1), dot.moved(0, -2)] {
            pen.canvas.dot(dot, ColourRole::of_side(worm.side));
        }
    }
    for animal in world.animals() {
        let foot = pen.view.dot(animal.at());
        for dot in Rect::of_size(2, 2).moved(foot.x, foot.y - 2).points() {
            pen.canvas.dot(dot, ColourRole::Accent);
        }
    }
}

/// Only the corners of a box, which hide less of a small picture than its sides would.
fn corners(pen: &mut Pen, dots: Rect) {
    const ARM_DOTS: i32 = 3;
    let Some(dots) = dots.intersection(pen.view.dot_bounds()) else {
        return;
    };
    for (x, inwards) in [(dots.left, 1), (dots.right, -1)] {
        for (y, downwards) in [(dots.top, 1), (dots.bottom, -1)] {
            for step in 0..ARM_DOTS {
                pen.canvas.dot(Point::new(x + step * inwards, y), ColourRole::Muted);
                pen.canvas.dot(Point::new(x, y + step * downwards), ColourRole::Muted);
            }
        }
    }
}

/// An animal that isn't there yet.
pub fn aim(pen: &mut Pen, release: &Release, fits: bool) {
    let Release { kind, at, facing, herd, .. } = *release;
    let actor = Actor { id: 0, kind, at, facing };
    if fits {
        draw_body(pen, &actor);
    } else {
        draw_outline(pen, &actor, ColourRole::Alert);
    }
    let name = if herd > 1 { format!("{} ×{herd}", kind.name()) } else { kind.name().into() };
    draw_name(pen, &actor, &name, false);
}

/// A brush, with ticks that point at it from four sides.
pub fn pencil(pen: &mut Pen, at: Point, size_px: i32) {
    let radius = pen.view.dots_of(Rect::around(at, size_px / 2)).width() as f32 / 2.0;
    if size_px > 1 {
        pen.ring(at, radius, (radius * 4.0) as u32 + 4, 0.0, ColourRole::Probe);
    }
    for gap in 5..9 {
        pen.ring(at, radius + gap as f32, 4, 0.0, ColourRole::Probe);
    }
    pen.pixel(at, ColourRole::Lit);
}

/// The edges of the stroke that a brush would make from `from` to `to`.
pub fn line(pen: &mut Pen, from: Point, to: Point, size_px: i32) {
    let radius = pen.view.dots_of(Rect::around(from, size_px / 2)).width() as f32 / 2.0 - 0.5;
    let (sin, cos) = ((to.y - from.y) as f32).atan2((to.x - from.x) as f32).sin_cos();
    let [dx, dy] = [-sin, cos].map(|share| (share * radius).round() as i32);
    for dot in pen.view.dot(from).line_to(pen.view.dot(to)) {
        pen.canvas.dot(dot.moved(dx, dy), ColourRole::Probe);
        pen.canvas.dot(dot.moved(-dx, -dy), ColourRole::Probe);
    }
    pen.ring(from, radius, (radius * 6.0) as u32 + 4, 0.0, ColourRole::Probe);
    anchor(pen, from, &format!("{} px", from.steps_to(to) + 1));
}

/// The rectangle with these two corners.
pub fn rectangle(pen: &mut Pen, from: Point, to: Point) {
    let area = Rect::around(from, 0).union(Rect::around(to, 0));
    pen.outline(area, ColourRole::Probe);
    anchor(pen, from, &format!("{}×{}", area.width(), area.height()));
}

fn anchor(pen: &mut Pen, at: Point, measure: &str) {
    pen.pixel(at, ColourRole::Accent);
    point_out(pen, at, pen.view.dot(at), measure, ColourRole::Probe);
}

/// The hole that a blast would leave.
pub fn crater(pen: &mut Pen, blast: &Blast) {
    pen.circle(blast.centre, blast.crater_px, ColourRole::WhatIf);
}

/// Dotted and named, so that it isn't taken for what does happen.
pub fn what_if(pen: &mut Pen, ghost: &Paths) {
    const BRIGHT_FRAMES: usize = 60;
    const LABEL_FRAMES_ON: usize = 35;
    pen.beads(ghost.points().take(BRIGHT_FRAMES).step_by(2), ColourRole::WhatIf);
    pen.faint_beads(ghost.points().skip(BRIGHT_FRAMES).step_by(5), ColourRole::WhatIf);
    let area = pen.view.area();
    if let Some(point) = ghost.points().skip(LABEL_FRAMES_ON).find(|&point| area.contains(point)) {
        pen.canvas.label(pen.view.dot(point), "if Space now", ColourRole::WhatIf);
    }
}

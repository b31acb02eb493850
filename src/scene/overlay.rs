//! What is drawn over a world to explain it, or to aim in it.

use super::actors::{draw_body, draw_name};
use super::{ColourRole, Pen};
use crate::analysis::{Paths, Spot};
use crate::sim::{Actor, Animal, Blast, Point, Probe, Rect, Release, State, Terrain};

/// The animal's probes, and the land that they touch.
pub fn probes(pen: &mut Pen, terrain: &Terrain, animal: &Animal) {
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

/// All that [`probes`] draws.
pub fn probes_area(animal: &Animal) -> Rect {
    Probe::ALL.into_iter().map(|probe| probe.rect(animal)).fold(animal.mask(), Rect::union)
}

/// Whole paths, each ending in a cross.
pub fn paths(pen: &mut Pen, paths: &Paths, colour: impl Fn(crate::sim::Kind) -> ColourRole) {
    for path in &paths.list {
        pen.path(&path.points, colour(path.kind));
        if let Some(&end) = path.points.last() {
            (1..4).for_each(|radius| {
                pen.ring(end.moved(0, -2), radius as f32, 4, 0.5, colour(path.kind))
            });
        }
    }
}

pub fn heat(pen: &mut Pen, spots: &[Spot]) {
    let area = pen.view.area();
    for &(at, level) in spots.iter().filter(|(at, _)| area.contains(*at)) {
        pen.point(at, ColourRole::Heat(level as u8));
    }
}

/// An animal that isn't there yet.
pub fn aim(pen: &mut Pen, release: &Release, fits: bool) {
    let Release { kind, at, facing, herd, .. } = *release;
    draw_body(pen, kind, at, facing, if fits { ColourRole::Accent } else { ColourRole::Alert });
    let name = if herd > 1 { format!("{} ×{herd}", kind.name()) } else { kind.name().into() };
    draw_name(pen, &Actor { id: 0, kind, at, facing }, &name, false);
}

/// A brush, with ticks that point at it from four sides.
pub fn pencil(pen: &mut Pen, at: Point, size_px: i32) {
    let radius = pen.view.dots_of(Rect::around(at, size_px / 2)).width() as f32 / 2.0;
    if size_px > 1 {
        pen.ring(at, radius, (radius * 4.0) as u32 + 4, 0.0, ColourRole::Probe);
    }
    (5..9).for_each(|gap| pen.ring(at, radius + gap as f32, 4, 0.0, ColourRole::Probe));
    pen.pixel(at, ColourRole::Lit);
}

/// The hole that a blast would leave.
pub fn crater(pen: &mut Pen, blast: &Blast) {
    let radius =
        pen.view.dots_of(Rect::around(blast.centre, blast.crater_px / 2)).width() as f32 / 2.0;
    pen.ring(blast.centre, radius, radius as u32 + 8, 0.0, ColourRole::WhatIf);
}

/// Dotted and named, so that it isn't taken for what does happen.
pub fn what_if(pen: &mut Pen, ghost: &Paths) {
    const LABEL_FRAMES_ON: usize = 45;
    pen.beads(ghost.points().step_by(2), ColourRole::WhatIf);
    let area = pen.view.area();
    if let Some(point) = ghost.points().skip(LABEL_FRAMES_ON).find(|&point| area.contains(point)) {
        pen.canvas.label(pen.view.dot(point), "if Space now", ColourRole::WhatIf);
    }
}

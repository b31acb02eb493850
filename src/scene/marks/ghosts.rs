//! Other tries, drawn only where they differ from the one on show.

use std::collections::BTreeMap;

use super::actors::{draw_outline, name_anchor};
use super::canvas::Pen;
use super::crowd::Crowd;
use super::label::short_name;
use super::{arrows, worms};
use crate::analysis::{Path, Paths};
use crate::scene::camera::MOMENT_FRAMES;
use crate::scene::colour::ColourRole;
use crate::sim::{Actor, Animal, Point, World};

const TRAIL_FRAMES: u32 = 40;

/// Another try, at the same frame.
#[derive(Clone, Copy)]
pub struct GhostFigure<'a> {
    pub name: &'a str,
    pub world: &'a World,
    pub trails: &'a Paths,
}

/// The colour of the ghost at that place among a scene's ghosts.
pub fn ghost_colour(index: usize) -> ColourRole {
    ColourRole::Other((index % usize::from(ColourRole::OTHERS)) as u8)
}

impl GhostFigure<'_> {
    /// Its animals that `world` doesn't have in the same place.
    fn strays(&self, world: &World) -> impl Iterator<Item = Actor> {
        let actors = self.world.animals().iter().map(Animal::actor);
        actors.filter(|actor| world.animal(actor.id).map(Animal::actor) != Some(*actor))
    }

    /// The paths that have just ended, and not as they did in `trails`.
    fn endings(&self, trails: &Paths) -> impl Iterator<Item = &Path> {
        let end = |path: &Path| (path.last_frame(), path.points.last().copied());
        self.trails.list.iter().filter(move |path| {
            let age = self.world.frame().checked_sub(path.last_frame());
            age.is_some_and(|age| age < MOMENT_FRAMES)
                && self.world.animal(path.id).is_none()
                && trails.of(path.id).is_none_or(|real| end(real) != end(path))
        })
    }

    /// Ghosts are drawn before the real world, which then covers them.
    pub(super) fn draw(&self, pen: &mut Pen, world: &World, trails: &Paths, colour: ColourRole) {
        let frame = self.world.frame();
        let strays = self.strays(world).filter_map(|actor| self.trails.of(actor.id));
        for path in strays.chain(self.endings(trails)) {
            let at = |path: &Path, frame| path.during(frame..=frame).first().copied();
            let real = trails.of(path.id);
            let feet = (frame.saturating_sub(TRAIL_FRAMES)..=frame)
                .filter(|frame| frame % 2 == 0)
                .filter_map(|frame| {
                    at(path, frame)
                        .filter(|&foot| real.and_then(|real| at(real, frame)) != Some(foot))
                });
            pen.faint_beads(feet, colour);
        }
        let mut crowd = Crowd::of_figures(self.world.animals().len() + self.world.worms().len());
        for actor in self.strays(world) {
            if crowd.has_room_at(pen.view.dot(actor.at)) {
                draw_outline(pen, &actor, colour);
            }
        }
        for (worm, real) in self.world.worms().iter().zip(world.worms()) {
            if worm.at() != real.at() && crowd.has_room_at(pen.view.dot(worm.at())) {
                worms::draw_outline(pen, worm, self.world, colour);
            }
        }
        for &end in self.endings(trails).filter_map(|path| path.points.last()) {
            pen.cross(end, colour);
        }
        for (_, blast) in self.world.blasts() {
            if !world.blasts().any(|(_, real)| real == blast) {
                pen.circle(blast.centre, blast.crater_px, colour);
            }
        }
    }

    /// Its latest stray, or else its latest ending: the pixel, and the dot for its name.
    fn name_at(&self, pen: &Pen, world: &World, trails: &Paths) -> Option<(Point, Point)> {
        let stray = self.strays(world).last().map(|actor| (actor.at, name_anchor(pen, &actor)));
        stray.or_else(|| {
            let &end = self.endings(trails).last()?.points.last()?;
            Some((end, pen.view.dot(end).moved(0, -4)))
        })
    }
}

/// Ghosts in one place share a label.
pub(super) fn draw_names(pen: &mut Pen, ghosts: &[GhostFigure], world: &World, trails: &Paths) {
    struct Place {
        first_ghost: usize,
        dot: Point,
        others: usize,
    }
    let mut places = BTreeMap::new();
    for (index, ghost) in ghosts.iter().enumerate() {
        if let Some((pixel, dot)) = ghost.name_at(pen, world, trails) {
            (places.entry((pixel.x, pixel.y)))
                .and_modify(|place: &mut Place| place.others += 1)
                .or_insert(Place { first_ghost: index, dot, others: 0 });
        }
    }
    for ((x, y), Place { first_ghost, dot, others }) in places {
        let name = short_name(ghosts[first_ghost].name);
        let name = if others > 0 { format!("{name} +{others}") } else { name };
        arrows::point_out(pen, Point::new(x, y), dot, &name, ghost_colour(first_ghost));
    }
}

//! All that goes over the land in one frame: for the viewer, `frame` and the exports alike.

use super::actors::{draw_body, draw_name};
use super::{ColourRole, Focus, Pen, draw_world, overlay};
use crate::analysis::Paths;
use crate::analysis::why::Reason;
use crate::sim::World;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    /// Around the world's frame.
    pub trails: &'a Paths,
    /// The selected animal.
    pub subject: Option<u32>,
    /// Draws the subject at its true size, with its probes.
    pub shows_why: bool,
    pub reason: Option<&'a Reason>,
    pub ghosts: &'a [Ghost<'a>],
}

/// Another take, at the same frame.
#[derive(Clone, Copy)]
pub struct Ghost<'a> {
    pub name: &'a str,
    pub world: &'a World,
    pub trails: &'a Paths,
}

impl<'a> Scene<'a> {
    /// About the latest animal, with nothing added.
    pub fn of(world: &'a World, trails: &'a Paths) -> Self {
        let subject = super::subject(world, None).map(|animal| animal.id);
        Self { world, trails, subject, shows_why: false, reason: None, ghosts: &[] }
    }

    pub fn draw(&self, pen: &mut Pen) {
        let world = self.world;
        draw_world(
            pen,
            world,
            self.trails,
            Focus { animal: self.subject, as_mask: self.shows_why },
        );
        if let Some(animal) =
            self.subject.and_then(|id| world.animal(id)).filter(|_| self.shows_why)
        {
            overlay::probes(pen, world.terrain(), animal);
        }
        if let Some(reason) = self.reason {
            pen.path(&reason.prevented, ColourRole::Prevented);
            if let Some(pixel) = reason.pixel {
                pen.pixel(pixel, ColourRole::Lit);
            }
        }
        for ghost in self.ghosts {
            for animal in ghost.world.animals() {
                draw_body(pen, animal.kind, animal.at(), animal.facing, ColourRole::OldTake);
                draw_name(pen, &animal.actor(), ghost.name, false);
            }
        }
    }
}

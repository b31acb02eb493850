//! All that goes over the land in one frame: for the viewer, `frame` and the exports alike.

use super::actors::{Spotlight, draw_world};
use super::canvas::Pen;
use super::ghosts::GhostFigure;
use super::{arrows, effects, ghosts, overlay};
use crate::analysis::Paths;
use crate::analysis::why::Reason;
use crate::scene::camera::subject;
use crate::scene::colour::ColourRole;
use crate::sim::{Release, World};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    /// Around the world's frame.
    pub trails: &'a Paths,
    /// The selected animal.
    pub subject: Option<u32>,
    /// Draws the subject at its true size, with its probes.
    pub shows_why: bool,
    /// An animal that is being aimed. The worm that holds it is drawn clear of it.
    pub aim: Option<Release>,
    pub reason: Option<&'a Reason>,
    pub ghosts: &'a [GhostFigure<'a>],
}

impl<'a> Scene<'a> {
    /// About the latest animal, with nothing added.
    pub fn of(world: &'a World, trails: &'a Paths) -> Self {
        let subject = subject(world, None).map(|animal| animal.id);
        Self { world, trails, subject, shows_why: false, aim: None, reason: None, ghosts: &[] }
    }

    pub fn draw(&self, pen: &mut Pen) {
        let Self { world, trails, .. } = *self;
        if self.shows_why {
            pen.canvas.dim_land();
        }
        for (index, ghost) in self.ghosts.iter().enumerate() {
            ghost.draw(pen, world, trails, ghosts::ghost_colour(index));
        }
        let focus = Spotlight { animal: self.subject, as_mask: self.shows_why, aim: self.aim };
        draw_world(pen, world, trails, focus);
        self.explain(pen);
        ghosts::draw_names(pen, self.ghosts, world, trails);
    }

    /// It will look the same until the next input.
    pub fn is_at_rest(&self) -> bool {
        effects::are_over(self.world, self.trails)
            && self.ghosts.iter().all(|ghost| effects::are_over(ghost.world, ghost.trails))
    }

    fn explain(&self, pen: &mut Pen) {
        let terrain = self.world.terrain();
        let subject = self.subject.and_then(|id| self.world.animal(id));
        if let Some(animal) = subject.filter(|_| self.shows_why) {
            overlay::probes(pen, terrain, animal);
            overlay::probed_worms(pen, self.world, animal);
        }
        if let Some(reason) = self.reason {
            pen.path(&reason.prevented, ColourRole::Prevented);
        }
        if let Some(pixel) = self.reason.and_then(|reason| reason.pixel) {
            pen.light(pixel);
            let name = if arrows::is_border(terrain, pixel) { "border" } else { "deciding pixel" };
            arrows::arrow(pen, pixel, name, ColourRole::Alert);
        } else if let Some(roof) =
            subject.and_then(|animal| self.world.solid_to(animal).senses()?.roof)
            && arrows::is_border(terrain, roof)
        {
            arrows::arrow(pen, roof, "border", ColourRole::Muted);
        }
    }
}

//! One animal's way from its release to its end, with what comes next bright and the rest faint.

use std::ops::{ControlFlow, RangeInclusive};

use super::arrows;
use super::canvas::Pen;
use super::label::Placement;
use crate::analysis::Path;
use crate::job::Progress;
use crate::scene::colour::ColourRole;
use crate::sim::{
    Action, Animal, BlastCause, Event, EventKind, FRAMES_PER_SECOND, Point, Release, World,
};
use crate::timeline::Timeline;

/// The bright part is at least and at most this long.
const BRIGHT_FRAMES: RangeInclusive<u32> = FRAMES_PER_SECOND / 2..=4 * FRAMES_PER_SECOND;
/// Up to here the faint part is easy to follow, unless there is a mark to lead to.
const NEAR_FRAMES: u32 = 8 * FRAMES_PER_SECOND;

#[derive(Clone, Debug)]
pub struct Route {
    pub path: Path,
    /// The frame at which each flight ends.
    landings: Vec<u32>,
    /// The first pixel of the border that decided something.
    border: Option<Point>,
    ending: &'static str,
}

impl Route {
    /// What `release` would do now, with no later input. `None` if it would be refused.
    pub fn aimed(world: &World, release: Release, progress: &Progress) -> Option<Self> {
        let id = world.released();
        let mut world = world.clone();
        let mut events = Vec::new();
        world.apply(&Action::Release(release), &mut events);
        let mut route = Self::starting(world.animal(id)?);
        while route.follow(&world, &events).is_continue() && !progress.is_cancelled() {
            events.clear();
            world.tick(&mut events);
        }
        Some(route)
    }

    /// The whole life of one of the try's animals. `None` if the timeline's job is called off.
    pub fn recorded(timeline: &Timeline, animal: &Animal) -> Option<Self> {
        let mut route = Self::starting(animal);
        timeline.visit(animal.released_at, |world, events| route.follow(world, events));
        (!route.path.points.is_empty()).then_some(route)
    }

    fn starting(animal: &Animal) -> Self {
        let &Animal { id, kind, released_at: first_frame, .. } = animal;
        let path = Path { id, kind, first_frame, points: Vec::new() };
        Self { path, landings: Vec::new(), border: None, ending: "ends" }
    }

    fn follow(&mut self, world: &World, events: &[Event]) -> ControlFlow<()> {
        let id = self.path.id;
        for event in events.iter().filter(|event| event.animal() == Some(id)) {
            let border = event.pixel().filter(|&pixel| arrows::is_border(world.terrain(), pixel));
            self.border = self.border.or(border);
            self.ending = match event.what {
                EventKind::Land { .. } => {
                    self.landings.push(event.frame);
                    continue;
                }
                EventKind::Drown => "drowns",
                EventKind::Explode { cause: BlastCause::Fuse, tambourine: None } => "fuse",
                EventKind::Explode { tambourine: None, .. } => "explodes",
                _ => continue,
            };
            self.path.points.extend(event.actor.map(|actor| actor.at));
        }
        world.animal(id).map_or(ControlFlow::Break(()), |animal| {
            self.path.points.push(animal.at());
            ControlFlow::Continue(())
        })
    }

    /// The last frame of the bright part that starts at `first`: where the animal next lands.
    fn end_of_hop(&self, first: u32) -> u32 {
        let landing = self.landings.iter().find(|&&frame| frame >= first + BRIGHT_FRAMES.start());
        landing.map_or(u32::MAX, |&frame| frame).min(first + BRIGHT_FRAMES.end())
    }

    /// Draws only the way from `frame` to the next landing.
    pub fn draw_hop(&self, pen: &mut Pen, frame: u32) {
        pen.path(self.path.during(frame..=self.end_of_hop(frame)), ColourRole::Ghost);
    }

    /// Draws it from `frame` on, the next hop bright and the rest faint. `mark` is pointed out, and
    /// the way ends soon after it, since the animal isn't meant to get further.
    pub fn draw(&self, pen: &mut Pen, frame: u32, mark: Option<(u32, &str)>) {
        let first = frame.max(self.path.first_frame);
        let last = self.path.last_frame();
        let mark = mark.filter(|(frame, _)| (first..=last).contains(frame));
        let bright_to = self.end_of_hop(first);
        let near_to = mark.map_or(first + NEAR_FRAMES, |(frame, _)| frame).max(bright_to);
        let drawn_to = mark.map_or(last, |_| last.min(near_to + FRAMES_PER_SECOND));
        pen.dotted(self.path.during(near_to..=drawn_to), 2, ColourRole::Trail);
        pen.path(self.path.during(bright_to..=near_to), ColourRole::Trail);
        self.draw_hop(pen, first);

        let at = |frame: u32| self.path.during(frame..=frame).first().copied();
        if let Some((foot, text)) = mark.and_then(|(frame, text)| Some((at(frame)?, text))) {
            let radius = if pen.view.zoom.px > 4 { 1.5 } else { 3.0 };
            pen.ring(Animal::mask_at(foot).centre(), radius, 16, 0.0, ColourRole::Accent);
            let middle = Animal::mask_at(foot).centre();
            arrows::point_out(pen, middle, above(pen, foot), text, ColourRole::Accent);
        }
        let shows_end = drawn_to == last && mark.is_none_or(|(frame, _)| frame < last);
        if let Some(end) = at(last).filter(|_| shows_end) {
            let seconds = f64::from(last - self.path.first_frame) / f64::from(FRAMES_PER_SECOND);
            let text = format!("{}, {seconds:.1} s", self.ending);
            pen.cross(end, ColourRole::Ghost);
            pen.canvas.text(above(pen, end), &text, ColourRole::Trail, Placement::Near);
        }
        if let Some(border) = self.border {
            arrows::arrow(pen, border, "border", ColourRole::Muted);
        }
    }
}

/// The dot for the label of a place on the route.
fn above(pen: &Pen, foot: Point) -> Point {
    pen.view.dot(Animal::mask_at(foot).centre()).moved(0, -3)
}

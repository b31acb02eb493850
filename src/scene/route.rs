//! One animal's way from its release to its end, drawn so that its order can be read.

use std::ops::ControlFlow;

use super::{ColourRole, Pen, Placement, arrows};
use crate::analysis::Path;
use crate::job::Progress;
use crate::sim::{
    Action, Animal, BlastCause, Event, EventKind, FRAMES_PER_SECOND, Point, Release, World,
};
use crate::timeline::Timeline;

const SOLID_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
/// Up to here it is dotted, unless there is a mark to lead to.
const DOTTED_FRAMES: u32 = 8 * FRAMES_PER_SECOND;
const NUMBERED_HOPS: usize = 9;
/// Numbers closer than this, in dots, would read as one.
const NUMBER_GAP_DOTS: i32 = 5;

#[derive(Clone, Debug)]
pub struct Route {
    pub path: Path,
    /// The frame of each hop.
    hops: Vec<u32>,
    /// The first pixel of the border that decided something.
    border: Option<Point>,
    ending: &'static str,
}

impl Route {
    /// What `release` would do now, with no later input. `None` if it would be refused.
    pub fn aimed(world: &World, release: Release, progress: &Progress) -> Option<Self> {
        let (id, mut world, mut events) = (world.released(), world.clone(), Vec::new());
        world.apply(&Action::Release(release), &mut events);
        let mut route = Self::starting(world.animal(id)?);
        while route.follow(&world, &events).is_continue() && !progress.is_cancelled() {
            events.clear();
            world.tick(&mut events);
        }
        Some(route)
    }

    /// The whole life of one of the take's animals. `None` if the timeline's job is called off.
    pub fn recorded(timeline: &Timeline, animal: &Animal) -> Option<Self> {
        let mut route = Self::starting(animal);
        timeline.visit(animal.released_at, |world, events| route.follow(world, events));
        (!route.path.points.is_empty()).then_some(route)
    }

    fn starting(animal: &Animal) -> Self {
        let &Animal { id, kind, released_at: first_frame, .. } = animal;
        let path = Path { id, kind, first_frame, points: Vec::new() };
        Self { path, hops: Vec::new(), border: None, ending: "ends" }
    }

    fn follow(&mut self, world: &World, events: &[Event]) -> ControlFlow<()> {
        let id = self.path.id;
        for event in events.iter().filter(|event| event.animal() == Some(id)) {
            let border = event.pixel().filter(|&pixel| arrows::is_border(world.terrain(), pixel));
            self.border = self.border.or(border);
            self.ending = match event.what {
                EventKind::Hop { .. } => {
                    self.hops.push(event.frame);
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

    /// From `frame` on: solid, then dotted, then sparse and dim. `mark` is a frame to point out.
    pub fn draw(&self, pen: &mut Pen, frame: u32, mark: Option<(u32, &str)>) {
        let (first, last) = (frame.max(self.path.first_frame), self.path.last_frame());
        let mark = mark.filter(|(frame, _)| (first..=last).contains(frame));
        let dotted_to = mark.map_or(first + DOTTED_FRAMES, |(frame, _)| frame);
        let solid_to = dotted_to.min(first + SOLID_FRAMES);
        pen.dotted(self.path.during(dotted_to..=last), 7, ColourRole::Trail);
        pen.dotted(self.path.during(solid_to..=dotted_to), 3, ColourRole::Ghost);
        pen.path(self.path.during(first..=solid_to), ColourRole::Ghost);

        let at = |frame: u32| self.path.during(frame..=frame).first().copied();
        if let Some((foot, text)) = mark.and_then(|(frame, text)| Some((at(frame)?, text))) {
            let radius = if pen.view.zoom.px > 4 { 1.5 } else { 3.0 };
            pen.ring(Animal::mask_at(foot).centre(), radius, 16, 0.0, ColourRole::Accent);
            point_out(pen, foot, text, text, ColourRole::Accent);
        }
        if let Some(end) = at(last).filter(|_| mark.is_none_or(|(frame, _)| frame < last)) {
            let seconds = f64::from(last - self.path.first_frame) / f64::from(FRAMES_PER_SECOND);
            pen.cross(end, ColourRole::Ghost);
            point_out(
                pen,
                end,
                &format!("{}, {seconds:.1} s", self.ending),
                "end",
                ColourRole::Ghost,
            );
        }
        if let Some(border) = self.border {
            arrows::arrow(pen, border, "border", ColourRole::Muted);
        }
        self.number_hops(pen, first, dotted_to);
    }

    /// Each at the top of its arc.
    fn number_hops(&self, pen: &mut Pen, first: u32, dim_after: u32) {
        let mut numbered: Vec<Point> = Vec::new();
        for (index, &hop) in self.hops.iter().enumerate() {
            if hop < first || (hop > dim_after && numbered.len() >= NUMBERED_HOPS) {
                continue;
            }
            let flight = self.path.during(hop..=self.path.last_frame());
            let rising = flight.windows(2).take_while(|pair| pair[1].y <= pair[0].y).count();
            let is_highest = |foot: &&Point| foot.y == flight[rising].y;
            let top: Vec<_> = flight[..=rising].iter().filter(is_highest).take(20).collect();
            let dot = pen.view.dot(Animal::mask_at(*top[top.len() / 2]).centre()).moved(0, -4);
            if numbered.iter().all(|other| other.steps_to(dot) >= NUMBER_GAP_DOTS) {
                let colour = if hop > dim_after { ColourRole::Trail } else { ColourRole::Ghost };
                pen.canvas.text(dot, &(index + 1).to_string(), colour, Placement::Exact);
                numbered.push(dot);
            }
        }
    }
}

fn point_out(pen: &mut Pen, foot: Point, text: &str, off_screen: &str, colour: ColourRole) {
    let middle = Animal::mask_at(foot).centre();
    arrows::point_out(pen, middle, pen.view.dot(middle).moved(0, -3), [text, off_screen], colour);
}

//! Where animals and thrown worms have been and will go.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use super::flight::Flight;
use crate::sim::{Action, Actor, Animal, Event, EventKind, Kind, Motion, Point, World};
use crate::timeline::Timeline;

/// Bounds the time and the memory that a crowd can take.
const MOST_POINTS: usize = 300_000;
const MOST_MOMENTS: usize = 10_000;
const MOST_FLYING: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub id: u32,
    pub kind: Kind,
    pub first_frame: u32,
    /// One a frame, and never none.
    pub points: Vec<Point>,
}

impl Path {
    pub fn last_frame(&self) -> u32 {
        self.first_frame + self.points.len() as u32 - 1
    }

    pub fn during(&self, frames: RangeInclusive<u32>) -> &[Point] {
        let index =
            |frame: u32| (frame.saturating_sub(self.first_frame) as usize).min(self.points.len());
        let end = index(frames.end().saturating_add(1));
        &self.points[index(*frames.start()).min(end)..end]
    }
}

/// Every animal's path over some frames, in order of number.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    pub list: Vec<Path>,
    /// The flights that have ended.
    flown: Vec<Flight>,
    /// Those that go on, by worm.
    flying: BTreeMap<usize, Flight>,
    /// The reversals, splashes, harm, and blasts of mines and drums along the way.
    pub moments: Vec<Event>,
    points: usize,
}

impl Paths {
    /// Cut short if there is too much; then it also says at which frame.
    pub fn between(timeline: &Timeline, first: u32, last: u32) -> (Self, u32) {
        let mut paths = Self::default();
        let mut reached = last;
        timeline.visit(first, |world, events| {
            if world.frame() > last {
                return ControlFlow::Break(());
            }
            paths.follow(world, events);
            if paths.points > MOST_POINTS || paths.moments.len() == MOST_MOMENTS {
                reached = world.frame();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        (paths, reached)
    }

    /// What the animal that Space goes to would do on it, with no later input. The other animals
    /// are left out, so that a crowd costs nothing.
    pub fn if_space(world: &World) -> Self {
        let mut paths = Self::default();
        let mut events = Vec::new();
        let Some(mut world) = world.space_goes_to().map(|animal| world.alone_with(animal.id))
        else {
            return paths;
        };
        world.apply(&Action::Space, &mut events);
        paths.follow(&world, &events);
        while world.has_animals() {
            events.clear();
            world.tick(&mut events);
            paths.follow(&world, &events);
        }
        paths
    }

    /// Adds the next frame.
    pub fn follow(&mut self, world: &World, events: &[Event]) {
        let is_moment = |event: &&Event| {
            let is_an_end = matches!(
                event.what,
                EventKind::Drown
                    | EventKind::WormDrowns { .. }
                    | EventKind::HazardSinks { .. }
                    | EventKind::HazardExplodes { .. }
            );
            is_an_end || event.is_reversal() || event.harm().is_some()
        };
        let room = MOST_MOMENTS.saturating_sub(self.moments.len());
        self.moments.extend(events.iter().filter(is_moment).take(room));

        let is_end = |event: &&Event| {
            matches!(event.what, EventKind::Drown | EventKind::Explode { tambourine: None, .. })
        };
        let ended = events.iter().filter(is_end).filter_map(|event| event.actor);
        for actor in world.animals().iter().map(Animal::actor).chain(ended) {
            self.add_point(actor, world.frame());
        }
        self.follow_flights(world, events);
    }

    fn follow_flights(&mut self, world: &World, events: &[Event]) {
        let is_thrown = |&worm: &usize| world.worms()[worm].motion() == Motion::Thrown;
        for worm in world.moving_worms().iter().copied().filter(is_thrown) {
            if self.flying.len() == MOST_FLYING {
                break;
            }
            self.flying.entry(worm).or_insert_with(|| Flight::starting(world.frame()));
        }
        for event in events {
            if let EventKind::Thrown { worm, velocity, .. } = event.what
                && let Some(flight) = self.flying.get_mut(&worm)
            {
                flight.push(velocity);
            }
        }
        self.points += self.flying.len();
        let ended = self.flying.extract_if(.., |worm, flight| {
            flight.follow(&world.worms()[*worm]);
            !is_thrown(worm)
        });
        self.flown.extend(ended.map(|(_, flight)| flight));
    }

    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.flown.iter().chain(self.flying.values())
    }

    fn add_point(&mut self, Actor { id, kind, at, .. }: Actor, frame: u32) {
        self.points += 1;
        match self.list.binary_search_by_key(&id, |path| path.id) {
            Ok(index) => self.list[index].points.push(at),
            Err(index) => {
                self.list.insert(index, Path { id, kind, first_frame: frame, points: vec![at] })
            }
        }
    }

    /// Removes the paths of the animals that are no longer in `world`, and the ended flights.
    pub fn take_ended(&mut self, world: &World) -> Self {
        self.moments.clear();
        Self {
            list: self.list.extract_if(.., |path| world.animal(path.id).is_none()).collect(),
            flown: std::mem::take(&mut self.flown),
            ..Self::default()
        }
    }

    pub fn of(&self, id: u32) -> Option<&Path> {
        self.list.binary_search_by_key(&id, |path| path.id).ok().map(|index| &self.list[index])
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.list.iter().flat_map(|path| path.points.iter().copied())
    }
}

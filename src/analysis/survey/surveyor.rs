//! Releases one kind of animal anywhere on a site, and sees what it does.

use super::site::SurveySite;
use crate::analysis::why::{self, Reason};
use crate::analysis::words::{Names, capitalised};
use crate::sim::{
    Action, Animal, BlastCause, Event, EventKind, Facing, Fixed, HopCause, Kind, Point, Rect,
    Release, State, Terrain, World,
};

/// No animal takes longer to leave a pixel, or to feel a slope.
const STEP_TICKS: u32 = 3;
/// An animal that keeps to ground no wider or higher than this may be stuck.
const LARGEST_TRAP_PX: i32 = 110;
/// It is stuck if it had the time to cross that ground so often.
const CROSSINGS: i64 = 3;

/// What an animal does at a place. Where one mark must stand for several, the greatest is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Walks,
    WalksUnderRoof,
    Hops,
    Drops,
    Turns,
    PassesThrough,
    Explodes,
}

impl Deed {
    pub const ALL: [Self; 7] = [
        Self::Walks,
        Self::WalksUnderRoof,
        Self::Hops,
        Self::Drops,
        Self::Turns,
        Self::PassesThrough,
        Self::Explodes,
    ];

    pub const fn words(self) -> &'static str {
        match self {
            Self::Walks => "walks",
            Self::WalksUnderRoof => "roofed: never hops",
            Self::Hops => "hops",
            Self::Drops => "drops",
            Self::Turns => "turns",
            Self::PassesThrough => "climbs through land",
            Self::Explodes => "explodes",
        }
    }

    fn of(event: &Event) -> Option<Self> {
        Some(match event.what {
            EventKind::Hop { .. } => Self::Hops,
            EventKind::Fall { .. } => Self::Drops,
            EventKind::Turn { .. } => Self::Turns,
            EventKind::Through { .. } => Self::PassesThrough,
            EventKind::Explode { .. } => Self::Explodes,
            _ => return None,
        })
    }
}

/// What an animal does when it is released at one place.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub is_in_walk_mode: bool,
    /// The first hop, turn, fall or explosion of its first tick.
    pub first_tick: Option<Event>,
    /// What its first step brings. A slow animal takes two ticks over it, and a skunk three to feel
    /// a slope.
    pub first_step: Option<Event>,
}

impl Finding {
    pub fn deed(&self) -> Deed {
        let walking = if self.is_in_walk_mode { Deed::WalksUnderRoof } else { Deed::Walks };
        self.first_step.as_ref().and_then(Deed::of).unwrap_or(walking)
    }
}

/// What becomes of an animal that is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoneEnding {
    Drowns,
    /// Its fuse ran out while it went to and fro on this ground.
    Stuck(Rect),
    Explodes,
}

pub struct Surveyor {
    world: World,
    pub kind: Kind,
    pub facing: Facing,
}

impl Surveyor {
    pub fn new(site: &SurveySite, kind: Kind, facing: Facing) -> Self {
        Self { world: site.world(), kind, facing }
    }

    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    /// The site with an animal just released at `at`.
    pub fn release(&self, at: Point, seed: u64) -> World {
        let mut world = self.world.with_seed(seed);
        world.apply(&Action::Release(Release::new(self.kind, at, self.facing)), &mut Vec::new());
        world
    }

    pub fn examine(&self, at: Point) -> Finding {
        let mut world = self.release(at, 0);
        let is_in_walk_mode = world.animal(0).is_some_and(|it| world.solid_to(it).in_walk_mode());
        let mut events = Vec::new();
        world.tick(&mut events);
        let decisions = || events.iter().copied().filter(|event| Deed::of(event).is_some());
        let first_tick = decisions().find(|event| Deed::of(event) != Some(Deed::PassesThrough));
        let mut first_step = decisions().next();
        while first_step.is_none() && world.frame() < STEP_TICKS {
            let has_left = world.animal(0).is_none_or(|animal| animal.at().x != at.x);
            events.clear();
            world.tick(&mut events);
            first_step = events.iter().copied().find(|event| match event.what {
                EventKind::Hop { cause: HopCause::Slope, .. } => true,
                _ => !has_left && Deed::of(event).is_some(),
            });
        }
        Finding { is_in_walk_mode, first_tick, first_step }
    }

    /// Why it does what it does at `at`.
    pub fn reason(&self, at: Point) -> Reason {
        let world = self.release(at, 0);
        let names = Names::of(world.worms());
        let Some(event) = self.examine(at).first_step else {
            let has_probes = self.kind.is_hopper();
            let walks = if has_probes { "Its probes touch nothing" } else { "The way is clear" };
            return why::of_walking(&world, &world, 0)
                .unwrap_or_else(|| Reason::certain(format!("{walks}. So it walks on.")));
        };
        why::explain(&event, names)
            .unwrap_or_else(|| Reason::certain(capitalised(&names.event(&event)) + "."))
    }

    /// Its places in the air, from `at` until it first comes down.
    pub fn flight(&self, at: Point, seed: u64) -> Vec<Point> {
        let mut world = self.release(at, seed);
        let mut flight = vec![at];
        let mut has_flown = false;
        while has_flown || world.frame() < STEP_TICKS {
            world.tick(&mut Vec::new());
            let Some(animal) = world.animal(0) else { break };
            flight.push(animal.at());
            if has_flown && animal.state != State::Flying {
                break;
            }
            has_flown = animal.state == State::Flying;
        }
        if has_flown { flight } else { Vec::new() }
    }

    pub fn ending(&self, at: Point, seed: u64) -> LoneEnding {
        self.follow(at, seed, |_| {})
    }

    /// Like [`Self::ending`], and shows `watch` the animal in each frame of its life.
    pub fn follow(&self, at: Point, seed: u64, mut watch: impl FnMut(&Animal)) -> LoneEnding {
        let mut world = self.release(at, seed);
        let mut events = Vec::new();
        let mut footprints = Vec::with_capacity(512);
        while let [animal] = world.animals() {
            watch(animal);
            if animal.state == State::Walking {
                footprints.push((world.frame(), animal.at()));
            }
            events.clear();
            world.tick(&mut events);
        }
        let ending = events.iter().find_map(|event| match event.what {
            EventKind::Drown => Some(LoneEnding::Drowns),
            EventKind::Explode { cause: BlastCause::Fuse, .. } => {
                self.trap_of(&footprints, world.frame()).map(LoneEnding::Stuck)
            }
            _ => None,
        });
        ending.unwrap_or(LoneEnding::Explodes)
    }

    /// The small piece of ground on which it spent the last third of its life or more, if any.
    fn trap_of(&self, footprints: &[(u32, Point)], last_frame: u32) -> Option<Rect> {
        let &(last_step, last_place) = footprints.last()?;
        let mut ground = Rect::around(last_place, 0);
        for &(frame, at) in footprints.iter().rev() {
            ground = ground.union(Rect::around(at, 0));
            if ground.width().max(ground.height()) > LARGEST_TRAP_PX {
                break;
            }
            let frames = last_step - frame;
            let walked_px = self.kind.pace().0 * i64::from(frames) / Fixed::ONE.0;
            let is_long = 3 * frames >= last_frame;
            if is_long && walked_px >= CROSSINGS * i64::from(ground.width()) {
                return Some(ground);
            }
        }
        None
    }
}

//! Scenes for the claims. They are told in distance along the animal's way and height over the
//! ground, so that one description serves for both facings.

use std::ops::RangeInclusive;

use crate::sim::{
    Action, Animal, Event, EventKind, Facing, HopCause, Kind, Point, Rect, Release, Rules, Scheme,
    Setup, Terrain, TurnCause, Vector, World, Worm,
};

pub const HOPPERS: [Kind; 3] = [Kind::Sheep, Kind::Skunk, Kind::Mole];
pub const OTHERS: [Kind; 3] = [Kind::OldWoman, Kind::SallyArmy, Kind::Cow];

const WIDTH: i32 = 700;
/// The row of the ground's top pixel, which is height 0.
pub const GROUND: i32 = 400;

#[derive(Clone, Debug)]
pub struct Scene {
    pub terrain: Terrain,
    pub kind: Kind,
    pub facing: Facing,
    pub rules: Rules,
    pub scheme: Scheme,
    pub worms: Vec<Worm>,
    pub mines: Vec<Point>,
    pub drums: Vec<Point>,
}

/// Each kind on flat ground, facing each way, under each set of rules.
pub fn each<const N: usize>(kinds: [Kind; N]) -> impl Iterator<Item = Scene> {
    kinds
        .into_iter()
        .flat_map(|kind| [Facing::Right, Facing::Left].map(|facing| Scene::new(kind, facing)))
        .flat_map(|scene| Rules::EVERY.map(|rules| Scene { rules, ..scene.clone() }))
}

impl Scene {
    pub fn new(kind: Kind, facing: Facing) -> Self {
        Self {
            terrain: Terrain::new(WIDTH as u32, 600).unwrap(),
            kind,
            facing,
            rules: Rules::OldArticle,
            scheme: Scheme::NORMAL,
            worms: Vec::new(),
            mines: Vec::new(),
            drums: Vec::new(),
        }
        .land(0..=WIDTH, -199..=0)
    }

    pub fn point(&self, along: i32, height: i32) -> Point {
        Point::new(self.along(along), GROUND - height)
    }

    /// Its own inverse, so it also turns an x into a distance.
    pub fn along(&self, x: i32) -> i32 {
        if self.facing == Facing::Right { x } else { WIDTH - 1 - x }
    }

    fn filled(&self, along: RangeInclusive<i32>, heights: RangeInclusive<i32>, land: bool) -> Self {
        let corners = [
            self.point(*along.start(), *heights.start()),
            self.point(*along.end(), *heights.end()),
        ];
        let mut scene = self.clone();
        scene.terrain.fill(Rect::enclosing(corners).unwrap(), land);
        scene
    }

    pub fn land(&self, along: RangeInclusive<i32>, heights: RangeInclusive<i32>) -> Self {
        self.filled(along, heights, true)
    }

    pub fn air(&self, along: RangeInclusive<i32>, heights: RangeInclusive<i32>) -> Self {
        self.filled(along, heights, false)
    }

    pub fn pixel(&self, along: i32, height: i32) -> Self {
        self.land(along..=along, height..=height)
    }

    /// Thick enough to keep walk mode on through a step of 9 px either way.
    pub fn roofed(&self) -> Self {
        self.land(0..=WIDTH, 42..=64)
    }

    pub fn worm(&self, along: i32, height: i32) -> Self {
        let mut scene = self.clone();
        scene.worms.push(Worm::new(self.point(along, height), Worm::DEFAULT_HP));
        scene
    }

    pub fn mine(&self, along: i32, height: i32) -> Self {
        let mut scene = self.clone();
        scene.mines.push(self.point(along, height));
        scene
    }

    pub fn drum(&self, along: i32, height: i32) -> Self {
        let mut scene = self.clone();
        scene.drums.push(self.point(along, height));
        scene
    }

    pub fn world(&self, seed: u64) -> World {
        let Self { terrain, rules, scheme, worms, mines, drums, .. } = self;
        World::of(&Setup { terrain, seed, rules: *rules, scheme: *scheme, worms, mines, drums })
    }

    /// With no animal.
    pub fn idle(&self) -> Trial {
        Trial { scene: self.clone(), world: self.world(0), events: Vec::new() }
    }

    /// On the ground.
    pub fn release(&self, along: i32, seed: u64) -> Trial {
        self.drop(along, 1, Vector::ZERO, seed)
    }

    /// The velocity's x is along the animal's way.
    pub fn drop(&self, along: i32, height: i32, velocity: Vector, seed: u64) -> Trial {
        let velocity = Vector { x: velocity.x * self.facing, ..velocity };
        self.start(
            Release { velocity, ..Release::new(self.kind, self.point(along, height), self.facing) },
            seed,
        )
    }

    pub fn start(&self, release: Release, seed: u64) -> Trial {
        let mut trial = Trial { scene: self.clone(), world: self.world(seed), events: Vec::new() };
        trial.apply(&Action::Release(release));
        assert_eq!(trial.events[0].what, EventKind::Release);
        trial
    }
}

#[derive(Clone)]
pub struct Trial {
    scene: Scene,
    pub world: World,
    pub events: Vec<Event>,
}

impl Trial {
    pub fn apply(&mut self, action: &Action) -> &mut Self {
        self.world.apply(action, &mut self.events);
        self
    }

    pub fn space(&mut self) -> &mut Self {
        self.apply(&Action::Space)
    }

    pub fn ticks(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.world.tick(&mut self.events));
        self
    }

    /// Or until the first animal is gone.
    pub fn until(&mut self, stop: impl Fn(&Self) -> bool) -> &mut Self {
        while self.world.animal(0).is_some() && !stop(self) {
            self.ticks(1);
        }
        self
    }

    pub fn finish(&mut self) -> &mut Self {
        self.world.settle(&mut self.events);
        self
    }

    /// Runs until it has got that far, or has turned, and says whether it got there.
    pub fn reaches(&mut self, along: i32) -> bool {
        self.until(|trial| trial.along() >= along || trial.animal().facing != trial.scene.facing);
        self.world.animal(0).is_some() && self.along() >= along
    }

    /// Runs until such an event, if there hasn't been one.
    pub fn first(&mut self, wanted: impl Fn(EventKind) -> bool) -> Option<Event> {
        let find = |trial: &Self| trial.events.iter().copied().find(|event| wanted(event.what));
        find(self.until(|trial| find(trial).is_some()))
    }

    pub fn first_hop(&mut self) -> Hop {
        let event = self.first(is_hop).expect("a hop");
        let EventKind::Hop { cause, pixel, .. } = event.what else { unreachable!() };
        Hop { cause, pixel, frame: event.frame, along: self.scene.along(event.actor.unwrap().at.x) }
    }

    pub fn count(&self, wanted: impl Fn(EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event.what)).count()
    }

    pub fn animal(&self) -> &Animal {
        self.world.animal(0).expect("a living animal")
    }

    pub fn along(&self) -> i32 {
        self.scene.along(self.animal().at().x)
    }

    /// Of the ground that it would stand on.
    pub fn height(&self) -> i32 {
        GROUND - 1 - self.animal().at().y
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub cause: HopCause,
    pub pixel: Option<Point>,
    pub frame: u32,
    pub along: i32,
}

impl Hop {
    /// From the front foot.
    pub fn before(&self, along: i32) -> i32 {
        along - (self.along + 3)
    }
}

pub fn is_hop(what: EventKind) -> bool {
    matches!(what, EventKind::Hop { .. })
}

pub fn is_land(what: EventKind) -> bool {
    matches!(what, EventKind::Land { .. })
}

pub fn is_bounce(what: EventKind) -> bool {
    matches!(what, EventKind::Bounce { .. })
}

pub fn is_blast(what: EventKind) -> bool {
    matches!(what, EventKind::Explode { .. })
}

pub fn is_turn(wanted: TurnCause) -> impl Fn(EventKind) -> bool {
    move |what| matches!(what, EventKind::Turn { cause, .. } if cause == wanted)
}

//! One living animal.

use super::field::Field;
use super::kind::Trigger;
use super::{
    Actor, Digest, Facing, Fixed, Kind, Luck, Point, Rect, Release, Rules, Terrain, Vector,
};

const WIDTH_PX: i32 = 7;
const HEIGHT_PX: i32 = 5;

/// The order is hashed, so it is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Walking,
    Flying,
    Digging,
}

impl State {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walking => "walking",
            Self::Flying => "flying",
            Self::Digging => "digging",
        }
    }
}

/// How an animal moves, as far as Space cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Grounded,
    Forward,
    BackwardRising,
    BackwardFalling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animal {
    pub id: u32,
    pub kind: Kind,
    pub position: Vector,
    /// Zero while it walks.
    pub velocity: Vector,
    pub facing: Facing,
    pub state: State,
    pub fuse_frames: u32,
    pub released_at: u32,
    /// The skunk's gas is on, or the mole has leapt.
    pub triggered: bool,
    pub(super) has_hopped: bool,
    pub(super) bounced: bool,
    pub(super) lifted_ticks: u8,
    pub(super) idle_dig_ticks: u8,
    /// This is kept only so that a change can be logged: the rules read the roof afresh each time.
    pub(super) logged_walk_mode: bool,
    pub(super) luck: Luck,
    pub(super) rules: Rules,
    /// The worm that released it.
    pub(super) shooter: Option<u16>,
    herd_leader: u32,
}

impl Animal {
    pub(super) fn new(
        id: u32,
        herd_leader: u32,
        release: &Release,
        seed: u64,
        frame: u32,
        field: &Field,
    ) -> Self {
        let mut animal = Self {
            id,
            kind: release.kind,
            position: Vector {
                x: Fixed::whole(release.at.x).rear_edge(release.facing),
                y: Fixed::whole(release.at.y).pixel_end(),
            },
            velocity: super::flight::capped(release.velocity),
            facing: release.facing,
            state: State::Flying,
            fuse_frames: release.kind.traits().fuse_frames,
            released_at: frame,
            triggered: false,
            has_hopped: false,
            bounced: false,
            lifted_ticks: 0,
            idle_dig_ticks: 0,
            logged_walk_mode: false,
            luck: Luck::new(seed, id),
            rules: field.rules,
            shooter: field.shooter_of(release).map(|index| index as u16),
            herd_leader,
        };
        if release.velocity == Vector::ZERO && field.solid_to(&animal).stands_at(release.at) {
            animal.state = State::Walking;
        }
        animal
    }

    /// The first animal of its release: itself, unless it follows in a herd.
    pub const fn herd_leader(&self) -> u32 {
        self.herd_leader
    }

    pub const fn mask_at(at: Point) -> Rect {
        Rect::standing(at, WIDTH_PX, HEIGHT_PX)
    }

    #[inline]
    pub fn fits_at(terrain: &Terrain, at: Point) -> bool {
        !terrain.touches_body::<WIDTH_PX, HEIGHT_PX>(at)
    }

    pub fn stands_at(terrain: &Terrain, at: Point) -> bool {
        !Self::fits_at(terrain, at.moved(0, 1))
    }

    pub const fn at(&self) -> Point {
        self.position.pixel()
    }

    pub const fn mask(&self) -> Rect {
        Self::mask_at(self.at())
    }

    /// Its place, moved `ahead` pixels the way it faces, and `down` pixels.
    #[inline]
    pub(super) const fn moved(&self, ahead: i32, down: i32) -> Point {
        self.at().moved(ahead * self.facing.sign(), down)
    }

    /// Its velocity, or its pace if it is walking.
    pub fn speed(&self) -> Vector {
        match self.state {
            State::Walking => Vector { x: self.kind.traits().walk * self.facing, y: Fixed::ZERO },
            State::Flying | State::Digging => self.velocity,
        }
    }

    pub fn heading(&self) -> Heading {
        if self.state != State::Flying {
            Heading::Grounded
        } else if self.velocity.x * self.facing >= Fixed::ZERO {
            Heading::Forward
        } else if self.velocity.y > Fixed::ZERO {
            Heading::BackwardFalling
        } else {
            Heading::BackwardRising
        }
    }

    pub const fn actor(&self) -> Actor {
        Actor { id: self.id, kind: self.kind, at: self.at(), facing: self.facing }
    }

    /// Whether it is a mole that has leapt.
    pub(super) fn burrows(&self) -> bool {
        self.triggered && self.kind.traits().trigger == Trigger::Leap
    }

    pub fn explodes_on_worms(&self) -> bool {
        self.kind.traits().rams || self.burrows()
    }

    pub(super) fn take_off(&mut self, velocity: Vector) {
        self.state = State::Flying;
        self.velocity = velocity;
        self.bounced = false;
        self.lifted_ticks = 0;
    }

    pub(super) fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.position.x.0, self.position.y.0, self.velocity.x.0, self.velocity.y.0]);
        digest.words(&[self.kind as i64, self.state as i64, self.facing.sign().into()]);
        digest.words(&[self.id, self.fuse_frames, self.luck.peek()].map(i64::from));
        digest.words(&[self.triggered, self.has_hopped, self.bounced].map(i64::from));
        digest.words(&[self.lifted_ticks, self.idle_dig_ticks].map(i64::from));
        if !self.rules.is_older() {
            digest.words(&[self.shooter.map_or(-1, i64::from)]);
        }
    }
}

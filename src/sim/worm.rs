//! Worms.

use std::sync::Arc;

use super::body::Body;
use super::event::Log;
use super::retreat::Retreat;
use super::roster::{Placed, Roster};
use super::rules::Poison;
use super::{
    Actor, Animal, Blast, Digest, EventKind, Facing, Fixed, Point, Rect, Rules, Terrain, Vector,
};

const POISON_HP: u32 = 5;
const WIDTH_PX: i32 = 9;
const HEIGHT_PX: i32 = 16;

/// Whose worm it is, for the player who takes the shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Enemy,
    Friend,
    /// The worm that takes the shot. There is at most one.
    Me,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Enemy, Self::Friend, Self::Me];

    /// Whether it is the player's own side.
    pub const fn is_own(self) -> bool {
        !matches!(self, Self::Enemy)
    }

    /// Its name in machine-readable output and in typed commands.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Enemy => "enemy",
            Self::Friend => "friend",
            Self::Me => "me",
        }
    }
}

/// What a worm is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resting,
    /// Its ground has gone.
    Falling,
    /// A blast has thrown it, and it flies or slides.
    Thrown,
    /// It walks that way, from the animal that it has released.
    Retreating(Facing),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worm {
    pub side: Side,
    /// A name changes no frame, and enters no hash.
    pub name: Option<Arc<str>>,
    pub hp: u32,
    /// Its starting hp is a guess. This changes no frame, and enters no hash.
    pub hp_is_unknown: bool,
    pub poisoned: bool,
    /// A drowned worm keeps its hp, and nothing reaches it any more.
    pub drowned: bool,
    pub(super) body: Body,
    pub(super) retreat: Option<Retreat>,
    /// It has neither landed nor hit a wall since a blast threw it.
    pub(super) lands_for_free: bool,
    /// This is kept only for events, so it is not hashed.
    pub(super) thrown_from: Option<Point>,
}

impl Worm {
    pub const DEFAULT_HP: u32 = 100;
    /// The highest step that a worm takes, up or down.
    pub const STEP_PX: i32 = 8;
    /// Its walking pace.
    pub const PX_PER_SECOND: u32 = 27;
    /// A worm that comes down faster than this is hurt.
    pub(super) const HARMFUL_SPEED: Fixed = Fixed::whole(8);
    /// The height of its [point](Self::point) over its feet.
    pub(super) const POINT_PX: i32 = 6;

    pub const fn new(at: Point, hp: u32) -> Self {
        Self {
            side: Side::Enemy,
            name: None,
            hp,
            hp_is_unknown: false,
            poisoned: false,
            drowned: false,
            body: Body::resting_at(at),
            retreat: None,
            lands_for_free: false,
            thrown_from: None,
        }
    }

    /// This worm, at rest in another place.
    pub fn moved_to(&self, at: Point) -> Self {
        Self {
            body: Body::resting_at(at),
            retreat: None,
            lands_for_free: false,
            thrown_from: None,
            ..self.clone()
        }
    }

    /// Its bottom centre.
    pub const fn at(&self) -> Point {
        self.body.at()
    }

    /// Where a blast's push and a mine's range are measured to.
    pub const fn point(&self) -> Point {
        Self::point_at(self.at())
    }

    pub const fn point_at(at: Point) -> Point {
        at.moved(0, -Self::POINT_PX)
    }

    pub const fn velocity(&self) -> Vector {
        self.body.velocity
    }

    pub fn motion(&self) -> Motion {
        match self.retreat {
            Some(retreat) => Motion::Retreating(retreat.way),
            None if self.thrown_from.is_some() => Motion::Thrown,
            None if self.drowned || self.velocity() == Vector::ZERO => Motion::Resting,
            None => Motion::Falling,
        }
    }

    pub const fn mask(&self) -> Rect {
        Self::mask_at(self.at())
    }

    pub const fn mask_at(at: Point) -> Rect {
        Rect::standing(at, WIDTH_PX, HEIGHT_PX)
    }

    pub fn fits_at(terrain: &Terrain, at: Point) -> bool {
        !terrain.touches_body::<WIDTH_PX, HEIGHT_PX>(at)
    }

    /// Whether a worm fits at `at`, with ground under it, above the water.
    pub fn can_stand_at(terrain: &Terrain, at: Point) -> bool {
        at.y < terrain.water
            && Self::fits_at(terrain, at)
            && !Self::fits_at(terrain, at.moved(0, 1))
    }

    /// Where a worm stands to put an animal down at `at`. It is wider than the animal, so on a
    /// slope it stands a little higher. `None` in the air, and where no worm fits.
    pub fn stance_for(terrain: &Terrain, at: Point) -> Option<Point> {
        let most_lift = if Animal::stands_at(terrain, at) { Self::STEP_PX } else { 0 };
        let mut places = (0..=most_lift).map(|lift| at.moved(0, -lift));
        places.find(|&place| Self::can_stand_at(terrain, place))
    }

    /// Its hp, or none if it has drowned.
    pub const fn hp_left(&self) -> u32 {
        if self.drowned { 0 } else { self.hp }
    }

    pub const fn is_alive(&self) -> bool {
        self.hp > 0 && !self.drowned
    }

    pub const fn is_living_enemy(&self) -> bool {
        self.is_alive() && !self.side.is_own()
    }

    /// The hp that it has lost by the time it is `later`. Drowning loses all that was left.
    pub const fn hp_lost_by(&self, later: &Self) -> u32 {
        self.hp_left().saturating_sub(later.hp_left())
    }

    /// Whether it has lost all its hp. One whose hp is unknown may have more than it seems to.
    pub const fn is_killed(&self) -> bool {
        self.hp == 0 && !self.hp_is_unknown
    }

    /// The index of the worm that is `Me`, alive or not.
    pub fn index_of_me(worms: &[Self]) -> Option<usize> {
        worms.iter().position(|worm| worm.side == Side::Me)
    }

    pub fn index_of_living_me(worms: &[Self]) -> Option<usize> {
        Self::index_of_me(worms).filter(|&index| worms[index].is_alive())
    }

    /// The hp that it would lose to `blast`.
    pub fn loss_to(&self, blast: &Blast, rules: Rules) -> u32 {
        let point = self.at().moved(0, -rules.table().worm_point_px);
        if self.is_alive() { blast.damage_at(point).min(self.hp) } else { 0 }
    }
}

impl Placed for Worm {
    const REACH_PX: i32 = WIDTH_PX / 2;

    fn foot(&self) -> Point {
        self.at()
    }

    fn bounds(&self) -> Rect {
        self.mask()
    }
}

pub(super) type Worms = Roster<Worm>;

impl Worms {
    #[inline]
    pub fn living_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Worm)> {
        self.all_in(rect).filter(|(_, worm)| worm.is_alive())
    }

    pub fn any_living_in(&self, rect: Rect) -> bool {
        self.living_in(rect).next().is_some()
    }

    /// Gas has touched a living worm.
    pub fn poison(&mut self, index: usize, poison: Poison, by: Actor, log: &mut Log) {
        let worm = &self[index];
        let hp = POISON_HP.min(match poison {
            Poison::Once if worm.poisoned => return,
            Poison::Once => worm.hp,
            Poison::EachSkunk => worm.hp - 1,
        });
        self.update(index, |worm| {
            worm.hp -= hp;
            worm.poisoned = true;
        });
        log.push(by, EventKind::Poison { worm: index, hp });
    }

    pub fn hash_into(&self, rules: Rules, digest: &mut Digest) {
        digest.words(&[self.list().len() as i64]);
        for worm in self.list().iter() {
            let Body { position, velocity } = worm.body;
            digest.words(&[position.x.0, position.y.0, velocity.y.0, worm.hp.into()]);
            digest.words(&[worm.poisoned.into(), worm.drowned.into()]);
            if !rules.is_older() {
                let retreat = |it: Retreat| (i64::from(it.frames) + 1) * i64::from(it.way.sign());
                let retreat = worm.retreat.map_or(0, retreat);
                digest.words(&[velocity.x.0, worm.lands_for_free.into(), retreat]);
            }
        }
    }
}

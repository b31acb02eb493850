//! Worms that stand still.

use std::sync::Arc;

use super::event::Log;
use super::rules::Poison;
use super::{Actor, Animal, Blast, Digest, EventKind, Fixed, Point, Rect, Terrain, Vector, flight};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worm {
    pub side: Side,
    /// A name changes no frame, and enters no hash.
    pub name: Option<Arc<str>>,
    pub hp: u32,
    pub poisoned: bool,
    /// A drowned target keeps its hp, and nothing reaches it any more.
    pub drowned: bool,
    position: Vector,
    velocity: Vector,
}

impl Worm {
    pub const DEFAULT_HP: u32 = 100;
    /// The highest step that a worm takes, up or down.
    pub const STEP_PX: i32 = 8;

    pub const fn new(at: Point, hp: u32) -> Self {
        let position = Vector { x: Fixed::whole(at.x), y: Fixed::whole(at.y).pixel_end() };
        Self {
            side: Side::Enemy,
            name: None,
            hp,
            poisoned: false,
            drowned: false,
            position,
            velocity: Vector::ZERO,
        }
    }

    /// The same worm, at rest in another place.
    pub fn moved_to(&self, at: Point) -> Self {
        let Self { position, velocity, .. } = Self::new(at, self.hp);
        Self { position, velocity, ..self.clone() }
    }

    pub const fn at(&self) -> Point {
        self.position.pixel()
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

    /// The hp that it would lose to `blast`.
    pub fn loss_to(&self, blast: &Blast) -> u32 {
        if self.is_alive() { blast.damage_at(self.at()).min(self.hp) } else { 0 }
    }

    /// Whether nothing lies between it and the water, once the crater of `blast` is cut as well.
    pub fn will_drown(&self, terrain: &Terrain, blast: Option<&Blast>) -> bool {
        let mask = self.mask();
        let way_down = Rect { top: mask.top + 1, bottom: terrain.water, ..mask };
        let is_held = || match blast {
            Some(blast) => terrain.touches_outside_disc(way_down, blast.centre, blast.crater_px),
            None => terrain.touches(way_down),
        };
        self.at().y >= terrain.water || !is_held()
    }

    fn is_settled(&self, terrain: &Terrain) -> bool {
        self.drowned
            || (self.velocity == Vector::ZERO
                && self.stands(terrain)
                && self.at().y < terrain.water)
    }

    fn stands(&self, terrain: &Terrain) -> bool {
        terrain.touches(self.mask().moved(0, 1))
    }

    fn fall(&mut self, terrain: &Terrain) {
        let steps = flight::accelerate(&mut self.velocity);
        for _ in 0..steps {
            if !self.stands(terrain) {
                self.position.y += self.velocity.y / steps;
            }
        }
        if self.stands(terrain) {
            self.position.y = self.position.y.pixel_end();
            self.velocity = Vector::ZERO;
        }
        self.drowned = self.at().y >= terrain.water;
    }
}

/// Snapshots share the list until a target changes.
#[derive(Clone, Debug)]
pub(super) struct Worms {
    pub list: Arc<[Worm]>,
    /// The x and the number of each, from left to right. Only a release moves a target sideways.
    columns: Arc<[(i32, usize)]>,
    /// Which of them may have to fall; the rest cost nothing in a tick.
    unsettled: Vec<usize>,
}

impl Worms {
    pub fn new(list: &[Worm], terrain: &Terrain) -> Self {
        let unsettled = (0..list.len()).filter(|&i| !list[i].is_settled(terrain)).collect();
        Self { list: list.into(), columns: columns_of(list), unsettled }
    }

    /// The index of the living `Me`.
    pub fn me(&self) -> Option<usize> {
        self.list.iter().position(|worm| worm.side == Side::Me && worm.is_alive())
    }

    /// Brings the living `Me` to an animal that is put down at `at`, if a worm can stand there.
    pub fn bring_me_to(&mut self, at: Point, terrain: &Terrain) {
        let Some(me) = self.me() else { return };
        let Some(stance) = Worm::stance_for(terrain, at) else { return };
        let moved = self.list[me].moved_to(stance);
        if moved == self.list[me] {
            return;
        }
        Arc::make_mut(&mut self.list)[me] = moved;
        self.columns = columns_of(&self.list);
        self.unsettled.retain(|&index| index != me);
    }

    pub fn falling(&self) -> &[usize] {
        &self.unsettled
    }

    pub fn are_still(&self) -> bool {
        self.unsettled.is_empty()
    }

    /// Those whose masks overlap `rect`, with their numbers, from left to right.
    fn all_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Worm)> {
        let Rect { left, right, .. } = rect.grown(WIDTH_PX / 2);
        self.columns[self.columns.partition_point(|&(x, _)| x < left)..]
            .iter()
            .take_while(move |&&(x, _)| x <= right)
            .map(|&(_, index)| (index, &self.list[index]))
            .filter(move |(_, worm)| worm.mask().overlaps(rect))
    }

    pub fn living_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Worm)> {
        self.all_in(rect).filter(|(_, worm)| worm.is_alive())
    }

    pub fn any_living_in(&self, rect: Rect) -> bool {
        self.living_in(rect).next().is_some()
    }

    /// The land has changed inside `area`.
    pub fn disturb(&mut self, area: Rect, terrain: &Terrain) {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        for (index, worm) in self.all_in(area.grown(1)) {
            if let Err(place) = unsettled.binary_search(&index)
                && !worm.is_settled(terrain)
            {
                unsettled.insert(place, index);
            }
        }
        self.unsettled = unsettled;
    }

    pub fn tick(&mut self, terrain: &Terrain, log: &mut Log) {
        self.unsettled.retain(|&index| {
            let worm = &mut Arc::make_mut(&mut self.list)[index];
            worm.fall(terrain);
            if worm.drowned {
                log.push(None, EventKind::WormDrowns { worm: index });
            }
            !worm.is_settled(terrain)
        });
    }

    pub fn damage(&mut self, blast: &Blast, by: Actor, log: &mut Log) {
        let losses = self.all_in(blast.area()).map(|(index, worm)| (index, worm.loss_to(blast)));
        let mut losses: Vec<_> = losses.filter(|&(_, hp)| hp > 0).collect();
        losses.sort_unstable();
        for (worm, hp) in losses {
            Arc::make_mut(&mut self.list)[worm].hp -= hp;
            log.push(by, EventKind::Damage { worm, hp });
        }
    }

    /// Gas has touched a living target.
    pub fn poison(&mut self, index: usize, poison: Poison, by: Actor, log: &mut Log) {
        let worm = &mut Arc::make_mut(&mut self.list)[index];
        let hp = POISON_HP.min(match poison {
            Poison::Once if worm.poisoned => return,
            Poison::Once => worm.hp,
            Poison::EachSkunk => worm.hp - 1,
        });
        worm.hp -= hp;
        worm.poisoned = true;
        log.push(by, EventKind::Poison { worm: index, hp });
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.list.len() as i64]);
        for t in self.list.iter() {
            digest.words(&[
                t.position.x.0,
                t.position.y.0,
                t.velocity.y.0,
                t.hp.into(),
                t.poisoned.into(),
                t.drowned.into(),
            ]);
        }
    }
}

fn columns_of(list: &[Worm]) -> Arc<[(i32, usize)]> {
    let mut columns: Vec<_> = list.iter().map(|worm| worm.at().x).zip(0..).collect();
    columns.sort_unstable();
    columns.into()
}

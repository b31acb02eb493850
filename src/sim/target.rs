//! Worms that stand still.

use std::sync::Arc;

use super::event::Log;
use super::{Actor, Blast, Digest, EventKind, Fixed, Point, Rect, Terrain, Vector, flight};

const POISON_HP: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub hp: u32,
    pub poisoned: bool,
    /// A drowned target keeps its hp, and nothing reaches it any more.
    pub drowned: bool,
    position: Vector,
    velocity: Vector,
}

impl Target {
    pub const DEFAULT_HP: u32 = 100;

    pub const fn new(at: Point, hp: u32) -> Self {
        let position = Vector { x: Fixed::whole(at.x), y: Fixed::whole(at.y).pixel_end() };
        Self { hp, poisoned: false, drowned: false, position, velocity: Vector::ZERO }
    }

    pub const fn at(&self) -> Point {
        self.position.pixel()
    }

    pub const fn mask(&self) -> Rect {
        Rect::standing(self.at(), 9, 16)
    }

    pub const fn is_alive(&self) -> bool {
        self.hp > 0 && !self.drowned
    }

    /// The hp that it would lose to `blast`.
    pub fn loss_to(&self, blast: &Blast) -> u32 {
        if self.is_alive() { blast.damage_at(self.at()).min(self.hp) } else { 0 }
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
pub(super) struct Targets {
    pub list: Arc<[Target]>,
    /// Which of them may have to fall; the rest cost nothing in a tick.
    unsettled: Vec<usize>,
}

impl Targets {
    pub fn new(list: &[Target], terrain: &Terrain) -> Self {
        let unsettled = (0..list.len()).filter(|&i| !list[i].is_settled(terrain)).collect();
        Self { list: list.into(), unsettled }
    }

    pub fn are_still(&self) -> bool {
        self.unsettled.is_empty()
    }

    pub fn any_living_in(&self, rect: Rect) -> bool {
        self.list.iter().any(|target| target.is_alive() && target.mask().overlaps(rect))
    }

    /// The land has changed inside `area`.
    pub fn disturb(&mut self, area: Rect, terrain: &Terrain) {
        let disturbed =
            |target: &Target| target.mask().grown(1).overlaps(area) && !target.is_settled(terrain);
        self.unsettled.extend((0..self.list.len()).filter(|&i| disturbed(&self.list[i])));
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
    }

    pub fn tick(&mut self, terrain: &Terrain, log: &mut Log) {
        self.unsettled.retain(|&index| {
            let target = &mut Arc::make_mut(&mut self.list)[index];
            target.fall(terrain);
            if target.drowned {
                log.push(None, EventKind::TargetDrowns { target: index });
            }
            !target.is_settled(terrain)
        });
    }

    pub fn damage(&mut self, blast: &Blast, by: Actor, log: &mut Log) {
        for target in 0..self.list.len() {
            let hp = self.list[target].loss_to(blast);
            if hp > 0 {
                Arc::make_mut(&mut self.list)[target].hp -= hp;
                log.push(by, EventKind::Damage { target, hp });
            }
        }
    }

    pub fn unpoisoned_bounds(&self) -> Option<Rect> {
        self.list
            .iter()
            .filter(|t| t.is_alive() && !t.poisoned)
            .map(Target::mask)
            .reduce(Rect::union)
    }

    pub fn poison(&mut self, puff: Rect, by: impl Fn() -> Actor, log: &mut Log) {
        for index in 0..self.list.len() {
            let target = &self.list[index];
            if target.is_alive() && !target.poisoned && target.mask().overlaps(puff) {
                let target = &mut Arc::make_mut(&mut self.list)[index];
                let hp = POISON_HP.min(target.hp);
                target.hp -= hp;
                target.poisoned = true;
                log.push(by(), EventKind::Poison { target: index, hp });
            }
        }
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

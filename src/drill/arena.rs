//! A small map with one animal on it. Places are told as the article tells them, in pixels ahead of
//! the front foot and height over the ground, so that one description serves for both facings.

use std::ops::RangeInclusive;

use crate::replay::{MapSource, Replay};
use crate::sim::{Action, Animal, Facing, Input, Kind, Luck, Point, Rect, Release, Rules, Terrain};

/// The map's edges.
pub const BACK: i32 = -200;
pub const FRONT: i32 = 279;
pub const TOP: i32 = 170;
pub const BOTTOM: i32 = -69;

/// The dice that one round is made from.
pub struct Dice(Luck);

impl Dice {
    pub fn new(seed: u64, round: u32) -> Self {
        Self(Luck::new(seed, round))
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.between((*range.start()).into(), (*range.end()).into()) as i32
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as i32 - 1) as usize]
    }

    pub fn toss(&mut self) -> bool {
        self.one_of(&[false, true])
    }
}

pub struct Arena {
    pub kind: Kind,
    facing: Facing,
    seed: u64,
    terrain: Terrain,
}

impl Arena {
    /// Starts with flat ground, and an animal that may face either way.
    pub fn new(kind: Kind, dice: &mut Dice) -> Self {
        let terrain = Terrain::new((FRONT - BACK + 1) as u32, (TOP - BOTTOM + 1) as u32);
        let mut arena = Self {
            kind,
            facing: dice.one_of(&[Facing::Left, Facing::Right]),
            seed: dice.within(0..=999_999) as u64,
            terrain: terrain.expect("an arena is a small map"),
        };
        arena.land(BACK..=FRONT, BOTTOM..=0);
        arena
    }

    pub fn point(&self, ahead: i32, height: i32) -> Point {
        let x = if self.facing == Facing::Right { ahead - BACK } else { FRONT - ahead };
        Point::new(x, TOP - height)
    }

    pub fn rect(&self, ahead: RangeInclusive<i32>, heights: RangeInclusive<i32>) -> Rect {
        let corner = |ahead: &i32, height: &i32| Rect::around(self.point(*ahead, *height), 0);
        corner(ahead.start(), heights.start()).union(corner(ahead.end(), heights.end()))
    }

    /// How far an animal at `at` has come.
    pub fn travelled(&self, at: Point) -> i32 {
        (at.x - self.start(0).x) * self.facing.sign()
    }

    pub fn land(&mut self, ahead: RangeInclusive<i32>, heights: RangeInclusive<i32>) {
        self.terrain.fill(self.rect(ahead, heights), true);
    }

    pub fn air(&mut self, ahead: RangeInclusive<i32>, heights: RangeInclusive<i32>) {
        self.terrain.fill(self.rect(ahead, heights), false);
    }

    /// Where the animal is let go, `lift_px` over the ground.
    pub fn start(&self, lift_px: i32) -> Point {
        self.point(-Animal::mask_at(Point::default()).right, 1 + lift_px)
    }

    pub fn replay(&self, title: String, rules: Rules, lift_px: i32) -> Replay {
        let release = Release::new(self.kind, self.start(lift_px), self.facing);
        Replay {
            title,
            rules,
            inputs: vec![Input { frame: 0, action: Action::Release(release) }].into(),
            ..Replay::new(MapSource::Packed("drill".into()), self.terrain.clone(), self.seed)
        }
    }
}

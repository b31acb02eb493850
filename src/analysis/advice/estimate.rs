//! Rough scores of blasts and leaps by their place, for shortlisting rules. No figure that is shown
//! comes from here.
//!
//! A search asks about the same places again and again, from many releases and under many seeds. So
//! each square of the map is scored once, by a plain run of a blast in its middle.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::Guess;
use super::rule::TAMBOURINE_PX;
use crate::analysis::Score;
use crate::analysis::scorer::at_rest;
use crate::analysis::shot::burrow;
use crate::job::Progress;
use crate::sim::{Animal, Blast, Fixed, Kind, Point, Side, Tunnel, Vector, World, Worm, mix};

/// The side of a square, among a few worms.
const SQUARE_PX: i32 = 8;
/// Among more worms than this, each blast throws many, and the squares are twice as wide.
const FEW_WORMS: usize = 24;
/// Leaps are told apart to this many pixels.
const LEAP_PX: i32 = 4;
/// A tunnel is scored in one frame of this many.
const TUNNEL_STRIDE: usize = 6;
/// Nobody considers a leap at a worm further off than this.
const LEAP_RANGE_PX: i32 = 500;

pub struct Estimates {
    /// The world without animals, at rest.
    world: World,
    square_px: i32,
    blasts: Memo,
    leaps: Memo,
}

impl Estimates {
    pub fn of(world: &World, progress: &Progress) -> Self {
        let world = at_rest(world.alone_with(world.released()).with_seed(0), progress);
        let worms = world.worms().iter().filter(|worm| worm.is_alive()).count();
        let square_px = if worms > FEW_WORMS { 2 * SQUARE_PX } else { SQUARE_PX };
        Self { world, square_px, blasts: Memo::default(), leaps: Memo::default() }
    }

    /// What an animal's blast at `at` does to all but `Me`, whose place depends on the release.
    pub fn blast(&self, kind: Kind, at: Point, guess: Guess, progress: &Progress) -> Score {
        let at = middle_of_square(at, self.square_px);
        // A skunk's blast is a mole's.
        let kind = if kind == Kind::Skunk { Kind::Mole } else { kind };
        let disturbs = |dx| {
            self.world.is_disturbed_by(&Blast::of_kind(kind, at.moved(dx, 0), self.world.rules()))
        };
        let spread_px = if kind.drops_tambourines() { TAMBOURINE_PX } else { 0 };
        if !disturbs(0) && (spread_px == 0 || !(disturbs(-spread_px) || disturbs(spread_px))) {
            return Score::ZERO;
        }
        let number = kind as usize * Guess::MASSES.len() + guess.mass_index();
        self.blasts.get(at, number as i32, || {
            let mut world = guess.in_world(&self.world);
            world.explode(kind, at, &mut Vec::new());
            let world = at_rest(world, progress);
            let worms = self.world.worms().chunks(1).zip(world.worms().chunks(1));
            let others = worms.filter(|(before, _)| before[0].side != Side::Me);
            others.map(|(before, after)| Score::between(before, after)).sum()
        })
    }

    /// What that blast does to `Me`, who stands at `me`. Half as much again is for the throw;
    /// or, if a throw `is_fatal`, all that it has.
    pub fn to_me(&self, kind: Kind, at: Point, me: Point, is_fatal: bool) -> Score {
        let Some(worm) = self.world.me() else { return Score::ZERO };
        let rules = self.world.rules();
        let standing = Worm::new(me, worm.hp);
        let hp_at = |at| standing.loss_to(&Blast::of_kind(kind, at, rules), rules);
        let mut hp = hp_at(at);
        if kind.drops_tambourines() {
            hp += hp_at(Point::new(me.x.clamp(at.x - TAMBOURINE_PX, at.x + TAMBOURINE_PX), me.y));
        }
        let hp = if is_fatal && hp > 0 { worm.hp } else { hp + hp / 2 };
        Score::of_loss(worm, hp.min(worm.hp), false)
    }

    /// The best blast along the tunnel that `mole` would dig if it leapt now.
    pub fn leap(&self, mole: &Animal, progress: &Progress) -> Score {
        let terrain = self.world.terrain();
        let snapped = middle_of_square(mole.at(), LEAP_PX);
        let places = [snapped, Point { y: mole.at().y, ..snapped }];
        let at = places.into_iter().find(|&at| Animal::fits_at(terrain, at)).unwrap_or(mole.at());
        let mut mole = mole.clone();
        mole.position = Vector { x: Fixed::whole(at.x), y: Fixed::whole(at.y) };
        let reverses = mole.space_effect().is_some_and(|effect| effect.reverses());
        let facing = if reverses { mole.facing.reversed() } else { mole.facing };
        self.leaps.get(at, facing.sign(), || {
            let tunnel = Tunnel::of(&mole, terrain);
            tunnel.map_or(Score::ZERO, |tunnel| self.best_along(tunnel, at, progress))
        })
    }

    fn best_along(&self, tunnel: Tunnel, from: Point, progress: &Progress) -> Score {
        let enemies = self.world.worms().iter().filter(|it| it.is_living_enemy());
        let mut ahead: Vec<_> = enemies.map(Worm::at).collect();
        ahead.retain(|enemy| (enemy.x - from.x).abs() <= LEAP_RANGE_PX);
        let mut best = Score::ZERO;
        for (frame, point) in tunnel.enumerate() {
            let mut met = self.world.living_worms_in(Animal::mask_at(point.at));
            let explodes = met.any(|(_, worm)| worm.side != Side::Me);
            if !explodes && frame % TUNNEL_STRIDE != 0 {
                continue;
            }
            ahead.retain(|&enemy| !burrow::has_passed(point, enemy));
            if ahead.is_empty() {
                break;
            }
            best = best.max(self.blast(Kind::Mole, point.at, Guess::MIDDLE, progress));
            if explodes {
                break;
            }
        }
        best
    }
}

fn middle_of_square(at: Point, side_px: i32) -> Point {
    let middle = |px: i32| px - px.rem_euclid(side_px) + side_px / 2;
    Point::new(middle(at.x), middle(at.y))
}

/// Scores by a place and a number, shared among threads. It holds about 10 MB at most.
#[derive(Default)]
struct Memo {
    shards: [Mutex<HashMap<(Point, i32), Score>>; 32],
}

impl Memo {
    const MOST_IN_A_SHARD: usize = 7000;

    fn get(&self, at: Point, number: i32, work_out: impl FnOnce() -> Score) -> Score {
        let shard = mix((at.x as u64) << 32 ^ at.y as u64) as usize % self.shards.len();
        let shard = || self.shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&score) = shard().get(&(at, number)) {
            return score;
        }
        let score = work_out();
        let mut shard = shard();
        if shard.len() < Self::MOST_IN_A_SHARD {
            shard.insert((at, number), score);
        }
        score
    }
}

//! The skunk's gas. It draws no luck, so starting it never changes a later hop.

use super::event::Log;
use super::target::Targets;
use super::{Actor, Animal, Digest, Point, Rect};

const LIFE_FRAMES: i32 = 50;
const OFFSET_PX: i32 = 4;
/// Sideways speeds in sixteenths of a pixel a frame, taken in turn so that the cloud spreads.
const DRIFTS: [i8; 7] = [0, -3, 2, -1, 3, -2, 1];
const RISE_SIXTEENTHS: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Puff {
    /// The skunk, at the place where the puff came out.
    source: Actor,
    drift: i8,
    age_frames: u8,
}

impl Puff {
    pub fn at(&self) -> Point {
        let age = i32::from(self.age_frames);
        self.source.at.moved(i32::from(self.drift) * age / 16, -RISE_SIXTEENTHS * age / 16)
    }

    pub fn radius_px(&self) -> i32 {
        1 + i32::from(self.age_frames) / 12
    }

    fn reach(&self) -> Rect {
        Rect::around(self.at(), self.radius_px())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gas {
    pub puffs: Vec<Puff>,
}

impl Gas {
    pub fn puff(&mut self, skunk: &Animal) {
        let sign = skunk.facing.sign();
        self.puffs.push(Puff {
            source: Actor { at: skunk.at().moved(-OFFSET_PX * sign, OFFSET_PX), ..skunk.actor() },
            drift: DRIFTS[skunk.fuse_frames as usize % DRIFTS.len()] * sign as i8,
            age_frames: 0,
        });
    }

    pub fn scatter(&mut self, skunk: u32) {
        self.puffs.retain(|puff| puff.source.id != skunk);
    }

    pub fn tick(&mut self, animals: &[Animal], targets: &mut Targets, log: &mut Log) {
        if self.puffs.is_empty() {
            return;
        }
        if let Some(at_risk) = targets.unpoisoned_bounds() {
            for puff in self.puffs.iter().filter(|puff| puff.reach().overlaps(at_risk)) {
                let skunk = || {
                    animals
                        .iter()
                        .find(|a| a.id == puff.source.id)
                        .map_or(puff.source, Animal::actor)
                };
                targets.poison(puff.reach(), skunk, log);
            }
        }
        self.puffs.retain_mut(|puff| {
            puff.age_frames += 1;
            i32::from(puff.age_frames) < LIFE_FRAMES
        });
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.puffs.len() as i64]);
        for Puff { source, drift, age_frames } in &self.puffs {
            digest.words(&[
                source.id.into(),
                source.at.x.into(),
                source.at.y.into(),
                (*drift).into(),
                (*age_frames).into(),
            ]);
        }
    }
}

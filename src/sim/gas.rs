//! The skunk's gas. It draws no luck, so starting it never changes a later hop.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::event::Log;
use super::rules::Poison;
use super::worm::Worms;
use super::{Actor, Animal, Digest, Facing, Kind, Point, Rect};

const LIFE_FRAMES: usize = 50;
const OFFSET_PX: i32 = 4;
/// Sideways speeds in sixteenths of a pixel a frame, taken in turn so that the cloud spreads.
const DRIFTS: [i8; 7] = [0, -FASTEST_DRIFT, 2, -1, FASTEST_DRIFT, -2, 1];
const FASTEST_DRIFT: i8 = 3;
const RISE_SIXTEENTHS: i32 = 6;
const FRAMES_TO_SWELL_A_PIXEL: i32 = 12;
/// All that a puff from 0, 0 can ever reach. It rises faster than it swells.
const SPREAD: Rect = {
    let life = LIFE_FRAMES as i32;
    let radius = 1 + LIFE_FRAMES as i32 / FRAMES_TO_SWELL_A_PIXEL;
    let side = FASTEST_DRIFT as i32 * life / 16 + radius;
    Rect { left: -side, top: -RISE_SIXTEENTHS * life / 16 - radius, right: side, bottom: 1 }
};

/// How a puff came out.
#[derive(Clone, Copy, Debug)]
struct Vent {
    at: Point,
    drift: i8,
    facing: Facing,
}

#[derive(Clone, Copy, Debug)]
pub struct Puff {
    vent: Vent,
    age_frames: i32,
}

impl Puff {
    pub fn at(&self) -> Point {
        let age = self.age_frames;
        self.vent.at.moved(i32::from(self.vent.drift) * age / 16, -RISE_SIXTEENTHS * age / 16)
    }

    pub fn radius_px(&self) -> i32 {
        1 + self.age_frames / FRAMES_TO_SWELL_A_PIXEL
    }

    fn reach(&self) -> Rect {
        Rect::around(self.at(), self.radius_px())
    }
}

/// One skunk's puffs. There is one for each frame, so a puff's place in the ring gives its age,
/// and a tick has nothing to do to it.
#[derive(Clone, Debug)]
struct Cloud {
    skunk: u32,
    vents: [Vent; LIFE_FRAMES],
    vented: usize,
    youngest_frames: usize,
    /// All that the puffs of this turn of the ring can reach, and those of the last.
    areas: [Rect; 2],
    /// The worms that it has poisoned, in order, where each skunk counts.
    poisoned: Vec<usize>,
}

impl Cloud {
    fn new(skunk: u32, first: Vent) -> Self {
        Self {
            skunk,
            vents: [first; LIFE_FRAMES],
            vented: 1,
            youngest_frames: 0,
            areas: [SPREAD.moved(first.at.x, first.at.y); 2],
            poisoned: Vec::new(),
        }
    }

    fn add(&mut self, vent: Vent) {
        let slot = self.vented % LIFE_FRAMES;
        let spot = SPREAD.moved(vent.at.x, vent.at.y);
        let [this_turn, last_turn] = self.areas;
        self.areas = if slot == 0 { [spot, this_turn] } else { [this_turn.union(spot), last_turn] };
        self.vents[slot] = vent;
        self.vented += 1;
        self.youngest_frames = 0;
    }

    fn ages(&self) -> Range<usize> {
        self.youngest_frames..LIFE_FRAMES.min(self.youngest_frames + self.vented)
    }

    fn puff(&self, age: usize) -> Puff {
        let number = self.vented - 1 - (age - self.youngest_frames);
        Puff { vent: self.vents[number % LIFE_FRAMES], age_frames: age as i32 }
    }

    /// Adds each worm that it can poison now, with the oldest puff that touches it.
    fn find_touches(&self, worms: &Worms, poison: Poison, touches: &mut Vec<Touch>) {
        let area = self.areas[0].union(self.areas[1]);
        let mut at_risk = Vec::new();
        for (index, worm) in worms.living_in(area) {
            let is_spared = match poison {
                Poison::Once => worm.poisoned,
                Poison::EachSkunk => self.poisoned.binary_search(&index).is_ok(),
            };
            if !is_spared {
                at_risk.push((index, worm.mask()));
            }
        }
        let Some(bounds) = at_risk.iter().map(|&(_, mask)| mask).reduce(Rect::union) else {
            return;
        };
        let reaches = self.ages().rev().map(|age| (age, self.puff(age).reach()));
        for (age, reach) in reaches.filter(|(_, reach)| reach.overlaps(bounds)) {
            let first = at_risk.partition_point(|(_, mask)| mask.right < reach.left);
            let near = at_risk[first..].iter().take_while(|(_, mask)| mask.left <= reach.right);
            let near = first..first + near.count();
            let touched = at_risk.extract_if(near, |(_, mask)| mask.overlaps(reach));
            touches.extend(touched.map(|(worm, _)| Touch {
                age: Reverse(age),
                skunk: self.skunk,
                worm,
            }));
        }
    }
}

/// A puff that touches a worm. Touches count in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Touch {
    age: Reverse<usize>,
    skunk: u32,
    worm: usize,
}

/// Snapshots share it until the next tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Gas {
    /// The clouds are in the order of their skunks.
    clouds: Arc<Vec<Cloud>>,
}

impl Gas {
    pub fn is_empty(&self) -> bool {
        self.clouds.is_empty()
    }

    pub fn puffs(&self) -> Puffs<'_> {
        Puffs { clouds: &self.clouds, taken: 0 }
    }

    pub fn skunks(&self) -> impl Iterator<Item = u32> {
        self.clouds.iter().map(|cloud| cloud.skunk)
    }

    pub fn of_skunk(&self, skunk: u32) -> Self {
        let cloud = self.place_of(skunk).map(|place| self.clouds[place].clone());
        Self { clouds: Arc::new(cloud.into_iter().collect()) }
    }

    fn place_of(&self, skunk: u32) -> Result<usize, usize> {
        self.clouds.binary_search_by_key(&skunk, |cloud| cloud.skunk)
    }

    /// A skunk that has started must do this in every tick of its life.
    pub fn puff(&mut self, skunk: &Animal) {
        let sign = skunk.facing.sign();
        let vent = Vent {
            at: skunk.at().moved(-OFFSET_PX * sign, OFFSET_PX),
            drift: DRIFTS[skunk.fuse_frames as usize % DRIFTS.len()] * sign as i8,
            facing: skunk.facing,
        };
        let place = self.place_of(skunk.id);
        let clouds = Arc::make_mut(&mut self.clouds);
        match place {
            Ok(place) => clouds[place].add(vent),
            Err(place) => clouds.insert(place, Cloud::new(skunk.id, vent)),
        }
    }

    pub fn scatter(&mut self, skunk: u32) {
        if let Ok(place) = self.place_of(skunk) {
            Arc::make_mut(&mut self.clouds).remove(place);
        }
    }

    pub fn tick(&mut self, animals: &[Animal], worms: &mut Worms, log: &mut Log) {
        let poison = log.rules.table().poison;
        let mut touches = Vec::new();
        let clouds = Arc::make_mut(&mut self.clouds);
        for cloud in clouds.iter() {
            cloud.find_touches(worms, poison, &mut touches);
        }
        touches.sort_unstable();
        for Touch { age: Reverse(age), skunk: id, worm } in touches {
            let place = clouds.partition_point(|cloud| cloud.skunk < id);
            let cloud = &mut clouds[place];
            let Vent { at, facing, .. } = cloud.puff(age).vent;
            let skunk = animals
                .binary_search_by_key(&id, |animal| animal.id)
                .map_or(Actor { id, kind: Kind::Skunk, at, facing }, |at| animals[at].actor());
            worms.poison(worm, poison, skunk, log);
            if poison == Poison::EachSkunk {
                cloud.poisoned.insert(cloud.poisoned.partition_point(|&t| t < worm), worm);
            }
        }
        clouds.retain_mut(|cloud| {
            cloud.youngest_frames += 1;
            cloud.youngest_frames < LIFE_FRAMES
        });
    }

    pub fn unshared_bytes(&self, earlier: &Self) -> usize {
        let bytes = |cloud: &Cloud| size_of::<Cloud>() + size_of_val(&*cloud.poisoned);
        if Arc::ptr_eq(&self.clouds, &earlier.clouds) {
            0
        } else {
            self.clouds.iter().map(bytes).sum()
        }
    }

    /// The puffs go in the order in which they came out.
    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.puffs().len() as i64]);
        for age in (0..LIFE_FRAMES).rev() {
            for cloud in self.clouds.iter().filter(|cloud| cloud.ages().contains(&age)) {
                let Vent { at, drift, .. } = cloud.puff(age).vent;
                digest.words(&[
                    cloud.skunk.into(),
                    at.x.into(),
                    at.y.into(),
                    drift.into(),
                    age as i64,
                ]);
            }
        }
        for cloud in self.clouds.iter() {
            for &worm in &cloud.poisoned {
                digest.words(&[cloud.skunk.into(), worm as i64]);
            }
        }
    }
}

/// Every puff, a skunk at a time.
#[derive(Clone)]
pub struct Puffs<'a> {
    clouds: &'a [Cloud],
    /// How many puffs of the first cloud have been given out.
    taken: usize,
}

impl Iterator for Puffs<'_> {
    type Item = Puff;

    fn next(&mut self) -> Option<Puff> {
        let (cloud, rest) = self.clouds.split_first()?;
        let puff = cloud.puff(cloud.youngest_frames + self.taken);
        self.taken += 1;
        if self.taken == cloud.ages().len() {
            *self = Self { clouds: rest, taken: 0 };
        }
        Some(puff)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.clouds.iter().map(|cloud| cloud.ages().len()).sum::<usize>() - self.taken;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Puffs<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_puff_leaves_its_spread() {
        for drift in DRIFTS {
            for age_frames in 0..LIFE_FRAMES as i32 {
                let vent = Vent { at: Point::default(), drift, facing: Facing::Right };
                assert_eq!(SPREAD.union(Puff { vent, age_frames }.reach()), SPREAD);
            }
        }
    }
}

//! What a survey is made of: the land, and whatever stands in an animal's way.

use std::sync::Arc;

use crate::sim::{Motion, Point, Rules, Scheme, Setup, Side, Terrain, Vector, World, Worm};

/// Two sites are equal if every animal would do the same in both.
#[derive(Clone)]
pub struct SurveySite {
    terrain: Terrain,
    rules: Rules,
    scheme: Scheme,
    worms: Arc<[Worm]>,
    drums: Vec<Point>,
}

impl SurveySite {
    /// The land of `world` as it is now, with the worms and drums that stand on it. `Me` is left
    /// out, since it goes wherever the animal is released.
    pub fn of(world: &World) -> Self {
        let drums = world.drums().filter(|(_, drum)| drum.velocity() == Vector::ZERO);
        Self {
            worms: world.shared_worms(),
            drums: drums.map(|(_, drum)| drum.at()).collect(),
            ..Self::land_of(world)
        }
    }

    /// The land of `world` as it is now, with nothing on it.
    pub fn land_of(world: &World) -> Self {
        Self {
            terrain: world.terrain().clone(),
            rules: world.rules(),
            scheme: *world.scheme(),
            worms: Arc::default(),
            drums: Vec::new(),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// A world with no animals. The worms keep their numbers, and so their names.
    pub(super) fn world(&self) -> World {
        let mut worms = self.worms.to_vec();
        for worm in worms.iter_mut().filter(|worm| !is_in_the_way(worm)) {
            *worm = worm.moved_to(worm.at());
            worm.drowned = true;
        }
        let Self { terrain, rules, scheme, drums, .. } = self;
        let mines = &[];
        World::of(&Setup {
            terrain,
            seed: 0,
            rules: *rules,
            scheme: *scheme,
            worms: &worms,
            mines,
            drums,
        })
    }

    fn worms_in_the_way(&self) -> impl Iterator<Item = (usize, Point, Option<&str>)> {
        let worms = self.worms.iter().enumerate().filter(|(_, worm)| is_in_the_way(worm));
        worms.map(|(index, worm)| (index, worm.at(), worm.name.as_deref()))
    }
}

fn is_in_the_way(worm: &Worm) -> bool {
    worm.is_alive() && worm.side != Side::Me && worm.motion() == Motion::Resting
}

impl PartialEq for SurveySite {
    fn eq(&self, other: &Self) -> bool {
        self.terrain.hash() == other.terrain.hash()
            && self.terrain.border == other.terrain.border
            && self.rules == other.rules
            && self.scheme == other.scheme
            && self.drums == other.drums
            && self.worms_in_the_way().eq(other.worms_in_the_way())
    }
}

//! Worlds made from other worlds.

use super::scene::{Scene, Trial};
use crate::sim::{Action, Animal, Facing, Kind, Release, World};

fn scene(kind: Kind) -> Scene {
    Scene::new(kind, Facing::Right).land(0..=10, 1..=300).land(690..=699, 1..=300)
}

fn add(trial: &mut Trial, kind: Kind, along: i32, herd: u8) {
    let release = Release::new(kind, scene(kind).point(along, 1), Facing::Right);
    trial.apply(&Action::Release(Release { herd, ..release }));
}

fn after(mut world: World, ticks: u32) -> World {
    (0..ticks).for_each(|_| world.tick(&mut Vec::new()));
    world
}

fn leaders(world: &World) -> Vec<u32> {
    world.animals().iter().map(Animal::herd_leader).collect()
}

#[test]
fn cows_released_apart_are_no_herd() {
    let mut trial = scene(Kind::Cow).release(100, 0);
    add(&mut trial, Kind::Cow, 100, 3);
    add(trial.ticks(1), Kind::Cow, 100, 2);
    assert_eq!(leaders(&trial.ticks(25).world), [0, 1, 2, 1, 2]);
    assert_eq!(leaders(&after(trial.world.alone_with(3), 30)), [1, 1, 1]);
}

#[test]
fn alone_an_animal_keeps_its_path_and_only_its_own_gas() {
    let mut trial = scene(Kind::Skunk).release(500, 3);
    add(trial.space().ticks(10), Kind::Skunk, 600, 1);
    let crowd = trial.space().ticks(20).world.clone();
    let alone = crowd.alone_with(1);
    assert_eq!((crowd.puffs().len(), alone.puffs().count(), alone.animals().len()), (50, 20, 1));
    assert_eq!(after(alone, 200).animal(1), after(crowd, 200).animal(1));
}

#[test]
fn a_new_seed_changes_only_the_luck_that_it_is_meant_to() {
    let sheep = |seed| scene(Kind::Sheep).release(600, seed).ticks(5).world.clone();
    let end = |world: World| after(world, 100).animals()[0].position;
    assert_eq!(end(sheep(1).with_seed(2)), end(sheep(1)));
    assert_ne!(end(sheep(1)), end(sheep(2)));

    let [mut reseeded, mut other] = [sheep(1).with_seed(2), sheep(2)];
    let release = Release::new(Kind::Mole, scene(Kind::Mole).point(650, 1), Facing::Right);
    for world in [&mut reseeded, &mut other] {
        world.apply(&Action::Release(release), &mut Vec::new());
    }
    assert_eq!(reseeded.animal(1), other.animal(1));
}

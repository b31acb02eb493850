//! What holds on any land, for any inputs.

use proptest::prelude::*;

use super::{any_inputs, any_rules, any_terrain, any_worms, seeded};
use crate::sim::{
    Action, Animal, Event, Input, Point, Rect, Release, Stroke, Terrain, Vector, World, Worm,
};

fn step(world: &mut World, inputs: &[Input], frame: u32) -> Vec<Event> {
    let mut events = Vec::new();
    if frame > 0 {
        world.tick(&mut events);
    }
    inputs
        .iter()
        .filter(|input| input.frame == frame)
        .for_each(|input| world.apply(&input.action, &mut events));
    events
}

fn mirrored_terrain(terrain: &Terrain, flip: impl Fn(Point) -> Point) -> Terrain {
    let mut mirrored = terrain.clone();
    for point in terrain.bounds().points() {
        mirrored.fill(Rect::around(flip(point), 0), terrain.is_land(point));
    }
    mirrored
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn an_animal_is_never_inside_land_and_all_comes_to_rest(terrain in any_terrain(), inputs in any_inputs(), worms in any_worms(), rules in any_rules(), seed: u64) {
        let mut world = World::new(terrain, seed, rules, &worms);
        for frame in 0..2200 {
            step(&mut world, &inputs, frame);
            for animal in world.animals() {
                prop_assert!(Animal::fits_at(world.terrain(), animal.at()), "frame {}: {:?}", frame, animal);
            }
        }
        prop_assert!(world.is_still());
    }

    #[test]
    fn no_move_takes_an_animal_into_a_solid_worm(terrain in any_terrain(), inputs in any_inputs(), seed: u64) {
        let worms: Vec<_> = (1..8).map(|n| Worm::new(Point::new(40 * n, 149), 500)).collect();
        let mut world = World::new(terrain, seed, crate::sim::Rules::Revised, &worms);
        for frame in 0..700 {
            let before = world.clone();
            step(&mut world, &inputs, frame);
            for was in before.animals() {
                let Some(animal) = world.animal(was.id).filter(|_| world.worms() == before.worms()) else { continue };
                prop_assert!(!before.solid_to(was).touches(animal.mask()) || world.terrain().hash() != before.terrain().hash(), "frame {}: {:?}", frame, animal);
            }
        }
    }

    #[test]
    fn left_mirrors_right(terrain in any_terrain(), inputs in any_inputs(), worms in any_worms(), rules in any_rules(), seed: u64) {
        let width = terrain.width();
        let flip = |point: Point| Point::new(width - 1 - point.x, point.y);
        let mirrored_inputs: Vec<_> = inputs.iter().map(|input| Input { frame: input.frame, action: match &input.action {
            Action::Space => Action::Space,
            Action::Paint(stroke) => Action::Paint(Stroke { path: stroke.path.iter().copied().map(flip).collect(), ..*stroke }),
            Action::Release(release) => Action::Release(Release {
                at: flip(release.at),
                facing: release.facing.reversed(),
                velocity: Vector { x: -release.velocity.x, ..release.velocity },
                ..*release
            }),
        }}).collect();
        let mirrored_worms: Vec<_> = worms.iter().map(|worm| Worm::new(flip(worm.at()), worm.hp)).collect();
        let mut mirror = World::new(mirrored_terrain(&terrain, flip), seed, rules, &mirrored_worms);
        let mut world = World::new(terrain, seed, rules, &worms);

        for frame in 0..1500 {
            let pixels = |events: Vec<Event>| events.into_iter().map(|event| event.pixel());
            let ours = step(&mut world, &inputs, frame);
            let theirs = step(&mut mirror, &mirrored_inputs, frame);
            prop_assert!(pixels(ours).map(|pixel| pixel.map(flip)).eq(pixels(theirs)), "frame {}", frame);
            let seen = world.animals().iter().map(|animal| (flip(animal.at()), animal.facing.reversed(), -animal.velocity.x));
            prop_assert!(seen.eq(mirror.animals().iter().map(|animal| (animal.at(), animal.facing, animal.velocity.x))), "frame {}", frame);
        }
        prop_assert_eq!(mirrored_terrain(world.terrain(), flip).hash(), mirror.terrain().hash());
        prop_assert!(world.worms().iter().map(|worm| (flip(worm.at()), worm.hp)).eq(mirror.worms().iter().map(|worm| (worm.at(), worm.hp))));
    }
}

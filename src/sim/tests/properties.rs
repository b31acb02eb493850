//! What holds on any land, for any inputs.

use proptest::prelude::*;

use super::scene::Scene;
use super::{
    any_inputs, any_places, any_rules, any_scheme, any_terrain, any_worms, made_by, seeded,
};
use crate::sim::{
    Action, Animal, Event, Facing, Input, Kind, Point, Rect, Release, Rules, Side, Stroke, Terrain,
    Vector, World, Worm,
};

/// All that a replay holds, but its seed.
#[derive(Clone, Debug)]
struct Play {
    scene: Scene,
    inputs: Vec<Input>,
}

fn any_play(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Play> {
    (any_terrain(), rules, any_scheme(), any_worms(), any_places(), any_places(), any_inputs())
        .prop_map(|(terrain, rules, scheme, worms, mines, drums, inputs)| Play {
            inputs: made_by(inputs, worms.len()),
            scene: Scene {
                terrain,
                kind: Kind::Sheep,
                facing: Facing::Right,
                rules,
                scheme,
                worms,
                mines,
                drums,
            },
        })
}

fn todays_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(&Rules::ALL[..])
}

/// The mask of each worm, mine and drum that is still there, with its list and its index.
fn bodies(world: &World) -> Vec<((u8, usize), Rect)> {
    let worms = world.worms().iter().enumerate().filter(|(_, worm)| !worm.drowned);
    let worms = worms.map(|(index, worm)| ((0, index), worm.mask()));
    let mines = world.mines().map(|(index, mine)| ((1, index), mine.mask()));
    let drums = world.drums().map(|(index, drum)| ((2, index), drum.mask()));
    worms.chain(mines).chain(drums).collect()
}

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
        mirrored.fill(Rect::around(flip(point), 0), terrain.touches_inside(Rect::around(point, 0)));
    }
    mirrored
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn nothing_gets_into_land_and_all_comes_to_rest(play in any_play(any_rules()), seed: u64) {
        let mut world = play.scene.world(seed);
        let is_loose = !world.rules().is_older();
        let mut buried = bodies(&world);
        for frame in 0..4000 {
            // One that starts inside land may stay there, but once it is out it never goes back.
            buried.retain(|body| world.terrain().touches(body.1));
            step(&mut world, &play.inputs, frame);
            for animal in world.animals() {
                prop_assert!(Animal::fits_at(world.terrain(), animal.at()), "frame {}: {:?}", frame, animal);
            }
            for body in bodies(&world).iter().filter(|body| is_loose && !buried.contains(body)) {
                prop_assert!(!world.terrain().touches(body.1), "frame {}: {:?}", frame, body);
            }
            if frame > 400 && world.is_still() {
                break;
            }
        }
        prop_assert!(world.is_still());
        for (_, mine) in world.mines() {
            let mut living = world.worms().iter().filter(|worm| worm.is_alive());
            prop_assert!(!living.any(|worm| mine.has_in_range(worm.point())), "{:?} slept", mine);
        }
        // Nothing that sleeps has lost its ground.
        for (_, mask) in bodies(&world) {
            let below = mask.moved(0, 1);
            prop_assert!(world.terrain().touches(below) || world.drums().any(|(_, drum)| drum.mask().overlaps(below)));
        }
    }

    #[test]
    fn sides_change_no_frame(play in any_play(todays_rules()), seed: u64) {
        let mut sided = play.scene.clone();
        for (worm, side) in sided.worms.iter_mut().zip([Side::Me, Side::Friend]) {
            worm.side = side;
        }
        let mut worlds = [play.scene.world(seed), sided.world(seed)];
        for frame in 0..500 {
            let [ours, theirs] = worlds.each_mut().map(|world| step(world, &play.inputs, frame));
            prop_assert_eq!(ours, theirs);
        }
        prop_assert_eq!(worlds[0].hash(), worlds[1].hash());
    }

    #[test]
    fn no_move_takes_an_animal_into_a_solid_worm(terrain in any_terrain(), inputs in any_inputs(), seed: u64) {
        let worms: Vec<_> = (1..8).map(|n| Worm::new(Point::new(40 * n, 149), 500)).collect();
        let mut world = World::new(terrain, seed, Rules::Revised, &worms);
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
    fn left_mirrors_right(play in any_play(any_rules()), seed: u64) {
        let Play { scene, inputs } = play;
        let width = scene.terrain.width();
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
        let mut world = scene.world(seed);
        let mut mirror = Scene {
            terrain: mirrored_terrain(&scene.terrain, flip),
            worms: scene.worms.iter().map(|worm| worm.moved_to(flip(worm.at()))).collect(),
            mines: scene.mines.iter().copied().map(flip).collect(),
            drums: scene.drums.iter().copied().map(flip).collect(),
            ..scene
        }.world(seed);

        for frame in 0..1500 {
            let pixels = |events: Vec<Event>| events.into_iter().map(|event| event.pixel());
            let ours = step(&mut world, &inputs, frame);
            let theirs = step(&mut mirror, &mirrored_inputs, frame);
            prop_assert!(pixels(ours).map(|pixel| pixel.map(flip)).eq(pixels(theirs)), "frame {}", frame);
            let seen = world.animals().iter().map(|animal| (flip(animal.at()), animal.facing.reversed(), -animal.velocity.x));
            prop_assert!(seen.eq(mirror.animals().iter().map(|animal| (animal.at(), animal.facing, animal.velocity.x))), "frame {}", frame);
            let seen = bodies(&world).into_iter().map(|(body, mask)| (body, flip(mask.centre())));
            prop_assert!(seen.eq(bodies(&mirror).into_iter().map(|(body, mask)| (body, mask.centre()))), "frame {}", frame);
            if frame > 400 && world.is_still() {
                break;
            }
        }
        prop_assert_eq!(mirrored_terrain(world.terrain(), flip).hash(), mirror.terrain().hash());
        prop_assert!(world.worms().iter().map(|worm| (flip(worm.at()), worm.hp)).eq(mirror.worms().iter().map(|worm| (worm.at(), worm.hp))));
    }
}

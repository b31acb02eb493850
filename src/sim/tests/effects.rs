//! Fuses, Space, gas, digging, tambourines, herds, blasts, water and targets.

use super::scene::{Scene, each, is_blast, is_land};
use crate::sim::{
    Action, BlastCause, Border, EventKind, Facing, Fixed, Kind, Point, Refusal, Release, State,
    Stroke, Vector,
};

/// Too low to hop in and too short to leave.
pub fn pen(scene: &Scene) -> Scene {
    scene.land(0..=700, 1..=80).air(100..=140, 1..=10)
}

fn exploded(cause: BlastCause) -> EventKind {
    EventKind::Explode { cause, tambourine: None }
}

#[test]
fn each_fuse_ends_on_its_frame() {
    let fuses = [
        (Kind::Sheep, 1000),
        (Kind::Skunk, 750),
        (Kind::Mole, 500),
        (Kind::OldWoman, 250),
        (Kind::SallyArmy, 500),
    ];
    for (kind, frame) in fuses {
        let blast = pen(&Scene::new(kind, Facing::Right)).release(120, 0).first(is_blast).unwrap();
        assert_eq!((blast.what, blast.frame), (exploded(BlastCause::Fuse), frame));
    }
    let mut skunk = pen(&Scene::new(Kind::Skunk, Facing::Right)).release(120, 0);
    assert_eq!(
        skunk.clone().first(|what| what == EventKind::Gas { pressed: None }).unwrap().frame,
        250
    );
    assert_eq!(skunk.ticks(31).space().finish().world.frame(), 531);
}

#[test]
fn space_goes_to_the_last_animal_that_can_use_it_and_is_otherwise_ignored() {
    let scene = Scene::new(Kind::Sheep, Facing::Right);
    let mut trial = scene.release(20, 0);
    for (kind, along) in [(Kind::Skunk, 300), (Kind::Cow, 500)] {
        trial.apply(&Action::Release(Release::new(kind, scene.point(along, 1), Facing::Right)));
    }
    let pressed =
        [(); 4].map(|()| (trial.space().events.last().unwrap().animal(), trial.count(is_blast)));
    assert_eq!(pressed, [(Some(1), 0), (Some(1), 1), (Some(0), 2), (None, 2)]);
    assert_eq!(trial.events.last().unwrap().what, EventKind::Ignored(Refusal::NobodyUsesSpace));
}

#[test]
fn a_blast_cuts_its_crater_and_its_damage_falls_with_distance() {
    // The sheep's blast is centred 18 px down, where these three stand buried.
    let scene = Scene::new(Kind::Sheep, Facing::Right).worm(300, -17).worm(377, -17).worm(454, -17);
    let mut trial = scene.release(300, 0);
    let world = &trial.space().world;
    assert_eq!(world.worms().iter().map(|worm| 100 - worm.hp).collect::<Vec<_>>(), [75, 37, 0]);
    let is_land = |along| world.terrain().is_land(scene.point(along, -17));
    assert_eq!([226, 227, 373, 374].map(is_land), [true, false, false, true]);
    assert_eq!(
        trial.finish().world.worms()[0].at(),
        scene.point(300, -90),
        "it drops to the crater's floor"
    );
}

#[test]
fn water_stops_the_fuse_and_drowns_worms() {
    let mut trial =
        Scene::new(Kind::Sheep, Facing::Right).air(0..=700, -199..=0).worm(50, 1).release(300, 0);
    trial.finish().space();
    assert_eq!(
        [
            trial.count(|what| what == EventKind::Drown),
            trial.count(|what| matches!(what, EventKind::WormDrowns { worm: 0, .. })),
            trial.count(is_blast)
        ],
        [1, 1, 0]
    );
}

#[test]
fn gas_poisons_a_worm_once() {
    for scene in each([Kind::Skunk]) {
        let mut trial = pen(&scene).worm(120, 1).release(110, 0);
        assert_eq!(trial.ticks(100).world.worms()[0].hp, 100);
        assert_eq!(trial.space().ticks(400).world.worms()[0].hp, 95);
    }
}

#[test]
fn a_mole_digs_a_19_px_tunnel_falls_in_the_open_and_explodes_on_a_worm() {
    for scene in each([Kind::Mole]) {
        let mut trial = scene.air(0..=700, -140..=-100).release(100, 0);
        trial.space().until(|trial| trial.height() <= -80);
        let cut = (0..700)
            .filter(|&along| !trial.world.terrain().is_land(scene.point(along, -60)))
            .count();
        assert!(trial.animal().state == State::Digging && (19..=21).contains(&cut), "{cut}");
        let along = trial.along();
        assert_eq!(trial.finish().count(|what| what == EventKind::Dig), 2);

        let blast = scene.worm(along, -85).release(100, 0).space().first(is_blast).unwrap();
        assert_eq!(blast.what, exploded(BlastCause::Worm));
    }
}

#[test]
fn a_leaping_mole_explodes_on_the_border_and_a_border_gives_walk_mode() {
    let mut scene = Scene::new(Kind::Mole, Facing::Right).land(0..=700, 0..=352);
    scene.terrain.border = Border::Cavern;
    let mut trial = scene.drop(100, 353, Vector::ZERO, 0);
    assert!(trial.world.solid_to(trial.animal()).in_walk_mode());
    assert_eq!(trial.space().first(is_blast).unwrap().what, exploded(BlastCause::Wall));
}

#[test]
fn a_sally_army_bursts_into_five_tambourines() {
    let mut trial = Scene::new(Kind::SallyArmy, Facing::Right).release(350, 0);
    assert_eq!(trial.space().world.tambourines().len(), 5);
    assert_eq!(
        trial.finish().count(|what| matches!(what, EventKind::Explode { tambourine: Some(_), .. })),
        5
    );
}

#[test]
fn cows_come_25_frames_apart_and_explode_on_a_worm() {
    let scene = Scene::new(Kind::Cow, Facing::Right).worm(400, 1);
    let mut trial = scene.start(
        Release { herd: 3, ..Release::new(Kind::Cow, scene.point(100, 1), Facing::Right) },
        0,
    );
    assert_eq!(trial.first(is_blast).unwrap().what, exploded(BlastCause::Worm));
    let releases = trial
        .events
        .iter()
        .filter(|event| event.what == EventKind::Release)
        .map(|event| (event.frame, event.animal()));
    assert_eq!(releases.collect::<Vec<_>>(), [(0, Some(0)), (25, Some(1)), (50, Some(2))]);
}

#[test]
fn flight_follows_gravity_up_to_the_cap() {
    let scene = Scene::new(Kind::Sheep, Facing::Right);
    assert_eq!(
        scene.drop(100, 300, Vector::ZERO, 0).ticks(10).animal().velocity.y,
        Fixed(10 * 0x3D70)
    );
    let mut hurled =
        scene.drop(100, 300, Vector { x: Fixed::whole(-9000), y: Fixed::whole(9000) }, 0);
    assert_eq!(
        hurled.ticks(1).animal().velocity,
        Vector { x: Fixed::whole(-32), y: Fixed::whole(32) }
    );
    let mut on_a_thread = scene.air(0..=700, -199..=-1).drop(
        100,
        300,
        Vector { x: Fixed::ZERO, y: Fixed::whole(32) },
        0,
    );
    assert!(on_a_thread.first(is_land).is_some(), "top speed doesn't pass through one pixel");
}

#[test]
fn impossible_inputs_are_ignored_and_change_nothing() {
    let scene = Scene::new(Kind::Sheep, Facing::Right);
    let mut trial = scene.release(100, 0);
    let before = trial.world.hash();
    let buried = scene.point(200, 0);
    trial.apply(&Action::Release(Release::new(Kind::Mole, buried, Facing::Left)));
    trial.apply(&Action::Paint(Stroke {
        land: true,
        size_px: 1,
        path: vec![scene.point(0, 3), scene.point(150, 3)],
    }));
    let refusals =
        [Refusal::InsideLand { kind: Kind::Mole, at: buried }, Refusal::WouldBury { animal: 0 }];
    assert_eq!(
        (trial.events[1].what, trial.events[2].what, trial.world.hash()),
        (EventKind::Ignored(refusals[0]), EventKind::Ignored(refusals[1]), before)
    );

    (0..1000).for_each(|_| {
        _ = trial.apply(&Action::Release(Release::new(Kind::Cow, Point::new(9, 9), Facing::Left)))
    });
    assert_eq!(
        (trial.world.animals().len(), trial.events.last().unwrap().what),
        (1000, EventKind::Ignored(Refusal::Crowded { limit: 1000 }))
    );
}

#[test]
fn an_animal_whose_ground_is_rubbed_out_falls_from_rest() {
    let scene = Scene::new(Kind::Sheep, Facing::Right);
    let mut trial = scene.release(100, 0);
    trial
        .apply(&Action::Paint(Stroke { land: false, size_px: 19, path: vec![scene.point(100, 0)] }))
        .ticks(1);
    assert_eq!(
        (trial.events.last().unwrap().what, trial.animal().velocity),
        (EventKind::Fall { roof: None }, Vector::ZERO)
    );
}

#[test]
fn one_animals_space_does_not_change_anothers_luck() {
    let scene =
        Scene::new(Kind::Sheep, Facing::Right).land(200..=210, 1..=300).land(0..=10, 1..=300);
    let mut plain = scene.release(100, 5);
    plain.apply(&Action::Release(Release::new(Kind::Skunk, scene.point(600, 1), Facing::Left)));
    let mut pressed = plain.clone();
    assert_eq!(pressed.ticks(7).space().ticks(393).animal(), plain.ticks(400).animal());
}

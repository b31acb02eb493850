//! Where the game differs from the first rules, each beside what those rules do. Claims 12 and 13
//! have the rest.

use super::effects::pen;
use super::scene::{HOPPERS, OTHERS, Scene, Trial, each, is_blast, is_hop, is_land, is_turn};
use crate::sim::{
    Action, BlastCause, EventKind, Fixed, Heading, HopCause, Kind, Release, Rules, State,
    TurnCause, Vector, Worm,
};

/// Whether the scene follows the game where the article is silent.
fn follows_the_game(scene: &Scene) -> bool {
    scene.rules != Rules::OldArticle
}

/// Thrown backward, with its fuse about to end.
fn backward_at_the_fuse(scene: &Scene, vy: i32) -> Trial {
    let mut trial = scene.drop(300, 100, Vector { x: -Fixed::ONE, y: Fixed::whole(vy) }, 0);
    trial.world.set_fuse(0, 2);
    trial.ticks(1);
    trial
}

#[test]
fn a_moles_first_fuse_does_exactly_what_space_would() {
    for scene in each([Kind::Mole]) {
        let mut trial = pen(&scene).release(120, 0);
        let event = trial.first(|what| is_blast(what) || matches!(what, EventKind::Leap { .. }));
        let (what, frame) = event.map(|event| (event.what, event.frame)).unwrap();
        assert_eq!(
            (what == EventKind::Leap { pressed: None }, frame),
            (follows_the_game(&scene), 500)
        );
        if follows_the_game(&scene) {
            let mut by_fuse = backward_at_the_fuse(&scene, -3);
            let mut by_space = by_fuse.clone();
            by_space.world.set_fuse(0, 9);
            assert_eq!(by_fuse.ticks(1).world.hash(), by_space.ticks(1).space().world.hash());
            assert_eq!(by_fuse.count(is_turn(TurnCause::Fuse)), 1);
        }
    }
}

#[test]
fn the_fuse_reverses_a_skunk_that_moves_backward() {
    for scene in each([Kind::Skunk]) {
        for (vy, heading) in [(-3, Heading::BackwardRising), (3, Heading::BackwardFalling)] {
            let mut trial = backward_at_the_fuse(&scene, vy);
            assert_eq!(trial.animal().heading(), heading);
            assert!(trial.ticks(1).animal().triggered);
            assert_eq!(trial.animal().facing != scene.facing, scene.rules.is_revised());
        }
    }
}

#[test]
fn probes_see_a_living_worm() {
    for scene in each(HOPPERS) {
        let mut trial = scene.worm(204, 1).release(100, 0);
        trial.reaches(160);
        let hop = trial.events.iter().find(|event| is_hop(event.what));
        assert_eq!(
            hop.map(|hop| (hop.worm, hop.pixel())),
            follows_the_game(&scene).then_some((Some(0), Some(scene.point(200, 9))))
        );

        let overhead = scene.pixel(104, 44).worm(100, 45).release(100, 0);
        assert_eq!(
            overhead.world.solid_to(overhead.animal()).in_walk_mode(),
            follows_the_game(&scene)
        );

        let mut dead = scene.clone();
        dead.worms.push(Worm::new(scene.point(204, 1), 0));
        let mut trial = dead.release(100, 0);
        assert!(trial.reaches(220) && trial.count(is_hop) == 0);
    }
}

#[test]
fn a_worm_stops_walkers_and_fliers_but_a_cow_explodes_on_it() {
    for scene in each(OTHERS) {
        let wormed = scene.worm(204, 1);
        let mut trial = wormed.release(180, 0);
        let passed = trial.reaches(220);
        if scene.kind == Kind::Cow {
            let blast = EventKind::Explode { cause: BlastCause::Worm, tambourine: None };
            assert_eq!(trial.first(is_blast).unwrap().what, blast);
            continue;
        }
        assert_eq!(passed, !follows_the_game(&scene));
        assert_eq!(trial.events.last().unwrap().worm, follows_the_game(&scene).then_some(0));

        let mut dropped = wormed.drop(204, 60, Vector::ZERO, 0);
        dropped.first(is_land);
        assert_eq!(dropped.height(), if follows_the_game(&scene) { 16 } else { 0 });
    }
}

#[test]
fn an_animal_inside_a_worm_passes_through_it_until_it_is_clear() {
    for scene in each([Kind::Sheep]).filter(follows_the_game) {
        let mut trial = scene.roofed().worm(104, 1).land(130..=140, 1..=30).release(98, 0);
        assert!(trial.reaches(120));
        trial.until(|trial| trial.count(is_turn(TurnCause::Wall)) == 2);
        assert_eq!(trial.events.last().unwrap().worm, Some(0), "on its way back");
    }
}

#[test]
fn an_animal_on_a_worm_hops_off_it_or_falls_when_it_dies() {
    for mut scene in each([Kind::OldWoman]).filter(follows_the_game) {
        scene.worms.push(Worm::new(scene.point(100, 1), 1));
        let mut trial = scene.drop(100, 17, Vector::ZERO, 0);
        assert_eq!(trial.animal().state, State::Walking);
        assert_eq!(trial.clone().first_hop().cause, HopCause::Edge);
        let skunk = Release::new(Kind::Skunk, scene.point(145, 1), scene.facing);
        trial.apply(&Action::Release(skunk)).space().space().ticks(1);
        assert_eq!(trial.events.last().unwrap().what, EventKind::Fall { roof: None });
    }
}

#[test]
fn each_skunk_poisons_once_and_leaves_the_last_hp() {
    for scene in each([Kind::Skunk]) {
        let hp_after = |hp: u32| {
            let mut pen = pen(&scene);
            pen.worms.push(Worm::new(scene.point(120, 1), hp));
            let mut trial = pen.release(110, 0);
            let second = Release::new(Kind::Skunk, scene.point(130, 1), scene.facing);
            trial.space().apply(&Action::Release(second)).space().ticks(400).world.worms()[0].hp
        };
        assert_eq!(
            [100, 8, 3].map(hp_after),
            if follows_the_game(&scene) { [90, 1, 1] } else { [95, 3, 0] }
        );
    }
}

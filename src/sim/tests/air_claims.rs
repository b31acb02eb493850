//! The claims about bounces and the two reversals.

use super::scene::{Scene, Trial, each, is_bounce, is_hop, is_land, is_turn};
use crate::sim::{EventKind, Fixed, Heading, Kind, TurnCause, Vector};

/// Whatever the kind and its luck, the hop off this ledge hits the wall.
fn ledge_and_wall(scene: &Scene) -> Scene {
    scene.air(201..=700, -60..=0).land(214..=260, -60..=300).land(0..=700, -199..=-61)
}

/// Just after the bounce of a hop, still facing the wall.
fn bounced(scene: &Scene) -> Trial {
    let mut trial = scene.land(200..=220, 1..=200).release(179, 0);
    trial.first(is_bounce).unwrap();
    assert_eq!(
        (trial.animal().facing, trial.animal().heading()),
        (scene.facing, Heading::BackwardRising)
    );
    trial
}

#[test]
fn claim_12_a_bounce_and_the_landing_after_it_each_turn_1_in_16_but_never_before_a_hop() {
    const SEEDS: u64 = 1600;
    for scene in each(Kind::ALL).filter(|scene| !scene.rules.is_revised()) {
        let walled = ledge_and_wall(&scene);
        let mut bounces = 0;
        let mut landings = 0;
        let mut bounce_turns = 0;
        let mut landing_turns = 0;
        for seed in 0..SEEDS {
            let mut trial = walled.release(202, seed);
            trial.first(is_land).unwrap();
            assert!(trial.count(is_hop) == 1);
            bounces += trial.count(is_bounce);
            landings += trial.count(is_bounce).min(1);
            bounce_turns += trial.count(is_turn(TurnCause::Bounce));
            landing_turns += trial.count(is_turn(TurnCause::Landing));
        }
        assert_eq!(landings, SEEDS as usize);
        for share in [bounce_turns * 10_000 / bounces, landing_turns * 10_000 / landings] {
            // Three standard deviations either side of 6.25%.
            assert!((445..=805).contains(&share), "{:?}: {share} in 10,000", scene.kind);
        }

        for seed in 0..200 {
            let mut thrown =
                walled.drop(205, 40, Vector { x: Fixed::whole(3), y: Fixed::ZERO }, seed);
            thrown.first(is_land).unwrap();
            assert!(
                thrown.count(is_bounce) > 0
                    && thrown.count(|what| matches!(what, EventKind::Turn { .. })) == 0
            );
        }
    }
}

#[test]
fn claim_12_revised_only_a_wall_hit_backward_turns_1_in_16_hop_or_no_hop() {
    const SEEDS: u64 = 1600;
    let is_any_turn = |what| matches!(what, EventKind::Turn { .. });
    for scene in each(Kind::ALL).filter(|scene| scene.rules.is_revised()) {
        let walled = scene.land(90..=99, 1..=300);
        let mut turns = 0;
        for seed in 0..SEEDS {
            let mut thrown =
                walled.drop(110, 40, Vector { x: Fixed::whole(-3), y: Fixed::ZERO }, seed);
            thrown.first(is_land).unwrap();
            let turned = thrown.count(is_turn(TurnCause::Bounce));
            assert_eq!((thrown.count(is_bounce), thrown.count(is_any_turn)), (1, turned));
            assert_eq!(thrown.animal().facing != scene.facing, turned == 1);
            turns += turned;
        }
        assert!((71..=129).contains(&turns), "{:?}: {turns} in {SEEDS}", scene.kind);

        let ledge = scene.air(201..=700, -3..=0).land(212..=260, -60..=300);
        for seed in 0..200 {
            let mut forward = ledge.release(202, seed);
            forward.first(is_land).unwrap();
            assert_eq!([is_hop, is_bounce, is_any_turn].map(|what| forward.count(what)), [1, 1, 0]);
        }
    }
}

#[test]
fn claim_13_space_turns_a_skunk_that_is_falling_backward_at_once() {
    for scene in each([Kind::Skunk]) {
        let mut trial = bounced(&scene);
        let turns_rising = trial.clone().space().animal().facing != scene.facing;
        assert_eq!(turns_rising, scene.rules.is_revised());
        let before = trial.until(|trial| trial.animal().velocity.y > Fixed::ZERO).animal().clone();
        let after = trial.space().animal();
        assert_eq!(
            (after.facing, after.velocity, after.position),
            (scene.facing.reversed(), before.velocity, before.position)
        );
        assert!(after.triggered);

        let mut forward = scene.drop(100, 90, Vector { x: Fixed::ONE, y: Fixed::ONE }, 0);
        assert_eq!(forward.ticks(2).space().animal().facing, scene.facing);
    }
}

#[test]
fn claim_14_space_launches_a_mole_that_is_moving_backward_backward() {
    for scene in each([Kind::Mole]) {
        let leap = |trial: &mut Trial| {
            (trial.space().animal().facing, trial.animal().velocity.x * scene.facing > Fixed::ZERO)
        };
        let mut falling = bounced(&scene);
        falling.until(|trial| trial.animal().heading() == Heading::BackwardFalling);
        assert_eq!(leap(&mut bounced(&scene)), (scene.facing.reversed(), false));
        assert_eq!(leap(&mut falling), (scene.facing.reversed(), false));
        assert_eq!(leap(scene.release(100, 0).ticks(3)), (scene.facing, true));
    }
}

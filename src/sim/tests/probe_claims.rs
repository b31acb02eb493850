//! The claims about probes and walk mode.

use super::scene::{HOPPERS, OTHERS, Scene, each, is_hop, is_land, is_turn};
use crate::sim::{EventKind, HopCause, Kind, State, TurnCause, Vector};

/// At 2 px a frame an animal may pass the exact distance by one.
fn distances(scene: &Scene, exact: i32) -> [i32; 2] {
    if scene.kind == Kind::Mole { [exact; 2] } else { [exact - 1, exact] }
}

fn assert_hop_before(scene: &Scene, cause: HopCause, height: i32, exact: i32) {
    let hops = [100, 101].map(|start| scene.release(start, 0).first_hop());
    assert!(
        hops.iter().all(|hop| (hop.cause, hop.pixel) == (cause, Some(scene.point(200, height)))),
        "{hops:?}"
    );
    let mut found = hops.map(|hop| hop.before(200));
    found.sort_unstable();
    assert_eq!(found, distances(scene, exact));
}

#[test]
fn claim_01_a_pixel_at_height_1_to_5_causes_a_hop_20_px_before_it() {
    for scene in each(HOPPERS) {
        (1..=5).for_each(|height| {
            assert_hop_before(&scene.pixel(200, height), HopCause::Near, height, 20)
        });
    }
}

#[test]
fn claim_02_hoppers_walk_under_a_pixel_at_height_6_to_8() {
    for scene in each(HOPPERS) {
        for height in [6, 7, 8, 14] {
            let mut trial = scene.pixel(200, height).release(100, 0);
            assert!(trial.reaches(230) && trial.count(is_hop) == 0, "height {height}");
        }
    }
}

#[test]
fn claim_03_a_pixel_at_height_9_to_13_causes_a_hop_50_px_before_it() {
    for scene in each(HOPPERS) {
        (9..=13).for_each(|height| {
            assert_hop_before(&scene.pixel(200, height), HopCause::Far, height, 50)
        });
        assert_hop_before(&scene.land(200..=200, 1..=13), HopCause::Far, 9, 50);
    }
}

#[test]
fn claim_06_one_pixel_at_height_49_to_53_over_the_mask_gives_walk_mode() {
    for scene in each(HOPPERS) {
        for (along, height) in
            (96..=104).flat_map(|along| (48..=54).map(move |height| (along, height)))
        {
            let trial = scene.pixel(along, height).release(100, 0);
            let expected = (97..=103).contains(&along) && (49..=53).contains(&height);
            assert_eq!(
                trial.world.solid_to(trial.animal()).in_walk_mode(),
                expected,
                "{along}, {height}"
            );
            assert_eq!(
                trial
                    .count(|what| what
                        == EventKind::WalkMode { roof: Some(scene.point(along, height)) }),
                usize::from(expected)
            );
        }
    }
}

#[test]
fn claim_07_in_walk_mode_hoppers_climb_turn_and_walk_off_cliffs_but_never_hop() {
    for scene in each(HOPPERS) {
        let mut trial = scene
            .roofed()
            .land(140..=180, 1..=4)
            .land(170..=180, 1..=30)
            .air(0..=80, -150..=0)
            .release(100, 0);
        trial.first(is_turn(TurnCause::Wall)).unwrap();
        assert_eq!(trial.height(), 4);
        trial.until(|trial| trial.along() < 80 && trial.animal().state == State::Flying);
        assert!(matches!(trial.events.last().unwrap().what, EventKind::Fall { roof: Some(_) }));
        assert_eq!((trial.count(is_hop), trial.animal().velocity), (0, Vector::ZERO));
    }
}

#[test]
fn claim_08_the_others_have_no_walk_mode_and_no_probes() {
    for scene in each(OTHERS) {
        let mut probed = scene.pixel(160, 2).pixel(170, 11).release(100, 0);
        assert!(probed.reaches(200) && probed.count(is_hop) == 0);
        let mut roofed = scene.roofed().air(150..=700, -100..=0).release(100, 0);
        assert_eq!(roofed.first_hop().cause, HopCause::Edge);
        assert_eq!(roofed.count(|what| matches!(what, EventKind::WalkMode { .. })), 0);
    }
}

#[test]
fn claim_09_a_roof_pixel_2_px_past_a_cliff_always_stops_the_hop_1_px_sometimes_and_over_it_never() {
    for scene in each([Kind::Sheep]) {
        let falls = |past: i32| {
            let cliff = scene.air(201..=700, -199..=0).pixel(200 + past, 51);
            (100..110).filter(|&start| cliff.release(start, 0).finish().count(is_hop) == 0).count()
        };
        assert_eq!([2, 1, 0].map(falls), [10, 5, 0]);
    }
}

#[test]
fn claim_10_on_leaving_a_roof_a_hop_starts_up_to_7_px_closer() {
    for scene in each(HOPPERS) {
        let closer = |roof_end: i32, start: i32| {
            let mut trial = scene.pixel(200, 3).land(0..=roof_end, 51..=51).release(start, 0);
            trial.reaches(196);
            (trial.count(is_hop) > 0).then(|| 20 - trial.first_hop().before(200))
        };
        let hops = (160..196)
            .flat_map(|roof_end| [100, 101].map(|start| closer(roof_end, start)))
            .flatten();
        // Six with the probe's last column on the pixel; a seventh would need it to have passed.
        assert_eq!(hops.max(), Some(6));
    }
}

#[test]
fn claim_11_landing_close_to_a_wall_they_walk_into_it_and_turn_and_hop_in_one_frame() {
    for scene in each(HOPPERS) {
        let lowest = scene.kind.highest_step_px() + 1;
        for (thickness, height) in [(1, lowest), (60, lowest), (1, 80), (60, 80)] {
            let walled = scene.land(200..=199 + thickness, 1..=height);
            for rear_distance in 8..=20 {
                let mut trial = walled.drop(200 - rear_distance + 3, 20, Vector::ZERO, 0);
                let turn = trial.first(is_turn(TurnCause::Wall)).unwrap();
                let hop = trial.first_hop();
                assert_eq!(
                    (hop.cause, hop.frame, trial.count(is_land)),
                    (HopCause::Wall, turn.frame, 1),
                    "{rear_distance}"
                );
            }
            let further = walled.drop(200 - 23 + 3, 20, Vector::ZERO, 0).first_hop();
            assert!(matches!(further.cause, HopCause::Near | HopCause::Far), "{further:?}");
        }
    }
}

#[test]
fn claim_21_after_stepping_up_4_px_they_hop_at_once_and_not_before_if_released_close() {
    for scene in each(HOPPERS) {
        for start in 183..=196 {
            let mut trial = scene.land(200..=400, 1..=4).release(start, 0);
            assert_eq!(
                (trial.first_hop().cause, trial.height()),
                (HopCause::Climb, 4),
                "from {start}"
            );
        }
        assert_eq!(scene.land(200..=400, 1..=4).release(100, 0).first_hop().cause, HopCause::Near);
    }
}

//! The claims about steps, drops and gaps.

use super::scene::{HOPPERS, OTHERS, Scene, Trial, each, is_blast, is_hop, is_land, is_turn};
use crate::sim::{BlastCause, EventKind, HopCause, Kind, State, TurnCause};

/// What a wall does to this kind.
pub fn is_stopped(trial: &Trial) -> bool {
    trial.count(is_turn(TurnCause::Wall))
        + trial.count(|what| matches!(what, EventKind::Explode { cause: BlastCause::Wall, .. }))
        > 0
}

#[test]
fn claim_04_a_drop_of_1_to_3_px_is_walked_and_4_is_hopped_once_the_mask_is_clear() {
    for scene in each(Kind::ALL) {
        let lowered = |drop: i32| scene.air(201..=700, 1 - drop..=0).release(150, 0);
        for drop in 1..=3 {
            let mut trial = lowered(drop);
            assert!(trial.reaches(220));
            assert_eq!((trial.count(is_hop), trial.height()), (0, -drop));
        }
        for drop in [4, 5, 50] {
            let hop = lowered(drop).first_hop();
            assert!(
                hop.cause == HopCause::Edge && (201..=202).contains(&(hop.along - 3)),
                "{hop:?}"
            );
        }
    }
}

#[test]
fn claim_05_downhill_they_hop_when_one_frames_drop_is_too_large() {
    let walks_down = |scene: &Scene, slope: i32, roofed: bool| {
        let mut hill = scene.clone();
        for step in 1..=20 {
            hill = hill.air(200 + step..=700, 1 - slope * step..=0);
        }
        for along in (150..=240).filter(|_| roofed) {
            let floor = -slope * (along - 203).clamp(0, 20);
            hill = hill.land(along..=along, floor + 46..=floor + 58);
        }
        let mut trial = hill.release(180, 0);
        trial
            .until(|trial| trial.along() >= 230 || trial.animal().state != State::Walking)
            .animal()
            .state
            == State::Walking
    };
    for scene in each(Kind::ALL) {
        let steepest =
            if matches!(scene.kind, Kind::Sheep | Kind::Skunk | Kind::Cow) { 1 } else { 3 };
        assert!(
            walks_down(&scene, steepest, false) && !walks_down(&scene, steepest + 1, false),
            "{:?}",
            scene.kind
        );
    }
    for scene in each([Kind::Mole]) {
        assert!(walks_down(&scene, 7, true) && !walks_down(&scene, 8, true));
    }
}

#[test]
fn claim_15_in_walk_mode_any_gap_up_to_6_px_is_crossed_and_7_half_the_time() {
    for scene in each(HOPPERS) {
        let crossings = |width: i32| {
            let gap = scene.roofed().air(200..=199 + width, -199..=0);
            (100..110).filter(|&start| gap.release(start, 0).reaches(220)).count()
        };
        assert_eq!(
            [1, 5, 6, 7, 8].map(crossings),
            [10, 10, 10, if scene.kind == Kind::Mole { 0 } else { 5 }, 0]
        );
    }
}

#[test]
fn claim_16_outside_walk_mode_hoppers_clear_a_gap_7_or_8_px_wide_and_4_deep() {
    for scene in each(HOPPERS) {
        for (width, seed) in
            [7, 8].into_iter().flat_map(|width| (0..20).map(move |seed| (width, seed)))
        {
            let mut trial = scene.air(200..=199 + width, -3..=0).release(150 + seed, seed as u64);
            assert!(trial.reaches(230));
            assert!(trial.events.iter().all(|event| event.actor.unwrap().at.y < super::GROUND));
        }
    }
}

#[test]
fn claim_17_the_others_always_clear_12_px_less_often_from_13_and_never_19() {
    for scene in each(OTHERS) {
        let cleared = |width: i32| {
            let gap = scene.air(200..=199 + width, -60..=0);
            let clears = |&seed: &u64| {
                let mut trial = gap.release(190 + seed as i32 % 2, seed);
                trial.first(is_land);
                trial.height() == 0
            };
            (0..400).filter(clears).count()
        };
        let counts: Vec<_> = (12..=19).map(cleared).collect();
        assert!(
            counts[0] == 400
                && counts[1] < 400
                && counts[7] == 0
                && counts.is_sorted_by(|a, b| a >= b),
            "{counts:?}"
        );
        assert!(counts[if scene.kind == Kind::Cow { 18 } else { 16 } - 12] > 0, "{counts:?}");
    }
}

#[test]
fn claim_18_they_step_up_4_px_and_are_stopped_by_5_and_the_mole_8_and_9() {
    for scene in each(Kind::ALL) {
        let highest = if scene.kind == Kind::Mole { 8 } else { 4 };
        let [mut low, mut high] = [highest, highest + 1]
            .map(|height| scene.roofed().land(200..=300, 1..=height).release(150, 0));
        assert!(low.reaches(220) && low.height() == highest && !is_stopped(&low));
        assert!(!high.reaches(220) && is_stopped(&high));
    }
}

#[test]
fn claim_22_a_ceiling_with_no_room_for_the_mask_turns_a_climber_and_explodes_a_cow() {
    for scene in each(Kind::ALL) {
        let step_under = |ceiling: i32| {
            scene.land(200..=300, 1..=2).land(150..=300, ceiling..=70).release(170, 0)
        };
        assert!(step_under(8).reaches(220));
        let mut cramped = step_under(7);
        assert!(!cramped.reaches(220) && is_stopped(&cramped));
        assert_eq!(cramped.count(is_blast), usize::from(scene.kind == Kind::Cow));
    }
}

#[test]
fn claim_23_the_mole_alone_climbs_through_thin_walls_again_and_again() {
    for scene in each(Kind::ALL) {
        // Shelves 1 px thick and 7 apart, each of the lowest five with a pebble further on.
        let shelves =
            (1..=12).fold(scene.clone(), |scene, shelf| scene.land(0..=700, 7 * shelf..=7 * shelf));
        let pebbles = (0..5).fold(shelves, |scene, shelf| {
            scene.land(200 + 20 * shelf..=200 + 20 * shelf, 7 * shelf + 1..=7 * shelf + 2)
        });
        let mut trial = pebbles.release(180, 0);
        if scene.kind == Kind::Mole {
            assert!(trial.reaches(320) && trial.height() == 35);
            assert_eq!(trial.world.terrain().hash(), pebbles.terrain.hash());
            let passed =
                trial.events.iter().filter(|it| matches!(it.what, EventKind::Through { .. }));
            let heights: Vec<_> = passed.map(|it| super::GROUND - it.pixel().unwrap().y).collect();
            assert_eq!(heights, [7, 14, 21, 28, 35]);
        } else {
            assert!(!trial.reaches(200) && is_stopped(&trial));
        }
    }
}

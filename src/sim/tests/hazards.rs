//! Mines and drums.

use super::scene::{Scene, Trial, is_blast, is_hop, is_turn};
use super::throws::both_ways;
use crate::sim::{
    Action, BlastCause, EventKind, HazardKind, Kind, MineFuse, Stroke, TurnCause, Vector,
};

/// The frame and the index of each such blast.
fn blasts(trial: &Trial, wanted: HazardKind) -> Vec<(u32, usize)> {
    let blasts = trial.events.iter().filter_map(|event| match event.what {
        EventKind::HazardExplodes { kind, index, .. } if kind == wanted => {
            Some((event.frame, index))
        }
        _ => None,
    });
    blasts.collect()
}

#[test]
fn a_living_worm_within_48_lights_a_mine_which_does_50_after_its_fuse() {
    for scene in both_ways(Kind::Sheep) {
        // The worm's point is 4 px above the mine's.
        assert!(scene.mine(300, 1).worm(345, 1).idle().world.is_still());
        let mut near = scene.mine(300, 1).worm(344, 1);
        let mut trial = near.idle();
        trial.finish();
        let at = scene.point(300, 1);
        assert_eq!(
            trial.events[0].what,
            EventKind::MineLit { mine: 0, worm: 0, at, fuse_frames: 150 }
        );
        assert_eq!(blasts(&trial, HazardKind::Mine), [(151, 0)]);
        assert_eq!(trial.events[2].harm(), Some((0, 26)));
        let is_land = |along| trial.world.terrain().is_land(scene.point(along, -13));
        assert_eq!([251, 252, 348, 349].map(is_land), [true, false, false, true]);
        assert_eq!(trial.world.mines().count(), 0);

        near.scheme.mine_fuse = MineFuse::Seconds(0);
        assert_eq!(blasts(near.idle().finish(), HazardKind::Mine), [(1, 0)]);
        near.worms[0].hp = 0;
        assert!(near.idle().world.is_still());
    }
}

#[test]
fn a_random_fuse_is_each_mines_own_from_0_to_3_seconds() {
    let mut scene = both_ways(Kind::Sheep)[0].mine(300, 1).mine(300, 1).worm(310, 1);
    scene.scheme.mine_fuse = MineFuse::Random;
    let fuses = |seed| {
        let mut world = scene.world(seed);
        let mut events = Vec::new();
        world.tick(&mut events);
        [0, 1].map(|mine| match events[mine].what {
            EventKind::MineLit { fuse_frames, .. } => fuse_frames,
            other => panic!("{other:?}"),
        })
    };
    let drawn: Vec<_> = (0..600).map(fuses).collect();
    let first = || drawn.iter().map(|fuses| fuses[0]);
    assert_eq!((first().min(), first().max()), (Some(0), Some(150)));
    assert!(drawn.iter().filter(|[a, b]| a == b).count() < 15);
}

#[test]
fn animals_pass_through_a_mine_and_a_blast_throws_it_unlit_to_bounce() {
    for mut scene in both_ways(Kind::Sheep) {
        scene.scheme.hard_land = true;
        let mut walker = scene.mine(200, 1).release(100, 0);
        assert!(walker.reaches(250) && walker.count(is_hop) == 0);

        let mut trial = scene.mine(110, 1).land(690..=699, 1..=399).release(100, 0);
        trial.space();
        let mut rebounds = 0;
        let rising = |trial: &Trial| trial.world.mines().next().unwrap().1.velocity().y.0 < 0;
        while !trial.world.is_still() {
            let was_rising = rising(&trial);
            rebounds += usize::from(rising(trial.ticks(1)) && !was_rising);
        }
        let (_, mine) = trial.world.mines().next().unwrap();
        assert!(rebounds >= 3 && mine.explodes_at.is_none(), "{rebounds} {mine:?}");
    }
}

#[test]
fn a_thrown_worm_lights_the_mine_that_it_passes() {
    for mut scene in both_ways(Kind::Sheep) {
        scene.scheme.hard_land = true;
        let mut trial = scene.worm(200, 1).mine(330, 1).release(100, 0);
        assert_eq!(blasts(trial.space().finish(), HazardKind::Mine).len(), 1);
    }
}

#[test]
fn drums_chain_a_frame_apart_as_far_as_a_blast_does_1_hp() {
    for scene in both_ways(Kind::Skunk) {
        let drums = scene.drum(130, 1).drum(231, 1).drum(332, 1).drum(434, 1);
        let mut trial = drums.release(100, 0);
        trial.ticks(1).space().space().finish();
        assert_eq!(blasts(&trial, HazardKind::Drum), [(2, 0), (3, 1), (4, 2)]);
        assert_eq!(trial.world.drums().map(|(index, _)| index).collect::<Vec<_>>(), [3]);
    }
}

#[test]
fn a_drum_stops_animals_and_their_probes_and_a_leaping_mole_explodes_on_it() {
    for scene in both_ways(Kind::OldWoman) {
        let turn = scene.drum(150, 1).release(100, 0).first(is_turn(TurnCause::Wall)).unwrap();
        assert_eq!((turn.drum, scene.along(turn.pixel().unwrap().x)), (Some(0), 140));
    }
    for scene in both_ways(Kind::Mole) {
        let hop = scene.drum(200, 1).release(100, 0).first(is_hop).unwrap();
        assert_eq!((hop.drum, hop.pixel()), (Some(0), Some(scene.point(190, 9))));

        let mut trial = scene.drum(175, 1).release(100, 0);
        let blast = trial.space().first(is_blast).unwrap();
        assert_eq!(blast.what, EventKind::Explode { cause: BlastCause::Wall, tambourine: None });
        assert_eq!(blasts(trial.finish(), HazardKind::Drum), [(blast.frame + 1, 0)]);
    }
}

#[test]
fn a_worm_stands_on_a_drum_and_goes_down_with_it() {
    for scene in both_ways(Kind::Sheep) {
        let stacked: Scene = scene.air(0..=700, -199..=-1).drum(200, 1).worm(200, 28);
        let mut trial = stacked.idle();
        assert!(trial.world.is_still());
        let path = vec![scene.point(170, 0), scene.point(230, 0)];
        trial.apply(&Action::Paint(Stroke { land: false, size_px: 1, path })).finish();
        let ends: Vec<_> = trial.events[1..].iter().map(|event| event.what).collect();
        assert!(
            matches!(ends[..], [EventKind::HazardSinks { .. }, EventKind::WormDrowns { .. }]),
            "{ends:?}"
        );
    }
}

#[test]
fn what_rests_is_no_work_for_a_tick() {
    let scene = both_ways(Kind::Sheep)[0].worm(400, 1).mine(500, 1).drum(600, 1);
    let mut trial = scene.drop(100, 50, Vector::ZERO, 0);
    let before = trial.world.clone();
    let after = &trial.ticks(30).world;
    assert_eq!((before.bodies_awake(), after.bodies_awake()), (0, 0));
    assert_eq!(after.unshared_bytes(&before), before.unshared_bytes(&before));
}

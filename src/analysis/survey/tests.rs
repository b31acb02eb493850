use proptest::prelude::*;

use super::places::{Thinned, strips};
use super::*;
use crate::analysis::footing::is_footing;
use crate::job::Progress;
use crate::replay::{MapSource, Replay, Run};
use crate::sim::tests::{any_rules, any_terrain, seeded};
use crate::sim::{
    Action, Event, EventKind, Facing, HopCause, Input, Kind, Point, Rect, Release, Rules, Side,
    Terrain, Worm,
};

const EVERYWHERE: Rect = Rect::around(Point::new(0, 0), 100_000);

fn replay_on(terrain: Terrain, rules: Rules) -> Replay {
    Replay { rules, ..Replay::new(MapSource::Packed("test".into()), terrain, 0) }
}

/// The events of a replay with that one release, as `log` has them.
fn plain_run(scene: &Replay, release: Release, seed: u64) -> Vec<Event> {
    let inputs = vec![Input { frame: 0, action: Action::Release(release) }].into();
    let mut all = Vec::new();
    Run::watch(&Replay { inputs, ..scene.clone() }, seed, |_, events| all.extend(events));
    all
}

fn any_facing() -> impl Strategy<Value = Facing> {
    prop::sample::select(&[Facing::Left, Facing::Right][..])
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_footing_is_found_once_and_in_order(terrain in any_terrain(), rules in any_rules(), has_top_row: bool) {
        let mut terrain = terrain;
        terrain.fill(Rect::of_size(70, 1), has_top_row);
        terrain.fill(Rect { left: 280, ..terrain.bounds() }, false);
        let world = replay_on(terrain, rules).world(0);
        let terrain = world.terrain();
        let mut wanted: Vec<_> = terrain.bounds().grown(9).points().filter(|&at| is_footing(terrain, at)).collect();
        wanted.sort_by_key(|at| (at.x, at.y));
        prop_assert_eq!(strips(terrain, EVERYWHERE).flatten().collect::<Vec<_>>(), &wanted[..]);

        let part = Rect { left: 61, top: 40, right: 130, bottom: 149 };
        wanted.retain(|&at| part.contains(at));
        prop_assert_eq!(strips(terrain, part).flatten().collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn both_layers_agree_with_plain_runs_for_every_animal(terrain in any_terrain(), rules in any_rules(), facing in any_facing(), seed in 0..1000_u64) {
        let scene = replay_on(terrain, rules);
        let site = SurveySite::of(&scene.world(0));
        let places: Vec<_> = strips(site.terrain(), EVERYWHERE).flatten().collect();
        for kind in Kind::ALL {
            let surveyor = Surveyor::new(&site, kind, facing);
            let findings = places.iter().map(|&at| (at, surveyor.examine(at))).collect::<Vec<_>>();
            // Each run of like findings is tried at its start, where a pixel's error would show.
            let runs = findings.chunk_by(|a, b| a.1.deed() == b.1.deed());
            for &(at, finding) in runs.map(|run| &run[0]).skip(seed as usize % 7).step_by(7).take(6) {
                let events = plain_run(&scene, Release::new(kind, at, facing), 0);
                let first = events.iter().find(|event| {
                    use EventKind::*;
                    event.frame == 1 && matches!(event.what, Hop { .. } | Turn { .. } | Fall { .. } | Explode { .. })
                });
                prop_assert_eq!(finding.first_tick.as_ref(), first);
                prop_assert!(finding.first_step.is_none_or(|event| events.contains(&event)));
                let roofed = events.iter().any(|event| event.frame == 0 && matches!(event.what, EventKind::WalkMode { roof: Some(_) }));
                prop_assert_eq!(finding.is_in_walk_mode, roofed);

                let events = plain_run(&scene, Release::new(kind, at, facing), seed);
                let drowned = events.iter().any(|event| event.what == EventKind::Drown);
                prop_assert_eq!(surveyor.ending(at, seed) == LoneEnding::Drowns, drowned);
            }
        }
    }
}

/// 400 px wide, with its ground's top row at 100, and `land` added.
fn level(land: &[Rect]) -> Replay {
    let mut terrain = Terrain::new(400, 120).unwrap();
    terrain.fill(Rect { top: 100, ..terrain.bounds() }, true);
    for &rect in land {
        terrain.fill(rect, true);
    }
    replay_on(terrain, Rules::Revised)
}

fn wall(left: i32) -> Rect {
    Rect { left, top: 0, right: left + 9, bottom: 99 }
}

fn surveyor(scene: &Replay, kind: Kind) -> Surveyor {
    Surveyor::new(&SurveySite::of(&scene.world(0)), kind, Facing::Right)
}

/// The columns of the level ground in which it does `deed`.
fn columns(surveyor: &Surveyor, deed: Deed) -> Vec<i32> {
    let ground = SurveyedGround::survey(surveyor, EVERYWHERE, &Progress::default());
    let level = ground.within(Rect { left: 10, top: 99, right: 390, bottom: 99 });
    level.filter(|&(_, done)| done == deed).map(|(at, _)| at.x).collect()
}

#[test]
fn one_pixel_makes_seven_places_to_hop_or_to_be_roofed() {
    let pixel = |x, y| Rect::around(Point::new(x, y), 0);
    let sheep = surveyor(&level(&[pixel(200, 90), pixel(300, 49)]), Kind::Sheep);
    assert_eq!(columns(&sheep, Deed::Hops), Vec::from_iter(145..=151));
    assert_eq!(columns(&sheep, Deed::WalksUnderRoof), Vec::from_iter(297..=303));
    assert_eq!(sheep.reason(Point::new(145, 99)).pixel, Some(Point::new(200, 90)));
    assert_eq!(sheep.reason(Point::new(300, 99)).pixel, Some(Point::new(300, 49)));
    assert_eq!(sheep.reason(Point::new(100, 99)).pixel, None);
}

#[test]
fn a_slow_animal_turns_at_a_wall_though_its_first_tick_does_nothing() {
    let scene = level(&[wall(200)]);
    let woman = surveyor(&scene, Kind::OldWoman);
    assert_eq!(columns(&woman, Deed::Turns), [196]);
    assert_eq!(woman.examine(Point::new(196, 99)).first_tick, None);
    assert_eq!(columns(&surveyor(&scene, Kind::Cow), Deed::Explodes), [195, 196]);
}

#[test]
fn only_the_skunk_hops_on_a_thin_slope() {
    let strip: Vec<_> = (0..70).map(|up| Rect::around(Point::new(100 + up, 99 - up), 0)).collect();
    let step = |kind| surveyor(&level(&strip), kind).examine(Point::new(137, 58)).first_step;
    assert!(matches!(
        step(Kind::Skunk).unwrap().what,
        EventKind::Hop { cause: HopCause::Slope, .. }
    ));
    assert_eq!(step(Kind::Sheep), None);
}

#[test]
fn a_standing_worm_is_in_the_way_unless_it_is_me() {
    let mut scene = level(&[]);
    let bare = SurveySite::of(&scene.world(0));
    scene.worms = vec![Worm::new(Point::new(200, 99), 100)];
    assert_eq!(columns(&surveyor(&scene, Kind::OldWoman), Deed::Turns), [192]);
    assert!(
        SurveySite::of(&scene.world(0)) != bare && SurveySite::land_of(&scene.world(0)) == bare
    );
    scene.worms[0].side = Side::Me;
    assert_eq!(columns(&surveyor(&scene, Kind::OldWoman), Deed::Turns), [0; 0]);
    assert!(SurveySite::of(&scene.world(0)) == bare);
}

#[test]
fn a_pit_is_a_trap_and_the_open_shore_drowns_from_wherever_the_work_starts() {
    let scene = level(&[wall(100), wall(160)]);
    let sally = surveyor(&scene, Kind::SallyArmy);
    let mut reported = Vec::new();
    let start = Point::new(399, 99);
    let fates =
        Fates::survey(&sally, 1, start, &Progress::default(), |it| reported.push(it.clone()));
    assert!(reported.len() > 2);
    assert!(reported[0].stretches.iter().all(|stretch| stretch.places[0].x > 300));
    assert_eq!(fates, Fates::survey(&sally, 1, Point::default(), &Progress::default(), |_| {}));

    let [trap] = fates.traps[..] else { panic!("{:?}", fates.traps) };
    assert!(Rect { left: 110, top: 90, right: 159, bottom: 99 }.contains(trap.ground.centre()));
    for stretch in &fates.stretches {
        let drowns = |&(at, seed): &(Point, u64)| {
            let events = plain_run(&scene, Release::new(Kind::SallyArmy, at, Facing::Right), seed);
            events.iter().any(|event| event.what == EventKind::Drown)
        };
        assert_eq!(stretch.releases().filter(drowns).count(), stretch.drowned as usize);
    }
    let from =
        |x| fates.stretches.iter().find(|it| it.places.contains(&Point::new(x, 99))).unwrap();
    assert!(from(380).mostly_drowns() && !from(130).mostly_drowns());
}

#[test]
fn a_cancelled_survey_plays_nothing() {
    let sheep = surveyor(&level(&[]), Kind::Sheep);
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(SurveyedGround::survey(&sheep, EVERYWHERE, &progress).places, []);
    assert_eq!(Fates::survey(&sheep, 1, Point::default(), &progress, |_| {}), Fates::default());
}

#[test]
fn a_sample_stays_small_and_even() {
    let mut sample = Thinned::of_at_most(10);
    (0..100).for_each(|number| sample.offer(number));
    assert_eq!((sample.items, sample.seen), (vec![0, 16, 32, 48, 64, 80, 96], 100));
}

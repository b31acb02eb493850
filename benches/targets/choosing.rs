use std::time::Instant;

use ruminate::internals::plan::{Plan, Search};
use ruminate::internals::{
    Action, Facing, Input, Kind, Point, Progress, Release, Replay, Shot, SpaceWindow, Target,
    Timeline, WatchedOdds, World, footing,
};

use crate::measure::{median_seconds, percentile, report, seconds};
use crate::scenes;

pub fn run() {
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    two_cores.install(|| {
        let (replay, progress) = (cavern_with_a_target(), Progress::default());
        let world = Timeline::new(replay.clone()).peek(0);
        odds(&world, &progress);
        solving(&world, &progress);
        space_window(&replay, &world);
        planning(&world, &progress);
    });
}

fn cavern_with_a_target() -> Replay {
    let replay = scenes::replay_on(scenes::cavern(), Vec::new());
    let at = footing::nearest(&replay.terrain, Point::new(960, 500)).unwrap();
    Replay { targets: vec![Target::new(at, 100)], ..replay }
}

/// Towards the target, from near and far on both sides.
fn aims(world: &World, kind: Kind) -> impl Iterator<Item = Shot> {
    let target = world.targets()[0].at();
    [-600, -300, -150, -60, 60, 150, 300, 600].into_iter().map(move |dx| {
        let at = footing::nearest(world.terrain(), target.moved(dx, 0)).unwrap();
        let facing = if dx < 0 { Facing::Right } else { Facing::Left };
        Shot::aimed(world, Release::new(kind, at, facing)).unwrap()
    })
}

/// Of the eight aims.
fn slowest_ms<T>(world: &World, kind: Kind, work: impl Fn(&Shot) -> T) -> f64 {
    1e3 * percentile(aims(world, kind).map(|shot| median_seconds(5, || work(&shot))).collect(), 100)
}

fn odds(world: &World, progress: &Progress) {
    let watched = |shot: &Shot, seeds| {
        WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(shot, seeds, progress).full_advice()
    };
    let ms = slowest_ms(world, Kind::Sheep, |shot| watched(shot, 200));
    report("watched odds, a sheep, 200 seeds, slowest of 8 aims", format!("{ms:.1} ms"), "50 ms");
    for kind in Kind::ALL {
        let ms = slowest_ms(world, kind, |shot| (shot.outcome(progress), watched(shot, 20)));
        let what = format!("an aim's ending and 20 seeds, slowest of 8: {}", kind.name());
        report(&what, format!("{ms:.1} ms"), "200 ms");
    }
}

fn solving(world: &World, progress: &Progress) {
    for (kind, target) in [(Kind::Skunk, "7 ms"), (Kind::Mole, ""), (Kind::SallyArmy, "")] {
        let ms = slowest_ms(world, kind, |shot| shot.solve(progress));
        let what = format!("solving one seed, slowest of 8 aims: {}", kind.name());
        report(&what, format!("{ms:.1} ms"), target);
    }
}

fn space_window(replay: &Replay, world: &World) {
    let release = Action::Release(aims(world, Kind::Sheep).next().unwrap().release());
    let inputs =
        vec![Input { frame: 0, action: release }, Input { frame: 900, action: Action::Space }];
    let timeline = Timeline::new(Replay { inputs: inputs.into(), ..replay.clone() });
    let sheep = timeline.peek(0).animals()[0].clone();
    let ms = 1e3 * median_seconds(99, || SpaceWindow::of(&timeline, &sheep));
    report("a sheep's Space window", format!("{ms:.2} ms"), "1 ms");
}

fn planning(world: &World, progress: &Progress) {
    for (animal, target) in [(Some(Kind::Sheep), "0.5 s; 5 s"), (None, "")] {
        let search = Search { target: Some(0), animal, within: None, seeds: 200 };
        let (start, mut first_tint) = (Instant::now(), None);
        let end = seconds(|| {
            Plan::search(world, &search, progress, |_| {
                first_tint.get_or_insert(start.elapsed().as_secs_f64());
            })
        });
        let what =
            format!("plan, {}: the first tint; the end", animal.map_or("all six", Kind::name));
        report(&what, format!("{:.2} s; {end:.2} s", first_tint.unwrap()), target);
    }
}

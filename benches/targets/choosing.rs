use std::time::Instant;

use ruminate::internals::plan::{Plan, Request};
use ruminate::internals::{
    Action, Facing, Input, Kind, Point, Progress, Release, Replay, Rules, Shot, Side, SpaceWindow,
    Timeline, WatchedOdds, World, Worm, footing,
};

use crate::measure::{median_seconds, percentile, report, seconds};
use crate::scenes;

pub fn run() {
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    two_cores.install(|| {
        let replay = cavern_with_a_worm();
        let progress = Progress::default();
        let world = Timeline::new(replay.clone()).peek(0);
        odds(&world, &progress);
        solving(&world, &progress);
        space_window(&replay, &world);
        planning(&world, &progress);
        a_real_turn(&replay, &progress);
    });
}

fn cavern_with_a_worm() -> Replay {
    let replay = scenes::replay_on(scenes::cavern(), Vec::new());
    let at = footing::nearest(&replay.terrain, Point::new(960, 500)).unwrap();
    Replay { worms: vec![Worm::new(at, 100)], ..replay }
}

/// Towards the target, from near and far on both sides.
fn aims(world: &World, kind: Kind) -> impl Iterator<Item = Shot> {
    let worm = world.worms()[world.worms().len() / 2].at();
    [-600, -300, -150, -60, 60, 150, 300, 600].into_iter().map(move |dx| {
        let at = footing::nearest(world.terrain(), worm.moved(dx, 0)).unwrap();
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
    for (kind, worm) in [(Kind::Skunk, "7 ms"), (Kind::Mole, ""), (Kind::SallyArmy, "")] {
        let ms = slowest_ms(world, kind, |shot| shot.solve(progress));
        let what = format!("solving one seed, slowest of 8 aims: {}", kind.name());
        report(&what, format!("{ms:.1} ms"), worm);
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
    let request = Request { worm: Some(0), animals: vec![Kind::Sheep], ..Request::default() };
    time_plan("plan, sheep: the first tint; the end", world, &request, "0.5 s; 5 s", progress);
}

fn time_plan(what: &str, world: &World, request: &Request, worm: &str, progress: &Progress) {
    let start = Instant::now();
    let mut first_answer = None;
    let end = seconds(|| {
        let plan = Plan::find(world, request, progress, |_| {
            first_answer.get_or_insert(start.elapsed().as_secs_f64());
        });
        assert!(plan.picks[0].overall.mean_score() > 0.0, "it finds a shot");
    });
    report(what, format!("{:.2} s; {end:.2} s", first_answer.unwrap()), worm);
}

/// Four enemies and four of ours, spread over the cavern. The one of ours at 900 has the side `me`.
fn eight_worms(replay: &Replay, me: Side) -> World {
    let sides = [
        Side::Enemy,
        Side::Friend,
        Side::Enemy,
        me,
        Side::Enemy,
        Side::Friend,
        Side::Enemy,
        Side::Friend,
    ];
    let mut worms = Vec::new();
    for (x, side) in (240..).step_by(220).zip(sides) {
        let mut worm =
            Worm::new(footing::land_worm(&replay.terrain, Point::new(x, 500)).unwrap(), 100);
        worm.side = side;
        worms.push(worm);
    }
    World::new(replay.terrain.clone(), replay.seed, Rules::Revised, &worms)
}

fn a_real_turn(replay: &Replay, progress: &Progress) {
    let all_six = Request::default();
    let world = eight_worms(replay, Side::Me);
    let what = "eight worms: the best shot for Me, first answer; end";
    time_plan(what, &world, &all_six, "0.5 s; 4 s", progress);
    let what = "  all six over the whole map, first answer; end";
    time_plan(what, &eight_worms(replay, Side::Friend), &all_six, "end: 10 s", progress);

    let first_figures = |shot: &Shot| {
        let odds = WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(shot, 20, progress);
        (shot.outcome(progress), odds.full_advice())
    };
    let slowest = Kind::ALL.map(|kind| slowest_ms(&world, kind, first_figures));
    let ms = percentile(slowest.into(), 100);
    report(
        "  an aim's first figures, slowest of 8 aims by 6 animals",
        format!("{ms:.1} ms"),
        "100 ms",
    );
}

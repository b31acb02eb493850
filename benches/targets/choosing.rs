use std::time::Instant;

use ruminate::internals::plan::{Plan, PlanRequest};
use ruminate::internals::{
    Advice, Adviser, Effort, Facing, Hazard, HazardKind, Kind, Point, Progress, Release, Replay,
    Rule, Rules, Shot, Side, SpaceWindow, Style, World, Worm, footing, generate,
};

use crate::measure::{median_seconds, percentile, report, seconds};
use crate::scenes;

pub fn run() {
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    two_cores.install(|| {
        let progress = Progress::default();
        let world = island(8, true);
        aiming(&world, &progress);
        solving(&world, &progress);
        planning(&progress);
    });
}

/// An island of 1920 by 696 px with six mines and four drums. The worms are spread over it, enemies
/// and friends in turn. If it `has_me`, that is the friend nearest the middle.
fn island(worms: usize, has_me: bool) -> World {
    let terrain = generate(Style::Island, 3, 1920, 696).unwrap();
    let ground = |x: usize| footing::land_worm(&terrain, Point::new(x as i32, 0));
    let mines: Vec<_> = [330, 520, 710, 1080, 1270, 1460].into_iter().filter_map(ground).collect();
    let drums: Vec<_> = [480, 860, 1240, 1610].into_iter().filter_map(ground).collect();
    let is_clear = |at: &Point| {
        let lights =
            |&mine: &Point| Hazard::new(HazardKind::Mine, mine).has_in_range(Worm::point_at(*at));
        let is_in = |&drum: &Point| HazardKind::Drum.mask_at(drum).overlaps(Worm::mask_at(*at));
        !mines.iter().any(lights) && !drums.iter().any(is_in)
    };
    let places: Vec<_> = (200..1720).filter_map(ground).filter(is_clear).collect();
    let worm = |index: usize| {
        let mut worm = Worm::new(places[(2 * index + 1) * places.len() / (2 * worms)], 100);
        worm.side = match index % 2 {
            0 => Side::Enemy,
            _ if has_me && index == worms / 2 - 1 => Side::Me,
            _ => Side::Friend,
        };
        worm
    };
    let worms = (0..worms).map(worm).collect();
    assert_eq!((mines.len(), drums.len()), (6, 4));
    let replay = scenes::replay_on(terrain.clone(), Vec::new());
    let mut world = Replay { rules: Rules::Revised, worms, mines, drums, ..replay }.world(1);
    world.settle(&mut Vec::new());
    world
}

/// Towards the middle enemy, from near and far on both sides.
fn aims(world: &World, kind: Kind) -> impl Iterator<Item = Shot> {
    let worm = world.worms()[world.worms().len() / 2].at();
    [-600, -300, -150, -60, 60, 150, 300, 550].into_iter().map(move |dx| {
        let at = footing::below(world.terrain(), Point::new(worm.x + dx, 0)).unwrap();
        let facing = if dx < 0 { Facing::Right } else { Facing::Left };
        Shot::aimed(world, world.by_me(Release::new(kind, at, facing))).unwrap()
    })
}

/// Of the eight aims.
fn slowest_ms<T>(world: &World, kind: Kind, work: impl Fn(&Shot) -> T) -> f64 {
    1e3 * percentile(aims(world, kind).map(|shot| median_seconds(3, || work(&shot))).collect(), 100)
}

fn aiming(world: &World, progress: &Progress) {
    let lane = |shot: &Shot| SpaceWindow::aimed(world, shot.release(), progress);
    let ms = slowest_ms(world, Kind::Sheep, lane);
    let exact = slowest_ms(world, Kind::Sheep, |shot| lane(shot).map(|it| it.exact(progress)));
    let what = "a sheep's Space lane, slowest of 8 aims: rough; every frame scored";
    report(what, format!("{ms:.1} ms; {exact:.0} ms"), "first: 8 ms");

    let advise = |shot: &Shot, effort, seeds| {
        Adviser::new(world, Rule::SLIP_FRAMES, progress).advise(shot, effort, seeds)
    };
    for kind in Kind::ALL {
        let first = |shot: &Shot| {
            (shot.outcome(progress), advise(shot, Effort::QUICK, Advice::FIRST_SEEDS))
        };
        let first = slowest_ms(world, kind, first);
        let all = slowest_ms(world, kind, |shot| advise(shot, Effort::FULL, Advice::SEEDS));
        let what = format!("an aim's first figures; its last, slowest of 8: {}", kind.name());
        report(&what, format!("{first:.0} ms; {all:.0} ms"), "first: 100 ms");
    }
}

fn solving(world: &World, progress: &Progress) {
    for kind in [Kind::Sheep, Kind::Skunk, Kind::Mole, Kind::SallyArmy] {
        let shot = aims(world, kind).nth(2).unwrap();
        let ms = 1e3 * seconds(|| _ = shot.solve(progress));
        report(
            &format!("solving one seed, from 150 px: {}", kind.name()),
            format!("{ms:.0} ms"),
            "",
        );
    }
}

fn planning(progress: &Progress) {
    let (first, end) = time_plan(&island(8, true), progress);
    let what = "the best shot for Me, six animals: first answer; end";
    report(what, format!("{first:.2} s; {end:.2} s"), "0.3 s; 4 s");
    let (_, few) = time_plan(&island(8, false), progress);
    report("all six over the whole map", format!("{few:.2} s"), "12 s");
    let (_, many) = time_plan(&island(80, false), progress);
    report("  with 80 worms, against 8", format!("{:.1} times", many / few), "5 times");
}

/// The seconds to the first answer, and to the end.
fn time_plan(world: &World, progress: &Progress) -> (f64, f64) {
    let start = Instant::now();
    let mut first_answer = None;
    let end = seconds(|| {
        let plan = Plan::find(world, &PlanRequest::default(), progress, |_| {
            first_answer.get_or_insert(start.elapsed().as_secs_f64());
        });
        assert!(!plan.picks.is_empty(), "it finds a shot");
    });
    (first_answer.unwrap(), end)
}

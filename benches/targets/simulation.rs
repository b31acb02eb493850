use ruminate::internals::{
    Action, Facing, Input, Kind, Odds, Point, Progress, Rect, Release, Replay, Rules, Run, Stroke,
    Target, Terrain, World,
};

use crate::measure::{median_seconds, report};
use crate::scenes;

pub fn run() {
    for rules in Rules::ALL {
        walking(rules);
        crowd(rules);
    }
    strokes();
    odds();
}

fn plain() -> Terrain {
    let mut plain = Terrain::new(1920, 696).unwrap();
    plain.fill(Rect { top: 500, ..plain.bounds() }, true);
    plain
}

fn release(kind: Kind, x: i32) -> Action {
    Action::Release(Release::new(kind, Point::new(x, 499), Facing::Right))
}

fn walking(rules: Rules) {
    // Only where there is a worm do the Revised rules look for one. The sheep stops short of it.
    let mut start = World::new(plain(), 0, rules, &[Target::new(Point::new(1900, 499), 100)]);
    start.apply(&release(Kind::Sheep, 10), &mut Vec::new());
    let walk = || {
        let (mut world, mut events) = (start.clone(), Vec::new());
        (0..900).for_each(|_| world.tick(&mut events));
        assert!(events.is_empty(), "it only walks");
    };
    let seconds = median_seconds(9, || (0..1000).for_each(|_| walk()));
    report(
        &format!("a walking sheep, {} rules, one core", rules.name()),
        format!("{:.1} million frames/s", 0.9 / seconds),
        "5 million",
    );
}

/// As many skunks and targets as there can be, side by side, and all the skunks gassing.
fn crowd(rules: Rules) {
    let spread = || (0..1000).map(|n| 20 + n * 1880 / 1000);
    let skunks = spread().map(|x| Input { frame: 0, action: release(Kind::Skunk, x) });
    let presses = (0..1000).map(|n| Input { frame: 1 + n / 10, action: Action::Space });
    let mut replay = Replay {
        rules,
        targets: spread().map(|x| Target::new(Point::new(x, 499), 1_000_000)).collect(),
        ..scenes::replay_on(plain(), skunks.chain(presses).collect())
    };
    replay.terrain.border = true;
    let seconds = median_seconds(3, || Run::watch(&replay, 1, |_, _| {}));
    let what = format!("1,000 skunks among 1,000 targets, {} rules", rules.name());
    report(&what, format!("{seconds:.2} s"), "1 s");

    let mut run = Run::start(&replay, &mut Vec::new());
    run.advance_to(&replay.inputs, 400);
    let what = format!("  a copy of its world, with {} puffs", run.world.puffs().len());
    report(&what, format!("{:.1} µs", 1e6 * median_seconds(99, || run.world.clone())), "");
}

/// Each as long and as wide as a stroke can be, and rubbed out by the next.
fn strokes() {
    let stroke = |frame: u32| {
        let y = 100 + frame as i32 / 2 % 500;
        let path = vec![Point::new(0, y), Point::new(1919, y), Point::new(0, y + 60)];
        let stroke = Stroke { land: frame.is_multiple_of(2), size_px: Stroke::MAX_SIZE_PX, path };
        Input { frame, action: Action::Paint(stroke) }
    };
    let replay = scenes::replay_on(plain(), (0..10_000).map(stroke).collect());
    let seconds = median_seconds(3, || Run::watch(&replay, 1, |_, _| {}));
    report("10,000 strokes of 3,838 by 63 px", format!("{seconds:.2} s"), "");
}

fn odds() {
    let replay = scenes::hopping_sheep();
    let frames: u32 = (0..1000).map(|seed| Run::watch(&replay, seed, |_, _| {}).frame()).sum();
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let seconds = median_seconds(3, || {
        two_cores.install(|| Odds::of(&replay, 10_000, |_| true, &Progress::default()))
    });
    let what = format!(
        "odds: 10,000 seeds of {:.1} s on average, two cores",
        f64::from(frames) / 50_000.0
    );
    report(&what, format!("{seconds:.2} s"), "about 1 s");
}

use std::hint::black_box;

use ruminate::internals::{Kind, Odds, Point, Progress, Rect, Replay, Rules, Run, Worm};

use crate::measure::{median_seconds, report};
use crate::scenes::{self, GROUND_Y, plain, release};

pub fn run() {
    for rules in Rules::ALL {
        walking(rules);
        crowd(rules);
    }
    strokes();
    odds();
}

/// The sheep walks past ten mines, and under eight worms, whose gallery is just too high to be a roof.
fn walking(rules: Rules) {
    const GALLERY_Y: i32 = GROUND_Y - 60;
    let mut terrain = plain();
    terrain.fill(Rect { top: GALLERY_Y, bottom: GALLERY_Y, ..terrain.bounds() }, true);
    let among = Replay {
        rules,
        worms: (1..=8).map(|n| Worm::new(Point::new(220 * n, GALLERY_Y - 1), 100)).collect(),
        mines: (1..=10).map(|n| Point::new(170 * n, GROUND_Y - 1)).collect(),
        ..scenes::replay_on(terrain, Vec::new())
    };
    let speed = frames_a_second(&among);
    let what = format!("a walking sheep among 8 worms and 10 mines, {} rules", rules.name());
    report(&what, format!("{:.1} million frames/s", speed / 1e6), "8 million");

    let crowded = Replay {
        worms: (0..1000).map(|n| Worm::new(Point::new(n * 19 / 10, 99), 100)).collect(),
        mines: (0..1000).map(|n| Point::new(n * 19 / 10, 199)).collect(),
        drums: (0..1000).map(|n| Point::new(n * 19 / 10, 299)).collect(),
        ..among.clone()
    };
    report("  a tick among 3,000 resting bodies", tick_at_rest(crowded), "as among none");
    report("  and among none", tick_at_rest(Replay { worms: vec![], mines: vec![], ..among }), "");
}

fn frames_a_second(replay: &Replay) -> f64 {
    let mut start = replay.world(0);
    start.apply(&release(Kind::Sheep, 10), &mut Vec::new());
    let walk = || {
        let mut world = start.clone();
        let mut events = Vec::new();
        (0..900).for_each(|_| world.tick(&mut events));
        assert!(events.is_empty(), "it only walks");
    };
    900_000.0 / median_seconds(9, || (0..1000).for_each(|_| walk()))
}

/// A tick with no animal, where rows 100, 200 and 300 are shelves for the replay's bodies.
fn tick_at_rest(mut replay: Replay) -> String {
    for y in [100, 200, 300] {
        replay.terrain.fill(Rect { top: y, bottom: y, ..replay.terrain.bounds() }, true);
    }
    let mut world = replay.world(0);
    assert!(world.is_still());
    let mut events = Vec::new();
    let ticks = || (0..1_000_000).for_each(|_| black_box(&mut world).tick(&mut events));
    format!("{:.1} ns", 1e3 * median_seconds(9, ticks))
}

fn crowd(rules: Rules) {
    let replay = Replay { rules, ..scenes::crowd() };
    let seconds = median_seconds(3, || Run::watch(&replay, 1, |_, _| {}));
    let what =
        format!("1,000 skunks among 1,000 worms, 200 mines and 200 drums, {} rules", rules.name());
    report(&what, format!("{seconds:.2} s"), "1 s");

    let mut run = Run::start(&replay, &mut Vec::new());
    run.advance_to(&replay.inputs, 400);
    let what = format!("  a copy of its world, with {} puffs", run.world.puffs().len());
    report(&what, format!("{:.1} µs", 1e6 * median_seconds(99, || run.world.clone())), "");
}

fn strokes() {
    let replay = scenes::strokes();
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

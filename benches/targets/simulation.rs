use ruminate::internals::{Kind, Odds, Point, Progress, Replay, Rules, Run, World, Worm};

use crate::measure::{median_seconds, report};
use crate::scenes::{self, plain, release};

pub fn run() {
    for rules in Rules::ALL {
        walking(rules);
        crowd(rules);
    }
    strokes();
    odds();
}

fn walking(rules: Rules) {
    // Only where there is a worm do the Revised rules look for one. The sheep stops short of it.
    let mut start = World::new(plain(), 0, rules, &[Worm::new(Point::new(1900, 499), 100)]);
    start.apply(&release(Kind::Sheep, 10), &mut Vec::new());
    let walk = || {
        let mut world = start.clone();
        let mut events = Vec::new();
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

fn crowd(rules: Rules) {
    let replay = Replay { rules, ..scenes::crowd() };
    let seconds = median_seconds(3, || Run::watch(&replay, 1, |_, _| {}));
    let what = format!("1,000 skunks among 1,000 targets, {} rules", rules.name());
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

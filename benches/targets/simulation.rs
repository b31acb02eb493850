use ruminate::internals::{
    Action, Facing, Kind, Odds, Point, Progress, Rect, Release, Run, Terrain, World,
};

use crate::measure::{median_seconds, report};
use crate::scenes;

pub fn run() {
    let mut plain = Terrain::new(1920, 696).unwrap();
    plain.fill(Rect { top: 500, ..plain.bounds() }, true);
    let mut start = World::new(plain, 0, Default::default(), &[]);
    start.apply(
        &Action::Release(Release::new(Kind::Sheep, Point::new(10, 499), Facing::Right)),
        &mut Vec::new(),
    );
    let walk = || {
        let (mut world, mut events) = (start.clone(), Vec::new());
        (0..900).for_each(|_| world.tick(&mut events));
        assert!(events.is_empty(), "it only walks");
    };
    let seconds = median_seconds(9, || (0..1000).for_each(|_| walk()));
    report(
        "a walking sheep, one core",
        format!("{:.1} million frames/s", 0.9 / seconds),
        "5 million",
    );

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

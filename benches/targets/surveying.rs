use std::time::Instant;

use ruminate::internals::survey::{Fates, SurveySite, SurveyedGround, Surveyor};
use ruminate::internals::{
    Abilities, Action, Colours, Facing, Headless, Kind, Point, Progress, Stroke, Style, Terrain,
    World, generate,
};

use crate::measure::{in_a_process, median_seconds, print_peak_memory, report, seconds};
use crate::scenes;

pub const MEMORY_FLAG: &str = "--survey";

pub fn run() {
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    two_cores.install(|| {
        let world = world_on(scenes::cavern());
        first_layer(&world);
        for kind in Kind::ALL {
            let (first, end) = second_layer(&world, kind);
            let what = format!("the second layer, first part; end: {}", kind.name());
            report(&what, format!("{first:.2} s; {end:.2} s"), "end: 1 s");
        }
        ten_times_the_ground(&world);
    });
    close_up_bytes();
}

fn close_up_bytes() {
    let replay = scenes::hopping_sheep();
    for (columns, rows) in [(80, 24), (120, 30), (200, 50)] {
        let bytes = |keys: &str| {
            let mut viewer = Headless::new(replay.clone(), columns, rows)
                .on_terminal(Abilities::of(Colours::True));
            viewer.keys(keys).keys(" ").paint();
            (0..990).map(|_| viewer.wait(20).paint().len()).sum::<usize>() as f64
        };
        let what = format!("bytes with the close-up, against without, at {columns}x{rows}");
        report(&what, format!("{:.2} times", bytes(":close-up\n") / bytes("")), "1.5 times");
    }
}

fn world_on(terrain: Terrain) -> World {
    scenes::replay_on(terrain, Vec::new()).world(0)
}

fn ground_of(world: &World, kind: Kind) -> SurveyedGround {
    let surveyor = Surveyor::new(&SurveySite::of(world), kind, Facing::Right);
    SurveyedGround::of_the_map(&surveyor, &Progress::default())
}

/// With the whole map in view, which is the most that a view can ask for.
fn first_layer(world: &World) {
    let slowest_ms = |work: &dyn Fn(Kind) -> SurveyedGround| {
        let times = Kind::ALL.map(|kind| median_seconds(9, || work(kind)));
        format!("{:.1} ms", 1e3 * times.into_iter().fold(0.0, f64::max))
    };
    let what = "the first layer, whole map, slowest of six animals";
    report(what, slowest_ms(&|kind| ground_of(world, kind)), "20 ms");
    let after_a_stroke = |kind| {
        let mut world = world.clone();
        let path = vec![Point::new(700, 300), Point::new(1100, 380)];
        world.apply(&Action::Paint(Stroke { land: true, size_px: 9, path }), &mut Vec::new());
        ground_of(&world, kind)
    };
    report(
        "  a stroke of the pencil, and the layer after it",
        slowest_ms(&after_a_stroke),
        "20 ms",
    );
}

/// The seconds to its first part, and to its end.
fn second_layer(world: &World, kind: Kind) -> (f64, f64) {
    let start = Instant::now();
    let mut first = None;
    let surveyor = Surveyor::new(&SurveySite::of(world), kind, Facing::Right);
    let end = seconds(|| {
        Fates::survey(&surveyor, Fates::QUICK, Point::default(), &Progress::default(), |_| {
            first.get_or_insert(start.elapsed().as_secs_f64());
        })
    });
    (first.unwrap(), end)
}

fn long_cavern() -> World {
    world_on(generate(Style::Cavern, 3, 19_200, 696).unwrap())
}

fn both_layers(world: &World) -> f64 {
    seconds(|| (ground_of(world, Kind::Sheep), second_layer(world, Kind::Sheep)))
}

fn ten_times_the_ground(world: &World) {
    let long = long_cavern();
    let places = |world: &World| ground_of(world, Kind::Sheep).total as f64;
    let what = format!("both layers on {:.1} times the ground", places(&long) / places(world));
    let times = both_layers(&long) / both_layers(world);
    report(&what, format!("{times:.1} times as long"), "12 times, for 10");
    report("  peak memory", in_a_process(&[MEMORY_FLAG.as_ref()]), "");
}

pub fn survey_and_report_memory() {
    both_layers(&long_cavern());
    print_peak_memory();
}

//! Keys on replays that are as heavy as the limits allow.

use std::time::{Duration, Instant};

use ruminate::internals::{
    Action, Facing, Headless, Input, Kind, Point, Release, Replay, Start, Stroke, Target,
};

use crate::measure::{self, median_seconds, open, percentile, report, seconds};
use crate::scenes::{self, GROUND_Y};

pub const CAPTIONS_FLAG: &str = "--captions";

/// Jumps, steps, searches, overlays, edits, undo, takes, recording, the pencil and saving.
const KEYS: &str = "..⇲,,y5\nu⇱g200\n..,nn][wF.FwS\n\x1b/explodes\n)(⇲e←←→xdu\x1bg50%\nmx\n:shift 5\n\
    :keep b\n:ghost\nV↓\n\x1bR a2→→ pn \x1bPx\x1buUp++++p0z}}sy⇲u";

/// Each with the keys that lead up to it, its own, and those that take it back.
const EDITS: [(&str, &str, &str, &str); 4] = [
    ("retiming", "e", "→", "←"),
    ("deleting", "e", "d", "u"),
    ("recording", "", "R ", "\x1bug50%\n"),
    ("shifting", "", ":shift 5\n", "u"),
];

/// An animal, a stroke and a Space every 90 frames for 24 hours.
pub fn day() -> Replay {
    let turn = |(number, frame): (usize, u32)| {
        let x = 60 + number as i32 * 211 % 1800;
        let path = vec![Point::new(x - 90, GROUND_Y + 35), Point::new(x + 90, GROUND_Y + 35)];
        let facing = [Facing::Right, Facing::Left][number % 2];
        let release = Release::new(Kind::ALL[number % 5], Point::new(x, GROUND_Y - 20), facing);
        [
            Input { frame, action: Action::Paint(Stroke { land: true, size_px: 63, path }) },
            Input { frame, action: Action::Release(release) },
            Input { frame: frame + 80, action: Action::Space },
        ]
    };
    let inputs = (0..4_318_700).step_by(90).enumerate().flat_map(turn).collect();
    let targets = [500, 900].map(|x| Target::new(Point::new(x, GROUND_Y - 1), 100)).into();
    let mut replay = Replay { targets, ..scenes::replay_on(scenes::plain(), inputs) };
    replay.terrain.border = true;
    replay
}

/// Few inputs, but the dearest: scribbles, and skunks that gas the crowd's targets.
fn few() -> Replay {
    let turn = |number: u32| {
        let (frame, x) = (number * 20, 100 + number as i32 * 80);
        let path = (0..4096).map(|step| Point::new(x + step % 2, 100 + step / 32)).collect();
        let stroke = Stroke { land: true, size_px: Stroke::MAX_SIZE_PX, path };
        [Action::Paint(stroke), scenes::release(Kind::Skunk, x), Action::Space]
            .map(|action| Input { frame, action })
    };
    Replay { inputs: (0..21).flat_map(turn).collect(), ..scenes::crowd() }
}

/// As the loop would: time passes, and screens are drawn.
fn let_run(viewer: &mut Headless, time: Duration) {
    let end = Instant::now() + time;
    while viewer.is_busy() && Instant::now() < end {
        std::thread::sleep(Duration::from_millis(15));
        viewer.wait(15).paint();
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, replay) in
        [("day", day()), ("crowd", scenes::crowd()), ("strokes", scenes::strokes()), ("few", few())]
    {
        let path = scenes::saved(replay, folder.path(), name);
        let first = median_seconds(5, || Headless::impatient(open(&path), 200, 50).paint());
        report(
            &format!("{name}: from its file to the first screen"),
            format!("{:.0} ms", first * 1e3),
            "300 ms",
        );

        let start = Start {
            paused: true,
            drafts: Some(folder.path().join("drafts")),
            ..measure::start(&path)
        };
        let (mut viewer, mut worst) = (Headless::start(start, 200, 50), (0.0, ' '));
        // Once while everything is still being worked out, and once with time to catch up.
        for pause in [0, 300] {
            for key in KEYS.chars() {
                let took = seconds(|| viewer.keys(&key.to_string()).wait(0).paint());
                worst = if took > worst.0 { (took, key) } else { worst };
                let_run(&mut viewer, Duration::from_millis(pause));
            }
        }
        let what = format!("  the slowest of {} keys, to its screen", 2 * KEYS.chars().count());
        report(&what, format!("{:.0} ms, on {:?}", worst.0 * 1e3, worst.1), "50 ms");
    }

    for (what, first, keys, back) in EDITS {
        let [short, long] = [1000, 999_000].map(|inputs| {
            let spaces = (0..inputs).map(|frame| Input { frame, action: Action::Space }).collect();
            let mut viewer =
                Headless::impatient(scenes::replay_on(scenes::plain(), spaces), 200, 50);
            viewer.when_idle().keys("g50%\n").keys(first).when_idle();
            let edit = |_| {
                let took = seconds(|| viewer.keys(keys).paint());
                viewer.when_idle().keys(back).when_idle();
                took * 1e3
            };
            percentile((0..9).map(edit).collect(), 50)
        });
        let figure = format!("{long:.1} ms; of 1,000, {short:.1} ms");
        report(&format!("{what} amid a million inputs, to its screen"), figure, "50 ms");
    }
    report(
        "peak memory after 12,000 caption edits",
        measure::in_a_process(&[CAPTIONS_FLAG.as_ref()]),
        "30 MB",
    );
}

pub fn edit_captions() {
    let mut viewer = Headless::new(open("tour".as_ref()), 80, 24);
    for _ in 0..12_000 {
        viewer.keys("mx\n.").paint();
    }
    measure::print_peak_memory();
}

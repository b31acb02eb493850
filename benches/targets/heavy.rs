//! Keys on replays that are as heavy as the limits allow.

use std::path::Path;
use std::time::{Duration, Instant};

use ruminate::internals::{
    Action, Facing, Headless, Input, Kind, Point, Release, Replay, Start, Stroke, Try, Worm,
};

use crate::measure::{self, Rounds, open, percentile, report, seconds};
use crate::scenes::{self, GROUND_Y};

pub const CAPTIONS_FLAG: &str = "--captions";

/// Jumps, steps, searches, overlays, edits, undo, ghosts, recording, the pencil and saving.
const KEYS: &str = ":ghost\n..⇲,,y5\nu⇱g200\n..,nn][wF.FwS\n\x1b/explodes\n)(⇲e←←→xdu\x1bg50%\nmx\n:shift 5\n\
    :keep b\n:ghost\nV↓\n\x1bR a2→→ pn \x1bPx\x1buUp++++p0z}}sy⇲u";

struct Edit {
    what: &'static str,
    leading_up: &'static str,
    keys: &'static str,
    taking_back: &'static str,
}

const EDITS: [Edit; 4] = [
    Edit { what: "retiming", leading_up: "e", keys: "→", taking_back: "←" },
    Edit { what: "deleting", leading_up: "e", keys: "d", taking_back: "u" },
    Edit { what: "recording", leading_up: "", keys: "R ", taking_back: "\x1bug50%\n" },
    Edit { what: "shifting", leading_up: "", keys: ":shift 5\n", taking_back: "u" },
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
    let worms = [500, 900].map(|x| Worm::new(Point::new(x, GROUND_Y - 1), 100)).into();
    let mut replay = Replay { worms, ..scenes::replay_on(scenes::plain(), inputs) };
    replay.terrain.border = ruminate::internals::Border::Cavern;
    replay
}

/// Few inputs, but the dearest: scribbles, and skunks that gas the crowd's targets.
fn few() -> Replay {
    let turn = |number: u32| {
        let frame = number * 20;
        let x = 100 + number as i32 * 80;
        let path = (0..4096).map(|step| Point::new(x + step % 2, 100 + step / 32)).collect();
        let stroke = Stroke { land: true, size_px: Stroke::MAX_SIZE_PX, path };
        [Action::Paint(stroke), scenes::release(Kind::Skunk, x), Action::Space]
            .map(|action| Input { frame, action })
    };
    Replay { inputs: (0..21).flat_map(turn).collect(), ..scenes::crowd() }
}

/// One sheep on show, beside takes of 30,000 releases, of a crowd and of wide strokes.
fn heavy_ghosts() -> Replay {
    let releases = day().inputs.iter().take(90_000).cloned().collect();
    let heavy =
        [("long", releases), ("crowd", scenes::crowd().inputs), ("wide", scenes::strokes().inputs)];
    let tries = heavy.map(|(name, inputs)| Try {
        name: name.into(),
        seed: None,
        inputs,
        marks: Default::default(),
    });
    let sheep = Input { frame: 0, action: scenes::release(Kind::Sheep, 400) };
    Replay { inputs: vec![sheep].into(), tries: tries.into(), ..day() }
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
    let replays = [
        ("day", day()),
        ("crowd", scenes::crowd()),
        ("strokes", scenes::strokes()),
        ("few", few()),
        ("ghosts", heavy_ghosts()),
    ];
    for (name, replay) in replays {
        let path = scenes::saved(replay, folder.path(), name);
        let first =
            Rounds::of(|| seconds(|| Headless::impatient(open(&path), 200, 50).paint()) * 1e3);
        let what = format!("{name}: from its file to the first screen");
        report(&what, first.in_units("ms", 0), "300 ms");
        report_slowest_key(&path);
    }
    for edit in EDITS {
        let short = edit.milliseconds_among(1000);
        let long = edit.milliseconds_among(999_000);
        let figure = format!("{long:.1} ms; of 1,000, {short:.1} ms");
        report(&format!("{} amid a million inputs, to its screen", edit.what), figure, "50 ms");
    }
    let memory = measure::in_a_process(&[CAPTIONS_FLAG.as_ref()]);
    report("peak memory after 12,000 caption edits", memory, "30 MB");
}

fn report_slowest_key(path: &Path) {
    let mut slowest_keys = String::new();
    let rounds = Rounds::of(|| {
        let (key, took) = slowest_key(path);
        slowest_keys.push(key);
        took * 1e3
    });
    let what = format!("  the slowest of {} keys, to its screen", 2 * KEYS.chars().count());
    report(&what, rounds.in_units("ms", 0), &format!("20 ms; on {slowest_keys:?}"));
}

/// The keys are pressed twice: while everything is still being worked out, and with time to catch up.
fn slowest_key(path: &Path) -> (char, f64) {
    // The keys save the replay, so each round has a copy.
    let copy = path.with_file_name("copy.ron");
    std::fs::copy(path, &copy).unwrap();
    let drafts = Some(path.with_file_name("drafts"));
    let start = Start { paused: true, drafts, ..measure::start(&copy) };
    let mut viewer = Headless::start(start, 200, 50);
    viewer.paint();
    let mut times = Vec::new();
    for pause_ms in [0, 45] {
        for key in KEYS.chars() {
            times.push((key, seconds(|| viewer.keys(&key.to_string()).wait(0).paint())));
            let_run(&mut viewer, Duration::from_millis(pause_ms));
        }
    }
    times.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

impl Edit {
    fn milliseconds_among(&self, inputs: u32) -> f64 {
        let spaces = (0..inputs).map(|frame| Input { frame, action: Action::Space }).collect();
        let mut viewer = Headless::impatient(scenes::replay_on(scenes::plain(), spaces), 200, 50);
        viewer.when_idle().keys("g50%\n").keys(self.leading_up).when_idle();
        let mut times = Vec::new();
        for _ in 0..9 {
            times.push(seconds(|| viewer.keys(self.keys).paint()) * 1e3);
            viewer.when_idle().keys(self.taking_back).when_idle();
        }
        percentile(times, 50)
    }
}

pub fn edit_captions() {
    let mut viewer = Headless::new(open("tour".as_ref()), 80, 24);
    for _ in 0..12_000 {
        viewer.keys("mx\n.").paint();
    }
    measure::print_peak_memory();
}

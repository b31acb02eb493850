//! A replay with as many tries of one shot as it can hold.

use std::path::Path;

use ruminate::internals::{
    Action, Headless, Input, List, MAX_TRIES, Progress, Replay, Start, Try, to_checked_ron,
};

use crate::measure::{Rounds, open, percentile, report, seconds, start};

/// Each has the same release, and a seed and a Space of its own.
fn full_replay() -> Replay {
    let shot = open(Path::new("skunk-reversal"));
    let released = shot.inputs[0].frame;
    let try_ = |number: u32| Try {
        name: format!("try {number}"),
        seed: Some(number.into()),
        inputs: shot
            .inputs
            .continued(1, [Input { frame: released + 1 + number % 200, action: Action::Space }]),
        marks: List::default(),
    };
    Replay { tries: (1..MAX_TRIES as u32).map(try_).collect(), ..shot.clone() }
}

fn viewer_of(path: &Path) -> Headless {
    let mut viewer = Headless::start(Start { paused: true, drafts: None, ..start(path) }, 120, 30);
    viewer.paint();
    viewer
}

fn saving_seconds(path: &Path) -> f64 {
    let mut viewer = viewer_of(path);
    viewer.when_idle().keys("Tand again\n").when_idle();
    let title_before = open(path).title;
    let taken = seconds(|| {
        viewer.keys("s");
        while viewer.wait(0).is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
    assert_ne!(open(path).title, title_before, "nothing was saved");
    taken
}

/// The keys start at once, while the results are still being worked out.
fn slowest_key_seconds(path: &Path) -> f64 {
    let mut viewer = viewer_of(path);
    let keys = format!("V{}", "↓↓↓\n↑↑".repeat(20));
    let key = |key: char| seconds(|| viewer.keys(&key.to_string()).wait(0).paint());
    percentile(keys.chars().map(key).collect(), 100)
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("full.ron");
    let text = to_checked_ron(&full_replay(), &path, &Progress::default()).unwrap();
    std::fs::write(&path, text).unwrap();

    let rounds = Rounds::of(|| seconds(|| viewer_of(&path)) * 1e3);
    report("1,000 tries: opening, to the first screen", rounds.in_units("ms", 0), "under 300 ms");
    let rounds = Rounds::of(|| saving_seconds(&path) * 1e3);
    report("  saving", rounds.in_units("ms", 0), "under 300 ms");
    let rounds = Rounds::of(|| slowest_key_seconds(&path) * 1e3);
    report("  the slowest key in the list of tries", rounds.in_units("ms", 1), "under 20 ms");
}

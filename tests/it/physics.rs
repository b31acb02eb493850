//! Throws, mines and drums as scripts see them, and upgrading to them.

use serde_json::json;

use crate::command::Desk;
use crate::revised::has_event;

const OLD: &str = r#"(version: 3, map: "bundled:flat", seed: 1,
    targets: [(x: 60, y: 599, name: "Boggy"), (x: 250, y: 599, side: Me)],
    inputs: [
        (frame: 0, action: Release(animal: Sheep, x: 90, y: 599, facing: Left)),
        (frame: 0, action: Space),
    ])"#;

#[test]
fn the_log_and_a_frame_tell_of_throws_falls_mines_and_drums() {
    let desk = Desk::new();
    let tour = desk.json(&["log", "tour"]);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v4.ron");
    for wanted in [
        json!({"frame": 160, "event": "thrown", "target": 0, "animal": 0, "x": 210, "y": 237}),
        json!({"frame": 236, "event": "drown", "target": 0, "x": -445, "from": [210, 237]}),
        json!({"frame": 443, "event": "mine_lit", "mine": 0, "target": 1, "fuse_frames": 100}),
        json!({"frame": 481, "event": "rest", "target": 1, "x": 495, "y": 241}),
        json!({"frame": 543, "event": "explode", "cause": "mine", "mine": 0, "animal": null}),
        json!({"event": "explode", "cause": "drum", "drum": 0, "x": 1840, "y": 231}),
    ] {
        assert!(has_event(&tour, &wanted), "{wanted}");
    }
    let fall = json!({"event": "fall_damage", "target": 2, "hp": 18});
    assert!(has_event(&desk.json(&["log", fixture]), &fall));
    let through = json!({"frame": 15, "event": "through", "contact": [98, 123], "lift": 7});
    assert!(has_event(&desk.json(&["log", "mole-roundabout"]), &through));

    let state = |frame| desk.json(&["frame", "tour", frame]).remove(0);
    assert_eq!(state("533")["mines"][0]["fuse_frames"], 10);
    let later = state("543");
    assert_eq!([&later["mines"][0]["x"], &later["drums"][0]["x"]], [785, 1840]);
    assert!(later["mines"][1].is_null());
}

#[test]
fn upgrading_says_how_the_result_changes_and_leaves_the_old_file_alone() {
    let desk = Desk::new();
    desk.write("old.ron", OLD);
    let report = desk.output(&["upgrade", "old.ron", "new.ron"]);
    let score = |name| desk.json(&["compare", name])[0]["score"].clone();
    assert!(report.starts_with(&format!("The score was {} (", score("old.ron"))), "{report}");
    assert!(report.contains(&format!("and is now {} (", score("new.ron"))), "{report}");
    let new = desk.read("new.ron");
    assert!(new.contains("version: 4") && new.contains("by: 1") && desk.read("old.ron") == OLD);

    desk.fails(&["upgrade", "old.ron", "new.ron"], 1, "--force");
    let again = desk.run(&["upgrade", "new.ron", "-"]);
    assert!(again.stdout == new && again.stderr.contains("already"));
    assert!(desk.output(&["pack", "old.ron", "-"]).contains("version: 3"));
}

//! `odds`, `solve` and `plan`.

use serde_json::Value;

use crate::command::Desk;

/// A worm in the vault, and no input yet.
fn desk_with_a_target() -> Desk {
    let desk = Desk::new();
    let replay = r#"Replay(version: 1, map: "bundled:vault", seed: 9, targets: [(x: 194, y: 205)], inputs: [])"#;
    desk.write("take.ron", replay);
    desk
}

fn mean(odds: &Value) -> f64 {
    odds["targets"][0]["mean_damage"].as_f64().unwrap()
}

#[test]
fn a_watcher_does_better_than_fixed_frames_and_no_better_than_the_solver() {
    let desk = Desk::new();
    let odds = |flags: &[&str]| {
        desk.json(&[&["odds", "only-way", "--seeds", "20"], flags].concat()).remove(0)
    };
    let [recorded, watched, best] =
        ["recorded", "watched", "best"].map(|space| odds(&["--space", space]));
    assert_eq!(recorded, odds(&[]));
    assert!(2.0 * mean(&recorded) < mean(&watched) && mean(&watched) <= mean(&best));
    assert!(mean(&odds(&["--space", "watched", "--slip", "30"])) < mean(&watched));
    assert!(watched["threshold_hp"].is_u64() && best.get("threshold_hp").is_none());
    for field in recorded.as_object().unwrap().keys() {
        assert!(watched.get(field).is_some() && best.get(field).is_some(), "{field}");
    }
}

#[test]
fn plain_odds_mention_watching_only_where_it_would_do_much_better() {
    let mentions =
        |name| Desk::new().output(&["odds", name, "--seeds", "30"]).contains("--space watched");
    assert_eq!(["only-way", "tour", "gaps"].map(mentions), [true, false, false]);
}

#[test]
fn a_planned_release_has_the_odds_that_the_plan_gave_it() {
    let desk = desk_with_a_target();
    let flags = ["--animal", "Sheep", "--from", "274,149", "--reach", "12", "--seeds", "20"];
    let plan = desk.json(&[&["plan", "take.ron", "-o", "shot.ron"], &flags[..]].concat());
    let released = &desk.json(&["log", "shot.ron"])[0];
    for (ours, theirs) in [("animal", "kind"), ("x", "x"), ("y", "y"), ("facing", "facing")] {
        assert_eq!(plan[0][ours], released[theirs]);
    }
    let odds = &desk.json(&["odds", "shot.ron", "--space", "watched", "--seeds", "20"])[0];
    for field in ["hit", "mean_damage"] {
        assert_eq!(plan[0][field], odds["targets"][0][field]);
    }
    assert!(mean(odds) > 0.0);
    assert!(desk.output(&[&["plan", "take.ron"], &flags[..]].concat()).contains("1  sheep"));
    desk.fails(&["plan", "take.ron", "-o", "shot.ron"], 1, "--force");
}

#[test]
fn what_cannot_be_chosen_is_explained() {
    let desk = desk_with_a_target();
    desk.fails(&["odds", "take.ron", "--space", "watched"], 1, "releases no animal");
    desk.fails(&["odds", "take.ron", "--target", "1"], 1, "there is no target 1");
    desk.fails(&["plan", "take.ron", "--target", "1"], 1, "there is no target 1");
    desk.fails(&["plan", "take.ron", "--from", "-500,-500"], 1, "no ground within 200 px");
    desk.fails(&["plan", "take.ron", "--from", "274"], 2, "as in 960,508");
    desk.fails(&["plan", "take.ron", "--reach", "50"], 2, "--from");
    desk.fails(&["plan", "take.ron", "--animal", "pig"], 2, "old_woman");
}

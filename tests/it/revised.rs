//! Where the game differs from the first rules, and the bundled replays that show it.

use serde_json::{Value, json};

use crate::command::Desk;

fn bundled(name: &str) -> String {
    std::fs::read_to_string(format!("{}/replays/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn has_event(log: &[Value], wanted: &Value) -> bool {
    let fields = wanted.as_object().unwrap();
    log.iter().any(|event| fields.iter().all(|(name, value)| event[name] == *value))
}

#[test]
fn each_difference_has_a_replay_whose_log_shows_it_and_not_under_the_first_rules() {
    let differences = [
        ("revised-bounce", json!({"event": "turn", "cause": "bounce", "frame": 293})),
        ("revised-mole-fuse", json!({"event": "leap", "cause": "fuse", "frame": 550})),
        ("revised-skunk", json!({"event": "turn", "cause": "space", "animal": 0})),
        ("revised-skunk", json!({"event": "turn", "cause": "fuse", "animal": 1})),
        ("revised-worms", json!({"event": "hop", "cause": "far", "target": 0})),
        ("revised-worms", json!({"event": "turn", "cause": "wall", "target": 1})),
        ("revised-poison", json!({"event": "poison", "animal": 1, "hp": 2})),
    ];
    let desk = Desk::new();
    for (name, event) in differences {
        let first_rules = bundled(name).replace("rules: Revised", "rules: Article");
        desk.write("article.ron", first_rules.replace("version: 4", "version: 2"));
        assert!(has_event(&desk.json(&["log", name]), &event), "{name}: {event}");
        assert!(!has_event(&desk.json(&["log", "article.ron"]), &event), "{name}: {event}");
        assert!(include_str!("../../docs/rules.md").contains(&format!("`{name}`")));
    }
}

#[test]
fn a_worm_overhead_gives_walk_mode_in_every_output() {
    let desk = Desk::new();
    // The worm stands on one pixel, which is too low to be a roof itself.
    let map = [".\n".repeat(15), "....#\n".into(), ".\n".repeat(43), "#".repeat(40)].concat();
    desk.write("ledge.txt", map);
    desk.write(
        "roof.ron",
        r#"(version: 2, map: "ledge.txt", seed: 1, rules: Revised, targets: [(x: 8, y: 14)],
            inputs: [(frame: 0, action: Release(animal: Sheep, x: 10, y: 58, facing: Right))])"#,
    );
    let on = json!({"event": "walk_mode", "on": true, "target": 0, "frame": 0});
    assert!(has_event(&desk.json(&["log", "roof.ron"]), &on));
    assert_eq!(desk.json(&["frame", "roof.ron", "0"])[0]["animals"][0]["walk_mode"], true);
    assert!(desk.output(&["trace", "roof.ron"]).lines().nth(1).unwrap().contains("true"));
}

//! Replays with several takes.

use serde_json::Value;

use crate::command::Desk;

fn desk() -> Desk {
    let take = |space: u32| {
        format!(
            "inputs: [(frame: 0, action: Release(animal: Sheep, x: 100, y: 599, facing: Right)), (frame: {space}, action: Space)]"
        )
    };
    let desk = Desk::new();
    desk.write(
        "tries.ron",
        format!(
            r#"(version: 2, map: "bundled:flat", seed: 7, targets: [(x: 500, y: 599), (x: 520, y: 599, hp: 10)],
            take: "early", {}, takes: [(name: "hit", {}), (name: "copy", {}, marks: [(frame: 900, text: "end")])])"#,
            take(20),
            take(200),
            take(20),
        ),
    );
    desk
}

fn column(rows: &[Value], field: &str) -> Vec<String> {
    rows.iter().map(|row| row[field].to_string()).collect()
}

#[test]
fn compare_agrees_with_what_each_try_does_alone() {
    let desk = desk();
    let rows = desk.json(&["compare", "tries.ron"]);
    assert_eq!(column(&rows, "take"), [r#""early""#, r#""hit""#, r#""copy""#]);
    assert_eq!(column(&rows, "differs_from"), ["null", "20", "null"]);
    for row in &rows {
        let try_ = row["take"].as_str().unwrap();
        let log = desk.json(&["log", "tries.ron", "--take", try_]);
        assert_eq!(row["damage"], log.iter().filter_map(|event| event["hp"].as_u64()).sum::<u64>());
        assert_eq!(
            row["last_frame"],
            desk.json(&["frame", "tries.ron", "0", "--take", try_])[0]["last_frame"]
        );
    }
    assert!(rows[0]["damage"] == 0 && rows[1]["damage"].as_u64() > Some(10));

    let from_hit = desk.json(&["compare", "tries.ron", "--take", "hit"]);
    assert_eq!(column(&from_hit, "differs_from"), ["null", "20", "20"]);
    let table = desk.output(&["compare", "tries.ron"]);
    let best: Vec<_> = table.lines().filter(|line| line.contains("best")).collect();
    assert!(best.len() == 1 && best[0].starts_with("hit ") && best[0].ends_with("200"), "{table}");
}

#[test]
fn compare_tells_when_a_try_has_another_seed() {
    let desk = Desk::new();
    let replay = r#"(version: 4, map: "bundled:flat", seed: 1, inputs: [],
        takes: [(name: "b", seed: 2, inputs: [(frame: 9, action: Space)])])"#;
    desk.write("luck.ron", replay);
    assert!(desk.output(&["compare", "luck.ron"]).ends_with("other seed  9\n"));
    assert_eq!(desk.json(&["compare", "luck.ron"])[1]["differs_from"], 9);
}

#[test]
fn pack_and_verify_cover_every_try() {
    let desk = desk();
    desk.output(&["pack", "tries.ron", "packed.ron"]);
    assert_eq!(desk.output(&["compare", "packed.ron"]), desk.output(&["compare", "tries.ron"]));
    let all = desk.output(&["verify", "packed.ron"]);
    assert_eq!(all.matches("it plays as it was saved").count(), 3);

    // Only `hit` lasts until frame 150.
    desk.write("differs.ron", desk.read("packed.ron").replace("(150, \"", "(151, \""));
    let ran = desk.run(&["verify", "differs.ron"]);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.contains("FAILED: take `hit`: the simulation differs from frame 151"));
    assert_eq!(desk.output(&["verify", "differs.ron", "--take", "copy"]).lines().count(), 1);

    desk.output(&["pack", "tries.ron", "hit-first.ron", "--take", "hit"]);
    let tries = column(&desk.json(&["compare", "hit-first.ron"]), "take");
    assert_eq!(tries, [r#""hit""#, r#""early""#, r#""copy""#]);
}

#[test]
fn every_command_that_reads_a_replay_says_which_tries_there_are() {
    let desk = desk();
    let commands: [&[&str]; 9] = [
        &["log"],
        &["trace"],
        &["frame", "0"],
        &["verify"],
        &["compare"],
        &["pack", "out.ron"],
        &["export", "out.png"],
        &["odds"],
        &["solve", "-o", "out.ron"],
    ];
    for command in commands {
        let arguments = [&[command[0], "tries.ron", "--take", "late"], &command[1..]].concat();
        desk.fails(&arguments, 1, "its takes are `early`, `hit`, `copy`");
    }
}

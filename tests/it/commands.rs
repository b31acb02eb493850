use std::process::{Command, Stdio};

use serde_json::json;

use crate::command::{BINARY, Desk};

const TRY: &str = r#"Replay(
    version: 1, map: "wall.txt", seed: 7, targets: [(x: 60, y: 199), (x: 90, y: 199, hp: 50)],
    inputs: [
        (frame: 31, action: Space),
        (frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right)),
        (frame: 600, action: Release(animal: OldWoman, x: 30, y: 210, facing: Right)),
    ],
)"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.output(&["map", "convert", "wall", "wall.txt"]);
    desk.write("take.ron", TRY);
    desk
}

#[test]
fn log_trace_and_frame_have_their_promised_fields() {
    let desk = desk();
    let log = desk.output(&["log", "take.ron", "--json"]);
    for line in [
        r#"{"frame":1,"animal":0,"kind":"skunk","event":"hop","cause":"near","x":126,"y":199,"facing":"right","pixel":[145,199]}"#,
        r#"{"frame":31,"animal":0,"kind":"skunk","event":"turn","cause":"space","x":131,"y":119,"facing":"left"}"#,
        r#""event":"poison","x":75,"y":199,"facing":"left","target":1,"hp":5}"#,
        r#"{"frame":600,"animal":null,"kind":"old_woman","event":"ignored","x":30,"y":210,"facing":null,"reason":"the old woman would be inside land at 30, 210"}"#,
    ] {
        assert!(log.contains(line), "{line} in\n{log}");
    }

    let trace = desk.output(&["trace", "take.ron"]);
    let expected = [
        "frame,animal,kind,x,y,vx,vy,facing,state,walk_mode,fuse_frames",
        "0,0,skunk,124,199,2.00000,0.00000,right,walking,false,250",
    ];
    assert_eq!(trace.lines().take(2).collect::<Vec<_>>(), expected);

    let state = &desk.json(&["frame", "take.ron", "120"])[0];
    assert_eq!(
        (&state["frame"], &state["animals"][0]["kind"], state["hash"].as_str().unwrap().len()),
        (&json!(120), &json!("skunk"), 16)
    );
    assert_eq!(
        [&state["targets"][1]["x"], &state["targets"][1]["y"], &state["targets"][1]["hp"]],
        [90, 199, 45]
    );
    let picture = desk.output(&["frame", "take.ron", "33", "--size", "60x20"]);
    assert!(
        picture.lines().count() == 20 && picture.lines().all(|line| line.chars().count() <= 60)
    );
    assert!(
        picture.contains("◄ skunk turns!")
            && picture.contains("frame 33/600")
            && picture.contains('⣿')
    );
}

#[test]
fn verify_tells_its_cases_apart_and_a_packed_replay_needs_no_map() {
    let desk = desk();
    desk.output(&["solve", "take.ron", "-o", "saved.ron"]);
    desk.output(&["pack", "saved.ron", "packed.ron"]);
    let (saved, log) = (desk.read("saved.ron"), desk.output(&["log", "saved.ron"]));
    desk.write("edited.ron", saved.replace("seed: 7", "seed: 8"));
    desk.write("differs.ron", saved.replace("(50, \"", "(51, \""));
    let verify = |name, status, words: &str| {
        let ran = desk.run(&["verify", "tour", name]);
        assert!(ran.status == status && ran.stdout.contains(words), "{}", ran.stdout);
    };
    verify("take.ron", 0, "no checksums");
    verify("saved.ron", 0, "saved.ron: ok: it plays as it was saved");
    verify("edited.ron", 0, "edited by hand");
    verify("differs.ron", 1, "the simulation differs from frame 51");
    desk.write("wall.txt", "#");
    verify("saved.ron", 1, "the map has changed");
    verify("packed.ron", 0, "as it was saved");
    assert_eq!(desk.output(&["log", "packed.ron"]), log);
}

#[test]
fn bad_files_exit_1_and_wrong_usage_exits_2() {
    let desk = desk();
    desk.write("bad.ron", TRY.replace("Skunk", "Skunc"));
    std::fs::File::create(desk.path("huge.ron")).unwrap().set_len((64 << 20) + 1).unwrap();
    desk.fails(&["log", "bad.ron"], 1, "bad.ron:5:44: unknown name `Skunc`");
    desk.fails(&["log", "huge.ron"], 1, "the limit for a replay or a text map is 64 MiB");
    desk.fails(&["log", "wall.txt"], 1, "this is a map, not a replay");
    desk.fails(&["log", "tuor"], 1, "did you mean the bundled `tour`?");
    desk.fails(&["log", "a\x1b[2Jb.ron"], 1, r"a\x1b[2Jb.ron: ");
    desk.fails(&["solve", "take.ron", "--target", "2", "-o", "out.ron"], 2, "--target");
    desk.fails(&["log", "take"], 1, "did you mean `take.ron`?");
    desk.fails(&["lgo", "take.ron"], 2, "did you mean `log`?");
    desk.fails(&["frame", "tour"], 2, "<N>");
    desk.fails(&["export", "tour", "tour.mp4"], 2, ".gif, .png or .cast");
    desk.fails(&["map", "new", "big.png", "--size", "40000x10"], 2, "the limit is 32768x32768");
    if cfg!(unix) {
        desk.fails(&["map", "info", "/dev/zero"], 1, "not a regular file");
    }
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let desk = desk();
    let commands: [&[&str]; 5] = [
        &["pack", "take.ron", "out.ron"],
        &["solve", "take.ron", "-o", "out.ron"],
        &["export", "take.ron", "out.png"],
        &["map", "convert", "wall.txt", "out.png"],
        &["map", "new", "--size", "64x64", "out.png"],
    ];
    for command in commands {
        let output = command[command.len() - 1];
        desk.write(output, "precious");
        desk.fails(command, 1, "--force");
        assert_eq!(desk.read(output), "precious");
        desk.output(&[command, &["--force"]].concat());
        assert!(desk.path(output).metadata().unwrap().len() > 100);
    }
}

#[test]
fn converting_a_map_keeps_every_pixel_the_water_and_the_border() {
    let desk = Desk::new();
    desk.write("a.txt", "water: 77\nborder: true\n..#\n#\n###");
    desk.output(&["map", "convert", "a.txt", "b.PNG"]);
    std::fs::rename(desk.path("b.PNG"), desk.path("misnamed.txt")).unwrap();
    desk.output(&["map", "convert", "misnamed.txt", "c.txt"]);
    assert_eq!(desk.read("c.txt"), "water: 77\nborder: true\n..#\n#..\n###\n");
    let info = &desk.json(&["map", "info", "c.txt"])[0];
    assert_eq!(
        ["width", "height", "solid", "water", "border"].map(|field| info[field].to_string()),
        ["3", "3", "5", "77", "true"]
    );
}

#[test]
fn odds_name_a_best_seed_that_can_be_watched_and_solve_says_when_nothing_reaches() {
    let desk = desk();
    let odds = &desk.json(&["odds", "take.ron", "--seeds", "200", "--space", "recorded"])[0];
    let hit = odds["targets"][0]["hit"].as_f64().unwrap();
    assert!(
        odds["seeds"] == 200
            && hit > 0.0
            && (odds["targets"][0]["mean_damage"].as_f64().unwrap() - 5.0 * hit).abs() < 1e-9
    );
    desk.write("best.ron", TRY.replace("seed: 7", &format!("seed: {}", odds["best"]["seed"])));
    assert_eq!(
        desk.json(&["log", "best.ron"])
            .iter()
            .filter_map(|event| event["hp"].as_u64())
            .sum::<u64>(),
        odds["best"]["damage"]
    );
    assert!(
        ["95% interval", "best seed", "⣿"]
            .iter()
            .all(|words| desk.output(&["odds", "take.ron"]).contains(words))
    );

    let far = r#"(version: 4, map: "bundled:flat", seed: 1, targets: [(x: 3000, y: 599)],
        inputs: [(frame: 0, action: Release(animal: Sheep, x: 500, y: 599, facing: Left))])"#;
    desk.write("far.ron", far);
    desk.fails(&["solve", "far.ron", "-o", "out.ron"], 1, "nothing scores above 0");
    assert!(!desk.path("out.ron").exists());
    assert!(desk.output(&["solve", "only-way", "-o", "out.ron"]).contains("frames wide"));
}

#[test]
fn without_a_terminal_the_viewer_prints_a_telling_frame_and_the_log() {
    let ran = Desk::new().run(&[]);
    assert!(ran.status == 0 && ran.stderr.contains("stdout is not a terminal"));
    assert!(
        ran.stdout.contains("◄ skunk turns!")
            && ran.stdout.contains("Space while falling backward: turns")
            && !ran.stdout.contains('\x1b')
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in
        [&["trace", "tour"][..], &["log", "tour", "--json"], &["completions", "zsh"], &["list"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(BINARY)
            .args(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}");
    }
    assert!(Desk::new().output(&["completions", "bash"]).contains("--read-only"));
}

//! Files saved by a release open in every later one and play the same frames. Never change these
//! fixtures or hashes: a change of format or of rules is a new version, with a fixture of its own.
//! The same hashes hold in debug and release builds.

use crate::command::Desk;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn version_1_replays_play_as_they_were_saved() {
    let desk = Desk::new();
    for name in ["v1.ron", "v1-packed.ron"] {
        assert!(desk.output(&["verify", &fixture(name)]).contains("it plays as it was saved"));
        for (frame, hash) in
            [("0", "2a79cbee774a571d"), ("333", "085013172a9a3e1f"), ("1220", "2d973656512ef088")]
        {
            assert_eq!(
                desk.json(&["frame", &fixture(name), frame])[0]["hash"],
                hash,
                "{name} at {frame}"
            );
        }
    }
}

#[test]
fn version_2_replays_play_as_they_were_saved() {
    let desk = Desk::new();
    let path = fixture("v2.ron");
    assert_eq!(desk.output(&["verify", &path]).matches("it plays as it was saved").count(), 5);
    let text = std::fs::read_to_string(&path).unwrap();
    desk.write("article.ron", text.replace("rules: Revised", "rules: Article"));
    // What only the Revised rules bring about in each take, and the hash 20 frames later.
    let tries = [
        ("backward bounce", 5, "turn", "c4f6fb02eac1bced"),
        ("mole fuse", 500, "leap", "926f145de2e85ceb"),
        ("rising skunk", 8, "turn", "5ec38c65d260e373"),
        ("solid worm", 35, "turn", "49114572bb0206aa"),
        ("two skunks żółć", 44, "poison", "e9e27abe2d557643"),
    ];
    for (try_, frame, event, hash) in tries {
        let happens = |file: &str| {
            let log = desk.json(&["log", file, "--take", try_]);
            log.iter().any(|entry| entry["frame"] == frame && entry["event"] == event)
        };
        assert!(happens(&path) && !happens("article.ron"), "{try_}");
        let later = (frame + 20).to_string();
        assert_eq!(desk.json(&["frame", &path, &later, "--take", try_])[0]["hash"], hash, "{try_}");
    }
}

#[test]
fn version_3_replays_play_as_they_were_saved() {
    let desk = Desk::new();
    let path = fixture("v3.ron");
    assert_eq!(desk.output(&["verify", &path]).matches("it plays as it was saved").count(), 4);
    // Where each take's release leaves Me, and the hashes at frames 70 and 200.
    let tries = [
        ("main", [140, 119], ["5513f008eb35a2e4", "1f28d8845f6180f6"]),
        ("try 1", [140, 119], ["83818b5e5a4a54e8", "45b7f6a741f12684"]),
        ("in the air", [40, 119], ["4a2e683788ef3e4f", "d76c9009d986cf35"]),
        ("on a slope", [430, 102], ["3978b94691baf114", "4daf20654dab364b"]),
    ];
    for (try_, [x, y], hashes) in tries {
        let state = |frame| desk.json(&["frame", &path, frame, "--take", try_]).remove(0);
        let me = &state("10")["targets"][1];
        assert!(me["x"] == x && me["y"] == y, "{try_}: {me}");
        assert!(me["side"] == "me" && me["name"] == "Spadge", "{me}");
        assert_eq!(["70", "200"].map(|frame| state(frame)["hash"].clone()), hashes, "{try_}");
    }
    assert_eq!(desk.json(&["map", "info", &path])[0]["colours"], 4);
}

#[test]
fn version_4_replays_play_as_they_were_saved() {
    let desk = Desk::new();
    let report = desk.output(&["verify", &fixture("v4.ron"), &fixture("v4-hard.ron")]);
    assert_eq!(report.matches("it plays as it was saved").count(), 5);
    // The hashes at frames 70 and 200.
    let tries = [
        ("v4.ron", "throw", ["4abdd333e3ee52aa", "e07451f4cff9b2c7"]),
        ("v4.ron", "drums", ["22adaa3124536803", "32084ed692867cdb"]),
        ("v4.ron", "herd", ["979dc0139ddb64e0", "0edcb07a211f0f82"]),
        ("v4.ron", "gas and tambourines", ["04d0996970f66111", "245bef8fdcef014d"]),
        ("v4-hard.ron", "main", ["29a2dc19906e5a8e", "4d7274c78c811590"]),
    ];
    for (name, try_, hashes) in tries {
        let state = |frame| desk.json(&["frame", &fixture(name), frame, "--take", try_]).remove(0);
        assert_eq!(["70", "200"].map(|frame| state(frame)["hash"].clone()), hashes, "{try_}");
    }
}

#[test]
fn colours_survive_converting_and_packing() {
    let desk = Desk::new();
    desk.output(&["map", "convert", &fixture("v3.ron"), "map.png"]);
    desk.write("on-it.ron", r#"(version: 1, map: "map.png", seed: 1, inputs: [])"#);
    desk.write("packed.ron", desk.output(&["pack", "on-it.ron", "-"]));
    for name in ["map.png", "packed.ron"] {
        assert_eq!(desk.json(&["map", "info", name])[0]["colours"], 4, "{name}");
    }
    let said = desk.run(&["map", "convert", "map.png", "map.txt"]).stderr;
    assert!(said.contains("a text map has no colours"), "{said}");
    desk.fails(&["map", "convert", "map.png", "-"], 2, ".txt or .png");
}

#[test]
fn a_replays_land_is_written_as_at_a_frame_or_with_a_warning() {
    let desk = Desk::new();
    desk.write("map.txt", "...\n...\n###");
    let pencil = "(frame: 5, action: Paint(land: true, path: [(0, 0), (1, 0)]))";
    desk.write(
        "drawn.ron",
        format!(r#"(version: 1, map: "map.txt", seed: 1, inputs: [{pencil}])"#),
    );
    let convert = |replay: &str, flags: &[&str]| {
        let said = desk.run(&[&["map", "convert", replay, "out.txt", "--force"], flags].concat());
        let solid = desk.read("out.txt").matches('#').count();
        (solid, said.stderr.contains("--frame"))
    };
    assert_eq!(convert("drawn.ron", &[]), (3, true));
    assert_eq!(convert("drawn.ron", &["--frame", "4"]), (3, false));
    assert_eq!(convert("drawn.ron", &["--frame", "5"]), (5, false));
    assert_eq!(convert("drawn.ron", &["--frame", "100%"]), (5, false));

    let blasted = fixture("v3.ron");
    let (whole, is_warned) = convert(&blasted, &[]);
    assert!(is_warned && convert(&blasted, &["--frame", "100%"]).0 < whole);
    assert_eq!(convert(&blasted, &["--take", "in the air"]), (whole, false));

    desk.fails(&["map", "convert", "map.txt", "new.txt", "--frame", "5"], 1, "for a replay");
    let onto_its_map = ["map", "convert", "drawn.ron", "map.txt", "--frame", "5", "--force"];
    desk.fails(&onto_its_map, 1, "the replay's own map");
}

#[test]
fn the_games_folder_is_named_by_a_flag_or_the_environment() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("game/DATA/Image")).unwrap();
    desk.write("game/DATA/Image/TWO.IMG", b"IMG\x1A\x12\0\0\0\x08\0\x02\0\x02\0\0\0\x01\x01");
    desk.write("a.WAgame", b"WA\x13\0\x0B\0\0\0\xFE\xFF\xFF\xFF\0\0\0\0Two");
    let with_variable = |folder: &str, flags: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ruminate"));
        command.current_dir(desk.path("")).env("RUMINATE_GAME", folder);
        let output = command.args(["map", "info", "a.WAgame"]).args(flags).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(with_variable("", &[]).contains("--game FOLDER"));
    assert!(with_variable("game", &[]).contains("land    2 px"));
    assert!(with_variable("elsewhere", &[]).contains("$RUMINATE_GAME should be"));
    assert!(with_variable("elsewhere", &["--game", "game"]).contains("land    2 px"));
    assert!(with_variable("game", &["--game", "."]).contains("it has no DATA folder"));
}

/// Saved replays name bundled maps, so those are part of the format too.
#[test]
fn maps_keep_their_pixels() {
    let desk = Desk::new();
    let hashes = [
        ("cavern", "f1c308f66d8f2b2a"),
        ("cracks", "6c80864c245e755f"),
        ("ditches", "2e3ec32ff9e5eadc"),
        ("downs", "e6edae8e8dd51c17"),
        ("flat", "2fa427656025ca5a"),
        ("hills", "dd1472d10d02841b"),
        ("island", "481d4fde6f4580af"),
        ("ledges", "e489b2d261ae36b5"),
        ("roofs", "10314c68a834388a"),
        ("roundabout", "c3f39e21c91ff102"),
        ("shelves", "17e635432107ec3d"),
        ("specks", "bf80437c1c5e8123"),
        ("stairs", "402ffbf84c91cdad"),
        ("towers", "ce3735e37185f3aa"),
        ("vault", "6cdd80abaa518911"),
        ("wall", "0d97bdda06bfc4ae"),
    ];
    for (name, hash) in hashes {
        assert_eq!(desk.json(&["map", "info", name])[0]["hash"], hash, "{name}");
    }
    for name in ["v1-map.txt", "v1-map.png"] {
        assert_eq!(desk.json(&["map", "info", &fixture(name)])[0]["hash"], "83fddbab08dc27e0");
    }
}

#[test]
fn the_manuals_examples_open() {
    let example = |page: &'static str, fence: &str| {
        page.split(fence).nth(1).unwrap().split("```").next().unwrap()
    };
    let desk = Desk::new();
    desk.write("example.ron", example(include_str!("../../docs/formats.md"), "```ron"));
    desk.write("example.txt", example(include_str!("../../docs/maps.md"), "```text"));
    assert_eq!(desk.reversals("example.ron"), [("skunk".into(), 31)]);
    assert!(!desk.output(&["log", "example.ron"]).contains("ignored"));
    let formats = include_str!("../../docs/formats.md");
    desk.write("tries.ron", example(formats.split_once("## Takes").unwrap().1, "```ron"));
    let table = desk.output(&["compare", "tries.ron"]);
    assert!(include_str!("../../docs/commands.md").contains(&table), "{table}");
    desk.write("puzzle.ron", example(formats.split_once("## Worms").unwrap().1, "```ron"));
    desk.output(&["verify", "puzzle.ron"]);
    assert_eq!(desk.json(&["map", "info", "example.txt"])[0]["solid"], 11);
}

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
    let (desk, path) = (Desk::new(), fixture("v2.ron"));
    assert_eq!(desk.output(&["verify", &path]).matches("it plays as it was saved").count(), 5);
    let text = std::fs::read_to_string(&path).unwrap();
    desk.write("article.ron", text.replace("rules: Revised", "rules: Article"));
    // What only the Revised rules bring about in each take, and the hash 20 frames later.
    let takes = [
        ("backward bounce", 5, "turn", "c4f6fb02eac1bced"),
        ("mole fuse", 500, "leap", "926f145de2e85ceb"),
        ("rising skunk", 8, "turn", "5ec38c65d260e373"),
        ("solid worm", 35, "turn", "49114572bb0206aa"),
        ("two skunks żółć", 44, "poison", "e9e27abe2d557643"),
    ];
    for (take, frame, event, hash) in takes {
        let happens = |file: &str| {
            let log = desk.json(&["log", file, "--take", take]);
            log.iter().any(|entry| entry["frame"] == frame && entry["event"] == event)
        };
        assert!(happens(&path) && !happens("article.ron"), "{take}");
        let later = (frame + 20).to_string();
        assert_eq!(desk.json(&["frame", &path, &later, "--take", take])[0]["hash"], hash, "{take}");
    }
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
    assert_eq!(desk.json(&["map", "info", "example.txt"])[0]["solid"], 11);
}

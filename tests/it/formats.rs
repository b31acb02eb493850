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
            [("0", "a06ca08f3931c16f"), ("333", "d03606afe40f48bf"), ("1500", "9f8f86d2e647da2a")]
        {
            assert_eq!(
                desk.json(&["frame", &fixture(name), frame])[0]["hash"],
                hash,
                "{name} at {frame}"
            );
        }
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
        ("hills", "dd1472d10d02841b"),
        ("island", "481d4fde6f4580af"),
        ("ledges", "e489b2d261ae36b5"),
        ("roofs", "10314c68a834388a"),
        ("shelves", "17e635432107ec3d"),
        ("specks", "bf80437c1c5e8123"),
        ("stairs", "402ffbf84c91cdad"),
        ("towers", "33be354679bcf94f"),
        ("vault", "6cdd80abaa518911"),
        ("wall", "0d97bdda06bfc4ae"),
    ];
    for (name, hash) in hashes {
        assert_eq!(desk.json(&["map", "info", name])[0]["hash"], hash, "{name}");
    }
    for name in ["v1-map.txt", "v1-map.png"] {
        assert_eq!(desk.json(&["map", "info", &fixture(name)])[0]["hash"], "d6f1c9e2457ec7b7");
    }
}

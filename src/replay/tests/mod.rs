mod sides;
mod tries;
mod version_4;

use std::path::Path;

use proptest::prelude::*;

use super::{ChecksumResult, Checksums, Loaded, MapSource, Mark, Origin, Replay, Source, to_ron};
use crate::file::{self, Access, Result};
use crate::sim::tests::{
    any_inputs, any_places, any_rules, any_scheme, any_terrain, any_worms, damage, made_by, seeded,
};
use crate::sim::{Action, Input, Point, Rect};

const CLEAN: &str = r#"Replay(
    version: 1,
    title: "A skunk // not a comment",
    map: "bundled:vault",
    seed: 7,
    targets: [(x: 60, y: 149), (x: 90, y: 149, hp: 50)],
    inputs: [
        (frame: 0, action: Release(animal: OldWoman, x: 124, y: 149, facing: Right)),
        (frame: 31, action: Space),
        (frame: 31, action: Paint(land: false, size: 3, path: [(1, 2), (30, 4)])),
        (frame: 600, action: Release(animal: Cow, x: 30, y: 120, facing: Left, herd: 3, velocity: (1.5, 2.0))),
    ],
    marks: [(frame: 31, text: "Space")],
)
"#;

pub fn bundled(name: &'static str) -> Replay {
    Source::Replay(Origin::Bundled(name)).load(&Access::Full).unwrap().replay
}

pub fn any_replay() -> impl Strategy<Value = Replay> {
    let added = (any_scheme(), any_places(), any_places());
    (any_terrain(), any::<u64>(), any_worms(), any_inputs(), any_rules(), added).prop_map(
        |(terrain, seed, worms, inputs, rules, (scheme, mines, drums))| {
            let empty = Replay::new(MapSource::Packed("generated".into()), terrain, seed);
            if rules.is_older() {
                return Replay { rules, worms, inputs: inputs.into(), ..empty };
            }
            let inputs = made_by(inputs, worms.len()).into();
            Replay { rules, scheme, worms, mines, drums, inputs, ..empty }
        },
    )
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Loaded> {
    Loaded::from_text(&file::decode(&bytes.into())?, Path::new("nowhere"), &Access::Full)
}

fn saved(replay: &Replay) -> String {
    to_ron(replay, &Checksums::of(replay), Path::new("take.ron")).unwrap()
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let clean = saved(&read(CLEAN).unwrap().replay);
    let swaps: [&[(&str, &str)]; 11] = [
        &[("version: 1", "version: 0x1"), ("frame: 600", "frame: 0o1_130"), ("x: 30", "x: 3.e1")],
        &[
            ("    version: 1,\n", ""),
            ("\n)\n", "\nVersion /* last */ : 1)"),
            ("(x: 60", "TARGET(r#x: 60"),
        ],
        &[
            ("Replay(", "# ! [enable(implicit_some)]\nreplay("),
            ("herd: 3", "HERD\u{200E}: SOME(3)"),
        ],
        &[("Replay(", "(")],
        &[
            ("Replay(", "// hello \"\n/* a /* nested */ ( one */ REPLAY ("),
            ("\n)\n", "\n) // no final newline"),
        ],
        &[
            ("OldWoman", "old_woman"),
            ("action: Space", "ACTION: SPACE"),
            ("Right", "right"),
            ("Release", "release"),
            ("false", "False"),
        ],
        &[("(1.5, 2.0)", "Some((1.5, 2))"), ("hp: 50", "hp: 50.0")],
        &[("\n", "\r\n"), ("    ", "\t")],
        &[("bundled:vault", "Bundled:Vault"), ("  ", "\u{A0}\u{2003}")],
        &[("\"Space\"", "r#\"Space\"#")],
        &[
            (
                "        (frame: 0, action: Release(animal: OldWoman, x: 124, y: 149, facing: Right)),\n",
                "",
            ),
            (
                "    ],\n    marks",
                "(action: Release(facing: Right, animal: OldWoman, x: 124, y: 149), frame: 0)],\n    marks",
            ),
        ],
    ];
    for swaps in swaps {
        let typed =
            swaps.iter().fold(CLEAN.to_owned(), |text, (clean, typed)| text.replace(clean, typed));
        assert_ne!(typed, CLEAN);
        assert_eq!(saved(&read(typed).unwrap().replay), clean, "{swaps:?}");
    }
}

#[test]
fn an_error_names_the_line_the_column_and_the_cure() {
    let cases: [(&str, &str, &[&str]); 14] = [
        (
            "OldWoman",
            "Skunck",
            &["f:8:44: unknown name `Skunck`", "did you mean `Skunk`?", "8 | ", "^^^^^^"],
        ),
        ("seed", "sead", &["f:5:5: unknown field `sead`", "did you mean `seed`?"]),
        ("facing: Right", "facin: Right", &["f:8:", "did you mean `facing`?"]),
        ("    seed: 7,\n", "", &["the field `seed` is missing"]),
        (
            "version: 1,",
            "novelty: 3, version: 5,",
            &["f:2:26: this replay is version 5", "upgrade"],
        ),
        ("frame: 600", "frame: 4320001", &["f:11:17:", "the limit is 0 to 4320000"]),
        ("x: 30", "x: -65537", &["f:11:", "the limit is -65536 to 65536"]),
        ("x: 30", "x: 30.5", &["f:11:", "expected a whole number"]),
        ("herd: 3", "herd: 6", &["f:11:", "the limit is 1 to 5"]),
        ("animal: Cow", "animal: Mole", &["f:11:", "only cows come in herds"]),
        ("1.5", "NaN", &["f:11:", "finite"]),
        ("(30, 4)", "(5000, 4)", &["f:10:", "at most 4096 px"]),
        ("bundled:vault", "bundled:valt", &["f:4:10:", "did you mean `vault`?"]),
        ("bundled:vault", "gone.txt", &["f:4:10: the map can't be opened", "gone.txt"]),
    ];
    for (good, bad, expected) in cases {
        let error = read(CLEAN.replace(good, bad)).unwrap_err().in_file("f").to_string();
        assert!(expected.iter().all(|words| error.contains(words)), "{error}");
    }
    let crowded =
        read(CLEAN.replace("(x: 60, y: 149),", &"(x: 1, y: 1),".repeat(1000))).unwrap_err();
    assert!(crowded.summary().contains("the limit is 1000 entries"));
}

#[test]
fn an_ordinary_slip_is_named_for_what_it_is() {
    let cases = [
        ("frame: 31, action: Space", "frame: 0:00.62, action: Space", "f:9:17: this is a time"),
        ("frame: 31, action: Space", "frame:0:00.62, action: Space", "f:9:16: this is a time"),
        ("frame: 31, action: Space", "frame: \"0:00.62\", action: Space", "f:9:17: this is a time"),
        ("frame: 31, action: Space", "frame: 0.62s, action: Space", "f:9:17: this is a time"),
        ("frame: 31, action: Space", "frame: 2s, action: Space", "f:9:17: this is a time"),
        ("frame: 600", "frame: 1:00:00", "write 180000"),
        ("    seed", "    # note\n    seed", "f:5:5: `#` doesn't start a comment"),
        ("seed: 7,", "seed: 7 # lucky", "f:5:13: `#` doesn't start a comment"),
        ("Replay(", "# mine\nReplay(", "f:1:1: `#` doesn't start a comment"),
        ("Right)),", "Right),", "f:8:84: a `)` is missing here"),
        ("2.0))),", "2.0)),", "a `)` is missing here"),
        ("Space),", "Space)),", "f:9:35: this `)` closes nothing"),
        ("    ],\n    marks", "    marks", "f:12:5: a bracket is missing before the field `marks`"),
        ("\n)\n", "\n", "the file ends too early"),
        ("seed: 7,", "seed: 7", "f:5:11: a comma is missing here"),
        ("seed: 7", "seed = 7", "a `:` is missing after `seed`"),
        ("frame: 600", "frame: 1,600", "a number holds no comma"),
        ("x: 30", "x: ", "a value is missing"),
        ("comment\",", "comment,", "a quote is unmatched"),
        ("seed: 7,", "seed: 7，", "full-width"),
        ("\"Space\"", "“Space”", "straight \"quotes\""),
        ("\"bundled:vault\"", "vault", "f:4:10: expected text"),
        ("OldWoman", "\"OldWoman\"", "a name can't stand in quotes"),
        ("bundled:vault", "wall", "write \"bundled:wall\""),
        ("seed: 7,", "seed: 7, rules: Revised,", "write `version: 2`"),
        ("version: 1", "version: 0", "the versions are 1 to 4"),
    ];
    for (good, bad, expected) in cases {
        let error = read(CLEAN.replace(good, bad)).unwrap_err().in_file("f").to_string();
        assert!(error.contains(expected), "{expected} in\n{error}");
    }
}

#[test]
fn only_a_near_name_is_suggested() {
    for (good, bad) in [("OldWoman", "Zzz"), ("seed", "qqq"), ("vault", "zzz")] {
        let error = read(CLEAN.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(bad) && !error.contains("did you mean"), "{error}");
    }
    let error = read(CLEAN.replace("OldWoman", "OLD_WOMEN")).unwrap_err().to_string();
    assert!(error.contains("`OLD_WOMEN`") && error.contains("mean `OldWoman`?"), "{error}");
    assert!(error.contains("Sheep, Skunk, Mole, OldWoman, SallyArmy, Cow"), "{error}");
}

#[test]
fn a_backslash_in_a_map_path_is_an_escape_where_only_that_finds_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    let names = [
        ("bob's.txt", r"bob\'s.txt"),
        ("maps/al's.txt", r"maps\al\'s.txt"),
        ("Ab.txt", r"\x41b.txt"),
        ("maps/x41.txt", r"maps\x41.txt"),
    ];
    for (name, written) in names {
        std::fs::write(folder.path().join(name), ".\n#").unwrap();
        let loaded = Loaded::from_text(
            &CLEAN.replace("bundled:vault", written),
            folder.path(),
            &Access::Full,
        );
        assert_eq!(loaded.unwrap().replay.map, MapSource::File(folder.path().join(name)));
    }
}

#[test]
fn a_map_path_is_right_from_wherever_the_replay_is_saved_and_takes_either_slash() {
    let folder = tempfile::tempdir().unwrap();
    let maps = folder.path().join("maps");
    let tries = folder.path().join("takes");
    [&maps, &tries].into_iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
    std::fs::write(maps.join("tall.txt"), ".\n#").unwrap();
    for path in ["../maps/tall.txt", r"..\\maps\\tall.txt", r"..\maps\tall.txt"] {
        let replay =
            Loaded::from_text(&CLEAN.replace("bundled:vault", path), &tries, &Access::Full)
                .unwrap()
                .replay;
        let text =
            to_ron(&replay, &Checksums::without_states(&replay), &folder.path().join("top.ron"))
                .unwrap();
        assert!(text.contains(r#"map: "maps/tall.txt""#), "{text}");
    }
}

#[test]
fn a_replay_whose_map_has_gone_is_saved_with_the_map_inside() {
    let replay = Replay { map: MapSource::File("/no/such/map.png".into()), ..bundled("only-way") };
    assert_eq!(read(saved(&replay)).unwrap().replay.terrain.hash(), replay.terrain.hash());
}

#[test]
fn checksums_tell_a_changed_map_from_edited_inputs_from_another_simulation() {
    let replay = bundled("skunk-reversal");
    let checksums = Checksums::of(&replay);
    assert_eq!(
        checksums.verify(&replay),
        ChecksumResult::Same { states: checksums.0[0].states.len() }
    );

    let mut edited = replay.clone();
    let later = Input { frame: replay.inputs[1].frame + 1, ..replay.inputs[1].clone() };
    edited.inputs.splice(1..2, vec![later]);
    assert_eq!(checksums.verify(&edited), ChecksumResult::InputsEdited);
    edited.terrain.fill(Rect::around(Point::new(0, 0), 0), true);
    assert_eq!(checksums.verify(&edited), ChecksumResult::MapChanged);

    let mut planted = checksums;
    planted.0[0].states[2].1 ^= 1;
    assert_eq!(
        planted.verify(&replay),
        ChecksumResult::Differs { last_agreed: Some(100), frame: 150 }
    );
}

#[test]
fn extreme_coordinates_and_velocities_are_harmless() {
    for (x, y, velocity) in
        [(65_536, -65_536, "(1e300, -1e300)"), (-65_536, 65_536, "(-1e18, 1e-300)")]
    {
        let text = CLEAN
            .replace("x: 30, y: 120", &format!("x: {x}, y: {y}"))
            .replace("(1.5, 2.0)", velocity)
            .replace("x: 60, y: 149", &format!("x: {y}, y: {x}"));
        let replay = read(text).unwrap().replay;
        assert!(
            matches!(&replay.inputs[3].action, Action::Release(release) if release.at == Point::new(x, y))
        );
        assert!(Checksums::of(&replay).verify(&read(saved(&replay)).unwrap().replay).passes());
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn what_is_saved_reads_back_whole_and_users_text_stays_text(mut replay in any_replay(), title in any::<String>(), text in "[\0-\u{A0}\u{202E}\u{FEFF}]{0,20}") {
        replay.title = title;
        replay.marks = vec![Mark { frame: 5, text }].into();
        let ron = saved(&replay);
        prop_assert!(!ron.chars().any(|c| c != '\n' && file::is_terminal_control(c)));
        let Loaded { replay: back, checksums, .. } = read(ron).unwrap();
        prop_assert_eq!((&back.title, &back.marks, &back.inputs, &back.worms), (&replay.title, &replay.marks, &replay.inputs, &replay.worms));
        let verdict = checksums.unwrap().verify(&back);
        prop_assert!(matches!(verdict, ChecksumResult::Same { .. }), "{}", verdict);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_replay_is_a_replay_or_an_error(bytes in damage(CLEAN.into())) {
        match read(bytes) {
            Ok(loaded) => prop_assert!(loaded.replay.inputs.iter().is_sorted_by_key(|input| input.frame)),
            Err(error) => prop_assert!(!error.in_file("f").to_string().chars().any(|c| c != '\n' && file::is_terminal_control(c))),
        }
    }
}

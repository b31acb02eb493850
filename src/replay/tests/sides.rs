//! Version 3: sides, names, a goal and a try's own seed. And colours, which need no new version.

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::{bundled, read, saved};
use crate::file;
use crate::job::Progress;
use crate::map::LandColours;
use crate::replay::*;
use crate::sim::tests::{damage, seeded};
use crate::sim::{Kind, Point, Side, mix};

const PUZZLE: &str = r#"Replay(
    version: 3, map: "bundled:wall", seed: 7,
    targets: [
        (x: 60, y: 199, name: "Boggy \"羊\""),
        (x: 124, y: 199, side: Me),
        (x: 30, y: 199, hp: 40, side: Friend),
    ],
    goal: (text: "Gas him", score: 5, hint: "Wait", animals: [Skunk, OldWoman], anywhere: true),
    inputs: [(frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right))],
    takes: [
        (name: "try 1", inputs: []),
        (name: "try 2", seed: 99, inputs: [(frame: 0, action: Release(animal: Sheep, x: 100, y: 199, facing: Left))]),
    ],
)"#;

fn puzzle() -> Replay {
    read(PUZZLE).unwrap().replay
}

#[test]
fn sides_names_the_goal_and_seeds_are_saved_and_read_back() {
    let Loaded { replay, checksums, .. } = read(saved(&puzzle())).unwrap();
    let sides: Vec<_> = replay.worms.iter().map(|worm| worm.side).collect();
    assert_eq!(sides, [Side::Enemy, Side::Me, Side::Friend]);
    assert_eq!(replay.worms[0].name.as_deref(), Some("Boggy \"羊\""));
    let goal = Goal {
        text: "Gas him".into(),
        score: 5,
        hint: "Wait".into(),
        animals: vec![Kind::Skunk, Kind::OldWoman],
        anywhere: true,
    };
    assert_eq!(replay.goal, Some(goal));
    assert_eq!(replay.tries.iter().map(|try_| try_.seed).collect::<Vec<_>>(), [None, Some(99)]);
    assert!(matches!(checksums.unwrap().verify(&replay), ChecksumResult::Same { .. }));
}

#[test]
fn version_3_is_read_however_it_was_typed() {
    let swaps = [
        ("side: Me", "SIDE: me, name: \"\""),
        ("x: 60,", "x: 60, side: ENEMY,"),
        ("OldWoman]", "old_woman, skunk]"),
        ("score: 5", "Score: 5.0"),
        ("anywhere: true", "anywhere: True"),
        ("goal: (", "goal: Goal("),
        ("hint: \"Wait\"", "hint: Some(r\"Wait\")"),
    ];
    for (clean, typed) in swaps {
        let replay = read(PUZZLE.replace(clean, typed)).unwrap().replay;
        assert_eq!(saved(&replay), saved(&puzzle()), "{typed}");
    }
}

#[test]
fn version_3_is_written_only_when_it_is_needed() {
    let mut plain = puzzle();
    plain.goal = None;
    plain.worms = bundled("skunk-reversal").worms;
    plain.tries[1].seed = Some(plain.seed);
    assert!(saved(&plain).contains("version: 2,"));

    let needs: [fn(&mut Replay); 5] = [
        |replay| replay.goal = puzzle().goal,
        |replay| replay.worms[0].side = Side::Me,
        |replay| replay.worms[0].side = Side::Friend,
        |replay| replay.worms[0].name = Some("Spadge".into()),
        |replay| replay.tries[0].seed = Some(8),
    ];
    for need in needs {
        let mut replay = plain.clone();
        need(&mut replay);
        let text = saved(&replay);
        assert!(text.contains("version: 3,"));
        let as_version_2 = read(text.replace("version: 3", "version: 2")).unwrap_err().to_string();
        assert!(as_version_2.contains("write `version: 3`"), "{as_version_2}");
    }
}

#[test]
fn a_try_keeps_its_seed_whichever_one_plays() {
    let replay = puzzle();
    let switched = replay.with_try("try 2").unwrap();
    let seeds: Vec<_> = switched.all_tries().map(|try_| switched.seed_of(&try_)).collect();
    assert_eq!(seeds, [99, 7, 7]);
    assert!(matches!(Checksums::of(&replay).verify(&switched), ChecksumResult::Same { .. }));
}

#[test]
fn checksums_cover_what_changes_a_frame_and_nothing_else() {
    let checksums = Checksums::of(&puzzle());
    let result =
        |clean, edited| checksums.verify(&read(PUZZLE.replace(clean, edited)).unwrap().replay);
    assert_eq!(result("seed: 99", "seed: 98"), ChecksumResult::InputsEdited);
    assert_eq!(result("side: Me", "side: Friend"), ChecksumResult::InputsEdited);
    for (clean, edited) in [("Boggy", "Nobby"), ("Friend", "Enemy"), ("score: 5", "score: 6")] {
        assert!(matches!(result(clean, edited), ChecksumResult::Same { .. }), "{edited}");
    }
}

#[test]
fn a_bad_side_name_or_goal_is_refused_at_its_place() {
    let long = "x".repeat(1001);
    let cases = [
        ("Friend", "Me", "f:6:", "only one worm can be `Me`"),
        ("Friend", "Fiend", "f:6:39:", "did you mean `Friend`?"),
        ("Boggy", &long[..65], "f:4:31:", "at most 64 characters"),
        ("Boggy", r"\u{1b}[2J", "f:4:31:", "control characters"),
        (r#""Boggy \"羊\"""#, "Boggy", "f:4:31:", "expected text"),
        ("Gas him", &long, "f:8:18:", "at most 1000 characters"),
        ("score: 5, ", "", "f:8:", "the field `score` is missing"),
        ("score: 5", "score: 5.5", "f:8:", "whole number"),
        ("score: 5", "score: 1e10", "f:8:", "out of range"),
        ("[Skunk,", "[Skonk,", "f:8:63:", "did you mean `Skunk`?"),
        ("seed: 99", "seed: -1", "f:12:", "negative"),
    ];
    for (good, bad, place, cause) in cases {
        let error = read(PUZZLE.replace(good, bad)).unwrap_err().in_file("f").to_string();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn what_could_not_be_opened_again_is_not_saved() {
    let faults: [fn(&mut Replay); 4] = [
        |replay| replay.worms[0].side = Side::Me,
        |replay| replay.worms[0].name = Some("a\nb".into()),
        |replay| replay.goal.as_mut().unwrap().hint = "x".repeat(1001),
        |replay| replay.goal.as_mut().unwrap().score = i64::MIN,
    ];
    for fault in faults {
        let mut replay = puzzle();
        fault(&mut replay);
        assert!(to_ron(&replay, &Checksums::without_states(&replay), Path::new("f")).is_err());
    }
}

#[test]
fn brackets_without_end_are_refused_in_our_words() {
    for field in ["map", "title", "inputs", "novelty", "version"] {
        for opening in ["[", "(", "Some(", "(a:", "{"] {
            let text = format!("Replay({field}:{}", opening.repeat(300));
            let error = read(text).unwrap_err().to_string();
            assert!(!error.contains("serde") && !error.contains("ron::"), "{error}");
        }
    }
    let error = read(format!("Replay(version:1,map:{}", "[".repeat(100))).unwrap_err();
    assert!(error.summary().contains("too many brackets"), "{error}");
}

/// With a noise of 200 colours, which packs badly.
fn painted(mut replay: Replay) -> Replay {
    let shade = |at: Point| (mix((at.x * 4096 + at.y) as u64) % 200) as u8;
    replay.colours = LandColours::painted(&replay.terrain, |at| [shade(at), 0, 0]);
    replay.packed()
}

#[test]
fn colours_travel_in_a_packed_replay_and_enter_no_checksum() {
    let plain = bundled("skunk-reversal");
    let replay = painted(plain.clone());
    let text = saved(&replay);
    let Loaded { replay: back, checksums, .. } = read(text).unwrap();
    assert_eq!(checksums, Some(Checksums::of(&plain)));
    let [before, after] = [replay.colours, back.colours].map(Option::unwrap);
    assert!(plain.terrain.bounds().points().all(|at| before.at(at) == after.at(at)));
}

#[test]
fn colours_are_encoded_once_for_all_drafts() {
    let replay = painted(bundled("skunk-reversal"));
    let edited = Replay { seed: 1, ..replay.clone() };
    assert!(Arc::ptr_eq(&replay.land().packed().unwrap(), &edited.land().packed().unwrap()));
}

#[test]
fn a_copy_drops_the_colours_only_when_it_is_too_long() {
    let replay = painted(bundled("skunk-reversal"));
    let copy = |most_bytes| to_clipboard(&replay, most_bytes, &Progress::default()).unwrap();
    let whole = copy(usize::MAX);
    assert!(!whole.dropped_colours && !copy(whole.text.len()).dropped_colours);
    let short = copy(whole.text.len() - 1);
    assert!(short.dropped_colours && short.text.len() < whole.text.len() / 4);
    let back = read(short.text).unwrap().replay;
    assert!(back.colours.is_none() && back.terrain.hash() == replay.terrain.hash());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_puzzle_is_an_error_or_a_replay_that_can_be_saved(bytes in damage(PUZZLE.into())) {
        match read(bytes) {
            Ok(loaded) => prop_assert!(loaded.replay.check_limits().is_ok()),
            Err(error) => prop_assert!(!error.summary().contains(file::is_terminal_control)),
        }
    }
}

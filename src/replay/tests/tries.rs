//! Version 2: rules, takes, and the limits over all of them.

use std::path::Path;

use super::{bundled, read, saved};
use crate::job::Progress;
use crate::replay::*;
use crate::sim::{Action, Facing, Input, Kind, Point, Release, Rules};

const TRIES: &str = r#"Replay(
    version: 2, map: "bundled:wall", seed: 7, rules: Revised, take: "early",
    inputs: [(frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right))],
    takes: [
        (name: "late", inputs: [(frame: 9, action: Space)], marks: [(frame: 9, text: "no")]),
        (name: "羊 \"2\"", inputs: []),
    ],
)"#;

fn spaces(name: &str, count: u32) -> Try {
    let inputs = (0..count).map(|frame| Input { frame, action: Action::Space }).collect();
    Try { name: name.into(), seed: None, inputs, marks: List::default() }
}

fn unplayed(replay: &Replay) -> crate::file::Result<String> {
    to_ron(replay, &Checksums::without_states(replay), Path::new("take.ron"))
}

#[test]
fn takes_and_rules_are_saved_and_read_back() {
    let replay = read(TRIES.replace("rules: Revised", "RULES: revised")).unwrap().replay;
    let Loaded { replay: back, checksums, .. } = read(saved(&replay)).unwrap();
    assert_eq!((back.rules, back.try_.as_str()), (Rules::OldRevised, "early"));
    assert_eq!(back.tries.iter().map(|try_| &try_.name).collect::<Vec<_>>(), ["late", "羊 \"2\""]);
    assert!(back.all_tries().eq(replay.all_tries()));
    let switched = back.with_try("late").unwrap();
    assert!(matches!(checksums.unwrap().verify(&switched), ChecksumResult::Same { .. }));
}

#[test]
fn version_2_is_written_only_when_it_is_needed() {
    let plain = Replay { rules: Rules::OldArticle, ..bundled("only-way") };
    let needy = [
        Replay { rules: Rules::OldRevised, ..plain.clone() },
        Replay { try_: "best".into(), ..plain.clone() },
        Replay { tries: vec![spaces("other", 0)], ..plain.clone() },
    ];
    assert!(saved(&plain).contains("version: 1,"));
    for text in needy.iter().map(saved) {
        assert!(text.contains("version: 2,"));
        let as_version_1 = read(text.replace("version: 2", "version: 1")).unwrap_err();
        assert!(as_version_1.summary().contains("unknown field"));
    }
}

#[test]
fn checksums_cover_the_rules_and_each_try_and_can_be_called_off() {
    let replay = read(TRIES).unwrap().replay;
    let mut checksums = Checksums::of(&replay);
    let article = Replay { rules: Rules::OldArticle, ..replay.clone() };
    assert_eq!(checksums.verify(&article), ChecksumResult::InputsEdited);

    let mut edited = replay.clone();
    edited.tries[0] = spaces("late", 2);
    assert_eq!(checksums.verify(&edited), ChecksumResult::InputsEdited);
    checksums.0[2].states[0].1 ^= 1;
    assert_eq!(checksums.verify(&edited), ChecksumResult::Differs { last_agreed: None, frame: 0 });

    let progress = Progress::default();
    assert!(Checksums::of_with(&replay, &progress).is_some() && progress.percent() == 100);
    progress.cancel();
    assert_eq!(Checksums::of_with(&replay, &progress), None);
    assert_eq!(checksums.verify_with(&replay, &progress), None);
}

#[test]
fn a_bad_name_is_refused_at_its_place() {
    let long = "x".repeat(65);
    let cases = [
        ("early", "already a take `early`"),
        ("", "needs a name"),
        (" late", "with a space"),
        (r"a\u{1b}[2J", "control characters"),
        (&long, "at most 64"),
    ];
    for (name, cause) in cases {
        let error = read(TRIES.replace("late", name)).unwrap_err().in_file("f").summary();
        assert!(error.starts_with("f:5:16:") && error.contains(cause), "{error}");
    }
    let unnamed_first = TRIES.replace(r#"take: "early","#, "").replace("late", "main");
    assert!(read(unnamed_first).unwrap_err().summary().contains("already a take `main`"));
}

#[test]
fn the_limits_hold_for_all_tries_together_and_a_draft_may_pass_them() {
    let with = |tries| Replay { tries, ..read(TRIES).unwrap().replay };
    let empty_tries = |count| (0..count).map(|i: usize| spaces(&i.to_string(), 0)).collect();
    assert_eq!(read(unplayed(&with(empty_tries(999))).unwrap()).unwrap().replay.tries.len(), 999);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("draft.ron");
    let cases = [
        (with(empty_tries(MAX_TRIES)), "the limit is 1000"),
        (with(vec![spaces("a", 500_000), spaces("b", 500_000)]), "1000001 inputs in all takes"),
    ];
    for (replay, cause) in cases {
        assert!(unplayed(&replay).unwrap_err().summary().contains(cause));
        let draft = to_draft(&replay).unwrap();
        assert!(read(draft.as_str()).unwrap_err().summary().contains(cause));
        std::fs::write(&path, draft).unwrap();
        assert!(
            Loaded::open_draft(&path, &crate::file::Access::Full)
                .unwrap()
                .replay
                .all_tries()
                .eq(replay.all_tries())
        );
    }
}

#[test]
fn a_replay_too_large_to_be_tidy_is_saved_compact() {
    // Captions reach the size limit with far less to parse than inputs would.
    let mark = Mark { frame: 1, text: "a, b: c ".repeat(128) };
    let release = Release::new(Kind::Cow, Point::new(-3, 4), Facing::Left);
    let inputs = List::from(vec![Input { frame: 0, action: Action::Release(release) }]);
    let with = |count| Replay {
        inputs: inputs.clone(),
        marks: vec![mark.clone(); count].into(),
        ..bundled("only-way")
    };
    let replay = with(64_000);
    let text = unplayed(&replay).unwrap();
    assert!(text.starts_with("Replay(version:4,") && text.lines().count() == 1);
    assert!(read(text).unwrap().replay.all_tries().eq(replay.all_tries()));
    assert!(unplayed(&with(65_000)).unwrap_err().summary().contains("too large"));
}

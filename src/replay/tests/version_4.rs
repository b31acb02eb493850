//! The scheme, mines, drums and `by`; and upgrading.

use super::{read, saved};
use crate::replay::{ChecksumResult, Checksums, Replay, Run, renumbered};
use crate::sim::{Action, Border, Kind, MineFuse, Point, Rules, Scheme};

const FULL: &str = r#"Replay(
    version: 4,
    map: "bundled:wall",
    seed: 7,
    rules: Revised,
    scheme: (
        water: 230,
        border: Walls,
        hard_land: true,
        friction: 90,
        fall_damage: 25,
        mine_fuse: Seconds(1),
        retreat: 2,
        turn: 45,
        animals: [Sheep, OldWoman],
    ),
    targets: [
        (x: 60, y: 199, unknown_hp: true, poisoned: true, name: "Boggy"),
        (x: 124, y: 199, side: Me),
    ],
    mines: [
        (x: 30, y: 199),
    ],
    drums: [
        (x: 90, y: 199),
    ],
    inputs: [
        (frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right, by: 1)),
    ],
"#;

fn replay(text: &str) -> Replay {
    read(format!("{text})")).unwrap().replay
}

#[test]
fn every_field_is_read_and_written_back_in_any_letter_case() {
    let full = replay(FULL);
    let scheme = Scheme {
        water: Some(230),
        border: Some(Border::Walls),
        hard_land: true,
        friction: 90,
        fall_damage: 25,
        mine_fuse: MineFuse::Seconds(1),
        retreat_seconds: 2,
        turn_seconds: 45,
        animals: [Kind::Sheep, Kind::OldWoman].into_iter().collect(),
    };
    assert_eq!((full.scheme, &full.mines[..]), (scheme, &[Point::new(30, 199)][..]));
    assert!(saved(&full).starts_with(FULL), "{}", saved(&full));
    assert_eq!(saved(&replay(&FULL.to_uppercase().replace("BOGGY", "Boggy"))), saved(&full));
}

#[test]
fn missing_rules_are_those_of_a_new_shot_on_the_map() {
    let bundled = replay(r#"(version: 4, map: "bundled:wall", seed: 1, inputs: []"#);
    let text = saved(&bundled.packed());
    assert!(!text.contains("scheme"));
    let packed = read(text.replace("rules: Article,", "")).unwrap().replay;
    assert_eq!([bundled.rules, packed.rules], [Rules::Article, Rules::Revised]);
}

#[test]
fn a_bad_field_is_named_with_its_place() {
    let mines = "(x: 1, y: 1),".repeat(1001);
    let cases = [
        ("by: 1", "by: 2", "f:28:86: `by` names no worm", "from 0 to 1"),
        ("by: 1", "by: Me", "f:28:86: `by` names no worm", "`targets`"),
        ("friction: 90", "friction: 100", "f:10:", "the limit is 0 to 99"),
        ("Walls", "Wall", "f:8:17:", "did you mean `Walls`?"),
        ("hard_land", "hard_lend", "f:9:9:", "did you mean `hard_land`?"),
        ("hard_land", "ice", "f:9:9:", "hard_land, friction, fall_damage, mine_fuse, retreat"),
        ("Seconds(1)", "Seconds(-1)", "f:12:", "the limit is 0 to 255"),
        ("(x: 30, y: 199),", &mines, "f:23:", "the limit is 1000 entries"),
        ("(x: 90, y: 199),", &mines, "f:26:", "the limit is 1000 entries"),
        ("version: 4", "version: 3", "f:6:5:", "write `version: 4`"),
    ];
    for (good, bad, place, cause) in cases {
        let error = read(FULL.replace(good, bad) + ")").unwrap_err().in_file("f").to_string();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn checksums_notice_what_changes_a_frame_and_nothing_else() {
    let sums = Checksums::of(&replay(FULL));
    let is_same = |old: &str, new: &str| {
        assert!(FULL.contains(old));
        match sums.verify(&replay(&FULL.replace(old, new))) {
            ChecksumResult::Same { .. } => true,
            ChecksumResult::InputsEdited => false,
            other => panic!("{new}: {other}"),
        }
    };
    let idle = [
        ("side: Me", "side: Enemy"),
        ("turn: 45", "turn: 1"),
        ("Sheep, ", ""),
        ("unknown_hp: true,", ""),
    ];
    assert!(idle.into_iter().all(|(old, new)| is_same(old, new)));
    let telling = [
        ("230", "229"),
        ("Walls", "Cavern"),
        ("hard_land: true", "hard_land: false"),
        ("friction: 90", "friction: 91"),
        ("25", "26"),
        ("Seconds(1)", "Random"),
        ("retreat: 2", "retreat: 1"),
        ("poisoned: true,", ""),
        ("x: 30", "x: 31"),
        ("x: 90", "x: 91"),
        ("by: 1", "by: 0"),
    ];
    for (old, new) in telling {
        assert!(!is_same(old, new), "{old}");
    }
}

#[test]
fn an_older_file_keeps_its_version_until_it_is_upgraded() {
    let old = replay(
        r#"(version: 3, map: "bundled:flat", seed: 1,
        targets: [(x: 530, y: 599), (x: 100, y: 599, side: Me)],
        inputs: [],
        takes: [(name: "a", inputs: [
            (frame: 0, action: Release(animal: Sheep, x: 500, y: 599, facing: Right)),
            (frame: 0, action: Space),
        ])]"#,
    );
    let new = old.upgraded();
    assert!(saved(&old).contains("version: 3") && saved(&new).contains("version: 4"));
    assert!(matches!(new.tries[0].inputs[0].action, Action::Release(it) if it.by == Some(1)));
    let end_x = |replay: &Replay| {
        Run::watch(&replay.with_try("a").unwrap(), 1, |_, _| {}).worms()[0].at().x
    };
    assert!(end_x(&old) == 530 && end_x(&new) > 1000);

    let mined = Replay { mines: vec![Point::new(1, 1)], ..old };
    assert!(mined.check_limits().is_err(), "saving it would lose the mine");
}

#[test]
fn a_release_stays_with_its_worm_when_others_come_and_go() {
    let full = replay(FULL);
    let [boggy, me] = [0, 1].map(|index| full.worms[index].clone());
    let other = me.moved_to(Point::new(5, 5));
    let by = |worms: &[_]| match renumbered(&full.inputs, &full.worms, worms)[0].action {
        Action::Release(release) => release.by,
        _ => unreachable!(),
    };
    assert_eq!(by(std::slice::from_ref(&me)), Some(0));
    assert_eq!(by(std::slice::from_ref(&boggy)), None);
    assert_eq!(by(&[boggy.clone(), me.clone(), other.clone()]), Some(1));
    assert_eq!(by(&[other, boggy, me]), Some(2));
}

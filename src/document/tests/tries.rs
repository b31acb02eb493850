use super::{file_of, names, space};
use crate::document::{Change, Document, DocumentLimits};
use crate::replay::tests::bundled;
use crate::replay::{Goal, MAX_TRIES, Replay, Try};
use crate::sim::{Action, Input, Point, Release, Worm};

/// A mole is released on frame 100, and its Space on frame 119 hits the worm.
fn mole() -> Document {
    Document::of(bundled("mole-reversal"))
}

fn try_space(document: &mut Document, frame: u32) {
    document.apply(Change::TryAgain { at: 1, seed: None }).unwrap();
    document.apply(Change::Record { at: 1, inputs: space(frame) }).unwrap();
}

fn space_of(document: &Document, name: &str) -> u32 {
    document.try_named(name).unwrap().inputs[1].frame
}

fn saved_names(replay: &Replay) -> Vec<String> {
    replay.all_tries().map(|try_| try_.name).collect()
}

#[test]
fn three_timings_are_three_tries_and_the_file_opens_on_the_one_on_show() {
    let mut document = mole();
    try_space(&mut document, 105);
    try_space(&mut document, 110);
    assert_eq!(names(&document), ["try 3", "try 1", "try 2"]);
    assert_eq!(["try 1", "try 2", "try 3"].map(|name| space_of(&document, name)), [119, 105, 110]);

    document.apply(Change::Show("try 1".into())).unwrap();
    assert_eq!(saved_names(&document.to_save()), ["try 1", "try 2", "try 3"]);

    let mut reopened = Document::of(document.to_save());
    reopened.apply(Change::Show("try 3".into())).unwrap();
    assert!(!reopened.is_unsaved());
    try_space(&mut reopened, 111);
    assert_eq!(names(&reopened), ["try 1", "try 2", "try 3", "try 4"]);
}

#[test]
fn a_chosen_try_keeps_its_name_and_stays_the_main_try() {
    let mut document = mole();
    document.apply(Change::Record { at: 1, inputs: space(105) }).unwrap();
    assert_eq!(names(&document), ["main", "try 1"]);
    document.apply(Change::MakeMain("try 1".into())).unwrap();
    assert_eq!(names(&document), ["try 1", "try 2"]);
    assert_eq!(space_of(&document, "try 2"), 105);

    try_space(&mut document, 110);
    assert_eq!(names(&document), ["try 1", "try 2", "try 3"]);
    assert_eq!(saved_names(&document.to_send()), ["try 3", "try 1", "try 2"]);
}

#[test]
fn a_try_under_new_luck_is_one_try_and_leaves_the_main_one_alone() {
    let mut document = mole();
    let main = document.main_try().clone();
    document.timeline().index_all();
    document.apply(Change::TryAgain { at: 1, seed: Some(99) }).unwrap();
    document.apply(Change::Record { at: 1, inputs: space(120) }).unwrap();
    document.apply(Change::Record { at: 2, inputs: space(150) }).unwrap();
    assert_eq!(names(&document), ["main", "try 1"]);
    assert_eq!(*document.main_try(), main);

    let played = Document::of(Replay { seed: 99, ..document.on_show().clone() });
    let hash = played.timeline().peek(140).hash();
    assert_eq!(document.timeline().peek(140).hash(), hash);
    document.apply(Change::Show("main".into())).unwrap();
    assert_eq!(document.timeline_of(&document.tries()[1]).peek(140).hash(), hash);
    assert_ne!(document.timeline().peek(140).hash(), hash);

    document.apply(Change::MakeMain("try 1".into())).unwrap();
    let saved = document.to_save();
    assert_eq!((saved.seed, saved.tries[0].seed), (99, Some(7)));
}

#[test]
fn changing_an_old_try_makes_a_new_one() {
    let mut document = mole();
    document.apply(Change::Record { at: 1, inputs: space(105) }).unwrap();
    document.apply(Change::Show("try 1".into())).unwrap();
    assert_eq!(document.apply(Change::Remove(1)).unwrap().named.as_deref(), Some("try 2"));
    assert_eq!(names(&document), ["main", "try 1", "try 2"]);
    assert_eq!(space_of(&document, "try 1"), 119);
}

#[test]
fn undo_removes_no_try_and_no_kept_try() {
    let mut document = mole();
    try_space(&mut document, 105);
    try_space(&mut document, 110);
    let before = file_of(&document);
    while document.undo().is_some() {}
    assert_eq!(names(&document), ["main", "try 2", "try 3"]);
    assert_eq!([space_of(&document, "try 2"), space_of(&document, "try 3")], [105, 110]);
    while document.redo().is_some() {}
    assert_eq!(file_of(&document), before);

    let mut document = mole();
    document.apply(Change::shift(document.shown_try(), 0, 10).unwrap()).unwrap();
    document.apply(Change::Keep("exp".into())).unwrap();
    document.undo();
    document.undo();
    document.apply(Change::Title("new".into())).unwrap();
    assert_eq!(saved_names(&document.to_save()), ["main", "exp"]);
    assert_eq!([space_of(&document, "main"), space_of(&document, "exp")], [119, 129]);
}

#[test]
fn undoing_a_slip_leaves_nothing_to_save_and_what_is_undone_and_lost_is_kept() {
    let mut document = mole();
    document.apply(Change::TryAgain { at: 1, seed: None }).unwrap();
    document.undo();
    document.apply(Change::Record { at: 1, inputs: space(500) }).unwrap();
    assert_eq!(names(&document), ["main", "try 1", "try 2"]);

    let mut document = mole();
    document.apply(Change::Record { at: 1, inputs: space(500) }).unwrap();
    document.undo();
    assert!(!document.is_unsaved());
    let kept = document.apply(Change::Title("new".into())).unwrap().kept;
    assert_eq!(space_of(&document, &kept[0]), 500);
}

#[test]
fn every_try_is_saved_however_many_there_are() {
    let mut document = mole();
    for miss in 0..60 {
        try_space(&mut document, 600 + miss);
    }
    let reopened = Document::of(document.to_save());
    assert_eq!(reopened.tries().len(), 61);
    assert_eq!(space_of(&reopened, "try 1"), 119);
}

fn with_tries_named(names: impl Iterator<Item = String>) -> Replay {
    let mut replay = bundled("mole-reversal");
    for (frame, name) in (200..).zip(names) {
        let inputs = replay.inputs.continued(1, space(frame));
        replay.tries.push(Try { name, seed: None, inputs, marks: replay.marks.clone() });
    }
    replay
}

fn with_numbered_tries(count: usize) -> Replay {
    with_tries_named((1..=count).map(|number| format!("try {number}")))
}

#[test]
fn a_files_tries_all_stay_even_when_the_main_one_becomes_a_copy_of_one() {
    let replay = with_numbered_tries(21);
    let mut document = Document::of(replay.clone());
    document.apply(Change::Title("new".into())).unwrap();
    document.apply(Change::Replace(vec![(1, space(200).remove(0))])).unwrap();
    assert_eq!(document.to_save().tries, replay.tries);
    document.apply(Change::Drop("main".into())).unwrap();
    assert_eq!(document.tries().len(), 21);
}

#[test]
fn a_full_replay_keeps_no_other_try_and_can_go_on_without_keeping() {
    let replay = with_numbered_tries(MAX_TRIES - 1);
    let record = Change::Record { at: 1, inputs: space(105) };
    let changes = [
        record,
        Change::TryAgain { at: 1, seed: None },
        Change::TryAgain { at: 1, seed: Some(3) },
        Change::Add { name: "solved", inputs: space(3).into() },
    ];
    for change in changes {
        let mut document = Document::of(replay.clone());
        assert!(document.apply(change.clone()).is_err());
        let no_room = document.no_room_for(&change).unwrap();
        assert!(no_room.fits_without_keeping && no_room.limit.contains("at most 1000 tries"));

        assert!(document.apply_without_keeping(change).unwrap().kept.is_empty());
        assert_eq!(document.tries().len(), MAX_TRIES);
        assert!(replay.tries.iter().all(|try_| document.try_named(&try_.name).is_some()));
        document.undo();
        assert_eq!(space_of(&document, "main"), 119);
    }
    let copy = Document::of(replay).no_room_for(&Change::Keep("copy".into()));
    assert!(!copy.unwrap().fits_without_keeping);
}

#[test]
fn the_limit_on_inputs_counts_those_of_every_try() {
    let mut document = mole();
    document.limits = DocumentLimits { inputs: 4, ..DocumentLimits::default() };
    try_space(&mut document, 105);
    let again = Change::TryAgain { at: 1, seed: None };
    assert!(document.no_room_for(&again).unwrap().limit.contains("at most 4 inputs"));
    assert!(document.no_room_for(&Change::Record { at: 2, inputs: space(900) }).is_none());
}

#[test]
fn a_deleted_try_is_let_go_with_its_step_of_undo_and_its_number_is_not_given_again() {
    let mut document = mole();
    document.limits.undo_bytes = 1;
    for miss in 0..9 {
        try_space(&mut document, 600 + miss);
        document.apply(Change::Drop(format!("try {}", miss + 1))).unwrap();
    }
    assert_eq!(names(&document), ["try 10"]);
    assert_eq!(document.contents.kept.all().count(), 0);
}

#[test]
fn tries_can_be_named_and_deleted_and_that_can_be_undone() {
    let mut document = mole();
    try_space(&mut document, 105);
    try_space(&mut document, 110);
    document.apply(Change::Rename { try_: "try 1".into(), to: "best".into() }).unwrap();
    document.apply(Change::Drop("try 2".into())).unwrap();
    assert_eq!(names(&document), ["try 3", "best"]);
    document.apply(Change::Drop("try 3".into())).unwrap();
    assert!(document.apply(Change::Drop("best".into())).is_err());
    for _ in 0..3 {
        document.undo();
    }
    assert_eq!(names(&document), ["try 3", "try 1", "try 2"]);
}

#[test]
fn a_goal_makes_the_try_on_show_the_answer_and_no_try_replaces_that() {
    let goal = Goal {
        text: "Hit it".into(),
        score: 1,
        hint: String::new(),
        animals: Vec::new(),
        anywhere: false,
    };
    let mut document = mole();
    document.apply(Change::TryAgain { at: 1, seed: Some(3) }).unwrap();
    document.apply(Change::Goal { goal: goal.clone(), inputs: None }).unwrap();
    try_space(&mut document, 105);
    let saved = document.to_save();
    assert_eq!((&saved.try_[..], saved.seed, saved.goal), ("try 1", 3, Some(goal)));
    assert_eq!(document.to_send().goal, None);
}

#[test]
fn no_two_documents_have_the_same_edition() {
    assert_ne!(mole().edition(), mole().edition());
}

#[test]
fn every_trys_release_stays_with_its_worm_when_another_is_removed_and_when_that_is_undone() {
    let mut replay = bundled("mole-reversal").upgraded();
    replay.worms = [10, 30, 50].map(|x| Worm::new(Point::new(x, 20), 100)).into();
    let Action::Release(release) = replay.inputs[0].action else { panic!("no release") };
    let action = Action::Release(Release { by: Some(2), ..release });
    replay.inputs.splice(0..1, vec![Input { frame: 100, action }]);
    let shooters = |document: &Document| -> Vec<_> {
        let by = |try_: &Try| match try_.inputs[0].action {
            Action::Release(release) => release.by,
            _ => None,
        };
        document.tries().iter().map(by).collect()
    };

    let mut document = Document::of(replay.clone());
    try_space(&mut document, 105);
    document.apply(Change::Worms(replay.worms[1..].to_vec())).unwrap();
    try_space(&mut document, 110);
    assert_eq!(shooters(&document), [Some(1); 3]);
    document.apply(Change::Worms(replay.worms[1..2].to_vec())).unwrap();
    assert_eq!(shooters(&document), [None; 3]);
    document.undo();
    assert_eq!(shooters(&document), [Some(1); 3]);
    document.apply(Change::Title("new".into())).unwrap();
    assert_eq!(shooters(&document), [Some(1); 3]);
    while document.undo().is_some() {}
    assert_eq!(shooters(&document), [Some(2); 3]);
}

use super::{file_of, names, space};
use crate::document::{Change, Document, Provenance};
use crate::job::Progress;
use crate::replay::tests::bundled;
use crate::replay::{Goal, MAX_TRIES, Replay, Try};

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
fn the_latest_twenty_and_the_best_are_saved_whether_or_not_the_scores_were_noted() {
    for notes_scores in [false, true] {
        let mut document = mole();
        for miss in 0..30 {
            try_space(&mut document, 600 + miss);
            if notes_scores {
                for try_ in document.tries().to_vec() {
                    let setting = document.on_show().clone();
                    document.work.scores.work_out(&setting, &try_, &Progress::default());
                }
            }
        }
        let mut work = document.work.clone();
        work.find_the_best_try(&Progress::default());
        let numbers = [31, 1].into_iter().chain(11..=30);
        let expected: Vec<_> = numbers.map(|number| format!("try {number}")).collect();
        assert_eq!(saved_names(&work.to_file().replay), expected);
        assert_eq!(document.best_try().map(|try_| &try_.name[..]), notes_scores.then_some("try 1"));
    }
}

#[test]
fn a_score_for_other_worms_is_ignored() {
    let mut document = mole();
    let mut played = document.on_show().clone();
    let mut work = document.work.clone();
    work.scores.work_out(&played, document.main_try(), &Progress::default());
    let score = work.scores.of(&played, document.main_try()).unwrap();
    document.note_score(&played, score);
    assert!(document.best_try().is_some());

    let mut moved = played.worms.clone();
    moved[0].hp = 1;
    document.apply(Change::Worms(moved.clone())).unwrap();
    document.note_score(&played, score);
    assert!(document.best_try().is_none());
    played.worms = moved;
    document.note_score(&played, score);
    assert!(document.best_try().is_some());
}

fn with_tries_named(names: impl Iterator<Item = String>) -> Replay {
    let mut replay = bundled("mole-reversal");
    for (frame, name) in (200..).zip(names) {
        let inputs = replay.inputs.continued(1, space(frame));
        replay.tries.push(Try { name, seed: None, inputs, marks: replay.marks.clone() });
    }
    replay
}

#[test]
fn takes_that_were_only_named_like_tries_all_stay_and_a_full_file_still_saves() {
    let replay = with_tries_named((1..MAX_TRIES).map(|number| format!("try {number}")));
    let mut document = Document::of(replay.clone());
    document.apply(Change::Record { at: 1, inputs: space(105) }).unwrap();
    assert_eq!(names(&document).last(), Some(&"try 100"));
    let file = document.work.to_file();
    assert_eq!((file.replay.tries, file.tries_left_out), (replay.tries, 1));
}

#[test]
fn an_old_drafts_automatic_tries_become_tries() {
    let replay = with_tries_named(["late", "(auto 4)", "(auto 7)"].map(String::from).into_iter());
    let document = Document::recovered(replay, Provenance::default()).unwrap();
    assert_eq!(names(&document), ["main", "late", "try 1", "try 2"]);
    assert!(document.is_unsaved());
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

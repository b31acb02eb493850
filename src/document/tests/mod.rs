mod saving;
mod tries;

use std::collections::HashMap;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;

use super::{Change, Document, DocumentLimits, try_number};
use crate::file::Access;
use crate::replay::tests::{any_replay, bundled};
use crate::replay::{Checksums, Loaded, MAX_FRAME, Mark, Replay, Run, to_ron};
use crate::sim::tests::{any_input, any_inputs, any_worms, seeded};
use crate::sim::{Action, Facing, HazardKind, Input, Kind, Point, Release, Rules, Scheme, Stroke};

fn file_of(document: &Document) -> String {
    text_of(&document.to_save())
}

fn text_of(replay: &Replay) -> String {
    to_ron(replay, &Checksums::without_states(replay), Path::new("take.ron")).unwrap()
}

fn space(frame: u32) -> Vec<Input> {
    vec![Input { frame, action: Action::Space }]
}

fn names(document: &Document) -> Vec<&str> {
    document.tries().iter().map(|try_| try_.name.as_str()).collect()
}

#[derive(Clone, Debug)]
enum Step {
    Apply(Change),
    Record(Input),
    TryAgain(Index, Option<u64>),
    Replace(Index, Input),
    Remove(Index),
    Shift(u32, i64),
    MoveMark(Index, u32),
    /// Show, rename, drop or make main.
    OnTry(Index, u8),
    Index(u32),
    Join,
    Undo,
    Redo,
}

fn any_step() -> impl Strategy<Value = Step> {
    let change = prop_oneof![
        any_input()
            .prop_map(|Input { frame, action }| Change::Insert { frame, actions: vec![action] }),
        any_inputs().prop_map(|inputs| Change::Add { name: "solved", inputs: inputs.into() }),
        any_worms().prop_map(Change::Worms),
        (prop::sample::select(&[HazardKind::Mine, HazardKind::Drum][..]), 0..3).prop_map(
            |(kind, count)| {
                Change::Hazards(
                    kind,
                    (0..count).map(|nth| Point::new(40 + 50 * nth, 199)).collect(),
                )
            }
        ),
        any::<bool>().prop_map(|hard_land| Change::Scheme(Scheme { hard_land, ..Scheme::NORMAL })),
        any::<u64>().prop_map(Change::Seed),
        prop::sample::select(&Rules::ALL[..]).prop_map(Change::Rules),
        "[a-z]{0,2}".prop_map(Change::Title),
        "[ab]".prop_map(Change::Keep),
        (0..3_u32, "[a-z]{0,2}").prop_map(|(frame, text)| Change::Mark(Mark { frame, text })),
    ];
    prop_oneof![
        6 => change.prop_map(Step::Apply),
        3 => any_input().prop_map(Step::Record),
        3 => (any::<Index>(), prop::option::weighted(0.3, 0..3_u64))
            .prop_map(|(at, seed)| Step::TryAgain(at, seed)),
        2 => (any::<Index>(), any_input()).prop_map(|(index, input)| Step::Replace(index, input)),
        1 => any::<Index>().prop_map(Step::Remove),
        1 => (0..300_u32, -60..60_i64).prop_map(|(from, by)| Step::Shift(from, by)),
        1 => (any::<Index>(), 0..5_u32).prop_map(|(index, to)| Step::MoveMark(index, to)),
        4 => (any::<Index>(), 0..5_u8).prop_map(|(index, verb)| Step::OnTry(index, verb)),
        3 => (0..900_u32).prop_map(Step::Index),
        1 => Just(Step::Join),
        3 => Just(Step::Undo),
        1 => Just(Step::Redo),
    ]
}

/// The change that `step` stands for, if it is one and there is something for it to act on.
fn change_for(step: Step, document: &Document) -> Option<Change> {
    let among = |index: Index, length: usize| (length > 0).then(|| index.index(length));
    let try_ = document.shown_try();
    Some(match step {
        Step::Apply(change) => change,
        Step::Record(input) => Change::Record {
            at: document.timeline().inputs_up_to(input.frame),
            inputs: vec![input],
        },
        Step::TryAgain(at, seed) => Change::TryAgain { at: at.index(try_.inputs.len() + 1), seed },
        Step::Replace(index, input) => {
            Change::Replace(vec![(among(index, try_.inputs.len())?, input)])
        }
        Step::Remove(index) => Change::Remove(among(index, try_.inputs.len())?),
        Step::Shift(from, by) => Change::shift(try_, from, by).ok()?,
        Step::MoveMark(index, to) => {
            Change::MoveMark { index: among(index, try_.marks.len())?, to }
        }
        Step::OnTry(index, verb) => match (index.get(document.tries()).name.clone(), verb) {
            (try_, 0) => Change::Rename { try_, to: "c".into() },
            (try_, 1) => Change::Drop(try_),
            (try_, 2) => Change::MakeMain(try_),
            (try_, _) => Change::Show(try_),
        },
        Step::Index(_) | Step::Join | Step::Undo | Step::Redo => return None,
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_changes_play_as_their_saved_file_does_and_undo_back_to_the_first(
        replay in any_replay(),
        steps in prop::collection::vec(any_step(), 1..30),
    ) {
        let mut document = Document::of(replay);
        let original = document.to_save();
        let mut kept_tries = HashMap::new();
        for step in steps {
            match &step {
                Step::Index(frame) => document.timeline().index_to(*frame),
                Step::Join => document.join_last_steps(),
                Step::Undo => _ = document.undo(),
                Step::Redo => _ = document.redo(),
                _ => {}
            }
            let before = file_of(&document);
            let edition = document.edition();
            if let Some(change) = change_for(step, &document) {
                if document.apply(change).is_ok() {
                    prop_assert_ne!(document.edition(), edition);
                } else {
                    prop_assert_eq!(file_of(&document), before, "a refused change left a trace");
                    prop_assert_eq!(document.edition(), edition);
                }
            }

            for try_ in document.contents.kept.all() {
                let frames: Vec<_> = try_.inputs.iter().map(|input| input.frame).collect();
                let play = (try_.seed, frames);
                let first = kept_tries.entry(try_.name.clone()).or_insert_with(|| play.clone());
                prop_assert_eq!(&*first, &play, "{} has changed", try_.name);
            }
            prop_assert!(document.tries()[1..].iter().all(|try_| try_.name != "main"));

            let saved = Loaded::from_text(&file_of(&document), Path::new(""), &Access::Full);
            let saved = saved.unwrap().replay;
            prop_assert!(saved.all_tries().eq(document.to_save().all_tries()));
            let fresh = saved.with_try(&document.shown_try().name).unwrap();
            let mut run = Run::start(&fresh, &mut Vec::new());
            run.advance_to(&fresh.inputs, 450);
            prop_assert_eq!(document.timeline().peek(450).hash(), run.world.hash());
        }

        while document.undo().is_some() {}
        let mut undone = document.to_save();
        let is_kept = |name: &str| try_number(name).is_some() || name.starts_with(['a', 'b']);
        let kept = undone.tries.split_off(original.tries.len());
        prop_assert!(kept.iter().all(|try_| is_kept(&try_.name)));
        prop_assert_eq!(text_of(&undone), text_of(&original));
        prop_assert_eq!(document.is_unsaved(), !kept.is_empty());
    }

    #[test]
    fn moved_inputs_end_up_where_a_stable_sort_would_put_them(
        mut frames in prop::collection::vec(0..12_u32, 8..40),
        moves in prop::collection::btree_map(0..8_usize, 0..12_u32, 1..4),
        (from, by) in (4..12_u32, -4..4_i64),
    ) {
        frames.sort_unstable();
        // Each is told from the others by its place.
        let numbered = |(x, frame)| {
            let release = Release::new(Kind::Sheep, Point::new(x, 0), Facing::Left);
            Input { frame, action: Action::Release(release) }
        };
        let mut expected: Vec<_> = (0..).zip(frames).map(numbered).collect();
        let mut document = Document::of(Replay { inputs: expected.clone().into(), ..bundled("tour") });

        for (&index, &frame) in &moves {
            expected[index].frame = frame;
        }
        let moved = moves.keys().map(|&index| (index, expected[index].clone())).collect();
        document.apply(Change::Replace(moved)).unwrap();
        expected.sort_by_key(|input| input.frame);
        prop_assert!(document.shown_try().inputs.iter().eq(&expected));

        document.apply(Change::shift(document.shown_try(), from, by).unwrap()).unwrap();
        for input in expected.iter_mut().filter(|input| input.frame >= from) {
            input.frame = input.frame.strict_add_signed(by as i32);
        }
        expected.sort_by_key(|input| input.frame);
        prop_assert!(document.shown_try().inputs.iter().eq(&expected));
    }
}

#[test]
fn a_caption_edit_stores_one_mark_however_many_there_are() {
    let mut document = Document::of(bundled("tour"));
    document.limits.undo_bytes = 500 * 200;
    for frame in 2000..2500 {
        document.apply(Change::Mark(Mark { frame, text: "x".into() })).unwrap();
    }
    assert_eq!(document.undo_steps(), 500);
}

#[test]
fn limits_refuse_growth_and_bound_the_history() {
    let mut document = Document::of(bundled("skunk-reversal"));
    let insert = |frame| Change::Insert { frame, actions: vec![Action::Space] };
    assert!(
        document.apply(insert(MAX_FRAME + 1)).unwrap_err().summary().contains("4320000 frames")
    );
    document.limits = DocumentLimits { inputs: 2, tries: 1, undo_bytes: 1 };
    assert!(document.apply(insert(5)).unwrap_err().summary().contains("at most 2 inputs"));
    document.limits.inputs = 100;
    assert!(
        document.apply(Change::Keep("b".into())).unwrap_err().summary().contains("at most 1 tries")
    );
    for frame in 0..5 {
        document.apply(insert(frame)).unwrap();
    }
    assert_eq!(document.undo_steps(), 1);
}

#[test]
fn the_history_counts_the_strokes_and_captions_that_a_shift_copies() {
    let stroke = Stroke { land: true, size_px: 1, path: vec![Point::new(9, 9); 4096] };
    for heavy in [
        Change::Insert { frame: 9, actions: vec![Action::Paint(stroke)] },
        Change::Mark(Mark { frame: 9, text: "x".repeat(32_768) }),
    ] {
        let mut document = Document::of(bundled("skunk-reversal"));
        document.limits.undo_bytes = 80_000;
        document.apply(heavy).unwrap();
        for _ in 0..5 {
            document.apply(Change::shift(document.shown_try(), 0, 1).unwrap()).unwrap();
        }
        assert_eq!(document.undo_steps(), 2);
    }
}

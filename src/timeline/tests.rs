use std::path::Path;

use proptest::prelude::*;

use super::index::Index;
use super::{Change, Timeline};
use crate::file::Access;
use crate::replay::tests::{any_replay, bundled};
use crate::replay::{Checksums, Loaded, MAX_FRAME, Mark, Replay, Run, to_ron};
use crate::sim::tests::{any_input, any_inputs, any_targets, seeded};
use crate::sim::{Action, Input};

fn straight_run(replay: &Replay, frame: u32) -> u64 {
    let mut run = Run::start(replay, &mut Vec::new());
    run.advance_to(&replay.inputs, frame);
    run.world.hash()
}

fn file_of(timeline: &Timeline) -> String {
    to_ron(timeline.replay(), &Checksums::without_states(timeline.replay()), Path::new("take.ron"))
        .unwrap()
}

#[derive(Clone, Debug)]
enum Step {
    Seek(u32),
    Back(u32),
    Index,
    Edit(Change),
    Replace(prop::sample::Index, Input),
    Remove(prop::sample::Index),
    TakeOver(u32),
    Undo,
    Redo,
}

fn any_step() -> impl Strategy<Value = Step> {
    let change = prop_oneof![
        any_input().prop_map(Change::Record),
        any_input().prop_map(Change::Insert),
        any_inputs().prop_map(Change::Inputs),
        any_targets().prop_map(Change::Targets),
        any::<u64>().prop_map(Change::Seed),
        "[a-z]{0,2}".prop_map(Change::Title),
        (0..3_u32, "[a-z]{0,2}").prop_map(|(frame, text)| Change::Mark(Mark { frame, text })),
    ];
    prop_oneof![
        3 => (0..900_u32).prop_map(Step::Seek),
        2 => (1..70_u32).prop_map(Step::Back),
        1 => Just(Step::Index),
        4 => change.prop_map(Step::Edit),
        2 => (any::<prop::sample::Index>(), any_input()).prop_map(|(index, input)| Step::Replace(index, input)),
        1 => any::<prop::sample::Index>().prop_map(Step::Remove),
        1 => (0..400_u32).prop_map(Step::TakeOver),
        2 => Just(Step::Undo),
        1 => Just(Step::Redo),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn seeking_in_any_order_equals_a_straight_run(replay in any_replay(), frames in prop::collection::vec((0..1600_u32, 0..4_u32), 1..12)) {
        let mut timeline = Timeline::new(replay.clone());
        for frame in frames.into_iter().flat_map(|(frame, steps)| (frame.saturating_sub(steps)..=frame).rev()) {
            prop_assert_eq!(timeline.seek(frame).hash(), straight_run(&replay, frame), "frame {}", frame);
        }
    }

    #[test]
    fn any_edits_undos_and_seeks_equal_a_fresh_run_of_the_saved_file(replay in any_replay(), steps in prop::collection::vec(any_step(), 1..25)) {
        let mut timeline = Timeline::new(replay);
        let original = file_of(&timeline);
        for step in steps {
            let (frame, inputs) = (timeline.world().frame(), timeline.replay().inputs.len());
            match step {
                Step::Seek(frame) => _ = timeline.seek(frame),
                Step::Back(frames) => _ = timeline.seek(frame.saturating_sub(frames)),
                Step::Index => timeline.index_all(),
                Step::Edit(change) => timeline.edit(change).unwrap(),
                Step::Replace(..) | Step::Remove(_) if inputs == 0 => {}
                Step::Replace(index, input) => timeline.edit(Change::Replace(index.index(inputs), input)).unwrap(),
                Step::Remove(index) => timeline.edit(Change::Remove(index.index(inputs))).unwrap(),
                Step::TakeOver(frame) => timeline.set_horizon(Some(frame)),
                Step::Undo => _ = timeline.undo(),
                Step::Redo => _ = timeline.redo(),
            }
            let mut fresh = Loaded::from_text(&file_of(&timeline), Path::new(""), &Access::Full).unwrap().replay;
            prop_assert_eq!(&fresh.inputs, &timeline.replay().inputs);
            fresh.inputs.truncate(timeline.inputs().len());
            prop_assert_eq!(timeline.world().hash(), straight_run(&fresh, timeline.world().frame()));
        }
        while timeline.undo().is_some() {}
        prop_assert_eq!((file_of(&timeline), timeline.version()), (original, 0));
    }
}

#[test]
fn craters_heal_on_rewinding() {
    let replay = bundled("tour");
    let mut timeline = Timeline::new(replay.clone());
    assert!(timeline.seek(100).terrain().solid_pixels() < replay.terrain.solid_pixels());
    assert_eq!(timeline.seek(72).terrain().hash(), replay.terrain.hash());
}

#[test]
fn an_edit_drops_only_the_snapshots_after_it() {
    let mut timeline = Timeline::new(bundled("tour"));
    timeline.index_all();
    timeline.edit(Change::Insert(Input { frame: 1200, action: Action::Space })).unwrap();
    assert!((1200 - 64..1200).contains(&timeline.indexed_up_to().unwrap()));
}

#[test]
fn an_empty_day_costs_no_work() {
    let mut replay = bundled("skunk-reversal");
    replay.inputs.push(Input { frame: MAX_FRAME, action: Action::Space });
    let mut timeline = Timeline::new(replay);
    timeline.index_more(500);
    assert_eq!((timeline.indexed_up_to(), timeline.last_frame()), (None, MAX_FRAME));
    assert!(
        timeline
            .edit(Change::Insert(Input { frame: MAX_FRAME + 1, action: Action::Space }))
            .is_err()
    );
}

#[test]
fn snapshots_thin_out_to_stay_within_their_budget_and_are_still_right() {
    let replay = bundled("tour");
    let [mut roomy, mut tight] =
        [usize::MAX, 20_000].map(|budget| Index::with_budget(&replay, budget));
    [&mut roomy, &mut tight]
        .into_iter()
        .for_each(|index| index.extend(&replay.inputs, u32::MAX, usize::MAX));
    assert!(
        roomy.bytes() > 20_000 && tight.bytes() <= 20_000,
        "{} and {}",
        roomy.bytes(),
        tight.bytes()
    );
    let snapshot = tight.nearest(1500);
    assert_eq!(snapshot.world.hash(), straight_run(&replay, snapshot.frame()));
}

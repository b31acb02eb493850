use proptest::prelude::*;

use super::index::Index;
use super::{Budget, Highlight, Playhead, Timeline};
use crate::job::Progress;
use crate::replay::tests::{any_replay, bundled};
use crate::replay::{MAX_FRAME, Replay, Run};
use crate::sim::tests::seeded;
use crate::sim::{Action, Input};

fn straight_run(replay: &Replay, frame: u32) -> u64 {
    let mut run = Run::start(replay, &mut Vec::new());
    run.advance_to(&replay.inputs, frame);
    run.world.hash()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn seeking_in_any_order_on_a_try_and_its_fork_equals_a_straight_run(
        replay in any_replay(),
        fork in 0..400_u32,
        frames in prop::collection::vec((0..1600_u32, 0..4_u32, any::<bool>()), 1..12),
    ) {
        let whole = Timeline::new(replay);
        let mut playhead = Playhead::new(whole.clone(), 500);
        let forked = whole.forked_at(fork);
        for (last, steps, on_fork) in frames {
            let timeline = if on_fork { &forked } else { &whole };
            for frame in (last.saturating_sub(steps)..=last).rev() {
                playhead.move_to(timeline, frame, &Progress::default());
                prop_assert_eq!(playhead.world().hash(), straight_run(timeline.replay(), frame), "frame {}", frame);
            }
        }
    }
}

#[test]
fn craters_heal_on_rewinding() {
    let replay = bundled("tour");
    let mut playhead = Playhead::new(Timeline::new(replay.clone()), 0);
    assert!(playhead.seek(200).terrain().solid_pixels() < replay.terrain.solid_pixels());
    assert_eq!(playhead.seek(159).terrain().hash(), replay.terrain.hash());
}

#[test]
fn an_edit_drops_only_the_snapshots_after_it() {
    let timeline = Timeline::new(bundled("tour"));
    timeline.index_all();
    let edited = timeline.edited(timeline.replay().clone(), Some(1200));
    assert!((1200 - 64..1200).contains(&edited.indexed_up_to().unwrap()));
    assert_eq!(timeline.indexed_up_to(), None);
}

#[test]
fn an_empty_day_takes_no_snapshots() {
    let mut replay = bundled("skunk-reversal");
    replay.inputs.push(Input { frame: MAX_FRAME, action: Action::Space });
    let timeline = Timeline::new(replay);
    timeline.index_all();
    assert_eq!(timeline.last_frame(), MAX_FRAME);
    assert!(timeline.work_before(MAX_FRAME - 1, 0) < 1000);
}

#[test]
fn threads_that_index_at_once_agree_with_one_alone() {
    let timeline = Timeline::new(bundled("tour"));
    std::thread::scope(|scope| {
        for frame in [1700, 300, 900] {
            let timeline = &timeline;
            scope.spawn(move || {
                assert_eq!(timeline.peek(frame).hash(), straight_run(timeline.replay(), frame));
            });
        }
    });
    assert_eq!(timeline.next(Highlight::Reversal, 0), Some(334));
}

#[test]
fn a_cancelled_job_simulates_no_further() {
    let timeline = Timeline::new(bundled("tour"));
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(timeline.for_job(&progress).peek(1000).frame(), 0);
    assert_eq!(timeline.peek(1000).frame(), 1000);
}

#[test]
fn snapshots_thin_out_to_stay_within_their_budget_and_are_still_right() {
    let replay = bundled("tour");
    let [roomy, tight] = [usize::MAX, 20_000].map(|bytes| Index::new(&Budget::new(bytes)));
    for index in [&roomy, &tight] {
        index.extend(&replay, u32::MAX, &Progress::default());
    }
    let bytes = [roomy.bytes(), tight.bytes()];
    assert!(bytes[0] > 20_000 && bytes[1] <= 20_000, "{bytes:?}");
    let snapshot = tight.nearest(&replay, 1500);
    assert_eq!(snapshot.world.hash(), straight_run(&replay, snapshot.frame()));
}

#[test]
fn edits_are_charged_to_their_own_budget_and_to_the_whole_until_they_are_dropped() {
    let whole = Budget::new(usize::MAX);
    let [roomy, tight] = [usize::MAX, 20_000].map(|bytes| whole.share(bytes));
    let shared = Timeline::new(bundled("tour"));
    let edits = [&roomy, &tight].map(|budget| {
        let mut own = shared.clone();
        own.charge_to(budget);
        own.index_all();
        assert_eq!(budget.used(), 0, "what is shared is nobody's own");
        let edited = own.edited(own.replay().clone(), Some(0));
        edited.index_all();
        edited
    });
    assert!(roomy.used() > 20_000 && !roomy.ran_short());
    assert!(tight.used() < roomy.used() && tight.ran_short());
    assert_eq!(whole.used(), roomy.used() + tight.used());
    assert_eq!(edits[1].peek(1500).hash(), edits[0].peek(1500).hash());
    drop(edits);
    assert_eq!(whole.used(), 0);
}

use proptest::prelude::*;

use super::*;
use crate::analysis::Note;
use crate::analysis::odds::Odds;
use crate::analysis::shot::Attempt;
use crate::analysis::shot::tests::{any_shot, last, plain, release, worm, worms_after};
use crate::replay::tests::bundled;
use crate::sim::tests::seeded;
use crate::sim::{Event, EventKind, Facing, Point, Rect, Side};

/// What a watcher has decided by `frame`: each peak, and the cues that came early enough to count.
fn decided_by(frame: u32, watch: &Watch) -> (Vec<Peak>, Vec<Option<u32>>) {
    let peaks = watch.peaks.iter().copied().filter(|peak| peak.frame <= frame);
    let cues = GasCue::ALL.map(|cue| watch.cue(cue).filter(|&at| at <= frame));
    (peaks.collect(), cues.into())
}

/// The luck that is still to be drawn after `frame` becomes that of `seed`.
fn rerolled(frame: u32, seed: u64) -> impl FnMut(&mut Attempt) {
    move |attempt| {
        if attempt.frame() == frame {
            attempt.world = attempt.world.with_future_luck(seed);
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_choice_depends_on_luck_that_is_still_to_be_drawn(
        replay in any_shot(&[Kind::Sheep, Kind::Skunk, Kind::Mole, Kind::Mole, Kind::SallyArmy]),
    ) {
        let shot = last(&replay);
        let progress = Progress::default();
        // A look at the real future would show most in the frames just before a hop.
        let mut hops = Vec::new();
        shot.unpressed(&progress).play_out(|attempt| {
            let is_hop = |event: &&Event| matches!(event.what, EventKind::Hop { .. });
            hops.extend(attempt.own_events().filter(is_hop).map(|hop| hop.frame));
            hops.len() < 4
        });
        let watch = Watch::of(&shot, None, &progress);
        for (frame, luck) in hops.into_iter().flat_map(|hop| [(hop - 1, 77), (hop - 1, 78)]) {
            let other = Watch::following(shot.unpressed(&progress), None, rerolled(frame, luck));
            prop_assert_eq!(decided_by(frame, &other), decided_by(frame, &watch));
        }
    }
}

#[test]
fn what_a_watcher_imagines_is_the_same_whatever_the_luck_and_the_real_future_is_not() {
    let shot = last(&bundled("skunk-reversal"));
    let progress = Progress::default();
    let futures = |look: for<'a> fn(&Attempt<'a>) -> Attempt<'a>| {
        [1, 2].map(|seed| {
            let shot = shot.with_seed(seed);
            let mut future = look(&shot.unpressed(&progress));
            future.advance_to(shot.frame() + 100);
            future.animal().unwrap().position
        })
    };
    let imagined = futures(|now| now.imagined());
    let real = futures(|now| now.clone());
    assert!(imagined[0] == imagined[1] && real[0] != real[1]);
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn watched_odds_are_what_their_presses_give_and_never_beat_the_solver(replay in any_shot(&Kind::ALL)) {
        let shot = last(&replay);
        let progress = Progress::default();
        let odds = WatchedOdds::new(1).sharpened(&shot, 4, &progress);
        let mut results = Results::default();
        for seed in 0..4 {
            let shot = shot.with_seed(seed);
            let plain = |presses| Score::between(&replay.worms, &worms_after(&replay, seed, shot.inputs_with(presses)));
            let best = plain(shot.best_presses(Vec::new(), &progress));
            for presses in odds.habit().presses(&shot, seed, &progress) {
                let score = plain(presses);
                prop_assert!(score <= best);
                results += Results::of(score);
            }
        }
        prop_assert_eq!(odds.results(), results);
    }
}

#[test]
fn sharpening_in_steps_or_on_more_threads_changes_nothing() {
    let replay = bundled("skunk-reversal");
    let progress = Progress::default();
    let shot = last(&replay).on(Some(0));
    let on = |threads, steps: &[u64]| {
        let sharpen = |odds: WatchedOdds, &seeds| odds.sharpened(&shot, seeds, &progress);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| steps.iter().fold(WatchedOdds::new(2), sharpen))
    };
    let odds = on(1, &[50]);
    assert_eq!(odds, on(5, &[20, 50]));
    assert!(odds.reversal_share() > 0.5);

    let (whole, watched) = Odds::watched(&replay, &shot, 50, 2, |_| false, &progress);
    assert_eq!(
        (whole.per_seed(whole.worms[0].total_hp), watched),
        (odds.results().mean_hp(), odds)
    );
}

#[test]
fn a_watcher_presses_at_the_peak_and_a_slip_costs_damage() {
    let sheep = release(0, Kind::Sheep, Point::new(100, 199), Facing::Right);
    let shot = last(&plain(&[300], vec![sheep]));
    let progress = Progress::default();
    let odds = |slip| WatchedOdds::new(slip).sharpened(&shot, 1, &progress);
    assert_eq!(odds(2).habit().presses(&shot, 0, &progress), [[100], [99], [101], [98], [102]]);
    assert_eq!(odds(0).results().works_words(), "works every time");
    assert_eq!(odds(0).results().mean_hp(), 66.0);
    assert!(odds(20).results().mean_hp() < 62.0);
    assert_eq!(
        odds(2).full_advice(),
        "detonate before its first hop, as it walks right by Alfie; the window is about 25 frames"
    );
}

#[test]
fn a_watcher_finds_the_backward_leap() {
    let timeline = crate::timeline::Timeline::new(bundled("only-way"));
    let odds = TryOdds::of(&timeline, 30, &Progress::default()).unwrap();
    assert!(odds.is_far_better_watched() && odds.watched.results().hit() > 0.9);
    assert!(odds.watched.advice().starts_with("leap backward"), "{}", odds.watched.advice());
}

#[test]
fn only_never_and_always_are_shown_as_such() {
    assert_eq!(
        [0.0, 0.001, 0.824, 0.999, 1.0].map(how_often),
        ["never", "once in 100", "82 times in 100", "99 times in 100", "every time"]
    );
}

#[test]
fn advice_names_the_hop_and_the_worms_and_a_review_says_what_it_depends_on() {
    let sheep = release(0, Kind::Sheep, Point::new(100, 199), Facing::Right);
    let mut replay = plain(&[], vec![sheep]);
    // Only a fast hop clears this wall.
    replay.terrain.fill(Rect { left: 400, right: 402, top: 135, bottom: 199 }, true);
    replay.worms = vec![
        worm("Boggy", Side::Enemy, Point::new(620, 199), 100),
        worm("Spadge", Side::Enemy, Point::new(670, 199), 100),
        worm("", Side::Me, Point::new(100, 199), 100),
    ];
    let shot = last(&replay);
    let progress = Progress::default();
    let odds = WatchedOdds::new(2).sharpened(&shot, 100, &progress);
    assert_eq!(odds.advice(), "detonate after its 1st hop, as it walks between Boggy and Spadge");
    let review = Review::of(&shot, &odds, &progress);
    assert!(review.typical.words().ends_with("to Spadge, none to us"), "{review:?}");
    assert_eq!(review.notes.last(), Some(&Note::HopSpeeds { if_slower: true, if_faster: false }));
}

#[test]
fn a_watcher_gives_up_safely_before_the_fuse_ends_beside_a_friend() {
    let sally = release(0, Kind::SallyArmy, Point::new(100, 199), Facing::Right);
    let mut replay = plain(&[], vec![sally]);
    replay.worms = vec![worm("", Side::Friend, Point::new(570, 199), 100)];
    let shot = last(&replay);
    let progress = Progress::default();
    assert!(shot.outcome(&progress).unwrap().harm.score().hurts_own());
    let habit = WatchedOdds::new(0).sharpened(&shot, 3, &progress).habit();
    assert_eq!(habit.presses(&shot, 0, &progress), [[350]]);
}

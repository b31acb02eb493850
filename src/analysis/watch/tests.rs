use proptest::prelude::*;

use super::*;
use crate::analysis::odds::Odds;
use crate::analysis::shot::Attempt;
use crate::analysis::shot::tests::{any_shot, harm_by, last, plain, release};
use crate::replay::tests::bundled;
use crate::sim::tests::seeded;
use crate::sim::{Event, EventKind, Facing, Point};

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
        let (shot, progress) = (last(&replay), Progress::default());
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
    let (shot, progress) = (last(&bundled("skunk-reversal")), Progress::default());
    let futures = |look: for<'a> fn(&Attempt<'a>) -> Attempt<'a>| {
        [1, 2].map(|seed| {
            let shot = shot.with_seed(seed);
            let mut future = look(&shot.unpressed(&progress));
            future.advance_to(shot.frame() + 100);
            future.animal().unwrap().position
        })
    };
    let (imagined, real) = (futures(|now| now.imagined()), futures(|now| now.clone()));
    assert!(imagined[0] == imagined[1] && real[0] != real[1]);
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn watched_odds_are_what_their_presses_give_and_never_beat_the_solver(replay in any_shot(&Kind::ALL)) {
        let (shot, progress) = (last(&replay), Progress::default());
        let odds = WatchedOdds::new(1).sharpened(&shot, 4, &progress);
        let mut score = Results::default();
        for seed in 0..4 {
            let shot = shot.with_seed(seed);
            let best = shot.solve(&progress).map_or(0.0, |solution| solution.hp);
            for presses in odds.habit().presses(&shot, seed, &progress) {
                let hp = harm_by(0, &replay, seed, shot.inputs_with(presses));
                prop_assert!(f64::from(hp) <= best);
                score = score.plus(Results::of(hp));
            }
        }
        prop_assert_eq!(odds.score(), score);
    }
}

#[test]
fn sharpening_in_steps_or_on_more_threads_changes_nothing() {
    let (replay, progress) = (bundled("skunk-reversal"), Progress::default());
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
        (whole.per_seed(whole.targets[0].total_hp), watched),
        (odds.score().mean_hp(), odds)
    );
}

#[test]
fn a_watcher_presses_at_the_peak_and_a_slip_costs_damage() {
    let sheep = release(0, Kind::Sheep, Point::new(100, 199), Facing::Right);
    let (shot, progress) = (last(&plain(&[300], vec![sheep])), Progress::default());
    let odds = |slip| WatchedOdds::new(slip).sharpened(&shot, 1, &progress);
    assert_eq!(odds(2).habit().presses(&shot, 0, &progress), [[100], [99], [101], [98], [102]]);
    assert_eq!(odds(0).score().words(), "hits 100%, 66 hp on average");
    assert!(odds(20).score().mean_hp() < 62.0);
    assert_eq!(
        odds(2).full_advice(),
        "detonate at its first pass within reach, usually before its first hop; the window is about 25 frames"
    );
}

#[test]
fn a_watcher_finds_the_backward_leap() {
    let timeline = Timeline::new(bundled("only-way"));
    let odds = TakeOdds::of(&timeline, 30, &Progress::default()).unwrap();
    assert!(odds.is_far_better_watched() && odds.watched.score().hit() > 0.9);
    assert!(odds.watched.advice().starts_with("leap backward"), "{}", odds.watched.advice());
}

#[test]
fn only_never_and_always_are_shown_as_such() {
    assert_eq!([0.0, 0.001, 0.824, 0.999, 1.0].map(percent), ["0%", "1%", "82%", "99%", "100%"]);
}

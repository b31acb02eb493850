use super::*;
use crate::analysis::Shot;
use crate::analysis::shot::tests::{plain, worm};
use crate::replay::tests::bundled;
use crate::sim::{Facing, Rect, Side};
use crate::timeline::Timeline;

fn only(kind: Kind) -> Request {
    Request { animals: vec![kind], seeds: 20, ..Request::default() }
}

#[test]
fn a_plan_is_the_same_on_any_number_of_threads_and_reports_on_other_seeds() {
    let world = Timeline::new(bundled("skunk-reversal")).peek(0);
    let from = world.worms()[0].at().moved(150, 0);
    let request = Request { worm: Some(0), within: Some((from, 60)), ..only(Kind::Sheep) };
    let progress = Progress::default();
    let on = |threads, request: &Request| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut previews = Vec::new();
        let note = |plan: &Plan| previews.push(plan.ground.len());
        (pool.install(|| Plan::find(&world, request, &progress, note)), previews)
    };
    let (plan, previews) = on(1, &request);
    assert_eq!(plan, on(4, &request).0);
    assert!(matches!(previews[..], [few, all] if few < all && all == plan.ground.len()));
    assert!(plan.picks.len() > 1);
    assert!(
        plan.picks.is_sorted_by(|a, b| a.odds.results().mean_hp() >= b.odds.results().mean_hp())
    );
    for Pick { release, odds, .. } in &plan.picks {
        let shot = Shot::aimed(&world, *release).unwrap().on(Some(0));
        assert_eq!(
            *odds,
            WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(&shot, 20, &progress)
        );
        assert!(release.at.steps_to(from) <= 60);
    }
    // So the reported seeds had no say in who won.
    let other = on(4, &Request { seeds: 1, ..request }).0;
    assert!(other.picks.iter().all(|it| plan.picks.iter().any(|was| was.release == it.release)));
}

#[test]
fn a_plan_finds_the_one_pixel_and_tints_only_ground_that_reaches() {
    // An old woman walks a fixed distance, so just a pixel or two put her blast over the target.
    let mut replay = plain(&[600], Vec::new());
    replay.terrain.fill(Rect { left: 620, right: 640, top: 0, bottom: 199 }, true);
    let world = Timeline::new(replay).peek(0);
    let plan = Plan::find(&world, &only(Kind::OldWoman), &Progress::default(), |_| {});
    let best = &plan.picks[0];
    assert!(plan.stride_px > 1);
    assert_eq!(best.odds.results().mean_hp(), 66.0);
    assert_eq!(best.release.facing, Facing::Right);

    let tint = plan.tint(world.terrain());
    assert!(tint.contains(&(best.release.at, Heat::LEVELS - 1)));
    assert!(tint.iter().all(|(at, _)| (260..950).contains(&at.x)));
}

/// `Me` stands at 200 and Boggy at 600. A chasm that no worm can jump starts at `chasm`.
fn duel(chasm: i32) -> World {
    let mut replay = plain(&[], Vec::new());
    replay.terrain.fill(Rect { left: chasm, right: chasm + 99, top: 0, bottom: 399 }, false);
    replay.worms = vec![
        worm("", Side::Me, Point::new(200, 199), 100),
        worm("Boggy", Side::Enemy, Point::new(600, 199), 100),
    ];
    Timeline::new(replay).peek(0)
}

#[test]
fn me_stays_put_when_walking_gains_nothing() {
    let mut first = None;
    let note = |plan: &Plan| _ = first.get_or_insert(plan.picks[0].release);
    let plan = Plan::find(&duel(1000), &only(Kind::Sheep), &Progress::default(), note);
    let best = &plan.picks[0];
    assert!(best.stays_put() && plan.is_final);
    assert_eq!(best.review.typical.words(), "66 to Boggy, none to us");
    assert_eq!(first, Some(best.release));
}

#[test]
fn me_walks_as_far_as_it_can_and_must_and_staying_put_is_still_listed() {
    let picks = |chasm, seconds| {
        let request = Request { seconds, ..only(Kind::OldWoman) };
        Plan::find(&duel(chasm), &request, &Progress::default(), |_| {}).picks
    };
    let free = picks(1000, 30);
    assert!((430..=436).contains(&free[0].release.at.x), "{:?}", free[0].release);
    assert_eq!(
        free[0].stance_words(duel(1000).worms()),
        "stand 19 worm-widths left of Boggy, facing right"
    );
    assert_eq!(free[0].overall.mean_score(), 66.0);
    assert!(free.last().unwrap().stays_put());

    let hurried = picks(1000, 5);
    assert!((333..=335).contains(&hurried[0].release.at.x), "{:?}", hurried[0].release);
    assert!(matches!(&picks(250, 30)[..], [only] if only.stays_put()));
}

#[test]
fn a_shot_that_spares_our_side_is_listed_though_others_score_more() {
    let mut replay = plain(&[], Vec::new());
    let at = |x| Point::new(x, 199);
    replay.worms = vec![
        worm("", Side::Me, at(600), 100),
        worm("", Side::Enemy, at(100), 10),
        worm("", Side::Enemy, at(900), 100),
        worm("", Side::Friend, at(905), 5),
    ];
    let world = Timeline::new(replay).peek(0);
    let picks = Plan::find(&world, &only(Kind::Sheep), &Progress::default(), |_| {}).picks;
    assert_eq!(picks[0].overall.hurts_own(), 1.0);
    assert!(picks.iter().any(|pick| pick.review.typical.words() == "kills Bertie, none to us"));
}

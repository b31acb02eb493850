use super::*;
use crate::analysis::shot::tests::plain;
use crate::replay::tests::bundled;
use crate::sim::Rect;
use crate::timeline::Timeline;

const SHEEP: Search =
    Search { target: Some(0), animal: Some(Kind::Sheep), within: None, seeds: 20 };

#[test]
fn a_plan_is_the_same_on_any_number_of_threads_and_reports_on_other_seeds() {
    let world = Timeline::new(bundled("skunk-reversal")).peek(0);
    let from = world.targets()[0].at().moved(150, 0);
    let (search, progress) = (Search { within: Some((from, 60)), ..SHEEP }, Progress::default());
    let on = |threads, search| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut previews = Vec::new();
        let note = |plan: &Plan| previews.push(plan.ground.len());
        (pool.install(|| Plan::search(&world, &search, &progress, note)), previews)
    };
    let (plan, previews) = on(1, search);
    assert_eq!(plan, on(4, search).0);
    assert!(matches!(previews[..], [few, all] if few < all && all == plan.ground.len()));
    assert!(plan.winners.len() > 1);
    assert!(plan.winners.is_sorted_by_key(|winner| Reverse(winner.odds.score().total_hp)));
    for Winner { release, odds } in &plan.winners {
        let shot = Shot::aimed(&world, *release).unwrap().on(Some(0));
        assert_eq!(
            *odds,
            WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(&shot, 20, &progress)
        );
        assert!(search.allows(&world, release.at));
    }
    // So the reported seeds had no say in who won.
    let other = on(4, Search { seeds: 1, ..search }).0;
    assert!(
        other.winners.iter().all(|it| plan.winners.iter().any(|was| was.release == it.release))
    );
}

#[test]
fn a_plan_finds_the_one_pixel_and_tints_only_ground_that_reaches() {
    // An old woman walks a fixed distance, so just a pixel or two put her blast over the target.
    let mut replay = plain(&[600], Vec::new());
    replay.terrain.fill(Rect { left: 620, right: 640, top: 0, bottom: 199 }, true);
    let (world, progress) = (Timeline::new(replay).peek(0), Progress::default());
    let search = Search { animal: Some(Kind::OldWoman), ..SHEEP };
    let plan = Plan::search(&world, &search, &progress, |_| {});
    let best = &plan.winners[0];
    assert!(plan.stride_px > 1);
    assert_eq!((best.odds.score().mean_hp(), best.release.facing), (66.0, Facing::Right));

    let tint = plan.tint(world.terrain());
    assert!(tint.contains(&(best.release.at, Heat::LEVELS - 1)));
    assert!(tint.iter().all(|(at, _)| (260..950).contains(&at.x)));
}

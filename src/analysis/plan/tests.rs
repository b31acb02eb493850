use super::*;
use crate::analysis::shot::tests::{cliff, plain, worm};
use crate::analysis::{Adviser, Effort, Rule, Shot};
use crate::job::Progress;
use crate::replay::Replay;
use crate::sim::{Facing, Rect, Side};

fn only(kind: Kind) -> PlanRequest {
    PlanRequest { animals: vec![kind], seeds: 20, ..PlanRequest::default() }
}

fn picks(replay: &Replay, request: &PlanRequest) -> Vec<Pick> {
    Plan::find(&replay.world(0), request, &Progress::default(), |_| {}).picks
}

/// `Me` stands at 200 and Boggy at 600. A chasm that no worm can jump starts at `chasm`.
fn duel(chasm: i32) -> Replay {
    let mut replay = plain(&[], Vec::new());
    replay.terrain.fill(Rect { left: chasm, right: chasm + 99, top: 0, bottom: 399 }, false);
    replay.worms = vec![
        worm("", Side::Me, Point::new(200, 199), 100),
        worm("Boggy", Side::Enemy, Point::new(600, 199), 100),
    ];
    replay
}

#[test]
fn a_plan_is_the_same_on_any_number_of_threads_and_has_the_figures_of_its_aim() {
    let world = duel(1000).world(0);
    let request = PlanRequest { seconds: Some(2), ..only(Kind::Sheep) };
    let progress = Progress::default();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Plan::find(&world, &request, &progress, |it| assert!(!it.is_final)))
    };
    let plan = on(1);
    assert_eq!(plan, on(4));
    assert!(plan.is_final && !plan.picks.is_empty());
    for Pick { release, advice, .. } in &plan.picks {
        let shot = Shot::aimed(&world, *release).unwrap();
        let adviser = Adviser::new(&world, Rule::SLIP_FRAMES, &progress);
        let aimed = adviser.advise(&shot, Effort::FULL, 20);
        assert_eq!((&advice.words, advice.results), (&aimed.words, aimed.results));
        assert_eq!(release.by, Some(0));
    }
}

#[test]
fn on_a_cliff_the_plan_knocks_the_worm_in_and_walks_no_further_than_it_must() {
    let mut replay = Replay { inputs: Vec::new().into(), ..cliff(20) };
    replay.worms.push(worm("", Side::Me, Point::new(300, 199), 100));
    let picks = picks(&replay, &PlanRequest { seconds: Some(3), ..only(Kind::Sheep) });
    assert_eq!(picks.len(), 1, "one animal against one worm is one idea");
    assert_eq!(picks[0].stance_words(&replay.worms), "stay put, facing right");
    assert_eq!(picks[0].advice.typical.words(), "drowns Boggy, none to us");
}

#[test]
fn me_walks_as_far_as_the_turn_allows_and_when_nothing_helps_nothing_is_listed() {
    let mut replay = duel(1000);
    let free = picks(&replay, &only(Kind::OldWoman));
    assert!(free.iter().all(|pick| pick.advice.helps() && !pick.stays_put()));
    assert!(free[0].stance_words(&replay.worms).starts_with("go right for "));
    let crowded = [&replay.worms[..], &[worm("Pip", Side::Friend, Point::new(230, 199), 9)]];
    assert!(!free[0].stance_words(&replay.worms).contains("over"));
    assert!(free[0].stance_words(&crowded.concat()).contains(" s, over Pip, and face"));

    replay.scheme.turn_seconds = 5;
    let hurried = picks(&replay, &only(Kind::OldWoman));
    assert!((325..=335).contains(&hurried[0].release.at.x), "{:?}", hurried[0].release);
    assert_eq!(hurried[0].release.facing, Facing::Right);
    assert_eq!(picks(&duel(250), &only(Kind::OldWoman)), []);
}

#[test]
fn a_plan_keeps_to_the_schemes_animals_and_out_of_a_mines_reach() {
    let mut replay = duel(1000);
    replay.scheme.animals = [Kind::OldWoman].into_iter().collect();
    replay.mines = vec![Point::new(380, 199)];
    let world = replay.world(0);
    let request = PlanRequest { seeds: 5, ..PlanRequest::default() };
    let plan = Plan::find(&world, &request, &Progress::default(), |_| {});
    assert!(!plan.picks.is_empty());
    assert!(plan.picks.iter().all(|pick| pick.release.kind == Kind::OldWoman));
    // It may not get past the mine by a jump either.
    let furthest = plan.reach.unwrap().ground().last().unwrap();
    assert!(!world.would_light_a_mine(furthest) && world.would_light_a_mine(furthest.moved(1, 0)));
}

#[test]
fn the_rows_are_different_ideas_and_one_spares_our_side() {
    let mut replay = plain(&[], Vec::new());
    let at = |x| Point::new(x, 199);
    replay.worms = vec![
        worm("", Side::Me, at(600), 100),
        worm("Boggy", Side::Enemy, at(200), 10),
        worm("Spadge", Side::Enemy, at(900), 100),
        worm("Nobby", Side::Friend, at(905), 5),
    ];
    let picks = picks(&replay, &PlanRequest { seconds: Some(2), ..only(Kind::Sheep) });
    assert_eq!(picks[0].advice.results.hurts_own(), 1.0);
    assert_eq!(picks[1].advice.typical.words(), "kills Boggy, none to us");
    assert_eq!(picks.len(), 2);
}

use proptest::prelude::*;

use super::outcome::Ending;
use super::*;
use crate::analysis::odds::Odds;
use crate::analysis::solve::table;
use crate::analysis::{Harm, Results, Score, SpaceOutcome, SpaceWindow, WormFate, footing};
use crate::map::Map;
use crate::replay::MapSource;
use crate::replay::tests::bundled;
use crate::sim::tests::seeded;
use crate::sim::{
    BlastCause, Facing, Kind, MineFuse, Point, Rect, Rules, Scheme, Side, Terrain, Worm,
};

pub fn release(frame: u32, kind: Kind, at: Point, facing: Facing) -> Input {
    Input { frame, action: Action::Release(Release::new(kind, at, facing)) }
}

fn space(frame: u32) -> Input {
    Input { frame, action: Action::Space }
}

/// Level ground whose top is at 200, with targets at these columns.
pub fn plain(worms: &[i32], inputs: Vec<Input>) -> Replay {
    let mut terrain = Terrain::new(1200, 400).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    Replay {
        inputs: inputs.into(),
        worms: worms.iter().map(|&x| Worm::new(Point::new(x, 199), 100)).collect(),
        ..Replay::new(MapSource::Packed(String::new()), terrain, 0)
    }
}

fn sheep(frame: u32, x: i32) -> Input {
    release(frame, Kind::Sheep, Point::new(x, 199), Facing::Right)
}

pub fn worm(name: &str, side: Side, at: Point, hp: u32) -> Worm {
    let mut worm = Worm::new(at, hp);
    worm.side = side;
    worm.name = (!name.is_empty()).then(|| name.into());
    worm
}

/// A sheep walks towards Boggy, who stands at 700 and `px` from the edge of the sea, on hard land.
pub fn cliff(px: i32) -> Replay {
    let mut terrain = Terrain::new(1600, 400).unwrap();
    terrain.fill(Rect { top: 200, right: 700 + px, ..terrain.bounds() }, true);
    let mut replay = Replay { terrain, ..plain(&[], vec![sheep(0, 300)]) };
    replay.scheme.hard_land = true;
    replay.worms = vec![worm("Boggy", Side::Enemy, Point::new(700, 199), 100)];
    replay
}

/// One animal on rough ground, with an enemy not far ahead, up to three more worms of any side, and
/// some mines and drums. The water is often so close that a crater drowns them.
pub fn any_shot(kinds: &'static [Kind]) -> impl Strategy<Value = Replay> {
    let maps = prop::sample::select(&["hills", "cavern", "towers", "ledges"][..]);
    let rules = prop::sample::select([&Rules::EVERY[..], &Rules::ALL[..]].concat());
    let any_worm = || (-40..160, prop::sample::select(&[3, 20, 100][..]));
    let others = prop::collection::vec((any_worm(), prop::sample::select(&Side::ALL[..])), 0..4);
    let hazards = || prop::collection::vec(prop_oneof![-200..-20, 60..400], 0..3);
    let fuses =
        prop::sample::select(&[MineFuse::Random, MineFuse::Seconds(0), MineFuse::Seconds(3)][..]);
    let extras = (hazards(), hazards(), fuses, prop::bool::weighted(0.2));
    let water = prop::option::weighted(0.6, 2..30);
    let kind = prop::sample::select(kinds);
    let parts = (maps, kind, rules, 0..1000_u64, 20..70, any_worm(), others, water, extras);
    parts.prop_filter_map(
        "no footing",
        |(map, kind, rules, seed, percent, enemy, others, water, extras)| {
            let mut terrain = Map::bundled(map).unwrap().terrain;
            let near = Point::new(terrain.width() * percent / 100, terrain.height() / 2);
            let at = footing::nearest(&terrain, near)?;
            let ahead = |px| footing::land_worm(&terrain, at.moved(px, 0));
            let mut worms: Vec<Worm> = Vec::new();
            for ((px, hp), side) in [(enemy, Side::Enemy)].into_iter().chain(others) {
                let has_me = worms.iter().any(|worm| worm.side == Side::Me);
                let side = if has_me && side == Side::Me { Side::Friend } else { side };
                worms.push(worm("", side, ahead(px)?, hp));
            }
            let (mines, drums, mine_fuse, hard_land) = extras;
            let mines = mines.into_iter().filter_map(ahead).collect();
            let drums = drums.into_iter().filter_map(ahead).collect();
            if let Some(depth) = water {
                let lowest = worms.iter().map(|worm| worm.at().y).fold(at.y, i32::max);
                terrain.water = terrain.water.min(lowest + depth);
            }
            let release = Release::new(kind, at, Facing::Right).by_me(&worms, rules);
            Some(Replay {
                rules,
                worms,
                mines,
                drums,
                scheme: Scheme { mine_fuse, hard_land, ..Scheme::NORMAL },
                inputs: vec![Input { frame: 0, action: Action::Release(release) }].into(),
                ..Replay::new(MapSource::Bundled(map.into()), terrain, seed)
            })
        },
    )
}

pub fn last(replay: &Replay) -> Shot {
    Shot::last(&Timeline::new(replay.clone()), &Progress::default()).unwrap()
}

/// The worms after a plain run of these inputs.
pub fn worms_after(replay: &Replay, seed: u64, inputs: List<Input>) -> Vec<Worm> {
    Run::watch(&Replay { inputs, ..replay.clone() }, seed, |_, _| {}).worms().to_vec()
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The table stops digs early, reads one run of gas off another, remembers blasts, and skips
    /// those that reach nothing. A plain run does none of that.
    #[test]
    fn the_solvers_table_is_what_plain_runs_give(
        replay in any_shot(&[Kind::Skunk, Kind::Mole, Kind::Skunk, Kind::Mole, Kind::Sheep, Kind::SallyArmy]),
    ) {
        let shot = last(&replay);
        let table = table(&shot, 1, &Progress::default());
        let plain = |frames: &[usize]| {
            let frames = frames.iter().map(|&frame| shot.frame() + frame as u32);
            Score::between(&replay.worms, &worms_after(&replay, replay.seed, shot.inputs_with(frames)))
        };
        prop_assert_eq!(table.unpressed.unpressed, plain(&[]));
        for (first, row) in table.pressed.iter().enumerate().step_by(23) {
            prop_assert_eq!(row.unpressed, plain(&[first]), "{}", first);
            let best = (0..row.pressed.len()).max_by_key(|&gap| row.pressed[gap]);
            for gap in best.into_iter().flat_map(|best| [best, first % 50, 70 + first % 100, 498]) {
                prop_assert_eq!(*row.at(gap), plain(&[first, first + 1 + gap]), "{} {}", first, gap);
            }
        }
    }

    #[test]
    fn every_figure_for_a_shot_is_the_score_of_a_plain_run(replay in any_shot(&Kind::ALL), press in 5..120_u32) {
        let replay = Replay { inputs: replay.inputs.continued(1, [space(press)]), ..replay };
        let harm = Harm::between(&replay.worms, &worms_after(&replay, replay.seed, replay.inputs.clone()));
        let shot = last(&replay);
        let progress = Progress::default();
        prop_assert_eq!(&shot.outcome(&progress).unwrap().harm, &harm);
        prop_assert_eq!(shot.score(&[press], &progress), harm.score());
        prop_assert_eq!(Results::recorded(&shot, 3, &progress), Odds::of(&replay, 3, |_| false, &progress).results);

        let window = SpaceWindow::aimed(shot.before(), shot.release(), &progress).unwrap().exact(&progress);
        if let Some(SpaceOutcome::Detonate { score }) = window.first_press_at(press) {
            let so_far = Score::between(&replay.worms, Timeline::new(Replay { inputs: shot.inputs_with([]), ..replay.clone() }).peek(press).worms());
            prop_assert_eq!(so_far + score, harm.score());
        }
        // The other test covers the tables of two presses, which take long.
        if !shot.release().kind.takes_two_presses() && let Some(solution) = shot.solve(&progress) {
            let score = Score::between(&replay.worms, &worms_after(&replay, replay.seed, solution.inputs));
            prop_assert_eq!((solution.points, solution.harm.score()), (score.points as f64, score));
            prop_assert!(score >= harm.score());
        }
    }
}

/// Boggy stands at 300 on a bridge 10 px thick, and a friend at 420 on solid ground.
fn bridge(inputs: Vec<Input>) -> Replay {
    let mut replay = plain(&[], inputs);
    replay.terrain.fill(Rect { left: 200, right: 380, top: 210, bottom: 399 }, false);
    replay.worms = vec![
        worm("Boggy", Side::Enemy, Point::new(300, 199), 100),
        worm("Nobby", Side::Friend, Point::new(420, 199), 100),
    ];
    replay
}

#[test]
fn the_solver_drowns_the_enemy_from_the_side_that_spares_the_friend() {
    let solution = last(&bridge(vec![sheep(0, 100)])).solve(&Progress::default()).unwrap();
    assert_eq!(solution.harm.words(), "drowns Boggy, none to us");
    assert_eq!(solution.harm.losses()[0].fate, WormFate::Drowned);
}

#[test]
fn the_solver_says_drowns_only_if_a_heavier_worm_would_drown_too() {
    let words = |px| last(&cliff(px)).solve(&Progress::default()).unwrap().harm.words();
    assert_eq!([words(20), words(400)], ["drowns Boggy", "may drown Boggy"]);
}

#[test]
fn a_shot_ends_where_the_next_turn_starts() {
    let replay = plain(&[300, 900], vec![sheep(0, 100), space(60), sheep(600, 750), space(640)]);
    let timeline = Timeline::new(replay.clone());
    let progress = Progress::default();
    let harm = |id| Shot::of(&timeline, id, &progress).unwrap().outcome(&progress).unwrap().harm;
    let victims = |id| Vec::from_iter(harm(id).losses().iter().map(|loss| loss.worm));
    assert_eq!([victims(0), victims(1)], [[0], [1]]);
    let end = worms_after(&replay, 0, replay.inputs.clone());
    assert_eq!(harm(0).score() + harm(1).score(), Score::between(&replay.worms, &end));
}

#[test]
fn in_company_the_solver_judges_the_whole_try() {
    let sally = |frame, x| release(frame, Kind::SallyArmy, Point::new(x, 199), Facing::Left);
    let mut replay = plain(&[491, 370, 646], vec![sally(0, 537), sally(80, 658)]);
    replay.rules = Rules::Revised;
    let shot = last(&replay);
    let damage = |presses: Vec<u32>| {
        Score::between(&replay.worms, &worms_after(&replay, 0, shot.inputs_with(presses)))
    };
    let best = damage(shot.best_presses(Vec::new(), &Progress::default()));
    assert!(best >= damage(Vec::new()));
    for frame in (80..580).step_by(13) {
        assert!(best >= damage(vec![frame]), "{frame}");
    }
}

#[test]
fn an_earlier_animal_is_solved_around_a_later_one() {
    // The second sheep has the key from 80 to 110, and the first passes the worm at 100.
    let inputs = vec![sheep(0, 100), sheep(80, 900), space(110), space(400)];
    let replay = Replay { rules: Rules::OldArticle, ..plain(&[300], inputs) };
    let timeline = Timeline::new(replay.clone());
    let progress = Progress::default();
    let solution = Shot::of(&timeline, 0, &progress).unwrap().solve(&progress).unwrap();
    assert_eq!(solution.inputs, vec![sheep(0, 100), sheep(80, 900), space(110), space(110)].into());
    assert_eq!(f64::from(100 - worms_after(&replay, 0, solution.inputs)[0].hp), solution.points);
    assert!(Shot::of(&timeline, 2, &progress).is_none());
}

#[test]
fn an_outcome_has_the_ending_of_its_own_animal_or_herd() {
    let cows = Release { herd: 2, ..Release::new(Kind::Cow, Point::new(1000, 199), Facing::Left) };
    let cows = Input { frame: 10, action: Action::Release(cows) };
    let timeline = Timeline::new(plain(&[300, 900], vec![sheep(0, 100), cows, space(100)]));
    let progress = Progress::default();
    let outcome = |id| Shot::of(&timeline, id, &progress).unwrap().outcome(&progress).unwrap();
    assert_eq!(outcome(0).ending_words(), "is detonated at frame 100");
    assert_eq!(
        (outcome(0).presses, outcome(0).ending),
        (vec![100], Ending::Explodes(BlastCause::Space))
    );
    assert_eq!(outcome(1).last_frame, outcome(2).last_frame);
    assert!(outcome(1).presses.is_empty());
}

#[test]
fn the_window_of_a_first_press_goes_on_past_the_recorded_one() {
    let replay = bundled("only-way");
    let timeline = Timeline::new(replay.clone());
    let window = SpaceWindow::of(&timeline, &timeline.peek(100).animals()[0]);
    let aimed =
        SpaceWindow::aimed(last(&replay).before(), last(&replay).release(), &Progress::default())
            .unwrap();
    assert_eq!(
        aimed.reversals(),
        SpaceWindow::reversals_of(last(&replay).before(), last(&replay).release())
    );
    assert_eq!(window.unpressed, aimed.outcomes);
    let [reversal] = &window.reversals()[..] else { panic!("{:?}", window.reversals()) };
    assert!(reversal.contains(&127) && reversal.contains(&133));
    assert_eq!(window.first_press_at(reversal.start() - 1), Some(SpaceOutcome::Leap));

    let prospects = window.prospects(&Progress::default());
    assert_eq!((prospects.len(), prospects[27].points), (window.unpressed.len(), 26));
    for (frame, prospect) in (100..).zip(prospects) {
        assert!(prospect == Score::ZERO || reversal.contains(&frame));
    }
}

#[test]
fn in_a_crowd_a_window_leaves_the_others_out() {
    let crowd = (0..1000).map(|_| sheep(0, 100)).chain([space(100)]).collect();
    let timeline = Timeline::new(Replay { rules: Rules::OldArticle, ..plain(&[300], crowd) });
    let world = timeline.peek(0);
    let [first, newest] = [0, 999].map(|id| SpaceWindow::of(&timeline, world.animal(id).unwrap()));
    assert!(first.is_approximate() && first.outcomes == first.unpressed);
    assert_eq!(newest.points.len(), 100);
    assert_eq!(
        newest.exact(&Progress::default()).first_press_at(100).unwrap().words(),
        "detonate: 66 damage"
    );
}

#[test]
fn a_cancelled_job_simulates_nothing_more() {
    let shot = last(&plain(&[300], vec![sheep(0, 100)]));
    let progress = Progress::default();
    assert!(shot.solve(&progress).is_some());
    progress.cancel();
    assert!(shot.solve(&progress).is_none() && shot.outcome(&progress).is_none());
}

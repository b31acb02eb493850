use proptest::prelude::*;

use super::outcome::Ending;
use super::*;
use crate::analysis::solve::Table;
use crate::analysis::{Fate, Harm, SpaceOutcome, SpaceWindow, footing};
use crate::map::Map;
use crate::replay::MapSource;
use crate::replay::tests::bundled;
use crate::sim::tests::seeded;
use crate::sim::{BlastCause, Event, Facing, Kind, Point, Rect, Rules, Side, Terrain, Worm};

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
        rules: crate::sim::Rules::OldArticle,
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

/// One animal on rough ground, with an enemy not far ahead, and up to three more worms of any side.
/// The water is often so close that a crater drowns them.
pub fn any_shot(kinds: &'static [Kind]) -> impl Strategy<Value = Replay> {
    let maps = prop::sample::select(&["hills", "cavern", "towers", "ledges"][..]);
    let rules = prop::sample::select(&Rules::OLDER[..]);
    let any_worm = || (-40..160, prop::sample::select(&[3, 20, 100][..]));
    let others = prop::collection::vec((any_worm(), prop::sample::select(&Side::ALL[..])), 0..4);
    let water = prop::option::weighted(0.6, 2..30);
    let parts =
        (maps, prop::sample::select(kinds), rules, 0..1000_u64, 20..70, any_worm(), others, water);
    parts.prop_filter_map(
        "no footing",
        |(map, kind, rules, seed, percent, enemy, others, water)| {
            let mut terrain = Map::bundled(map).unwrap().terrain;
            let near = Point::new(terrain.width() * percent / 100, terrain.height() / 2);
            let at = footing::nearest(&terrain, near)?;
            let mut worms: Vec<Worm> = Vec::new();
            for ((ahead, hp), side) in [(enemy, Side::Enemy)].into_iter().chain(others) {
                let has_me = worms.iter().any(|worm| worm.side == Side::Me);
                let side = if has_me && side == Side::Me { Side::Friend } else { side };
                worms.push(worm("", side, footing::nearest(&terrain, at.moved(ahead, 0))?, hp));
            }
            if let Some(depth) = water {
                let lowest = worms.iter().map(|worm| worm.at().y).fold(at.y, i32::max);
                terrain.water = terrain.water.min(lowest + depth);
            }
            Some(Replay {
                rules,
                worms,
                inputs: vec![release(5, kind, at, Facing::Right)].into(),
                ..Replay::new(MapSource::Bundled(map.into()), terrain, seed)
            })
        },
    )
}

pub fn last(replay: &Replay) -> Shot {
    Shot::last(&Timeline::new(replay.clone()), &Progress::default()).unwrap()
}

/// What one animal takes from all targets in a plain run of these inputs.
pub fn harm_by(id: u32, replay: &Replay, seed: u64, inputs: List<Input>) -> u32 {
    let mut hp = 0;
    Run::watch(&Replay { inputs, ..replay.clone() }, seed, |_, events| {
        let own = events.iter().filter(|event| event.animal() == Some(id));
        hp += own.filter_map(Event::harm).map(|(_, hp)| hp).sum::<u32>();
    });
    hp
}

/// The worms after a plain run of these inputs.
pub fn worms_after(replay: &Replay, seed: u64, inputs: List<Input>) -> Vec<Worm> {
    Run::watch(&Replay { inputs, ..replay.clone() }, seed, |_, _| {}).worms().to_vec()
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The table stops digs early, reads one run of gas off another, and foresees drownings without
    /// cutting a crater. A plain run does none of that.
    #[test]
    fn the_solvers_table_is_what_plain_runs_give(
        replay in any_shot(&[Kind::Skunk, Kind::Mole, Kind::Skunk, Kind::Mole, Kind::Sheep, Kind::SallyArmy]),
        worm in prop::option::weighted(0.25, Just(0)),
    ) {
        let shot = last(&replay).on(worm);
        let table = Table::of(&shot, &Progress::default());
        let plain = |frames: &[usize]| {
            let frames = frames.iter().map(|&frame| shot.frame() + frame as u32);
            shot.judge(&replay.worms, &worms_after(&replay, replay.seed, shot.inputs_with(frames)))
        };
        prop_assert_eq!(table.unpressed.unpressed, plain(&[]));
        for (first, row) in table.pressed.iter().enumerate().step_by(11) {
            prop_assert_eq!(row.unpressed, plain(&[first]), "{}", first);
            let best = (0..row.pressed.len()).max_by_key(|&gap| row.pressed[gap]);
            for gap in best.into_iter().flat_map(|best| [best, first % 50, 70 + first % 100, 498]) {
                prop_assert_eq!(*row.at(gap), plain(&[first, first + 1 + gap]), "{} {}", first, gap);
            }
        }
    }

    #[test]
    fn an_outcome_and_a_space_window_tell_what_a_plain_run_does(replay in any_shot(&Kind::ALL), press in 5..120_u32) {
        let replay = Replay { inputs: replay.inputs.continued(1, [space(press)]), ..replay };
        let harm = Harm::between(&replay.worms, &worms_after(&replay, replay.seed, replay.inputs.clone()));
        let shot = last(&replay);
        prop_assert_eq!(&shot.outcome(&Progress::default()).unwrap().harm, &harm);
        let window = SpaceWindow::aimed(shot.before(), shot.release()).unwrap();
        if let Some(SpaceOutcome::Detonate { score, tambourines: false }) = window.first_press_at(press) {
            prop_assert_eq!(score, harm.score());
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
    assert_eq!(solution.harm.losses()[0].fate, Fate::Drowned);
    assert!(*solution.presses[0].window.end() < 90, "{:?}", solution.presses);
}

#[test]
fn an_outcome_notes_what_the_model_leaves_out() {
    let notes = |replay: &Replay| last(replay).outcome(&Progress::default()).unwrap().notes;
    let mut passing = plain(&[300], vec![sheep(0, 100), space(400)]);
    assert_eq!(notes(&passing), [Note::Blocked { worm: "Alfie".into(), animal: Kind::Sheep }]);
    passing.rules = Rules::OldRevised;
    assert_eq!(notes(&passing), []);

    let mut close = plain(&[1160], vec![sheep(0, 1040), space(10)]);
    assert_eq!(notes(&close), [Note::NearDrop { worm: "Alfie".into() }]);
    close.worms = vec![worm("", Side::Me, Point::new(20, 199), 100)];
    assert_eq!(notes(&close), [Note::MeHurt]);
}

#[test]
fn in_company_the_solver_judges_the_whole_try() {
    let sally = |frame, x| release(frame, Kind::SallyArmy, Point::new(x, 199), Facing::Left);
    let mut replay = plain(&[491, 370, 646], vec![sally(0, 537), sally(80, 658)]);
    replay.rules = Rules::OldRevised;
    let shot = last(&replay).on(Some(0));
    let damage = |presses: Vec<u32>| 100 - worms_after(&replay, 0, shot.inputs_with(presses))[0].hp;
    let best = damage(shot.best_presses(Vec::new(), &Progress::default()));
    assert!(best >= damage(Vec::new()));
    for frame in (80..580).step_by(13) {
        assert!(best >= damage(vec![frame]), "{frame}");
    }
}

#[test]
fn an_earlier_animal_is_solved_around_a_later_one() {
    // The second sheep has the key from 80 to 110, and the first passes the target at 100.
    let replay = plain(&[300], vec![sheep(0, 100), sheep(80, 900), space(110), space(400)]);
    let timeline = Timeline::new(replay.clone());
    let progress = Progress::default();
    let solution = Shot::of(&timeline, 0, &progress).unwrap().solve(&progress).unwrap();
    assert_eq!(solution.inputs, vec![sheep(0, 100), sheep(80, 900), space(110), space(110)].into());
    assert_eq!(f64::from(harm_by(0, &replay, 0, solution.inputs)), solution.points);
    assert!(Shot::of(&timeline, 1, &progress).unwrap().solve(&progress).is_none());
    assert!(Shot::of(&timeline, 2, &progress).is_none());
}

#[test]
fn an_outcome_counts_only_its_own_animal_or_herd() {
    let cows = Release { herd: 2, ..Release::new(Kind::Cow, Point::new(1000, 199), Facing::Left) };
    let cows = Input { frame: 10, action: Action::Release(cows) };
    let replay = plain(&[300, 900], vec![sheep(0, 100), cows, space(100)]);
    let timeline = Timeline::new(replay.clone());
    let progress = Progress::default();
    let outcome = |id| Shot::of(&timeline, id, &progress).unwrap().outcome(&progress).unwrap();
    let harm = |id| harm_by(id, &replay, 0, replay.inputs.clone());

    assert_eq!(outcome(0).harm.words(), "66 to Alfie");
    assert_eq!(outcome(0).ending_words(), "is detonated at frame 100");
    assert_eq!(
        (outcome(0).presses, outcome(0).ending),
        (vec![100], Ending::Explodes(BlastCause::Space))
    );
    assert!(harm(1) > 0 && harm(2) > 0);
    assert_eq!(outcome(1).harm.score().points, i64::from(harm(1) + harm(2)));
    assert_eq!(outcome(2).harm.score().points, i64::from(harm(2)));
}

#[test]
fn the_window_of_a_first_press_goes_on_past_the_recorded_one() {
    let replay = bundled("only-way");
    let timeline = Timeline::new(replay.clone());
    let window = SpaceWindow::of(&timeline, &timeline.peek(100).animals()[0]);
    let aimed = SpaceWindow::aimed(last(&replay).before(), last(&replay).release()).unwrap();
    assert_eq!(window.unpressed, aimed.outcomes);
    let [reversal] = &window.reversals()[..] else { panic!("{:?}", window.reversals()) };
    assert!(reversal.contains(&127) && reversal.contains(&133));
    assert_eq!(window.first_press_at(reversal.start() - 1), Some(SpaceOutcome::Leap));

    let prospects = window.prospects(&Progress::default());
    assert_eq!((prospects.len(), prospects[27].score.points), (window.unpressed.len(), 26));
    for (frame, prospect) in (100..).zip(prospects) {
        assert!(prospect.best == Score::ZERO || reversal.contains(&frame));
    }
}

#[test]
fn in_a_crowd_a_window_leaves_the_others_out() {
    let crowd = (0..1000).map(|_| sheep(0, 100)).chain([space(100)]).collect();
    let timeline = Timeline::new(plain(&[300], crowd));
    let world = timeline.peek(0);
    let [first, newest] = [0, 999].map(|id| SpaceWindow::of(&timeline, world.animal(id).unwrap()));
    assert!(first.is_approximate() && first.outcomes == first.unpressed);
    assert_eq!(newest.points.len(), 100);
    assert_eq!(newest.first_press_at(100).unwrap().words(), "detonate: 66 damage");
}

#[test]
fn a_cancelled_job_simulates_nothing_more() {
    let shot = last(&plain(&[300], vec![sheep(0, 100)]));
    let progress = Progress::default();
    assert!(shot.solve(&progress).is_some());
    progress.cancel();
    assert!(shot.solve(&progress).is_none() && shot.outcome(&progress).is_none());
}

use proptest::prelude::*;

use super::outcome::Ending;
use super::*;
use crate::analysis::solve::Table;
use crate::analysis::{SpaceOutcome, SpaceWindow, footing};
use crate::map::Map;
use crate::replay::MapSource;
use crate::replay::tests::bundled;
use crate::sim::tests::seeded;
use crate::sim::{BlastCause, Event, Facing, Kind, Point, Rect, Rules, Target, Terrain};

pub fn release(frame: u32, kind: Kind, at: Point, facing: Facing) -> Input {
    Input { frame, action: Action::Release(Release::new(kind, at, facing)) }
}

fn space(frame: u32) -> Input {
    Input { frame, action: Action::Space }
}

/// Level ground whose top is at 200, with targets at these columns.
pub fn plain(targets: &[i32], inputs: Vec<Input>) -> Replay {
    let mut terrain = Terrain::new(1200, 400).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    Replay {
        inputs: inputs.into(),
        targets: targets.iter().map(|&x| Target::new(Point::new(x, 199), 100)).collect(),
        ..Replay::new(MapSource::Packed(String::new()), terrain, 0)
    }
}

fn sheep(frame: u32, x: i32) -> Input {
    release(frame, Kind::Sheep, Point::new(x, 199), Facing::Right)
}

/// One animal on rough ground, with a target not far ahead.
pub fn any_shot(kinds: &'static [Kind]) -> impl Strategy<Value = Replay> {
    let maps = prop::sample::select(&["hills", "cavern", "towers", "ledges"][..]);
    let rules = prop::sample::select(&Rules::ALL[..]);
    let hp = prop::sample::select(&[3, 20, 100][..]);
    let parts = (maps, prop::sample::select(kinds), rules, 0..1000_u64, 20..70, -40..160, hp);
    parts.prop_filter_map("no footing", |(map, kind, rules, seed, percent, ahead, hp)| {
        let terrain = Map::bundled(map).unwrap().terrain;
        let near = Point::new(terrain.width() * percent / 100, terrain.height() / 2);
        let at = footing::nearest(&terrain, near)?;
        Some(Replay {
            rules,
            targets: vec![Target::new(footing::nearest(&terrain, at.moved(ahead, 0))?, hp)],
            inputs: vec![release(5, kind, at, Facing::Right)].into(),
            ..Replay::new(MapSource::Bundled(map.into()), terrain, seed)
        })
    })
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

proptest! {
    #![proptest_config(seeded(24))]

    /// The table stops digs early and reads one run of gas off another; a plain run does neither.
    #[test]
    fn the_solvers_table_is_what_plain_runs_give(replay in any_shot(&[Kind::Skunk, Kind::Mole])) {
        let shot = last(&replay);
        let table = Table::of(&shot, &Progress::default());
        let harm = |frames: &[usize]| {
            let frames = frames.iter().map(|&frame| shot.frame() + frame as u32);
            u64::from(harm_by(0, &replay, replay.seed, shot.inputs_with(frames)))
        };
        prop_assert_eq!(table.unpressed.unpressed, harm(&[]));
        for (first, row) in table.pressed.iter().enumerate().step_by(9) {
            prop_assert_eq!(row.unpressed, harm(&[first]), "{}", first);
            for gap in [first % 50, 70 + first % 100, 170 + first, 498] {
                prop_assert_eq!(*row.at(gap), harm(&[first, first + 1 + gap]), "{} {}", first, gap);
            }
        }
    }
}

#[test]
fn an_earlier_animal_is_solved_around_a_later_one() {
    // The second sheep has the key from 80 to 110, and the first passes the target at 100.
    let replay = plain(&[300], vec![sheep(0, 100), sheep(80, 900), space(110), space(400)]);
    let (timeline, progress) = (Timeline::new(replay.clone()), Progress::default());
    let solution = Shot::of(&timeline, 0, &progress).unwrap().solve(&progress).unwrap();
    assert_eq!(solution.inputs, vec![sheep(0, 100), sheep(80, 900), space(110), space(110)].into());
    assert_eq!(f64::from(harm_by(0, &replay, 0, solution.inputs)), solution.hp);
    assert!(Shot::of(&timeline, 1, &progress).unwrap().solve(&progress).is_none());
    assert!(Shot::of(&timeline, 2, &progress).is_none());
}

#[test]
fn an_outcome_counts_only_its_own_animal_or_herd() {
    let cows = Release { herd: 2, ..Release::new(Kind::Cow, Point::new(1000, 199), Facing::Left) };
    let cows = Input { frame: 10, action: Action::Release(cows) };
    let replay = plain(&[300, 900], vec![sheep(0, 100), cows, space(100)]);
    let (timeline, progress) = (Timeline::new(replay.clone()), Progress::default());
    let outcome = |id| Shot::of(&timeline, id, &progress).unwrap().outcome(&progress).unwrap();
    let harm = |id| harm_by(id, &replay, 0, replay.inputs.clone());

    assert_eq!(outcome(0).words(2), "66 hp to target 0; is detonated at 100");
    assert_eq!(
        (outcome(0).presses, outcome(0).ending),
        (vec![100], Ending::Explodes(BlastCause::Space))
    );
    assert!(harm(1) > 0 && harm(2) > 0);
    assert_eq!((outcome(1).hp(), outcome(2).hp()), (harm(1) + harm(2), harm(2)));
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
    assert_eq!((prospects.len(), prospects[27].hp), (window.unpressed.len(), 26));
    for (frame, prospect) in (100..).zip(prospects) {
        assert!(prospect.best_hp == 0 || reversal.contains(&frame));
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
    assert_eq!(
        newest.first_press_at(100),
        Some(SpaceOutcome::Detonate { hp: 66, tambourines: false })
    );
}

#[test]
fn a_cancelled_job_simulates_nothing_more() {
    let (shot, progress) = (last(&plain(&[300], vec![sheep(0, 100)])), Progress::default());
    assert!(shot.solve(&progress).is_some());
    progress.cancel();
    assert!(shot.solve(&progress).is_none() && shot.outcome(&progress).is_none());
}

use super::odds::Odds;
use super::solve::{SolveOptions, solve};
use super::words::Names;
use super::{EventWindow, Score, SpaceOutcome, SpaceWindow, footing, why};
use crate::job::Progress;
use crate::replay::tests::bundled;
use crate::replay::{MapSource, Replay, Run};
use crate::sim::{Action, Event, Facing, Input, Kind, Point, Rect, Release, Terrain, Worm};
use crate::timeline::Timeline;

const OWN_SEED: SolveOptions = SolveOptions { seeds: None, nearby: false };

fn events(replay: &Replay, seed: u64) -> Vec<Event> {
    let mut all = Vec::new();
    Run::watch(replay, seed, |_, events| all.extend(events));
    all
}

/// The score of a plain run.
fn points(replay: &Replay, seed: u64) -> i64 {
    Score::between(&replay.worms, Run::watch(replay, seed, |_, _| {}).worms()).points
}

/// Its first release, with Space at these frames.
fn pressed(replay: &Replay, frames: &[u32]) -> Replay {
    let presses = frames.iter().map(|&frame| Input { frame, action: Action::Space });
    Replay { inputs: replay.inputs.continued(1, presses), ..replay.clone() }
}

#[test]
fn the_space_window_says_what_a_press_at_each_frame_really_does() {
    for name in ["skunk-reversal", "mole-reversal", "tour"] {
        let replay = pressed(&bundled(name), &[]);
        let timeline = Timeline::new(replay.clone());
        let animal = timeline.peek(replay.inputs[0].frame).animals()[0].clone();
        let life = SpaceWindow::of(&timeline, &animal).exact(&Progress::default());
        assert_eq!(life.outcomes.contains(&SpaceOutcome::Reverse), name != "tour");
        for (frame, outcome) in (life.first_frame..).zip(life.outcomes) {
            let mut world = timeline.peek(frame);
            let mut events = Vec::new();
            world.apply(&Action::Space, &mut events);
            assert_eq!(
                events.iter().any(Event::is_reversal),
                outcome == SpaceOutcome::Reverse,
                "{name} at {frame}"
            );
            if let SpaceOutcome::Detonate { score } = outcome {
                world.settle(&mut events);
                assert_eq!(Score::between(timeline.peek(frame).worms(), world.worms()), score);
            }
        }
    }
}

#[test]
fn odds_equal_single_runs_whatever_the_number_of_threads() {
    let replay = bundled("skunk-reversal");
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| Odds::of(&replay, 200, |_| true, &Progress::default()))
    };
    let odds = on(1);
    assert_eq!(odds, on(5));

    let singles: Vec<_> = (0..200).map(|seed| Run::watch(&replay, seed, |_, _| {})).collect();
    let losses = singles.iter().map(|end| u64::from(replay.worms[0].hp - end.worms()[0].hp));
    let hits = losses.clone().filter(|&hp| hp > 0).count() as u64;
    assert!(hits > 0 && hits < 200);
    assert_eq!((odds.worms[0].hits, odds.worms[0].total_hp), (hits, losses.sum()));
    let scores: Vec<_> =
        singles.iter().map(|end| Score::between(&replay.worms, end.worms())).collect();
    for (outcome, score) in
        [(odds.extremes.best, scores.iter().max()), (odds.extremes.worst, scores.iter().min())]
    {
        assert_eq!(
            outcome.map(|outcome| outcome.seed as usize),
            scores.iter().position(|other| Some(other) == score)
        );
    }
    assert_eq!(odds.ends.blast + odds.ends.water + odds.ends.fuse, 200);

    let (low, high) = odds.interval(100);
    assert!(
        (low - 0.4314).abs() < 1e-4 && (high - 0.5686).abs() < 1e-4,
        "Wilson's interval for 100 of 200"
    );
}

#[test]
fn the_solver_finds_the_backward_leap_when_nothing_else_reaches() {
    let replay = pressed(&bundled("only-way"), &[]);
    let solution = solve(&replay, OWN_SEED, &Progress::default()).unwrap().unwrap();
    let solved = Replay { inputs: solution.inputs, ..replay.clone() };
    assert!(events(&solved, replay.seed).iter().any(Event::is_reversal));
    assert_eq!(points(&solved, replay.seed) as f64, solution.points);

    for first in (100..175).step_by(3) {
        let reverses =
            events(&pressed(&replay, &[first]), replay.seed).iter().any(Event::is_reversal);
        for second in (first..first + 200).step_by(13) {
            let hp = points(&pressed(&replay, &[first, second]), replay.seed);
            assert!(hp as f64 <= solution.points && (reverses || hp == 0), "{first} and {second}");
        }
    }
}

#[test]
fn a_window_is_exactly_the_frames_that_do_as_much() {
    for name in ["only-way", "skunk-reversal", "tour"] {
        let replay = pressed(&bundled(name), &[]);
        let solution = solve(&replay, OWN_SEED, &Progress::default()).unwrap().unwrap();
        for (index, press) in solution.presses.iter().enumerate() {
            let lowest = replay.inputs[0].frame.max(press.window.start().saturating_sub(1));
            for frame in lowest..=press.window.end() + 1 {
                let mut frames: Vec<_> = solution.presses.iter().map(|press| press.frame).collect();
                frames[index] = frame;
                if frames.is_sorted_by(|a, b| a < b) {
                    assert_eq!(
                        points(&pressed(&replay, &frames), replay.seed) as f64 == solution.points,
                        press.window.contains(&frame),
                        "{name} at {frames:?}"
                    );
                }
            }
        }
    }
}

/// A sheep that walks right, through a worm and off the end of a plain, under the older physics.
fn plain(worm_x: i32, hp: u32) -> Replay {
    let mut terrain = Terrain::new(900, 400).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    let inputs = vec![Input {
        frame: 0,
        action: Action::Release(Release::new(Kind::Sheep, Point::new(400, 199), Facing::Right)),
    }];
    Replay {
        inputs: inputs.into(),
        rules: crate::sim::Rules::OldArticle,
        worms: vec![Worm::new(Point::new(worm_x, 199), hp)],
        ..Replay::new(MapSource::Packed(String::new()), terrain, 0)
    }
}

#[test]
fn the_solver_aims_for_the_middle_of_a_wide_window() {
    let solution = solve(&plain(600, 20), OWN_SEED, &Progress::default()).unwrap().unwrap();
    assert_eq!(
        (solution.points, solution.presses[0].frame, solution.presses[0].window.clone()),
        (20.0, 100, 45..=155)
    );
}

#[test]
fn a_worm_behind_is_out_of_reach_unless_the_facing_may_change() {
    let replay = plain(100, 100);
    assert!(solve(&replay, OWN_SEED, &Progress::default()).unwrap().is_none());
    let turned = solve(&replay, SolveOptions { nearby: true, ..OWN_SEED }, &Progress::default())
        .unwrap()
        .unwrap();
    assert_eq!(
        (turned.release.facing, turned.release.at.x, turned.points),
        (Facing::Left, 400, 66.0)
    );
}

#[test]
fn over_many_seeds_the_solver_reports_the_true_mean_and_nothing_beats_it() {
    let replay = pressed(&bundled("tour"), &[]);
    let solution =
        solve(&replay, SolveOptions { seeds: Some(6), ..OWN_SEED }, &Progress::default())
            .unwrap()
            .unwrap();
    let mean = |frame| {
        (0..6).map(|seed| points(&pressed(&replay, &[frame]), seed)).sum::<i64>() as f64 / 6.0
    };
    assert_eq!(mean(solution.presses[0].frame), solution.points);
    assert!((0..150).all(|frame| mean(frame) <= solution.points));
}

#[test]
fn the_solver_leaves_earlier_animals_presses_alone() {
    let tour = bundled("tour");
    let solution = solve(&tour, OWN_SEED, &Progress::default()).unwrap().unwrap();
    assert!(solution.inputs.common_start(&tour.inputs) >= tour.inputs.len() - 1);
}

#[test]
fn a_trapped_animals_turns_fold_into_one_entry() {
    let mut replay = plain(0, 1);
    replay.terrain.fill(Rect { top: 100, ..replay.terrain.bounds() }, true);
    replay.terrain.fill(Rect::standing(Point::new(400, 199), 7, 5), false);
    let story = EventWindow::around(&Timeline::new(replay), 0);
    assert_eq!(story.entries.iter().map(|entry| entry.times).collect::<Vec<_>>(), [1, 1, 1000, 1]);
    assert_eq!(
        story.entries[2].words(Names::of(&[])),
        "turns left at a wall (×1000, to frame 1000)"
    );
}

#[test]
fn walk_mode_names_its_roof_and_the_hop_that_it_prevented() {
    let mut replay = plain(0, 1);
    for pixel in [Point::new(443, 197), Point::new(420, 149)] {
        replay.terrain.fill(Rect::around(pixel, 0), true);
    }
    let timeline = Timeline::new(replay);
    let reason = why::of_walking(&timeline.peek(9), &timeline.peek(10), 0).unwrap();
    let expected = "Walk mode: its roof probe touches land at 420, 149, 51 px up. Without the roof it would have hopped here, for land 20 px ahead.";
    assert_eq!((reason.sentence.as_str(), reason.pixel), (expected, Some(Point::new(420, 149))));
    assert!(reason.prevented.iter().any(|point| point.y < 170));
    assert!(why::of_walking(&timeline.peek(8), &timeline.peek(9), 0).unwrap().prevented.is_empty());
}

#[test]
fn aiming_starts_on_ground_on_every_bundled_map() {
    for name in crate::map::bundled_names() {
        let terrain = crate::map::Map::bundled(name).unwrap().terrain;
        assert!(footing::is_footing(&terrain, footing::start(&terrain).unwrap()), "{name}");
    }
}

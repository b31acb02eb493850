mod course;
mod progress;

use super::trial::{Play, Trial};
use super::*;
use crate::job::Progress;
use crate::replay::tests::bundled;
use crate::replay::{Goal, Mark, Replay};
use crate::sim::{Action, Input, Kind, Point, Stroke, Worm};
use crate::timeline::Timeline;

fn with_goal(name: &'static str, score: i64) -> Replay {
    let goal = Goal {
        text: "Hit the worm".into(),
        score,
        hint: String::new(),
        animals: Vec::new(),
        anywhere: false,
    };
    Replay { goal: Some(goal), ..bundled(name) }
}

fn timeline_of(puzzle: &Puzzle, play: &Play) -> Timeline {
    let mut replay = puzzle.scene();
    let progress = Progress::default();
    replay.inputs.extend(Trial::of(puzzle, &progress).inputs_of(play).iter().cloned());
    Timeline::new(replay)
}

fn rule_on(puzzle: &Puzzle, play: &Play) -> Ruling {
    let judge = Judge::Goal(puzzle.clone().into());
    judge.rule(&timeline_of(puzzle, play), &Progress::default()).unwrap()
}

fn pressing(puzzle: &Puzzle, presses: &[u32]) -> Ruling {
    rule_on(puzzle, &Play { release: puzzle.release(), presses: presses.to_vec() })
}

#[test]
fn a_scene_has_all_from_before_the_last_release_and_nothing_else() {
    let mut tour = with_goal("tour", 90);
    tour.tries.push(bundled("mole-reversal").all_tries().next().unwrap());
    let scene = without_answer(&tour);
    assert_eq!(scene.inputs, tour.inputs.continued(9, None));
    assert!(scene.goal.is_none() && scene.tries.is_empty());
    assert_eq!(scene.marks.last(), Some(&Mark { frame: 1586, text: "Hit the worm".into() }));
    assert!(scene.marks.iter().all(|mark| !mark.text.contains("tambourines")));
    assert_eq!(without_answer(&bundled("tour")).inputs, tour.inputs);
}

#[test]
fn only_the_answers_own_harm_counts_towards_the_goal() {
    let check =
        |score| Puzzle::of(&with_goal("tour", score)).unwrap().check_answer(&<_>::default());
    assert_eq!(check(100).unwrap(), 100);
    assert!(check(101).unwrap_err().summary().contains("it scores 100, and needs 101"));
}

#[test]
fn a_missed_reversal_is_told_in_the_drills_words() {
    let puzzle = Puzzle::of(&with_goal("mole-reversal", 10)).unwrap();
    let early = pressing(&puzzle, &[113]);
    assert!(!early.is_solved);
    assert_eq!(early.verdict, "2 frames early: it hadn't bounced yet.");
    assert_eq!(early.result, "No damage.");
    assert!(pressing(&puzzle, &[]).verdict.starts_with("No Space came in time"));
    let solved = pressing(&puzzle, &[119]);
    assert!(solved.is_solved && solved.verdict == "Reversed, but only just.");
}

#[test]
fn a_window_is_exactly_the_frames_that_solve_it_and_misses_count_from_its_edges() {
    let puzzle = Puzzle::of(&bundled("learn-01-first-sheep")).unwrap();
    let window = pressing(&puzzle, &puzzle.answer_play().presses).window.unwrap();
    let [first, last] = [*window.start(), *window.end()];
    assert!(pressing(&puzzle, &[first]).is_solved && pressing(&puzzle, &[last]).is_solved);
    let early = pressing(&puzzle, &[first - 3]);
    assert_eq!(early.verdict, "3 frames early: it hit, but it hurt us too.");
    let wide = pressing(&puzzle, &[first - 30]).verdict;
    assert!(
        wide.starts_with("The sheep went off ") && wide.ends_with("px short of Boggy."),
        "{wide}"
    );
    assert!(early.result.ends_with("What we lose counts against us."), "{early:?}");
    let late = pressing(&puzzle, &[last + 1]);
    assert!(!late.is_solved && late.verdict.starts_with("1 frame late"));

    let difficulty = Difficulty::of(&puzzle, &Progress::default());
    assert_eq!(difficulty.window_frames, Some(window.count() as u32));
    assert!((5..60).contains(&difficulty.by_luck), "{difficulty:?}");
}

#[test]
fn a_good_first_space_leaves_the_verdict_to_the_second() {
    let mut replay = with_goal("skunk-reversal", 0);
    let puzzle = Puzzle::of(&replay).unwrap();
    let points = puzzle.check_answer(&Progress::default()).unwrap();
    replay.goal.as_mut().unwrap().score = points - 5;
    let puzzle = Puzzle::of(&replay).unwrap();
    assert!(pressing(&puzzle, &[134, 198]).is_solved);
    let early = pressing(&puzzle, &[134, 140]).verdict;
    assert!(early.starts_with("The second Space was") && early.contains("early"), "{early}");
}

#[test]
fn practice_is_judged_under_its_own_luck() {
    let judge = Judge::Practice { release: 0 };
    let rule_on = |name| judge.rule(&Timeline::new(bundled(name)), &Progress::default()).unwrap();
    assert!(rule_on("mole-reversal").is_solved);
    let miss = rule_on("mole-too-early");
    assert!(!miss.is_solved);
    assert_eq!(miss.verdict, "2 frames early: it hadn't bounced yet.");
}

#[test]
fn a_try_becomes_a_puzzle_that_it_solves_with_a_hint_and_a_reason() {
    let progress = Progress::default();
    let mut try_ = Replay { marks: <_>::default(), ..bundled("mole-reversal") };
    let stroke = Action::Paint(Stroke { land: true, size_px: 1, path: vec![Point::new(5, 5)] });
    try_.inputs.splice(1..1, vec![Input { frame: 100, action: stroke.clone() }]);
    let new = make_puzzle(&try_, "", &progress).unwrap();
    assert_eq!(new.goal.text, format!("Do at least {} damage", new.goal.score));
    assert!(
        Difficulty::of(&new.puzzle, &Progress::default())
            .words()
            .starts_with("Space has a window of")
    );

    let made = Replay { goal: Some(new.goal), inputs: new.inputs.unwrap(), ..try_.clone() };
    let puzzle = Puzzle::of(&made).unwrap();
    assert_eq!(puzzle.scene().inputs.len(), 1);
    assert_eq!(puzzle.animals(), [Kind::Mole]);
    assert!(puzzle.check_answer(&progress).is_ok());
    assert!(puzzle.hint(&progress).contains("falls backward"));
    assert!(puzzle.reasons(&progress)[1].text.contains("So it turned"));

    let refusal = |try_: &Replay| make_puzzle(try_, "", &progress).err().unwrap().summary();
    try_.inputs.push(Input { frame: 200, action: stroke });
    assert!(refusal(&try_).contains("pencil"));
    assert!(refusal(&bundled("mole-too-early")).contains("no damage"));
    assert!(refusal(&Replay { inputs: <_>::default(), ..try_ }).contains("record a shot first"));
}

#[test]
fn every_verdict_on_a_puzzle_of_the_course_speaks_of_one_window_and_a_win_reads_as_one() {
    for name in course() {
        let puzzle = Puzzle::of(&bundled(name)).unwrap();
        let answer = puzzle.answer_play();
        let won = rule_on(&puzzle, &answer);
        assert!(won.is_solved && !won.verdict.contains(" px "), "{name}: {won:?}");
        let Some(window) = won.window.clone() else {
            continue;
        };
        let first = pressing(&puzzle, &[*window.start()]).verdict;
        assert!(first.ends_with("but only just."), "{name}: {first}");
        let early = pressing(&puzzle, &[window.start() - 1]).verdict;
        assert!(early.starts_with("1 frame early"), "{name}: {early}");
        let late = pressing(&puzzle, &[window.end() + 1]).verdict;
        assert!(late.starts_with("1 frame late"), "{name}: {late}");
    }
}

#[test]
fn a_verdict_measures_from_the_worms_that_the_answer_hurts() {
    let mut replay = bundled("learn-01-first-sheep");
    replay.worms.push(Worm::new(Point::new(20, 139), 10));
    let puzzle = Puzzle::of(&replay).unwrap();
    let early = pressing(&puzzle, &[puzzle.start_frame() + 5]).verdict;
    assert!(early.ends_with("px short of Boggy."), "{early}");
    assert_eq!(puzzle.area_of_victims(&Progress::default()), Some(replay.worms[1].mask()));
}

use std::collections::BTreeSet;

use super::{Play, Trial, rule_on};
use crate::analysis::Reach;
use crate::drill::COURSE_CLAIMS;
use crate::job::Progress;
use crate::puzzle::{Puzzle, course};
use crate::replay::Replay;
use crate::replay::tests::bundled;
use crate::sim::{EventKind, HopCause, Kind, Rules, TurnCause};

/// The try that someone makes who hasn't learnt the lesson.
enum Wrong {
    /// The answer's release, with Space on these frames.
    Pressing(&'static [u32]),
    /// That animal, with no Space.
    Taking(Kind),
    /// From where `Me` starts, with no Space.
    StayingPut,
}

struct Lesson {
    name: &'static str,
    /// The claims that it teaches, as docs/rules.md numbers them.
    claims: &'static [u8],
    /// What the lesson says will happen, which the answer must show.
    shows: fn(EventKind) -> bool,
    wrong: Wrong,
    /// The start of the verdict on the wrong try.
    verdict: &'static str,
}

#[rustfmt::skip]
fn lessons() -> [Lesson; 16] {
    use EventKind::{Dig, Explode, HazardExplodes, Hop, MineLit, Turn, WormDrowns};
    use Wrong::{Pressing, StayingPut, Taking};
    use crate::sim::BlastCause::{Fuse, Space, Worm, Wall};
    let lesson = |name, claims, shows, wrong, verdict| Lesson { name, claims, shows, wrong, verdict };
    [
        lesson("learn-01-first-sheep", &[], |it| matches!(it, Explode { cause: Space, .. }),
            Pressing(&[]), "No Space came in time"),
        lesson("learn-02-pebble", &[1], |it| matches!(it, Hop { cause: HopCause::Near, .. }),
            StayingPut, "The sheep"),
        lesson("learn-03-low-rock", &[3, 8], |it| matches!(it, Explode { cause: Worm, .. }),
            Taking(Kind::Sheep), "The sheep"),
        lesson("learn-04-cliff", &[4], |it| matches!(it, Hop { cause: HopCause::Edge, .. }),
            StayingPut, "The sheep drowned"),
        lesson("learn-05-roof", &[6, 7, 8], |it| matches!(it, Hop { cause: HopCause::Edge, .. }),
            Taking(Kind::Sheep), "The sheep ran out of fuse"),
        lesson("learn-06-gaps", &[17], |it| matches!(it, Hop { cause: HopCause::Edge, .. }),
            Taking(Kind::Sheep), "The sheep drowned"),
        lesson("learn-07-steep", &[18, 19], |it| matches!(it, Explode { cause: Wall, .. }),
            Taking(Kind::OldWoman), "The old woman ran out of fuse"),
        lesson("learn-08-old-woman", &[], |it| matches!(it, Explode { cause: Fuse, .. }),
            StayingPut, "The old woman ran out of fuse"),
        lesson("learn-09-wall", &[11], |it| matches!(it, Hop { cause: HopCause::Wall, .. }),
            Pressing(&[120]), "The sheep went off"),
        lesson("learn-10-mole", &[], |it| it == Dig,
            Pressing(&[248]), "The mole passed"),
        lesson("learn-11-skunk-reversal", &[13], |it| matches!(it, Turn { cause: TurnCause::Space(_), .. }),
            Pressing(&[126]), "3 frames early: it hadn't bounced yet"),
        lesson("learn-12-mole-reversal", &[14], |it| matches!(it, Turn { cause: TurnCause::Space(_), .. }),
            Pressing(&[200]), "6 frames early: it hadn't bounced yet"),
        lesson("learn-13-through-the-wall", &[22, 23], |it| matches!(it, Explode { cause: Worm, .. }),
            Taking(Kind::Cow), "The cow blew up at a wall"),
        lesson("learn-14-throw", &[], |it| matches!(it, WormDrowns { .. }),
            Pressing(&[130]), "5 frames early: the sheep went off"),
        lesson("learn-15-mine", &[], |it| matches!(it, MineLit { .. }),
            Pressing(&[120]), "9 frames early: the sheep went off"),
        lesson("learn-16-drums", &[], |it| matches!(it, HazardExplodes { index: 2, .. }),
            Pressing(&[200]), "The mole"),
    ]
}

fn puzzle(name: &'static str, rules: Rules) -> Puzzle {
    Puzzle::of(&Replay { rules, ..bundled(name) }).unwrap()
}

#[test]
fn the_course_covers_every_section_of_the_claims() {
    assert!(lessons().map(|lesson| lesson.name).iter().eq(&course()));
    let taught: BTreeSet<_> = lessons().iter().flat_map(|lesson| lesson.claims).collect();
    assert!(taught.iter().copied().eq(&COURSE_CLAIMS));
    // The probes, drops, walk mode, walls, the two reversals, gaps, steps and slopes, and ceilings.
    let sections = [1..=3, 4..=5, 6..=10, 11..=12, 13..=13, 14..=14, 15..=17, 18..=21, 22..=23];
    for mut section in sections {
        assert!(section.any(|claim| taught.contains(&claim)));
    }
}

/// So no puzzle rests on anything that the Revised rules contradict.
#[test]
fn under_both_sets_of_rules_each_answer_works_by_its_lesson_and_the_obvious_try_does_not() {
    let progress = Progress::default();
    for rules in Rules::ALL {
        for Lesson { name, shows, wrong, verdict, .. } in lessons() {
            let puzzle = puzzle(name, rules);
            assert!(puzzle.check_answer(&progress).is_ok(), "{name}");
            let mut is_shown = false;
            let harm = Trial::of(&puzzle, &progress).watch(&puzzle.answer_play(), |_, events| {
                is_shown |= events.iter().any(|event| shows(event.what));
            });
            assert!(is_shown && !harm.score().hurts_own(), "{name}");

            let mut play = Play { release: puzzle.release(), presses: Vec::new() };
            match wrong {
                Wrong::Pressing(frames) => play.presses.extend(frames),
                Wrong::Taking(kind) => play.release = puzzle.release_of(kind),
                Wrong::StayingPut => play.release = puzzle.first_aim(),
            }
            let ruling = rule_on(&puzzle, &play);
            assert!(!ruling.is_solved, "{name}");
            assert!(
                rules == Rules::Article || ruling.verdict.starts_with(verdict),
                "{name}: {ruling:?}"
            );
        }
    }
}

#[test]
fn each_puzzle_has_a_lesson_a_hint_a_reason_and_a_window_that_a_person_can_hit() {
    let progress = Progress::default();
    for name in course() {
        let puzzle = Puzzle::of(&bundled(name)).unwrap();
        assert_eq!(puzzle.scene().marks.len(), 1, "{name}");
        assert!(puzzle.answer().marks.len() > 1 && !puzzle.goal().hint.is_empty(), "{name}");
        let trial = Trial::of(&puzzle, &progress);
        let answer = puzzle.answer_play();
        assert!(answer.presses.is_empty() || trial.window(&answer, 0).count() >= 12, "{name}");
        if puzzle.goal().anywhere {
            let reach = Reach::in_a_turn(&trial.start, &progress).unwrap();
            assert!(reach.seconds_to(answer.release.at).is_some(), "{name}");
        }
    }
}

#[test]
fn no_other_animal_on_offer_solves_it_whenever_its_space_comes() {
    let progress = Progress::default();
    for name in course() {
        let puzzle = puzzle(name, Rules::Revised);
        let trial = Trial::of(&puzzle, &progress);
        for kind in puzzle.animals().into_iter().filter(|&kind| kind != puzzle.release().kind) {
            let play = Play { release: puzzle.release_of(kind), presses: Vec::new() };
            let mut frames = (puzzle.start_frame()..1100).step_by(10);
            assert!(!frames.any(|frame| trial.solves(&play.ending_with(0, frame))), "{name}");
        }
    }
}

#[test]
fn where_one_may_walk_no_space_solves_it_from_the_first_aim() {
    let progress = Progress::default();
    let puzzles = course().into_iter().map(|name| puzzle(name, Rules::Revised));
    for puzzle in puzzles.filter(|puzzle| puzzle.goal().anywhere) {
        let trial = Trial::of(&puzzle, &progress);
        let play = Play { release: puzzle.first_aim(), presses: Vec::new() };
        let mut frames = (puzzle.start_frame()..400).step_by(3);
        let title = &puzzle.answer().title;
        assert!(!frames.any(|frame| trial.solves(&play.ending_with(0, frame))), "{title}");
    }
}

#[test]
fn a_miss_is_measured_from_what_the_answer_hits_and_only_a_slip_is_counted() {
    let cases = [
        ("learn-12-mole-reversal", 62, "144 frames early: it hadn't bounced yet."),
        ("learn-13-through-the-wall", 290, "The mole passed 35 px beyond Boggy."),
        ("learn-15-mine", 100, "The sheep went off 142 px short of the mine."),
        ("learn-16-drums", 130, "9 frames early: the mole passed 23 px short of the drum."),
    ];
    let verdicts = cases
        .map(|(name, frame, _)| super::pressing(&puzzle(name, Rules::Revised), &[frame]).verdict);
    assert_eq!(verdicts, cases.map(|(.., verdict)| verdict));
}

#[test]
fn no_puzzle_is_a_two_way_pick_or_solves_itself() {
    let progress = Progress::default();
    for name in course() {
        let puzzle = Puzzle::of(&bundled(name)).unwrap();
        assert!(!puzzle.answer().rules.is_older(), "{name}");
        let animals = puzzle.animals();
        assert!(animals.len() == 1 || animals.len() >= 4, "{name}");
        let lesson = puzzle.scene().marks[0].text.clone() + &puzzle.goal().text;
        let names_its_answer = lesson.to_lowercase().contains(puzzle.release().kind.name());
        assert!(animals.len() == 1 || !names_its_answer, "{name}");
        let title = puzzle.answer().title.to_lowercase();
        assert!(
            animals.len() == 1 || !animals.iter().any(|it| title.contains(it.name())),
            "{name}"
        );
        let untouched = Play { release: puzzle.first_aim(), presses: Vec::new() };
        assert!(!Trial::of(&puzzle, &progress).solves(&untouched), "{name}");
    }
}

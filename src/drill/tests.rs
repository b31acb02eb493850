use std::collections::BTreeSet;

use super::arena::Dice;
use super::ground::LARGEST_AREA_PX;
use super::prediction::gets_across;
use super::*;
use crate::file::Access;
use crate::replay::{Checksums, Replay, Run, Source, to_ron};
use crate::sim::{Action, Event, Facing, Heading, Input, Kind, Release, Rules};
use crate::timeline::Timeline;

fn topic(name: &str) -> Topic {
    Drill::ALL.into_iter().flat_map(Drill::topics).find(|topic| topic.key() == name).unwrap()
}

/// As chance deals them, with no steering between the answers.
fn questions(topic: Topic, rules: Rules) -> impl Iterator<Item = Prediction> {
    let rule = ground::GROUND_RULES.iter().find(|rule| rule.key == topic.key()).unwrap();
    (1..=120).map(move |number| Prediction::at_random(rule, "", rules, &mut Dice::new(7, number)))
}

fn attempts(rules: Rules, rounds: u32) -> impl Iterator<Item = TimingRound> {
    let topics = Drill::Timing.topics().into_iter().cycle();
    topics.zip(1..=rounds).map(move |(topic, number)| match topic.round(7, number, rules, &[]) {
        Round::Timing(attempt) => attempt,
        Round::Predict(_) => unreachable!(),
    })
}

fn release(replay: &Replay) -> Release {
    let Action::Release(release) = replay.inputs[0].action else { unreachable!() };
    release
}

fn events(replay: &Replay, seed: u64, until: u32) -> Vec<Event> {
    let mut events = Vec::new();
    let mut run = Run::start_with(replay, seed, &replay.inputs, &mut events);
    while run.frame() < until {
        run.step(&replay.inputs, until, &mut events);
    }
    events
}

#[test]
fn every_topic_is_asked_both_ways_of_each_of_its_animals_with_more_than_one_answer() {
    for (rule, topic) in ground::GROUND_RULES.iter().zip(Drill::Predict.topics()) {
        for rules in Rules::ALL {
            let mut answers = BTreeSet::new();
            let mut asked = Vec::new();
            for question in questions(topic, rules) {
                let release = release(&question.replay);
                let area = question.area;
                assert!(
                    area.width() <= LARGEST_AREA_PX.0 && area.height() <= LARGEST_AREA_PX.1,
                    "{}: {area:?}",
                    topic.name()
                );
                let decided = Timeline::new(question.replay.clone()).peek(question.frame - 1);
                assert!(area.contains(release.at) && area.contains(decided.animals()[0].at()));
                assert!(question.choices.contains(&question.answer));
                answers.insert(question.answer.name());
                asked.push((release.kind, release.facing));
            }
            assert!(answers.len() > 1, "{}", topic.name());
            for &kind in rule.animals {
                assert!(
                    [Facing::Left, Facing::Right].iter().all(|&way| asked.contains(&(kind, way)))
                );
            }
        }
    }
}

#[test]
fn a_round_saves_as_a_replay_that_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let played = attempts(Rules::Article, 1).map(|one| one.played(Some(*one.window.start())));
    let explained = questions(topic("steps"), Rules::Revised).take(1).map(|one| one.explained());
    for replay in played.chain(explained) {
        let path = folder.path().join("round.ron");
        std::fs::write(&path, to_ron(&replay, &Checksums::of(&replay), &path).unwrap()).unwrap();
        let opened = Source::of_file(&path).load(&Access::Full).unwrap().replay;
        let end = |replay: &Replay| Run::watch(replay, replay.seed, |_, _| {}).hash();
        assert_eq!((end(&opened), &opened.marks), (end(&replay), &replay.marks));
    }
}

#[test]
fn the_topics_cover_every_claim_but_the_one_about_luck_in_the_air() {
    let topics = Drill::ALL.into_iter().flat_map(Drill::topics);
    let claims: BTreeSet<_> = topics.flat_map(|topic| topic.claims().iter().copied()).collect();
    assert!(claims.into_iter().eq((1..=23).filter(|&claim| claim != 12)));
}

#[test]
fn both_sides_of_each_threshold_come_up_with_the_articles_answer() {
    use Answer::*;
    use Kind::*;
    let cases = [
        ("the near probe", Sheep, "and 5 px up", HopLate),
        ("the near probe", Sheep, "and 6 px up", WalkOn),
        ("the far probe", Mole, "and 8 px up", WalkOn),
        ("the far probe", Mole, "and 9 px up", HopEarly),
        ("the roof's height", Skunk, "48 px up; a cliff", HopThere),
        ("the roof's height", Skunk, "49 px up; a cliff", Fall),
        ("gaps in walk mode", Mole, "6 px wide", WalkOn),
        ("gaps in walk mode", Mole, "8 px wide", Fall),
        ("steps", Sheep, "4 px high", WalkOn),
        ("steps", Sheep, "5 px high", Turn),
        ("steps", Cow, "5 px high", Explode),
        ("wide gaps", Cow, "12 px wide", Always),
        ("wide gaps", Cow, "15 px wide", WithLuck),
        ("wide gaps", Cow, "19 px wide", Never),
    ];
    for rules in Rules::ALL {
        for (name, kind, measure, answer) in cases {
            let answers: Vec<_> = questions(topic(name), rules)
                .filter(|question| release(&question.replay).kind == kind)
                .filter(|question| question.measurements.join("; ").contains(measure))
                .map(|question| question.answer)
                .collect();
            assert!(!answers.is_empty() && answers.iter().all(|&a| a == answer), "{measure}");
        }
    }
}

#[test]
fn no_answer_hangs_on_the_animals_last_stride() {
    for name in ["gaps in walk mode", "narrow dips", "a roof pixel at a cliff"] {
        for question in questions(topic(name), Rules::Article) {
            let numbers = question.measurements.iter().map(|text| {
                Vec::from_iter(text.split(' ').filter_map(|word| word.parse::<i32>().ok()))
            });
            let numbers: Vec<_> = numbers.collect();
            let last = numbers.last().unwrap();
            if question.measurements[0].contains("cliff") {
                assert_eq!(question.answer == Answer::Fall, last[0] == numbers[0][0] + 2);
            } else {
                assert_eq!(question.answer == Answer::WalkOn, last[1] == 6);
            }
        }
    }
}

#[test]
fn a_hop_is_as_far_off_as_its_answer_says_and_no_reason_has_a_maps_coordinates() {
    for topic in Drill::Predict.topics() {
        for Prediction { answer, reason, .. } in questions(topic, Rules::Revised).take(40) {
            let ahead = reason.split(' ').find_map(|word| word.parse::<i32>().ok());
            match answer {
                Answer::HopEarly => assert!(matches!(ahead, Some(44..=50)), "{reason}"),
                Answer::HopLate => assert!(matches!(ahead, Some(14..=20)), "{reason}"),
                _ => {}
            }
            let mut after_commas = reason.split(", ").skip(1);
            assert!(!after_commas.any(|words| words.starts_with(char::is_numeric)), "{reason}");
        }
    }
}

#[test]
fn the_courses_rules_come_before_the_finer_points() {
    for seed in 0..4 {
        let mut schedule = DrillSchedule::new(Drill::Predict, seed, Rules::Article);
        for round in 0..19 {
            assert_eq!(schedule.topic().is_in_the_course(), round < 12);
            schedule.record(true);
        }
    }
}

#[test]
fn the_record_of_progress_knows_each_topic_by_its_released_name() {
    let keys = Drill::ALL.into_iter().flat_map(Drill::topics).map(Topic::key);
    assert_eq!(
        Vec::from_iter(keys).join("; "),
        "the skunk's reversal; the mole's reversal; the near probe; the far probe; drops; \
         downhill; the roof's height; walk mode; who has probes; a roof pixel at a cliff; \
         leaving a roof; close to a wall; gaps in walk mode; narrow dips; wide gaps; steps; \
         a cow on a slope; uphill; a hop after a climb; low ceilings; thin shelves"
    );
}

#[test]
fn every_question_has_the_same_answer_under_both_sets_of_rules() {
    for topic in Drill::Predict.topics() {
        let answers = |rules| questions(topic, rules).take(40).map(|question| question.answer);
        assert!(answers(Rules::Article).eq(answers(Rules::Revised)), "{}", topic.name());
        assert!(questions(topic, Rules::Article).all(|it| it.replay.worms.is_empty()));
    }
}

#[test]
fn no_answer_is_worth_guessing() {
    let commonest = |answers: &[Answer]| {
        let times = |answer| answers.iter().filter(|&other| other == answer).count();
        answers.iter().map(times).max().unwrap()
    };
    let mut all = Vec::new();
    for seed in 5..15 {
        let mut schedule = DrillSchedule::new(Drill::Predict, seed, Rules::Article);
        let mut answers = Vec::new();
        for round in 0..15 {
            let Round::Predict(question) = schedule.round() else { unreachable!() };
            answers.push(question.answer);
            // Half of these sittings are those of someone who always says "walk on".
            schedule.record(if seed % 2 == 0 {
                round > 0
            } else {
                question.answer == Answer::WalkOn
            });
        }
        assert!(commonest(&answers) <= 5, "seed {seed}: {answers:?}");
        all.extend(answers);
    }
    assert!(commonest(&all) * 4 <= all.len(), "{} of {}", commonest(&all), all.len());
}

#[test]
fn topics_that_were_missed_on_another_day_come_first() {
    let mut schedule = DrillSchedule::new(Drill::Predict, 3, Rules::Article);
    schedule.start_with(|topic| topic.name() == "steps");
    assert_eq!(schedule.topic().name(), "steps");
}

#[test]
fn luck_changes_no_answer_unless_the_question_is_about_it() {
    let decisions = |question: &Prediction, seed| -> Vec<_> {
        let events = events(&question.replay, seed, question.frame).into_iter();
        events
            .map(|event| (event.frame, event.actor, std::mem::discriminant(&event.what)))
            .collect()
    };
    for rules in Rules::ALL {
        for question in
            Drill::Predict.topics().into_iter().flat_map(|t| questions(t, rules).take(30))
        {
            let crossings = || (1000..1500).filter(|&s| gets_across(&question.replay, s)).count();
            match question.answer {
                Answer::Always => assert_eq!(crossings(), 500),
                Answer::Never => assert_eq!(crossings(), 0),
                Answer::WithLuck => assert!((50..=450).contains(&crossings())),
                _ => {
                    let own = decisions(&question, question.replay.seed);
                    assert!((0..20).all(|seed| decisions(&question, seed) == own));
                }
            }
        }
    }
}

#[test]
fn a_press_is_judged_a_hit_exactly_when_it_reverses_the_animal() {
    for rules in Rules::ALL {
        for attempt in attempts(rules, 60) {
            let first = *attempt.window.start();
            let last = *attempt.window.end();
            for frame in [first - 4, first - 1, first, first + 2, last, last + 1, last + 9] {
                let played = attempt.played(Some(frame));
                let verdict = attempt.judge(Some(frame));
                let reversed = events(&played, played.seed, frame).iter().any(Event::is_reversal);
                assert_eq!(verdict.is_hit(), reversed);
                assert_eq!(reversed, attempt.window.contains(&frame));
                for replay in [played, attempt.replay.clone()] {
                    assert_eq!(
                        TimingResult::of(&Timeline::new(replay), 0, frame),
                        Some(verdict.clone())
                    );
                }
            }
        }
    }
}

#[test]
fn timing_rounds_differ_and_only_the_articles_skunk_can_be_too_early_while_rising() {
    for rules in Rules::ALL {
        let attempts: Vec<_> = attempts(rules, 600).collect();
        let maps: BTreeSet<_> = attempts.iter().map(|one| one.replay.terrain.hash()).collect();
        assert!(maps.len() > 550);
        let rising = attempts.iter().filter(|attempt| {
            let just_before = attempt.judge(Some(attempt.window.start() - 1));
            just_before.timing == PressTiming::Early(1, Heading::BackwardRising)
        });
        let kinds: Vec<_> = rising.map(|attempt| release(&attempt.replay).kind).collect();
        assert!(kinds.iter().all(|&kind| kind == Kind::Skunk));
        assert!(if rules == Rules::Article { kinds.len() > 60 } else { kinds.is_empty() });
    }
}

#[test]
fn verdicts_say_by_how_much_and_why() {
    let said = |frame, heading| TimingResult::new(100..=116, frame, heading).to_string();
    assert_eq!(said(102, Heading::BackwardFalling), "reversed, with 2 frames to spare");
    assert_eq!(said(116, Heading::BackwardFalling), "reversed, but only just");
    assert_eq!(said(96, Heading::BackwardRising), "4 frames early: it was still rising");
    assert_eq!(said(117, Heading::Grounded), "1 frame late: it had landed");

    let attempt = attempts(Rules::Article, 1).next().unwrap();
    assert!(matches!(attempt.judge(Some(0)).timing, PressTiming::Early(45.., _)));
    for pressed in [None, Some(u32::MAX)] {
        assert!(attempt.played(pressed).marks[0].text.starts_with("No Space came in time"));
    }
}

#[test]
fn there_is_no_verdict_far_from_a_window_or_on_a_second_press_or_for_a_sheep() {
    let attempt = attempts(Rules::Article, 60).find(|one| *one.window.start() > 60).unwrap();
    let (first, verdict) = (*attempt.window.start(), |replay, animal, frame| {
        TimingResult::of(&Timeline::new(replay), animal, frame).map(|verdict| verdict.frames_off())
    });
    assert_eq!(verdict(attempt.replay.clone(), 0, first - 50), Some(50));
    assert_eq!(verdict(attempt.replay.clone(), 0, first - 51), None);
    assert_eq!(verdict(attempt.replay.clone(), 1, first), None);
    assert_eq!(verdict(attempt.played(Some(first)), 0, first + 1), None);

    let with = |frame, kind| Replay {
        inputs: vec![Input {
            frame,
            action: Action::Release(Release { kind, ..release(&attempt.replay) }),
        }]
        .into(),
        ..attempt.replay.clone()
    };
    assert_eq!(verdict(with(0, Kind::Sheep), 0, first), None);
    assert_eq!(verdict(with(9000, release(&attempt.replay).kind), 0, 9000 + first - 3), Some(3));
}

#[test]
fn a_missed_topic_comes_back_sooner_and_all_come_up_even_if_all_are_missed() {
    let names = |right: fn(u32) -> bool, rounds| -> Vec<_> {
        let mut schedule = DrillSchedule::new(Drill::Predict, 3, Rules::Article);
        let play = |number| {
            let name = schedule.topic().name();
            schedule.record(right(number));
            name
        };
        (0..rounds).map(play).collect()
    };
    let returns = |names: Vec<&str>| -> Vec<_> {
        (0..names.len()).filter(|&i| names[i] == names[0]).collect()
    };
    assert_eq!(returns(names(|_| true, 41)), [0, 19, 38]);
    assert_eq!(returns(names(|number| number > 0, 41)), [0, 3, 13, 32]);
    assert_eq!(names(|_| false, 120).into_iter().collect::<BTreeSet<_>>().len(), 19);
}

#[test]
fn a_schedule_keeps_its_streak_and_sums_up_by_topic() {
    let mut schedule = DrillSchedule::new(Drill::Timing, 1, Rules::Revised);
    let hash = |schedule: &DrillSchedule| schedule.round().replay().terrain.hash();
    let first = hash(&schedule);
    let second = schedule.clone().round();
    assert_eq!((first, second.replay().rules), (second.replay().terrain.hash(), Rules::Revised));
    let missed = schedule.topic().name();
    for right in [true, true, false, true] {
        schedule.record(right);
    }
    assert_ne!(hash(&schedule), first);
    assert_eq!((schedule.streak(), schedule.best_streak(), schedule.total()), (1, 2, (3, 4)));
    let rows: Vec<_> = schedule
        .summary()
        .iter()
        .map(|row| (row.topic.name() == missed, row.right, row.asked))
        .collect();
    assert_eq!(rows, [(true, 2, 3), (false, 1, 1)]);
}

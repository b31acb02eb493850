//! The drills, by keys. A schedule of the test's own, under the same seed, knows the answers.

use super::*;
use crate::drill::{Drill, DrillSchedule, Prediction, Round, TimingRound};
use crate::tui::keys::Always;
use crate::tui::viewer::{Request, Seen};

const SEED: u64 = 7;
const GET_READY_MS: u64 = 1200;
const FRAME_MS: u64 = 20;

fn tour() -> Start {
    Start { drill_seed: Some(SEED), ..patient(Document::of(bundled("tour"))) }
}

fn drill(drill: Drill, rules: Rules) -> (Headless, DrillSchedule) {
    let command = Some(Always::Drill(Some(drill)).into());
    let start = Start { command, drill_rules: Some(rules), ..tour() };
    let mut viewer = Headless::start(start, 80, 24);
    if drill == Drill::Timing {
        viewer.wait(60_000).shows("Read the rule").shows("0/0").keys("\n");
    }
    (viewer, DrillSchedule::new(drill, SEED, rules))
}

fn attempt(schedule: &DrillSchedule) -> TimingRound {
    let Round::Timing(attempt) = schedule.round() else { panic!("not the timing drill") };
    attempt
}

fn question(schedule: &DrillSchedule) -> Prediction {
    let Round::Predict(question) = schedule.round() else { panic!("not the predict drill") };
    question
}

fn key_for(question: &Prediction, is_right: bool) -> String {
    let place = question.choices.iter().position(|&it| (it == question.answer) == is_right);
    (place.unwrap() + 1).to_string()
}

impl Headless {
    /// From the start of a timing round.
    fn wait_for_frame(&mut self, frame: u32) -> &mut Self {
        self.wait(GET_READY_MS + u64::from(frame) * FRAME_MS);
        assert_eq!(self.frame(), frame);
        self
    }

    fn seen(&mut self) -> Seen {
        self.draw().shows
    }

    fn space_on(&mut self, seen: Seen) -> &mut Self {
        self.input_seeing(UserInput::Key(Key::Char(' ')), seen);
        self
    }

    fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let place = |(y, line): (u16, &str)| Some((line[..line.find(text)?].chars().count(), y));
        let (x, y) = (0..).zip(screen.lines()).find_map(place).expect(&screen);
        self.click(x as u16, y)
    }

    /// The side panel's words, however they are wrapped.
    fn panel_words(&mut self) -> String {
        let screen = self.screen();
        let rows = screen.lines().filter_map(|line| Some(line.rsplit_once('│')?.1));
        rows.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn with_no_argument_both_are_offered_by_key_and_by_mouse() {
    let mut viewer = Headless::start(tour(), 80, 24);
    viewer.keys(":drill\n").shows("1  timing").shows("2  predict");
    viewer.keys("3").says("from 1 to 2").keys("2").shows("Predict drill, round 1");
    viewer.wait(500).keys("2").shows("0/0");
    viewer.keys(":drill\n").click_on("timing").shows("Timing drill, round 1");
    viewer.keys(":drill golf\n").shows("timing, predict").shows("Timing drill, round 1");
}

#[test]
fn a_press_is_judged_to_the_frame_under_both_rules() {
    for rules in [Rules::Article, Rules::Revised] {
        let (mut viewer, mut schedule) = drill(Drill::Timing, rules);
        for (edge, offset, words) in [
            (0, -1, "✗ 1 frame early"),
            (0, 0, "✓ Reversed, but only just"),
            (1, 0, "✓ Reversed"),
            (1, 2, "✗ 2 frames late"),
        ] {
            let window = attempt(&schedule).window;
            let frame = [*window.start(), *window.end()][edge].strict_add_signed(offset);
            viewer.shows("Get ready").wait_for_frame(frame).keys(" ").shows(words);
            assert_eq!(
                (viewer.input_frames(), viewer.stage().replay().rules),
                (vec![0, frame], rules)
            );
            schedule.record(offset == 0);
            viewer.shows(&format!("streak {}", schedule.streak())).keys("\n");
        }
        viewer.shows("best 2  2/4");
    }
}

#[test]
fn a_press_under_lag_is_judged_on_the_frame_that_was_seen() {
    let (mut viewer, schedule) = drill(Drill::Timing, Rules::Article);
    let TimingRound { window, last_frame, .. } = attempt(&schedule);
    let seen = viewer.wait_for_frame(*window.end()).seen();
    assert!(viewer.wait(1200).frame() > last_frame);
    viewer.space_on(seen).shows("✓ Reversed").shows("streak 1");
}

#[test]
fn the_moment_is_shown_again_slowly_with_its_window() {
    let (mut viewer, schedule) = drill(Drill::Timing, Rules::Article);
    let attempt = attempt(&schedule);
    let frame = attempt.window.start() - 4;
    viewer.wait_for_frame(frame).lacks("◆").keys(" ").wait(800).shows("► 1/4×").shows("◆◆◆");
    let moment = attempt.moment(Some(frame));
    assert_eq!(
        (viewer.viewer.axis().first, viewer.viewer.axis().frames),
        (*moment.start(), moment.count() as u32)
    );
    assert_eq!(viewer.wait(20_000).shows("‖").frame(), frame);
    assert_eq!(viewer.viewer.next_wake(), None);
}

#[test]
fn no_press_is_a_miss_and_a_retry_is_not_scored() {
    let (mut viewer, schedule) = drill(Drill::Timing, Rules::Article);
    viewer
        .wait(10_000)
        .shows("✗ No Space came in time")
        .shows("0/1")
        .keys("⌫")
        .shows("Start Space")
        .keys(" ");
    viewer.wait_for_frame(*attempt(&schedule).window.start()).keys(" ");
    viewer.shows("✓ Reversed").shows("0/1").keys("\n").shows("round 2").lacks("isn't scored");
}

#[test]
fn a_held_space_neither_skips_a_round_nor_answers_one() {
    let hold = |viewer: &mut Headless| {
        viewer.keys(" ").wait(660);
        (0..70).for_each(|_| _ = viewer.keys(" ").wait(30));
    };
    let (mut viewer, schedule) = drill(Drill::Timing, Rules::Article);
    hold(viewer.wait_for_frame(*attempt(&schedule).window.start()));
    hold(viewer.shows("round 1").shows("✓ Reversed").wait(1000));
    viewer.shows("round 2").shows("1/1").says("A held Space");
}

#[test]
fn slow_motion_lasts_and_the_help_does_not_cost_a_round() {
    let (mut viewer, _) = drill(Drill::Timing, Rules::Article);
    assert_eq!(viewer.keys("-").wait(GET_READY_MS + 800).frame(), 20);
    viewer.keys("?").wait(60_000).keys("\x1b").shows("starts the round").shows("0/0").keys(" ");
    assert_eq!(viewer.wait(GET_READY_MS + 800).frame(), 20);
    assert_eq!(viewer.keys(" \n").wait(GET_READY_MS + 800).shows("round 2").frame(), 20);
}

#[test]
fn every_question_and_its_answer_fit_a_small_window_under_both_rules() {
    for rules in [Rules::Article, Rules::Revised] {
        let (mut viewer, mut schedule) = drill(Drill::Predict, rules);
        for _ in Drill::Predict.topics() {
            let question = question(&schedule);
            let words = viewer.shows(&question.text).panel_words();
            let answers = question.choices.iter().map(|answer| answer.name());
            for text in question.measurements.iter().map(String::as_str).chain(answers) {
                assert!(words.contains(text), "no {text:?} in\n{}", viewer.screen());
            }
            let view = viewer.stage().viewport.view().area();
            assert_eq!(view.intersection(question.area), Some(question.area));

            viewer.keys(&key_for(&question, true)).shows("✓ Yes").wait(30_000);
            assert_eq!(
                (viewer.frame(), viewer.stage().viewport.shows_why()),
                (question.frame, true)
            );
            // A wrong answer takes a row more.
            let words = viewer.keys("r").keys(&key_for(&question, false)).panel_words();
            for text in [question.reason.as_str(), question.lesson] {
                assert!(words.contains(text), "no {text:?} in\n{}", viewer.screen());
            }
            schedule.record(true);
            viewer.keys(" ");
        }
        viewer.shows("streak 19");
    }
}

#[test]
fn nothing_gives_the_answer_away() {
    let (mut viewer, mut schedule) = drill(Drill::Predict, Rules::Article);
    let mut timelines = std::collections::HashSet::new();
    for _ in 0..6 {
        viewer.keys("w").says("give the answer away").keys(":hide\n").shows("give the answer away");
        viewer.keys("\x1b→ ").says("Answer first").lacks(schedule.topic().name());
        timelines.insert(viewer.screen().lines().skip(20).take(3).collect::<String>());
        viewer.keys(&key_for(&question(&schedule), true)).keys("\n");
        schedule.record(true);
    }
    assert_eq!(timelines.len(), 1, "{timelines:#?}");
}

#[test]
fn the_mouse_answers_and_goes_on() {
    let (mut viewer, schedule) = drill(Drill::Predict, Rules::Article);
    viewer.viewer.resize(ratatui::layout::Rect::new(0, 0, 200, 50));
    viewer.click_on(question(&schedule).answer.name()).shows("✓ Yes");
    viewer.click_on("Next round").shows("round 2");
}

#[test]
fn leaving_sums_up_by_rule_and_puts_everything_back() {
    let mut viewer = Headless::start(tour(), 80, 24);
    let schedule = DrillSchedule::new(Drill::Predict, SEED, Rules::Article);
    viewer.keys(":go 300\n");
    let before = viewer.screen();
    viewer.keys(":drill predict\n").keys(&key_for(&question(&schedule), false)).shows("✗ No.");
    viewer
        .keys("q")
        .lacks("✗ No.")
        .lacks("seed")
        .shows("0 of 1 right")
        .shows(&format!("✗ {}", schedule.topic().name()));
    assert_eq!(viewer.viewer.take_request(), None);
    viewer.keys("\n").lacks("0 of 1 right").keys("\n\x1b").shows("0 of 1 right").keys("\x1b");
    assert_eq!(viewer.screen(), before);

    viewer.keys(":drill predict\n1qq");
    assert_eq!(viewer.viewer.take_request(), Some(Request::Quit));
}

#[test]
fn the_future_is_as_it_was_however_the_drill_ends() {
    for leave in ["\x1b", "e", ":open skunk-reversal\n"] {
        for hides in [false, true] {
            let mut viewer = Headless::start(tour(), 80, 24);
            viewer.keys(if hides { ":hide\n" } else { "" }).keys(":drill timing\n").keys(leave);
            assert_eq!(viewer.when_idle().lacks("DRILL").stage().hides_future(), hides);
        }
    }
}

#[test]
fn unsaved_work_waits_under_a_drill_and_its_draft_holds_no_round() {
    let folder = tempfile::tempdir().unwrap();
    let start = Start { drafts: Some(folder.path().into()), ..tour() };
    let mut viewer = Headless::start(start, 80, 24);
    viewer.keys(":title Mine\n:rules revised\n:drill timing\n\n");
    viewer.wait_for_frame(40).keys(" ").wait(60_000).when_idle();
    viewer.lacks("unsaved").keys("s").says("opens this round").keys("\x1b\x1b").wait(60_000);
    viewer.when_idle().shows("Mine").shows("unsaved");
    let draft = std::fs::read_to_string(viewer.viewer.rescue().unwrap().unwrap().path).unwrap();
    assert!(draft.contains("Mine") && !draft.contains("Timing drill"));
}

#[test]
fn a_round_opens_as_a_replay_and_the_drill_waits() {
    let (mut viewer, schedule) = drill(Drill::Timing, Rules::Article);
    let frame = *attempt(&schedule).window.start();
    viewer.wait_for_frame(frame).keys(" e").lacks("DRILL").says("The round is a replay");
    assert_eq!((viewer.frame(), viewer.input_frames()), (frame, vec![0, frame]));
    viewer.keys("\x1b").shows("round 2").shows("streak 1");
    viewer.keys("e").says("counts as a miss").keys("\x1b").shows("round 3").shows("1/2");
    viewer.keys("\x1b\x1b").shows("Things to do");
}

#[test]
fn a_read_only_visitor_drills_from_the_list_and_keeps_their_own_tries() {
    let mut viewer = Headless::start(Start { access: Access::ReadOnly(None), ..tour() }, 80, 24);
    viewer.keys(":title Mine\no/predict\n\n").shows("Predict drill, round 1");
    viewer.keys("1").shows("/1").keys("\x1b\x1b").shows("Things to do").keys("o").shows("Mine");
}

#[test]
fn no_window_is_too_small() {
    for (columns, rows) in [(1, 1), (3, 30), (20, 6), (31, 9), (45, 14), (120, 2)] {
        let mut viewer = Headless::start(tour(), columns, rows);
        for keys in [":drill\n", "1", "-", ":drill predict\n", "1", "\n", "\x1b"] {
            viewer.keys(keys).wait(300).screen();
        }
        assert_eq!(viewer.keys("\x1b").stage().replay().title, bundled("tour").title);
    }
}

//! Puzzles and practice, by keys and by mouse.

use super::*;
use crate::puzzle::{Achievement, ProgressFile, Puzzle, course};
use crate::sim::{Action, Kind, Point};
use crate::tui::keys::input::{Arrow, Key};

const FRAME_MS: u64 = 20;
/// Long enough for any try to play out.
const WHOLE_TRY_MS: u64 = 40_000;

fn start_on(name: &str) -> Start {
    patient(Document::open(&Source::bundled(name.as_ref()).unwrap(), &Access::Full).unwrap())
}

fn puzzle(name: &str) -> Headless {
    Headless::start(start_on(name), 80, 24)
}

impl Headless {
    fn play_to(&mut self, frame: u32) -> &mut Self {
        let frames = frame - self.frame();
        self.wait(u64::from(frames) * FRAME_MS);
        assert_eq!(self.frame(), frame);
        self
    }

    /// In steps, since a viewer that is held up while it records pauses.
    fn play_out(&mut self) -> &mut Self {
        for _ in 0..WHOLE_TRY_MS / 500 {
            self.wait(500);
        }
        self
    }

    fn press_button(&mut self, label: &str) -> &mut Self {
        let screen = self.screen();
        let place = |(y, line): (usize, &str)| Some((line[..line.find(label)?].chars().count(), y));
        let rows: Vec<_> = screen.lines().enumerate().collect();
        // The buttons are on the last row and on the second, and words elsewhere may look alike.
        let (x, y) = [rows[rows.len() - 1], rows[1]].into_iter().find_map(place).expect(&screen);
        self.click(x as u16, y as u16)
    }

    fn side_panel(&mut self) -> String {
        let screen = self.screen();
        let rows = screen.lines().filter_map(|line| Some(line.rsplit_once('│')?.1));
        rows.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn the_whole_course_can_be_read_and_solved_in_a_small_window() {
    let mut viewer = puzzle(course()[0]);
    for name in course() {
        let puzzle = Puzzle::of(&bundled(name)).unwrap();
        let answer = puzzle.answer();
        let panel = viewer.shows("PUZZLE").side_panel();
        for text in [&puzzle.goal().text, &answer.marks[0].text] {
            assert!(panel.contains(text), "no {text:?} in\n{}", viewer.screen());
        }
        assert!(viewer.keys("H").side_panel().contains(&puzzle.goal().hint), "{name}");

        let release = puzzle.release();
        viewer.keys(&(1 + release.kind as u8).to_string());
        let aim = |viewer: &Headless| viewer.stage().focus().aimed().unwrap();
        while aim(&viewer).at.x != release.at.x {
            let is_short = aim(&viewer).at.x < release.at.x;
            viewer.key(Key::Shift(if is_short { Arrow::Right } else { Arrow::Left }));
        }
        if aim(&viewer).facing != release.facing {
            viewer.keys("x");
        }
        viewer.keys(" ");
        for space in answer.inputs.iter().filter(|input| input.action == Action::Space) {
            viewer.play_to(space.frame).keys(" ");
        }
        viewer
            .play_out()
            .shows("✓ Solved!")
            .lacks("window was")
            .lacks("unsaved")
            .keys(" ")
            .when_idle();
        assert!(viewer.viewer.has_solved(name));
    }
    viewer.shows("all 16 puzzles are solved").shows("★ 48 of 48").shows("16. Chain reaction");
    viewer.click_words("Start again").keys("y").when_idle().shows("A first sheep");
    assert!(course().iter().all(|name| !viewer.viewer.has_solved(name)));
}

#[test]
fn a_miss_a_hint_and_a_hit_by_mouse_leave_the_tries_beside_the_answer() {
    let mut viewer = puzzle("learn-11-skunk-reversal");
    viewer.press_button("Release").play_to(126).press_button("Gas").play_out();
    viewer.shows("✗ 3 frames early: it hadn't bounced yet.").press_button("Hint").shows("Wait for");
    viewer
        .press_button("Try again")
        .wait(600)
        .press_button("Release")
        .play_to(145)
        .press_button("Gas")
        .play_out();
    viewer.shows("solved on try 2").shows("Reversed, with");
    assert_eq!(viewer.try_names(), ["main", "try 1", "try 2"]);
    assert_eq!(viewer.input_frames(), [50, 145]);
    viewer.lacks("map: ").keys(":take main\n").shows("· the answer");
    assert_eq!(viewer.input_frames(), [50, 140]);
}

#[test]
fn nothing_gives_the_answer_away_until_it_is_asked_for() {
    let frame = Some("200".parse().unwrap());
    let mut viewer =
        Headless::start(Start { frame, ..start_on("learn-13-through-the-wall") }, 120, 30);
    assert_eq!(viewer.stage().focus().aimed().unwrap().kind, Kind::Skunk);
    let attempts = [
        " ⌫",
        "p",
        "n",
        "F",
        "]",
        "V",
        "e",
        "R",
        "Y",
        "P",
        "u",
        "s",
        "\x1b\x1b",
        ":hide\n",
        ":take main\n\x1b",
        ":solve\n\x1b",
        ":no-goal\n\x1b",
        ":drill timing\n\x1b",
        "/",
    ];
    for keys in attempts {
        viewer.keys(keys).wait(500);
        let sent = viewer.stage().document().to_send();
        assert!(sent.inputs.is_empty() && sent.marks.len() == 1 && sent.tries.is_empty(), "{keys}");
        assert!(viewer.stage().hides_future() && !viewer.stage().open_document().is_unsaved());
        viewer.lacks("dead end, and");
    }

    let mut viewer = puzzle("learn-13-through-the-wall");
    viewer
        .keys("S")
        .shows("earns one star")
        .lacks("dead end, and")
        .keys("\n")
        .wait(1000)
        .shows("The tunnel is a dead end");
    assert_eq!(viewer.input_frames(), [50, 266]);
    assert!(!viewer.play_out().viewer.has_solved("learn-13-through-the-wall"));
    assert!(viewer.key(Key::Backspace).inputs().is_empty());
}

#[test]
fn a_space_that_comes_as_the_try_ends_does_not_skip_its_verdict() {
    let mut viewer = puzzle("learn-01-first-sheep");
    viewer
        .keys(" ")
        .play_to(232)
        .keys(" ")
        .shows("✗ No Space came in time")
        .wait(1000)
        .keys("  ")
        .wait(200);
    assert_eq!(viewer.frame(), 60);
}

#[test]
fn the_next_puzzle_takes_a_click_at_once_if_the_animal_is_long_gone() {
    let mut viewer = puzzle("learn-15-mine");
    viewer.keys(" ").play_to(135).keys(" ");
    while !viewer.wait(100).screen().contains("Next puzzle") {
        assert!(viewer.frame() < 1000);
    }
    viewer.press_button("Next puzzle").when_idle().shows("Chain reaction");
}

#[test]
fn a_puzzle_of_the_course_leads_to_the_list_of_stars_and_says_what_the_answer_cost() {
    let mut viewer = Headless::start(start_on("learn-03-low-rock"), 120, 30);
    viewer.shows("Help ?").shows("Quit q").press_button("List");
    viewer.shows("0 of 16 solved").shows("► 3. Under the rock").keys("\x1b").shows("PUZZLE");
    viewer.keys("S\n⌫ ").play_out().shows("solved after Show me").shows("★··");
    viewer.press_button("List").shows("★ 1 of 48");
}

#[test]
fn only_what_the_goal_offers_can_be_chosen() {
    let mut viewer = puzzle("learn-03-low-rock");
    viewer.keys("5").says("no Sally Army").keys("x").says("does nothing");
    viewer.press_button("Cow").shows("Cow: 100 px a second, steps up 4 px, 75 damage.");

    let mut viewer = puzzle("learn-08-old-woman");
    viewer.shows("Nobby is 308 px ahead.").keys("x").shows("308 px behind");
    viewer.click(25, 2);
    assert_eq!(viewer.stage().focus().aimed().unwrap().at.y, 139, "the sky is out of reach");
}

#[test]
fn a_try_becomes_a_puzzle_that_says_how_hard_it_is_and_can_be_tried_at_once() {
    let mut viewer = watch("mole-too-early");
    viewer.keys(":goal\n").when_idle().says("no damage");

    let mut viewer = watch("mole-reversal");
    viewer.keys(":goal Get him\n").when_idle().says("has a window of").says("luck alone solves it");
    viewer.keys(":puzzle\n").shows("PUZZLE").shows("Get him").keys("H").shows("Wait for a bounce");
    viewer.keys(" ").play_to(119).keys(" ").play_out().shows("✓ Solved!").shows("unsaved");
    viewer.keys("\x1b:no-goal\n");
    assert_eq!(viewer.stage().document().to_save().goal, None);
}

#[test]
fn the_next_viewer_goes_on_with_the_course_and_starts_a_drill_with_what_was_missed() {
    let folder = tempfile::tempdir().unwrap();
    let start = |name| {
        let progress = Some(ProgressFile::in_folder(folder.path()));
        Headless::start(Start { progress, ..start_on(name) }, 120, 30)
    };
    let mut viewer = start("learn-01-first-sheep");
    viewer.keys(" ").play_to(146).keys(" ").play_out().shows("Solved!");
    viewer.keys(":drill timing\n\n").play_out().shows("No Space came in time");
    let missed = if viewer.screen().contains("turning a mole") {
        "turning a mole"
    } else {
        "turning a skunk"
    };
    drop(viewer);

    for _ in 0..4 {
        let mut viewer = start("tour");
        viewer
            .keys(":course\n")
            .when_idle()
            .shows("The pebble")
            .keys(":drill timing\n")
            .shows(missed);
    }

    std::fs::write(folder.path().join("progress.ron"), "Progress(").unwrap();
    start("tour").says("damaged").keys(":course\n").when_idle().shows("A first sheep");
}

#[test]
fn practice_under_new_luck_is_judged_and_each_try_is_one_try() {
    let mut viewer = watch("skunk-reversal");
    let inputs = viewer.inputs();
    viewer
        .keys(":worm 90,199\n:go 120\nY")
        .shows("PRACTICE")
        .play_to(105)
        .keys(" ")
        .shows("early: it hadn't");
    viewer.play_to(110).keys(" ").play_out().shows("✓ A hit with no turn").shows("1 of 1 worked");
    viewer.keys("Y").play_to(102).keys("\x1b").says("Practice is over");
    assert_eq!(viewer.try_names(), ["main", "try 1", "try 2"]);
    assert_eq!(viewer.inputs(), inputs);
    assert_eq!(viewer.keys(":take try 1\n").input_frames(), [100, 105, 110]);
}

#[test]
fn no_window_is_too_small_for_a_puzzle() {
    for (columns, rows) in [(1, 1), (3, 30), (20, 6), (31, 9), (120, 2)] {
        let mut viewer = Headless::start(start_on("learn-08-old-woman"), columns, rows);
        for keys in ["H", "→", " ", "S", "⌫"] {
            viewer.keys(keys).wait(300).screen();
        }
    }
}

#[test]
fn a_try_keeps_its_number_beside_the_answer_after_tries_that_were_alike() {
    let mut viewer = puzzle("learn-01-first-sheep");
    for _ in 0..2 {
        viewer.keys(" ").play_out().key(Key::Backspace);
    }
    viewer.keys(" ").play_to(146).keys(" ").play_out().shows("solved on try 3");
    assert_eq!(viewer.stage().replay().try_, "try 3");
}

#[test]
fn the_ending_leads_to_a_puzzle_a_shot_or_a_drill_in_any_window() {
    let ending = |columns, rows| {
        let mut viewer = Headless::start(start_on("tour"), columns, rows);
        for (tries, name) in (1..).zip(course()) {
            let news = Achievement::Solved { key: name.into(), tries, saw_the_answer: false };
            viewer.viewer.note_for_test(news);
        }
        viewer.keys(":course\n").screen();
        viewer
    };
    ending(80, 24).shows("★ 20 of 48").shows("► 4. Over the edge");
    ending(80, 24).click_words("The pebble").when_idle().shows("Kill Spadge");
    ending(80, 24).keys("1").when_idle().shows("Aiming");
    assert!(!ending(80, 24).keys("1").when_idle().stage().replay().worms.is_empty());
    ending(80, 24).keys("2").shows("Choose a drill").keys("2\n1\x1b\x1b").shows("★ 20 of 48");
    ending(80, 24).keys("3\x1b").shows("★ 20 of 48");
    for (columns, rows) in [(1, 1), (20, 6), (40, 12), (120, 2)] {
        ending(columns, rows).keys("↓↓").screen();
    }
}

#[test]
fn a_space_while_paused_plays_on_to_the_verdict() {
    let mut viewer = puzzle("learn-09-wall");
    viewer
        .keys(" ")
        .play_to(100)
        .keys("p")
        .wait(1000)
        .keys(" ")
        .play_out()
        .shows("✗ The sheep went off");
    let mut viewer = puzzle("learn-03-low-rock");
    viewer.keys("6 ").play_to(60).keys("p").shows("Play     Space").keys(" ").play_out();
    viewer.shows("Solved!").shows("★★★");
}

#[test]
fn on_a_large_map_the_view_holds_the_worm_that_the_answer_hurts() {
    let text = r#"(version: 4, map: "bundled:flat", seed: 1, goal: (text: "Hit him", score: 30),
        targets: [(x: 700, y: 599, side: Me), (x: 620, y: 599), (x: 1300, y: 599, name: "Far")],
        inputs: [(frame: 0, action: Release(animal: Cow, x: 700, y: 599, facing: Right, by: 0))])"#;
    let loaded = crate::replay::Loaded::from_text(text, "".as_ref(), &Access::Full).unwrap();
    let mut viewer = Headless::start(patient(Document::of(loaded.replay)), 120, 30);
    viewer.when_idle().shows("PUZZLE");
    let area = viewer.stage().focus().area.unwrap();
    assert!([700, 1300].into_iter().all(|x| area.contains(Point::new(x, 599))), "{area:?}");
}

#[test]
fn keys_answer_while_a_puzzle_is_being_made_and_a_button_stops_that() {
    let start = crate::tui::Start {
        workers: crate::job::Workers::held(|| false),
        waiting: crate::job::Waiting::ForJobsOnly,
        ..super::patient(super::base().stage().document().clone())
    };
    let mut viewer = Headless::start(start, 80, 24);
    viewer.keys(":goal\n").shows("making the puzzle").lacks("Stop making");
    viewer.keys("?").lacks("frame 0/").keys("?").wait(500).shows("Stop making the puzzle Esc");
    viewer.keys("P").click_words("Stop making the puzzle").says("Stopped making the puzzle");
    assert!(viewer.stage().replay().goal.is_none());
}

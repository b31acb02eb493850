//! Takes, ghosts, the timeline, and retiming.

use super::{Headless, base, new_try_on, record, watch};
use crate::document::DocumentLimits;
use crate::tui::keys::input::{Gesture, Key};

fn column_of(viewer: &mut Headless, frame: u32) -> u16 {
    viewer.screen();
    viewer.viewer.layout().track.x + viewer.viewer.axis().column_of(frame).unwrap()
}

#[test]
fn every_timing_of_a_mole_is_kept_with_its_damage_and_any_can_become_the_main_try() {
    let mut viewer = watch("only-way");
    let best = viewer.inputs();
    viewer.keys("g110\nR \x1bu").keys("g105\nR \x1bV").when_idle();
    assert_eq!(viewer.try_names(), ["main", "try 1", "try 2"]);
    viewer.shows("★try 1  turned    26 damage").shows("try 2  too early no damage");

    viewer.keys("↓\n").shows("frame 105/").keys("cbest\n!");
    assert_eq!(viewer.inputs(), best);
    assert_eq!(viewer.try_names()[0], "best");
    assert!(!viewer.try_names().contains(&"main".into()));
    assert_eq!(viewer.keys("uuu").input_frames(), [100, 105]);
    assert_eq!(viewer.try_names()[..3], ["main", "try 1", "try 2"]);
}

#[test]
fn try_again_goes_back_a_second_without_the_last_space_and_keeps_the_try() {
    let mut viewer = base();
    viewer.key(Key::Backspace).wait(1000).says("kept as try 1");
    assert_eq!(viewer.frame(), 210);
    assert_eq!(viewer.input_frames(), [0, 31, 200]);
    assert_eq!(viewer.stage().replay().seed, 7);
    assert_eq!(viewer.stage().document().try_named("try 1").unwrap().inputs.len(), 4);

    // The moment passes unused, and then the release itself is tried again.
    assert_eq!(viewer.keys("p").wait(400).keys("p").key(Key::Backspace).frame(), 210);
    assert_eq!(viewer.try_names().len(), 2);
    assert_eq!(viewer.key(Key::Backspace).shows("Aiming: Sheep").input_frames(), [0, 31]);
}

#[test]
fn a_ninth_ghost_is_told_of_the_limit() {
    let mut viewer = base();
    for number in 1..=9 {
        viewer.keys(&format!(":keep g{number}\n:ghost g{number}\n"));
    }
    viewer.shows("8 ghosts is the limit").keys("\x1b:ghost\n:ghost\n").says("that is the limit");
}

#[test]
fn solving_the_selected_animal_gives_a_try_beside_the_old_one() {
    let mut viewer = watch("tour");
    let original = viewer.inputs();
    viewer
        .keys("g300\nRFS1\n")
        .when_idle()
        .says("It is a new try beside `main`")
        .says("lacks the 8 later inputs");
    assert_eq!(viewer.stage().document().try_named("main").unwrap().inputs, original.into());

    let mut viewer = base();
    viewer.keys("g10\nS").when_idle().says("Solved");
    assert!(viewer.input_frames().ends_with(&[200, 260]), "the sheep's inputs stay");
}

#[test]
fn a_ghost_plays_along_and_the_timeline_shows_where_it_departs() {
    let mut viewer = base();
    viewer.keys(":keep late\ng31\ne←←←←←\x1b:ghost late\ng70\n").when_idle().shows("╳");
    assert_eq!(viewer.stage().ghosts.list()[0].departs_at, Some(26));
    assert!(viewer.screen().matches("late").count() >= 2, "its name is on its lane and over it");
    viewer.keys(":take late\n").when_idle().shows("frame 70/");
    assert_eq!(viewer.stage().ghosts.list()[0].try_.name, "main");
}

#[test]
fn the_timeline_zooms_to_a_frame_a_cell_and_marks_the_window() {
    let mut viewer = watch("only-way");
    let screen = viewer
        .keys("g127\n}}}}")
        .when_idle()
        .shows("1 frame a cell")
        .shows("press from 12")
        .screen();
    let window = viewer.stage().answers.window().unwrap().reversals().remove(0);
    let lane = screen.lines().find(|line| line.starts_with(" Space  ")).unwrap();
    let first = lane.chars().position(|symbol| "◆◇".contains(symbol)).unwrap();
    assert_eq!(first, usize::from(column_of(&mut viewer, *window.start())));
    viewer.keys("{{{{").shows("the whole replay");
}

#[test]
fn the_outcome_follows_every_key_and_a_held_one_is_one_step_of_undo() {
    let mut viewer = watch("only-way");
    viewer.keys("g127\ne").shows("Mole: 26 damage").keys("←").wait(500);
    (0..20).for_each(|_| _ = viewer.keys("←").wait(33));
    assert_eq!(viewer.lacks("Mole: 26 damage").input_frames(), [100, 106]);
    assert_eq!(viewer.wait(300).keys("←").wait(300).keys("←u").input_frames(), [100, 105]);
    assert_eq!(viewer.wait(2000).keys("u").wait(300).keys("u").input_frames(), [100, 127]);
}

#[test]
fn a_release_moves_with_its_spaces_or_is_warned_of_and_marks_and_time_move_too() {
    let mut viewer = base();
    viewer.keys("e:retime 40\n").says("passed its Space on frame 31").keys("u↑t:retime 40\n");
    assert_eq!(viewer.input_frames(), [40, 71, 200, 260]);
    viewer.keys("'>\x1bg100\n:shift -20\n");
    let marks: Vec<_> = viewer.stage().replay().marks.iter().map(|mark| mark.frame).collect();
    assert_eq!((viewer.input_frames(), marks), (vec![40, 71, 180, 240], vec![41, 240]));
    viewer.keys(":shift -500\n").shows("before frame 0");
}

#[test]
fn an_input_is_dragged_along_its_lane_in_one_step_of_undo() {
    let mut viewer = base();
    let (x, y) = (column_of(viewer.keys("g31\n}}}}}"), 31), viewer.viewer.layout().track.y + 1);
    viewer.mouse(Gesture::Press { secondary: false }, x, y).mouse(Gesture::Drag, x + 2, y);
    viewer.mouse(Gesture::Drag, x + 5, y).mouse(Gesture::Release, x + 5, y);
    assert_eq!(viewer.input_frames(), [0, 36, 200, 260]);
    assert!(!viewer.keys("u").stage().document().is_unsaved());
}

#[test]
fn undoing_what_no_try_holds_keeps_no_try() {
    assert_eq!(base().keys("Tnew\numx\n").try_names(), ["main"]);
}

#[test]
fn undo_and_redo_keep_the_selection_on_an_input_that_passed_another() {
    let mut viewer = watch("only-way");
    viewer.keys("g200\ne↑:retime 30\n");
    assert_eq!(viewer.input_frames(), [127, 130]);
    assert_eq!(viewer.keys("uU→").input_frames(), [127, 131]);
    assert_eq!(viewer.keys("uu←").input_frames(), [99, 127]);
}

#[test]
fn a_ghost_outlasts_a_rename_and_its_undo() {
    let mut viewer = watch("only-way");
    viewer.keys(":keep b\n:take main\n:ghost\nV↓cbest\n");
    assert_eq!(viewer.try_names(), ["main", "best"]);
    let ghost =
        |viewer: &mut Headless| viewer.when_idle().stage().ghosts.list()[0].try_.name.clone();
    assert_eq!(ghost(&mut viewer), "best");
    assert_eq!(ghost(viewer.keys("u")), "b");
}

#[test]
fn what_is_sent_opens_on_the_try_on_show() {
    let mut viewer = watch("only-way");
    viewer.keys(":rename a\n:keep b\n:keep c\n:take c\n");
    let sent: Vec<_> = viewer.stage().document().to_send().all_tries().map(|it| it.name).collect();
    assert_eq!(sent, ["c", "a", "b"]);
}

#[test]
fn the_rows_of_tries_hold_still_and_the_details_name_their_try() {
    let mut viewer = watch("mole-too-early");
    for frame in [10, 27, 15] {
        viewer.key(Key::Backspace).keys(&format!("g{frame}\n "));
    }
    let rows = |viewer: &mut Headless| -> Vec<_> {
        let screen = viewer.when_idle().screen();
        let panels = screen.lines().filter_map(|line| line.rsplit_once('│'));
        panels.filter_map(|(_, row)| row.split_once("try ")?.1.chars().next()).take(4).collect()
    };
    assert_eq!(rows(viewer.keys("V")), ['1', '2', '3', '4']);
    assert_eq!(rows(viewer.click_words("try 2").shows("─ try 2 ─")), ['1', '2', '3', '4']);
    assert_eq!(viewer.stage().replay().try_, "try 2");
}

#[test]
fn going_back_past_two_spaces_makes_one_new_try() {
    let mut viewer = record();
    viewer.keys("2 pg20\n g120\n ");
    viewer.key(Key::Backspace).key(Key::Backspace);
    assert_eq!(viewer.input_frames(), [0]);
    assert_eq!(viewer.try_names(), ["try 2", "try 1"]);
}

#[test]
fn a_skunk_that_cannot_turn_where_it_is_aimed_is_taken_to_a_turn_nearby() {
    for map in ["downs", "wall", "vault"] {
        let mut viewer = Headless::start(new_try_on(map), 120, 30);
        viewer.keys("2x").when_idle().keys(":mid-air\n").when_idle().shows("Reverse!");
        viewer.keys(" ").shows("turns!");
    }
    let mut viewer = Headless::start(new_try_on("flat"), 120, 30);
    viewer.keys("2").click_words("Turn it in mid-air").when_idle().says("It needs a wall");
    assert!(viewer.inputs().is_empty());
}

#[test]
fn a_click_on_an_aims_space_lane_releases_it_and_goes_there() {
    let mut viewer = Headless::start(new_try_on("wall"), 120, 30);
    viewer.keys("2").when_idle().click_words("◆◆").shows("Reverse!");
    assert_eq!(viewer.input_frames(), [0]);
}

#[test]
fn try_again_twice_while_it_plays_goes_back_to_aiming_and_the_file_opens_on_a_played_try() {
    let mut viewer = record();
    viewer.keys("2 ").wait(900).key(Key::Backspace).says("Back at the start");
    viewer.wait(500).key(Key::Backspace).shows("Aiming: Skunk");
    let saved = viewer.stage().document().to_save();
    assert_eq!((saved.try_.as_str(), saved.inputs.len(), saved.tries.len()), ("try 1", 1, 1));
}

#[test]
fn a_full_replay_asks_before_another_try_is_made() {
    let mut viewer = base();
    viewer
        .viewer
        .document_mut()
        .set_limits(DocumentLimits { tries: 2, ..DocumentLimits::default() });
    viewer.key(Key::Backspace).keys("g240\n ");
    let full = viewer.stage().document().edition();
    viewer.key(Key::Backspace).shows("The replay is full").shows("at most 2 tries").keys("\x1b");
    assert_eq!(viewer.stage().document().edition(), full);

    viewer.key(Key::Backspace).click_words("Go on without keeping").says("was not kept");
    assert_eq!(viewer.try_names(), ["try 3", "try 1"]);
    assert_eq!(viewer.input_frames(), [0, 31, 200]);
    assert!(viewer.frame() < 240);

    viewer.keys("pg250\n ").key(Key::Backspace).click_words("Delete some").shows("TRIES");
}

#[test]
fn hundreds_of_tries_all_get_their_results_and_the_best_is_found() {
    let mut replay = crate::replay::tests::bundled("only-way");
    let best = replay.all_tries().next().unwrap();
    replay.inputs = best.inputs.continued(1, None);
    for number in 1..=120 {
        let inputs = if number == 7 { &best.inputs } else { &replay.inputs }.clone();
        let name = format!("try {number}");
        replay.tries.push(crate::replay::Try { name, inputs, ..best.clone() });
    }
    let mut viewer = Headless::new(replay, 80, 24);
    viewer.keys("V").when_idle().shows("★try 7 ").lacks("…");
    assert!((0..=120).all(|index| viewer.stage().results.get(index).is_some()));
    viewer.keys("VV").shows("─ try 7 ─");
}

#[test]
fn try_again_always_waits_and_space_then_plays() {
    for opening in ["", "p", "g200\nY"] {
        let mut viewer = base();
        viewer.keys(opening).wait(300).keys("⌫").wait(500).shows("Play    ").lacks("Detonate");
        let (frame, inputs) = (viewer.frame(), viewer.inputs());
        assert!(!viewer.stage().playback.is_playing(), "{opening}");
        assert_eq!(viewer.keys(" ").wait(100).frame(), frame + 5);
        assert_eq!(viewer.inputs(), inputs);
    }
}

#[test]
fn choosing_a_mole_while_a_skunk_is_out_aims_it() {
    record().keys("2 ").wait(500).click_words("Mole").shows("Aiming: Mole");
}

#[test]
fn a_mole_is_taken_to_a_wide_and_early_turn_after_which_it_digs_in() {
    for map in ["downs", "island"] {
        let mut viewer = Headless::start(new_try_on(map), 120, 30);
        viewer.keys("3:Turn it in mid-air\n").when_idle().shows("Reverse!");
        let frame = viewer.frame();
        let windows = viewer.stage().answers.window().unwrap().reversals();
        let window = windows.into_iter().find(|window| window.contains(&frame)).unwrap();
        assert!(frame <= 200 && window.clone().count() >= 8, "{map}: {window:?}");
        viewer.keys(" ").keys(&format!("g{}\n", frame + 150));
        assert!(viewer.stage().world().animal(0).is_some(), "{map}");
    }
}

#[test]
fn a_moles_turn_takes_it_to_an_enemy() {
    let mut viewer = Headless::start(new_try_on("downs"), 120, 30);
    viewer.keys(":worm 731,261\n3:Turn it in mid-air\n").when_idle().shows("Reverse!");
    let frame = viewer.frame();
    viewer.keys(" ").keys(&format!("g{}\n", frame + 150)).when_idle();
    assert!(viewer.stage().world().worms()[0].hp_left() < 100);
}

//! One mode at a time, the aim and its figures, the pencil's shapes, and hiding the future.

use std::time::Duration;

use super::{Headless, base, new_try_on, record, watch};
use crate::analysis::Harm;
use crate::replay::Replay;
use crate::replay::tests::bundled;
use crate::sim::{Action, Facing, Input, Kind, Point, Rect, Release};
use crate::tui::keys::input::Key;

fn damage(viewer: &Headless) -> i64 {
    Harm::of_try(viewer.stage().timeline()).unwrap().score().points
}

#[test]
fn a_refused_command_leaves_a_try_with_new_luck_as_it_was() {
    let mut viewer = base();
    let seed = viewer.keys(":hide\nYp").stage().replay().seed;
    viewer.keys(":plan\n").shows("future is hidden").keys("\x1b.. ");
    assert_eq!(viewer.stage().replay().seed, seed);
    assert_eq!(viewer.stage().open_document().main_try().inputs.len(), 4);
}

#[test]
fn another_animal_can_be_aimed_in_a_try_with_new_luck() {
    let mut viewer = base();
    let seed = viewer.keys("Y").wait(200).stage().replay().seed;
    viewer.keys("a3").shows("Aiming: Mole");
    assert_eq!(viewer.stage().replay().seed, seed);
}

#[test]
fn a_take_over_outlasts_a_look_at_the_inputs() {
    let mut viewer = base();
    let before = viewer.keys("g10\nR").stage().timeline().inputs().len();
    assert_eq!(viewer.keys("e").stage().timeline().inputs().len(), 4);
    assert_eq!(viewer.keys("\x1b").shows("REC").stage().timeline().inputs().len(), before);
    assert_eq!(before, 1);
}

#[test]
fn space_plays_right_after_taking_over_at_a_release() {
    let mut viewer = base();
    viewer.keys("R ").says("Playing").wait(200);
    assert_eq!(viewer.frame(), 10);
    assert!(!viewer.stage().document().is_unsaved());
    assert_eq!(viewer.wait(1000).keys(" ").input_frames(), [0, 60]);
}

#[test]
fn esc_goes_back_to_where_one_came_from() {
    let mut viewer = watch("roof-pixel");
    viewer.keys("g200\nPx\x1b").lacks("REC").keys(" ");
    assert_eq!(viewer.input_frames(), [0, 190, 200, 380, 570]);
    let mut viewer = record();
    let modes = ["P", "e", "V", "\x1b", "\x1b", "\x1b", "\x1b"]
        .map(|key| viewer.keys(key).viewer.mode_name());
    assert_eq!(modes, ["pencil", "inputs", "takes", "inputs", "pencil", "record", "watch"]);
}

#[test]
fn the_screen_tells_only_of_the_mode_that_has_the_keys() {
    watch("roof-pixel")
        .keys("g200\nP")
        .shows("Dig here x")
        .keys("e")
        .lacks("Dig here x")
        .lacks("Pencil")
        .shows("Retime");
}

#[test]
fn a_held_space_releases_one_animal() {
    for animal in ["1", "2", "6"] {
        let mut viewer = record();
        viewer.keys(animal).keys(" ").wait(660);
        (0..400).for_each(|_| _ = viewer.keys(" ").wait(33));
        let releases = |viewer: &Headless| {
            viewer.inputs().iter().filter(|it| matches!(it.action, Action::Release(_))).count()
        };
        assert_eq!(releases(&viewer), 1);
        assert_eq!(releases(viewer.wait(20_000).keys(" ")), 2);
    }
}

#[test]
fn a_recording_pauses_when_the_viewer_has_been_stopped() {
    let mut viewer = record();
    viewer.keys(" ").wait(200).now += Duration::from_secs(4);
    assert_eq!(viewer.wait(0).says("Paused").wait(1000).frame(), 10);
}

#[test]
fn the_aim_stays_on_the_map() {
    let mut viewer = record();
    viewer.keys("0").screen();
    viewer.keys(&"→".repeat(144)).says("edge of the map").keys("t");
    let aim = viewer.stage().aim().at;
    let replay = viewer.stage().replay();
    assert!(replay.terrain.bounds().contains(aim) && replay.worms[0].at() == aim);
}

#[test]
fn the_aim_has_its_figures_and_never_shows_those_of_another() {
    let mut viewer = record();
    viewer
        .keys(":worm 60,199\n:aim 124,199\n2")
        .when_idle()
        .shows("Play the advice")
        .shows("Scores ")
        .shows("Turn it in mid-air");
    viewer
        .keys("n")
        .says("this skunk can be reversed from frame 28 to 53")
        .keys("x")
        .lacks("Scores ");
    viewer
        .keys("xw")
        .shows("if released, at frame")
        .shows("it feels")
        .keys("wF")
        .when_idle()
        .shows("In 300 games");
    assert!(viewer.inputs().is_empty());
    viewer.keys("S").when_idle().says("Solved and recorded").shows("Skunk, ");
    assert!(damage(&viewer) > 0 && viewer.try_names() == ["main"]);
}

#[test]
fn a_worm_a_plan_and_a_recorded_shot_take_four_commands() {
    let mut viewer = record();
    viewer.keys(":worm 60,199\n:plan\n").when_idle().shows("Scores ");
    viewer.keys("\n").when_idle().shows("Aiming: Sheep").keys("S").when_idle();
    assert!(damage(&viewer) >= 50);
}

#[test]
fn releasing_on_the_frame_of_a_release_offers_to_replace_it() {
    let mut viewer = record();
    viewer.keys(" p⇱a3 ").shows("Replace that release?").keys("y").says("try 1");
    assert_eq!(viewer.shows("Mole, ").input_frames(), [0]);
    assert_eq!(viewer.keys("p⇱a2 n").input_frames(), [0, 0]);
}

#[test]
fn a_finished_try_shows_its_result_until_one_aims_again() {
    let mut viewer = record();
    viewer
        .keys(":worm 110,199\n ")
        .wait(100)
        .keys(" ")
        .wait(5000)
        .shows("Sheep: ")
        .shows("detonated at frame 5")
        .lacks("aiming");
    viewer.keys("a").shows("Aiming: Sheep");
}

#[test]
fn hiding_the_future_leaves_the_verdict_and_a_retry_has_new_luck() {
    let mut viewer = base();
    viewer
        .keys("g31\n")
        .shows("turns\n")
        .shows("reverses from")
        .keys(":hide\n,,,,,,,")
        .lacks("reverses")
        .lacks("would");
    viewer.lacks("sheep: ").keys("n").says("future is hidden").keys("R ").says("4 frames early");
    viewer.keys("uY").wait(600).keys(" ").shows("Reversed, ").wait(200).keys(" ");
    let played = viewer.stage().timeline().peek(45).hash();
    let name = viewer.stage().replay().try_.clone();
    let tries = viewer.try_names();
    viewer.key(Key::Esc).keys(&format!(":take main\n:take {name}\n"));
    assert_eq!(viewer.stage().timeline().peek(45).hash(), played);
    assert_eq!(viewer.input_frames(), [0, 30, 40]);
    assert_eq!(viewer.try_names(), tries);
    assert_eq!(viewer.stage().document().to_save().seed, 7);
}

#[test]
fn a_gap_takes_a_few_keys_and_the_pencil_says_where_it_is() {
    let mut viewer = Headless::start(new_try_on("flat"), 80, 24);
    let corner = viewer.keys("P").shows("height 0, 61 px ahead").stage().focus().cursor.unwrap();
    viewer.keys("C7x4\nx").says("removes 28 pixels");
    let gap = Rect::enclosing([corner, corner.moved(6, 3)]).unwrap();
    assert!(!viewer.stage().world().terrain().touches(gap) && viewer.inputs().len() == 1);
    assert!(viewer.when_idle().stage().answers.route().is_some());

    let Point { x, y } = corner.moved(20, -30);
    viewer
        .keys(&format!("C1\nv:aim {x},{y}\n"))
        .shows("slope 1.5")
        .keys("v")
        .shows("21 px wide, 31 deep");
    viewer.keys("\n").says("adds 637 pixels");
}

#[test]
fn the_next_reversal_is_found_however_far_off_it_is() {
    let skunk = bundled("skunk-reversal");
    // Each falls from far above the map, so its fuse ends in the sky and the wall stays whole.
    let far_above = Release::new(Kind::OldWoman, Point::new(20, -30_000), Facing::Right);
    let others = (0..2000).map(|n| Input { frame: n * 90, action: Action::Release(far_above) });
    let inputs: Vec<_> =
        others.chain([Input { frame: 190_000, ..skunk.inputs[0].clone() }]).collect();
    let mut viewer = Headless::impatient(Replay { inputs: inputs.into(), ..skunk }, 80, 24);
    let frame = viewer.keys("n").when_idle().frame();
    assert!((190_015..190_045).contains(&frame), "{frame}");
}

#[test]
fn search_goes_forward_and_back_through_events_and_captions() {
    let mut viewer = watch("tour");
    assert_eq!(viewer.keys("/MOLE leaps\n").says("leaps backward").frame(), 746);
    viewer.keys(")").says("No \"MOLE leaps\" after this frame");
    assert_eq!(viewer.key(Key::End).keys("(").frame(), 746);
    assert_eq!(viewer.keys("⇱/mid-air\n").frame(), 334);
}

#[test]
fn a_suggested_reversal_plays_on_and_its_window_is_the_one_told() {
    let mut viewer = record();
    viewer.keys(":aim 124,199\n2").click_words("Turn it in mid-air").when_idle();
    let pressed = viewer.frame();
    assert!(viewer.click_words("Reverse!").stage().playback.is_playing());
    viewer.wait(6000).keys("p").when_idle().shows(&format!("window was {pressed} to "));
}

#[test]
fn another_animal_takes_the_place_of_the_one_released_on_that_frame() {
    let mut viewer = record();
    viewer.keys(":aim 124,199\n2 p").key(Key::Home).keys("3").when_idle();
    viewer.click_words("Turn it in mid-air").when_idle();
    assert_eq!(viewer.inputs().len(), 1);
}

#[test]
fn trying_again_and_leaving_keeps_no_empty_try() {
    let mut viewer = record();
    viewer.keys("4 ").wait(6000).click_words("Try again").says("Aim it again").key(Key::Esc);
    assert_eq!(viewer.try_names(), ["main"]);
    assert_eq!(viewer.inputs().len(), 1);
}

#[test]
fn another_animal_after_try_again_takes_the_old_ones_place() {
    let mut viewer = record();
    viewer.keys("1 ").wait(2000).keys(" ").wait(2000).click_words("Try again");
    assert_eq!(viewer.keys("2").frame(), 0);
    viewer.wait(1000).keys(" \n");
    let [only] = &viewer.inputs()[..] else { panic!("{:?}", viewer.inputs()) };
    assert!(matches!(only.action, Action::Release(release) if release.kind == Kind::Skunk));
}

#[test]
fn a_jump_to_an_animal_doesnt_show_the_last_ones_splash() {
    let mut viewer = watch("tour");
    viewer.when_idle().keys("g280\n").when_idle().shows("skunk ►");
    assert!(viewer.stage().viewport.view().zoom.px <= 3);
}

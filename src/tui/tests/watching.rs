use super::{Headless, patient, watch};
use crate::document::Document;
use crate::file::Access;
use crate::replay::tests::bundled;
use crate::replay::{Replay, Source};
use crate::sim::Input;
use crate::tui::Start;
use crate::tui::keys::input::{Arrow, Gesture, Key, UserInput};

#[test]
fn every_key_that_moves_in_time_lands_on_its_frame() {
    let mut viewer = watch("tour");
    let keys = [
        (Key::Arrow(Arrow::Left), 0),
        (Key::Arrow(Arrow::Right), 1),
        (Key::Char('.'), 2),
        (Key::Shift(Arrow::Right), 12),
        (Key::Char(']'), 23),
        (Key::Char('<'), 13),
        (Key::PageDown, 263),
        (Key::Char('n'), 324),
        (Key::Char('['), 296),
        (Key::PageUp, 46),
        (Key::End, 1819),
        (Key::Char('>'), 1819),
        (Key::Char('['), 1769),
        (Key::Char(']'), 1819),
        (Key::Home, 0),
    ];
    for (key, frame) in keys {
        assert_eq!(viewer.key(key).frame(), frame, "{key}");
    }
    for (typed, frame) in [
        ("1234", 1234),
        ("0:24.68", 1234),
        ("+50", 1284),
        ("-50", 1234),
        ("80%", 1455),
        ("99999", 1819),
    ] {
        viewer.keys(&format!("g{typed}\n")).shows(&format!("frame {frame}/1819"));
    }
    viewer.keys("gsoon\n").shows("give a frame").key(Key::Esc).lacks("give a frame");
}

#[test]
fn it_plays_at_each_speed_backward_and_in_a_loop() {
    let mut viewer = watch("tour");
    assert_eq!(viewer.keys(" ").wait(1000).keys("++").wait(1000).frame(), 250);
    assert_eq!(viewer.keys("---r").wait(2000).frame(), 200);
    assert_eq!(viewer.keys("p").wait(5000).frame(), 200);
    viewer.keys("b>b").shows("Looping frames 200 to 210").keys("r+").wait(10_020);
    assert!((200..=210).contains(&viewer.frame()) && viewer.stage().playback.is_playing());
    assert_eq!(viewer.keys("b").wait(60_000).frame(), 1819);
    assert_eq!(viewer.keys(" ").wait(20).frame(), 1, "from the end it starts again");
}

#[test]
fn a_pause_lands_on_the_frame_that_was_seen_even_after_the_end_has_passed() {
    for lag_ms in [400, 60_000] {
        let mut viewer = watch("tour");
        let seen = viewer.keys(" ").wait(1000).stage().playback.clock().position();
        viewer.wait(lag_ms);
        viewer.input_seeing(UserInput::Key(Key::Char('p')), seen);
        assert_eq!(viewer.wait(1000).frame(), 50);
    }
}

#[test]
fn a_paused_viewer_sends_nothing_and_never_wakes() {
    let mut viewer = watch("tour");
    viewer.keys("g330\nwb").when_idle().paint();
    assert_eq!((viewer.wait(60_000).paint(), viewer.viewer.next_wake()), (String::new(), None));
}

#[test]
fn zoom_runs_from_four_dots_a_pixel_to_the_whole_map_and_panning_stops_following() {
    let mut viewer = watch("tour");
    viewer.keys("zzzzzz").shows("zoom 4:1").shows("─ map").shows("sheep ►");
    assert!(
        !viewer
            .keys("ZZZZZZZZZZZZZZ")
            .shows("zoom 1:19")
            .shows("sheep ►")
            .screen()
            .contains("─ map")
    );
    assert!(!viewer.keys("zzzzzzllllll").shows("f follows").screen().contains("sheep ►"));
    viewer.keys("f").shows("sheep ►");
}

#[test]
fn the_mouse_scrubs_picks_events_zooms_and_pans() {
    let mut viewer = watch("tour");
    let track = viewer.viewer.layout().track;
    let list = viewer.viewer.layout().panel;
    assert_eq!(viewer.click(list.x + 8, list.y + 7).frame(), 23);
    assert_eq!(
        viewer
            .mouse(Gesture::Press { secondary: false }, track.x + track.width / 2 + 1, track.y)
            .frame()
            / 100,
        9
    );
    assert_eq!(viewer.mouse(Gesture::Drag, 79, 3).frame(), 1819);
    assert_eq!(viewer.mouse(Gesture::Drag, 0, 3).mouse(Gesture::Release, 0, 3).frame(), 0);

    viewer.mouse(Gesture::Wheel { up: true }, 8, 15).shows("zoom 1:1");
    let before = viewer.stage().viewport.camera().view.origin;
    viewer
        .mouse(Gesture::Press { secondary: false }, 30, 5)
        .mouse(Gesture::Drag, 20, 7)
        .shows("f follows");
    assert_eq!(viewer.stage().viewport.camera().view.origin, before.moved(20, -8));
}

#[test]
fn end_waits_for_the_end_of_a_long_replay() {
    let short = bundled("skunk-reversal");
    let inputs = (0..2000)
        .map(|n| Input { frame: n * 90, ..short.inputs[0].clone() })
        .collect::<Vec<_>>()
        .into();
    let mut viewer =
        Headless::impatient(Replay { inputs, marks: Default::default(), ..short }, 80, 24);
    viewer.key(Key::End);
    let last = viewer.when_idle().stage().timeline().last_frame();
    assert!(last > 179_910 && viewer.frame() == last);
}

#[test]
fn why_gives_the_reason_and_says_whether_it_was_luck() {
    Headless::new(bundled("probes"), 200, 50)
        .keys("w]")
        .shows("Its near probe touched land at 210, 167")
        .shows("Certain. Only the speed is luck");
    let mut walls = Headless::new(bundled("walls"), 200, 50);
    walls.keys("wg478\n").shows("Luck: 1 time in 16.");
}

#[test]
fn the_fan_runs_behind_the_keys() {
    let mut viewer = watch("skunk-reversal");
    viewer
        .keys("g100\nF")
        .shows("finding its paths")
        .keys(".")
        .shows("frame 101/")
        .when_idle()
        .shows("In 300 games")
        .shows("It hits Alfie");
    assert!(viewer.stage().answers.fan().unwrap().spots.len() > 1000);
}

#[test]
fn in_ascii_the_arrow_keys_are_named_since_their_stand_ins_are_other_keys() {
    watch("tour").keys("GG").shows("Left Step Right").keys("?").shows("Left Right one frame");
    super::record().keys("GG").keys("?").shows("arrows    move the aim");
}

#[test]
fn an_aim_above_the_view_is_pointed_to() {
    super::record()
        .keys("0")
        .keys(&"↑".repeat(200))
        .says("top of the sky")
        .keys("1")
        .shows("▲ aim");
}

fn the_tour() -> Headless {
    let tour = Document::open(&Source::bundled("tour".as_ref()).unwrap(), &Access::Full).unwrap();
    Headless::start(Start { paused: false, ..patient(tour) }, 80, 24)
}

#[test]
fn the_tour_holds_at_each_caption_and_ends_on_choices() {
    let mut viewer = the_tour();
    let marks = viewer.stage().replay().marks.clone();
    let mut standing = std::collections::BTreeMap::new();
    while viewer.stage().playback.is_playing() {
        *standing.entry(viewer.wait(20).frame()).or_insert(0) += 20;
    }
    for mark in marks.iter().take(marks.len() - 1) {
        let words = mark.text.split_whitespace().count();
        assert!(standing[&mark.frame] >= 150 * words, "{}", mark.text);
    }
    assert_eq!(standing.len(), 1820, "every frame is played");
    viewer.shows("What next?").shows("Watch again").click_words("New shot").shows("Aiming: Sheep");
    assert!(viewer.inputs().is_empty());
}

#[test]
fn a_click_on_the_scene_plays_or_pauses_and_a_right_click_opens_the_menu() {
    let mut viewer = watch("tour");
    assert_eq!(viewer.click(30, 3).wait(200).click(34, 3).wait(200).frame(), 10);
    assert_eq!(viewer.click_words("← Step").click_words("← Step").click_words("p →").frame(), 9);
    viewer.mouse(Gesture::Press { secondary: true }, 30, 3).mouse(Gesture::Release, 30, 3);
    viewer.shows("Save a GIF").click(1, 0).lacks("Save a GIF");
}

#[test]
fn a_loop_with_only_its_start_repeats_from_there() {
    let mut viewer = watch("tour");
    assert_eq!(viewer.keys("g1800\nb ").wait(500).frame(), 1805);
}

#[test]
fn the_space_lanes_symbols_are_explained_above_it_and_only_those_on_it() {
    let mut viewer = super::record();
    viewer.keys(":worm 60,199\n:aim 124,199\n2").when_idle().key(Key::Home);
    viewer.shows("If Space comes then:  ◆ turns it round").lacks("leap misses");
}

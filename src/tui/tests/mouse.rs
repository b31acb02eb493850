//! Clicks, double clicks and drags.

use super::{base, record, watch};
use crate::replay::tests::bundled;
use crate::tui::Headless;
use crate::tui::keys::input::Gesture;

const PRESS: Gesture = Gesture::Press { secondary: false };

impl Headless {
    /// Two clicks on `words`, with a screen between them, and the second a cell to the right.
    fn double_click(&mut self, words: &str) -> &mut Self {
        let (x, y) = self.place_of(words);
        self.click(x, y).when_idle().wait(200).click(x + 1, y).when_idle()
    }

    fn is_playing(&self) -> bool {
        self.stage().playback.is_playing()
    }
}

fn first_puzzle() -> Headless {
    let mut viewer = watch("tour");
    viewer.keys(":course\n").when_idle().shows("│ 1 of ");
    viewer
}

#[test]
fn a_double_click_on_a_button_acts_once() {
    assert_eq!(first_puzzle().double_click("Release").inputs().len(), 1);
    assert_eq!(record().double_click("Release ").inputs().len(), 1);
    first_puzzle().double_click("Skip").shows("│ 2 of ");
    assert!(watch("tour").double_click("Play ").is_playing());
}

#[test]
fn a_second_click_after_a_pause_acts() {
    let mut viewer = record();
    let (x, y) = viewer.place_of("Release ");
    assert_eq!(viewer.click(x, y).wait(360).click(x, y).inputs().len(), 2);
}

#[test]
fn the_second_half_of_a_double_click_doesnt_land_on_what_was_beneath() {
    assert!(!watch("tour").keys(":").double_click("Slow motion").is_playing());

    // The first click selects the map, and the second opens it. Once it is selected, the first does.
    for is_selected in [false, true] {
        let mut viewer = watch("tour");
        viewer.keys("o⇲").keys(if is_selected { "" } else { "↑" }).when_idle();
        let name = crate::map::bundled_names().last().unwrap();
        viewer.double_click(&format!(" {name}  ")).shows("REC");
        let mut by_key = watch("tour");
        assert_eq!(viewer.stage().aim(), by_key.keys("o⇲\n").when_idle().stage().aim());
    }
}

#[test]
fn buttons_that_are_meant_to_repeat_do() {
    assert_eq!(watch("tour").double_click("p →").frame(), 2);
}

#[test]
fn a_press_that_slips_by_a_cell_is_a_click() {
    let slip = |viewer: &mut Headless, secondary| {
        viewer.mouse(Gesture::Press { secondary }, 20, 5).mouse(Gesture::Drag, 21, 6);
        viewer.mouse(Gesture::Release, 21, 6);
        assert!(viewer.stage().viewport.camera().follows);
    };
    let mut viewer = watch("tour");
    slip(&mut viewer, false);
    assert!(viewer.is_playing());
    slip(&mut viewer, true);
    viewer.shows("╭ Menu");
}

#[test]
fn a_click_and_then_a_drag_at_once_still_pans() {
    let mut viewer = watch("tour");
    viewer.keys("zz").click(20, 5).mouse(PRESS, 20, 5).mouse(Gesture::Drag, 14, 5);
    assert!(!viewer.stage().viewport.camera().follows);
}

#[test]
fn a_click_in_typed_text_moves_the_caret() {
    let mut viewer = base();
    viewer.keys(":title 羊ab").click_words("itle").keys("X").shows(":tXitle");
    let (x, y) = viewer.place_of("tXitle");
    viewer.click(x + 30, y).keys("!").shows("ab!").click(x + 9, y).keys("Y").shows("Yab!");
    viewer.click(x + 20, y + 1).shows("Yab!");

    viewer.keys("\x1bmone two").click_words("two").keys("and \n");
    assert_eq!(viewer.stage().replay().marks[0].text, "one and two");
}

#[test]
fn scrubbing_plays_on_afterwards_and_a_click_pauses() {
    let mut viewer = watch("tour");
    let track = viewer.viewer.layout().track;
    viewer.keys("p").mouse(PRESS, track.x + 5, track.y).mouse(Gesture::Drag, track.x + 20, track.y);
    let frame = viewer.frame();
    assert!(!viewer.is_playing() && frame > 500);
    assert_eq!(viewer.mouse(Gesture::Release, track.x + 20, track.y).wait(100).frame(), frame + 5);

    assert!(!viewer.click(track.x + 3, track.y).is_playing());
    viewer.mouse(PRESS, track.x + 9, track.y).mouse(Gesture::Drag, track.x + 20, track.y);
    assert!(!viewer.mouse(Gesture::Release, track.x + 20, track.y).is_playing());
}

#[test]
fn a_click_on_the_counter_goes_to_a_frame() {
    assert_eq!(watch("tour").click_words("frame 0/").shows("Go to:").keys("335\n").frame(), 335);
}

#[test]
fn the_help_says_how_to_select_text_and_the_tour_how_to_get_out() {
    let mut viewer = Headless::new(bundled("tour"), 80, 24);
    viewer.shows("Quit q").click_words("Help ?").shows("Shift-drag to select text");
}

//! The survey in the viewer.

use super::Headless;
use crate::analysis::survey::Deed;
use crate::replay::{MapSource, Replay};
use crate::sim::{Kind, Point, Rect, Terrain};
use crate::tui::keys::input::Gesture;

/// A shore that fits the window at 1:1, with a pebble at 70, 39.
fn surveying() -> Headless {
    let mut terrain = Terrain::new(90, 46).unwrap();
    terrain.fill(Rect { top: 40, ..terrain.bounds() }, true);
    terrain.fill(Rect::around(Point::new(70, 39), 0), true);
    let mut viewer =
        Headless::new(Replay::new(MapSource::Packed("shore".into()), terrain, 0), 80, 24);
    viewer.keys("0:survey\n").when_idle();
    viewer
}

impl Headless {
    /// The cell of the scene that shows `pixel`.
    pub(super) fn cell_of(&mut self, pixel: Point) -> (u16, u16) {
        self.screen();
        let dot = self.stage().viewport.view().dot(pixel);
        let scene = self.viewer.layout().scene;
        (scene.x + dot.x as u16 / 2, scene.y + dot.y as u16 / 4)
    }

    fn places_that(&mut self, deed: Deed) -> usize {
        self.when_idle().stage().survey.marks().unwrap().ground.unwrap().count(deed)
    }
}

#[test]
fn pointing_says_why_and_a_click_aims_there() {
    let mut viewer = surveying();
    viewer.shows("▲ hops").shows("─ walks").shows("× mostly drowns").shows("───▲▲▲").shows("××××");
    let (x, y) = viewer.cell_of(Point::new(48, 30));
    viewer.mouse(Gesture::Hover, x, y).when_idle();
    viewer.shows("near probe").shows("this pixel").shows("drowns in 32");
    viewer.keys("6").when_idle().lacks("near probe").shows("The way is clear");

    viewer.click(x, y);
    let aim = viewer.stage().focus().aimed().unwrap();
    assert!(aim.kind == Kind::Cow && aim.at.y == 39 && (47..=49).contains(&aim.at.x), "{aim:?}");
    viewer.keys("\x1b").shows("SURVEY").keys("\x1b");
    assert!(viewer.stage().survey.marks().is_none());
}

#[test]
fn it_follows_the_pencil() {
    let mut viewer = surveying();
    assert_eq!(viewer.places_that(Deed::Turns), 0);
    viewer.keys("P:aim 30,35\n\n");
    assert_eq!(viewer.places_that(Deed::Turns), 2);
    assert_eq!(viewer.keys("u").places_that(Deed::Turns), 0);
}

#[test]
fn a_mouse_that_nothing_follows_asks_for_no_screen() {
    let mut viewer = surveying();
    assert!(viewer.draw().heeds_pointer);
    viewer.keys("\x1b").when_idle().mouse(Gesture::Hover, 20, 10);
    assert!(!viewer.viewer.needs_drawing() && !viewer.draw().heeds_pointer);
}

//! Placing worms, and the advice that their sides lead to.

use super::*;
use crate::sim::{Point, Side, Worm};

impl Headless {
    fn worms(&self) -> Vec<Worm> {
        self.stage().replay().worms.clone()
    }
}

fn on_flat() -> Headless {
    Headless::start(new_try_on("flat"), 80, 24)
}

#[test]
fn a_typed_worm_lands_on_the_ground_and_can_be_changed() {
    let mut viewer = on_flat();
    viewer.keys(":worm 300,20\n:worm 500, 650 40 me Sir Digby 2\n").shows("REC");
    let [first, second] = &viewer.worms()[..] else { panic!("{:?}", viewer.worms()) };
    assert_eq!([first.at(), second.at()], [Point::new(300, 599), Point::new(500, 599)]);
    assert_eq!(second.name.as_deref(), Some("Sir Digby 2"));
    assert_eq!(second.hp, 40);
    assert_eq!(viewer.stage().aim().at, second.at(), "the aim is Me");

    viewer.keys(":worm 300,20 ME 7\n").says("your own worm, with 7 hp");
    let sides: Vec<_> = viewer.worms().iter().map(|worm| worm.side).collect();
    assert_eq!(sides, [Side::Me, Side::Friend]);

    let before = viewer.worms();
    viewer.keys(":worm 300,20 0\n").shows("1 to 1000000 hp").key(Key::Esc);
    viewer.keys(":worm -9,20\n").shows("off the map").key(Key::Esc);
    assert_eq!(viewer.worms(), before);
}

#[test]
fn a_click_places_a_worm_and_its_drag_is_part_of_one_undo() {
    let mut viewer = on_flat();
    viewer.keys(":worm\n").shows("Click where a worm stands");
    viewer.mouse(Gesture::Press { secondary: false }, 10, 5).says("Boggy is an enemy");
    let placed = viewer.worms()[0].at();
    viewer.mouse(Gesture::Drag, 20, 4).mouse(Gesture::Drag, 30, 6).mouse(Gesture::Release, 30, 6);
    let dragged = viewer.worms()[0].at();
    assert!(dragged.x > placed.x && [placed.y, dragged.y] == [599, 599]);
    assert!(viewer.keys("u").worms().is_empty());
}

#[test]
fn keys_add_move_name_and_remove_worms() {
    let mut viewer = on_flat();
    viewer.keys(":worm\naa2cNed\nv35\n").shows("Ned").shows("35 hp friend");
    let before = viewer.worms()[1].at();
    assert!(viewer.keys("←").worms()[1].at().x < before.x);
    viewer.keys("↑d").says("Removed Boggy").key(Key::Esc).shows("REC");
    assert_eq!(viewer.worms().len(), 1);
}

#[test]
fn an_aim_has_a_rule_to_follow_and_its_best_can_be_played() {
    let mut viewer = on_flat();
    viewer.keys(":worm 300,599 me\n:worm 600,599 Boggy\n").when_idle();
    viewer.shows("best: 56 to Boggy").shows("Detonate ").shows("works every time");
    viewer.keys("\n").says("to Boggy, none to us");
    assert_eq!(viewer.inputs().len(), 2);
}

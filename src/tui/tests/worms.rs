//! Placing worms, and the advice that their sides lead to.

use super::*;
use crate::sim::{Kind, Point, Scheme, Side, Worm};

impl Headless {
    fn worms(&self) -> Vec<Worm> {
        self.stage().replay().worms.clone()
    }
}

const SHEEP_AT_BOB: &str = r#"(version: 4, map: "bundled:flat", seed: 1,
    targets: [(x: 1000, y: 599, side: Me, name: "Ann"), (x: 1300, y: 599, name: "Bob"), (x: 1500, y: 599)],
    inputs: [(frame: 0, action: Release(animal: Sheep, x: 1000, y: 599, facing: Right, by: 0)),
        (frame: 120, action: Space)])"#;

fn opened(text: &str) -> Headless {
    let loaded = crate::replay::Loaded::from_text(text, "".as_ref(), &Access::Full).unwrap();
    Headless::new(loaded.replay, 80, 24)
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
fn an_aims_advice_can_be_played_and_so_can_its_best() {
    let mut viewer = on_flat();
    viewer.keys(":worm 300,599 me\n:worm 600,599 Boggy\n").when_idle();
    viewer.shows("at best: 56 to Boggy").shows("Detonate ").shows("works every time");
    let advised = viewer.stage().answers.forecast().unwrap().advised_presses.clone();
    viewer.keys("\n").says("Recorded: detonate as it");
    assert_eq!(viewer.input_frames(), [0, advised[0]]);
    viewer.keys("pu").key(Key::Home).when_idle();
    viewer.click_words("Play that").says("56 to Boggy, none to us");
}

#[test]
fn advice_gets_no_credit_for_what_happens_anyway() {
    let text = r#"(version: 4, map: "bundled:flat", seed: 1, mines: [(x: 1510, y: 599)],
        targets: [(x: 300, y: 599, side: Me), (x: 1500, y: 599, name: "Bob")], inputs: [])"#;
    for keys in ["R", ":plan sheep\n"] {
        let mut viewer = opened(text);
        viewer.when_idle().keys(keys).says("before any new shot: ").says(" to Bob");
        assert!(viewer.stage().world().is_still() && viewer.frame() > 0);
    }
}

#[test]
fn a_shot_that_is_planned_again_is_not_drawn() {
    let mut viewer = opened(SHEEP_AT_BOB);
    viewer.when_idle().shows("sheep ►");
    viewer.keys("W").when_idle().lacks("sheep ►").lacks("If Space comes");
    viewer.key(Key::Esc).keys(":aim 1120,599\n").when_idle().lacks("now: ");
    let bob = viewer.worms()[1].at();
    assert!(viewer.stage().viewport.view().area().contains(bob), "the aim shows the enemy");
}

#[test]
fn the_next_turn_waits_for_the_shot_to_end_and_worms_take_turns() {
    let mut viewer = opened(SHEEP_AT_BOB);
    let end = viewer.when_idle().stage().timeline().end().unwrap();
    viewer.keys("g100\n:next-turn\n").when_idle().shows("Who shoots?");
    assert_eq!(viewer.worms()[1].at(), end.worms()[1].at());
    assert!(viewer.worms()[1].hp < 100);
    for shooter in ["Bob", "Ann", "Clover", "Ann", "Bob"] {
        viewer.keys("x").says(&format!("{shooter} shoots"));
    }
}

#[test]
fn mines_and_drums_are_placed_dragged_and_removed_as_worms_are() {
    let mut viewer = on_flat();
    viewer.keys(":worm\n").click_words("Mine").shows("Click where a mine stands");
    viewer.mouse(Gesture::Press { secondary: false }, 10, 5).says("Placed a mine");
    let placed = viewer.stage().replay().mines[0];
    viewer.mouse(Gesture::Drag, 20, 4).mouse(Gesture::Drag, 30, 6).mouse(Gesture::Release, 30, 6);
    let dragged = viewer.stage().replay().mines[0];
    assert!(dragged.x > placed.x && [placed.y, dragged.y] == [599, 599]);
    viewer.keys("6a").shows("Drum 1").keys("3").says("That is for a worm");
    assert_eq!(viewer.stage().world().drums().count(), 1);
    viewer.keys("↑d").says("Removed mine 1");
    let counts = |viewer: &Headless| {
        let saved = viewer.stage().document().to_save();
        (saved.mines.len(), saved.drums.len())
    };
    assert_eq!(counts(&viewer), (0, 1));
    assert_eq!(counts(viewer.keys("u")), (1, 1));
    assert_eq!(counts(viewer.keys("uu")), (0, 0));
}

#[test]
fn the_scheme_is_changed_by_key_and_by_mouse_and_undone() {
    let mut viewer = on_flat();
    viewer.keys(":scheme\n").shows("row 950").keys("←").shows("row 940").keys("↓→").shows("cavern");
    viewer.click_words("soft").shows("Hard land takes no craters");
    let terrain = viewer.stage().world().terrain();
    assert!(terrain.is_hard() && terrain.border.is_closed() && terrain.water == 940);
    viewer.click_words("Mole").keys("→").click_words("article's").shows("As in the game");
    let replay = viewer.stage().document().for_visitor().to_save();
    assert!(!replay.scheme.animals.has(Kind::Mole) && replay.rules == Rules::Revised);
    viewer.keys("uuuuu");
    assert_eq!(viewer.stage().replay().scheme, Scheme::NORMAL);
    assert!(!viewer.stage().document().is_unsaved());
}

#[test]
fn an_older_replay_takes_no_scheme_or_mine_and_asks_before_another_me() {
    let mut viewer = base();
    viewer.keys(":scheme\n").shows("older").key(Key::Esc);
    viewer.keys("W5").says("can't have mines");
    viewer.keys("3").shows("Change what was played?").key(Key::Esc);
    assert_eq!(viewer.stage().replay().me(), None);
    assert_eq!(viewer.keys("3y").stage().replay().me(), Some(0));
}

#[test]
fn the_next_turn_starts_from_the_position_on_show_and_an_enemy_brings_its_team() {
    let mut viewer = opened(SHEEP_AT_BOB);
    viewer.when_idle().key(Key::End).when_idle();
    let end = viewer.stage().world().clone();
    viewer.keys("W↓3").says("Sides swapped: Bob shoots").key(Key::Esc).key(Key::End).when_idle();
    assert_eq!(viewer.stage().world().hash(), end.hash(), "sides change no frame");

    viewer.keys("u").key(Key::End).when_idle().click_words("Next turn").shows("Who shoots?");
    assert!(viewer.inputs().is_empty() && viewer.stage().document().is_unsaved());
    assert_eq!(viewer.stage().world().terrain().hash(), end.terrain().hash());
    let bob = &viewer.worms()[1];
    assert_eq!((bob.at(), bob.hp), (end.worms()[1].at(), end.worms()[1].hp));
    assert!(bob.hp < 100);
    viewer.click_words("Swap sides");
    let sides: Vec<_> = viewer.worms().iter().map(|worm| worm.side).collect();
    assert_eq!(sides, [Side::Me, Side::Friend, Side::Enemy]);
    assert_eq!(viewer.stage().aim().at.x, bob.at().x);
}

#[test]
fn a_custom_missions_picture_offers_the_mission() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("fort.png");
    crate::map::Map::bundled("wall").unwrap().save(&picture, crate::file::Replace::Never).unwrap();
    let script =
        "[HumanTeam]\nNumberOfWorms=1\nWorm1_PlaceWorm=1\nWorm1_XPosition=60\nWorm1_YPosition=150";
    std::fs::write(folder.path().join("Fort.wam"), script).unwrap();
    let mut viewer = Headless::start(new_try_on(picture.to_str().unwrap()), 80, 24);
    viewer.shows("Fort.wam").click_words("Open the mission").when_idle();
    assert_eq!(viewer.stage().replay().me(), Some(0));
}

#[test]
fn while_aiming_a_few_mines_and_drums_are_named() {
    let mut viewer = super::watch("learn-15-mine");
    let scene = viewer.when_idle().viewer.layout().scene;
    let text: String = scene.positions().map(|at| viewer.buffer()[at].symbol()).collect();
    assert!(text.contains("mine"));
}

use crate::command::Desk;

/// A sheep kills the first worm and hurts the second.
const FIRST_TURN: &str = r#"(version: 4, map: "bundled:flat", seed: 1,
    scheme: (animals: [Sheep]),
    targets: [(x: 1000, y: 599, hp: 10), (x: 1120, y: 599, name: "Boggy"),
        (x: 2000, y: 599, side: Me), (x: 2200, y: 599, side: Friend)],
    mines: [(x: 3000, y: 599)],
    inputs: [(frame: 0, action: Release(animal: Sheep, x: 1020, y: 599, facing: Left)),
        (frame: 1, action: Space)])"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("first.ron", FIRST_TURN);
    desk
}

fn sides(desk: &Desk, flags: &[&str]) -> Vec<String> {
    desk.output(&[&["next-turn", "first.ron", "next.ron", "--force"], flags].concat());
    let frame = &desk.json(&["frame", "next.ron", "0"])[0];
    let worms = frame["targets"].as_array().unwrap();
    worms.iter().map(|worm| worm["side"].as_str().unwrap().into()).collect()
}

#[test]
fn the_next_turn_starts_as_the_last_one_ended() {
    let desk = desk();
    desk.output(&["next-turn", "first.ron", "next.ron"]);
    assert_eq!(desk.read("first.ron"), FIRST_TURN);
    let end = &desk.json(&["frame", "first.ron", "100%"])[0];
    let start = &desk.json(&["frame", "next.ron", "0"])[0];
    for field in ["x", "y", "hp"] {
        assert_eq!(start["targets"][0][field], end["targets"][1][field]);
    }
    assert_ne!(start["targets"][0]["hp"], 100);
    assert_eq!(start["mines"][0]["x"], 3000);
    desk.output(&["map", "convert", "first.ron", "end.png", "--frame", "100%"]);
    let land = |name| desk.json(&["map", "info", name])[0]["hash"].clone();
    assert_eq!(land("next.ron"), land("end.png"));
    assert_ne!(land("next.ron"), land("first.ron"));
}

#[test]
fn the_shooter_is_chosen_by_its_old_index_and_brings_its_team() {
    let desk = desk();
    assert_eq!(sides(&desk, &[]), ["enemy", "me", "friend"]);
    assert_eq!(sides(&desk, &["--me", "3"]), ["enemy", "friend", "me"]);
    for flags in [&["--swap"][..], &["--me", "1"], &["--me", "1", "--swap"]] {
        assert_eq!(sides(&desk, flags), ["me", "enemy", "enemy"]);
    }
    desk.fails(&["next-turn", "first.ron", "x.ron", "--me", "0"], 1, "is dead");
    desk.fails(&["next-turn", "first.ron", "x.ron", "--me", "4"], 1, "no worm 4");
    desk.fails(&["next-turn", "first.ron", "x.ron", "--me", "3", "--swap"], 1, "just played");
}

//! `ruminate survey`, against `log` and `odds`.

use serde_json::Value;

use crate::command::Desk;

/// A shore 120 px long, with a wall at its left end and a roof over its middle.
fn desk_with_a_shore() -> Desk {
    let pixel = |x: i32, y: i32| {
        let is_land = (y >= 70 && x < 120) || x < 4 || (y == 19 && (40..60).contains(&x));
        if is_land { '#' } else { '.' }
    };
    let rows = (0..80).map(|y| (0..140).map(|x| pixel(x, y)).chain(['\n']).collect::<String>());
    let desk = Desk::new();
    desk.write("shore.txt", rows.collect::<String>());
    desk
}

#[test]
fn each_kind_of_line_is_what_log_and_odds_say_of_a_release_there() {
    let desk = desk_with_a_shore();
    let lines = desk.json(&["survey", "shore.txt", "--animal", "sheep", "--seeds", "3"]);
    let kind_of = |line: &Value| {
        ["facing", "walk_mode", "does", "cause"].map(|field| line[field].to_string())
    };
    let mut kinds = Vec::new();
    for line in lines.iter().filter(|line| line["y"] == 69) {
        if kinds.contains(&kind_of(line)) {
            continue;
        }
        kinds.push(kind_of(line));
        let facing = if line["facing"] == "left" { "Left" } else { "Right" };
        let release = format!("Release(animal: Sheep, x: {}, y: 69, facing: {facing})", line["x"]);
        let replay = format!(
            "Replay(version: 4, map: \"shore.txt\", seed: 0, inputs: [(frame: 0, action: {release})])"
        );
        desk.write("one.ron", replay);
        let log = desk.json(&["log", "one.ron"]);
        let is_deed = |name: &Value| ["hop", "turn", "fall", "explode"].iter().any(|it| name == it);
        let first = log.iter().find(|event| event["frame"] == 1 && is_deed(&event["event"]));
        assert_eq!(line["does"], first.map_or("walk".into(), |event| event["event"].clone()));
        assert_eq!(line["cause"], first.map_or(Value::Null, |event| event["cause"].clone()));
        let odds = desk.json(&["odds", "one.ron", "--seeds", "3"]);
        assert_eq!(line["drowns"], odds[0]["ends"]["water"]);
    }
    assert!(kinds.len() >= 7, "{kinds:?}");
}

#[test]
fn the_summary_and_the_picture_have_a_legend() {
    let desk = desk_with_a_shore();
    let summary = desk.output(&["survey", "shore.txt", "--facing", "left", "--glyphs", "ascii"]);
    assert!(summary.is_ascii(), "{summary}");
    for words in ["Sheep, facing left", "roofed: never hops", "turns", "drowns"] {
        assert!(summary.contains(words), "{summary}");
    }

    let picture = |name: &str, facing: &[&str]| {
        desk.output(&[&["survey", "shore.txt", "--animal", "cow", "-o", name], facing].concat());
        let bytes = std::io::Cursor::new(std::fs::read(desk.path(name)).unwrap());
        png::Decoder::new(bytes).read_info().unwrap().info().size()
    };
    let (width, height) = picture("one.png", &["--facing", "right"]);
    let both = picture("both.png", &[]);
    assert!(both.0 == width && both.1 > height * 3 / 2, "{both:?}");
    desk.fails(&["survey", "shore.txt", "-o", "one.png"], 1, "--force");
    desk.fails(&["survey", "shore.txt", "-o", "one.gif"], 2, "must end in .png");
}

#[test]
fn a_map_without_ground_is_refused() {
    let desk = Desk::new();
    desk.write("sky.txt", "....\n....\n");
    desk.fails(&["survey", "sky.txt"], 1, "no ground above the water");
}

#[test]
fn odds_counts_an_event_and_gives_seeds_that_have_it() {
    let desk = Desk::new();
    let asked = ["odds", "walls", "--event", "turn:bounce", "--seeds", "60"];
    let event = &desk.json(&asked)[0]["event"];
    let seeds = event["seeds"].as_array().unwrap();
    assert!(
        !seeds.is_empty() && event["share"].as_f64().unwrap() * 60.0 >= seeds.len() as f64 - 0.5
    );
    assert!(desk.output(&asked).contains(&format!("the first seeds with it: {}", seeds[0])));
    desk.fails(&["odds", "walls", "--event", "turn:near"], 2, "wall, bounce, landing");
}

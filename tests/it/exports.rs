use std::fs::File;
use std::io::BufReader;

use serde_json::Value;

use crate::command::Desk;

/// The last picture as a viewer composes it, and the whole duration in hundredths of a second.
fn play_gif(desk: &Desk, name: &str) -> (Vec<u8>, u32) {
    let mut decoder =
        gif::DecodeOptions::new().read_info(File::open(desk.path(name)).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut duration = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2, "browsers slow down anything shorter");
        duration += u32::from(frame.delay);
        for (index, &pixel) in
            frame.buffer.iter().enumerate().filter(|&(_, &pixel)| Some(pixel) != frame.transparent)
        {
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            screen[y * width + x] = pixel;
        }
    }
    (screen, duration)
}

fn read_png(desk: &Desk, name: &str) -> (Vec<u8>, u32) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(desk.path(name)).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (pixels, width)
}

#[test]
fn a_gif_plays_at_the_right_speed_and_its_patches_add_up_to_the_last_frame() {
    let desk = Desk::new();
    for (speed, duration) in [("1", 80), ("1/4", 320), ("4", 20)] {
        desk.output(&[
            "export",
            "skunk-reversal",
            "out.gif",
            "--from",
            "100",
            "--to",
            "140",
            "--speed",
            speed,
            "--size",
            "720x720",
            "--force",
        ]);
        assert_eq!(play_gif(&desk, "out.gif").1, duration + 100);
    }
    desk.output(&["export", "skunk-reversal", "out.png", "--frame", "140", "--size", "720x720"]);
    assert!(play_gif(&desk, "out.gif").0 == read_png(&desk, "out.png").0);
}

#[test]
fn a_png_of_a_whole_run_is_the_whole_map_with_paths() {
    let desk = Desk::new();
    desk.output(&["export", "gaps", "run.png"]);
    desk.output(&["export", "gaps", "later.png", "--from", "700"]);
    let ((all, width), (later, _)) = (read_png(&desk, "run.png"), read_png(&desk, "later.png"));
    assert_eq!(width, 1780);
    assert!(all.iter().zip(later).filter(|(a, b)| *a != b).count() > 800);
}

#[test]
fn a_cast_is_asciicast_v2_and_ends_on_the_last_frame_with_its_text_as_text() {
    let desk = Desk::new();
    desk.output(&["pack", "skunk-reversal", "take.ron"]);
    desk.write("take.ron", desk.read("take.ron").replace("A skunk", r"\u{1b}[2JA skunk"));
    desk.output(&["export", "take.ron", "out.cast", "--to", "150", "--speed", "2"]);
    let lines: Vec<Value> =
        desk.read("out.cast").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["version"], &lines[0]["width"], &lines[0]["height"]], [2, 100, 30]);
    assert!(
        lines[1..].is_sorted_by_key(|event| event[0].as_f64()) && lines[lines.len() - 2][0] == 1.5
    );

    let mut terminal = vt100::Parser::new(30, 100, 0);
    for event in &lines[1..] {
        terminal.process(event[2].as_str().unwrap().as_bytes());
    }
    let screen = terminal.screen().contents();
    assert!(
        [r"\x1b[2JA skunk", "frame 150/334", "◄ skunk", "it turns at once"]
            .iter()
            .all(|words| screen.contains(words)),
        "{screen}"
    );
}

/// It is made by `ruminate export tour docs/tour.gif --to 1000 --force`.
#[test]
fn the_readmes_gif_is_under_a_megabyte() {
    assert!(include_bytes!("../../docs/tour.gif").len() < 1_000_000);
}

/// A skunk on the bundled wall, with `more` fields.
fn write_try(desk: &Desk, later_inputs: &str, more: &str) {
    let release = "(frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right))";
    let version = if more.contains("takes") { 2 } else { 1 };
    let more = more.replace("RELEASE", release);
    desk.write(
        "take.ron",
        format!(
            r#"(version: {version}, map: "bundled:wall", seed: 7,
                inputs: [{release}, {later_inputs}], {more})"#
        ),
    );
}

/// The screen at the end of a cast, and how many lines the cast has.
fn play_cast(desk: &Desk, name: &str) -> (String, usize) {
    let mut terminal = vt100::Parser::new(30, 100, 0);
    let cast = desk.read(name);
    for event in cast.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        terminal.process(event[2].as_str().unwrap().as_bytes());
    }
    (terminal.screen().contents(), cast.lines().count())
}

#[test]
fn a_day_at_rest_keeps_its_length_and_takes_a_few_pictures() {
    let desk = Desk::new();
    write_try(&desk, "(frame: 4320000, action: Space)", "");
    desk.output(&["export", "take.ron", "out.gif", "--size", "160x120", "--speed", "4"]);
    assert_eq!(play_gif(&desk, "out.gif").1, 4_320_000 / 2 + 100);
    desk.output(&["export", "take.ron", "out.cast", "--speed", "4"]);
    let (screen, lines) = play_cast(&desk, "out.cast");
    assert!(screen.contains("frame 4320000/4320000") && lines < 500, "{lines}\n{screen}");
}

#[test]
fn why_comes_with_its_probes_and_its_sentence() {
    let desk = Desk::new();
    desk.output(&["export", "tour", "out.cast", "--frame", "746", "--why"]);
    let (screen, _) = play_cast(&desk, "out.cast");
    assert!(
        ["roof", "near", "Why, at frame 746: It faced right"].iter().all(|it| screen.contains(it)),
        "{screen}"
    );
}

#[test]
fn chinese_is_drawn_and_what_the_font_lacks_is_named() {
    let desk = Desk::new();
    let export = |caption: &str| {
        write_try(&desk, "", &format!(r#"marks: [(frame: 0, text: "{caption}")]"#));
        let ran = desk.run(&["export", "take.ron", "out.png", "--frame", "9", "--force"]);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        (read_png(&desk, "out.png").0, ran.stderr)
    };
    let [skunk, sheep, emoji] = ["臭鼬", "绵羊", "🐑"].map(export);
    assert!(skunk.0 != sheep.0 && !skunk.1.contains("warning"), "{}", skunk.1);
    assert!(emoji.1.contains("warning") && emoji.1.contains("U+1F411"), "{}", emoji.1);
}

#[test]
fn the_other_tries_play_as_named_ghosts_to_the_end_of_the_longest() {
    let desk = Desk::new();
    let tries = r#"takes: [(name: "no press", inputs: [RELEASE])]"#;
    write_try(&desk, "(frame: 34, action: Space), (frame: 60, action: Space)", tries);
    let screen = |flags: &[&str]| {
        desk.output(&[&["export", "take.ron", "out.cast", "--force"], flags].concat());
        play_cast(&desk, "out.cast").0
    };
    assert!(!screen(&["--to", "50"]).contains("no press"));
    let with_ghost = screen(&["--to", "50", "--all-takes"]);
    assert!(with_ghost.contains("no press") && with_ghost.contains("try main"), "{with_ghost}");
    let last = &desk.json(&["frame", "take.ron", "0", "--take", "no press"])[0];
    assert!(screen(&["--all-takes"]).contains(&format!("frame {0}/{0}", last["last_frame"])));
    desk.fails(&["export", "take.ron", "x.gif", "--from", "9", "--to", "3"], 1, "after --to");
}

/// Each pixel's red, green and blue.
pub fn read_colours(desk: &Desk, name: &str) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(desk.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

#[test]
fn a_maps_own_colours_reach_pictures_and_printed_frames() {
    const STRIPES: [[u8; 3]; 2] = [[201, 33, 77], [250, 240, 31]];
    let desk = Desk::new();
    let colour = |index: usize| if index < 320 * 60 { [0; 3] } else { STRIPES[index / 40 % 2] };
    let mut encoder = png::Encoder::new(File::create(desk.path("map.png")).unwrap(), 320, 120);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = (0..320 * 120).flat_map(colour).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    desk.write("take.ron", r#"(version: 1, map: "map.png", seed: 1, inputs: [])"#);

    desk.output(&["export", "take.ron", "out.png", "--frame", "0"]);
    desk.output(&["export", "take.ron", "out.gif"]);
    let shown = read_colours(&desk, "out.png");
    for stripe in STRIPES {
        assert!(shown.iter().filter(|&&pixel| pixel == stripe).count() > 20_000);
    }
    assert!(play_gif(&desk, "out.gif").0 == read_png(&desk, "out.png").0);

    let printed = |flags: &[&str]| desk.output(&[&["frame", "take.ron", "0"], flags].concat());
    assert!(printed(&["--colors", "true"]).contains("48;2;157;26;60"));
    assert!(
        printed(&["--colors", "256"]).contains("48;5;")
            && !printed(&["--colors", "256"]).contains(";2;")
    );
    for flags in [&["--colors", "true", "--plain"][..], &["--colors", "16"], &[]] {
        assert!(!printed(flags).contains("48;"), "{flags:?}");
    }
}

#[test]
fn a_crop_shows_just_that_part_and_why_has_its_measures() {
    let desk = Desk::new();
    desk.output(&["export", "tour", "out.png", "--frame", "25", "--crop", "110,165,90,60"]);
    assert_eq!(read_png(&desk, "out.png").1, 8 * 90);
    desk.output(&["export", "tour", "all.png", "--crop", "0,0,700,300"]);
    assert_eq!(read_png(&desk, "all.png").1, 700);
    desk.output(&[
        "export",
        "tour",
        "out.cast",
        "--frame",
        "25",
        "--why",
        "--crop",
        "120,200,90,45",
    ]);
    let (screen, _) = play_cast(&desk, "out.cast");
    assert!(screen.lines().take(22).any(|line| line.contains("20 px")), "{screen}");

    desk.fails(&["export", "tour", "x.png", "--crop", "5000,0,9,9"], 1, "outside the map");
    desk.fails(&["export", "tour", "x.png", "--crop", "0,0,0,9"], 2, "at least 1");
    desk.fails(&["export", "tour", "-"], 2, "standard output");
    for crop in ["0,0,1,1", "-60000,0,65536,1", "-9,-9,65536,65536"] {
        let arguments =
            ["export", "tour", "odd.png", "--force", "--size", "200x200", "--crop", crop];
        desk.output(&arguments);
        desk.output(&[&arguments[..], &["--frame", "9"]].concat());
    }
}

#[test]
fn a_puzzle_shows_its_answer_only_when_a_try_is_named() {
    let desk = Desk::new();
    desk.write(
        "take.ron",
        r#"(version: 3, map: "bundled:wall", seed: 7,
            targets: [(x: 60, y: 199, name: "Boggy"), (x: 124, y: 199, side: Me)],
            goal: (text: "Gas the worm behind you", score: 5),
            inputs: [(frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right))])"#,
    );
    let ran = desk.run(&["export", "take.ron", "out.cast"]);
    assert!(ran.stderr.contains("puzzle"), "{}", ran.stderr);
    assert!(desk.read("out.cast").contains("Boggy") && !desk.read("out.cast").contains("skunk"));
    assert!(!desk.output(&["frame", "take.ron", "9"]).contains("skunk"));
    assert!(desk.output(&["frame", "take.ron", "9", "--take", "main"]).contains("skunk"));

    let worms = &desk.json(&["frame", "take.ron", "0"])[0]["targets"];
    assert_eq!([&worms[0]["side"], &worms[0]["name"], &worms[1]["side"]], ["enemy", "Boggy", "me"]);
    assert!(worms[1]["name"].is_null());
}

#[test]
fn why_gives_the_latest_hop_or_turn_however_long_ago_it_was() {
    let desk = Desk::new();
    write_try(&desk, "(frame: 31, action: Space), (frame: 40, action: Space)", "");
    let why = |replay: &str, frame: &str| {
        desk.output(&["export", replay, "out.cast", "--frame", frame, "--why", "--force"]);
        play_cast(&desk, "out.cast").0
    };
    assert!(why("take.ron", "100%").contains("Why, at frame 31: It faced right"));
    let sheep = "(frame: 0, action: Release(animal: Sheep, x: 900, y: 0, facing: Right))";
    desk.write(
        "new.ron",
        format!(r#"(version: 1, map: "bundled:flat", seed: 7, inputs: [{sheep}])"#),
    );
    assert!(why("new.ron", "9").contains("The sheep has not hopped or turned yet."));
}

/// A caption goes into pictures, where no key works.
#[test]
fn no_bundled_caption_names_a_key_of_the_viewer() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/replays")).unwrap();
    for file in folder {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap().to_lowercase();
        for caption in text.lines().filter(|line| line.contains("frame:") && line.contains("text:"))
        {
            let words: Vec<_> = caption.split([' ', '.', ',', '"']).collect();
            let names_a_letter = words.windows(2).any(|it| it[0] == "press" && it[1].len() == 1);
            assert!(!names_a_letter && !caption.contains("backspace"), "{caption}");
        }
    }
}

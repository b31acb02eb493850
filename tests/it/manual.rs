//! The commands that the manual and `export --help` show, run as they are written.

use std::fs;
use std::path::Path;

use crate::command::Desk;

/// These wait for a person, so only their flags are checked.
const INTERACTIVE: [&str; 4] = ["record", "drill", "serve", "--share"];

/// The words after `ruminate` in a line that starts with it, up to any comment.
fn command_in(line: &str) -> Option<Vec<&str>> {
    let command = line.trim_start_matches(['$', ' ']).strip_prefix("ruminate ")?;
    Some(command.split("  ").next()?.split(" #").next()?.split(' ').collect())
}

/// The first block of RON under `heading`.
fn replay_under(heading: &str) -> &'static str {
    let section = include_str!("../../docs/formats.md").split_once(heading).unwrap().1;
    section.split("```ron").nth(1).unwrap().split("```").next().unwrap()
}

/// A folder with the files that the examples take for granted.
fn readers_desk() -> Desk {
    let desk = Desk::new();
    desk.write("take.ron", replay_under("# Replay files"));
    desk.write("tries.ron", replay_under("## Takes"));
    fs::create_dir(desk.path("takes")).unwrap();
    desk.write("takes/take.ron", desk.read("take.ron"));
    // A map is known by its contents, so a PNG stands in for the game's files.
    for name in ["land.dat", "match.WAgame"] {
        desk.write(name, include_bytes!("../../maps/towers.png"));
    }
    desk
}

fn run_in_turn<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let desk = readers_desk();
    let mut count = 0;
    for mut words in lines.filter_map(command_in) {
        if words.iter().any(|word| INTERACTIVE.contains(word)) {
            words.push("--help");
        }
        let ran = desk.run(&words);
        assert!(ran.status == 0, "{}: {}", words.join(" "), ran.stderr);
        count += 1;
    }
    count
}

#[test]
fn the_manuals_commands_work() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(top.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let mut count = 0;
    for page in pages.chain([top.join("README.md")]) {
        let text = fs::read_to_string(page).unwrap();
        count += run_in_turn(text.split("```").skip(1).step_by(2).flat_map(str::lines));
    }
    assert!(count > 15, "{count}");
}

#[test]
fn the_examples_in_exports_help_work() {
    assert!(run_in_turn(Desk::new().output(&["export", "--help"]).lines()) > 4);
}

//! The list of things to open.

use std::path::Path;

use super::{BASE, patient};
use crate::document::Document;
use crate::file::Access;
use crate::puzzle::{Achievement, ProgressFile, Puzzle};
use crate::replay::{Loaded, Origin, Source, TOUR};
use crate::tui::keys::input::{Gesture, Key};
use crate::tui::layers::library::{Item, Library};
use crate::tui::{Headless, Start};

const PUZZLE: &str = r#"(version: 3, title: "Homework", map: "bundled:wall", seed: 7,
    targets: [(x: 60, y: 199), (x: 124, y: 199, side: Me)],
    goal: (text: "Gas the worm", score: 5, hint: "a hint"),
    inputs: [(frame: 5, action: Release(animal: Skunk, x: 124, y: 199, facing: Right)), (frame: 36, action: Space)],
    marks: [(frame: 5, text: "the answer")])"#;

fn tour() -> Document {
    Document::open(&Source::Replay(Origin::Bundled(TOUR)), &Access::Full).unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn start_in(folder: &Path) -> Start {
    Start { folder: Some(dunce::canonicalize(folder).unwrap()), ..patient(tour()) }.listing()
}

fn list_of(folder: &Path) -> Headless {
    let mut viewer = Headless::start(start_in(folder), 80, 24);
    // Summaries are asked for once a screen has shown which names are in view.
    viewer.screen();
    viewer
}

impl Headless {
    /// Clicks on the name or the button that has `words`, and never in the preview.
    fn pick(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        for (y, line) in (0..).zip(screen.lines()) {
            let names = line.split(['│', '┃']).next().unwrap();
            if let Some((before, _)) = names.split_once(words) {
                return self.click(before.chars().count() as u16, y);
            }
        }
        panic!("no {words:?} in\n{screen}");
    }
}

fn open_name(viewer: &mut Headless) -> String {
    viewer.when_idle().stage().open_document().provenance().name().into()
}

#[test]
fn it_has_the_course_then_things_to_do_then_ones_files_then_the_examples() {
    let folder = folder_with(&[("try10.ron", BASE), ("Zed.ron", BASE), ("try2.ron", BASE)]);
    let screen = Headless::start(start_in(folder.path()), 120, 70).screen();
    let order = [
        "The course",
        "Things to do",
        "► try2.ron",
        "try10.ron",
        "Zed.ron",
        "Examples: ",
        "Maps for",
    ];
    let names: Vec<_> = screen.lines().map(|line| line.split(['│', '┃']).next().unwrap()).collect();
    let rows = order.map(|words| names.iter().position(|name| name.contains(words)).expect(words));
    assert!(rows.is_sorted(), "{screen}");
    list_of(folder.path()).shows("The course").shows("New shot").shows("Zed.ron").shows("damage");
}

#[test]
fn from_the_tour_it_opens_on_the_first_puzzle_and_two_clicks_unfold_the_rest() {
    let mut viewer = Headless::start(patient(tour()), 80, 24);
    viewer.keys("o").shows("►  1. A first sheep").lacks("Through the wall");
    viewer.pick("puzzles…").pick("puzzles…").shows("Through the wall").shows("►  5. ");
    viewer.pick("The pebble").pick("The pebble");
    assert_eq!(open_name(&mut viewer), "learn-02-pebble");
}

#[test]
fn the_folded_course_follows_what_has_been_solved() {
    let mut library = Library::new(None, Access::Full);
    library.look_at(tour().provenance());
    assert!(library.note_solved(|name| name < "learn-08"));
    let shown: Vec<_> = library.entries()[..5].iter().map(|entry| &entry.item).collect();
    let ticks: Vec<_> = shown.iter().map(|item| library.is_solved(item)).collect();
    assert_eq!(ticks, [true, true, false, false, false]);
    assert_eq!(shown[4], &Item::WholeCourse);
    assert!(library.item().unwrap().bundled_name().unwrap().starts_with("learn-08"));
}

#[test]
fn solved_puzzles_are_ticked_in_the_course_and_in_a_folder() {
    let folder = folder_with(&[("homework.ron", PUZZLE)]);
    let replay = Loaded::from_text(PUZZLE, folder.path(), &Access::Full).unwrap().replay;
    let progress = ProgressFile::in_folder(&folder.path().join(".state"));
    for key in ["learn-01-first-sheep", &Puzzle::of(&replay).unwrap().key()] {
        let news = Achievement::Solved { key: key.into(), tries: 1, saw_the_answer: false };
        progress.update(|record| record.note(&news, std::time::SystemTime::now())).unwrap();
    }
    let start = Start { progress: Some(progress), ..start_in(folder.path()) };
    let screen = Headless::start(start, 80, 24).when_idle().shows("The course: 1 of").screen();
    let ticked: Vec<_> = screen.lines().filter(|line| line.contains("✓ solved")).collect();
    assert_eq!(ticked.len(), 2, "{screen}");
    assert!(ticked[0].contains("A first sheep") && ticked[1].contains("homework.ron"), "{screen}");
}

#[test]
fn a_puzzle_looks_the_same_whatever_its_answer() {
    let other = PUZZLE
        .replace("Skunk", "Sheep")
        .replace("Right", "Left")
        .replace("36", "300")
        .replace("the answer", "another");
    let folder = folder_with(&[("p.ron", PUZZLE)]);
    let first =
        list_of(folder.path()).shows("Gas the worm").lacks("the answer").lacks("a hint").screen();
    std::fs::write(folder.path().join("p.ron"), other).unwrap();
    assert_eq!(list_of(folder.path()).screen(), first);
}

#[test]
fn the_mouse_alone_goes_through_folders_and_down_the_list() {
    let folder = folder_with(&[("shots/inner.ron", BASE), ("top.ron", BASE)]);
    let mut viewer = list_of(folder.path());
    viewer.pick("shots/").shows("inner.ron").pick("shots/").shows("► inner.ron").lacks("top.ron");
    viewer.pick("Folder up").shows("► shots/");
    viewer.mouse(Gesture::Wheel { up: true }, 5, 5).shows("► top.ron");
    viewer.click(38, 22).shows("► wall").click(38, 0).shows("The course");
    viewer.pick("top.ron").click(60, 15);
    assert_eq!(open_name(&mut viewer), "top.ron");
}

#[test]
fn a_file_that_is_added_or_mended_shows_without_a_key() {
    let folder = folder_with(&[("mine.ron", "(")]);
    let mut viewer = list_of(folder.path());
    viewer.shows("broken").shows("1 | (");
    // A folder's time of change is only as fine as the system's clock.
    std::thread::sleep(std::time::Duration::from_millis(30));
    std::fs::write(folder.path().join("mine.ron"), BASE).unwrap();
    std::fs::write(folder.path().join("added.ron"), BASE).unwrap();
    viewer.keys("kj").wait(1100).shows("added.ron").shows("► mine.ron").lacks("broken");
}

#[test]
fn a_replay_of_the_games_that_holds_no_map_is_marked() {
    let folder = folder_with(&[]);
    let quick_game = b"WA\x14\0\x04\0\0\0\xFF\xFF\xFF\xFF";
    std::fs::write(folder.path().join("quick.WAgame"), quick_game).unwrap();
    list_of(folder.path()).shows("no map").shows("land.dat");
}

#[test]
fn the_next_replay_is_the_next_of_its_kind() {
    let folder = folder_with(&[("a.ron", BASE), ("b.ron", BASE), ("map.txt", ".\n#")]);
    let mut viewer = list_of(folder.path());
    assert_eq!(open_name(viewer.keys("\n").key(Key::Ctrl('n'))), "b.ron");
    viewer.key(Key::Ctrl('n')).says("last replay");
    assert_eq!(open_name(viewer.key(Key::Ctrl('p'))), "a.ron");
    viewer.keys("\x1b:play-all\n");
    for _ in 0..30 {
        viewer.wait(500);
    }
    assert_eq!(open_name(&mut viewer), "b.ron");

    let mut viewer = Headless::start(patient(tour()), 80, 24);
    assert_eq!(open_name(viewer.key(Key::Ctrl('n'))), "mole-reversal");
    assert_eq!(open_name(viewer.key(Key::Ctrl('p'))), TOUR);
}

#[test]
fn the_filter_finds_folded_puzzles_by_either_name() {
    let folder = folder_with(&[("mine.ron", BASE)]);
    let mut viewer = list_of(folder.path());
    viewer.keys("/LEARN-13\n").shows("► 13. Through the wall").lacks("mine.ron");
    viewer.keys("\x1b/zzz\n").shows("No name has that").pick("Show them all").shows("Things to do");
}

#[test]
fn a_guest_sees_neither_the_folders_name_nor_a_way_out_of_it() {
    let folder = folder_with(&[("private/broken.ron", "Replay(version: 1, map: SECRET")]);
    let served = folder.path().join("private");
    let access = Access::read_only_in(&served).unwrap();
    let mut viewer = Headless::start(Start { access, ..start_in(&served) }, 100, 24);
    viewer.shows("Served here").shows("broken.ron:1");
    viewer.lacks("private").lacks("SECRET").lacks("../").lacks("Folder up");
}

#[test]
fn no_size_of_window_is_too_small() {
    let folder = folder_with(&[("羊.ron", BASE)]);
    for (columns, rows) in [(1, 1), (2, 3), (5, 2), (12, 30), (40, 4), (72, 1), (72, 6)] {
        let mut viewer = Headless::start(start_in(folder.path()), columns, rows);
        viewer.key(Key::End).screen();
        assert_eq!(viewer.key(Key::Home).screen().lines().count(), usize::from(rows));
    }
}

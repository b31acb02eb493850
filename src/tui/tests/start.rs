//! The start screen, and the list of recent files behind it.

use super::files::Desk;
use super::{Headless, base, patient};
use crate::document::Document;
use crate::file::Access;
use crate::replay::Source;
use crate::tui::keys::input::Key;
use crate::tui::{RecentFile, Start};

fn remembering(desk: &Desk, source: Source) -> Start {
    let recent = Some(RecentFile::in_folder(&desk.path("state")));
    Start { recent, ..patient(Document::open(&source, &Access::Full).unwrap()) }
}

fn open(desk: &Desk, name: &str) -> Headless {
    desk.start(remembering(desk, Source::of_file(&desk.path(name))))
}

fn come_back(desk: &Desk, columns: u16, rows: u16) -> Headless {
    let start = remembering(desk, Source::bundled("tour".as_ref()).unwrap());
    Headless::start(start.at_the_start_screen(), columns, rows)
}

#[test]
fn it_continues_where_one_left_off_and_lists_files_from_any_folder() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("league")).unwrap();
    desk.write("gone.ron", &desk.read("mine.ron"));
    drop(open(&desk, "gone.ron"));
    std::fs::remove_file(desk.path("gone.ron")).unwrap();
    let mut viewer = open(&desk, "mine.ron");
    viewer.keys(&format!(":save-as {}\n", desk.path("league/final.ron").display())).when_idle();
    viewer.keys("g12\n");
    drop(viewer);

    let mut viewer = come_back(&desk, 80, 24);
    viewer.shows("► Continue    final.ron").shows("in league").shows("mine.ron").lacks("gone.ron");
    viewer.key(Key::Esc).shows("Recent files");
    viewer.keys("\n").when_idle().shows("frame 12/").wait(100).shows("frame 12/");
    viewer.key(Key::Esc).click_words("mine.ron").when_idle().shows("frame 0/");
    viewer.key(Key::Esc).shows("► Continue    mine.ron");
}

#[test]
fn each_thing_to_do_is_one_click_away_at_any_size() {
    let desk = Desk::new();
    let ways = [
        ("The course", "A first sheep"),
        ("New shot", "REC"),
        ("The tour", "A tour of"),
        ("Open", "Things to do"),
    ];
    for ((label, leads_to), (columns, rows)) in
        ways.into_iter().zip([(80, 24), (50, 14), (100, 37), (72, 20)])
    {
        come_back(&desk, columns, rows)
            .lacks("Continue")
            .click_words(label)
            .when_idle()
            .shows(leads_to);
    }
    for (columns, rows) in [(0, 0), (1, 1), (30, 4), (55, 40), (130, 21)] {
        come_back(&desk, columns, rows).keys("\t").screen();
    }
}

#[test]
fn a_viewer_that_remembers_nothing_has_no_start_screen() {
    base().keys(":start\n").lacks("Recent files").shows("has no start screen");
}

#[test]
fn the_replay_behind_it_is_not_offered_for_saving() {
    for key in ["s", "A"] {
        come_back(&Desk::new(), 80, 24).keys(key).says("nothing to save").lacks("Save as");
    }
}

#[test]
fn a_drill_leads_back_to_the_start_screen() {
    let desk = Desk::new();
    let mut viewer = come_back(&desk, 80, 24);
    viewer.click_words("A drill").shows("Choose a drill").key(Key::Esc).shows("Recent files");

    let command = Some(crate::tui::keys::Always::Drill(None).into());
    let start = Start { command, ..remembering(&desk, Source::bundled("tour".as_ref()).unwrap()) };
    Headless::start(start, 80, 24).shows("Choose a drill").key(Key::Esc).shows("Recent files");
}

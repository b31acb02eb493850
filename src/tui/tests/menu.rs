//! The menu: what it lists, what it finds, and what it runs.

use insta::assert_snapshot;

use super::{base, record, watch};
use crate::file::Access;
use crate::tui::keys::SECTIONS;
use crate::tui::{Headless, Start};

#[test]
fn everyday_words_find_their_entries() {
    for (words, title) in [
        ("gif", "► Save a GIF"),
        ("screenshot", "► Save this frame as a picture"),
        ("slow", "Slow motion"),
        ("exit", "► Quit"),
        ("best shot", "► Find the best shot"),
        ("go to the end", "► Go to the end"),
        ("clipboard", "► Save a copy"),
        ("font", "► Change the look"),
    ] {
        base().keys(":").keys(words).shows(title);
    }
    assert!(watch("tour").keys(":go to the end\n").stage().playback.is_at_the_end());
}

#[test]
fn the_menu_while_aiming() {
    let mut viewer = record();
    let screen = viewer.keys("2:").screen();
    let inside = screen.lines().filter(|line| line.starts_with(['╭', '│', '╰']));
    assert_snapshot!(inside.collect::<Vec<_>>().join("\n"));
}

#[test]
fn in_every_mode_it_opens_with_about_twenty_things_on_one_page() {
    for opening in ["", "R", "Ra6", "R\x1bTx\n", "P", "e", "V", "W", "Y", ":course\n", ":drill\n"] {
        let mut viewer = base();
        viewer
            .keys(opening)
            .when_idle()
            .keys(":")
            .shows("Something else")
            .shows("Quit")
            .lacks("more…");
        let mut rows = std::collections::BTreeSet::new();
        for _ in 0..30 {
            let screen = viewer.keys("↓").screen();
            let selected = screen.split("► ").nth(1).unwrap();
            rows.insert(selected.chars().take(28).collect::<String>());
        }
        assert!((8..=28).contains(&rows.len()), "{} after {opening:?}", rows.len());
    }
}

#[test]
fn it_leaves_out_what_cannot_act_now() {
    let mut viewer = record();
    viewer.keys(":").shows("New shot").lacks("Try again").lacks("Undo").lacks("Find the best shot");
    viewer.lacks("More cows").keys("\x1b6:").shows("More cows");
    viewer.keys("\x1b4 ").wait(20_000).keys(":").shows("Try again").shows("Bksp");
    viewer.keys("rope").lacks("Throw it from a rope");
    let visitor = Start { access: Access::ReadOnly(None), ..super::new_try() };
    Headless::start(visitor, 80, 24).keys(":gif").shows("Nothing matches");
    watch("tour")
        .keys(":course\n")
        .when_idle()
        .keys(":copy\x1b:another name\n")
        .lacks("Under another name");
}

#[test]
fn a_row_is_chosen_by_the_arrows_or_by_a_click() {
    watch("tour")
        .keys(":↓")
        .shows("► Try again")
        .keys("→")
        .shows("► Save  ")
        .keys("←\n")
        .shows("REC");
    watch("tour").keys(":").click_words("Save a GIF").shows("Export to: ");
    watch("tour").keys(":\n").lacks("Save a GIF").lacks("Export to: ");
}

#[test]
fn the_mouse_alone_reaches_what_is_not_on_the_first_page() {
    let mut viewer = watch("tour");
    viewer.keys(":").lacks("Go to the end").click_words("Everything else").wait(500);
    assert!(viewer.click_words("Go to the end").stage().playback.is_at_the_end());
}

#[test]
fn the_help_leads_to_the_menu_of_the_mode_beneath_it() {
    record().keys("?").click_words("Menu :").shows("Face the other way");
}

#[test]
fn twins_share_an_entry() {
    let mut viewer = base();
    viewer.keys(":").lacks("another name").click_words("Save a copy").shows("To the clipboard");
    viewer.shows("With its map inside").keys("\n").shows("Save as: ").keys("\x1b");
    viewer.keys(":look\n").click_words("Bare dots");
    assert!(viewer.stage().settings.is_plain);
}

#[test]
fn only_a_whole_name_comes_before_what_the_search_finds() {
    base().keys(":ne").shows("► New shot").keys("xt").shows("► Next replay");
    assert_eq!(base().keys(":title Save a GIF\n").stage().replay().title, "Save a GIF");
    assert_eq!(base().keys(":tit x\n").shows("Nothing here matches").stage().replay().title, "t");
}

#[test]
fn no_section_has_twins_in_the_menu() {
    for section in SECTIONS.iter() {
        let items = section.entries.iter().flat_map(|entry| &entry.menu);
        let mut titles: Vec<_> = items.map(|item| item.title).collect();
        titles.sort_unstable();
        assert!(titles.windows(2).all(|pair| pair[0] != pair[1]), "{}", section.title);
    }
}

#[test]
fn help_wraps_what_is_too_long_for_its_column() {
    watch("probes").keys(":try\n?").shows("place or remove a worm").lacks("…");
}

//! The menu: what it lists, what it finds, and what it runs.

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
    ] {
        base().keys(":").keys(words).shows(title);
    }
    assert_eq!(watch("tour").keys(":go to the end\n").frame(), 1819);
}

#[test]
fn it_starts_with_what_is_useful_and_leaves_out_what_cannot_run() {
    let mut viewer = record();
    viewer.keys(":").shows("New shot").lacks("Try again").lacks("Undo").lacks("Find the best shot");
    viewer.keys("\x1b p:").shows("1 Try again").shows("Bksp");
    let visitor = Start { access: Access::ReadOnly(None), ..super::new_try() };
    Headless::start(visitor, 80, 24).keys(":gif").shows("Nothing matches");
}

#[test]
fn a_row_is_chosen_by_its_digit_by_the_arrows_or_by_a_click() {
    watch("tour").keys(":3").shows("Export to: ").shows(".gif");
    watch("tour").keys(":↓↓↓\n").shows("Export to: ");
    watch("tour").keys(":").click_words("Save a GIF").shows("Export to: ");
    watch("tour").keys(":\n").lacks("Save a GIF").lacks("Export to: ");
}

#[test]
fn a_name_or_its_start_runs_at_once_whatever_else_matches() {
    assert_eq!(watch("tour").keys(":la\n").frame(), 1819);
    assert_eq!(base().keys(":title Save a GIF\n").stage().replay().title, "Save a GIF");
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

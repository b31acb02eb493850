use insta::assert_snapshot;
use ratatui::layout::Rect as Area;

use super::{Headless, record, watch};
use crate::replay::tests::bundled;
use crate::replay::{Mark, Replay};
use crate::sim::Side;
use crate::tui::keys::{self, Context};

#[test]
fn the_tours_reversal() {
    assert_snapshot!(
        Headless::new(bundled("tour"), 200, 50).keys("g240\ng340\n").when_idle().screen()
    );
}

#[test]
fn why_a_sheep_walked_off_a_cliff() {
    assert_snapshot!(watch("roof-pixel").keys("wg287\n").screen());
}

#[test]
fn recording_at_the_moment_to_press() {
    assert_snapshot!(record().keys("2 pn").screen());
}

#[test]
fn a_narrow_window_in_ascii() {
    let screen = Headless::new(bundled("skunk-reversal"), 60, 16).keys("GGg140\n").screen();
    assert!(screen.is_ascii());
    assert_snapshot!(screen);
}

#[test]
fn the_help_is_one_page_with_the_modes_keys_and_the_legend() {
    for (keys, context) in [("R", Context::Record), ("P", Context::Pencil), ("e", Context::Inputs)]
    {
        let mut viewer = watch("tour");
        viewer.keys(keys).keys("?").shows("a blast; a drowning").shows("the try before");
        for entry in keys::entries(&[context]).filter(|entry| entry.keys().next().is_some()) {
            for line in textwrap::wrap(entry.rows[0].help, 30) {
                viewer.shows(&line);
            }
        }
    }
}

#[test]
fn the_tours_ruler_names_its_chapters_even_at_80_columns() {
    Headless::new(bundled("tour"), 120, 30).shows("Old woman").shows("Sally Army");
    let screen = Headless::new(bundled("tour"), 80, 24).screen();
    let ruler = screen.lines().find(|line| line.contains("frame 0/")).unwrap();
    assert!(["Skunk", "Mole", "Old", "Cows"].iter().all(|name| ruler.contains(name)), "{ruler}");
}

#[test]
fn the_lanes_never_hide_harm_to_ones_own_side() {
    let mut replay = bundled("tour");
    replay.worms[0].side = Side::Friend;
    let mut viewer = Headless::new(replay, 80, 24);
    let screen = viewer.keys("g70\n").when_idle().screen();
    let lane = |name: &str| screen.lines().rfind(|line| line.starts_with(name)).unwrap();
    assert!(lane(" Events").contains("100 to us"), "{screen}");
    assert!(lane(" Space").contains('✗') && lane(" Space").contains("to us"), "{screen}");
}

#[test]
fn escape_codes_in_a_title_or_a_mark_are_shown_as_text() {
    let replay = Replay {
        title: "\x1b]0;x\x07".into(),
        marks: vec![Mark { frame: 0, text: "\u{9b}2J\n".into() }].into(),
        ..bundled("tour")
    };
    let mut viewer = Headless::new(replay, 80, 24);
    viewer.shows(r"\x1b]0;x\x07").shows(r"\x9b2J\n").keys("T").shows(r"Title: \x1b]0;x\x07");
}

#[test]
fn every_window_size_is_filled_in_any_state_and_keeps_the_frame_in_view() {
    let small = [0, 1, 2, 3, 11, 30, 33]
        .into_iter()
        .flat_map(|columns| [0, 1, 2, 3, 6, 9, 11, 15, 18].map(|rows| (columns, rows)));
    let sizes: Vec<_> =
        small.chain([(1000, 1), (1, 500), (56, 12), (72, 4), (140, 9), (300, 100)]).collect();
    for keys in [
        "g330\nw",
        "g330\n0",
        "e",
        "R2 pa",
        "P",
        "g",
        "mx\nq",
        "?",
        "oj",
        ":",
        ":keep b\n:ghost\nV}}",
        ":plan old\n",
        "R",
        "o/",
    ] {
        let mut viewer = watch("tour");
        viewer.keys(keys).when_idle();
        for &(columns, rows) in &sizes {
            viewer.viewer.resize(Area::new(0, 0, columns, rows));
            let screen = viewer.screen();
            assert_eq!(viewer.buffer.area, Area::new(0, 0, columns, rows));
            let is_page = keys.starts_with(['?', 'o']) || keys == ":";
            let has_room = columns >= 30 && rows >= 9;
            assert!(
                is_page || !has_room || screen.contains("frame "),
                "{keys:?} at {columns}x{rows}:\n{screen}"
            );
        }
    }
}

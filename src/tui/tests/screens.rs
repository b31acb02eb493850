use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::layout::Rect as Area;

use super::{Headless, record, watch};
use crate::replay::tests::bundled;
use crate::replay::{Mark, Replay};
use crate::sim::tests::seeded;
use crate::tui::input::{Gesture, Key, UserInput};
use crate::tui::keys::SECTIONS;
use crate::tui::view::help_pages;

#[test]
fn the_tours_reversal() {
    let screen = watch("tour").keys("g240\ng340\n").screen();
    assert!(
        include_str!("../../../README.md").replace('\r', "").contains(&screen),
        "the README's picture should be:\n{screen}"
    );
    assert_snapshot!(Headless::new(bundled("tour"), 200, 50).keys("g240\ng340\n").screen());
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
fn the_list_of_replays() {
    let mut viewer = watch("tour");
    viewer.app.disk.access = crate::file::Access::ReadOnly(None);
    assert_snapshot!(viewer.keys("ojjjjjj").when_idle().screen());
}

#[test]
fn a_narrow_window_in_ascii() {
    let screen = Headless::new(bundled("skunk-reversal"), 60, 16).keys("GGg140\n").screen();
    assert!(screen.is_ascii());
    assert_snapshot!(screen);
}

#[test]
fn the_help_shows_every_key_whole_at_80_by_24() {
    let mut viewer = watch("tour");
    let pages: String = (0..help_pages(viewer.app.layout.page()))
        .map(|page| viewer.keys(if page == 0 { "?" } else { " " }).screen())
        .collect();
    for binding in SECTIONS.iter().flat_map(|section| section.bindings) {
        assert!(
            pages
                .lines()
                .any(|line| line.contains(&binding.label()) && line.contains(binding.help)),
            "{}",
            binding.help
        );
    }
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
fn no_window_size_panics_in_any_state() {
    let small = (0..34).flat_map(|columns| (0..20).map(move |rows| (columns, rows)));
    let sizes: Vec<_> =
        small.chain([(1000, 1), (1, 500), (56, 12), (72, 4), (140, 9), (1000, 500)]).collect();
    for keys in ["g330\nw", "g330\n0", "e", "R2 pa", "P", "g", "mx\nq", "?", "oj"] {
        let mut viewer = watch("tour");
        viewer.keys(keys).when_idle();
        for &(columns, rows) in &sizes {
            viewer.app.resize(Area::new(0, 0, columns, rows));
            assert!(viewer.screen().lines().count() <= rows.into());
        }
    }
}

fn any_user_input() -> impl Strategy<Value = UserInput> {
    let bound = SECTIONS
        .iter()
        .flat_map(|section| section.bindings)
        .flat_map(|binding| binding.keys)
        .map(|&(key, _)| key);
    let gestures = [
        Gesture::Press { secondary: false },
        Gesture::Press { secondary: true },
        Gesture::Drag,
        Gesture::Release,
        Gesture::Wheel { up: true },
        Gesture::Wheel { up: false },
    ];
    prop_oneof![
        5 => prop::sample::select(bound.chain([Key::Char('羊'), Key::Char('%')]).collect::<Vec<_>>()).prop_map(UserInput::Key),
        1 => (prop::sample::select(gestures.to_vec()), 0..90_u16, 0..28_u16).prop_map(|(gesture, x, y)| UserInput::Mouse(gesture, (x, y).into())),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_run_of_keys_and_clicks_panics(
        steps in prop::collection::vec((any_user_input(), prop::option::weighted(0.3, 0..2000_u64)), 0..150),
        (columns, rows) in prop_oneof![3 => Just((80, 24)), 1 => (0..90_u16, 0..28_u16)],
    ) {
        let mut viewer = Headless::new(bundled("skunk-reversal"), columns, rows);
        // So that nothing is saved.
        viewer.app.disk.access = crate::file::Access::ReadOnly(None);
        for (input, wait) in steps {
            viewer.input(input);
            if let Some(milliseconds) = wait {
                viewer.wait(milliseconds).picture();
            }
            prop_assert!(viewer.inputs().is_sorted_by_key(|input| input.frame));
        }
    }
}

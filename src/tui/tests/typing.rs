//! Prompts, the command line, pastes, and keys that do nothing.

use super::{base, record, watch};
use crate::sim::{Point, Rules};
use crate::tui::keys::input::Key;
use crate::tui::keys::{self, Context};

#[test]
fn a_paste_is_one_line_in_a_prompt_and_never_keys() {
    let mut viewer = base();
    viewer.keys("m").paste("It turns.\r\nquite a bend\n").keys("\n");
    assert_eq!(viewer.stage().replay().marks[0].text, "It turns. quite a bend");
    for opening in ["", "e", "R", "P", "V", "?", "o", "q"] {
        let edition = viewer.keys(opening).stage().document().edition();
        viewer.paste("ddsyqn \n").says("Pasted text goes only into a prompt");
        assert!(
            viewer.stage().document().edition() == edition
                && viewer.viewer.take_request().is_none()
        );
        viewer.keys("\x1b");
    }
}

#[test]
fn a_line_has_a_limit_and_says_when_text_was_left_out() {
    let mut viewer = base();
    viewer
        .keys("T")
        .key(Key::Ctrl('u'))
        .paste(&"羊".repeat(60_000))
        .shows("the rest was left out")
        .keys("x\n");
    assert_eq!(viewer.stage().replay().title, "羊".repeat(4096));
}

#[test]
fn a_prompt_edits_words_and_whole_graphemes_and_has_the_cursor_at_its_caret() {
    let mut viewer = base();
    viewer
        .keys("ev1 2")
        .key(Key::AltBackspace)
        .shows("Drop velocity: 1")
        .lacks(": 1 2")
        .keys("\x1b\x1b");
    assert_eq!(viewer.input_frames(), [0, 31, 200, 260]);

    viewer.keys("T").key(Key::Ctrl('u')).keys("羊ae\u{301}←X");
    let caret = viewer.draw().caret.unwrap();
    assert_eq!((caret.x, caret.y), (" Title: ".len() as u16 + 4, viewer.viewer.layout().caption.y));
    assert_eq!(viewer.keys("\n").stage().replay().title, "羊aXe\u{301}");
}

#[test]
fn a_key_that_does_nothing_says_so() {
    watch("tour")
        .keys("й")
        .shows("й does nothing here. Is the keyboard on another layout?")
        .keys("B")
        .shows("Is Caps Lock on?")
        .key(Key::Alt('x'))
        .shows("Alt-x does nothing here")
        .keys("←")
        .shows("This is the first frame.")
        .keys("\x1b")
        .shows("nothing to go back to")
        .keys("o#")
        .shows("# does nothing here");
}

#[test]
fn the_menu_completes_explains_recalls_and_keeps_a_slip() {
    let mut viewer = record();
    viewer
        .keys(":ru")
        .shows("rules article|revised")
        .shows("set the rules")
        .keys("\tr\t\n")
        .shows("Revised rules");
    viewer
        .keys(":seed 41\n:worm 60,199\n:worm 61,195 30\n:aim 100,199\n")
        .keys(":numbers\n:aim 100,199\n")
        .shows("at 100, 199");
    let replay = viewer.stage().replay();
    assert_eq!((replay.rules, replay.seed), (Rules::Revised, 41));
    assert_eq!(
        Vec::from_iter(replay.worms.iter().map(|it| (it.at(), it.hp))),
        [(Point::new(60, 199), 30)]
    );

    viewer
        .keys(":↑")
        .shows(":aim 100,199")
        .keys("0\n")
        .shows("is off the map")
        .shows(":aim 100,1990");
    viewer
        .keys("\x1b:sede 1\n")
        .shows("Did you mean `seed`?")
        .keys("\x1b:size 3\n")
        .shows("only with the pencil");
}

/// The compiler sees to it that there is a handler. This checks that its owner is the one in charge.
#[test]
fn every_command_that_is_in_force_reaches_its_handler() {
    let openings = [
        "",
        "R",
        "Ra",
        "P",
        "e",
        "V",
        "W",
        "Y",
        ":plan cow\n",
        "o",
        "?",
        ":",
        "g",
        ":drill timing\n",
    ];
    for opening in openings {
        let contexts = base().keys(opening).viewer.contexts();
        let own = keys::entries(&contexts)
            .filter(|it| opening.is_empty() || !Context::VIEWER.contains(&it.context));
        for entry in own.filter(|entry| entry.word() != Some("save")) {
            let keyed = entry.keys().map(|(_, command)| command.clone());
            if let Some(command) =
                keyed.chain(entry.menu.iter().map(|it| it.command.clone())).next()
            {
                let mut viewer = base();
                viewer.keys(opening).viewer.run_for_test(command.clone());
                let said = viewer.viewer.said();
                assert!(
                    !said.contains("does nothing here") && !said.contains("no list here"),
                    "{command:?}"
                );
            }
        }
    }
}

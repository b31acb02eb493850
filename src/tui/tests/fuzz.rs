//! Random keys, pastes, clicks and commands through every mode, with saving on, and after each step
//! the things that a user relies on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::files::Desk;
use super::{BASE, Headless};
use crate::document::{Change, Document};
use crate::file::Access;
use crate::replay::{Checksums, Run, Source, Take, Verdict, to_ron};
use crate::sim::tests::seeded;
use crate::tui::keys::input::{Gesture, Key, UserInput};
use crate::tui::keys::{self, SECTIONS};
use crate::tui::player::Item;

const COMMANDS: &[&str] = &[
    "keep a",
    "keep b",
    "take a",
    "take main",
    "take (auto 1)",
    "drop a",
    "drop main",
    "main",
    "rename c",
    "ghost",
    "shift 7",
    "shift -40",
    "seed 3",
    "rules revised",
    "target 60,199",
    "target 60,199 9",
    "aim 100,199",
    "plan cow",
    "hide",
    "copy",
    "mark pasted",
    "drill timing",
    "drill predict",
    "size 7x4",
];

#[derive(Clone, Debug)]
enum Step {
    Input(UserInput),
    Command(&'static str),
    Wait(u64),
}

fn any_step() -> impl Strategy<Value = Step> {
    let commands = SECTIONS.iter().flat_map(|section| section.commands);
    let bound = commands.flat_map(|command| command.keys()).map(|(key, _)| key);
    let odd = [
        Key::Char('羊'),
        Key::Char('%'),
        Key::Alt('q'),
        Key::Alt('d'),
        Key::AltBackspace,
        Key::Unknown,
    ];
    let editing =
        "ReePVsss u U m  ".chars().map(Key::Char).chain([Key::Enter, Key::Esc, Key::Home]);
    let gestures = vec![
        Gesture::Press { secondary: false },
        Gesture::Press { secondary: true },
        Gesture::Drag,
        Gesture::Drag,
        Gesture::Release,
        Gesture::Wheel { up: true },
        Gesture::Wheel { up: false },
    ];
    let key = |keys: Vec<Key>| {
        prop::sample::select(keys).prop_map(|key| Step::Input(UserInput::Key(key)))
    };
    let row = prop_oneof![0..26_u16, 20..22_u16];
    prop_oneof![
        8 => key(bound.chain(odd).collect()),
        6 => key(editing.collect()),
        1 => "[edqnsyR \n\x1b]{1,12}".prop_map(|text| Step::Input(UserInput::Paste(text))),
        3 => (prop::sample::select(gestures), 0..84_u16, row)
            .prop_map(|(gesture, x, y)| Step::Input(UserInput::Mouse(gesture, (x, y).into()))),
        2 => prop::sample::select(COMMANDS).prop_map(Step::Command),
        2 => (0..1500_u64).prop_map(Step::Wait),
    ]
}

fn text_of(document: &Document) -> String {
    let replay = document.to_save();
    to_ron(&replay, &Checksums::without_states(&replay), Path::new("take.ron")).unwrap()
}

fn text_as_opened(document: &Document) -> String {
    let mut undone = document.clone();
    while undone.undo().is_some() {}
    text_of(&undone)
}

struct Session {
    viewer: Headless,
    desk: Desk,
    /// The document's number, and its text as it was opened.
    opened: (u64, String),
    saves: usize,
    modes: BTreeSet<&'static str>,
}

impl Session {
    fn new() -> Self {
        let desk = Desk::new();
        desk.write("base.ron", BASE);
        let mut viewer = desk.open("base.ron");
        viewer.viewer.resize(ratatui::layout::Rect::new(0, 0, 80, 24));
        let opened = (viewer.player().edition().0, text_of(&viewer.player().document));
        Self { viewer, desk, opened, saves: 0, modes: BTreeSet::new() }
    }

    /// Random text mustn't name a file outside the desk, nor the list lead out of it.
    fn take(&mut self, step: &Step, screen: &str) {
        let viewer = &mut self.viewer;
        let typed = |label: &str| screen.lines().any(|line| line.starts_with(label));
        let is_in_list =
            viewer.viewer.layers.last().is_some_and(|layer| layer.page() == Some("list"));
        let is_on_folder = matches!(viewer.player().library.item(), Some(Item::Folder(_)));
        let is_at_home = viewer.player().document.provenance.file().is_some();
        match step {
            Step::Input(UserInput::Key(Key::Enter)) if typed(" Save as:") => {
                let name = self.desk.save_as("other.ron");
                viewer.key(Key::End).key(Key::Ctrl('u')).keys(&name);
            }
            Step::Input(UserInput::Key(Key::Enter)) if typed(" :") || typed(" Export to:") => {
                _ = viewer.key(Key::Esc)
            }
            Step::Input(UserInput::Key(Key::Backspace | Key::Arrow(_))) if is_in_list => {}
            Step::Input(_) if is_in_list && (is_on_folder || !is_at_home) => {
                _ = viewer.key(Key::Esc)
            }
            Step::Input(UserInput::Key(Key::Char(' '))) if screen.contains("Replace the file?") => {
                _ = viewer.keys("y")
            }
            Step::Input(input) => viewer.input(input.clone()),
            Step::Command(command) if viewer.viewer.layers.is_empty() => {
                viewer.keys(":").paste(command).keys("\n");
                if viewer.viewer.layers.last().is_some_and(|layer| layer.takes_text()) {
                    viewer.key(Key::Esc);
                }
            }
            Step::Command(_) => _ = viewer.key(Key::Esc),
            Step::Wait(milliseconds) => _ = viewer.wait(*milliseconds),
        }
    }

    fn step(&mut self, act: impl FnOnce(&mut Self, &str)) -> Result<(), String> {
        let screen = self.viewer.screen();
        let before = self.viewer.player().document.clone();
        self.viewer.viewer.player.notice = None;
        act(self, &screen);
        self.modes.insert(self.viewer.viewer.mode.name());

        let player = self.viewer.player();
        let said = player.notice.as_ref().map_or("", |notice| &notice.text).to_owned();
        if player.edition().0 != self.opened.0 {
            // It may be one that comes back from behind a drill, with its history.
            self.opened = (player.edition().0, text_as_opened(&player.document));
            let was_asked = ["Unsaved work", "Save as", "Replace the file?"]
                .iter()
                .any(|it| screen.contains(it));
            return require(!before.is_unsaved() || was_asked, "unsaved work was replaced unasked");
        }
        check_nothing_vanished(&before, &player.document, &said)?;

        require(
            text_as_opened(&player.document) == self.opened.1,
            "undoing everything gives another file",
        )?;

        let (first, last) = self.viewer.viewer.hints();
        let contexts = self.viewer.viewer.contexts();
        let is_in_force =
            |hint: &keys::Hint| keys::commands(&contexts).any(|it| it.action == hint.0);
        require(
            first.iter().chain(&last).all(is_in_force),
            "a hint names an action that isn't in force",
        )?;

        match player.document.provenance.destination().filter(|_| said.starts_with("Saved")) {
            Some(path) => self.check_saved(path.to_owned()),
            None => Ok(()),
        }
    }

    fn check_saved(&mut self, path: PathBuf) -> Result<(), String> {
        self.saves += 1;
        let player = self.viewer.player();
        let loaded = Source::of_file(&path).load(&Access::Full).map_err(|error| error.summary())?;
        let verdict = loaded.checksums.ok_or("no checksums")?.verify(&loaded.replay);
        require(matches!(verdict, Verdict::Same { .. }), "what was saved doesn't verify")?;
        if player.is_forked() || player.document.is_automatic(player.document.shown_take()) {
            return Ok(());
        }
        let replay =
            loaded.replay.with_take(&player.replay().take).map_err(|error| error.summary())?;
        let mut run = Run::start(&replay, &mut Vec::new());
        run.advance_to(&replay.inputs, player.world().frame());
        require(
            run.world.hash() == player.world().hash(),
            "what was saved doesn't play as the screen did",
        )
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check_nothing_vanished(before: &Document, after: &Document, said: &str) -> Result<(), String> {
    let size = |take: &Take| [take.inputs.len(), take.marks.len()];
    let total = |document: &Document| {
        document
            .to_save()
            .all_takes()
            .map(|it| size(&it))
            .fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]])
    };
    let has_shrunk = total(before).iter().zip(total(after)).any(|(before, after)| after < *before);
    let announcements = ["gave way", "Deleted", "Removed the mark", "Undid", "Redid"];
    require(
        !has_shrunk || announcements.iter().any(|it| said.contains(it)),
        "an input or a mark vanished unannounced",
    )?;
    let is_kept = after.takes().iter().any(|take| take.inputs == before.shown_take().inputs);
    require(is_kept || !said.contains("gave way"), "a try was recorded over and not kept")
}

#[test]
fn no_run_of_keys_pastes_and_clicks_loses_work() {
    let mut runner = TestRunner::new(seeded(1));
    let (mut saves, mut modes) = (0, BTreeSet::new());
    for _ in 0..80 {
        let steps = prop::collection::vec(any_step(), 100).new_tree(&mut runner).unwrap().current();
        let mut session = Session::new();
        for (index, step) in steps.iter().enumerate() {
            if let Err(broken) = session.step(|session, screen| session.take(step, screen)) {
                panic!("{broken}, after {:?}\n{}", &steps[..=index], session.viewer.screen());
            }
        }
        saves += session.saves;
        modes.extend(session.modes);
    }
    assert!(saves >= 10, "only {saves} saves");
    assert_eq!(
        Vec::from_iter(modes),
        ["drill", "inputs", "pencil", "plan", "record", "takes", "watch"]
    );
}

#[test]
fn each_check_catches_its_planted_fault() {
    let planted = |fault: fn(&mut Session, &str)| Session::new().step(fault).unwrap_err();
    let silent_deletion =
        planted(|it, _| _ = it.viewer.viewer.player.document.apply(Change::Remove(1)));
    assert!(silent_deletion.contains("vanished unannounced"));

    let forgetful_undo = planted(|it, _| {
        it.viewer.viewer.player.document.limits.undo_bytes = 1;
        it.viewer.keys("Ta\nTb\n");
    });
    assert!(forgetful_undo.contains("undoing everything"));

    let wrong_save = planted(|it, _| {
        let saved = it.desk.save_as("other.ron");
        it.viewer.keys("A").keys(&saved);
        it.desk.write("other.ron", &it.desk.read("other.ron").replace("seed: 7", "seed: 8"));
    });
    assert!(wrong_save.contains("doesn't verify"));
}

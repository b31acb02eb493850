//! Random keys, pastes, clicks and commands through every mode, with saving on. The seed also decides
//! when each job ends. After each step come the checks of what a user relies on.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use ratatui::layout::Rect as Area;

use super::files::Desk;
use super::owed::Owed;
use super::promises::press_a_buttons_key;
use super::{BASE, Headless};
use crate::document::{Change, Document, DocumentLimits, Edition};
use crate::file::Access;
use crate::job::{Waiting, Workers};
use crate::replay::{ChecksumResult, Checksums, Loaded, Replay, Run, Source, to_ron};
use crate::sim::Luck;
use crate::sim::tests::seeded;
use crate::tui::Start;
use crate::tui::keys::input::{Gesture, Key, UserInput};
use crate::tui::keys::{Entry, SECTIONS};
use crate::tui::layers::library::Item;
use crate::tui::stage::{Answers, DocumentId, Focus, HAS_STALE_KEYS, Seen, Settings, Stage};
use crate::tui::viewer::Request;

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "keep a", "keep b", "take a", "take main", "take try 1", "drop a", "drop main", "main",
    "rename c", "ghost", "shift 7", "shift -40", "seed 3", "rules revised", "worm 60,199",
    "worm 60,199 9", "aim 100,199", "plan cow", "hide", "copy", "mark pasted", "drill timing",
    "drill predict", "size 7x4", "try", "retry", "worm", "worm 90,199 me", "goal Hit it", "puzzle",
    "no-goal",
];

#[derive(Clone, Debug)]
enum Step {
    Input(UserInput),
    Command(&'static str),
    /// The key of one of the buttons on show, counting round them.
    Button(usize),
    Wait(u64),
    /// One of the jobs that are running ends, counting round them.
    Finish(usize),
    /// Every job ends, and the screen is compared with one from fresh answers.
    Settle,
}

fn any_step() -> impl Strategy<Value = Step> {
    let entries = SECTIONS.iter().flat_map(|section| &section.entries);
    let bound = entries.flat_map(Entry::keys).map(|(key, _)| *key);
    let odd = [Key::Char('羊'), Key::Char('%'), Key::Alt('q'), Key::Unknown];
    let editing =
        "ReePVsss u U m  ".chars().map(Key::Char).chain([Key::Enter, Key::Esc, Key::Home]);
    let gestures = vec![
        Gesture::Press { secondary: false },
        Gesture::Press { secondary: true },
        Gesture::Drag,
        Gesture::Drag,
        Gesture::Release,
        Gesture::Hover,
        Gesture::Wheel { up: true },
        Gesture::Wheel { up: false },
    ];
    let key = |keys: Vec<Key>| {
        prop::sample::select(keys).prop_map(|key| Step::Input(UserInput::Key(key)))
    };
    let row = prop_oneof![0..26_u16, 20..24_u16];
    prop_oneof![
        24 => key(bound.chain(odd).collect()),
        18 => key(editing.collect()),
        3 => "[edqnsyR \n\x1b]{1,12}".prop_map(|text| Step::Input(UserInput::Paste(text))),
        9 => (prop::sample::select(gestures), 0..84_u16, row)
            .prop_map(|(gesture, x, y)| Step::Input(UserInput::Mouse(gesture, (x, y).into()))),
        6 => prop::sample::select(COMMANDS).prop_map(Step::Command),
        6 => (0..6_usize).prop_map(Step::Button),
        6 => (0..1500_u64).prop_map(Step::Wait),
        12 => (0..8_usize).prop_map(Step::Finish),
        2 => Just(Step::Settle),
    ]
}

/// The file with every edit undone. Tries and kept takes are outside the history, and so left out.
fn text_as_opened(document: &Document) -> String {
    let mut undone = document.clone();
    while undone.undo().is_some() {}
    let replay = Replay { tries: Vec::new(), ..undone.to_save() };
    to_ron(&replay, &Checksums::without_states(&replay), Path::new("take.ron")).unwrap()
}

fn opened(viewer: &Headless) -> (DocumentId, String) {
    (viewer.stage().open_id(), text_as_opened(viewer.stage().open_document()))
}

/// What a refused command must leave as it was.
#[derive(PartialEq)]
struct State {
    edition: Edition,
    mode: &'static str,
    position: Seen,
    revision: u64,
    focus: Focus,
    settings: Settings,
    hides_future: bool,
}

impl State {
    fn of(viewer: &Headless) -> Self {
        let stage = viewer.stage();
        Self {
            edition: stage.document().edition(),
            mode: viewer.viewer.mode_name(),
            position: stage.playback.clock().position(),
            revision: stage.timeline().revision(),
            focus: stage.focus(),
            settings: stage.settings.clone(),
            hides_future: stage.hides_future(),
        }
    }
}

/// Where a run starts.
#[derive(Default)]
struct Opening {
    keys: &'static str,
    /// The file has so many numbered tries, and is then nearly full.
    tries: usize,
    /// The shot is on a map so small that a plan or a forecast is quick to find.
    is_on_an_islet: bool,
}

const ON_AN_ISLET: &str = r#"(version: 1, map: "islet.txt", seed: 7, targets: [(x: 30, y: 19)],
    inputs: [(frame: 0, action: Release(animal: Cow, x: 5, y: 19, facing: Right))])"#;

fn base_with_tries(count: usize) -> String {
    let try_ =
        |number| format!("(name: \"try {number}\", inputs: [(frame: {number}, action: Space)]),");
    let tries: String = (1..=count).map(try_).collect();
    BASE.replace("version: 1,", &format!("version: 2, takes: [{tries}],"))
}

struct Fuzzer {
    viewer: Headless,
    workers: Workers,
    desk: Desk,
    /// The open document, and its text as it was opened.
    opened: (DocumentId, String),
    owed: Owed,
    /// A question about unsaved work has been on the screen since the last edit.
    was_asked: bool,
    /// The user has quit, and has chosen to throw the unsaved work away.
    has_discarded: bool,
    tally: Tally,
}

/// What the runs have reached, to show that the checks had something to check.
#[derive(Default)]
struct Tally {
    saves: usize,
    drafts: usize,
    full_replays: usize,
    late_screens: usize,
    /// The labels of the buttons whose keys did as they said.
    promises: BTreeSet<String>,
    /// The modes, and the slow answers, that were on a screen that was compared with a fresh one.
    compared: BTreeSet<&'static str>,
}

impl Fuzzer {
    /// With no seed, every job that is waited for ends in time.
    fn new(seed: Option<u64>, opening: &Opening) -> Self {
        let desk = Desk::new();
        if opening.is_on_an_islet {
            desk.write("islet.txt", &(".\n".repeat(20) + &"#".repeat(40)));
            desk.write("base.ron", ON_AN_ISLET);
        } else {
            desk.write("base.ron", &base_with_tries(opening.tries));
        }
        let mut luck = seed.map(|seed| Luck::new(seed, 0));
        let workers =
            Workers::held(move || luck.as_mut().is_none_or(|luck| luck.between(0, 3) > 0));
        let mut document =
            Document::open(&Source::of_file(&desk.path("base.ron")), &Access::Full).unwrap();
        if opening.tries > 0 {
            document.set_limits(DocumentLimits {
                tries: opening.tries + 3,
                ..DocumentLimits::default()
            });
        }
        let start = Start {
            paused: true,
            drafts: Some(desk.path("state")),
            workers: workers.clone(),
            waiting: Waiting::ForJobsOnly,
            ..Start::new(document)
        };
        let mut viewer = Headless::start(start, 80, 24);
        viewer.when_idle().viewer.resize(Area::new(0, 0, 80, 24));
        for key in opening.keys.chars() {
            viewer.keys(&key.to_string()).when_idle();
        }
        let opened = opened(&viewer);
        let owed = Owed::of(viewer.stage().open_document());
        Self {
            viewer,
            workers,
            desk,
            opened,
            owed,
            was_asked: false,
            has_discarded: false,
            tally: Tally::default(),
        }
    }

    /// Random input mustn't name a file outside the desk, nor the list lead out of it.
    fn tamed(&mut self, input: &UserInput, screen: &str) -> UserInput {
        let viewer = &mut self.viewer;
        let asks = |label: &str| screen.lines().any(|line| line.starts_with(label));
        let is_in_list = viewer.viewer.top_layer().is_some_and(|it| it.page() == Some("list"));
        let is_on_folder = matches!(viewer.viewer.selected_item(), Some(Item::Folder(_)));
        let is_at_home = viewer.stage().open_document().provenance().file().is_some();
        let is_click = matches!(input, UserInput::Mouse(Gesture::Press { .. }, _));
        let accepts = is_click || *input == UserInput::Key(Key::Enter);
        let key = match input {
            _ if accepts && asks(" Save as:") => {
                let path = self.desk.path("other.ron");
                viewer.key(Key::End).key(Key::Ctrl('u')).paste(&path.to_string_lossy());
                Key::Enter
            }
            _ if accepts && (screen.contains("╭ Menu") || asks(" Export to:")) => Key::Esc,
            UserInput::Key(Key::Backspace | Key::Arrow(_)) if is_in_list => Key::Unknown,
            _ if is_in_list && (is_on_folder || is_click || !is_at_home) => Key::Esc,
            UserInput::Key(Key::Char(' ')) if screen.contains("Replace the file?") => {
                Key::Char('y')
            }
            _ => return input.clone(),
        };
        UserInput::Key(key)
    }

    fn send(&mut self, input: UserInput) -> Result<(), String> {
        let before = State::of(&self.viewer);
        let refusals = self.viewer.viewer.refusals();
        self.viewer.input(input);
        let was_refused = self.viewer.viewer.refusals() > refusals;
        require(
            !was_refused || State::of(&self.viewer) == before,
            "a refused command changed something",
        )
    }

    fn take(&mut self, step: &Step, screen: &str) -> Result<(), String> {
        match step {
            Step::Input(input) => {
                let input = self.tamed(input, screen);
                self.send(input)?;
            }
            Step::Command(command)
                if self.viewer.viewer.top_layer().is_none() && !screen.contains("editing…") =>
            {
                self.viewer.keys(":").paste(command).screen();
                self.send(UserInput::Key(Key::Enter))?;
                if self.viewer.viewer.top_layer().is_some_and(|layer| layer.takes_text()) {
                    self.viewer.key(Key::Esc);
                }
            }
            Step::Command(_) => self.send(UserInput::Key(Key::Esc))?,
            Step::Wait(milliseconds) => _ = self.viewer.wait(*milliseconds),
            Step::Finish(_) | Step::Settle | Step::Button(_) if self.has_a_dear_plan() => {}
            Step::Button(_) if screen.contains("editing…") => {}
            Step::Button(which) => {
                self.tally.promises.extend(press_a_buttons_key(&mut self.viewer, *which)?);
            }
            Step::Finish(which) => {
                self.workers.run_held(*which);
                self.viewer.wait(0);
            }
            Step::Settle => self.check_settled_screen()?,
        }
        Ok(())
    }

    fn has_a_dear_plan(&self) -> bool {
        self.viewer.viewer.mode_name() == "plan"
            && self.viewer.stage().replay().terrain.width() > 40
    }

    fn step(
        &mut self,
        act: impl FnOnce(&mut Self, &str) -> Result<(), String>,
    ) -> Result<(), String> {
        let screen = self.viewer.screen();
        let before = self.viewer.stage().open_document().clone();
        let was_editing = screen.contains("editing…");
        self.viewer.viewer.forget_notice();
        self.was_asked |= screen.contains("Unsaved work");
        act(self, &screen)?;
        let said = self.viewer.viewer.said();
        let has_quit = self.viewer.viewer.take_request() == Some(Request::Quit);
        self.has_discarded |= has_quit && self.was_asked;

        let stage = self.viewer.stage();
        let document = stage.open_document();
        if stage.open_id() != self.opened.0 {
            self.opened = (stage.open_id(), text_as_opened(document));
            self.owed = Owed::of(document);
            let was_asked = std::mem::take(&mut self.was_asked);
            // A save that was under way may have ended in this same step.
            let is_safe = !before.is_unsaved() || was_asked || is_on_disk(&before);
            return require(is_safe, "unsaved work was replaced unasked");
        }
        self.was_asked &= document.edition() == before.edition();
        self.tally.full_replays += usize::from(screen.contains("The replay is full"));
        self.owed.follow(&before, document, Some(&said[..]).filter(|_| !was_editing));
        // Keys that waited for an edit act together, and only the last one's words are left.
        if !was_editing {
            check_nothing_vanished(&before, document, &said)?;
        }
        require(
            text_as_opened(document) == self.opened.1,
            "undoing everything gives another file",
        )?;
        if said.starts_with("Saved") && !document.is_unsaved() {
            self.check_saved()?;
        }
        self.tally.late_screens += usize::from(self.viewer.screen().contains("catching up"));
        check_answers_are_fresh(self.viewer.stage())
    }

    /// Once every job has ended, the screen is the one that fresh answers give, cell for cell.
    fn check_settled_screen(&mut self) -> Result<(), String> {
        let settled_text = self.viewer.when_idle().screen();
        // While it plays, slow answers are kept but not asked for, so a fresh screen has fewer.
        if self.viewer.stage().playback.is_playing() {
            return Ok(());
        }
        let settled = self.viewer.buffer().clone();
        self.note_what_is_compared();
        let viewport = self.viewer.stage().viewport.clone();
        self.viewer.viewer.forget_answers();
        self.viewer.when_idle();
        // The camera moved on while it had no paths to frame.
        self.viewer.viewer.set_viewport(viewport);
        self.viewer.screen();
        require(*self.viewer.buffer() == settled, &format!("a stale screen:\n{settled_text}\n"))
    }

    fn note_what_is_compared(&mut self) {
        let answers = &self.viewer.stage().answers;
        self.tally.compared.insert(self.viewer.viewer.mode_name());
        self.tally.compared.extend(answers.forecast().map(|_| "forecast"));
        self.tally.compared.extend(answers.fan().map(|_| "fan"));
    }

    /// The viewer is shut down where it stands.
    fn check_what_is_left(&mut self) -> Result<(), String> {
        let rescued = self.viewer.viewer.rescue().map_err(|error| error.summary())?;
        let document = self.viewer.stage().open_document();
        let loaded = match (rescued, document.provenance().source()) {
            (Some(draft), _) => {
                self.tally.drafts += 1;
                Loaded::open_draft(&draft.path, &Access::Full)
            }
            (None, Some(source)) if !self.has_discarded => source.load(&Access::Full),
            (None, _) => return Ok(()),
        };
        self.owed.check_all_are_in(&loaded.map_err(|error| error.summary())?.replay)
    }

    fn check_saved(&mut self) -> Result<(), String> {
        self.tally.saves += 1;
        let stage = self.viewer.stage();
        let path = stage.open_document().provenance().destination().ok_or("no destination")?;
        let loaded = Source::of_file(path).load(&Access::Full).map_err(|error| error.summary())?;
        self.owed.check_all_are_in(&loaded.replay)?;
        let result = loaded.checksums.ok_or("no checksums")?.verify(&loaded.replay);
        require(matches!(result, ChecksumResult::Same { .. }), "what was saved doesn't verify")?;
        if stage.playback.is_fork() || stage.playback.is_outdated() || stage.has_scratch() {
            return Ok(());
        }
        let replay =
            loaded.replay.with_try(&stage.replay().try_).map_err(|error| error.summary())?;
        require(plays_as_shown(&replay, stage), "what was saved doesn't play as the screen did")
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn is_on_disk(document: &Document) -> bool {
    let path = document.provenance().destination();
    let loaded = path.and_then(|path| Source::of_file(path).load(&Access::Full).ok());
    let wanted = document.to_save();
    loaded.is_some_and(|Loaded { replay, .. }| {
        replay.all_tries().eq(wanted.all_tries()) && replay.worms == wanted.worms
    })
}

fn plays_as_shown(replay: &Replay, stage: &Stage) -> bool {
    let mut run = Run::start(replay, &mut Vec::new());
    run.advance_to(&replay.inputs, stage.world().frame());
    run.world.hash() == stage.world().hash()
}

/// An answer may be late, but one that is shown is the one that would be worked out now.
fn check_answers_are_fresh(stage: &Stage) -> Result<(), String> {
    if stage.playback.is_outdated() {
        return Ok(());
    }
    require(plays_as_shown(stage.timeline().replay(), stage), "a stale world is on the screen")?;
    let playhead = stage.playback.playhead();
    let shown = |answers: &Answers| {
        let events = answers.events(playhead).map(|events| events.up_to(playhead.frame()));
        [
            // A later job refines a window's scores, so only the settled screen can check those.
            answers.window().map(|window| format!("{:?} {:?}", window.points, window.reversals())),
            answers.route().map(|route| format!("{:?}", route.path.points)),
            answers.outcome().map(|outcome| outcome.harm.words() + &outcome.ending_words()),
            answers.reason().map(|(frame, reason)| format!("{frame} {}", reason.sentence)),
            answers
                .if_space()
                .map(|paths| format!("{:?}", paths.list.first().map(|it| &it.points))),
            events.map(|past| format!("{:?}", past.last().map(|entry| entry.event))),
        ]
    };
    let pairs = shown(&stage.answers).into_iter().zip(shown(&stage.fresh_answers()));
    for (shown, fresh) in pairs {
        if shown.is_some() && shown != fresh {
            return Err(format!("a stale answer is on the screen: {shown:?}, for {fresh:?}"));
        }
    }
    Ok(())
}

fn check_nothing_vanished(before: &Document, after: &Document, said: &str) -> Result<(), String> {
    let most = |document: &Document| {
        let inputs = document.tries().iter().map(|try_| try_.inputs.len()).max();
        (inputs, document.tries().iter().map(|try_| try_.marks.len()).max())
    };
    let has_shrunk = most(after).0 < most(before).0 || most(after).1 < most(before).1;
    let announcements =
        ["It replaced", "Deleted", "Removed the caption", "Undid", "Redid", "not kept"];
    let is_announced = announcements.iter().any(|it| said.contains(it));
    require(!has_shrunk || is_announced, "an input or a mark vanished unannounced")?;
    let is_kept = after.tries().iter().any(|try_| try_.inputs == before.shown_try().inputs);
    require(
        is_kept || !said.contains("It replaced") || said.contains("not kept"),
        "a try was recorded over and not kept",
    )
}

/// Makes a run for each seed. It starts from `opening`, and goes on at random.
fn fuzz(opening: &Opening, seeds: Range<u64>, steps_a_run: usize) -> Tally {
    let mut runner = TestRunner::new(seeded(1));
    let mut tally = Tally::default();
    for seed in seeds {
        // Each opening has its own steps.
        let run = prop::collection::vec(any_step(), steps_a_run + opening.keys.len());
        let mut steps = run.new_tree(&mut runner).unwrap().current().split_off(opening.keys.len());
        steps.insert(steps.len().min(seed as usize % 4), Step::Settle);
        let mut fuzzer = Fuzzer { tally, ..Fuzzer::new(Some(seed), opening) };
        for (index, step) in steps.iter().enumerate() {
            if let Err(broken) = fuzzer.step(|fuzzer, screen| fuzzer.take(step, screen)) {
                let so_far = &steps[..=index];
                panic!("{broken}, in run {seed}, after {so_far:?}\n{}", fuzzer.viewer.screen());
            }
        }
        if let Err(broken) = fuzzer.check_what_is_left() {
            panic!("{broken}, at the end of run {seed}: {steps:?}");
        }
        tally = fuzzer.tally;
    }
    tally
}

/// Makes short runs after `keys`, which must lead to the mode or the answer called `part`.
fn fuzz_from(keys: &'static str, part: &str) {
    let Tally { compared, .. } = fuzz(
        &Opening {
            keys,
            is_on_an_islet: matches!(part, "plan" | "forecast" | "fan" | "survey"),
            tries: 0,
        },
        0..4,
        40,
    );
    assert!(compared.contains(part), "{part} is not among {compared:?}");
}

#[test]
fn no_run_of_inputs_and_late_answers_loses_work_or_shows_a_stale_answer() {
    let Tally { saves, late_screens, compared, .. } = fuzz(&Opening::default(), 0..20, 120);
    assert!(saves >= 3, "only {saves} saves");
    assert!(late_screens >= 50, "only {late_screens} screens lacked an answer");
    for mode in ["worms", "inputs", "pencil", "record", "watch"] {
        assert!(compared.contains(mode), "{mode} is not among {compared:?}");
    }
}

#[test]
fn runs_on_a_replay_that_is_nearly_full() {
    let opening = Opening { keys: "g20\nR \x1bsy", tries: 24, ..Opening::default() };
    let Tally { saves, drafts, full_replays, .. } = fuzz(&opening, 0..4, 100);
    assert!(saves > 0 && drafts > 0 && full_replays > 0, "{saves}, {drafts}, {full_replays}");
}

#[test]
fn runs_from_the_forecast() {
    fuzz_from(":aim 10,19\n", "forecast");
}

#[test]
fn runs_from_the_fan() {
    fuzz_from("F", "fan");
}

#[test]
fn runs_from_the_survey() {
    fuzz_from(":survey\n", "survey");
}

#[test]
fn runs_from_the_plan() {
    fuzz_from(":plan cow\n", "plan");
}

#[test]
fn runs_from_the_list_of_tries() {
    fuzz_from("g20\nR \x1bV", "takes");
}

#[test]
fn runs_from_a_puzzle() {
    fuzz_from(":course\n", "puzzle");
}

#[test]
fn runs_from_a_drill() {
    fuzz_from(":drill predict\n", "drill");
}

#[test]
fn the_key_of_each_button_does_what_the_button_says() {
    let mut tally = Tally::default();
    for keys in ["R", "⌫", "Y", ":course\n", ":drill timing\n"] {
        let opening = Opening { keys, ..Opening::default() };
        let mut fuzzer = Fuzzer { tally, ..Fuzzer::new(None, &opening) };
        for which in [0, 0, 0, 1, 2, 0, 1, 0, 0, 2, 1, 0, 0] {
            if let Err(broken) = fuzzer.step(|it, screen| it.take(&Step::Button(which), screen)) {
                panic!("{broken}, after {keys:?}\n{}", fuzzer.viewer.screen());
            }
        }
        tally = fuzzer.tally;
    }
    for label in ["Play", "Pause", "Release", "Detonate", "Try again"] {
        assert!(tally.promises.contains(label), "{label} is not among {:?}", tally.promises);
    }
}

#[test]
fn each_check_catches_its_planted_fault() {
    let planted = |fault: fn(&mut Fuzzer)| {
        let planting = |fuzzer: &mut Fuzzer, _: &str| {
            fault(fuzzer);
            Ok(())
        };
        Fuzzer::new(None, &Opening::default()).step(planting).unwrap_err()
    };
    let silent_deletion =
        planted(|it| _ = it.viewer.viewer.document_mut().apply(Change::Remove(1)));
    assert!(silent_deletion.contains("vanished unannounced"));

    let forgetful_undo = planted(|it| {
        let document = it.viewer.viewer.document_mut();
        document.set_limits(crate::document::DocumentLimits { undo_bytes: 1, ..document.limits() });
        it.viewer.keys("Ta\nTb\n");
    });
    assert!(forgetful_undo.contains("undoing everything"));

    let wrong_save = planted(|it| {
        let saved = it.desk.save_as("other.ron");
        it.viewer.keys("A").keys(&saved);
        it.desk.write("other.ron", &it.desk.read("other.ron").replace("seed: 7", "seed: 8"));
    });
    assert!(wrong_save.contains("doesn't verify"));

    let mut fuzzer = Fuzzer::new(None, &Opening { tries: 3, ..Opening::default() });
    let silent_drop = |it: &mut Fuzzer, _: &str| {
        _ = it.viewer.viewer.document_mut().apply(Change::Drop("try 2".into()));
        Ok(())
    };
    fuzzer.step(silent_drop).unwrap();
    assert!(fuzzer.check_what_is_left().unwrap_err().contains("a try is lost"));

    let stale_key = planted(|it| {
        HAS_STALE_KEYS.set(true);
        it.viewer.keys("g20\n").screen();
    });
    HAS_STALE_KEYS.set(false);
    assert!(stale_key.contains("stale answer"), "{stale_key}");

    let mut fuzzer = Fuzzer::new(None, &Opening::default());
    fuzzer.viewer.keys("g10\nw").when_idle();
    HAS_STALE_KEYS.set(true);
    fuzzer.viewer.keys("g20\n");
    let stale_screen = fuzzer.check_settled_screen();
    HAS_STALE_KEYS.set(false);
    assert!(stale_screen.unwrap_err().contains("a stale screen"));
}

//! The viewer driven by keys, without a terminal.

mod close_up;
mod drills;
mod editing;
mod files;
mod fuzz;
mod list;
mod menu;
mod modes;
mod mouse;
mod owed;
mod promises;
mod puzzles;
mod screens;
mod start;
mod survey;
mod tries;
mod typing;
mod watching;
mod worms;

use ratatui::layout::Position;

use super::keys::input::{Gesture, Key, UserInput};
use super::stage::Stage;
use super::{Headless, Start};
use crate::ansi::{Colours, as_lines};
use crate::document::Document;
use crate::file::Access;
use crate::replay::Source;
use crate::replay::tests::bundled;
use crate::sim::{Input, Rules};

fn watch(name: &'static str) -> Headless {
    Headless::new(bundled(name), 80, 24)
}

const BASE: &str = r#"(version: 1, title: "t", map: "bundled:wall", seed: 7, targets: [(x: 60, y: 199)],
    inputs: [
        (frame: 0, action: Release(animal: Skunk, x: 124, y: 199, facing: Right)),
        (frame: 31, action: Space),
        (frame: 200, action: Release(animal: Sheep, x: 110, y: 199, facing: Right)),
        (frame: 260, action: Space),
    ],
    marks: [(frame: 31, text: "it turns"), (frame: 260, text: "boom")])"#;

/// A skunk that is reversed, and then a sheep.
fn base() -> Headless {
    let loaded = crate::replay::Loaded::from_text(BASE, "".as_ref(), &Access::Full);
    Headless::new(loaded.unwrap().replay, 80, 24)
}

fn patient(document: Document) -> Start {
    Start {
        waiting: crate::job::Waiting::ForAll,
        paused: true,
        drafts: None,
        ..Start::new(document)
    }
}

/// A new take on a bundled map, under seed 7.
fn new_try_on(map: &str) -> Start {
    let source = Source::find_map(map.as_ref()).unwrap();
    patient(Document::new_try(&source, 7, Some(Rules::Article), &Access::Full).unwrap())
}

fn new_try() -> Start {
    new_try_on("wall")
}

fn record() -> Headless {
    Headless::start(new_try(), 80, 24)
}

impl Headless {
    fn stage(&self) -> &Stage {
        self.viewer.stage()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.input(UserInput::Key(key));
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.input(UserInput::Paste(text.into()));
        self
    }

    fn mouse(&mut self, gesture: Gesture, x: u16, y: u16) -> &mut Self {
        self.screen();
        self.input(UserInput::Mouse(gesture, Position::new(x, y)));
        self
    }

    fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.mouse(Gesture::Press { secondary: false }, x, y).mouse(Gesture::Release, x, y)
    }

    /// The first cell where the screen shows `words`.
    fn place_of(&mut self, words: &str) -> (u16, u16) {
        let screen = self.screen();
        for (y, line) in (0..).zip(screen.lines()) {
            if let Some(start) = line.find(words) {
                return (line[..start].chars().count() as u16, y);
            }
        }
        panic!("nothing says {words:?} on:\n{screen}");
    }

    fn click_words(&mut self, words: &str) -> &mut Self {
        let (x, y) = self.place_of(words);
        self.click(x, y)
    }

    fn screen(&mut self) -> String {
        let drawn = self.draw();
        as_lines(&self.buffer, Colours::None, drawn.glyphs)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }

    /// However the notice is wrapped.
    #[track_caller]
    fn says(&mut self, text: &str) -> &mut Self {
        let said = self.viewer.said();
        assert!(said.contains(text), "no {text:?} in {said:?}, on\n{}", self.screen());
        self
    }

    fn frame(&self) -> u32 {
        self.stage().world().frame()
    }

    fn inputs(&self) -> Vec<Input> {
        self.stage().replay().inputs.iter().cloned().collect()
    }

    fn input_frames(&self) -> Vec<u32> {
        self.inputs().iter().map(|input| input.frame).collect()
    }

    fn try_names(&self) -> Vec<String> {
        self.stage().document().tries().iter().map(|try_| try_.name.clone()).collect()
    }
}

//! The viewer driven by keys, without a terminal.

mod editing;
mod files;
mod screens;
mod watching;

use ratatui::layout::Position;

use super::input::{Gesture, Key, UserInput};
use super::{Document, Headless, Start, view};
use crate::file::Access;
use crate::replay::Source;
use crate::replay::tests::bundled;
use crate::scene::{Colours, as_lines};
use crate::sim::Input;

fn watch(name: &'static str) -> Headless {
    Headless::new(bundled(name), 80, 24)
}

/// A new take on the bundled wall, under seed 7.
fn new_take() -> Start {
    Start::new(
        Document::new_take(&Source::find_map("wall".as_ref()).unwrap(), 7, &Access::Full).unwrap(),
    )
}

fn record() -> Headless {
    Headless::start(new_take(), None, 80, 24)
}

impl Headless {
    fn key(&mut self, key: Key) -> &mut Self {
        self.input(UserInput::Key(key));
        self
    }

    fn mouse(&mut self, gesture: Gesture, x: u16, y: u16) -> &mut Self {
        self.app.prepare();
        self.input(UserInput::Mouse(gesture, Position::new(x, y)));
        self
    }

    fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.mouse(Gesture::Press { secondary: false }, x, y).mouse(Gesture::Release, x, y)
    }

    fn screen(&mut self) -> String {
        view::draw(self.app.prepare(), &mut self.buffer);
        as_lines(&self.buffer, Colours::None, self.app.glyphs)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    fn when_idle(&mut self) -> &mut Self {
        self.app.prepare();
        while self.is_busy() {
            self.wait(0);
            std::thread::yield_now();
        }
        self
    }

    fn frame(&self) -> u32 {
        self.app.world().frame()
    }

    fn inputs(&self) -> &[Input] {
        &self.app.timeline().replay().inputs
    }

    fn input_frames(&self) -> Vec<u32> {
        self.inputs().iter().map(|input| input.frame).collect()
    }
}

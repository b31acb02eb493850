//! What takes the keys away from the mode for a while. Layers stack, and the top one gets each key.

pub mod download;
pub mod help;
pub mod library;
pub mod line;
pub mod list;
pub mod menu;
pub mod prompt;
pub mod question;
pub mod start;
mod step;

use std::any::Any;
use std::time::Instant;

use ratatui::layout::Position;

pub use step::{CommandResult, Exported, FileStep, Next, Step};

use super::keys::{Command, Context, Hint};
use super::stage::Stage;
use super::widgets::layout::Layout;
use super::widgets::page::Page;
use line::LineEditor;

/// The handlers of its commands are its own methods, which the table names.
pub trait Layer: Any {
    fn contexts(&self) -> &'static [Context];

    fn hints(&self) -> Vec<Hint>;

    /// `screen` is the whole window. Returns where the caret is, if text is being typed.
    fn draw(&self, stage: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position>;

    /// Its name, if it covers the whole screen. There is one such of each name at most.
    fn page(&self) -> Option<&'static str> {
        None
    }

    fn tries_text(&self) -> bool {
        self.contexts().contains(&Context::Typing)
    }

    /// It has one if `Context::Typing` is among its sections.
    fn text_box(&mut self) -> Option<&mut dyn TextBox> {
        None
    }

    /// It has one if `Context::Rows` is among its sections.
    fn list(&mut self) -> Option<&mut dyn Selectable> {
        None
    }

    /// What a press of the mouse does outside its box, and away from all that can be clicked.
    fn click_away(&self, _secondary: bool) -> Step {
        Step::Stay
    }

    /// Asks what it needs to know. Returns whether it has anything new to show.
    fn update(&mut self, _stage: &Stage, _layout: &Layout) -> bool {
        false
    }

    /// When [`Self::update`] should next be called, if time alone can change anything.
    fn next_wake(&self) -> Option<Instant> {
        None
    }
}

/// A layer with a line of text in it.
pub trait TextBox {
    fn line(&mut self) -> &mut LineEditor;

    fn text_changed(&mut self) {}

    /// The whole lines that Tab offers for what has been typed.
    fn completions(&self, stage: &Stage, typed: &str) -> Vec<String>;

    fn accept(&mut self) -> CommandResult;

    /// What it led to has been refused. Returns whether it shows that itself.
    fn complain(&mut self, complaint: &str) -> bool;

    fn type_text(&mut self, text: &str) {
        self.line().insert(text);
        self.text_changed();
    }
}

/// A mode or a layer with a list. The arrows, the wheel and clicks move in all lists alike.
pub trait Selectable {
    /// The selected row, and how many there are. It may refuse, to say why the list is empty.
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)>;

    fn select(&mut self, stage: &Stage, index: usize) -> Step;

    fn on_click(&self) -> RowClick {
        RowClick::OnlySelects
    }
}

/// What a click on a row does, besides selecting it.
pub enum RowClick {
    OnlySelects,
    Runs(Command),
    /// The first click previews the row, and one on the selected row runs this.
    RunsOnceSelected(Command),
}

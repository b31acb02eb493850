//! What takes the keys away from the mode for a while. Layers stack, and the top one gets each key.

pub mod help;
pub mod library;
mod line;
pub mod list;
pub mod menu;
pub mod prompt;
pub mod question;
mod step;

use std::time::Instant;

use ratatui::layout::Position;

pub use step::{CommandResult, Exported, FileStep, Next, Step};

use super::keys::input::Gesture;
use super::keys::{Command, Context, Hint};
use super::stage::Stage;
use super::widgets::layout::Layout;
use super::widgets::page::Page;

pub trait Layer {
    fn contexts(&self) -> &'static [Context];

    /// It is offered every command before the viewer is.
    fn run(&mut self, stage: &Stage, command: &Command) -> CommandResult;

    fn hints(&self) -> Vec<Hint>;

    /// `screen` is the whole window. Returns where the caret is, if text is being typed.
    fn draw(&mut self, stage: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position>;

    /// Its name, if it covers the whole screen. There is one such of each name at most.
    fn page(&self) -> Option<&'static str> {
        None
    }

    fn tries_text(&self) -> bool {
        false
    }

    fn type_text(&mut self, _text: &str) -> Step {
        Step::Stay
    }

    /// What it led to has been refused. Returns whether it shows that itself.
    fn complain(&mut self, _complaint: &str) -> bool {
        false
    }

    /// What the mouse does away from all that can be clicked.
    fn point(&mut self, _gesture: Gesture) -> Step {
        Step::Stay
    }

    /// Asks what it needs to know. Returns whether it has anything new to show.
    fn update(&mut self, _stage: &Stage) -> bool {
        false
    }

    /// When [`Self::update`] should next be called, if time alone can change anything.
    fn next_wake(&self) -> Option<Instant> {
        None
    }
}

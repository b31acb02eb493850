//! What takes the keys away from the mode for a while. Layers stack, and the top one gets each key.

pub mod command_line;
pub mod help;
mod line;
pub mod list;
pub mod prompt;
pub mod question;
pub mod saving;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::keys::input::Gesture;
use super::keys::{Action, Context, Hint};
use super::player::Player;
use super::widgets::layout::Layout;

/// What an action leads to.
pub enum Step {
    Stay,
    /// It is someone else's to handle.
    Pass,
    Push(Box<dyn Layer>),
    /// Another action, with its argument.
    Run(Action, Option<String>),
    /// The top layer goes, and then that step follows. If it fails, the layer may come back.
    Close(Box<Step>),
}

impl Step {
    pub fn push(layer: impl Layer + 'static) -> Self {
        Self::Push(Box::new(layer))
    }

    pub fn run(action: impl Into<Action>, argument: impl Into<String>) -> Self {
        Self::Run(action.into(), Some(argument.into()))
    }

    pub fn close() -> Self {
        Self::Stay.after_closing()
    }

    pub fn after_closing(self) -> Self {
        Self::Close(Box::new(self))
    }
}

/// An error is a sentence for the user.
pub type Done<T = Step> = Result<T, String>;

pub trait Layer {
    fn contexts(&self) -> &'static [Context];

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done;

    fn hints(&self) -> Vec<Hint>;

    /// Returns where the caret is, if text is being typed.
    fn draw(&mut self, player: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position>;

    /// If so, its name. Nothing under it is drawn, and there is one such of each name at most.
    fn page(&self) -> Option<&'static str> {
        None
    }

    fn takes_text(&self) -> bool {
        false
    }

    fn type_text(&mut self, _text: &str) {}

    /// What it led to has failed. Returns whether it shows that itself, and so stays open.
    fn complain(&mut self, _complaint: &str) -> bool {
        false
    }

    fn point(&mut self, _player: &mut Player, _gesture: Gesture, _at: Position) -> Step {
        Step::Stay
    }

    /// Looks in on its jobs, and returns whether any is running.
    fn update(&mut self, _player: &mut Player) -> bool {
        false
    }
}

//! Asks for one line of text.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::line::LineEditor;
use super::{Done, Layer, Step};
use crate::file;
use crate::tui::keys::{Action, Context, Hint, Typing, argument};
use crate::tui::player::Player;
use crate::tui::widgets::layout::Layout;

type Accept = Box<dyn FnMut(&mut Player, &str) -> Done>;

pub struct Prompt {
    label: String,
    /// What an empty answer means, or what to type.
    advice: String,
    line: LineEditor,
    completes_paths: bool,
    accept: Accept,
}

impl Prompt {
    pub fn new(
        question: &str,
        advice: impl Into<String>,
        accept: impl FnMut(&mut Player, &str) -> Done + 'static,
    ) -> Self {
        Self {
            label: format!("{question}: "),
            advice: advice.into(),
            line: LineEditor::default(),
            completes_paths: false,
            accept: Box::new(accept),
        }
    }

    /// For the argument of an action that was given none.
    pub fn for_action(
        action: impl Into<Action>,
        question: &str,
        advice: impl Into<String>,
    ) -> Self {
        let action = action.into();
        Self::new(question, advice, move |_, text| Ok(Step::run(action, text)))
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.line.set(text);
        self
    }

    pub fn for_a_path(self) -> Self {
        Self { completes_paths: true, ..self }
    }

    /// Pauses, so that the answer is about the frame that was seen.
    pub fn ask(self, player: &mut Player) -> Step {
        player.pause_to_read();
        Step::push(self)
    }
}

impl Layer for Prompt {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Typing, Context::Always]
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done {
        match action {
            Action::Typing(Typing::Cancel) => return Ok(Step::close()),
            Action::Typing(Typing::Accept) => {
                return (self.accept)(player, self.line.text().trim()).map(Step::after_closing);
            }
            Action::Typing(Typing::Complete) if self.completes_paths => {
                self.line.complete(argument::is_onward(argument)?, file::complete_path);
            }
            Action::Typing(Typing::Complete | Typing::Recall) => {
                return Err("That key does nothing in this prompt.".into());
            }
            Action::Typing(edit) => self.line.edit(edit),
            _ => return Ok(Step::Pass),
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        let complete = self.completes_paths.then_some((Typing::Complete.into(), 1, "complete"));
        let always = [(Typing::Accept.into(), 1, "accept"), (Typing::Cancel.into(), 1, "cancel")];
        always.into_iter().chain(complete).collect()
    }

    fn draw(&mut self, _: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let among =
            self.line.completions().map(|(all, index)| format!("{} of {}", index + 1, all.len()));
        self.line.draw(&self.label, among.as_ref().unwrap_or(&self.advice), layout, buffer)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn type_text(&mut self, text: &str) {
        self.line.insert(text);
    }

    fn complain(&mut self, complaint: &str) -> bool {
        self.line.complaint = Some(complaint.into());
        true
    }
}

//! Asks for one line of text.

use ratatui::layout::Position;
use ratatui::widgets::{Clear, Widget};

use super::line::LineEditor;
use super::{CommandResult, Layer, Step};
use crate::file::Access;
use crate::scene::ColourRole;
use crate::tui::keys::argument::Way;
use crate::tui::keys::{Command, Context, Hint, Typing};
use crate::tui::stage::Stage;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::inset;

pub struct Prompt {
    label: String,
    /// What to type, or what an empty answer means.
    advice: String,
    /// What an empty answer stands for.
    suggestion: String,
    button: &'static str,
    line: LineEditor,
    /// Tab completes the paths that this lets one see.
    paths: Option<Access>,
    accept: Box<dyn Fn(&str) -> CommandResult>,
}

impl Prompt {
    pub fn new(
        question: &str,
        advice: impl Into<String>,
        accept: impl Fn(&str) -> CommandResult + 'static,
    ) -> Self {
        Self {
            label: format!("{question}: "),
            advice: advice.into(),
            suggestion: String::new(),
            button: "OK",
            line: LineEditor::default(),
            paths: None,
            accept: Box::new(accept),
        }
    }

    /// Asks for the argument of a command that was given none.
    pub fn for_command(
        command: impl Into<Command>,
        question: &str,
        advice: impl Into<String>,
    ) -> Self {
        let parse = command.into().entry().parse;
        Self::new(question, advice, move |text| parse(Some(text)).map(Step::Run))
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.line.set(text);
        self
    }

    /// Asks for the name of a file to save.
    pub fn for_a_file(self, suggestion: String, access: &Access) -> Self {
        Self { suggestion, button: "Save", paths: Some(access.clone()), ..self }
    }
}

impl Layer for Prompt {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Typing, Context::Always]
    }

    fn run(&mut self, _: &Stage, command: &Command) -> CommandResult {
        let Command::Typing(own) = command else {
            return Ok(Step::Pass);
        };
        match (own, &self.paths) {
            (Typing::Cancel, _) => return Ok(Step::close()),
            (Typing::Accept, _) => {
                let typed = self.line.text().trim();
                let text = if typed.is_empty() { &self.suggestion } else { typed };
                return (self.accept)(text).map(Step::after_closing);
            }
            (Typing::Complete(way), Some(access)) => {
                self.line.complete(*way, |typed| access.complete(typed));
            }
            (Typing::Complete(_) | Typing::Select(_), _) => {
                return Err("That key does nothing in this prompt.".into());
            }
            (edit, _) => self.line.edit(edit),
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![
            Hint::new(Typing::Accept, self.button).primary(),
            Hint::new(Typing::Cancel, "Cancel"),
        ];
        if self.paths.is_some() {
            hints.push(Hint::new(Typing::Complete(Way::On), "Complete"));
        }
        hints
    }

    fn draw(&mut self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let mut room =
            screen.at(if layout.caption.is_empty() { layout.page } else { layout.caption });
        let mut rows = room.take(2);
        Clear.render(rows.area, rows.buffer);
        rows.area = inset(rows.area);
        let caret = self.line.draw(&self.label, &self.suggestion, &mut rows);
        match self.line.remark() {
            Some((remark, colour)) => rows.text(&remark, colour),
            None => rows.text(&self.advice, ColourRole::Muted),
        }
        caret
    }

    fn tries_text(&self) -> bool {
        true
    }

    fn type_text(&mut self, text: &str) -> Step {
        self.line.insert(text);
        Step::Stay
    }

    fn complain(&mut self, complaint: &str) -> bool {
        self.line.complain(complaint);
        true
    }
}

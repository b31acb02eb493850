//! Asks for one line of text.

use ratatui::layout::Position;
use ratatui::widgets::{Clear, Widget};

use super::line::LineEditor;
use super::{CommandResult, Layer, Step, TextBox};
use crate::file::Access;
use crate::scene::ColourRole;
use crate::tui::keys::argument::{Argument, Way};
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

    /// Asks for the argument of a command that was given none, and then runs it.
    pub fn ask<A: Argument, C: Into<Command>>(
        question: &str,
        advice: impl Into<String>,
        command: impl Fn(Option<A>) -> C + 'static,
    ) -> Self {
        let accept = move |text: &str| Ok(Step::run(command(Some(A::parse(Some(text))?))));
        Self::new(question, advice, accept)
    }

    pub fn open(self) -> Step {
        Step::open(self)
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

impl TextBox for Prompt {
    fn line(&mut self) -> &mut LineEditor {
        &mut self.line
    }

    fn completions(&self, _: &Stage, typed: &str) -> Vec<String> {
        self.paths.as_ref().map(|access| access.complete(typed)).unwrap_or_default()
    }

    fn accept(&mut self) -> CommandResult {
        let typed = self.line.text().trim();
        let text = if typed.is_empty() { &self.suggestion } else { typed };
        (self.accept)(text).map(Step::after_closing)
    }

    fn complain(&mut self, complaint: &str) -> bool {
        self.line.complain(complaint);
        true
    }
}

impl Layer for Prompt {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Typing, Context::Always]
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

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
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

    fn text_box(&mut self) -> Option<&mut dyn TextBox> {
        Some(self)
    }
}

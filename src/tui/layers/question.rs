//! A box with a few answers, each on a button and a key.

use ratatui::layout::Position;

use super::{CommandResult, Layer, Step};
use crate::scene::ColourRole;
use crate::tui::keys::{Answer, Context, Hint};
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;

struct Reaction {
    /// The first is the one whose key is shown.
    answers: &'static [Answer],
    label: &'static str,
    then: Step,
}

pub struct QuestionBox {
    title: &'static str,
    text: String,
    choices: Vec<Reaction>,
}

impl QuestionBox {
    /// A question that can only be left, until it is given choices.
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), choices: Vec::new() }
    }

    /// Adds a choice. With no label, it has no button.
    pub fn or(mut self, answers: &'static [Answer], label: &'static str, then: Step) -> Self {
        self.choices.push(Reaction { answers, label, then });
        self
    }

    pub fn answer(&mut self, answer: Answer) -> CommandResult {
        if let Some(index) = self.choices.iter().position(|it| it.answers.contains(&answer)) {
            return Ok(self.choices.remove(index).then.after_closing());
        }
        match answer {
            Answer::Cancel | Answer::No | Answer::Quit => Ok(Step::close()),
            Answer::Accept if self.choices.is_empty() => Ok(Step::close()),
            _ => Err(format!("That isn't one of the answers; {} goes back.", Answer::Cancel)),
        }
    }

    fn buttons(&self) -> Vec<Hint> {
        let shown = self.choices.iter().filter(|choice| !choice.label.is_empty());
        let button = |choice: &Reaction| {
            let is_default = choice.answers.contains(&Answer::Accept);
            Hint::new(choice.answers[0].clone(), choice.label).primary_if(is_default)
        };
        shown.map(button).chain([Hint::new(Answer::Cancel, "Go back")]).collect()
    }
}

impl Layer for QuestionBox {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Answer]
    }

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let answers = self.buttons();
        Dialog { title: self.title, text: &self.text, colour: ColourRole::Accent, answers }
            .draw(&mut screen.at(layout.middle()));
        None
    }
}

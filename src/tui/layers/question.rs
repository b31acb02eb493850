//! A box with a few answers, each on a key.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::widgets::Widget;

use super::{Done, Layer, Step};
use crate::scene::ColourRole;
use crate::tui::keys::{Action, Always, Answer, Context, Hint};
use crate::tui::player::Player;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::hints;
use crate::tui::widgets::layout::Layout;

struct Choice {
    /// The first is the one shown.
    answers: &'static [Answer],
    words: &'static str,
    then: Box<dyn FnOnce(&mut Player) -> Step>,
}

pub struct Question {
    title: &'static str,
    text: String,
    choices: Vec<Choice>,
}

impl Question {
    /// So far it can only be left.
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), choices: Vec::new() }
    }

    /// With no words, it isn't shown.
    pub fn or(
        mut self,
        answers: &'static [Answer],
        words: &'static str,
        then: impl FnOnce(&mut Player) -> Step + 'static,
    ) -> Self {
        self.choices.push(Choice { answers, words, then: Box::new(then) });
        self
    }

    pub fn ask(self, player: &mut Player) -> Step {
        player.pause_on_seen_frame();
        Step::push(self)
    }

    fn answers(&self) -> impl Iterator<Item = (Answer, &'static str)> {
        let shown = self.choices.iter().filter(|choice| !choice.words.is_empty());
        shown.map(|choice| (choice.answers[0], choice.words)).chain([(Answer::Cancel, "go back")])
    }
}

impl Layer for Question {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Answer, Context::Always]
    }

    fn run(&mut self, player: &mut Player, action: Action, _: Option<&str>) -> Done {
        let is_chosen = |choice: &Choice| choice.answers.iter().any(|&it| action == it.into());
        match (self.choices.iter().position(is_chosen), action) {
            (Some(index), _) => Ok((self.choices.remove(index).then)(player).after_closing()),
            (None, Action::Answer(Answer::Cancel | Answer::No | Answer::Quit)) => Ok(Step::close()),
            (None, Action::Answer(Answer::Accept)) if self.choices.is_empty() => Ok(Step::close()),
            (None, Action::Always(Always::Suspend | Always::Redraw)) => Ok(Step::Pass),
            (None, _) => {
                Err(format!("That isn't one of the answers; {} goes back.", Answer::Cancel))
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        self.answers().map(|(answer, words)| (answer.into(), 1, words)).collect()
    }

    fn draw(&mut self, _: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let footer = hints::line(self.answers().map(|(answer, words)| (answer.to_string(), words)));
        let (title, text) = (self.title, self.text.as_str());
        Dialog { title, text, footer, colour: ColourRole::Accent, is_centred: true }
            .render(layout.middle(), buffer);
        None
    }
}

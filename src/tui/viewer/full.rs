//! The question that comes when an edit would keep a try, and the replay has no room for it.

use super::notice::sentence;
use crate::document::{Change, NoRoom};
use crate::tui::keys::{Answer, Tries};
use crate::tui::layers::Step;
use crate::tui::layers::question::QuestionBox;

/// An edit that found no room, with all that was to follow it.
pub struct HeldUp {
    why: NoRoom,
    steps: Vec<Step>,
}

impl HeldUp {
    pub fn new(why: NoRoom, change: Change, said: &str) -> Self {
        let said = format!("{said} The last try was not kept.");
        Self { why, steps: vec![Step::EditWithoutKeeping(change, said)] }
    }

    pub fn hold_too(&mut self, steps: impl Iterator<Item = Step>) {
        self.steps.extend(steps);
    }

    /// `lists_tries` says that the list in which tries are deleted is open already.
    pub fn question(self, lists_tries: bool) -> QuestionBox {
        let text = sentence(&format!("{}, so another try can't be kept", self.why.limit));
        let mut question = QuestionBox::new("The replay is full", text);
        if self.why.fits_without_keeping {
            question = question.or(&[Answer::Yes], "Go on without keeping", Step::All(self.steps));
        }
        let list = if lists_tries { Step::Stay } else { Step::run(Tries::Panel) };
        question.or(&[Answer::Delete], "Delete some", list)
    }
}

//! The list of inputs, and undo. The view stays on its frame throughout.

use super::prompt::Purpose;
use super::{App, Panel};
use crate::sim::{Action, Input};
use crate::tui::editable::Change;
use crate::tui::keys::Edit;

impl App {
    /// Returns whether it was made; if not, the user has been told why.
    pub(super) fn change(&mut self, change: Change) -> bool {
        self.document.timeline.edit(change).map_err(|error| self.warn(error.summary())).is_ok()
    }

    pub fn selected_input(&self) -> Option<(usize, &Input)> {
        let Panel::Inputs { selected } = self.panel else {
            return None;
        };
        let inputs = &self.timeline().replay().inputs;
        let index = selected.min(inputs.len().checked_sub(1)?);
        Some((index, &inputs[index]))
    }

    pub(super) fn edit(&mut self, action: Edit) {
        let selected = self.selected_input().map(|(index, input)| (index, input.clone()));
        match (action, selected) {
            (Edit::Inputs, _) => self.toggle_inputs(),
            (Edit::Select(by), Some((index, _))) => {
                self.panel = Panel::Inputs { selected: index.saturating_add_signed(by as isize) }
            }
            (Edit::Jump, Some((_, input))) => self.go(input.frame, false),
            (Edit::Shift(by), Some((index, input))) => self.replace_input(
                index,
                Input { frame: input.frame.saturating_add_signed(by), ..input },
            ),
            (Edit::Delete, Some((index, _))) => {
                self.change(Change::Remove(index));
            }
            (Edit::Select(_) | Edit::Jump | Edit::Shift(_) | Edit::Delete, None) => {
                self.say("There are no inputs yet; I inserts a release.")
            }
            (Edit::InsertSpace, _) => self.insert(Action::Space),
            (Edit::InsertRelease, _) => self.insert(Action::Release(
                self.release_in_hand().unwrap_or_else(|| self.usual_release()),
            )),
            (Edit::Mark, _) => self.ask(Purpose::Mark(self.believed.frame)),
            (Edit::Caption, _) => {
                let frame = self.believed.frame;
                self.ask(Purpose::Mark(
                    self.timeline().replay().caption(frame).map_or(frame, |mark| mark.frame),
                ));
            }
            (Edit::Title, _) => self.ask(Purpose::Title),
            (Edit::Seed, _) => self.ask(Purpose::Seed),
            (Edit::Solve, _) => self.start_solving(),
            (Edit::Undo, _) => {
                self.hold();
                let words =
                    self.document.timeline.undo().map_or("Nothing to undo.".into(), |what| {
                        format!("Undid {what}; U redoes it.")
                    });
                self.say(words);
            }
            (Edit::Redo, _) => {
                self.hold();
                let words = self
                    .document
                    .timeline
                    .redo()
                    .map_or("Nothing to redo.".into(), |what| format!("Redid {what}."));
                self.say(words);
            }
        }
    }

    fn toggle_inputs(&mut self) {
        if matches!(self.panel, Panel::Inputs { .. }) {
            self.panel = Panel::Events;
            return;
        }
        let frame = self.hold();
        self.document.timeline.set_horizon(None);
        let selected = self
            .timeline()
            .inputs()
            .partition_point(|input| input.frame <= frame)
            .saturating_sub(1);
        self.panel = Panel::Inputs { selected };
    }

    pub(super) fn replace_input(&mut self, index: usize, input: Input) {
        let selected = self.timeline().place_after_replacing(index, input.frame);
        if self.timeline().replay().inputs[index] != input
            && self.change(Change::Replace(index, input))
        {
            self.panel = Panel::Inputs { selected };
        }
    }

    fn insert(&mut self, action: Action) {
        let frame = self.hold();
        if self.change(Change::Insert(Input { frame, action })) {
            self.panel = Panel::Inputs {
                selected: self.timeline().inputs().partition_point(|input| input.frame <= frame)
                    - 1,
            };
        }
    }
}

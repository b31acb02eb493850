//! What the tests look at, and the faults that they plant.

use super::Viewer;
use crate::document::Document;
use crate::tui::keys::Command;
use crate::tui::layers::library::Item;
use crate::tui::layers::{Layer, Step};
use crate::tui::stage::Viewport;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::timeline::Axis;

impl Viewer {
    pub fn mode_name(&self) -> &'static str {
        self.modes.active().name()
    }

    pub(in crate::tui) fn top_layer(&self) -> Option<&dyn Layer> {
        self.layers.last().map(|layer| &**layer)
    }

    pub fn has_solved(&self, puzzle: &str) -> bool {
        self.progress.record.borrow().has_solved(puzzle)
    }

    pub fn said(&self) -> String {
        self.notice.as_ref().map(|notice| notice.words()).unwrap_or_default()
    }

    pub fn forget_notice(&mut self) {
        self.notice = None;
    }

    /// How many commands have been refused.
    pub fn refusals(&self) -> usize {
        self.refusals
    }

    pub(in crate::tui) fn layout(&self) -> Layout {
        *self.screen.layout()
    }

    pub(in crate::tui) fn axis(&self) -> Axis {
        self.screen.axis()
    }

    pub(in crate::tui) fn selected_item(&self) -> Option<Item> {
        self.library.borrow().item().cloned()
    }

    pub fn run_for_test(&mut self, command: Command) {
        self.perform(Step::Run(command));
    }

    pub fn note_for_test(&mut self, news: crate::puzzle::Achievement) {
        self.perform(Step::Note(news));
    }

    pub fn document_mut(&mut self) -> &mut Document {
        self.stage.open_document_mut()
    }

    pub fn forget_answers(&mut self) {
        self.stage.forget_answers();
    }

    pub(in crate::tui) fn set_viewport(&mut self, viewport: Viewport) {
        self.stage.viewport = viewport;
    }
}

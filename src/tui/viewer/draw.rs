//! Drawing the viewer, which changes nothing.

use ratatui::buffer::Buffer;

use super::Viewer;
use super::screen::{Bars, Drawn, ScreenParts};
use crate::tui::keys::{Always, Command, Files, Hint};
use crate::tui::modes::practice::{Drills, PuzzleRun};
use crate::tui::widgets::buttons::Clicks;

/// From this width on, watching, a puzzle and a drill have room for Help and Quit.
const WIDE_COLUMNS: u16 = 100;
/// The tour and the examples are a newcomer's first screens, and have them from this width on.
const NEWCOMERS_COLUMNS: u16 = 72;

impl Viewer {
    /// Returns what goes with the screen, and what can be clicked on it.
    pub fn draw(&self, buffer: &mut Buffer, link_is_slow: bool) -> (Drawn, Clicks) {
        let contents = ScreenParts {
            stage: &self.stage,
            mode: self.modes.active(),
            layers: &self.layers,
            contexts: &self.contexts(),
            bars: self.bars(),
            status: self.status(),
            notice: self.notice.as_ref(),
            link_is_slow,
        };
        self.screen.draw(contents, buffer)
    }

    /// The screen that `draw` made is on its way to the user, so clicks go by its map.
    pub fn note_shown(&mut self, clicks: Clicks) {
        self.clicks = clicks;
        self.needs_drawing = false;
        self.stage.asker().start_screen();
    }

    #[cfg(test)]
    pub(in crate::tui) fn buttons(&self) -> Vec<Hint> {
        self.bars().first
    }

    /// The buttons of the mode or the top layer, without those that can't be used now.
    fn bars(&self) -> Bars {
        let mode = self.modes.active();
        let toolbar = mode.toolbar(&self.stage);
        let menu = Hint::new(Always::Menu, "Menu");
        let document = self.stage.document();
        let is_an_example = document.provenance().file().is_none() && !document.is_unsaved();
        let columns = if is_an_example { NEWCOMERS_COLUMNS } else { WIDE_COLUMNS };
        let width = self.screen.layout().window.width;
        let is_practice = self.modes.active_as::<PuzzleRun>().is_some()
            || self.modes.active_as::<Drills>().is_some();
        let has_room = (self.modes.is_only_watching() && width >= columns)
            || (is_practice && width >= WIDE_COLUMNS);
        let (hints, last) = match self.layers.last() {
            Some(layer) if layer.page().is_some() => (layer.hints(), vec![menu]),
            Some(layer) => return Bars { toolbar, first: layer.hints(), last: Vec::new() },
            None if has_room => (
                mode.hints(&self.stage),
                vec![menu, Hint::new(Always::Help, "Help"), Hint::new(Always::Quit, "Quit")],
            ),
            None => (mode.hints(&self.stage), vec![menu]),
        };
        let may_write = self.files.access().may_write();
        let allowed = |hint: Hint| match hint.command {
            Command::Always(Always::Save) if self.files.is_visitor() => {
                Hint::new(Always::Save, "Download")
            }
            Command::Always(Always::Save) if !may_write => Hint::new(Files::Copy, "Copy"),
            _ => hint,
        };
        let contexts = self.contexts();
        let company = [Hint::new(Files::Follow, "Follow"), Hint::new(Files::Class, "Results")];
        let is_card_away = self.sharing.is_host() && self.sharing.card.is_none();
        let card = is_card_away.then(|| Hint::new(Files::Share(None), "Sharing"));
        let hints = company.into_iter().chain(card).chain(hints).map(allowed);
        let first = hints.filter(|hint| self.is_offered(&hint.command, &contexts));
        Bars { toolbar, first: first.collect(), last }
    }
}

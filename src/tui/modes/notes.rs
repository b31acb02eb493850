//! The warnings that go with a shot, where the game would differ from the model.

use ratatui::style::Style;

use crate::analysis::{Note, Results};
use crate::scene::ColourRole;
use crate::sim::Rules;
use crate::tui::keys::{Edit, Hint};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;

/// With fewer rows than this left for each note, they are shortened.
const ROWS_FOR_A_NOTE: usize = 9;

/// Writes `notes`, and offers the rules under which a worm does block an animal.
pub fn write(stage: &Stage, notes: &[Note], page: &mut Page) {
    let has_room = page.height() >= ROWS_FOR_A_NOTE * notes.len();
    for note in notes {
        let words = if has_room { note.words() } else { note.short_words() };
        page.text(&format!("! {words}"), ColourRole::Accent);
        if matches!(note, Note::Blocked { .. }) && !stage.has_scratch() {
            page.buttons([Hint::new(Edit::Rules(Rules::Revised), "Use the Revised rules")]);
        }
    }
}

/// How often a shot works. Harm to one's own side gets a line of its own.
pub fn write_results(results: Results, page: &mut Page) {
    page.text(&results.works_words(), Style::new());
    if let Some(words) = results.hurts_own_words() {
        page.text(&words, ColourRole::Alert);
    }
}

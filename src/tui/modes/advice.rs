//! A piece of advice in a side panel, as the aim and the plan both show it.

use ratatui::style::Style;

use super::panels::score_style;
use crate::analysis::Advice;
use crate::analysis::words::capitalised;
use crate::scene::ColourRole;
use crate::tui::widgets::page::Page;

/// What following it gives. Harm to one's own side comes early, so that it is never cut off.
pub fn write_figures(advice: &Advice, page: &mut Page) {
    let results = advice.results;
    if advice.helps() {
        let score = results.mean_score();
        page.text(&format!("Scores {score:.0}; {}", results.works_words()), Style::new());
    } else {
        page.text("No way of pressing helps.", ColourRole::Muted);
    }
    if let Some(words) = results.hurts_own_words() {
        page.text(&format!("It {words}."), ColourRole::Alert);
    }
}

/// What it typically does, and how far that leans on the model's guesses.
pub fn write_typical(advice: &Advice, page: &mut Page) {
    if advice.helps() {
        let typical = &advice.typical;
        page.text(&format!("Typically: {}", typical.words()), score_style(typical.score()));
    }
    if let Some(doubt) = advice.doubt() {
        page.text(&format!("? It scores {doubt}."), ColourRole::Muted);
    }
}

pub fn write_rule(advice: &Advice, page: &mut Page) {
    if advice.helps() {
        page.text(&(capitalised(&advice.words) + "."), Style::new());
    }
}

//! Advice, as the aim and the plan both give it.

use ratatui::style::Style;

use super::panels::score_style;
use crate::analysis::words::capitalised;
use crate::analysis::{Advice, Harm, Score};
use crate::scene::ColourRole;
use crate::sim::World;
use crate::tui::layers::Step;
use crate::tui::stage::{Stage, release_to_replace};
use crate::tui::widgets::page::Page;

/// Goes to the end, if worms are about to lose hp with no new shot. That shot's advice would
/// otherwise get the credit.
pub fn wait_for_rest(stage: &Stage) -> Step {
    let world = stage.world();
    let timeline = stage.timeline();
    let is_paused = !stage.playback.is_playing() && !stage.playback.is_catching_up();
    let is_last_shot = timeline.inputs_up_to(world.frame()) == timeline.inputs().len();
    if !is_paused || !is_last_shot || release_to_replace(timeline, world).is_some() {
        return Step::Stay;
    }
    let is_changed = |end: &World| Score::between(world.worms(), end.worms()) != Score::ZERO;
    let Some(end) = timeline.end().filter(is_changed) else { return Step::Stay };
    let harm = Harm::between(world.worms(), end.worms()).words();
    let said = format!("This happens before any new shot: {harm}.");
    Step::Go(end.frame()).then(Step::Warn(said))
}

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
        let start = if advice.helps() { "But it" } else { "It" };
        page.text(&format!("{start} {words}."), ColourRole::Alert);
    }
}

/// What it typically does, and how far that leans on the model's guesses.
pub fn write_typical(advice: &Advice, page: &mut Page) {
    if advice.helps() {
        page.text(&advice.typical_words(), score_style(advice.typical.score()));
        if let Some(kills) = advice.results.kills_words() {
            page.text(&format!("It {kills}."), Style::new());
        }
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

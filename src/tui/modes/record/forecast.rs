//! What an aim leads to, in the side panel.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::turn::can_turn;
use crate::analysis::{how_often, words};
use crate::scene::ColourRole;
use crate::sim::Release;
use crate::tui::keys::argument::Animals;
use crate::tui::keys::{Aim, Edit, Hint};
use crate::tui::modes::advice;
use crate::tui::modes::panels::{place, score_style};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;

const THIS_REPLAY: &str = "with this replay's hops";

pub fn write(stage: &Stage, aim: Release, page: &mut Page) {
    let name = Span::styled(words::capitalised(aim.kind.name()), ColourRole::Animal(aim.kind));
    page.line(Line::from_iter(["Aiming: ".into(), name.bold()]));
    if stage.settings.shows_numbers {
        page.line(place(aim.at, aim.facing));
    }
    let is_refused = stage.world().refusal_of(&aim).is_some();
    if stage.hides_future() || stage.viewport.shows_why() || is_refused {
        return;
    }
    // This comes first, so that it holds still while the figures come in.
    if can_turn(aim.kind) {
        page.buttons([Hint::new(Aim::Turn, "Turn it in mid-air")]);
    }
    let worms = stage.world().worms();
    let has_enemies = worms.iter().any(|worm| worm.is_living_enemy());
    if !has_enemies {
        page.rule(THIS_REPLAY);
        write_ending(stage, page);
        page.text("For the damage and the odds, place an enemy.", ColourRole::Muted);
        page.buttons([Hint::new(Edit::Worm(None), "Place a worm")]);
        write_turn(stage, page);
        return write_reversal_odds(stage, page);
    }
    write_advice(stage, page);
    // A heading with nothing under it would only puzzle.
    if page.height() > 2 {
        page.rule(THIS_REPLAY);
        write_best(stage, page);
        write_ending(stage, page);
    }
}

fn write_turn(stage: &Stage, page: &mut Page) {
    let reversal = stage.answers.window().and_then(|it| it.reversals().into_iter().next());
    if let Some(frames) = reversal {
        page.text(&format!("Space turns it {}", words::frames(&frames)), ColourRole::Alert);
    }
}

fn write_ending(stage: &Stage, page: &mut Page) {
    match stage.answers.outcome() {
        Some(outcome) => {
            page.text(&format!("left alone, it {}", outcome.ending_words()), Style::new())
        }
        None => page.text("…", ColourRole::Muted),
    }
}

fn write_best(stage: &Stage, page: &mut Page) {
    match stage.answers.forecast().and_then(|forecast| forecast.best.as_ref()) {
        Some(Some(best)) => {
            page.text(&format!("at best: {}", best.harm.words()), score_style(best.harm.score()));
            page.buttons([Hint::new(Aim::Best, "Play that")]);
        }
        Some(None) => page.text("no Space makes it score", ColourRole::Muted),
        None => page.text("…", ColourRole::Muted),
    }
}

fn write_game_heading(stage: &Stage, page: &mut Page) {
    let is_busy = stage.answers.is_forecasting();
    page.rule(if is_busy { "in a game, as hops vary…" } else { "in a game, as hops vary" });
}

/// The button comes first, so that it holds still while the words are refined.
fn write_advice(stage: &Stage, page: &mut Page) {
    write_game_heading(stage, page);
    let Some(forecast) = stage.answers.forecast() else { return };
    page.buttons([match forecast.advice.helps() {
        true => Hint::new(Aim::Advised, "Play the advice"),
        false => Hint::new(Edit::Plan(Some(Animals::All)), "Find the best shot"),
    }]);
    advice::write_rule(&forecast.advice, page);
    advice::write_figures(&forecast.advice, page);
    advice::write_typical(&forecast.advice, page);
}

fn write_reversal_odds(stage: &Stage, page: &mut Page) {
    if let Some(forecast) = stage.answers.forecast().filter(|it| it.reversal_share > 0.0) {
        write_game_heading(stage, page);
        let often = how_often(forecast.reversal_share);
        page.text(&format!("It can be reversed {often}."), Style::new());
    }
}

/// Who a finished try harmed, if there are several worms to tell apart.
pub fn write_result(stage: &Stage, page: &mut Page) {
    let Some(outcome) = stage.answers.outcome() else { return };
    if stage.world().worms().len() > 1 && !outcome.harm.losses().is_empty() {
        page.text(&outcome.harm.words(), score_style(outcome.harm.score()));
    }
}

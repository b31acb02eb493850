//! What an aim leads to, in the side panel.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::space::release_on_show;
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

/// A panel with fewer rows than this keeps to what matters for hitting a worm.
const ROOMY_ROWS: usize = 19;

pub fn write(stage: &Stage, aim: Release, page: &mut Page) {
    let is_roomy = page.height() >= ROOMY_ROWS;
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
    if release_on_show(stage).is_some() && stage.world().me().is_none() {
        // An animal's luck goes by its number.
        let words = "as well as this frame's release; in its place, it would hop differently";
        page.text(words, ColourRole::Muted);
    }
    let worms = stage.world().worms();
    let has_enemies = worms.iter().any(|worm| worm.is_alive() && !worm.side.is_own());
    page.rule("in this replay");
    if is_roomy || !has_enemies {
        write_ending(stage, page);
    }
    if has_enemies {
        write_best(stage, page);
    } else {
        page.text("For the damage and the odds, place an enemy.", ColourRole::Muted);
        page.buttons([Hint::new(Edit::Worm(None), "Place a worm")]);
    }
    if is_roomy || !has_enemies {
        write_turn(stage, page);
    }
    write_odds(stage, has_enemies, is_roomy, page);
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
            page.text(&format!("best: {}", best.harm.words()), score_style(best.harm.score()));
            page.buttons([Hint::new(Aim::Best, "Play that")]);
        }
        Some(None) => {
            page.text("no Space makes it score", ColourRole::Muted);
            page.buttons([Hint::new(Edit::Plan(Some(Animals::All)), "Find the best shot")]);
        }
        None => page.text("…", ColourRole::Muted),
    }
}

fn write_odds(stage: &Stage, has_enemies: bool, is_roomy: bool, page: &mut Page) {
    let forecast = stage.answers.forecast();
    let reversal_share = forecast.map_or(0.0, |forecast| forecast.reversal_share);
    if !has_enemies && reversal_share == 0.0 {
        return;
    }
    let is_busy = stage.answers.is_forecasting();
    page.rule(if is_busy { "in a game, as hops vary…" } else { "in a game, as hops vary" });
    let Some(forecast) = forecast else { return };
    if has_enemies {
        advice::write_rule(&forecast.advice, page);
        advice::write_figures(&forecast.advice, page);
        if is_roomy {
            advice::write_typical(&forecast.advice, page);
        }
    }
    if reversal_share > 0.0 {
        page.text(&format!("it can be reversed {}", how_often(reversal_share)), Style::new());
    }
}

/// Who a finished try harmed, if there are several worms to tell apart.
pub fn write_result(stage: &Stage, page: &mut Page) {
    let Some(outcome) = stage.answers.outcome() else { return };
    if stage.world().worms().len() > 1 && !outcome.harm.losses().is_empty() {
        page.text(&outcome.harm.words(), score_style(outcome.harm.score()));
    }
}

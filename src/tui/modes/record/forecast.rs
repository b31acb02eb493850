//! What an aim leads to, in the side panel.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::space::release_on_show;
use crate::analysis::words;
use crate::scene::ColourRole;
use crate::sim::Release;
use crate::tui::keys::Aim;
use crate::tui::modes::panels::{place, score_style};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;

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
    if release_on_show(stage).is_some() {
        // An animal's luck goes by its number.
        let words = "as well as this frame's release; in its place, its luck would differ";
        page.text(words, ColourRole::Muted);
    }
    let has_worms = stage.world().targets().iter().any(|target| target.is_alive());
    write_this_luck(stage, has_worms, page);
    write_other_luck(stage, has_worms, page);
}

fn write_this_luck(stage: &Stage, has_worms: bool, page: &mut Page) {
    page.rule("with this luck");
    match stage.answers.outcome() {
        Some(outcome) => {
            page.text(&format!("left alone, it {}", outcome.ending_words()), Style::new())
        }
        None => page.text("…", ColourRole::Muted),
    }
    match stage.answers.forecast().and_then(|forecast| forecast.best.as_ref()) {
        _ if !has_worms => {
            let words = format!("For the damage and the odds, place a worm with {}.", Aim::Target);
            page.text(&words, ColourRole::Muted);
        }
        Some(Some(best)) => {
            page.text(&format!("best: {}", best.words()), score_style(best.harm.score()))
        }
        Some(None) => page.text("it can't reach a worm", ColourRole::Muted),
        None => page.text("…", ColourRole::Muted),
    }
    let reversals = stage.answers.window().map(|window| window.reversals()).unwrap_or_default();
    if let Some(frames) = reversals.first() {
        page.text(
            &format!("reverses from {} to {}", frames.start(), frames.end()),
            ColourRole::Alert,
        );
    }
}

fn write_other_luck(stage: &Stage, has_worms: bool, page: &mut Page) {
    page.rule(if stage.answers.is_forecasting() {
        "with other luck…"
    } else {
        "with other luck"
    });
    let Some(odds) = stage.answers.forecast().map(|forecast| &forecast.odds) else {
        return;
    };
    if has_worms {
        page.text(&odds.results().words(), Style::new());
        if odds.results().hit() > 0.0 {
            page.text(&odds.advice(), Style::new());
        }
    }
    let times = 100.0 * odds.reversal_share();
    if times > 0.0 {
        page.text(&format!("it can be reversed {times:.0} times in 100"), Style::new());
    }
}

//! What Space will do, and what an aim leads to.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Stage;
use crate::analysis::{SpaceOutcome, percent, words};
use crate::scene::ColourRole;
use crate::sim::{Action, Release};
use crate::tui::keys::{Aim, Record};
use crate::tui::modes::panels::{damage_style, place};
use crate::tui::player::Player;
use crate::tui::widgets::text::{write, write_lines, write_rule};

pub(super) fn status(player: &Player, stage: Stage) -> Line<'static> {
    let (world, space) = (player.world(), Record::Space);
    let steered =
        world.space_goes_to().map(|it| (words::who(it.actor()), SpaceOutcome::of(world, it.id)));
    let (text, style) = match (stage, player.aim, steered) {
        (Stage::Aiming | Stage::Finished, Some(aim), _) => match world.refusal_of(&aim) {
            Some(refusal) => (
                format!("{space} can't release: {}.", words::refusal(refusal)),
                ColourRole::Alert.style(),
            ),
            None => (
                format!("{space} releases: {}.", words::action(&Action::Release(aim))),
                Style::new(),
            ),
        },
        (.., Some((who, _))) if player.settings.hides_future => {
            (format!("{space} goes to {who}."), Style::new())
        }
        (.., Some((who, SpaceOutcome::Reverse))) => {
            (format!("{space} now would reverse {who}!"), ColourRole::Lit.style())
        }
        (.., Some((who, outcome))) => {
            (format!("{space} goes to {who}, and would {}.", outcome.words()), Style::new())
        }
        (.., None) => (
            format!("{space} does nothing for this animal; {} aims another.", Record::Another),
            Style::new(),
        ),
    };
    Line::from_iter([Span::styled("● ", ColourRole::Alert), Span::styled(text, style.bold())])
}

pub fn write_aim(player: &Player, aim: Release, area: &mut Area, buffer: &mut Buffer) {
    let name = Span::styled(aim.kind.name(), ColourRole::Animal(aim.kind)).bold();
    write_lines(
        vec![Line::from_iter(["aiming: ".into(), name]), place(aim.at, aim.facing)],
        area,
        buffer,
    );
    if player.settings.hides_future
        || player.scene.shows_why()
        || player.world().refusal_of(&aim).is_some()
    {
        return;
    }
    let (analysis, forecast) = (&player.analysis, &player.analysis.forecast);
    let has_targets = player.world().targets().iter().any(|target| target.is_alive());
    let is_tall = area.height >= 18;
    let mut say = |text: &str, style: Style, is_rule: bool| match is_rule {
        true => write_rule(text, area, buffer),
        false => write(text, style, area, buffer),
    };
    let (plain, faint) = (Style::new(), ColourRole::Muted.style());

    if super::space::release_on(player, player.world().frame()).is_some() {
        // An animal's luck goes by its number.
        say("as well as this frame's release; in its place, its luck would differ", faint, false);
    }
    say("this seed", faint, true);
    match analysis.outcome() {
        Some(outcome) => say(&format!("left alone, it {}", outcome.ending_words()), plain, false),
        None => say("…", faint, false),
    }
    match forecast.best() {
        _ if !has_targets => say(
            &format!("For the damage and the odds, place a target with {}.", Aim::Target),
            faint,
            false,
        ),
        Some(Some(best)) => say(&format!("best: {}", best.words()), damage_style(1), false),
        Some(None) => say("it can't reach a target", faint, false),
        None => say("…", faint, false),
    }
    if let Some(frames) = analysis.window().and_then(|window| window.reversals().into_iter().next())
    {
        say(
            &format!("reverses from {} to {}", frames.start(), frames.end()),
            ColourRole::Alert.style(),
            false,
        );
    }

    let Some(odds) = forecast.odds() else {
        return say("other seeds…", faint, true);
    };
    let sharpening = if forecast.is_busy() { "…" } else { "" };
    say(&format!("{} seeds, watching{sharpening}", odds.seeds), faint, true);
    if has_targets {
        let is_worth_it = odds.score().hit() > 0.0;
        say(&odds.score().words(), damage_style(is_worth_it.into()), false);
        if is_worth_it {
            say(&if is_tall { odds.full_advice() } else { odds.advice() }, plain, false);
        }
    }
    match odds.reversal_share() {
        0.0 => say("no reversal is on offer", faint, false),
        share => say(&format!("it can be reversed in {}", percent(share)), plain, false),
    }
}

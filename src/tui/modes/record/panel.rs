//! What Space will do, and what came of the tries.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::{SpaceOutcome, words};
use crate::scene::ColourRole;
use crate::sim::{Release, SpaceEffect};
use crate::tui::keys::argument::TryName;
use crate::tui::keys::{Edit, Hint, Play, Record, Tries};
use crate::tui::modes::panels::{order_of_tries, try_line};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;

/// The latest tries, under a finished one's result.
const MOST_TRIES_LISTED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Aiming,
    Steering,
    Finished,
}

/// What the animal that Space goes to would do, as far as that may be told.
fn outcome(stage: &Stage) -> Option<SpaceOutcome> {
    stage
        .world()
        .space_goes_to()
        .map(|animal| stage.answers.space_outcome(stage.world(), animal.id))
}

/// What Space does to the animal that it goes to, which says nothing of when to press it. The
/// labels are all as wide, so that the buttons after it stay under the mouse.
pub fn space_label(stage: &Stage) -> Option<&'static str> {
    Some(match stage.world().space_goes_to()?.space_effect()? {
        SpaceEffect::Gas { .. } => "Gas     ",
        SpaceEffect::Leap { .. } => "Leap    ",
        SpaceEffect::Detonate => "Detonate",
    })
}

/// The button for an animal's Space.
pub fn space_hint(stage: &Stage) -> Option<Hint> {
    let label = if would_reverse(stage) { "Reverse!" } else { space_label(stage)? };
    Some(Hint::new(Record::Space, label).primary_if(is_time_for_space(stage)))
}

/// Whether the user may be told that Space would reverse the animal now.
fn would_reverse(stage: &Stage) -> bool {
    outcome(stage) == Some(SpaceOutcome::Reverse) && !stage.hides_future()
}

/// Whoever is paused mostly wants to play on, and mustn't be led to set the animal off.
pub fn is_time_for_space(stage: &Stage) -> bool {
    stage.playback.is_playing() || would_reverse(stage)
}

pub(super) fn status(
    stage: &Stage,
    phase: Phase,
    aim: Release,
    waits_to_play: bool,
) -> Line<'static> {
    let space = Record::Space;
    let who = stage.world().space_goes_to().map_or("animal", |animal| animal.kind.name());
    let (text, style) = match (phase, outcome(stage)) {
        (Phase::Aiming, _) => aiming_status(stage, aim),
        (Phase::Finished, _) => (
            format!("That's the shot. {} tries again, and keeps this try.", Edit::TryAgain),
            Style::new(),
        ),
        _ if waits_to_play => {
            (format!("{space} plays. The next {space} goes to the {who}."), Style::new())
        }
        (_, None) => (format!("{space} does nothing for this animal."), Style::new()),
        _ if stage.hides_future() => (format!("{space} goes to the {who}."), Style::new()),
        (_, Some(SpaceOutcome::Reverse)) => {
            (format!("{space} now would reverse the {who}!"), ColourRole::Lit.style())
        }
        (_, Some(outcome)) => {
            (format!("{space} goes to the {who}, and would {}.", outcome.words()), Style::new())
        }
    };
    Line::from_iter([Span::styled("● ", ColourRole::Alert), Span::styled(text, style.bold())])
}

fn aiming_status(stage: &Stage, aim: Release) -> (String, Style) {
    let space = Record::Space;
    if let Some(refusal) = stage.world().refusal_of(&aim) {
        return (
            format!("{space} can't release: {}.", words::refusal(refusal)),
            ColourRole::Alert.style(),
        );
    }
    let what = if aim.herd > 1 {
        format!("{} cows", aim.herd)
    } else {
        format!("the {}", aim.kind.name())
    };
    let words = format!(
        "Click or use the arrows to aim. {space} releases {what}, facing {}.",
        aim.facing.name()
    );
    (words, Style::new())
}

/// Offers the jump to the next chance to reverse, if the animal has one to come.
pub fn offer_reversal(stage: &Stage, page: &mut Page) {
    let reversals = stage.answers.window().map(|window| window.reversals()).unwrap_or_default();
    let is_to_come = reversals.iter().any(|frames| *frames.start() > stage.world().frame());
    let awaits_it = matches!(outcome(stage), Some(SpaceOutcome::Gas | SpaceOutcome::Leap));
    let mut row = page.take(1);
    if is_to_come && awaits_it && !stage.hides_future() {
        row.buttons([Hint::new(Play::Reversal, "Go to its turn")]);
    }
}

pub fn write_tries(stage: &Stage, page: &mut Page) {
    let tries = stage.document().tries();
    if tries.len() < 2 {
        return;
    }
    page.rule("tries");
    let best = stage.results.best();
    let first_of_latest = tries
        .len()
        .saturating_sub(MOST_TRIES_LISTED.min(page.height()) - usize::from(page.height() > 0));
    for (row, index) in order_of_tries(stage).into_iter().enumerate() {
        let try_ = &tries[index];
        if row >= first_of_latest || Some(index) == best {
            let line = try_line(stage, index, page.width());
            page.clickable(Tries::Show(Some(TryName(try_.name.clone()))), |page| page.line(line));
        }
    }
}

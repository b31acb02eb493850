//! Parts of the side panel that several modes show.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::analysis::{Score, SpaceOutcome, words};
use crate::document::try_number;
use crate::scene::ColourRole;
use crate::sim::{Animal, FRAMES_PER_SECOND, Facing, Point, Vector};
use crate::timeline::Address;
use crate::tui::keys::{Edit, Hint, Play};
use crate::tui::stage::{EventList, Stage};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// The inspector always takes this many rows, so that the list under it holds still.
const INSPECTOR_ROWS: usize = 3;

pub fn place(at: Point, facing: Facing) -> Line<'static> {
    Line::from(format!("at {:<11} facing {}", at.to_string(), facing.name()))
}

fn inspector_rows(stage: &Stage) -> usize {
    INSPECTOR_ROWS + 2 * usize::from(stage.settings.shows_numbers)
}

/// The selected animal; or with none, the worms.
pub fn write_inspector(stage: &Stage, page: &mut Page) {
    let mut page = page.take(inspector_rows(stage));
    match stage.subject() {
        Some(animal) => page.lines(describe(stage, animal, page.width())),
        None => write_worms(stage, &mut page),
    }
}

fn describe(stage: &Stage, animal: &Animal, columns: usize) -> Vec<Line<'static>> {
    let tenths = (animal.fuse_frames * 10).div_ceil(FRAMES_PER_SECOND);
    let motion = words::motion(animal, stage.world().solid_to(animal).in_walk_mode());
    let name = words::capitalised(animal.kind.name());
    let name = Span::styled(name, ColourRole::Animal(animal.kind)).bold();
    let mut lines = vec![
        Line::from_iter([name, Span::raw(format!(", {motion}"))]),
        Line::from(format!(
            "facing {}, fuse {}.{} s",
            animal.facing.name(),
            tenths / 10,
            tenths % 10
        )),
    ];
    if !stage.hides_future() {
        let outcome = stage.answers.space_outcome(stage.world(), animal.id);
        let colour =
            if outcome == SpaceOutcome::Reverse { ColourRole::Lit } else { ColourRole::Muted };
        let mut words = format!("Space would {}", outcome.words());
        if let SpaceOutcome::Detonate { score } = outcome
            && words.len() > columns
        {
            words = format!("Space: {}", score.words());
        }
        lines.push(Span::styled(words, colour).into());
    }
    if stage.settings.shows_numbers {
        let Vector { x, y } = animal.speed();
        lines.push(format!("number {}, at {}", animal.id, animal.at()).into());
        lines.push(format!("velocity {x:+.2} {y:+.2}").into());
    }
    lines
}

/// What has happened to the worms so far.
fn write_worms(stage: &Stage, page: &mut Page) {
    let replay = stage.replay();
    if replay.inputs.is_empty() {
        let words = format!("Nothing is recorded yet; {} starts.", Edit::Record);
        return page.clickable(Edit::Record, |page| page.text(&words, ColourRole::Muted));
    }
    page.text("No animal is out.", ColourRole::Muted);
    if !replay.worms.is_empty() && !stage.playback.is_outdated() && stage.world().released() > 0 {
        let score = Score::between(&replay.worms, stage.world().worms());
        page.text(&format!("So far: {}", score.words()), score_style(score));
    }
}

/// What the featured animal does to the worms, and how it ends.
pub fn write_outcome(stage: &Stage, page: &mut Page) {
    let mut page = page.take(INSPECTOR_ROWS);
    let answers = &stage.answers;
    let Some((window, outcome)) = answers.window().zip(answers.outcome()) else {
        let is_behind = answers.is_behind() || stage.playback.is_catching_up();
        let words = if is_behind { "working it out…" } else { "no animal comes of this" };
        return page.text(words, ColourRole::Muted);
    };
    let kind = window.actor.kind;
    let name = Span::styled(words::capitalised(kind.name()), ColourRole::Animal(kind)).bold();
    let mut line = Line::from(name);
    if !stage.replay().worms.is_empty() {
        let style = score_style(outcome.harm.score());
        line.push_span(Span::styled(format!(": {}", outcome.harm.short_words()), style));
    }
    page.line(line);
    let reverses = if outcome.reverses { "turns round, and " } else { "" };
    page.text(&format!("{reverses}{}", outcome.ending_words()), Style::new());
}

pub fn damage_style(hp: u64) -> Style {
    if hp > 0 { ColourRole::Success.style().bold() } else { ColourRole::Muted.style() }
}

/// A shot that hurts one's own side is never green.
pub fn score_style(score: Score) -> Style {
    if score.hurts_own() { ColourRole::Alert.style() } else { damage_style(score.enemy_hp()) }
}

/// The button for a turn that was luck, or could have come.
fn other_luck_hint(stage: &Stage) -> Option<Hint> {
    let label = if stage.lucky_turn()? { "See it not turn" } else { "See it turn" };
    Some(Hint::new(Edit::OtherLuck, label))
}

/// Writes nothing unless `w` is on.
fn write_reason(stage: &Stage, page: &mut Page) {
    /// The longest reasons have about this many letters.
    const LETTERS: usize = 330;
    /// With fewer rows left than this, the events are left out.
    const LEAST_EVENT_ROWS: usize = 5;
    if !stage.viewport.shows_why() {
        return;
    }
    let rows = LETTERS / (page.width() + 2) + 1;
    let is_aiming = stage.focus().aimed().is_some();
    let mut page = page.take(match page.height() {
        height if height >= rows + LEAST_EVENT_ROWS => rows,
        // With nothing to explain, the events are the way to something.
        _ if !is_aiming && stage.subject().is_none() && stage.answers.reason().is_none() => {
            LEAST_EVENT_ROWS - 1
        }
        _ => usize::MAX,
    });
    let is_hidden = is_aiming && stage.hides_future();
    if let Some((frame, reason)) = stage.answers.reason().filter(|_| !is_hidden) {
        page.rule(&format!("{}, at frame {frame}", if is_aiming { "if released" } else { "why" }));
        page.text(&reason.sentence, Style::new());
        page.text(&reason.chance, ColourRole::Accent);
        page.buttons(other_luck_hint(stage));
        return;
    }
    let words = match stage.subject() {
        _ if stage.answers.is_behind() => "Working it out…",
        _ if is_hidden => "The future is hidden.",
        _ if is_aiming => "Nothing would make it hop or turn.",
        Some(animal) if animal.has_probes() => {
            "Nothing has happened yet. It feels ahead in the two boxes, and hops when one touches land."
        }
        Some(_) => "It senses nothing: it walks until the ground ends or a wall stops it.",
        None => "No animal is out. Click the timeline, or an event below.",
    };
    page.rule("why");
    page.text(words, ColourRole::Muted);
}

/// The most rows that the events can have in a panel of that height.
pub fn rows_for_events(stage: &Stage, panel_rows: usize) -> usize {
    panel_rows.saturating_sub(inspector_rows(stage) + 1)
}

/// Writes the reason, if that is on, and the events round the frame on show under it.
pub fn write_events(stage: &Stage, page: &mut Page) {
    write_reason(stage, page);
    if page.height() < 2 {
        return;
    }
    page.rule("events");
    let Some(events) = stage.answers.events(stage.playback.playhead()) else {
        return page.text("catching up…", ColourRole::Muted);
    };
    if events.entries.is_empty() {
        return page.text("What the animals do is listed here.", ColourRole::Muted);
    }
    if events.is_abridged {
        page.text("Too many to list them all.", ColourRole::Muted);
    }
    let frame_columns = EventList::frame_columns(&stage.playback);
    for row in stage.events.rows(page.height()) {
        let go = Play::GoTo(Some(Address::Frame(row.frame)));
        page.clickable(go, |page| page.line(row.line(frame_columns)));
    }
}

/// The indexes of the document's tries: the named ones, and then the tries by number. The rows
/// then hold still when another try becomes the main one.
pub fn order_of_tries(stage: &Stage) -> Vec<usize> {
    let tries = stage.document().tries();
    let mut order: Vec<_> = (0..tries.len()).collect();
    order.sort_by_key(|&index| try_number(&tries[index].name));
    order
}

/// One row of a list of tries: its name, how its Space was timed, and its result.
pub fn try_line(stage: &Stage, index: usize, columns: usize) -> Line<'static> {
    use crate::drill::PressTiming;
    const TIMING_COLUMNS: usize = 10;
    let document = stage.document();
    let try_ = &document.tries()[index];
    let is_shown = try_.name == document.shown_try().name;
    // With the future hidden, a try tells its result only once it has been played out.
    let is_hidden = stage.hides_future() && is_shown && !stage.playback.is_at_the_end();
    let result = stage.results.get(index).filter(|_| !is_hidden);
    let is_best = !is_hidden && stage.results.best() == Some(index);
    let timing = match result.and_then(|result| result.timing) {
        Some(PressTiming::Reversed(_)) => "turned",
        Some(PressTiming::Early(..)) => "too early",
        Some(PressTiming::Late(..)) => "too late",
        Some(PressTiming::NoPress) | None => "",
    };
    let harm = match result {
        _ if try_.inputs.is_empty() => Span::styled("empty", ColourRole::Muted),
        Some(_) if stage.replay().worms.is_empty() => Span::default(),
        Some(result) => Span::styled(result.harm.short_words(), score_style(result.harm.score())),
        None => Span::styled("…", ColourRole::Muted),
    };
    let longest_number = document.tries().len().to_string().len().max(2);
    let name_columns = "try  ".len() + longest_number + columns.saturating_sub(30) / 2;
    let name = padded(&try_.name, name_columns - 1) + " ";
    // A long result takes the timing's place, so that harm to one's own side is never cut off.
    let has_room = 1 + name_columns + TIMING_COLUMNS + harm.width() <= columns;
    let timing_columns = if has_room && stage.results.has_timings() { TIMING_COLUMNS } else { 0 };
    Line::from_iter([
        Span::styled(if is_best { "★" } else { " " }, ColourRole::Accent),
        Span::styled(name, if is_shown { Style::new().bold() } else { Style::new() }),
        Span::raw(padded(timing, timing_columns)),
        harm,
    ])
}

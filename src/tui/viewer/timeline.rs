//! What the timeline shows: a lane for each try that is playing, and one for the Space window.

use std::ops::RangeInclusive;

use ratatui::style::Style;
use ratatui::text::Line;

use super::space_row::{self, score_words};
use crate::analysis::{Score, words};
use crate::replay::{List, MAIN_TRY, Mark};
use crate::scene::{ColourRole, ghost_colour};
use crate::timeline::{Highlight, Timeline};
use crate::tui::keys::{Context, Play};
use crate::tui::stage::{Loop, Stage};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::timeline::{self, Axis, Lane, Ruler};

/// A replay with more captions than this has no room for chapters.
const MOST_CHAPTER_MARKS: usize = 40;
const LONGEST_CHAPTER_BYTES: usize = 16;

pub fn counter(frame: u32, last: Option<u32>, window_columns: u16) -> String {
    let clock =
        if window_columns >= 56 { format!("  {}", words::clock(frame)) } else { String::new() };
    let last = last.map(|last| format!("/{last}")).unwrap_or_default();
    format!("frame {frame}{last}{clock}")
}

/// Zoomed in, it holds still until the playhead nears an end, and then turns a page.
pub fn axis(stage: &Stage, old: Axis, columns: u16) -> Axis {
    let window =
        stage.answers.window().filter(|_| stage.playback.is_open_ended() && !stage.hides_future());
    let last = window
        .map_or(0, |window| window.first_frame + window.unpressed.len() as u32)
        .max(stage.playback.last_frame());
    let Some(scale) = stage.viewport.timeline_scale() else {
        let (first, last) = stage.focus().frames.unwrap_or((0, last));
        return Axis { first, frames: last - first + 1, columns };
    };
    let frames = scale * u32::from(columns.max(1));
    let frame = stage.playback.clock().frame();
    let margin = frames / 10;
    let offset = frame.checked_sub(old.first).filter(|_| old.frames == frames);
    let is_well_inside = offset
        .is_some_and(|offset| (offset >= margin || old.first == 0) && offset < frames - margin);
    let behind = if stage.playback.is_playing() { frames / 5 } else { frames / 3 };
    let first =
        if is_well_inside { old.first } else { frame.saturating_sub(behind) / scale * scale };
    Axis { first, frames, columns }
}

/// Returns the legend of the Space lane, if there is one.
pub fn draw(
    stage: &Stage,
    host_frame: Option<u32>,
    axis: Axis,
    layout: &Layout,
    screen: &mut Page,
) -> Option<Line<'static>> {
    let mut lanes = vec![own_lane(stage, axis)];
    lanes.extend(
        ghost_lanes(stage, axis).take(usize::from(layout.timeline.height).saturating_sub(3)),
    );
    let window = stage.answers.window().filter(|_| !stage.hides_future());
    lanes.extend(window.map(|window| space_row::lane(stage, axis, window)));
    let ruler = ruler(stage, host_frame, layout.window.width);
    let [state, counter] =
        timeline::draw(axis, &ruler, &lanes, layout.timeline, layout.track, screen.buffer);
    if screen.keys.contexts.contains(&Context::Play) {
        screen.clicks.add(state, Play::Toggle);
        screen.clicks.add(counter, Play::GoTo(None));
    }
    let is_on_screen = lanes.len() < layout.timeline.height.into();
    let space_lane = lanes.last().filter(|_| window.is_some() && is_on_screen)?;
    let has_worms = !stage.replay().worms.is_empty();
    space_row::legend(&space_lane.cells, has_worms, layout.caption.width.saturating_sub(2).into())
}

fn ruler(stage: &Stage, host_frame: Option<u32>, window_columns: u16) -> Ruler {
    let clock = stage.playback.clock();
    let state = match (clock.is_playing(), clock.is_backward()) {
        _ if stage.playback.is_catching_up() => "…",
        (false, _) => "‖",
        (true, false) => "►",
        (true, true) => "◄",
    };
    let mut flags = match clock.repeat() {
        Loop::Off => vec![],
        Loop::From(a) => vec![(a, 'A')],
        Loop::Between(a, b) => vec![(a, 'A'), (b, 'B')],
    };
    flags.extend(host_frame.map(|frame| (frame, 'H')));
    let last = (!stage.hides_future()).then(|| stage.playback.last_frame());
    let wants_frames = stage.settings.shows_numbers
        || stage.viewport.timeline_scale().is_some()
        || stage.playback.is_open_ended()
        || stage.hides_future();
    Ruler {
        state: format!("{state} {}", clock.speed_label()),
        counter: counter(stage.world().frame(), last, window_columns),
        playhead: clock.frame(),
        colour: if stage.playback.is_open_ended() { ColourRole::Alert } else { ColourRole::Sky },
        flags,
        chapters: if wants_frames { Vec::new() } else { chapters(&stage.replay().marks) },
    }
}

/// Captions that start with a word or two and a colon, such as "Skunk: it bounces", if there are
/// several.
fn chapters(marks: &List<Mark>) -> Vec<(u32, String)> {
    if marks.len() > MOST_CHAPTER_MARKS {
        return Vec::new();
    }
    let chapter = |mark: &Mark| {
        let start = &mark.text[..mark.text.floor_char_boundary(LONGEST_CHAPTER_BYTES)];
        let (name, _) = start.split_once(": ")?;
        Some((mark.frame, name.to_owned()))
    };
    let chapters: Vec<_> = marks.iter().filter_map(chapter).collect();
    if chapters.len() > 2 { chapters } else { Vec::new() }
}

fn own_lane(stage: &Stage, axis: Axis) -> Lane {
    let replay = stage.replay();
    let is_alone = replay.try_ == MAIN_TRY && stage.document().tries().len() == 1;
    let score = final_score(stage, stage.timeline());
    let in_all = score
        .filter(|&score| score != Score::ZERO)
        .map(|score| format!("{} in all", score.words()));
    Lane {
        name: if is_alone { "Events".into() } else { replay.try_.clone() },
        style: if is_alone { ColourRole::Muted.style() } else { Style::new().bold() },
        cells: take_cells(stage, axis, stage.timeline(), &replay.marks, ColourRole::Trail),
        words: in_all.into_iter().chain(score.into_iter().flat_map(score_words)).collect(),
        words_style: match score {
            Some(score) if score.hurts_own() => ColourRole::Alert.style(),
            _ => ColourRole::Muted.style(),
        },
    }
}

fn ghost_lanes(stage: &Stage, axis: Axis) -> impl Iterator<Item = Lane> {
    stage.ghosts.list().iter().enumerate().map(move |(index, ghost)| {
        let colour = ghost_colour(index);
        let mut cells = take_cells(stage, axis, ghost.timeline(), &ghost.try_.marks, colour);
        if let Some(column) = ghost.departs_at.and_then(|frame| axis.column_of(frame)) {
            cells[usize::from(column)] = ('╳', colour);
        }
        let departs = ghost
            .departs_at
            .map_or("the same inputs".into(), |frame| format!("departs at {frame}"));
        let score = final_score(stage, ghost.timeline());
        let mut words = Vec::from_iter(score.map(|score| format!("{}, {departs}", score.words())));
        match score.filter(|score| score.hurts_own()) {
            Some(score) => words.extend(score_words(score)),
            None => words.push(departs),
        }
        let style = colour.style();
        Lane { name: ghost.try_.name.clone(), style, cells, words, words_style: style }
    })
}

/// What a try comes to, if that is known and may be told.
fn final_score(stage: &Stage, timeline: &Timeline) -> Option<Score> {
    let can_hurt = !timeline.replay().worms.is_empty() && !timeline.inputs().is_empty();
    if !can_hurt || stage.hides_future() {
        return None;
    }
    Some(Score::between(&timeline.replay().worms, timeline.end()?.worms()))
}

/// `past` is the colour of the part that has been played.
fn take_cells(
    stage: &Stage,
    axis: Axis,
    timeline: &Timeline,
    marks: &List<Mark>,
    past: ColourRole,
) -> Vec<(char, ColourRole)> {
    let frame = stage.playback.clock().frame();
    let indexed = timeline.indexed_up_to();
    let last_mark = marks.last().filter(|_| !stage.playback.is_fork()).map_or(0, |mark| mark.frame);
    let known = if stage.hides_future() { frame } else { u32::MAX };
    let last = if stage.hides_future() { u32::MAX } else { timeline.last_effect().max(last_mark) };
    let inputs = timeline.inputs();
    let symbol = |frames: RangeInclusive<u32>| {
        let first = *frames.start();
        let end = known.min(*frames.end());
        let has_input = || {
            let next = inputs.get(inputs.partition_point(|it| it.frame < first));
            next.is_some_and(|it| it.frame <= end)
        };
        let has_mark = || {
            let next = marks.get(marks.partition_point(|it| it.frame < first));
            next.is_some_and(|it| it.frame <= end)
        };
        Some(match timeline.highlight(first, end) {
            Some(Highlight::Reversal) => ('◆', ColourRole::Alert),
            Some(Highlight::Blast) => ('✶', ColourRole::Fire),
            Some(Highlight::Release) => ('▼', ColourRole::Grass),
            Some(Highlight::Drowning) => ('~', ColourRole::Water),
            Some(Highlight::Space) => ('┿', ColourRole::Gas),
            _ if has_input() => ('┿', ColourRole::Gas),
            _ if has_mark() => ('┿', ColourRole::Accent),
            Some(Highlight::Turn | Highlight::CanReverse) => ('┿', ColourRole::Muted),
            None => return None,
        })
    };
    let cells = (0..axis.columns).map(|column| {
        axis.frames_marked_at(column).and_then(symbol).unwrap_or(
            match *axis.frames_at(column).start() {
                first if first > last.max(frame) => (' ', ColourRole::Muted),
                first if indexed.is_some_and(|indexed| indexed < first) => ('·', ColourRole::Muted),
                first if first <= frame => ('━', past),
                _ => ('─', ColourRole::Muted),
            },
        )
    });
    cells.collect()
}

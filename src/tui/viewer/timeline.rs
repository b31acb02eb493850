//! What the timeline shows: a lane for each take that is playing, and one for the Space window.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::analysis::{Harm, Prospect, SpaceOutcome, SpaceWindow, words};
use crate::replay::{List, Mark};
use crate::scene::{ColourRole, ghost_colour};
use crate::timeline::{Highlight, Timeline};
use crate::tui::stage::{Loop, Stage};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::timeline::{self, Axis, Lane, Ruler};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A full bar.
const MOST_HP: u32 = 75;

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
    let (frames, frame) = (scale * u32::from(columns.max(1)), stage.playback.clock().frame());
    let offset = frame.checked_sub(old.first).filter(|_| old.frames == frames);
    let first = match offset {
        Some(offset)
            if (offset >= frames / 10 || old.first == 0) && offset < frames - frames / 10 =>
        {
            old.first
        }
        _ => {
            frame.saturating_sub(if stage.playback.is_playing() { frames / 5 } else { frames / 3 })
                / scale
                * scale
        }
    };
    Axis { first, frames, columns }
}

pub fn draw(
    stage: &Stage,
    host_frame: Option<u32>,
    axis: Axis,
    layout: &Layout,
    buffer: &mut Buffer,
) {
    let clock = stage.playback.clock();
    let frame = stage.world().frame();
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
    let ruler = Ruler {
        state: format!("{state} {}", clock.speed_label()),
        counter: counter(frame, last, layout.window.width),
        playhead: clock.frame(),
        colour: if stage.playback.is_open_ended() { ColourRole::Alert } else { ColourRole::Sky },
        flags,
    };

    let replay = stage.replay();
    let own = take_lane(stage, axis, stage.timeline(), &replay.marks, ColourRole::Trail);
    let mut lanes = vec![Lane { name: replay.take.clone(), style: Style::new().bold(), ..own }];
    let ghosts = stage
        .ghosts
        .list()
        .iter()
        .enumerate()
        .take(usize::from(layout.timeline.height).saturating_sub(3));
    for (index, ghost) in ghosts {
        let mut lane =
            take_lane(stage, axis, ghost.timeline(), &ghost.take.marks, ghost_colour(index));
        if let Some(column) = ghost.departs_at.and_then(|frame| axis.column_of(frame)) {
            lane.cells[usize::from(column)] = ('╳', ghost_colour(index));
        }
        let departs = ghost
            .departs_at
            .map_or("the same inputs".into(), |frame| format!("departs at {frame}"));
        let gap = if lane.words.content.is_empty() { "" } else { ", " };
        lane.words =
            Span::styled(format!("{}{gap}{departs}", lane.words.content), ghost_colour(index));
        lanes.push(Lane {
            name: ghost.take.name.clone(),
            style: ghost_colour(index).style(),
            ..lane
        });
    }
    let window = stage.answers.window().filter(|_| !stage.hides_future());
    lanes.extend(window.map(|window| space_lane(stage, axis, window)));
    timeline::draw(axis, &ruler, &lanes, layout.timeline, layout.track, buffer);
}

fn take_lane(
    stage: &Stage,
    axis: Axis,
    timeline: &Timeline,
    marks: &List<Mark>,
    past: ColourRole,
) -> Lane {
    let (frame, indexed, last) =
        (stage.playback.clock().frame(), timeline.indexed_up_to(), timeline.last_motion());
    let last =
        last.max(marks.last().filter(|_| !stage.playback.is_fork()).map_or(0, |mark| mark.frame));
    let (known, last) = if stage.hides_future() { (frame, u32::MAX) } else { (u32::MAX, last) };
    let inputs = timeline.inputs();
    let symbol = |frames: RangeInclusive<u32>| {
        let (first, end) = (*frames.start(), known.min(*frames.end()));
        let has_input = inputs
            .get(inputs.partition_point(|it| it.frame < first))
            .is_some_and(|it| it.frame <= end);
        let has_mark = marks
            .get(marks.partition_point(|it| it.frame < first))
            .is_some_and(|it| it.frame <= end);
        Some(match timeline.highlight(first, end) {
            Some(Highlight::Reversal) => ('◆', ColourRole::Alert),
            Some(Highlight::Blast) => ('✶', ColourRole::Fire),
            Some(Highlight::Release) => ('▼', ColourRole::Grass),
            Some(Highlight::Drowning) => ('~', ColourRole::Water),
            Some(Highlight::Space) => ('┿', ColourRole::Gas),
            _ if has_input => ('┿', ColourRole::Gas),
            _ if has_mark => ('┿', ColourRole::Accent),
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
    let has_damage =
        !timeline.replay().targets.is_empty() && !inputs.is_empty() && !stage.hides_future();
    let words = has_damage
        .then(|| Harm::of_take(timeline))
        .flatten()
        .map(|it| it.short_words())
        .unwrap_or_default();
    Lane {
        name: String::new(),
        style: Style::new(),
        cells: cells.collect(),
        words: Span::raw(words),
    }
}

/// What a Space on one frame leads to, from the least worth seeing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Press {
    Nothing,
    Harmless,
    Gas,
    Leap,
    Blast(u32),
    Hit,
    ReversalThatMisses,
    Reversal,
}

impl Press {
    fn at(index: usize, window: &SpaceWindow, prospects: Option<&[Prospect]>) -> Option<Self> {
        let hits =
            prospects.and_then(|all| all.get(index)).map(|prospect| prospect.score.points > 0);
        let of = |outcome: &SpaceOutcome, hits: Option<bool>| match (*outcome, hits) {
            (SpaceOutcome::Reverse, Some(false)) => Self::ReversalThatMisses,
            (SpaceOutcome::Reverse, _) => Self::Reversal,
            (SpaceOutcome::Gas | SpaceOutcome::Leap, Some(true)) => Self::Hit,
            (SpaceOutcome::Gas, _) => Self::Gas,
            (SpaceOutcome::Leap, _) => Self::Leap,
            (SpaceOutcome::Detonate { score, .. }, _) if score.points <= 0 => Self::Harmless,
            (SpaceOutcome::Detonate { score, .. }, _) => {
                Self::Blast(score.points.min(MOST_HP.into()) as u32)
            }
            (SpaceOutcome::Nothing, _) => Self::Nothing,
        };
        // The first press as if none were recorded, and the second as things are.
        let second =
            window.outcomes.get(index).filter(|it| matches!(it, SpaceOutcome::Detonate { .. }));
        window.unpressed.get(index).map(|first| of(first, hits)).max(second.map(|it| of(it, None)))
    }

    fn cell(self) -> (char, ColourRole) {
        match self {
            Self::Nothing => ('·', ColourRole::Muted),
            Self::Harmless => ('▁', ColourRole::OldTake),
            Self::Gas => ('~', ColourRole::Gas),
            Self::Leap => ('^', ColourRole::Ghost),
            Self::Blast(hp) => {
                (BARS[1 + (hp.min(MOST_HP) * 6 / MOST_HP) as usize], ColourRole::Fire)
            }
            Self::Hit => ('▲', ColourRole::Success),
            Self::ReversalThatMisses => ('◇', ColourRole::Alert),
            Self::Reversal => ('◆', ColourRole::Alert),
        }
    }
}

fn space_lane(stage: &Stage, axis: Axis, window: &SpaceWindow) -> Lane {
    let (prospects, start) = (stage.answers.prospects(), window.first_frame);
    let end = start + window.unpressed.len().max(window.outcomes.len()) as u32;
    let cells = (0..axis.columns).map(|column| {
        let frames = axis.frames_at(column);
        let lived = start.max(*frames.start())..end.min(frames.end() + 1);
        let presses =
            lived.filter_map(|frame| Press::at((frame - start) as usize, window, prospects));
        presses.max().map_or((' ', ColourRole::Muted), Press::cell)
    });

    // Of several stretches, the one that the playhead is in, or has just left, or comes to next.
    let frame = stage.world().frame();
    let nearest = |stretches: Vec<RangeInclusive<u32>>, to: u32| {
        stretches.into_iter().min_by_key(|it| to.clamp(*it.start(), *it.end()).abs_diff(to))
    };
    let reversal = nearest(window.reversals(), frame);
    let hits = prospects.and_then(|all| {
        nearest(hits(start, all), reversal.as_ref().map_or(frame, |it| *it.start()))
    });
    let span = |frames: &RangeInclusive<u32>| format!("{}-{}", frames.start(), frames.end());
    let now = SpaceOutcome::of(stage.world(), window.actor.id);
    let words = match (&reversal, &hits) {
        _ if matches!(now, SpaceOutcome::Detonate { score, .. } if score.points != 0) => {
            format!("would {}", now.words())
        }
        (Some(reversal), Some(hits))
            if hits.contains(reversal.start()) && hits.contains(reversal.end()) =>
        {
            format!("reverses, hits {}", span(reversal))
        }
        (Some(reversal), Some(hits)) => format!("◆ {} hits {}", span(reversal), span(hits)),
        (Some(reversal), None) => {
            format!("reverses from {} to {}", reversal.start(), reversal.end())
        }
        (None, Some(hits)) => format!("hits from {} to {}", hits.start(), hits.end()),
        (None, None) if now == SpaceOutcome::Nothing => String::new(),
        (None, None) => format!("would {}", now.words()),
    };
    let words = match reversal.filter(|_| words.len() > 24 && words.starts_with("reverses")) {
        Some(reversal) => format!("◆ {}", span(&reversal)),
        None => words,
    };
    let style = if now == SpaceOutcome::Reverse {
        ColourRole::Alert.style().bold()
    } else {
        ColourRole::Muted.style()
    };
    Lane {
        name: if window.is_approximate() { "Space ±" } else { "Space" }.into(),
        style: ColourRole::Animal(window.actor.kind).style(),
        cells: cells.collect(),
        words: Span::styled(words, style),
    }
}

/// The stretches in which a first press goes on to do damage.
fn hits(first_frame: u32, prospects: &[Prospect]) -> Vec<RangeInclusive<u32>> {
    let mut next = first_frame;
    let stretches = prospects
        .chunk_by(|a, b| (a.score.points > 0) == (b.score.points > 0))
        .filter_map(|stretch| {
            let first = next;
            next += stretch.len() as u32;
            (stretch[0].score.points > 0).then(|| first..=next - 1)
        });
    stretches.collect()
}

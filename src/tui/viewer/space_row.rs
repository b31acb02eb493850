//! The timeline's Space row: what the key would do on each frame, in symbols and in words.

use std::ops::RangeInclusive;

use ratatui::text::{Line, Span};

use crate::analysis::{Score, SpaceOutcome, SpaceWindow, stretches, words};
use crate::scene::ColourRole;
use crate::tui::stage::Stage;
use crate::tui::widgets::timeline::{Axis, Lane};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A full bar.
const MOST_HP: u32 = 75;
/// The symbol that stands for a group, the whole group, and what Space does there.
const MEANINGS: [(char, &str, &str); 8] = [
    ('◆', "◆", "turns it round"),
    ('◇', "◇", "turns, misses"),
    ('▲', "▲", "hits later"),
    ('▅', "▂▃▄▅▆▇█", "blast hits"),
    ('✗', "✗", "hurts us"),
    ('~', "~", "gas misses"),
    ('^', "^", "leap misses"),
    ('▁', "▁", "blast misses"),
];

/// What a Space on one frame leads to, from the least worth seeing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LaneMark {
    Nothing,
    Harmless,
    Gas,
    Leap,
    Blast(u32),
    Hit,
    ReversalThatMisses,
    Reversal,
    HurtsOwn,
}

impl LaneMark {
    fn at(index: usize, window: &SpaceWindow, prospects: Option<&[Score]>) -> Option<Self> {
        let prospect = prospects.and_then(|all| all.get(index)).copied();
        let of = |outcome: &SpaceOutcome, later: Option<Score>| match (*outcome, later) {
            (SpaceOutcome::Reverse, Some(later)) if later.hurts_own() => Self::HurtsOwn,
            (SpaceOutcome::Reverse, Some(later)) if later.points <= 0 => Self::ReversalThatMisses,
            (SpaceOutcome::Reverse, _) => Self::Reversal,
            (SpaceOutcome::Gas | SpaceOutcome::Leap, Some(later)) if later.hurts_own() => {
                Self::HurtsOwn
            }
            (SpaceOutcome::Gas | SpaceOutcome::Leap, Some(later)) if later.points > 0 => Self::Hit,
            (SpaceOutcome::Detonate { score }, _) if score.hurts_own() => Self::HurtsOwn,
            (SpaceOutcome::Gas, _) => Self::Gas,
            (SpaceOutcome::Leap, _) => Self::Leap,
            (SpaceOutcome::Detonate { score }, _) if score.points <= 0 => Self::Harmless,
            (SpaceOutcome::Detonate { score }, _) => {
                Self::Blast(score.points.min(MOST_HP.into()) as u32)
            }
            (SpaceOutcome::Nothing, _) => Self::Nothing,
        };
        // The first press as if none were recorded, and the second as things are.
        let first = window.unpressed.get(index).map(|first| of(first, prospect));
        let detonation = |index: usize| {
            window.outcomes.get(index).filter(|it| matches!(it, SpaceOutcome::Detonate { .. }))
        };
        let is_after_a_press = index.checked_sub(1).and_then(detonation).is_some();
        let second = detonation(index).filter(|_| is_after_a_press);
        match first {
            Some(Self::Reversal | Self::ReversalThatMisses) => first,
            _ => first.max(second.map(|it| of(it, None))),
        }
    }

    fn cell(self) -> (char, ColourRole) {
        match self {
            Self::Nothing => ('·', ColourRole::Muted),
            Self::Harmless => ('▁', ColourRole::OldTry),
            Self::Gas => ('~', ColourRole::Gas),
            Self::Leap => ('^', ColourRole::Ghost),
            Self::Blast(hp) => {
                (BARS[1 + (hp.min(MOST_HP) * 6 / MOST_HP) as usize], ColourRole::Fire)
            }
            Self::Hit => ('▲', ColourRole::Success),
            Self::HurtsOwn => ('✗', ColourRole::Alert),
            Self::ReversalThatMisses => ('◇', ColourRole::Alert),
            Self::Reversal => ('◆', ColourRole::Alert),
        }
    }
}

/// The press that a cell of the Space lane shows for all its `frames`, and the first that has it.
fn weightiest_press(stage: &Stage, frames: RangeInclusive<u32>) -> Option<(LaneMark, u32)> {
    let window = stage.answers.window()?;
    let prospects = stage.answers.prospects();
    let start = window.first_frame;
    let end = start + window.unpressed.len().max(window.outcomes.len()) as u32;
    let lived = start.max(*frames.start())..end.min(frames.end() + 1);
    let press_on =
        |frame| Some((LaneMark::at((frame - start) as usize, window, prospects)?, frame));
    lived.rev().filter_map(press_on).max_by_key(|(press, _)| *press)
}

pub fn frame_shown(stage: &Stage, frames: RangeInclusive<u32>) -> Option<u32> {
    weightiest_press(stage, frames).map(|(_, frame)| frame)
}

pub fn lane(stage: &Stage, axis: Axis, window: &SpaceWindow) -> Lane {
    let cells = (0..axis.columns).map(|column| {
        let press = weightiest_press(stage, axis.frames_at(column));
        press.map_or((' ', ColourRole::Muted), |(press, _)| press.cell())
    });

    let now = stage.answers.space_outcome(stage.world(), window.actor.id);
    let words_style = match now {
        SpaceOutcome::Reverse => ColourRole::Alert.style().bold(),
        SpaceOutcome::Detonate { score } if score.hurts_own() => ColourRole::Alert.style(),
        _ => ColourRole::Muted.style(),
    };
    Lane {
        name: if window.is_approximate() { "Space ±" } else { "Space" }.into(),
        style: ColourRole::Muted.style(),
        cells: cells.collect(),
        words: space_words(stage, window, now),
        words_style,
    }
}

/// What Space would do `now`, or else when it is worth pressing; from the longest.
fn space_words(stage: &Stage, window: &SpaceWindow, now: SpaceOutcome) -> Vec<String> {
    if let SpaceOutcome::Detonate { score } = now
        && score != Score::ZERO
    {
        return score_words(score).map(|words| format!("now: {words}")).into();
    }
    // Of several stretches, the one nearest to the first Space, or until that to the playhead.
    let frame = stage.world().frame();
    let nearest = |stretches: Vec<RangeInclusive<u32>>, to: u32| {
        stretches.into_iter().min_by_key(|it| to.clamp(*it.start(), *it.end()).abs_diff(to))
    };
    let pressed = window.first_press().filter(|&pressed| pressed <= frame);
    let reversal = nearest(window.reversals(), pressed.unwrap_or(frame));
    let near = reversal.as_ref().map_or(frame, |reversal| *reversal.start());
    let hits =
        stage.answers.prospects().and_then(|all| nearest(hits(window.first_frame, all), near));
    let both = reversal.as_ref().zip(hits.as_ref()).map(|(reversal, hits)| {
        *reversal.start().max(hits.start())..=*reversal.end().min(hits.end())
    });
    let is_gone = frame > window.first_frame && stage.world().animal(window.actor.id).is_none();
    let is_spent = is_gone || matches!(now, SpaceOutcome::Detonate { .. });
    // A puzzle's verdict has given the window that solves it, and any other would contradict it.
    if is_spent && stage.replay().goal.is_some() {
        return Vec::new();
    }
    let phrases = |does: &str, frames: RangeInclusive<u32>| {
        let when = words::frames(&frames);
        let briefly = if frames.start() == frames.end() {
            frames.start().to_string()
        } else {
            format!("{} to {}", frames.start(), frames.end())
        };
        // Once the first Space is spent, a recorder mustn't take its window for a promise.
        if is_spent && stage.playback.is_open_ended() {
            return vec![format!("its window was {when}"), format!("window was {briefly}")];
        }
        let without_frame = when.replacen("frame ", "", 1);
        vec![
            format!("{does} {when}"),
            format!("{does} {without_frame}"),
            format!("press {without_frame}"),
            briefly,
        ]
    };
    match (both.filter(|both| !both.is_empty()), reversal, hits) {
        (Some(both), ..) => phrases("reverses and hits", both),
        (None, Some(reversal), _) => phrases("reverses", reversal),
        (None, None, Some(hits)) => phrases("hits", hits),
        (None, None, None) if now == SpaceOutcome::Nothing => Vec::new(),
        (None, None, None) => vec![format!("would {}", now.words())],
    }
}

/// The stretches in which a first press goes on to hurt enemies, and nobody else.
fn hits(first_frame: u32, prospects: &[Score]) -> Vec<RangeInclusive<u32>> {
    let is_hit = |score: &Score| score.points > 0 && !score.hurts_own();
    stretches(first_frame, prospects.iter().map(is_hit))
}

/// Ways to say a score, the longest first. Harm to one's own side is the last to be left out.
pub fn score_words(score: Score) -> [String; 3] {
    let without_kills = Score { kills: 0, ..score };
    let least =
        if score.hurts_own() { format!("{} to us", score.own_hp) } else { without_kills.words() };
    [score.words(), without_kills.words(), least]
}

/// Explains the symbols among `cells`, as many as fit in `columns`. `None` if there are none.
pub fn legend(
    cells: &[(char, ColourRole)],
    has_worms: bool,
    columns: usize,
) -> Option<Line<'static>> {
    let mut line = Line::from(Span::styled("If Space comes then:", ColourRole::Muted));
    let mut runs = cells.to_vec();
    runs.dedup();
    for (symbol, group, meaning) in MEANINGS {
        let Some(&(_, colour)) = runs.iter().find(|(cell, _)| group.contains(*cell)) else {
            continue;
        };
        let symbol = Span::styled(format!("  {symbol} "), colour);
        // With no worms, there is nothing to miss.
        let meaning = if has_worms { meaning } else { meaning.trim_end_matches(" misses") };
        let meaning = Span::styled(meaning, ColourRole::Muted);
        if line.width() + symbol.width() + meaning.width() <= columns {
            line.extend([symbol, meaning]);
        }
    }
    (line.spans.len() > 1).then_some(line)
}

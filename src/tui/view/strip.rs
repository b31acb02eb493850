//! The Space window: the selected animal's life, and what Space would do in each part of it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{inset, put};
use crate::analysis::SpaceOutcome;
use crate::scene::ColourRole;
use crate::tui::app::App;
use crate::tui::layout::{column_of, frames_at};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A full bar.
const MOST_HP: u32 = 75;

pub fn draw(app: &App, buffer: &mut Buffer) {
    let track = app.layout.strip_track;
    let Some(life) = app.insight.life().filter(|_| !track.is_empty()) else {
        return;
    };
    Span::styled("Space", ColourRole::Animal(life.actor.kind))
        .render(inset(app.layout.strip), buffer);
    let frames = life.outcomes.len() as u32;
    let here = column_of(track, app.world().frame() - life.first_frame, frames);
    for column in 0..track.width {
        let outcomes =
            frames_at(track, column, frames).filter_map(|index| life.outcomes.get(index as usize));
        let (symbol, colour) = match outcomes
            .copied()
            .max_by_key(|outcome| outcome.weight())
            .unwrap_or(SpaceOutcome::Nothing)
        {
            SpaceOutcome::Nothing => ('·', ColourRole::Muted),
            SpaceOutcome::Gas => ('~', ColourRole::Gas),
            SpaceOutcome::Leap => ('^', ColourRole::Ghost),
            SpaceOutcome::Reverse => ('◆', ColourRole::Alert),
            SpaceOutcome::Detonate { hp: 0, .. } => ('▁', ColourRole::OldTake),
            SpaceOutcome::Detonate { hp, .. } => {
                (BARS[1 + (hp.min(MOST_HP) * 6 / MOST_HP) as usize], ColourRole::Fire)
            }
        };
        put(buffer, track.x + column, track.y, if column == here { '●' } else { symbol }, colour);
    }
    let words = Area { x: track.right(), width: app.layout.strip.right() - track.right(), ..track };
    let now = SpaceOutcome::of(app.world(), life.actor.id);
    let style = if now == SpaceOutcome::Reverse {
        ColourRole::Alert.style().bold()
    } else {
        ColourRole::Muted.style()
    };
    Line::from(Span::styled(format!(" would {}", now.words()), style)).render(inset(words), buffer);
}

//! The score by rule, on the way out.

use ratatui::layout::{Constraint, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::drill::{DrillSchedule, Topic, TopicScore};
use crate::scene::ColourRole;
use crate::tui::keys::{self, Always, Context, Hint};
use crate::tui::layers::Layer;
use crate::tui::modes::practice::trying::mark;
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::{FRAME_COLUMNS, FRAME_ROWS, draw_box};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{padded, wrapped};

const COLUMNS: u16 = 72;
const NAME_COLUMNS: usize = 25;
const SCORE_COLUMNS: usize = 36;

pub struct Summary(DrillSchedule);

impl Summary {
    pub fn of(schedule: DrillSchedule) -> Self {
        Self(schedule)
    }

    /// The scores come first, and then as many of the missed rules as there is room for.
    fn lines(&self, columns: u16, rows: usize) -> Vec<Line<'static>> {
        let Self(schedule) = self;
        let (right, asked) = schedule.total();
        let scores = schedule.summary();
        let total = format!("{right} of {asked} right; best streak {}", schedule.best_streak());
        let mut lines = vec![Line::from(total).bold(), Line::default()];
        let abreast =
            (usize::from(columns) / SCORE_COLUMNS).clamp(1, scores.len().div_ceil(4).max(1));
        let height = scores.len().div_ceil(abreast);
        lines.extend(
            (0..height).map(|row| {
                Line::from_iter(scores.iter().skip(row).step_by(height).flat_map(score))
            }),
        );
        for TopicScore { topic, .. } in scores.iter().filter(|score| score.right < score.asked) {
            let mut lesson = vec![Line::default(), heading(*topic)];
            lesson.extend(wrapped(topic.lesson(schedule.rules), Style::new(), columns, 6));
            if lines.len() + lesson.len() > rows {
                break;
            }
            lines.extend(lesson);
        }
        lines
    }
}

/// A topic's name, with the numbers under which the manual has its rules.
fn heading(topic: Topic) -> Line<'static> {
    let numbers: Vec<_> = topic.claims().iter().map(u8::to_string).collect();
    let claims = match numbers.len() {
        0 => String::new(),
        1 => format!("  claim {}", numbers[0]),
        _ => format!("  claims {}", numbers.join(" and ")),
    };
    Line::from_iter([Span::raw(topic.name()).bold(), Span::styled(claims, ColourRole::Muted)])
}

fn score(&TopicScore { topic, right, asked }: &TopicScore) -> [Span<'static>; 3] {
    let (mark, colour) = mark(right == asked);
    [
        Span::styled(format!("{mark} "), colour),
        Span::raw(padded(topic.name(), NAME_COLUMNS)),
        Span::styled(padded(&format!("{right}/{asked}"), SCORE_COLUMNS - NAME_COLUMNS - 2), colour),
    ]
}

impl Layer for Summary {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Summary, Context::Always]
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(keys::Summary::GoOn, "Go on").primary(),
            Hint::new(keys::Summary::Leave, "Leave the drill"),
            Hint::new(Always::Open(None), "Open"),
            Hint::new(Always::Quit, "Quit"),
        ]
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let room = layout.page;
        let columns = room.width.saturating_sub(FRAME_COLUMNS).min(COLUMNS);
        let lines = self.lines(columns, room.height.saturating_sub(FRAME_ROWS + 2).into());
        let width = Constraint::Length(columns + FRAME_COLUMNS);
        let area = room.centered(width, Constraint::Length(lines.len() as u16 + FRAME_ROWS));
        let title = format!("The {} drill, by rule (--seed {})", self.0.drill.name(), self.0.seed);
        // Slivers of the round at its sides would read as noise.
        Clear.render(Area { x: room.x, width: room.width, ..area }, screen.buffer);
        draw_box(&title, ColourRole::Ghost, area, screen).lines(lines);
        None
    }
}

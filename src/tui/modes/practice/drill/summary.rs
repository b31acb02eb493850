//! The score by rule, on the way out.

use ratatui::layout::{Constraint, Position};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::drill::{DrillSchedule, TopicScore};
use crate::scene::ColourRole;
use crate::tui::keys::{self, Always, Context, Hint};
use crate::tui::layers::{CommandResult, Layer, Step};
use crate::tui::modes::practice::trying::mark;
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::{FRAME_COLUMNS, FRAME_ROWS, draw_box};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{padded, wrapped};

const COLUMNS: u16 = 72;
const NAME_COLUMNS: usize = 25;
const SCORE_COLUMNS: usize = 36;

pub struct DrillSummary {
    schedule: DrillSchedule,
    way_out: Step,
}

impl DrillSummary {
    pub fn new(schedule: DrillSchedule, way_out: Step) -> Self {
        Self { schedule, way_out }
    }

    pub fn leave(&mut self, _: &Stage) -> CommandResult {
        Ok(std::mem::replace(&mut self.way_out, Step::Stay).after_closing())
    }

    /// The scores come first, and then as many of the missed rules as there is room for.
    fn lines(&self, columns: u16, rows: usize) -> Vec<Line<'static>> {
        let schedule = &self.schedule;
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
            let mut lesson = vec![Line::default(), Line::from(topic.name()).bold()];
            lesson.extend(wrapped(topic.lesson(schedule.rules), Style::new(), columns, 6));
            if lines.len() + lesson.len() > rows {
                break;
            }
            lines.extend(lesson);
        }
        lines
    }
}

fn score(&TopicScore { topic, right, asked }: &TopicScore) -> [Span<'static>; 3] {
    let (mark, colour) = mark(right == asked);
    [
        Span::styled(format!("{mark} "), colour),
        Span::raw(padded(topic.name(), NAME_COLUMNS)),
        Span::styled(padded(&format!("{right}/{asked}"), SCORE_COLUMNS - NAME_COLUMNS - 2), colour),
    ]
}

impl Layer for DrillSummary {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Summary, Context::Always]
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(keys::Summary::GoOn, "Back to the drill").primary(),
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
        let title = format!("The {} drill, by rule", self.schedule.drill.name());
        // The round's line would speak of keys that now do something else.
        Clear.render(layout.caption, screen.buffer);
        draw_box(&title, ColourRole::Ghost, area, screen).lines(lines);
        None
    }
}

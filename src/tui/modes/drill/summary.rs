//! The score by rule, on the way out.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::panel::mark;
use crate::drill::{Score, Session, Topic};
use crate::scene::ColourRole;
use crate::tui::keys::{Action, Always, Context, Drill, Hint};
use crate::tui::layers::{Done, Layer, Step};
use crate::tui::player::Player;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::text::{draw_lines, padded, wrapped};

const COLUMNS: u16 = 72;
const NAME_COLUMNS: usize = 25;
const SCORE_COLUMNS: usize = 36;
/// The border, and its padding at the sides.
const FRAME: (u16, u16) = (4, 2);

pub struct Summary(Session);

impl Summary {
    pub fn of(session: Session) -> Self {
        Self(session)
    }

    /// The scores come first, and then as many of the missed rules as there is room for.
    fn lines(&self, columns: u16, rows: usize) -> Vec<Line<'static>> {
        let Self(session) = self;
        let ((right, asked), scores) = (session.total(), session.summary());
        let total = format!("{right} of {asked} right; best streak {}", session.best_streak());
        let mut lines = vec![Line::from(total).bold(), Line::default()];
        let abreast =
            (usize::from(columns) / SCORE_COLUMNS).clamp(1, scores.len().div_ceil(4).max(1));
        let height = scores.len().div_ceil(abreast);
        lines.extend(
            (0..height).map(|row| {
                Line::from_iter(scores.iter().skip(row).step_by(height).flat_map(score))
            }),
        );
        for Score { topic, .. } in scores.iter().filter(|score| score.right < score.asked) {
            let mut lesson = vec![Line::default(), heading(*topic)];
            lesson.extend(wrapped(topic.lesson(session.rules), Style::new(), columns, 6));
            if lines.len() + lesson.len() > rows {
                break;
            }
            lines.extend(lesson);
        }
        lines
    }
}

/// With the numbers under which the manual has its rules.
fn heading(topic: Topic) -> Line<'static> {
    let numbers: Vec<_> = topic.claims().iter().map(u8::to_string).collect();
    let claims = match numbers.len() {
        0 => String::new(),
        1 => format!("  claim {}", numbers[0]),
        _ => format!("  claims {}", numbers.join(" and ")),
    };
    Line::from_iter([Span::raw(topic.name()).bold(), Span::styled(claims, ColourRole::Muted)])
}

fn score(&Score { topic, right, asked }: &Score) -> [Span<'static>; 3] {
    let (mark, colour) = mark(right == asked);
    [
        Span::styled(format!("{mark} "), colour),
        Span::raw(padded(topic.name(), NAME_COLUMNS)),
        Span::styled(padded(&format!("{right}/{asked}"), SCORE_COLUMNS - NAME_COLUMNS - 2), colour),
    ]
}

impl Layer for Summary {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Drill, Context::Always]
    }

    fn run(&mut self, _: &mut Player, action: Action, _: Option<&str>) -> Done {
        match action {
            // With an argument, the mode knows that the summary has been seen.
            Action::Drill(Drill::Leave) => Ok(Step::run(action, "now").after_closing()),
            Action::Drill(Drill::Space | Drill::Next) => Ok(Step::close()),
            Action::Drill(_) | Action::Always(Always::Save | Always::SaveAs) => Err(format!(
                "{} goes on with the drill, and {} leaves it.",
                Drill::Next,
                Drill::Leave
            )),
            _ => Ok(Step::Pass),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            (Drill::Next.into(), 1, "go on"),
            (Drill::Leave.into(), 1, "leave the drill"),
            (Always::Open.into(), 1, "list"),
            (Always::Quit.into(), 1, "quit"),
        ]
    }

    fn draw(&mut self, _: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let (Self(session), room) = (&*self, layout.page);
        let columns = room.width.saturating_sub(FRAME.0).min(COLUMNS);
        let lines = self.lines(columns, room.height.saturating_sub(FRAME.1 + 2).into());
        let [width, height] = [columns + FRAME.0, lines.len() as u16 + FRAME.1];
        let area: Area = room.centered(Constraint::Length(width), Constraint::Length(height));
        let title = format!(" The {} drill, by rule ", session.drill.name());
        let again = format!(" --seed {} ", session.seed);
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(ColourRole::Ghost)
            .padding(Padding::horizontal(1))
            .title(Span::raw(title).bold())
            .title_bottom(Line::styled(again, ColourRole::Muted).right_aligned());
        // Slivers of the round at its sides would read as noise.
        Clear.render(Area { x: room.x, width: room.width, ..area }, buffer);
        draw_lines(lines, block.inner(area), buffer);
        block.render(area, buffer);
        None
    }
}

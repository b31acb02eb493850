//! Boxes over the scene.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::text::{clipped, draw_lines};
use crate::file::printable;
use crate::scene::ColourRole;

pub struct Dialog<'a> {
    pub title: &'a str,
    pub colour: ColourRole,
    pub text: &'a str,
    pub footer: Line<'a>,
    /// Otherwise it goes in the corner, so that the scene can still be watched.
    pub is_centred: bool,
}

impl Widget for Dialog<'_> {
    fn render(self, room: Area, buffer: &mut Buffer) {
        const FRAME_COLUMNS: usize = 4;
        let columns = usize::from(room.width).saturating_sub(FRAME_COLUMNS).clamp(1, 110);
        let mut lines = error_lines(self.text, columns);
        lines.extend([Line::default(), self.footer]);
        let widest = lines.iter().map(Line::width).max().unwrap_or(0).max(40).min(columns);
        let (width, height) = ((widest + FRAME_COLUMNS) as u16, lines.len().min(999) as u16 + 2);
        let area = match self.is_centred {
            true => room.centered(Constraint::Length(width), Constraint::Length(height)),
            false => Area { width, height, ..room }.intersection(room),
        };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.colour)
            .padding(Padding::horizontal(1))
            .title(Span::styled(format!(" {} ", self.title), Style::new().bold()));
        Clear.render(area, buffer);
        draw_lines(lines, block.inner(area), buffer);
        block.render(area, buffer);
    }
}

/// Prose is wrapped. An excerpt of a file is scrolled and cut instead, so that its pointer stays
/// in line and in view.
pub fn error_lines(text: &str, columns: usize) -> Vec<Line<'static>> {
    let is_excerpt = |line: &str| {
        line.trim_start_matches(|letter: char| letter == ' ' || letter.is_ascii_digit())
            .starts_with('|')
    };
    let pointer =
        text.lines().filter(|line| is_excerpt(line)).filter_map(|line| line.rfind('^')).next_back();
    let hidden = pointer.map_or(0, |column| (column + 4).saturating_sub(columns));
    let scrolled = |line: &str| match line.split_once("| ") {
        Some((gutter, rest)) => {
            format!(
                "{gutter}| {}",
                rest.unicode_truncate_start(rest.width().saturating_sub(hidden)).0
            )
        }
        None => line.into(),
    };
    let lines = text.lines().flat_map(|line| match is_excerpt(line) {
        true => vec![clipped(&scrolled(line), columns)],
        false => {
            textwrap::wrap(&printable(line), columns.max(1)).into_iter().map(String::from).collect()
        }
    });
    lines.map(Line::from).collect()
}

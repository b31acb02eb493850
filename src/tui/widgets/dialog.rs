//! Boxes over the scene.

use ratatui::layout::{Constraint, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::buttons::{self, Button};
use super::page::Page;
use super::text::clipped;
use crate::file::printable;
use crate::scene::ColourRole;
use crate::tui::keys::Hint;

/// What a box's border and padding take.
pub const FRAME_COLUMNS: u16 = 4;
pub const FRAME_ROWS: u16 = 2;

/// Draws an empty box, and returns its inside.
pub fn draw_box<'a>(title: &str, colour: ColourRole, area: Area, page: &'a mut Page) -> Page<'a> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(colour)
        .padding(Padding::horizontal(1))
        .title(Span::styled(format!(" {title} "), Style::new().bold()));
    let inside = block.inner(area);
    Clear.render(area, page.buffer);
    block.render(area, page.buffer);
    page.clicks.cover(area);
    page.at(inside)
}

pub struct Dialog<'a> {
    pub title: &'a str,
    pub colour: ColourRole,
    pub text: &'a str,
    /// With none it asks nothing, and goes in the corner so that the scene can still be watched.
    pub answers: Vec<Hint>,
}

impl Dialog<'_> {
    pub fn draw(self, page: &mut Page) {
        let room = page.area;
        let columns = room.width.saturating_sub(FRAME_COLUMNS).clamp(1, 110);
        let lines = error_lines(self.text, columns.into());
        let row: Vec<_> =
            self.answers.iter().map(|it| Button::new(it.clone(), page.keys)).collect();
        let row_columns = buttons::columns(&row);
        let widest = lines.iter().map(Line::width).max().unwrap_or(0).min(columns.into()) as u16;
        let width = widest.max(row_columns).max(40).min(columns) + FRAME_COLUMNS;
        let button_rows = row_columns.div_ceil(columns);
        let height = lines.len().min(999) as u16 + button_rows + button_rows.min(1) + FRAME_ROWS;
        let area = if self.answers.is_empty() {
            Area { width, height, ..room }.intersection(room)
        } else {
            room.centered(Constraint::Length(width), Constraint::Length(height))
        };
        let mut inside = draw_box(self.title, self.colour, area, page);
        let text_rows = inside.area.height.saturating_sub(button_rows);
        inside.take(text_rows.into()).lines(lines);
        inside.buttons(self.answers);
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

/// A command for the user to copy, set apart by a blank line on each side. It is never cut short.
pub fn line_to_copy(command: &str, columns: u16) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(usize::from(columns).max(1))
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let style = ColourRole::Accent.style().bold();
    let parts = textwrap::wrap(command, options).into_iter();
    let lines = parts.map(|part| Line::styled(part.into_owned(), style).centered());
    [Line::default()].into_iter().chain(lines).chain([Line::default()]).collect()
}

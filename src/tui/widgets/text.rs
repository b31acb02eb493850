//! Text in boxes of cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_truncate::UnicodeTruncateStr;

use crate::file::printable;
use crate::scene::ColourRole;

/// The area without its first and last column.
pub fn inset(area: Area) -> Area {
    area.inner(Margin::new(1, 0))
}

/// Cuts up to `rows` off the top of `area`.
pub fn take_rows(area: &mut Area, rows: usize) -> Area {
    let taken = Area { height: rows.min(area.height.into()) as u16, ..*area };
    area.y = taken.bottom();
    area.height -= taken.height;
    taken
}

/// A line that is too long ends in an ellipsis.
pub fn draw_lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Area, buffer: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.rows()) {
        let bytes: usize = line.spans.iter().map(|span| span.content.len()).sum();
        let is_cut = bytes > row.width.into() && line.width() > row.width.into() && row.width > 0;
        if !is_cut {
            draw_line(line, row, buffer);
            continue;
        }
        let style = line.spans.last().map_or(line.style, |span| line.style.patch(span.style));
        line.render(Area { width: row.width - 1, ..row }, buffer);
        put(buffer, row.right() - 1, row.y, '…', style);
    }
}

/// Most lines are plain ASCII, which needs no splitting into graphemes: that is most of their cost.
fn draw_line(line: Line, row: Area, buffer: &mut Buffer) {
    let is_plain = |span: &Span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if line.alignment.is_some() || line.style != Style::new() || !line.iter().all(is_plain) {
        return line.render(row, buffer);
    }
    let mut columns = row.left()..row.right();
    for span in &line {
        for (letter, x) in span.content.chars().zip(&mut columns) {
            put(buffer, x, row.y, letter, span.style);
        }
    }
}

/// Users' text may be megabytes long, and only so much can show in `cells`.
fn start_of(text: &str, cells: usize) -> &str {
    &text[..text.floor_char_boundary(8 * (cells + 1))]
}

/// Up to `rows` lines, with an ellipsis if some text is left over.
pub fn wrapped(text: &str, style: impl Into<Style>, columns: u16, rows: u16) -> Vec<Line<'static>> {
    let style = style.into();
    let width = usize::from(columns);
    let height = usize::from(rows);
    let text = printable(start_of(text, (width + 1) * (height + 1)));
    let mut lines = textwrap::wrap(&text, width.max(1));
    if lines.len() > height && height > 0 {
        lines[height - 1] =
            clipped(&format!("{} {}", lines[height - 1], lines[height]), width).into();
    }
    lines
        .into_iter()
        .take(height)
        .map(|line| Span::styled(line.into_owned(), style).into())
        .collect()
}

/// A line across the top of `area`, with a title in it.
pub fn write_rule(title: &str, area: &mut Area, buffer: &mut Buffer) {
    let rule = take_rows(area, 1);
    let title = Line::from(format!("─ {title} "));
    for at in rule.positions().skip(title.width()) {
        put(buffer, at.x, at.y, '─', ColourRole::Border);
    }
    title.style(ColourRole::Muted).render(rule, buffer);
}

/// Makes `text` printable, and cuts it to `columns` cells.
pub fn clipped(text: &str, columns: usize) -> String {
    let text = printable(start_of(text, columns));
    match text.unicode_truncate(columns) {
        (whole, _) if whole.len() == text.len() || columns == 0 => whole.into(),
        _ => format!("{}…", text.unicode_truncate(columns - 1).0),
    }
}

/// Makes `text` printable, and cuts it or fills it out to exactly `columns` cells.
pub fn padded(text: &str, columns: usize) -> String {
    clipped(text, columns).unicode_pad(columns, unicode_truncate::Alignment::Left, true).into()
}

pub fn put(buffer: &mut Buffer, x: u16, y: u16, symbol: char, style: impl Into<Style>) {
    if let Some(cell) = buffer.cell_mut((x, y)) {
        cell.set_char(symbol).set_style(style);
    }
}

/// Down the first column of `area`.
pub fn draw_divider(area: Area, buffer: &mut Buffer) {
    if !area.is_empty() {
        for row in area.rows() {
            put(buffer, row.x, row.y, '│', ColourRole::Border);
        }
    }
}

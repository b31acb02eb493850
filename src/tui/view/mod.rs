//! Drawing. A view reads the app and changes nothing.

mod bar;
mod browser;
mod caption;
mod dialog;
mod header;
mod help;
mod hints;
mod panel;
mod strip;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use bar::counter_columns;
pub use browser::browser_entry_at;
pub use help::help_pages;

use super::app::{App, Popup};
use crate::scene::ColourRole;

pub fn draw(app: &App, buffer: &mut Buffer) {
    buffer.resize(app.layout.whole);
    buffer.content.fill(Cell::EMPTY);
    match &app.popup {
        Some(Popup::Help { page }) => help::draw(*page, app.layout.page(), buffer),
        Some(Popup::Browser(list)) => browser::draw(list, &app.layout, buffer),
        _ => {
            header::draw(app, buffer);
            app.stage.picture.render(app.layout.scene, buffer);
            panel::draw(app, buffer);
            caption::draw(app, buffer);
            bar::draw(app, buffer);
            strip::draw(app, buffer);
            dialog::draw(app, buffer);
        }
    }
    hints::draw(app, buffer);
}

/// One row of `area`; empty if it has no such row.
fn row(area: Area, index: usize) -> Area {
    let index = index.min(area.height.into()) as u16;
    Area { y: area.y + index, height: (area.height - index).min(1), ..area }
}

/// Without its first and last column.
fn inset(area: Area) -> Area {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

fn draw_lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Area, buffer: &mut Buffer) {
    for (index, line) in lines.into_iter().take(area.height.into()).enumerate() {
        line.render(row(area, index), buffer);
    }
}

/// Wraps `text` into `area`, with an ellipsis if some of it is left over.
fn draw_wrapped(text: &str, style: impl Into<Style>, area: Area, buffer: &mut Buffer) -> u16 {
    let (style, width, height) = (style.into(), usize::from(area.width), usize::from(area.height));
    // Users' text may be megabytes long, and only this much can show.
    let text = &text[..text.floor_char_boundary(8 * (width + 1) * (height + 1))];
    let mut lines = textwrap::wrap(text, width.max(1));
    if lines.len() > height && height > 0 {
        lines[height - 1] =
            clipped(&format!("{} {}", lines[height - 1], lines[height]), width).into();
    }
    draw_lines(
        lines.iter().map(|line| Line::from(ratatui::text::Span::styled(line.as_ref(), style))),
        area,
        buffer,
    );
    lines.len().min(height) as u16
}

fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|letter| {
        used += letter.width().unwrap_or(0);
        used < columns
    });
    fitting.chain((columns > 0).then_some('…')).collect()
}

/// A line across `area`'s first row, with a title in it.
fn rule(title: &str, area: Area, buffer: &mut Buffer) {
    let title = if title.is_empty() { String::new() } else { format!("─ {title} ") };
    Line::styled(format!("{title:─<0$}", usize::from(area.width)), ColourRole::Muted)
        .render(row(area, 0), buffer);
}

fn put(buffer: &mut Buffer, x: u16, y: u16, symbol: char, style: impl Into<Style>) {
    if let Some(cell) = buffer.cell_mut((x, y)) {
        cell.set_char(symbol).set_style(style);
    }
}

//! Sections of keys, laid out in as many columns and pages as the window needs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text::{draw_lines, inset, padded, take_rows};
use crate::scene::ColourRole;

const LEAST_KEY_COLUMNS: usize = 19;
const COMMAND_COLUMNS: usize = 14;
const COLUMN_WIDTH: u16 = 66;

pub struct Section {
    pub title: &'static str,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub keys: Span<'static>,
    pub help: &'static str,
    pub command: String,
}

impl Entry {
    fn lines(&self, key_columns: usize, width: usize) -> Vec<Line<'static>> {
        let command_columns =
            if self.command.is_empty() || width < 60 { 0 } else { COMMAND_COLUMNS };
        let help_columns = width.saturating_sub(key_columns + command_columns).clamp(12, 60);
        let lines = textwrap::wrap(self.help, help_columns).into_iter().enumerate();
        let line = |(index, text): (usize, std::borrow::Cow<str>)| {
            let on_first = |text: &str| if index == 0 { text.to_owned() } else { String::new() };
            Line::from_iter([
                Span::styled(padded(&on_first(&self.keys.content), key_columns), self.keys.style),
                Span::raw(padded(&text, help_columns.min(40).max(text.len()) + 1)),
                Span::styled(on_first(&self.command), ColourRole::Muted),
            ])
        };
        lines.map(line).collect()
    }
}

pub struct Pages {
    columns: Vec<Vec<Line<'static>>>,
    /// How many of them go on a page.
    across: u16,
}

impl Pages {
    /// A section is split only if it has to be.
    pub fn new(sections: &[Section], area: Area) -> Self {
        let across = (area.width / COLUMN_WIDTH).max(1);
        let width = usize::from(area.width / across).saturating_sub(2);
        let height = usize::from(area.height.saturating_sub(1)).max(1);
        let mut columns: Vec<Vec<Line>> = Vec::new();
        for Section { title, entries } in sections {
            let mut lines = vec![Line::from(Span::styled(*title, ColourRole::Accent).bold())];
            let key_columns = entries.iter().map(|entry| entry.keys.width() + 1);
            let key_columns = key_columns.fold(LEAST_KEY_COLUMNS, usize::max);
            lines.extend(entries.iter().flat_map(|entry| entry.lines(key_columns, width)));
            match columns.iter_mut().find(|it| it.len() + 1 + lines.len() <= height) {
                Some(column) => column.extend([Line::default()].into_iter().chain(lines)),
                None => columns.extend(lines.chunks(height).map(<[_]>::to_vec)),
            }
        }
        Self { columns, across }
    }

    pub fn count(&self) -> usize {
        self.columns.len().div_ceil(self.across.into())
    }

    pub fn draw(self, page: usize, mut area: Area, buffer: &mut Buffer) {
        let title = Line::from_iter([
            Span::raw("ruminate help").bold(),
            Span::styled(format!(" · page {} of {}", page + 1, self.count()), ColourRole::Muted),
        ]);
        title.render(inset(take_rows(&mut area, 1)), buffer);
        let width = area.width / self.across;
        let on_page = self.columns.into_iter().skip(page * usize::from(self.across));
        for (index, column) in (0..self.across).zip(on_page) {
            draw_lines(column, inset(Area { x: area.x + index * width, width, ..area }), buffer);
        }
    }
}

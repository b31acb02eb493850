//! A part of the screen that is written from the top down.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::buttons::{self, Button, Clicks, KeyNames};
use super::text::{draw_lines, take_rows, wrapped, write_rule};
use crate::scene::{BrailleGrid, LandOnScreen};
use crate::tui::keys::{Command, Hint};

pub struct Page<'a> {
    /// The rows that are left.
    pub area: Area,
    pub buffer: &'a mut Buffer,
    pub clicks: &'a mut Clicks,
    pub land: &'a mut LandOnScreen,
    pub keys: KeyNames<'a>,
}

impl Page<'_> {
    /// Another part of the same screen.
    pub fn at(&mut self, area: Area) -> Page<'_> {
        Page { area, buffer: self.buffer, clicks: self.clicks, land: self.land, keys: self.keys }
    }

    /// Cuts up to `rows` off the top, as a page of their own.
    pub fn take(&mut self, rows: usize) -> Page<'_> {
        let area = take_rows(&mut self.area, rows);
        self.at(area)
    }

    pub fn skip(&mut self, rows: usize) {
        take_rows(&mut self.area, rows);
    }

    pub fn width(&self) -> usize {
        self.area.width.into()
    }

    pub fn height(&self) -> usize {
        self.area.height.into()
    }

    /// Wraps `text`, which may be a user's.
    pub fn text(&mut self, text: &str, style: impl Into<Style>) {
        self.lines(wrapped(text, style, self.area.width, self.area.height));
    }

    pub fn line<'a>(&mut self, line: impl Into<Line<'a>>) {
        self.lines(vec![line.into()]);
    }

    pub fn lines(&mut self, lines: Vec<Line>) {
        let rows = take_rows(&mut self.area, lines.len());
        draw_lines(lines, rows, self.buffer);
    }

    /// Fills the rows that are left.
    pub fn picture(&mut self, grid: &BrailleGrid) {
        grid.render(self.area, self.buffer);
        grid.note_land(self.area, self.land);
    }

    pub fn rule(&mut self, title: &str) {
        write_rule(title, &mut self.area, self.buffer);
    }

    /// A click on whatever `write` writes runs `command`.
    pub fn clickable(&mut self, command: impl Into<Command>, write: impl FnOnce(&mut Self)) {
        let before = self.area;
        write(self);
        self.clicks.add(Area { height: before.height - self.area.height, ..before }, command);
    }

    /// Lays buttons out in as many rows as they need.
    pub fn buttons(&mut self, hints: impl IntoIterator<Item = Hint>) {
        let mut row = Vec::new();
        for hint in hints {
            let button = Button::new(hint, self.keys);
            if !row.is_empty() && buttons::columns(&row) + button.columns() > self.area.width {
                self.button_row(std::mem::take(&mut row));
            }
            row.push(button);
        }
        if !row.is_empty() {
            self.button_row(row);
        }
    }

    fn button_row(&mut self, row: Vec<Button>) {
        buttons::draw_row(row, take_rows(&mut self.area, 1), self.buffer, self.clicks);
    }
}

//! A grid of braille cells.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use super::colour::Layer;
use super::{Canvas, ColourRole, Size};
use crate::sim::Point;

/// The bit of each dot in a braille character, by row and column.
pub const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub dots: u8,
    pub colour: ColourRole,
    /// Whether the dots are land, whatever colour they have been given since.
    pub is_land: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BrailleGrid {
    columns: i32,
    rows: i32,
    cells: Vec<Cell>,
    /// By their first cell.
    labels: Vec<(Point, String, ColourRole)>,
}

impl BrailleGrid {
    pub fn new(size: Size) -> Self {
        let (columns, rows) = (size.width / 2, size.height / 4);
        Self {
            columns,
            rows,
            cells: vec![Cell::default(); (columns * rows) as usize],
            labels: Vec::new(),
        }
    }

    pub(super) fn row_mut(&mut self, row: i32) -> &mut [Cell] {
        &mut self.cells[(row * self.columns) as usize..][..self.columns as usize]
    }
}

impl Canvas for BrailleGrid {
    fn dot(&mut self, at: Point, colour: ColourRole) {
        if !(0..self.columns * 2).contains(&at.x) || !(0..self.rows * 4).contains(&at.y) {
            return;
        }
        let cell = &mut self.row_mut(at.y / 4)[at.x as usize / 2];
        let bit = DOT_BITS[at.y as usize % 4][at.x as usize % 2];
        let (ours, theirs) = (colour.layer(), cell.colour.layer());
        if cell.is_land && (ours == Layer::Tint || colour == ColourRole::Lit) {
            cell.colour = if cell.colour == ColourRole::Lit { ColourRole::Lit } else { colour };
        } else if cell.is_land && ours < Layer::Land {
            // Hidden.
        } else if ours == theirs && !cell.is_land {
            (cell.dots, cell.colour) = (cell.dots | bit, colour);
        } else if ours > theirs {
            // A cell has one colour. Were the old dots kept, an animal would melt into the ground.
            *cell = Cell { dots: bit, colour, is_land: false };
        }
    }

    fn label(&mut self, at: Point, text: &str, colour: ColourRole) {
        let width = text.chars().count() as i32;
        let (middle, row) = (at.x.div_euclid(2), at.y.div_euclid(4) - 1);
        if !(0..self.columns).contains(&middle) || width > self.columns || row < -1 {
            return;
        }
        let left = (middle - width / 2).clamp(0, self.columns - width);
        let free = |row: &i32| {
            let clashes = |(first, text, _): &(Point, String, ColourRole)| {
                first.y == *row
                    && first.x <= left + width
                    && left <= first.x + text.chars().count() as i32
            };
            (0..self.rows).contains(row) && !self.labels.iter().any(clashes)
        };
        if let Some(row) = [row.max(0), row - 1].into_iter().find(free) {
            self.labels.push((Point::new(left, row), text.into(), colour));
        }
    }

    fn has_one_colour_a_cell(&self) -> bool {
        true
    }
}

impl Widget for &BrailleGrid {
    /// Onto blank cells. Sky stays a space, since some fonts draw the empty braille character.
    fn render(self, area: Area, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.is_empty() || self.cells.is_empty() {
            return;
        }
        let mut last = (Cell::default(), ratatui::buffer::Cell::EMPTY);
        for (y, row) in (area.top()..area.bottom()).zip(self.cells.chunks(self.columns as usize)) {
            let start = buffer.index_of(area.x, y);
            let targets = &mut buffer.content[start..start + usize::from(area.width)];
            for (target, cell) in targets.iter_mut().zip(row).filter(|(_, cell)| cell.dots != 0) {
                // Land comes in long runs, and copying a cell is cheaper than making one.
                if *cell != last.0 {
                    last = (
                        *cell,
                        char::from_u32(0x2800 + u32::from(cell.dots)).unwrap_or(' ').into(),
                    );
                    last.1.set_style(cell.colour);
                }
                target.clone_from(&last.1);
            }
        }
        for (first, text, colour) in &self.labels {
            let (column, row) = (first.x as u16, first.y as u16);
            if column < area.width && row < area.height {
                let style = ratatui::style::Style::reset().patch(*colour);
                buffer.set_stringn(
                    area.x + column,
                    area.y + row,
                    text,
                    usize::from(area.width - column),
                    style,
                );
            }
        }
    }
}

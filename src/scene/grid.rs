//! A grid of braille cells.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, ColourRole, Label, Layer, Page, Placement, Size};
use crate::sim::{Point, Rect};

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
    labels: Vec<Label>,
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

    fn faint_dot(&mut self, at: Point, colour: ColourRole) {
        if Rect::of_size(self.columns * 2, self.rows * 4).contains(at) {
            let cell = self.row_mut(at.y / 4)[at.x as usize / 2];
            if !cell.is_land && (cell.colour.layer() <= Layer::Sea || cell.colour == colour) {
                self.dot(at, colour);
            }
        }
    }

    fn text(&mut self, at: Point, text: &str, colour: ColourRole, placement: Placement) {
        if Rect::of_size(self.columns * 2, self.rows * 4).contains(at) {
            self.labels.push(Label { at, text: text.into(), colour, placement });
        }
    }

    /// It keeps its surface, and is stippled inside, which also shows without colour.
    fn fade_land(&mut self) {
        const STIPPLE: u8 = DOT_BITS[1][0];
        for cell in self.cells.iter_mut().filter(|cell| cell.is_land) {
            if cell.dots == u8::MAX && matches!(cell.colour, ColourRole::Earth(_)) {
                cell.dots = STIPPLE;
            }
            if cell.colour.layer() == Layer::Land {
                cell.colour = ColourRole::Border;
            }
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
        self.write_labels(area, buffer);
    }
}

impl BrailleGrid {
    fn write_labels(&self, area: Area, buffer: &mut Buffer) {
        let bounds =
            Rect::of_size(self.columns.min(area.width.into()), self.rows.min(area.height.into()));
        let mut page = CellPage { grid: self, bounds, lettered: vec![false; self.cells.len()] };
        let on_screen = |cell: Point| (area.x + cell.x as u16, area.y + cell.y as u16);
        for Label { at, text, colour, placement } in &self.labels {
            let at = Point::new(at.x / 2, at.y / 4);
            let Some(place) = placement.find(&page, at, text.width() as i32, 1) else {
                continue;
            };
            // Sparks that touch a word would read as part of it.
            for beside in [place.left - 1, place.right + 1].map(|x| Point::new(x, place.top)) {
                let is_spark = |index: usize| {
                    !page.lettered[index] && self.cells[index].colour.layer() == Layer::Effect
                };
                if page.indexes(Rect::around(beside, 0)).any(is_spark) {
                    buffer[on_screen(beside)].reset();
                }
            }
            page.indexes(place).for_each(|index| page.lettered[index] = true);
            let (x, y) = on_screen(Point::new(place.left, place.top));
            buffer.set_stringn(x, y, text, place.width() as usize, Style::reset().patch(*colour));
        }
    }
}

struct CellPage<'a> {
    grid: &'a BrailleGrid,
    bounds: Rect,
    lettered: Vec<bool>,
}

impl CellPage<'_> {
    fn indexes(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (cells, columns) = (area.intersection(self.bounds), self.grid.columns);
        cells.into_iter().flat_map(Rect::points).map(move |at| (at.y * columns + at.x) as usize)
    }
}

impl Page for CellPage<'_> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn has_label_in(&self, area: Rect) -> bool {
        self.indexes(area).any(|index| self.lettered[index])
    }

    fn has_figure_in(&self, area: Rect) -> bool {
        self.indexes(area).any(|index| self.grid.cells[index].colour.layer() >= Layer::Body)
    }
}

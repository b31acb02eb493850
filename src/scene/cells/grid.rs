//! A grid of braille cells.

use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell as ScreenCell};
use ratatui::layout::Rect as Area;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::appearance::{Appearance, Paint};
use super::braille::{DOT_BITS, braille, is_drawing};
use super::on_screen::{LandOnScreen, PlacedLand};
use super::patch::{Face, LandCell};
use crate::rgb::Rgb;
use crate::scene::camera::Size;
use crate::scene::colour::{ColourRole, DOT_CONTRAST, Depth, TEXT_CONTRAST};
use crate::scene::marks::{Canvas, Ink, Label, LabelSheet, Placement, stem};
use crate::sim::{Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub dots: u8,
    pub colour: ColourRole,
    /// Whether the dots are land, whatever colour they have been given since.
    pub is_land: bool,
    /// The dots of a line that has coloured that land.
    pub tinted: u8,
    /// In the painted look, the place of its dots' colours among the grid's figures.
    pub figure: Option<u32>,
    /// Whether that figure stands in front of fire.
    pub is_ablaze: bool,
}

impl Cell {
    pub fn of_land(dots: u8, colour: ColourRole) -> Self {
        Self { dots, colour, is_land: true, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BrailleGrid {
    columns: i32,
    rows: i32,
    cells: Vec<Cell>,
    labels: Vec<Label>,
    paint: Option<Paint>,
    /// In the painted look, what lies under each cell's marks. Copies of the grid share it.
    patches: Arc<Vec<LandCell>>,
    /// The colours of the dots of each cell that has part of a figure.
    figures: Vec<[Rgb; 8]>,
    is_dimmed: bool,
}

impl BrailleGrid {
    pub(super) fn new(size: Size, appearance: Appearance) -> Self {
        let columns = size.width / 2;
        let rows = size.height / 4;
        let count = (columns * rows) as usize;
        let patches = if appearance.is_plain() { 0 } else { count };
        Self {
            columns,
            rows,
            cells: vec![Cell::default(); count],
            paint: appearance.paint,
            patches: Arc::new(vec![LandCell::default(); patches]),
            ..Self::default()
        }
    }

    /// Adds its land to `screen`, as rendering it in `area` would place it.
    pub fn note_land(&self, area: Area, screen: &mut LandOnScreen) {
        let area = Area { width: self.columns as u16, height: self.rows as u16, ..area };
        let patches = self.patches.clone();
        let is_dimmed = self.is_dimmed;
        screen.0.extend(self.paint.map(|paint| PlacedLand { area, patches, paint, is_dimmed }));
    }

    fn span_of(&self, row: i32) -> std::ops::Range<usize> {
        (row * self.columns) as usize..((row + 1) * self.columns) as usize
    }

    pub(super) fn row_mut(&mut self, row: i32) -> &mut [Cell] {
        let span = self.span_of(row);
        &mut self.cells[span]
    }

    pub(super) fn paint_row(&mut self, row: i32, fill: impl FnOnce(&mut [LandCell])) {
        let span = self.span_of(row);
        let patches = &mut Arc::make_mut(&mut self.patches)[span.clone()];
        fill(patches);
        for (cell, patch) in self.cells[span].iter_mut().zip(patches) {
            *cell = match patch.dots {
                0 => Cell::default(),
                dots => Cell::of_land(dots, ColourRole::Earth(0)),
            };
        }
    }

    /// The place among the cells of the one that holds the dot `at`.
    fn index_of(&self, at: Point) -> Option<usize> {
        let is_inside = (0..self.columns * 2).contains(&at.x) && (0..self.rows * 4).contains(&at.y);
        is_inside.then(|| (at.y / 4 * self.columns + at.x / 2) as usize)
    }
}

impl Canvas for BrailleGrid {
    fn dot(&mut self, at: Point, colour: ColourRole) {
        let Some(index) = self.index_of(at) else {
            return;
        };
        let cell = &mut self.cells[index];
        let bit = DOT_BITS[at.y as usize % 4][at.x as usize % 2];
        let ours = colour.depth();
        let theirs = cell.colour.depth();
        let lights_land = colour == ColourRole::Lit && self.paint.is_none();
        if cell.is_land && (ours == Depth::Tint || lights_land) {
            cell.tinted |= bit;
            if cell.colour != ColourRole::Lit {
                cell.colour = colour;
            }
        } else if cell.is_land && ours < Depth::Land {
            // The land hides it.
        } else if ours == theirs && !cell.is_land && cell.figure.is_none() {
            cell.dots |= bit;
            cell.colour = colour;
        } else if ours > theirs {
            // A cell's dots have one colour. Were the old ones kept, an animal would melt into them.
            *cell = Cell { dots: bit, colour, ..Cell::default() };
        }
    }

    fn figure_dot(&mut self, at: Point, ink: Ink, colour: ColourRole) {
        if self.paint.is_none() {
            if !ink.is_hole {
                self.dot(at, colour);
            }
            return;
        }
        let Some(cell) = self.index_of(at).map(|index| &mut self.cells[index]) else {
            return;
        };
        if cell.colour.depth() > Depth::Body {
            return;
        }
        let figure = cell.figure.unwrap_or_else(|| {
            self.figures.push(Default::default());
            let is_fire = matches!(cell.colour, ColourRole::Fire | ColourRole::Ember);
            cell.is_ablaze = is_fire && cell.dots.count_ones() > 4;
            cell.dots = 0;
            self.figures.len() as u32 - 1
        });
        let row = at.y as usize % 4;
        let column = at.x as usize % 2;
        self.figures[figure as usize][2 * row + column] = ink.colour;
        let dots = cell.dots | DOT_BITS[row][column];
        *cell = Cell {
            dots,
            colour,
            figure: Some(figure),
            is_ablaze: cell.is_ablaze,
            ..Cell::default()
        };
    }

    fn faint_dot(&mut self, at: Point, colour: ColourRole) {
        let is_free = |cell: Cell| {
            !cell.is_land && (cell.colour.depth() <= Depth::Sea || cell.colour == colour)
        };
        if self.index_of(at).is_some_and(|index| is_free(self.cells[index])) {
            self.dot(at, colour);
        }
    }

    fn text(&mut self, at: Point, text: &str, colour: ColourRole, placement: Placement) {
        if self.index_of(at).is_some() {
            self.labels.push(Label { at, text: text.into(), colour, placement });
        }
    }

    fn dim_land(&mut self) {
        self.is_dimmed = true;
        if self.paint.is_none() {
            for cell in self.cells.iter_mut().filter(|cell| cell.colour.depth() == Depth::Land) {
                cell.colour = ColourRole::Border;
            }
        }
    }

    /// Plain land keeps its surface and is stippled inside, which also shows without colour.
    fn fade_land(&mut self) {
        const STIPPLE: u8 = DOT_BITS[1][0];
        if self.paint.is_none() {
            for cell in &mut self.cells {
                if cell.dots == u8::MAX && matches!(cell.colour, ColourRole::Earth(_)) {
                    cell.dots = STIPPLE;
                }
            }
        }
        self.dim_land();
    }
}

impl Widget for &BrailleGrid {
    /// It covers all of `area`. That is quickest over the last frame, which is nearly the same.
    fn render(self, area: Area, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return;
        }
        for (row, y) in (0..).zip(area.top()..area.bottom()) {
            let start = buffer.index_of(area.x, y);
            let targets = &mut buffer.content[start..start + usize::from(area.width)];
            let columns =
                if row < self.rows { targets.len().min(self.columns as usize) } else { 0 };
            let (targets, rest) = targets.split_at_mut(columns);
            rest.fill(ScreenCell::EMPTY);
            match self.paint {
                _ if targets.is_empty() => {}
                Some(paint) => self.render_painted_row(paint, row, targets),
                None => self.render_plain_row(row, targets),
            }
        }
        self.write_labels(area, buffer);
    }
}

#[inline(always)]
fn put_face(target: &mut ScreenCell, face: &Face) {
    target.fg = face.fg.into();
    target.bg = face.bg.into();
    target.modifier = Modifier::empty();
    // Making a character is much dearer than seeing that it is there already.
    let mut letters = target.symbol().chars();
    if letters.next() != Some(face.symbol) || !letters.as_str().is_empty() {
        target.set_char(face.symbol);
    }
}

impl BrailleGrid {
    /// Sky stays a space, since some fonts draw the empty braille character.
    fn render_plain_row(&self, row: i32, targets: &mut [ScreenCell]) {
        // Land comes in long runs, and copying a cell is cheaper than making one.
        let mut last = Cell::default();
        let mut made = ScreenCell::EMPTY;
        for (target, cell) in targets.iter_mut().zip(&self.cells[self.span_of(row)]) {
            if cell.dots == 0 {
                target.reset();
                continue;
            }
            if *cell != last {
                last = *cell;
                made = braille(cell.dots).into();
                made.set_style(cell.colour);
            }
            target.clone_from(&made);
        }
    }

    fn render_painted_row(&self, paint: Paint, row: i32, targets: &mut [ScreenCell]) {
        let span = self.span_of(row);
        let cells = self.cells[span.clone()].iter().zip(&self.patches[span]);
        let mut last_patch = None;
        let mut dimmed = Face::default();
        for (target, (cell, patch)) in targets.iter_mut().zip(cells) {
            let is_marked = !matches!(cell.colour.depth(), Depth::Sky | Depth::Land);
            // Each face is read where it lies, since copying it first stalls the processor.
            if is_marked {
                put_face(target, &self.marked_face(paint, cell, patch));
            } else if self.is_dimmed {
                if last_patch.replace(patch) != Some(patch) {
                    dimmed = paint.dimmed(*patch).face;
                }
                put_face(target, &dimmed);
            } else {
                put_face(target, &patch.face);
            }
        }
    }

    fn shown(&self, paint: Paint, patch: &LandCell) -> LandCell {
        if self.is_dimmed { paint.dimmed(*patch) } else { *patch }
    }

    fn marked_face(&self, paint: Paint, cell: &Cell, patch: &LandCell) -> Face {
        let patch = &if cell.is_ablaze { paint.ablaze() } else { self.shown(paint, patch) };
        match cell.figure {
            Some(figure) => {
                paint.figure(patch, &self.figures[figure as usize], cell.dots, cell.colour)
            }
            None if cell.is_land => paint.tinted(patch, cell.tinted, cell.colour),
            None => paint.marked(patch, cell.dots, cell.colour),
        }
    }

    fn write_labels(&self, area: Area, buffer: &mut Buffer) {
        let bounds =
            Rect::of_size(self.columns.min(area.width.into()), self.rows.min(area.height.into()));
        let cell_of = |label: &Label| Point::new(label.at.x / 2, label.at.y / 4);
        let tied = self.labels.iter().filter(|label| label.placement == Placement::Tied);
        let waiting = tied.rev().map(cell_of).collect();
        let mut page =
            CellPage { grid: self, bounds, lettered: vec![false; self.cells.len()], waiting };
        for label in &self.labels {
            let at = cell_of(label);
            let is_tied = label.placement == Placement::Tied;
            page.waiting.pop_if(|_| is_tied);
            let Some(place) = label.placement.find(&page, at, label.text.width() as i32, 1) else {
                continue;
            };
            // Sparks that touch a word would read as part of it.
            for beside in [place.left - 1, place.right + 1].map(|x| Point::new(x, place.top)) {
                let is_spark = |index: usize| {
                    !page.lettered[index] && self.cells[index].colour.depth() == Depth::Effect
                };
                if page.indexes(Rect::around(beside, 0)).any(is_spark) {
                    buffer[on_screen(area, beside)].set_char(' ');
                }
            }
            for index in page.indexes(place) {
                page.lettered[index] = true;
            }
            for cell in place.points() {
                buffer[on_screen(area, cell)].reset();
            }
            let style = self.label_style(label, page.indexes(place));
            let (x, y) = on_screen(area, Point::new(place.left, place.top));
            buffer.set_stringn(x, y, &label.text, place.width() as usize, style);

            if is_tied && place.top != at.y - 1 {
                self.draw_stem(label, stem(place, at), &mut page, area, buffer);
            }
        }
    }

    /// The line from a label to its figure, through the cells of `stem` that are free.
    fn draw_stem(
        &self,
        label: &Label,
        stem: Rect,
        page: &mut CellPage,
        area: Area,
        buffer: &mut Buffer,
    ) {
        let line = Label { text: "│".into(), ..label.clone() };
        for cell in stem.intersection(page.bounds).into_iter().flat_map(Rect::points) {
            let spot = Rect::around(cell, 0);
            if page.has_label_in(spot) || page.has_figure_in(spot) {
                continue;
            }
            let style = self.label_style(&line, page.indexes(spot));
            buffer[on_screen(area, cell)].set_symbol(&line.text).set_style(style);
            for index in page.indexes(spot) {
                page.lettered[index] = true;
            }
        }
    }

    /// `cells` are those that the label covers.
    fn label_style(&self, label: &Label, cells: impl Iterator<Item = usize>) -> Style {
        let Some(paint) = self.paint else {
            return label.colour.style();
        };
        let theme = paint.theme;
        let under: Vec<_> = cells.map(|index| self.shown(paint, &self.patches[index])).collect();
        let is_over_land = under.iter().any(|patch| patch.dots != 0);
        let (fg, bg) = if label.colour == ColourRole::Lit {
            (Rgb::indexed(255), label.colour.rgb().darker(16))
        } else if is_drawing(&label.text) || label.text == "·" {
            let bg = paint.behind(&under[0]);
            (theme.mark(label.colour, bg, DOT_CONTRAST), bg)
        } else {
            let bg = if is_over_land { theme.plate() } else { under[0].air };
            // An animal's pale hue, made dark enough for a light sky, would look like a warning.
            let is_black = theme.is_light && matches!(label.colour, ColourRole::Animal(_));
            let fg = if is_black { Rgb::indexed(234) } else { label.colour.rgb() };
            (theme.set_off(fg, bg, TEXT_CONTRAST), bg)
        };
        Style::new().fg(fg.into()).bg(theme.snap(bg).into())
    }
}

/// Where a cell of a grid is, when the grid is drawn in `area`.
fn on_screen(area: Area, cell: Point) -> (u16, u16) {
    (area.x + cell.x as u16, area.y + cell.y as u16)
}

struct CellPage<'a> {
    grid: &'a BrailleGrid,
    bounds: Rect,
    lettered: Vec<bool>,
    /// The points of the tied labels that are still to come, the next one last.
    waiting: Vec<Point>,
}

impl CellPage<'_> {
    fn indexes(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let columns = self.grid.columns;
        let cells = area.intersection(self.bounds).into_iter().flat_map(Rect::points);
        cells.map(move |at| (at.y * columns + at.x) as usize)
    }
}

impl LabelSheet for CellPage<'_> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn has_label_in(&self, area: Rect) -> bool {
        self.indexes(area).any(|index| self.lettered[index])
    }

    fn has_figure_in(&self, area: Rect) -> bool {
        self.indexes(area).any(|index| self.grid.cells[index].colour.depth() >= Depth::Body)
    }

    fn is_wanted_by_another(&self, area: Rect) -> bool {
        self.waiting.iter().any(|&at| area.overlaps(stem(Rect::around(at.moved(0, -2), 0), at)))
    }
}

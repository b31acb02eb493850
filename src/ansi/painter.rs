//! A screen as the fewest escape codes that turn the last one into it.
//!
//! ratatui's crossterm backend writes 25 bytes for an unchanged screen, spells even named colours
//! as `38;5;N`, and under `NO_COLOR` loses reverse video. This does none of those.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::abilities::{Abilities, Colours};
use super::escapes::Escapes;
use super::glyphs::Glyphs;
use super::palette::{Attributes, ColourCode, Palette};
use super::row::{ScreenRow, first_change, is_blank, looks_same};
use super::sketch::{CellRun, Lands, Sketcher};
use crate::scene::LandOnScreen;

/// A longer run of blanks is cheaper to erase than to write.
pub const ERASE_AND_MOVE_BYTES: usize = 10;

/// So many cells of moving things are put in order at a time.
const MOST_LOOSE_CELLS: usize = 64;

pub struct Painter {
    /// Whether the terminal erases a run of cells, which a VT100 doesn't.
    pub can_erase: bool,
    glyphs: Glyphs,
    /// Each character that [`Glyphs::may_be_wide`] must then have a blank cell after it.
    ambiguous_is_wide: bool,
    palette: Palette,
    escapes: Escapes,
    /// `None` when the screen may hold anything.
    shown: Option<Buffer>,
    /// For each cell of `shown`, whether the terminal has only a sketch of it. It may be shorter.
    owed: Vec<bool>,
    land: Lands,
}

impl Painter {
    pub fn for_terminal(abilities: Abilities, glyphs: Glyphs) -> Self {
        Self {
            can_erase: true,
            glyphs: abilities.glyphs(glyphs),
            ambiguous_is_wide: abilities.ambiguous_is_wide,
            palette: Palette::new(abilities),
            escapes: Escapes::default(),
            shown: None,
            owed: Vec::new(),
            land: Lands::default(),
        }
    }

    pub fn glyphs(&self) -> Glyphs {
        self.glyphs
    }

    /// The next screen clears the terminal and draws everything.
    pub fn forget(&mut self) {
        self.shown = None;
        self.owed.clear();
        self.escapes = Escapes::default();
    }

    pub fn place_cursor(&mut self, caret: Option<Position>, out: &mut String) {
        self.escapes.place_cursor(caret, out);
    }

    /// Appends nothing if nothing differs.
    pub fn paint(&mut self, next: &Buffer, out: &mut String) {
        self.paint_part(next, out, usize::MAX);
    }

    /// Stops at the end of a row once `out` holds `enough_bytes`. Returns whether it has finished.
    pub fn paint_part(&mut self, next: &Buffer, out: &mut String, enough_bytes: usize) -> bool {
        self.paint_rows(next, out, enough_bytes, None)
    }

    /// Says where the land is on the next screen, which a sketch of it needs to know.
    pub fn place_land(&mut self, land: LandOnScreen) {
        self.land.last = std::mem::replace(&mut self.land.next, land);
    }

    /// Like [`Self::paint_part`], but land gets only its shape until [`Self::fill_in`] colours it.
    pub fn sketch_part(&mut self, next: &Buffer, out: &mut String, enough_bytes: usize) -> bool {
        self.owed.resize(next.content.len(), false);
        self.paint_rows(next, out, enough_bytes, Some(Sketcher::default()))
    }

    /// Whether the new land of `next` would take more than about `most_bytes` in full colour.
    pub fn land_exceeds(&self, next: &Buffer, most_bytes: usize) -> bool {
        const IN_A_RUN_BYTES: usize = 3;
        const NEW_COLOURS_BYTES: usize = 36;
        if next.content.len() * NEW_COLOURS_BYTES <= most_bytes {
            return false;
        }
        let shown = self.shown.as_ref().filter(|shown| shown.area == next.area);
        let is_new = |index: usize| {
            shown.is_none_or(|shown| !looks_same(&shown.content[index], &next.content[index]))
        };
        let mut last_colours = None;
        let mut bytes = 0;
        for (index, cell) in next.content.iter().enumerate() {
            if is_new(index) && self.land.next.cover(next.pos_of(index).into(), cell).is_some() {
                let is_in_run =
                    last_colours.replace((cell.fg, cell.bg)) == Some((cell.fg, cell.bg));
                bytes += if is_in_run { IN_A_RUN_BYTES } else { NEW_COLOURS_BYTES };
            }
        }
        bytes > most_bytes
    }

    pub fn owes_colour(&self) -> bool {
        !self.owed.is_empty()
    }

    /// Sends cells that were only sketched, until `out` holds `enough_bytes`.
    pub fn fill_in(&mut self, out: &mut String, enough_bytes: usize) {
        let Some(shown) = self.shown.take() else {
            return;
        };
        let width = usize::from(shown.area.width).max(1);
        let mut owed = std::mem::take(&mut self.owed);
        for (index, is_owed) in owed.iter_mut().enumerate().filter(|(_, is_owed)| **is_owed) {
            if out.len() >= enough_bytes {
                break;
            }
            let row = &shown.content[index / width * width..][..width];
            self.write_cell(index % width, (index / width) as u16, row, out);
            *is_owed = false;
        }
        if owed.contains(&true) {
            self.owed = owed;
        }
        self.shown = Some(shown);
    }

    fn paint_rows(
        &mut self,
        next: &Buffer,
        out: &mut String,
        enough_bytes: usize,
        mut sketcher: Option<Sketcher>,
    ) -> bool {
        let mut shown = self.shown.take().filter(|it| it.area == next.area).unwrap_or_else(|| {
            self.escapes = Escapes::default();
            self.owed = vec![false; if sketcher.is_some() { next.content.len() } else { 0 }];
            out.push_str("\x1b[m\x1b[2J");
            Buffer::empty(next.area)
        });
        let mut owed = std::mem::take(&mut self.owed);
        let width = usize::from(next.area.width).max(1);
        let mut is_finished = true;
        let mut loose = Vec::new();
        for (y, (old, new)) in
            shown.content.chunks_mut(width).zip(next.content.chunks(width)).enumerate()
        {
            if out.len() >= enough_bytes {
                is_finished = false;
                break;
            }
            let Some(first) = first_change(old, new) else {
                continue;
            };
            let owed = owed.get_mut(y * width..(y + 1) * width).unwrap_or_default();
            let mut row = ScreenRow { y: y as u16, old, new, owed };
            if let Some(sketcher) = &mut sketcher {
                for stroke in sketcher.strokes(&mut row, &self.land, &self.palette) {
                    self.write_stroke(stroke, row.y, new, out);
                }
            }
            if loose.len() < MOST_LOOSE_CELLS {
                row.take_loose_cells(first, &mut loose);
            }
            self.paint_row(first, &mut row, out);
        }
        self.write_cheapest_first(loose, next, out);
        self.shown = Some(shown);
        self.owed = owed;
        is_finished
    }

    /// A figure's cells go back and forth between a few colours, whose codes are longer than a
    /// move of the cursor. So each next cell is whichever is cheapest from the last.
    fn write_cheapest_first(&mut self, cells: Vec<Position>, screen: &Buffer, out: &mut String) {
        let wanted =
            |at: Position| (at, self.palette.attributes(&screen[at]), screen[at].symbol() == " ");
        let mut cells: Vec<_> = cells.into_iter().map(wanted).collect();
        while let Some(cheapest) = (0..cells.len()).min_by_key(|&index| {
            let (at, attributes, is_space) = cells[index];
            self.escapes.bytes_to_reach(at, attributes, is_space)
        }) {
            let (at, ..) = cells.remove(cheapest);
            let width = usize::from(screen.area.width);
            let row = &screen.content[usize::from(at.y) * width..][..width];
            self.write_cell(at.x.into(), at.y, row, out);
        }
    }

    fn write_stroke(&mut self, stroke: CellRun, y: u16, row: &[Cell], out: &mut String) {
        let CellRun { columns, fg, bg } = stroke;
        self.escapes.move_to(Position::new(columns.start as u16, y), out);
        let wanted = Attributes {
            fg: fg.unwrap_or(self.escapes.attributes.fg),
            bg,
            ..Attributes::default()
        };
        self.escapes.set(wanted, out);
        match fg {
            // Nearly every terminal erases in the background's colour. The rest soon get the colour.
            None if self.can_erase && columns.len() > ERASE_AND_MOVE_BYTES => {
                let _ = write!(out, "\x1b[{}X", columns.len());
                return;
            }
            None => out.extend(std::iter::repeat_n(' ', columns.len())),
            Some(_) => _ = self.put(&row[columns.start], out),
        }
        self.escapes.cursor =
            (columns.end < row.len()).then_some(Position::new(columns.end as u16, y));
    }

    fn paint_row(&mut self, mut x: usize, row: &mut ScreenRow, out: &mut String) {
        let new = row.new;
        let last = new.iter().rposition(|cell| !is_blank(cell));
        let blank_from = last.map_or(0, |last| last + self.width(&new[last]));
        // Overwriting half of a wide character loses the other half.
        let mut damaged_until = 0;
        while x < new.len() {
            if x >= damaged_until {
                let Some(same) = first_change(&row.old[x..], &new[x..]) else { break };
                x += same;
            }
            let blanks = new[x..].iter().take_while(|cell| is_blank(cell)).count();
            let to_erase = row.old[x..x + blanks].iter().filter(|cell| !is_blank(cell)).count();
            let written = if x >= blank_from {
                self.erase(x, row, "\x1b[K", out);
                new.len() - x
            } else if self.can_erase && to_erase > ERASE_AND_MOVE_BYTES {
                self.erase(x, row, &format!("\x1b[{blanks}X"), out);
                blanks
            } else {
                self.write_cell(x, row.y, new, out)
            };
            let end = new.len().min(x + written);
            damaged_until = (x..end).map(|x| x + self.width(&row.old[x])).max().unwrap_or(0);
            row.note_sent(x..end);
            x = end;
        }
    }

    fn erase(&mut self, x: usize, row: &ScreenRow, code: &str, out: &mut String) {
        self.move_to(x, row.y, row.new, out);
        self.escapes.set(self.attributes_for(&Cell::EMPTY), out);
        out.push_str(code);
    }

    /// Returns how many columns it took.
    fn write_cell(&mut self, x: usize, y: u16, row: &[Cell], out: &mut String) -> usize {
        self.move_to(x, y, row, out);
        self.escapes.set(self.attributes_for(&row[x]), out);
        let width = self.put(&row[x], out);
        // Terminals disagree about how wide unusual characters are.
        let is_certain = x + 1 < row.len() && width == 1 && row[x].symbol().chars().count() == 1;
        let sent = out.chars().next_back().unwrap_or(' ');
        self.escapes.is_column_in_doubt |=
            !matches!(sent, ' '..='~' | '\u{2500}'..='\u{25FF}' | '\u{2800}'..='\u{28FF}');
        self.escapes.cursor = is_certain.then_some(Position::new(x as u16 + 1, y));
        width
    }

    /// A few letters are cheaper to write again than to step over.
    fn move_to(&mut self, x: usize, y: u16, row: &[Cell], out: &mut String) {
        let to = Position::new(x as u16, y);
        let is_rewritable = |cell: &Cell| {
            cell.symbol().len() == 1 && self.attributes_for(cell) == self.escapes.attributes
        };
        if let Some(from) = self.escapes.column_before(to).map(usize::from)
            && x - from < 4
            && row[from..x].iter().all(is_rewritable)
        {
            out.extend(row[from..x].iter().map(Cell::symbol));
            self.escapes.cursor = Some(to);
        }
        self.escapes.move_to(to, out);
    }

    fn takes_second_cell(&self, cell: &Cell) -> bool {
        self.ambiguous_is_wide && self.glyphs != Glyphs::Ascii && Glyphs::may_be_wide(cell.symbol())
    }

    fn width(&self, cell: &Cell) -> usize {
        cell.symbol().width().max(1) + usize::from(self.takes_second_cell(cell))
    }

    /// Returns how many columns it took.
    fn put(&self, cell: &Cell, out: &mut String) -> usize {
        if is_flat(cell) {
            out.push(' ');
            return 1;
        }
        let width = self.width(cell);
        match self.glyphs.stand_in(cell.symbol(), self.ambiguous_is_wide) {
            Some(stand_in) => out.extend(std::iter::repeat_n(stand_in, width)),
            // Both cells are cleared first, in case it takes only one.
            None if self.takes_second_cell(cell) => out.extend(["  \x1b[2D", cell.symbol()]),
            None => out.push_str(cell.symbol()),
        }
        width
    }

    /// A space shows only its background, so it keeps the rest as it is.
    fn attributes_for(&self, cell: &Cell) -> Attributes {
        let wanted = self.palette.attributes(cell);
        let current = self.escapes.attributes;
        let is_reversed = (wanted.modifier | current.modifier).contains(Modifier::REVERSED);
        let leaves_scene = wanted.bg == ColourCode::Default && current.bg != ColourCode::Default;
        if (cell.symbol() == " " || is_flat(cell)) && !is_reversed && !leaves_scene {
            Attributes { bg: wanted.bg, ..current }
        } else {
            wanted
        }
    }
}

/// Whether it is all of one colour, so that a space will do for it.
fn is_flat(cell: &Cell) -> bool {
    cell.fg == cell.bg && matches!(cell.bg, Color::Rgb(..)) && cell.modifier.is_empty()
}

/// The screen as lines to print. Without colours it is plain text, with no escape codes at all.
pub fn as_lines(buffer: &Buffer, colours: Colours, glyphs: Glyphs) -> String {
    let mut painter = Painter::for_terminal(Abilities::of(colours), glyphs);
    let has_colour = colours != Colours::None;
    let shows = |cell: &Cell| cell.symbol() != " " || (has_colour && cell.bg != Color::Reset);
    let mut text = String::new();
    for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
        let end = row.iter().rposition(shows).map_or(0, |last| last + 1);
        let mut x = 0;
        while x < end {
            let mut cell = row[x].clone();
            if has_colour {
                painter.escapes.set(painter.attributes_for(&cell), &mut text);
            } else {
                cell.set_style(ratatui::style::Style::reset());
            }
            x += painter.put(&cell, &mut text);
        }
        painter.escapes.set(Attributes::default(), &mut text);
        text.push('\n');
    }
    text
}

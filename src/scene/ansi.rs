//! A screen as the fewest escape codes that turn the last one into it.
//!
//! ratatui's crossterm backend writes 25 bytes for an unchanged screen, spells even named colours
//! as `38;5;N`, and under `NO_COLOR` loses reverse video. This does none of those.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::Glyphs;
pub use super::palette::Colours;
use super::palette::{Code, Palette};

/// A longer run of blanks is cheaper to erase than to write.
const ERASE_AND_MOVE_BYTES: usize = 10;
const PLAIN: (Code, Modifier) = (Code::DEFAULT, Modifier::empty());

pub struct Painter {
    pub glyphs: Glyphs,
    /// Whether the terminal erases a run of cells, which a VT100 doesn't.
    pub can_erase: bool,
    /// Each character that [`Glyphs::may_be_wide`] must then have a blank cell after it.
    pub ambiguous_is_wide: bool,
    palette: Palette,
    /// `None` when the screen may hold anything.
    shown: Option<Buffer>,
    cursor: Option<(u16, u16)>,
    is_on_top_row: bool,
    shows_cursor: Option<bool>,
    pen: (Code, Modifier),
}

impl Painter {
    /// For a black background, until told otherwise.
    pub fn new(colours: Colours, glyphs: Glyphs) -> Self {
        Self {
            glyphs,
            can_erase: true,
            ambiguous_is_wide: false,
            palette: Palette::new(colours, Some([0; 3])),
            shown: None,
            cursor: None,
            is_on_top_row: true,
            shows_cursor: None,
            pen: PLAIN,
        }
    }

    /// With `None`, text must read on black and on white alike.
    pub fn set_background(&mut self, rgb: Option<[u8; 3]>) {
        self.palette = Palette::new(self.palette.colours, rgb);
        self.forget();
    }

    /// The next screen clears the terminal and draws everything.
    pub fn forget(&mut self) {
        (self.shown, self.cursor, self.shows_cursor) = (None, None, None);
        (self.is_on_top_row, self.pen) = (true, PLAIN);
    }

    /// Ends a screen with the cursor showing at `caret`. With none it is hidden, and not left
    /// along the top row, where a report of its place would be spelt like F3.
    pub fn place_cursor(&mut self, caret: Option<Position>, out: &mut String) {
        match caret {
            Some(Position { x, y }) if self.cursor != Some((x, y)) => {
                let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
                (self.cursor, self.is_on_top_row) = (Some((x, y)), y == 0);
            }
            None if std::mem::take(&mut self.is_on_top_row) => {
                out.push('\r');
                self.cursor = None;
            }
            _ => {}
        }
        if self.shows_cursor.replace(caret.is_some()) != Some(caret.is_some()) {
            out.push_str(if caret.is_some() { "\x1b[?25h" } else { "\x1b[?25l" });
        }
    }

    fn takes_second_cell(&self, cell: &Cell) -> bool {
        self.ambiguous_is_wide && self.glyphs != Glyphs::Ascii && Glyphs::may_be_wide(cell.symbol())
    }

    fn width(&self, cell: &Cell) -> usize {
        cell.symbol().width().max(1) + usize::from(self.takes_second_cell(cell))
    }

    /// Appends nothing if nothing differs.
    pub fn paint(&mut self, next: &Buffer, out: &mut String) {
        self.paint_part(next, out, usize::MAX);
    }

    /// Stops at the end of a row once `out` holds `enough_bytes`. Returns whether it has finished.
    pub fn paint_part(&mut self, next: &Buffer, out: &mut String, enough_bytes: usize) -> bool {
        let mut shown =
            self.shown.take().filter(|shown| shown.area == next.area).unwrap_or_else(|| {
                self.forget();
                out.push_str("\x1b[m\x1b[2J");
                Buffer::empty(next.area)
            });
        let width = usize::from(next.area.width).max(1);
        let mut rows = (0..).zip(shown.content.chunks_mut(width).zip(next.content.chunks(width)));
        let finished = rows.all(|(y, (old, new))| {
            let has_room = out.len() < enough_bytes;
            if has_room
                && let Some(x) = old.iter().zip(new).position(|(old, new)| !looks_same(old, new))
            {
                self.paint_row(x, y, old, new, out);
                old[x..].clone_from_slice(&new[x..]);
            }
            has_room
        });
        self.shown = Some(shown);
        finished
    }

    fn paint_row(&mut self, mut x: usize, y: u16, old: &[Cell], new: &[Cell], out: &mut String) {
        let blank_from = new
            .iter()
            .rposition(|cell| !is_blank(cell))
            .map_or(0, |last| last + self.width(&new[last]));
        // Overwriting half of a wide character loses the other half.
        let mut damaged_until = 0;
        while x < new.len() {
            if x >= damaged_until && looks_same(&old[x], &new[x]) {
                x += 1;
                continue;
            }
            self.move_to(x, y, new, out);
            if x >= blank_from {
                self.set_pen(&Cell::EMPTY, out);
                return out.push_str("\x1b[K");
            }
            let blanks = new[x..].iter().take_while(|cell| is_blank(cell)).count();
            if self.can_erase
                && (x..x + blanks).filter(|&x| !is_blank(&old[x])).count() > ERASE_AND_MOVE_BYTES
            {
                self.set_pen(&Cell::EMPTY, out);
                let _ = write!(out, "\x1b[{blanks}X");
                x += blanks;
                damaged_until = x - 1 + self.width(&old[x - 1]);
                continue;
            }
            self.set_pen(&new[x], out);
            let width = self.put(&new[x], out);
            damaged_until =
                (x..new.len().min(x + width)).map(|x| x + self.width(&old[x])).max().unwrap_or(0);
            x += width;
            // Terminals disagree about how wide unusual characters are.
            let certain = x < new.len() && width == 1 && new[x - 1].symbol().chars().count() == 1;
            self.cursor = certain.then_some((x as u16, y));
        }
    }

    fn move_to(&mut self, x: usize, y: u16, row: &[Cell], out: &mut String) {
        let from = self
            .cursor
            .filter(|&(_, cursor_y)| cursor_y == y)
            .map(|(x, _)| usize::from(x))
            .filter(|&from| from <= x);
        let rewritable = |cell: &Cell| cell.symbol().len() == 1 && self.pen_for(cell) == self.pen;
        let _ = match from {
            Some(from) if x - from < 4 && row[from..x].iter().all(rewritable) => {
                row[from..x].iter().try_for_each(|cell| out.write_str(cell.symbol()))
            }
            Some(from) => write!(out, "\x1b[{}C", x - from),
            None => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        };
        (self.cursor, self.is_on_top_row) = (Some((x as u16, y)), y == 0);
    }

    /// Returns how many columns it took.
    fn put(&self, cell: &Cell, out: &mut String) -> usize {
        let width = self.width(cell);
        match self.glyphs.stand_in(cell.symbol(), self.ambiguous_is_wide) {
            Some(stand_in) => out.extend(std::iter::repeat_n(stand_in, width)),
            // Both cells are cleared first, in case it takes only one.
            None if self.takes_second_cell(cell) => out.extend(["  \x1b[2D", cell.symbol()]),
            None => out.push_str(cell.symbol()),
        }
        width
    }

    fn pen_for(&self, cell: &Cell) -> (Code, Modifier) {
        if is_blank(cell) && !self.pen.1.contains(Modifier::REVERSED) {
            self.pen
        } else {
            (self.palette.code(cell.fg, is_text(cell)), cell.modifier)
        }
    }

    fn set_pen(&mut self, cell: &Cell, out: &mut String) {
        let (code, modifier) = self.pen_for(cell);
        if (code, modifier) == self.pen {
            return;
        }
        out.push_str("\x1b[");
        let start = out.len();
        if !modifier.contains(self.pen.1) || (code, modifier) == PLAIN {
            self.pen = PLAIN;
            out.push(';');
        }
        for (flag, parameter) in [(Modifier::BOLD, "1;"), (Modifier::REVERSED, "7;")] {
            if modifier.contains(flag) && !self.pen.1.contains(flag) {
                out.push_str(parameter);
            }
        }
        let _ = match code {
            _ if code == self.pen.0 => Ok(()),
            Code::Plain(code) => write!(out, "{code};"),
            Code::Indexed(index) => write!(out, "38;5;{index};"),
        };
        out.truncate(start.max(out.len() - 1));
        out.push('m');
        self.pen = (code, modifier);
    }
}

fn is_text(cell: &Cell) -> bool {
    !Glyphs::is_drawing(cell.symbol())
        && !cell.symbol().starts_with(['▲', '▼', '◆', '◇', '●', '○', '✶'])
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED)
}

#[inline]
fn looks_same(a: &Cell, b: &Cell) -> bool {
    let same_symbol = match (a.symbol().as_bytes(), b.symbol().as_bytes()) {
        // Spelt out to spare nearly every cell a call to memcmp.
        ([a], [b]) => a == b,
        ([a0, a1, a2], [b0, b1, b2]) => (a0, a1, a2) == (b0, b1, b2),
        (a, b) => a == b,
    };
    same_symbol && ((a.fg == b.fg && a.modifier == b.modifier) || (is_blank(a) && is_blank(b)))
}

/// The screen as lines to print. Without colours it is plain text, with no escape codes at all.
pub fn as_lines(buffer: &Buffer, colours: Colours, glyphs: Glyphs) -> String {
    let (mut painter, mut text) = (Painter::new(colours, glyphs), String::new());
    painter.set_background(None);
    for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
        let (mut x, end) =
            (0, row.iter().rposition(|cell| cell.symbol() != " ").map_or(0, |last| last + 1));
        while x < end {
            if colours != Colours::None {
                painter.set_pen(&row[x], &mut text);
            }
            x += painter.put(&row[x], &mut text);
        }
        if painter.pen != PLAIN {
            text.push_str("\x1b[m");
            painter.forget();
        }
        text.push('\n');
    }
    text
}

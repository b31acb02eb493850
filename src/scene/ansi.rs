//! A screen as the fewest escape codes that turn the last one into it.
//!
//! ratatui's crossterm backend writes 25 bytes for an unchanged picture, spells even named colours
//! as `38;5;N`, and under `NO_COLOR` loses reverse video. This does none of those.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::{ColourRole, Glyphs};

/// Never RGB, which garbles Terminal.app and GNU screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Colours {
    #[default]
    #[value(name = "256")]
    Many,
    #[value(name = "16")]
    Few,
    None,
}

impl Colours {
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        const RICH: [&str; 7] =
            ["256color", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
        let (set, term) = (
            |name| env(name).is_some_and(|value| !value.is_empty()),
            env("TERM").unwrap_or_default(),
        );
        if set("NO_COLOR") || term == "dumb" || term.starts_with("vt") {
            Self::None
        } else if RICH.iter().any(|name| term.contains(name))
            || (set("COLORTERM") && !term.starts_with("linux"))
            || cfg!(windows)
        {
            Self::Many
        } else {
            Self::Few
        }
    }

    fn code(self, colour: Color) -> Code {
        match (self, colour) {
            (Self::Many, Color::Indexed(index)) => Code::Indexed(index),
            (Self::Few, Color::Indexed(index)) => ColourRole::all()
                .filter_map(ColourRole::terminal)
                .find(|&(many, _)| many == index)
                .map_or(Code::DEFAULT, |(_, few)| Code::Plain(few)),
            _ => Code::DEFAULT,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Code {
    Plain(u8),
    Indexed(u8),
}

impl Code {
    const DEFAULT: Self = Self::Plain(39);
}

/// A longer run of blanks is cheaper to erase than to write.
const ERASE_AND_MOVE_BYTES: usize = 10;
const PLAIN: (Code, Modifier) = (Code::DEFAULT, Modifier::empty());

pub struct Painter {
    pub colours: Colours,
    pub glyphs: Glyphs,
    /// `None` when the screen may hold anything.
    shown: Option<Buffer>,
    cursor: Option<(u16, u16)>,
    pen: (Code, Modifier),
}

impl Painter {
    pub fn new(colours: Colours, glyphs: Glyphs) -> Self {
        Self { colours, glyphs, shown: None, cursor: None, pen: PLAIN }
    }

    /// The next picture clears the screen and draws everything.
    pub fn forget(&mut self) {
        *self = Self::new(self.colours, self.glyphs);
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
            .map_or(0, |last| last + new[last].symbol().width().max(1));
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
            if (x..x + blanks).filter(|&x| !is_blank(&old[x])).count() > ERASE_AND_MOVE_BYTES {
                self.set_pen(&Cell::EMPTY, out);
                let _ = write!(out, "\x1b[{blanks}X");
                x += blanks;
                damaged_until = x - 1 + old[x - 1].symbol().width();
                continue;
            }
            self.set_pen(&new[x], out);
            let width = self.put(&new[x], out);
            damaged_until = (x..new.len().min(x + width))
                .map(|x| x + old[x].symbol().width())
                .max()
                .unwrap_or(0);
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
        self.cursor = Some((x as u16, y));
    }

    /// Returns how many columns it took.
    fn put(&self, cell: &Cell, out: &mut String) -> usize {
        let width = cell.symbol().width().max(1);
        match self.glyphs.stand_in(cell.symbol()) {
            Some(stand_in) => out.extend(std::iter::repeat_n(stand_in, width)),
            None => out.push_str(cell.symbol()),
        }
        width
    }

    fn pen_for(&self, cell: &Cell) -> (Code, Modifier) {
        if is_blank(cell) && !self.pen.1.contains(Modifier::REVERSED) {
            self.pen
        } else {
            (self.colours.code(cell.fg), cell.modifier)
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

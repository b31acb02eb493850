//! A terminal's cursor and colours, and the fewest escape codes that change them.

use std::fmt::Write;

use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::palette::{Attributes, ColourCode};
use crate::rgb::Rgb;

/// What the terminal is known to have been told.
#[derive(Default)]
pub struct Escapes {
    pub attributes: Attributes,
    /// `None` when it may be anywhere.
    pub cursor: Option<Position>,
    /// A letter that the terminal may have made wider must not shift the rows after its own.
    pub is_column_in_doubt: bool,
    has_left_top_row: bool,
    shows_cursor: Option<bool>,
}

impl Escapes {
    /// Ends a screen with the cursor showing at `caret`. With none it is hidden, and not left
    /// along the top row, where a report of its place would be spelt like F3.
    pub fn place_cursor(&mut self, caret: Option<Position>, out: &mut String) {
        match caret {
            Some(caret) => self.move_to(caret, out),
            None if !self.has_left_top_row => {
                out.push('\r');
                self.cursor = None;
                self.has_left_top_row = true;
            }
            None => {}
        }
        if self.shows_cursor.replace(caret.is_some()) != Some(caret.is_some()) {
            out.push_str(if caret.is_some() { "\x1b[?25h" } else { "\x1b[?25l" });
        }
    }

    /// The cursor's column, if it is in the row of `to` and not past it.
    pub fn column_before(&self, to: Position) -> Option<u16> {
        self.cursor.filter(|cursor| cursor.y == to.y && cursor.x <= to.x).map(|cursor| cursor.x)
    }

    pub fn move_to(&mut self, to: Position, out: &mut String) {
        let is_near = |from: Position| from.y.abs_diff(to.y) == 1 && from.x.abs_diff(to.x) < 10;
        match self.cursor {
            Some(from) if from.y == to.y => step_along(from.x, to.x, out),
            Some(from) if is_near(from) && !self.is_column_in_doubt => {
                out.push_str(if to.y > from.y { "\x1b[B" } else { "\x1b[A" });
                step_along(from.x, to.x, out);
            }
            _ => {
                let _ = write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1);
                self.is_column_in_doubt = false;
            }
        }
        self.cursor = Some(to);
        self.has_left_top_row = to.y != 0;
    }

    /// About how many bytes must come before a character at `to`. A space needs no text colour.
    pub fn bytes_to_reach(&self, to: Position, wanted: Attributes, is_space: bool) -> usize {
        let moving = match self.cursor {
            Some(from) if from.y.abs_diff(to.y) <= 1 => {
                usize::from(3 * from.y.abs_diff(to.y) + (2 * from.x.abs_diff(to.x)).min(4))
            }
            _ => 8,
        };
        let change = |from: ColourCode, to: ColourCode| match to {
            _ if from == to => 0,
            ColourCode::Direct(_) => 17,
            _ => 11,
        };
        let fg = if is_space { 0 } else { change(self.attributes.fg, wanted.fg) };
        moving + fg + change(self.attributes.bg, wanted.bg)
    }

    pub fn set(&mut self, wanted: Attributes, out: &mut String) {
        if wanted == self.attributes {
            return;
        }
        out.push_str("\x1b[");
        let start = out.len();
        let drops_background = wanted.bg == ColourCode::Default
            && self.attributes.bg != ColourCode::Default
            && wanted.fg != self.attributes.fg;
        if !wanted.modifier.contains(self.attributes.modifier)
            || wanted == Attributes::default()
            || drops_background
        {
            self.attributes = Attributes::default();
            out.push(';');
        }
        for (flag, parameter) in [(Modifier::BOLD, "1;"), (Modifier::REVERSED, "7;")] {
            if wanted.modifier.contains(flag) && !self.attributes.modifier.contains(flag) {
                out.push_str(parameter);
            }
        }
        if wanted.fg != self.attributes.fg {
            write_colour(wanted.fg, 0, out);
        }
        if wanted.bg != self.attributes.bg {
            write_colour(wanted.bg, 10, out);
        }
        out.truncate(start.max(out.len() - 1));
        out.push('m');
        self.attributes = wanted;
    }
}

fn step_along(from: u16, to: u16, out: &mut String) {
    let columns = from.abs_diff(to);
    match (to < from, columns) {
        (_, 0) => {}
        (true, ..=3) => out.extend(std::iter::repeat_n('\x08', columns.into())),
        (true, _) => _ = write!(out, "\x1b[{columns}D"),
        (false, 1) => out.push_str("\x1b[C"),
        (false, _) => _ = write!(out, "\x1b[{columns}C"),
    }
}

/// A background's codes are those of text with an `offset` of 10.
fn write_colour(code: ColourCode, offset: u8, out: &mut String) {
    let parameters: &[u8] = match code {
        ColourCode::Default => &[39 + offset],
        ColourCode::Plain(code) => &[code + offset],
        ColourCode::Indexed(index) => &[38 + offset, 5, index],
        ColourCode::Direct(Rgb([red, green, blue])) => &[38 + offset, 2, red, green, blue],
    };
    // A new view has thousands of these, and `write!` would be most of its cost.
    for &parameter in parameters {
        for place in [100, 10, 1].into_iter().filter(|&place| place <= parameter.max(1)) {
            out.push(char::from(b'0' + parameter / place % 10));
        }
        out.push(';');
    }
}

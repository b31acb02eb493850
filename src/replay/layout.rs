//! Laying RON out with one entry a line, which no general serializer gives.

use std::fmt::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::file;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextLayout {
    Tidy,
    /// Leaves out all that can be left out, for a replay that would otherwise be too large.
    Compact,
}

/// Fails as soon as the text has passed `limit`.
pub struct Writer {
    text: String,
    pub layout: TextLayout,
    limit: usize,
    depth: usize,
}

impl Writer {
    /// A whole file that is the struct `name`. `None` if it is longer than `limit`.
    pub fn file(
        name: &str,
        layout: TextLayout,
        limit: usize,
        fields: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> Option<String> {
        let mut out = Self { text: name.into(), layout, limit, depth: 0 };
        out.block(['(', ')'], fields).ok()?;
        out.text.push('\n');
        (out.text.len() <= limit).then_some(out.text)
    }

    /// RON in which blanks mean nothing.
    pub fn code(&mut self, code: &str) -> fmt::Result {
        match self.layout {
            TextLayout::Tidy => self.text.push_str(code),
            TextLayout::Compact => self.text.extend(code.chars().filter(|&c| c != ' ')),
        }
        Ok(())
    }

    pub fn number(&mut self, number: impl fmt::Display) -> fmt::Result {
        write!(self.text, "{number}")
    }

    pub fn labelled(&mut self, code: &str, number: impl fmt::Display) -> fmt::Result {
        self.code(code)?;
        self.number(number)
    }

    /// Uses only the escapes that a map path keeps when it is read.
    pub fn quoted(&mut self, text: &str) -> fmt::Result {
        self.text.push('"');
        for c in text.chars() {
            match c {
                '"' | '\\' => self.text.extend(['\\', c]),
                _ if file::is_terminal_control(c) => self.text.extend(c.escape_unicode()),
                _ => self.text.push(c),
            }
        }
        self.code("\"")
    }

    fn new_line(&mut self) {
        if self.layout == TextLayout::Tidy {
            self.text.push('\n');
            for _ in 0..self.depth {
                self.text.push_str("    ");
            }
        }
    }

    pub fn block(
        &mut self,
        [open, close]: [char; 2],
        fill: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.text.push(open);
        let empty = self.text.len();
        self.depth += 1;
        fill(self)?;
        self.depth -= 1;
        if self.text.len() > empty {
            self.new_line();
        }
        self.text.push(close);
        Ok(())
    }

    fn line(&mut self, fill: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        self.new_line();
        fill(self)?;
        self.text.push(',');
        if self.text.len() > self.limit { Err(fmt::Error) } else { Ok(()) }
    }

    pub fn field(
        &mut self,
        name: &str,
        value: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.line(|out| {
            out.code(name)?;
            out.code(": ")?;
            value(out)
        })
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        let mut items = items.into_iter();
        self.block(['[', ']'], |out| items.try_for_each(|item| out.line(|out| write(out, item))))
    }

    pub fn base64(&mut self, bytes: &[u8]) -> fmt::Result {
        self.block(['"', '"'], |out| {
            for line in bytes.chunks(66) {
                out.new_line();
                BASE64_STANDARD.encode_string(line, &mut out.text);
            }
            Ok(())
        })
    }
}

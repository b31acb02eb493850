//! Stand-ins for fonts without braille. Everything is drawn in braille, and changed on the way out.

use super::grid::DOT_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Glyphs {
    #[default]
    Braille,
    /// Half blocks, and only what the Linux console has
    Blocks,
    Ascii,
}

impl Glyphs {
    /// An unset or `C` locale is usual over SSH with a UTF-8 terminal, so only a locale that names
    /// another encoding gives up braille.
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .filter_map(&env)
            .find(|value| !value.is_empty());
        let encoding = locale
            .as_deref()
            .and_then(|locale| locale.split_once('.'))
            .map(|(_, encoding)| encoding.to_lowercase().replace('-', ""));
        let term = env("TERM").unwrap_or_default();
        if encoding.is_some_and(|encoding| !encoding.starts_with("utf8")) || term == "dumb" {
            Self::Ascii
        } else if term.starts_with("linux") {
            Self::Blocks
        } else {
            Self::Braille
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Braille => Self::Blocks,
            Self::Blocks => Self::Ascii,
            Self::Ascii => Self::Braille,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Braille => "braille",
            Self::Blocks => "half blocks",
            Self::Ascii => "ASCII",
        }
    }

    /// What to show in place of `symbol`, if it can't be shown itself.
    pub fn stand_in(self, symbol: &str) -> Option<char> {
        if self == Self::Braille || symbol.is_ascii() {
            return None;
        }
        let first = symbol.chars().next()?;
        if let Some(dots) =
            u32::from(first).checked_sub(0x2800).and_then(|dots| u8::try_from(dots).ok())
        {
            return Some(self.for_dots(dots));
        }
        let (on_console, ascii) = match first {
            '━' => ('═', '='),
            '─' => ('─', '-'),
            '│' => ('│', '|'),
            '┿' => ('╪', '+'),
            '╭' => ('┌', '+'),
            '╮' => ('┐', '+'),
            '╰' => ('└', '+'),
            '╯' => ('┘', '+'),
            '┌' | '┐' | '└' | '┘' | '├' | '┤' => (first, '+'),
            '►' | '→' => (first, '>'),
            '◄' | '←' => (first, '<'),
            '▲' | '↑' => (first, '^'),
            '▼' | '↓' => (first, 'v'),
            '·' => (first, '.'),
            '…' => ('.', '.'),
            '×' => ('x', 'x'),
            '●' => ('■', 'O'),
            '‖' => ('║', '"'),
            '✶' => ('*', '*'),
            '◆' => ('♦', 'R'),
            '▁' | '▂' => ('_', '_'),
            '▃' | '▄' | '▅' => ('▄', 'o'),
            '▆' | '▇' | '█' => ('█', '#'),
            _ => return (self == Self::Ascii).then_some('?'),
        };
        Some(if self == Self::Ascii { ascii } else { on_console })
    }

    /// A half is filled if any dot in it is, so thin lines survive.
    fn for_dots(self, dots: u8) -> char {
        let in_rows =
            |rows: &[[u8; 2]]| rows.iter().flatten().filter(|&&bit| dots & bit != 0).count();
        match (self, in_rows(&DOT_BITS[..2]), in_rows(&DOT_BITS[2..])) {
            (_, 0, 0) => ' ',
            (Self::Ascii, 1, 0) => '\'',
            (Self::Ascii, 0, 1) => '.',
            (Self::Ascii, _, 0) => '"',
            (Self::Ascii, 0, _) => '_',
            (Self::Ascii, top, bottom) if top + bottom < 5 => ':',
            (Self::Ascii, ..) => '#',
            (_, 1, 0) | (_, 0, 1) => '·',
            (_, _, 0) => '▀',
            (_, 0, _) => '▄',
            (_, top, bottom) if top + bottom < 4 => '░',
            _ => '█',
        }
    }
}

//! Stand-ins for fonts without braille. Everything is drawn in braille, and changed on the way out.

use ratatui::symbols::pixel::OCTANTS;
use unicode_width::UnicodeWidthStr;

use crate::scene::DOT_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Glyphs {
    #[default]
    Braille,
    /// Solid blocks on the same grid, for terminals with Unicode 16
    Octants,
    /// Half blocks, for fonts such as Consolas
    Blocks,
    /// Whole blocks, and only what the Linux console's fonts have
    Console,
    Ascii,
}

impl Glyphs {
    /// An unset or `C` locale is usual over SSH with a UTF-8 terminal, so only a locale that names
    /// another encoding gives up braille.
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        let term = env("TERM").unwrap_or_default();
        if Self::locale_is_utf8(env) == Some(false)
            || term == "dumb"
            || Self::is_dec_terminal(&term)
        {
            Self::Ascii
        } else if term.starts_with("linux") {
            Self::Console
        } else {
            Self::Braille
        }
    }

    /// `None` if the locale names no encoding.
    pub fn locale_is_utf8(env: impl Fn(&str) -> Option<String>) -> Option<bool> {
        let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(env);
        let locale = values.find(|value| !value.is_empty())?.to_lowercase().replace('-', "");
        let is_utf8 = locale.contains("utf8");
        (is_utf8 || locale.contains('.')).then_some(is_utf8)
    }

    /// A VT100 or one of its successors, by its `TERM`; not GNOME's `vte`.
    pub fn is_dec_terminal(term: &str) -> bool {
        matches!(term.as_bytes(), [b'v', b't', b'0'..=b'9', ..])
    }

    /// Whether it has no stand-in, and may take two cells where ambiguous characters do. Terminals
    /// disagree about which letters those are, so all in their alphabets count.
    pub fn may_be_wide(symbol: &str) -> bool {
        let in_doubt = |first| matches!(first, '\u{A1}'..='\u{451}' | '\u{2010}'..='\u{27FF}');
        !symbol.is_ascii()
            && symbol.width() == 1
            && (symbol.width_cjk() == 2 || symbol.starts_with(in_doubt))
            && symbol.chars().next().and_then(stand_ins).is_none()
    }

    pub fn next(self) -> Self {
        match self {
            Self::Braille => Self::Blocks,
            Self::Blocks | Self::Console => Self::Ascii,
            Self::Ascii => Self::Octants,
            Self::Octants => Self::Braille,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Braille => "braille",
            Self::Octants => "octants",
            Self::Blocks => "half blocks",
            Self::Console => "whole blocks",
            Self::Ascii => "ASCII",
        }
    }

    /// What to show in place of `symbol`, if it can't be shown itself.
    #[inline]
    pub fn stand_in(self, symbol: &str, ambiguous_is_wide: bool) -> Option<char> {
        if (self == Self::Braille && !ambiguous_is_wide) || symbol.is_ascii() {
            return None;
        }
        let first = symbol.chars().next()?;
        // Nearly every line, block and arrow is ambiguous. Braille is not.
        let set = if ambiguous_is_wide { Self::Ascii } else { self };
        if let Some(dots) =
            u32::from(first).checked_sub(0x2800).and_then(|dots| u8::try_from(dots).ok())
        {
            return (self != Self::Braille).then(|| set.for_dots(dots));
        }
        if set == Self::Octants {
            return None;
        }
        match (set, stand_ins(first)) {
            (Self::Ascii, Some([.., ascii])) => Some(ascii),
            (Self::Console, Some([_, console, _])) => Some(console),
            (_, Some([blocks, ..])) => Some(blocks),
            (_, None) => (self == Self::Ascii).then_some('?'),
        }
    }

    /// A half is filled if any dot in it is, so thin lines survive.
    fn for_dots(self, dots: u8) -> char {
        if self == Self::Octants {
            let places = DOT_BITS.as_flattened().iter().enumerate();
            let set = places.filter(|&(_, bit)| dots & bit != 0);
            return OCTANTS[set.map(|(place, _)| 1 << place).sum::<usize>()];
        }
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
            (Self::Console, _, 0) | (Self::Console, 0, _) => '■',
            (_, _, 0) => '▀',
            (_, 0, _) => '▄',
            (_, top, bottom) if top + bottom < 4 => '░',
            _ => '█',
        }
    }
}

/// What stands in for `symbol` in blocks, in the console's glyphs, and in ASCII.
fn stand_ins(symbol: char) -> Option<[char; 3]> {
    Some(match symbol {
        '━' | '═' => ['═', '=', '='],
        '─' => ['─', '─', '-'],
        '│' | '┊' | '╵' | '╷' | '┃' => ['│', '│', '|'],
        '┿' => ['╪', '┼', '+'],
        '╭' => ['┌', '┌', '+'],
        '╮' => ['┐', '┐', '+'],
        '╰' => ['└', '└', '+'],
        '╯' => ['┘', '┘', '+'],
        '┌' | '┐' | '└' | '┘' | '├' | '┤' | '┬' | '┴' | '┼' => {
            [symbol, symbol, '+']
        }
        '►' | '→' => [symbol, '→', '>'],
        '◄' | '←' => [symbol, '←', '<'],
        '▲' | '↑' => [symbol, '↑', '^'],
        '▼' | '↓' => [symbol, '↓', 'v'],
        '↖' | '↘' => ['\\'; 3],
        '↗' | '↙' => ['/'; 3],
        '⏎' => ['¶', '<', '<'],
        '·' => ['·', '·', '.'],
        '…' => ['.'; 3],
        '×' | '✗' => ['x'; 3],
        '╳' => ['X'; 3],
        '✓' => ['√', '+', '+'],
        '●' | '■' => ['■', '■', 'O'],
        '○' => ['○', 'o', 'o'],
        '◆' => ['♦', 'R', 'R'],
        '◇' => ['◊', 'r', 'r'],
        '♥' => ['♥', '+', '+'],
        '★' => ['*'; 3],
        '␣' => ['_'; 3],
        '▏' | '▌' | '▐' => ['│', '│', '|'],
        '‖' => ['║', '"', '"'],
        '✶' | '•' => ['*'; 3],
        '±' => ['±', '~', '~'],
        '≥' => ['≥', '>', '>'],
        '≤' => ['≤', '<', '<'],
        '░' => ['░', '░', '.'],
        '▒' => ['▒', '░', ':'],
        '▓' => ['▓', '█', '%'],
        '▁' | '▂' => ['_'; 3],
        '▃' | '▄' | '▅' => ['▄', '■', 'o'],
        '▀' => ['▀', '■', '"'],
        '▆' | '▇' | '█' => ['█', '█', '#'],
        '‘' | '’' => [symbol, '\'', '\''],
        '“' | '”' => [symbol, '"', '"'],
        '–' | '—' | '−' => [symbol, '-', '-'],
        _ => return None,
    })
}

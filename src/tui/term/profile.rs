//! What a terminal can do, as far as its environment tells. The loop asks the terminal the rest.

use crate::ansi::{Abilities, Colours, Glyphs};
use crate::rgb::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub colours: Colours,
    pub glyphs: Glyphs,
    kind: TerminalKind,
    locale_is_utf8: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TerminalKind {
    Emulator,
    LinuxConsole,
    Dec,
}

impl Profile {
    /// `env` looks up `TERM`, `COLORTERM`, `NO_COLOR` and the locale's variables.
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        let term = env("TERM").unwrap_or_default();
        let kind = if term.starts_with("linux") {
            TerminalKind::LinuxConsole
        } else if Glyphs::is_dec_terminal(&term) {
            TerminalKind::Dec
        } else {
            TerminalKind::Emulator
        };
        Self {
            colours: Colours::detect(&env),
            glyphs: Glyphs::detect(&env),
            kind,
            locale_is_utf8: Glyphs::locale_is_utf8(&env) == Some(true),
        }
    }

    /// What is known before the terminal has answered anything.
    pub(super) fn abilities(self) -> Abilities {
        Abilities {
            colours: self.colours,
            background: (self.kind == TerminalKind::LinuxConsole).then_some(Rgb::BLACK),
            fallback: (self.glyphs == Glyphs::Console).then_some(Glyphs::Console),
            ambiguous_is_wide: false,
        }
    }

    pub(super) fn can_erase(self) -> bool {
        self.kind != TerminalKind::Dec
    }

    /// The others would print the question.
    pub(super) fn may_tell_background(self) -> bool {
        self.kind == TerminalKind::Emulator && self.colours != Colours::None
    }

    pub(super) fn may_lack_utf8(self) -> bool {
        matches!(self.glyphs, Glyphs::Braille | Glyphs::Octants) && !self.locale_is_utf8
    }
}

//! How the look is chosen, from what the terminal can do and what its user has asked for.

use super::glyphs::Glyphs;
use crate::rgb::Rgb;
use crate::scene::{Appearance, Texture, Theme};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Colours {
    /// 24-bit colour
    #[value(alias = "24bit", alias = "truecolor")]
    True,
    #[default]
    #[value(name = "256")]
    Many,
    #[value(name = "16")]
    Few,
    None,
}

impl Colours {
    /// 24-bit colour garbles Terminal.app and GNU screen, so it needs the terminal's word.
    pub fn detect(env: impl Fn(&str) -> Option<String>) -> Self {
        const WITH_TRUE: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
        let is_set = |name| env(name).is_some_and(|value| !value.is_empty());
        let term = env("TERM").unwrap_or_default();
        let says_true = matches!(env("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || is_set("WT_SESSION")
            || WITH_TRUE.iter().any(|name| term.contains(name));
        // GNU screen hands on the variables of the terminal that it was started in.
        let is_gnu_screen = term.starts_with("screen") && !is_set("TMUX");
        if is_set("NO_COLOR") || term == "dumb" || Glyphs::is_dec_terminal(&term) {
            Self::None
        } else if term.starts_with("linux") && !term.contains("256color") {
            Self::Few
        } else if says_true && !is_gnu_screen {
            Self::True
        } else if term.contains("256color")
            || is_set("COLORTERM")
            || is_set("XTERM_VERSION")
            || (cfg!(windows) && term.is_empty())
        {
            Self::Many
        } else {
            Self::Few
        }
    }
}

/// What a terminal can do, as far as is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub colours: Colours,
    pub background: Option<Rgb>,
    /// The one set that stands in for the blocks, or for all, where the terminal needs that.
    pub fallback: Option<Glyphs>,
    /// Whether East Asian ambiguous characters take two cells. The blocks are among them.
    pub ambiguous_is_wide: bool,
}

impl Abilities {
    pub fn of(colours: Colours) -> Self {
        Self { colours, ..Self::default() }
    }

    /// The glyphs that are sent when the user has `chosen` some.
    pub fn glyphs(self, chosen: Glyphs) -> Glyphs {
        match (self.fallback, chosen) {
            (Some(Glyphs::Ascii), _) => Glyphs::Ascii,
            (Some(fallback), Glyphs::Blocks | Glyphs::Octants) => fallback,
            (_, Glyphs::Octants) if self.ambiguous_is_wide => Glyphs::Braille,
            _ => chosen,
        }
    }

    pub fn is_light(self) -> bool {
        self.background.is_some_and(|background| background.luminance() > 0.4)
    }

    pub fn appearance(self, chosen: Glyphs, is_plain: bool) -> Appearance {
        let texture = match self.glyphs(chosen) {
            Glyphs::Braille => Texture::Dots,
            Glyphs::Octants => Texture::Octants,
            Glyphs::Blocks if !self.ambiguous_is_wide => Texture::Halves,
            Glyphs::Blocks | Glyphs::Console | Glyphs::Ascii => return Appearance::PLAIN,
        };
        if is_plain || matches!(self.colours, Colours::Few | Colours::None) {
            return Appearance::PLAIN;
        }
        let theme = Theme { is_light: self.is_light(), is_24_bit: self.colours == Colours::True };
        Appearance::painted(theme, texture)
    }
}

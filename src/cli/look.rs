//! The characters and colours to draw with.

use std::io::{IsTerminal, stdout};

use crate::ansi::{Abilities, Colours, Glyphs};
use crate::rgb::Rgb;
use crate::scene::Appearance;
use crate::tui::term::own_glyphs;

#[derive(clap::Args, Clone, Copy)]
pub struct Look {
    /// The characters to draw with [default: by TERM and the locale]
    #[arg(long, value_enum, ignore_case = true)]
    glyphs: Option<Glyphs>,
    /// How many colours to use [default: by TERM, COLORTERM and NO_COLOR]
    #[arg(long, alias = "colours", value_enum, ignore_case = true)]
    colors: Option<Colours>,
    /// Draw bare dots on the terminal's own background, with no sky and no map's colours
    #[arg(long)]
    plain: bool,
}

impl Look {
    pub fn glyphs(self) -> Glyphs {
        self.glyphs.unwrap_or_else(|| match Glyphs::detect(variable) {
            suggested if stdout().is_terminal() => own_glyphs(suggested),
            suggested => suggested,
        })
    }

    pub fn colours(self) -> Colours {
        self.colors.unwrap_or_else(|| Colours::detect(variable))
    }

    pub fn is_plain(self) -> bool {
        self.plain
    }

    /// How to draw a picture that will be [`Self::printed`].
    pub fn appearance(self) -> Appearance {
        // A command asks the terminal nothing, but some say so when their background is white.
        let is_light = variable("COLORFGBG").is_some_and(|pair| pair.ends_with(";15"));
        let abilities = Abilities {
            background: is_light.then_some(Rgb::WHITE),
            ..Abilities::of(self.printed_colours())
        };
        abilities.appearance(self.glyphs(), self.is_plain())
    }

    /// A picture among a command's results.
    pub fn printed(self, buffer: &ratatui::buffer::Buffer) -> String {
        crate::ansi::as_lines(buffer, self.printed_colours(), self.glyphs())
    }

    /// A pipe gets no colour unless that is asked for.
    fn printed_colours(self) -> Colours {
        let is_terminal = stdout().is_terminal();
        // Asking is what turns escape codes on in a Windows console.
        #[cfg(windows)]
        let is_terminal = is_terminal && crossterm::ansi_support::supports_ansi();
        if is_terminal || self.colors.is_some() { self.colours() } else { Colours::None }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

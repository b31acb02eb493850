//! The characters and colours to draw with.

use std::io::{IsTerminal, stdout};

use crate::scene::{Colours, Glyphs};
use crate::tui::term::own_glyphs;

#[derive(clap::Args, Clone, Copy)]
pub struct Look {
    /// The characters to draw with [default: by TERM and the locale]
    #[arg(long, value_enum, ignore_case = true)]
    glyphs: Option<Glyphs>,
    /// How many colours to use [default: by TERM and NO_COLOR]
    #[arg(long, alias = "colours", value_enum, ignore_case = true)]
    colors: Option<Colours>,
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

    /// For a picture among a command's results, which has no colour in a pipe unless asked to.
    pub fn printed(self, buffer: &ratatui::buffer::Buffer) -> String {
        let is_terminal = stdout().is_terminal();
        // Asking is what turns escape codes on in a Windows console.
        #[cfg(windows)]
        let is_terminal = is_terminal && crossterm::ansi_support::supports_ansi();
        let colours =
            if is_terminal || self.colors.is_some() { self.colours() } else { Colours::None };
        crate::scene::as_lines(buffer, colours, self.glyphs())
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

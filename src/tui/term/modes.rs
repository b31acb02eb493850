//! Taking the terminal over, and giving it back. Nothing here prints on failure: by then the
//! terminal may be gone.

use std::io::{self, Write};

use crossterm::cursor::{Hide, Show};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

/// Buttons and drags only. crossterm's own capture also asks for every motion.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

pub fn enter_raw_mode() -> io::Result<()> {
    // crossterm does nothing if it believes raw mode to be on, though a shell may have undone it.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()
}

pub fn enter() -> io::Result<()> {
    enter_raw_mode()?;
    let mut out = io::stdout().lock();
    crossterm::queue!(out, EnterAlternateScreen, Hide, DisableLineWrap)?;
    #[cfg(windows)]
    crossterm::queue!(out, crossterm::event::EnableMouseCapture)?;
    out.write_all(MOUSE_ON.as_bytes())?;
    out.flush()
}

pub fn leave_screen() -> io::Result<()> {
    let mut out = io::stdout().lock();
    #[cfg(windows)]
    crossterm::queue!(out, crossterm::event::DisableMouseCapture)?;
    write!(out, "{MOUSE_OFF}\x1b[m")?;
    crossterm::execute!(out, EnableLineWrap, Show, LeaveAlternateScreen)
}

pub fn leave_raw_mode() {
    let _ = terminal::disable_raw_mode();
}

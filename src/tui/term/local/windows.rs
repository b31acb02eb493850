//! The keyboard and the window's close button on Windows.

#[path = "records.rs"]
mod records;

use std::future::poll_fn;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Poll;
use std::thread;

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};
use tokio::signal::windows as signal;
use win32console::console::WinConsole;
use win32console::input;

use crate::ansi::Glyphs;
use crate::tui::term::Remote;
use crate::tui::term::event_loop::HANGUP_STATUS;
use records::Encoder;

const ENABLE_WINDOW_INPUT: u32 = 0x8;
const ENABLE_MOUSE_INPUT: u32 = 0x10;
/// Without Quick Edit's own flag this turns it off, or it would keep the mouse to itself.
const ENABLE_EXTENDED_FLAGS: u32 = 0x80;
const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
const INTERRUPTED_STATUS: u8 = 130;

/// Whether keys can be read, from stdin or, when that is a pipe, from the console itself.
pub fn has_keyboard() -> bool {
    let is_console = |handle: io::Result<Handle>| ConsoleMode::from(handle?).mode();
    // mintty's pipe passes for a terminal, but its keys never reach the console.
    let is_mintty = io::stdin().is_terminal() && is_console(Handle::input_handle()).is_err();
    !is_mintty && is_console(Handle::current_in_handle()).is_ok()
}

/// What the terminal shows if that is less than its environment suggests, and why. The classic
/// console window never falls back to another font.
pub fn limit_on_glyphs() -> Option<(Glyphs, &'static str)> {
    const WITH_BRAILLE: [&str; 4] = ["Cascadia", "Caskaydia", "Iosevka", "JuliaMono"];
    let font = classic_console_font()?;
    let why = "This font has no braille. Windows Terminal shows a finer picture.";
    (!WITH_BRAILLE.iter().any(|name| font.contains(name))).then_some((Glyphs::Blocks, why))
}

/// The font's name, in the classic console window. Windows Terminal, OpenSSH and the like sit
/// behind a pseudoconsole, whose font has no width.
fn classic_console_font() -> Option<String> {
    let console = WinConsole::with_handle(WinConsole::get_current_output_handle().ok()?);
    let font = console.get_font_ex(false).ok().filter(|font| font.font_size.x > 0)?;
    let name = font.face_name.split(|&unit| unit == 0).next()?;
    (!name.is_empty()).then(|| String::from_utf16_lossy(name))
}

/// The console in raw mode, with its keys and its closing going to a remote.
pub struct Device {
    mode: ConsoleMode,
    usual_mode: u32,
    is_closed: Arc<AtomicBool>,
}

impl Device {
    pub fn open(remote: &Remote) -> io::Result<Self> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other(
                "the viewer needs Windows 10 or later, with \"Use legacy console\" turned off",
            ));
        }
        let to_loop = remote.clone();
        on_console_event(move |status| to_loop.end(status))?;
        let mode = ConsoleMode::from(Handle::current_in_handle()?);
        let keyboard = Handle::current_in_handle()?;
        let device = Self { usual_mode: mode.mode()?, mode, is_closed: Arc::default() };
        device.mode.set_mode(
            ENABLE_VIRTUAL_TERMINAL_INPUT
                | ENABLE_WINDOW_INPUT
                | ENABLE_MOUSE_INPUT
                | ENABLE_EXTENDED_FLAGS,
        )?;
        let remote = remote.clone();
        let is_closed = Arc::clone(&device.is_closed);
        thread::spawn(move || {
            let _ = forward_keys(&keyboard.into(), &remote, &is_closed);
            remote.end(HANGUP_STATUS);
        });
        Ok(device)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // A key going up ends the reader's wait, so that it takes nothing that is typed later.
        self.is_closed.store(true, SeqCst);
        let nudge = input::InputRecord::KeyEvent(input::KeyEventRecord {
            key_down: false,
            repeat_count: 1,
            virtual_key_code: 0,
            virtual_scan_code: 0,
            u_char: '\0',
            control_key_state: input::ControlKeyState::new(0),
        });
        let _ = WinConsole::get_current_input_handle()
            .and_then(|handle| WinConsole::with_handle(handle).write_input(&[nudge]));
        let _ = self.mode.set_mode(self.usual_mode);
    }
}

fn forward_keys(keyboard: &Console, remote: &Remote, is_closed: &AtomicBool) -> io::Result<()> {
    let mut encoder = Encoder::new(classic_console_font().is_some());
    while !is_closed.load(SeqCst) {
        let mut records = vec![keyboard.read_single_input_event()?];
        records.extend(keyboard.read_console_input()?);
        if records.iter().any(|record| matches!(record, InputRecord::WindowBufferSizeEvent(_))) {
            remote.resized();
        }
        let bytes = encoder.encode(&records);
        if !bytes.is_empty() {
            remote.input(&bytes);
        }
    }
    Ok(())
}

/// Calls `handle` with an exit status, on another thread, at Ctrl-C or when the window is closed.
///
/// Windows ends the process as soon as the handler of a closing window returns. tokio's never does,
/// which leaves five seconds to finish. Logging off is not reported to a program like this one.
pub fn on_console_event(handle: impl FnOnce(u8) + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut close = signal::ctrl_close()?;
    let mut ctrl_c = signal::ctrl_c()?;
    let mut ctrl_break = signal::ctrl_break()?;
    thread::spawn(move || {
        handle(runtime.block_on(poll_fn(|context| {
            let interrupted = [ctrl_c.poll_recv(context), ctrl_break.poll_recv(context)];
            if close.poll_recv(context).is_ready() {
                Poll::Ready(HANGUP_STATUS)
            } else if interrupted.iter().any(Poll::is_ready) {
                Poll::Ready(INTERRUPTED_STATUS)
            } else {
                Poll::Pending
            }
        })));
        // The listeners must outlive the rescue, or a second event would end the process.
        loop {
            thread::park();
        }
    });
    Ok(())
}

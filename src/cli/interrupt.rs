//! Ctrl-C and its kin, for the server and for commands that write files. The viewer has its own
//! answer to them.

pub use platform::{clean_up_on_signals, wait_for_stop};

#[cfg(unix)]
mod platform {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use crate::cli::console;
    use crate::file;

    /// A signal that we were told to ignore, as by nohup, must stay ignored. Only Linux tells safe
    /// code which those are. Elsewhere nohup is known by its taking stderr off the terminal.
    fn is_ignored(signal: i32) -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask >> (signal - 1) & 1 == 1,
            None => signal == SIGHUP && !io::stderr().is_terminal(),
        }
    }

    /// From now on, a signal that ends the program first removes any half-written file.
    pub fn clean_up_on_signals() {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
        let Ok(mut signals) = Signals::new(fatal.into_iter().filter(|&it| !is_ignored(it))) else {
            return;
        };
        std::thread::spawn(move || {
            // Once caught, the file size limit is an ordinary error of the write that hit it.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                // Dying of the signal, not just exiting, is what stops a shell's loop.
                file::abandon_writes(|| drop(emulate_default_handler(signal)));
            }
        });
    }

    /// Waits until the server is asked to stop. `ready` is called once no signal can be missed.
    pub fn wait_for_stop(ready: impl FnOnce(), has_visitors: impl Fn() -> bool) -> io::Result<()> {
        let unless_ignored = [SIGHUP, SIGQUIT, SIGTSTP].into_iter().filter(|&it| !is_ignored(it));
        let mut signals = Signals::new(unless_ignored.chain([SIGINT, SIGTERM]))?;
        ready();
        for signal in signals.forever() {
            match signal {
                SIGTSTP if has_visitors() => {
                    console::say("not suspended, since the visitors would freeze; Ctrl-C stops it");
                }
                SIGTSTP => emulate_default_handler(SIGTSTP)?,
                _ => break,
            }
        }
        Ok(())
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::sync::mpsc::channel;

    use crate::file;
    use crate::tui::term::on_console_event;

    /// From now on, Ctrl-C or closing the window first removes any half-written file.
    pub fn clean_up_on_signals() {
        /// What cmd.exe takes for an interrupted program.
        const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
        let _ = on_console_event(|_| {
            file::abandon_writes(|| std::process::exit(STATUS_CONTROL_C_EXIT));
        });
    }

    /// Waits until the server is asked to stop. `ready` is called once no event can be missed.
    pub fn wait_for_stop(ready: impl FnOnce(), _has_visitors: impl Fn() -> bool) -> io::Result<()> {
        let (stop, stopped) = channel();
        on_console_event(move |status| _ = stop.send(status))?;
        ready();
        let _ = stopped.recv();
        Ok(())
    }
}

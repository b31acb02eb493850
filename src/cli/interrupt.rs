//! Ctrl-C and its kin, for commands that write files. The viewer has its own answer to them.

use crate::file;

/// From now on, a signal that ends the program first removes any half-written file.
#[cfg(unix)]
pub fn clean_up_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // A signal that we were told to ignore, as by nohup, must stay ignored. Only Linux tells
    // safe code which those are; elsewhere the hang-up is left alone.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_live = |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;
    let live = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(is_live);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(live) else {
        return;
    };
    std::thread::spawn(move || {
        // Once caught, the file size limit is an ordinary error of the write that hit it.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            // Dying of the signal, not just exiting, is what stops a shell's loop.
            file::abandon_writes(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
}

/// From now on, Ctrl-C or closing the window first removes any half-written file.
#[cfg(not(unix))]
pub fn clean_up_on_signals() {
    /// What cmd.exe takes for an interrupted program.
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let _ = ctrlc::try_set_handler(|| {
        file::abandon_writes(|| std::process::exit(STATUS_CONTROL_C_EXIT));
    });
}

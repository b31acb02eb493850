//! Ways of printing that the commands share.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::file::{Result, shown};
use crate::job::Progress;

pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes a line on stderr. Unlike `eprintln!`, this doesn't panic when the terminal has gone.
pub fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub fn warn(file: &Path, notes: &[String]) {
    for note in notes {
        say(format_args!("warning: {}: {note}", shown(file)));
    }
}

pub fn wrote(path: &Path) {
    say(format_args!("wrote {}", shown(path)));
}

/// Shows a bar if `work` takes long enough to need one, and stderr is a terminal.
pub fn with_progress<T>(doing: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (working, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(100).with_style(style).with_message(doing);
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.percent());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}

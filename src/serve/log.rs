//! The log of arrivals and departures. Nobody waits for whatever reads it.

use std::fmt::Display;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::{Duration, SystemTime};

use unicode_truncate::UnicodeTruncateStr;

use super::code::Code;
use crate::file::{count, printable};

const QUEUED_LINES: usize = 1024;

pub struct ServerLog {
    queue: SyncSender<LogMessage>,
    lost: AtomicUsize,
    /// It is never written, even where a visitor has made it part of a name.
    code: Option<Code>,
}

enum LogMessage {
    Line(String),
    /// Dropped when all before it have been written.
    Marker(Sender<()>),
}

impl ServerLog {
    pub fn new(code: Option<Code>, mut write: impl FnMut(String) + Send + 'static) -> Self {
        let (queue, entries) = mpsc::sync_channel(QUEUED_LINES);
        std::thread::spawn(move || {
            for entry in entries {
                match entry {
                    LogMessage::Line(line) => write(line),
                    LogMessage::Marker(marker) => drop(marker),
                }
            }
        });
        Self { queue, lost: AtomicUsize::new(0), code }
    }

    /// Logs one line, whatever a visitor has put in `text`.
    pub fn line(&self, text: impl Display) {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        let mut text = text.to_string();
        if let Some(code) = &self.code {
            text = code.hidden_in(&text);
        }
        let mut line = format!("{time} {}", printable(&text));
        let lost = self.lost.swap(0, Relaxed);
        if lost > 0 {
            line += &format!(" ({} lost before this: the log wasn't read)", count(lost, "line"));
        }
        if self.queue.try_send(LogMessage::Line(line)).is_err() {
            self.lost.fetch_add(lost + 1, Relaxed);
        }
    }

    pub fn flush(&self) {
        let (marker, dropped) = mpsc::channel();
        let _ = self.queue.try_send(LogMessage::Marker(marker));
        let _ = dropped.recv_timeout(Duration::from_secs(1));
    }
}

/// A visitor's own words, short and marked off from ours.
pub fn quoted(text: &str) -> String {
    let text = text.chars().take(200).collect::<String>().escape_debug().to_string();
    let (start, _) = text.unicode_truncate(100);
    format!("\"{start}\"{}", if start.len() < text.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_nobody_reads_holds_nobody_up_and_says_what_it_lost() {
        let (written, lines) = mpsc::sync_channel(0);
        let log = ServerLog::new(None, move |line| drop(written.send(line)));
        for _ in 0..2 * QUEUED_LINES {
            log.line("early");
        }
        let mut lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(30)).ok());
        assert_eq!(lines.by_ref().take(QUEUED_LINES).count(), QUEUED_LINES);
        log.line("late\n\x1b[2J");
        let late = lines.find(|line| line.contains("late")).unwrap();
        assert!(late.contains(r"Z late\n\x1b[2J (") && late.contains("lines lost"), "{late}");
    }
}

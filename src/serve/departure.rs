//! How a visit ended, in words for the log and for the visitor.

use humantime::format_duration;

use super::channel::Cutoff;
use super::site::Site;
use crate::file::Result;
use crate::tui::term::{HANGUP_STATUS, LoopEnd};

/// What a visitor's thread comes back with.
pub enum Attended {
    Watched(LoopEnd),
    /// A replay or the list of names, perhaps with a warning.
    Downloaded(Option<String>),
}

pub struct Departure {
    pub status: u8,
    /// Why, for the log.
    pub reason: String,
    /// What the visitor is told.
    pub last_words: Option<String>,
}

impl Departure {
    pub fn of(attended: Result<Attended>, cutoff: Option<Cutoff>, site: &Site) -> Self {
        match (attended, cutoff) {
            (Ok(Attended::Watched(LoopEnd::Panic(message))), _) => Self {
                status: 101,
                reason: format!("ruminate has a bug: {message}"),
                last_words: Some("ruminate has a bug, which has ended your visit. Sorry.".into()),
            },
            (Ok(Attended::Downloaded(warning)), _) => {
                Self { last_words: warning, ..Self::silent(0, "downloaded") }
            }
            (Err(error), None | Some(Cutoff::EndOfInput)) => Self {
                status: 1,
                reason: error.summary(),
                last_words: Some(site.catalogue.access().error_text(&error)),
            },
            (
                Ok(Attended::Watched(LoopEnd::Exit(0))),
                None | Some(Cutoff::HungUp | Cutoff::EndOfInput),
            ) => Self::silent(0, "quit"),
            (Ok(_), None) | (_, Some(Cutoff::HungUp)) => Self::silent(HANGUP_STATUS, "hung up"),
            (attended, Some(cutoff)) => {
                let reason = reason_for(cutoff, site);
                let is_clean =
                    attended.is_ok() && matches!(cutoff, Cutoff::EndOfInput | Cutoff::Closing);
                let last_words = Some(format!("The visit is over: {reason}."));
                Self { status: if is_clean { 0 } else { 1 }, reason, last_words }
            }
        }
    }

    pub fn add_words(&mut self, words: Option<String>) {
        let all: Vec<_> = self.last_words.take().into_iter().chain(words).collect();
        self.last_words = (!all.is_empty()).then(|| all.join("\n"));
    }

    fn silent(status: u8, reason: &str) -> Self {
        Self { status, reason: reason.into(), last_words: None }
    }
}

fn reason_for(cutoff: Cutoff, site: &Site) -> String {
    match cutoff {
        Cutoff::EndOfInput | Cutoff::HungUp => "the input came to its end".into(),
        Cutoff::Stalled => format!("nothing was read for {}", format_duration(site.limits.stall)),
        Cutoff::Flooded => "keys came far faster than they could be handled".into(),
        Cutoff::Idle => format!("idle for {}", format_duration(site.limits.idle)),
        Cutoff::Closing if site.catalogue.host().is_some() => "the host has left".into(),
        Cutoff::Closing => "the server has stopped".into(),
    }
}

//! What a viewer opens with.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Waker;

use super::Broadcast;
use crate::document::{Document, Drafts, Limits};
use crate::file::{Access, Result};
use crate::replay::Source;
use crate::sim::Rules;
use crate::timeline::Address;
use crate::tui::keys::Action;

/// Turns a name from the list into a document. It runs in a job.
pub type Opener = Arc<dyn Fn(&Source, &Access) -> Result<Document> + Send + Sync>;
/// The command line with which someone else opens a frame of a replay; with no source, of whatever
/// the host has open.
pub type LinkMaker = Arc<dyn Fn(Option<&Source>, u32) -> String + Send + Sync>;

pub struct Start {
    pub document: Document,
    pub frame: Option<Address>,
    pub paused: bool,
    /// Where the list of replays starts.
    pub folder: Option<PathBuf>,
    /// Run at once, with its argument: to open as the list, or as a drill.
    pub command: Option<(Action, Option<String>)>,
    pub drill_seed: Option<u64>,
    /// In place of the open replay's.
    pub drill_rules: Option<Rules>,
    pub access: Access,
    /// The folder for drafts.
    pub drafts: Option<PathBuf>,
    pub link: Option<LinkMaker>,
    /// Visitors follow this viewer through it.
    pub hosting: Option<Broadcast>,
    pub visit: Option<Visit>,
    /// Every screen waits for all that it shows, so that tests see the same on any machine.
    pub is_patient: bool,
}

/// For a viewer that shares its process with others.
pub struct Visit {
    pub opener: Opener,
    pub limits: Limits,
    /// This visitor's share of the server's pool.
    pub workers: crate::job::Workers,
    /// The host to follow, what wakes this viewer's loop, and whether it follows from the start.
    pub host: Option<(Broadcast, Waker, bool)>,
}

impl Start {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            frame: None,
            paused: false,
            folder: None,
            command: None,
            drill_seed: None,
            drill_rules: None,
            access: Access::Full,
            drafts: Some(Drafts::usual_folder()),
            link: None,
            hosting: None,
            visit: None,
            is_patient: false,
        }
    }

    /// Opens as the list of replays.
    pub fn listing(self) -> Self {
        let command = Some((crate::tui::keys::Always::Open.into(), None));
        Self { command, paused: true, ..self }
    }
}

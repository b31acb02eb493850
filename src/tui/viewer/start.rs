//! What a viewer opens with.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Waker;

use super::sharing::Broadcast;
use crate::document::{Document, Drafts, Limits};
use crate::file::Access;
use crate::job::{Waiting, Workers};
use crate::replay::Source;
use crate::sim::Rules;
use crate::timeline::{Address, Budget};
use crate::tui::keys::{Always, Command};
use crate::tui::layers::library::Opener;

/// Gives the command line with which someone else opens a frame of a replay; with no source, of
/// whatever the host has open.
pub type LinkMaker = Arc<dyn Fn(Option<&Source>, u32) -> String + Send + Sync>;

pub struct Start {
    pub document: Document,
    pub frame: Option<Address>,
    pub paused: bool,
    /// Where the list of replays starts.
    pub folder: Option<PathBuf>,
    /// A command to run at once, so as to open as the list or as a drill.
    pub command: Option<Command>,
    pub drill_seed: Option<u64>,
    /// The drills' rules, in place of the open replay's.
    pub drill_rules: Option<Rules>,
    /// Whether the scene starts in the plain look.
    pub is_plain: bool,
    pub access: Access,
    /// The folder for drafts.
    pub drafts: Option<PathBuf>,
    pub link: Option<LinkMaker>,
    /// Visitors follow this viewer through it.
    pub hosting: Option<Broadcast>,
    pub visit: Option<Visit>,
    pub workers: Workers,
    pub waiting: Waiting,
}

/// What a viewer has if it shares its process with others.
pub struct Visit {
    pub opener: Opener,
    pub limits: Limits,
    /// Its timelines' snapshots count against this.
    pub budget: Budget,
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
            is_plain: false,
            access: Access::Full,
            drafts: Some(Drafts::usual_folder()),
            link: None,
            hosting: None,
            visit: None,
            workers: Workers::default(),
            waiting: Waiting::default(),
        }
    }

    /// Opens as the list of replays.
    pub fn listing(self) -> Self {
        Self { command: Some(Always::Open(None).into()), paused: true, ..self }
    }
}

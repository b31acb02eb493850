//! What a viewer opens with.

use std::path::PathBuf;
use std::sync::Arc;

use super::sharing::{Door, Hosting, Visitor};
use crate::document::{Document, DocumentLimits, Drafts};
use crate::file::Access;
use crate::job::{Waiting, Workers};
use crate::puzzle::ProgressFile;
use crate::sim::Rules;
use crate::timeline::{Address, Budget};
use crate::tui::keys::{Always, Command};
use crate::tui::layers::download::Downloads;
use crate::tui::layers::library::Opener;
use crate::tui::layers::start::RecentFile;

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
    /// Where solved puzzles and missed rules are remembered, if anywhere.
    pub progress: Option<ProgressFile>,
    /// Where what was open lately is remembered. Without it there is no start screen.
    pub recent: Option<RecentFile>,
    /// The server that `:share` starts. Without one, this viewer can't be shared.
    pub door: Option<Arc<dyn Door>>,
    /// The server that is running already, under `--share`.
    pub hosting: Option<Hosting>,
    pub visit: Option<Visit>,
    pub workers: Workers,
    pub waiting: Waiting,
}

/// What a viewer has if it shares its process with others.
pub struct Visit {
    pub opener: Opener,
    pub downloads: Arc<dyn Downloads>,
    pub limits: DocumentLimits,
    /// Its timelines' snapshots count against this.
    pub budget: Budget,
    pub visitor: Visitor,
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
            progress: None,
            recent: None,
            door: None,
            hosting: None,
            visit: None,
            workers: Workers::default(),
            waiting: Waiting::default(),
        }
    }

    /// Opens on the start screen.
    pub fn at_the_start_screen(self) -> Self {
        Self { command: Some(Always::Start.into()), paused: true, ..self }
    }

    /// Opens as the list of replays.
    pub fn listing(self) -> Self {
        Self { command: Some(Always::Open(None).into()), paused: true, ..self }
    }
}

//! What happens on disk without being asked: drafts are written, and outside edits are read.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::App;
use crate::file::{Access, Error, Result, Stamp};
use crate::tui::Document;
use crate::tui::drafts::Drafts;

const DRAFT_DELAY: Duration = Duration::from_millis(300);
/// Asking for two files' times works on network disks, where change notices don't, and costs no
/// measurable CPU at this rate.
const WATCH_PERIOD: Duration = Duration::from_millis(400);

pub struct Disk {
    pub access: Access,
    /// Where the list of replays was last.
    pub folder: Option<PathBuf>,
    /// An earlier viewer left unsaved work behind.
    pub has_old_draft: bool,
    /// Why the file on disk can't be reloaded.
    pub problem: Option<Error>,
    pub(super) drafts: Drafts,
    drafted_version: Option<u64>,
    draft_due: Option<Instant>,
    watch_due: Instant,
    /// The outside change that has been dealt with, though it wasn't loaded.
    noticed: Option<Vec<Option<Stamp>>>,
}

impl Disk {
    pub fn new(access: Access, drafts: Drafts, folder: Option<PathBuf>, now: Instant) -> Self {
        let drafts = if access.may_write() { drafts } else { Drafts::new(None) };
        let has_old_draft = drafts.left_behind().is_some();
        Self {
            access,
            folder,
            has_old_draft,
            problem: None,
            drafts,
            drafted_version: None,
            draft_due: None,
            watch_due: now + WATCH_PERIOD,
            noticed: None,
        }
    }

    pub(super) fn look_for_drafts(&mut self) {
        self.has_old_draft = self.drafts.left_behind().is_some();
    }

    pub(super) fn forget_document(&mut self) {
        (self.problem, self.noticed, self.drafted_version) = (None, None, None);
    }

    /// The user has chosen to throw the work away.
    pub(super) fn stop_keeping_drafts(&mut self) {
        self.drafts.clear();
        self.drafts = Drafts::new(None);
    }

    pub(super) fn rescue(&mut self, document: &Document) -> Result<Option<PathBuf>> {
        if !document.is_unsaved() {
            self.drafts.clear();
            return Ok(None);
        }
        let keep = |drafts: &mut Drafts| {
            Ok(drafts.keep(document.timeline.replay(), document.destination())?.map(PathBuf::from))
        };
        // This is the last chance, so anywhere is better than nowhere.
        keep(&mut self.drafts).or_else(|error: Error| {
            keep(&mut Drafts::new(Some(std::env::temp_dir()))).map_err(|_| error)
        })
    }
}

impl App {
    fn draft_is_behind(&self) -> bool {
        self.document.is_unsaved() && self.disk.drafted_version != Some(self.timeline().version())
    }

    pub(super) fn next_disk_work(&self) -> Option<Instant> {
        let draft = self.draft_is_behind().then(|| self.disk.draft_due.unwrap_or(self.now));
        draft.into_iter().chain(self.document.is_on_disk().then_some(self.disk.watch_due)).min()
    }

    pub(super) fn poll_disk(&mut self) {
        if !self.document.is_unsaved() {
            self.disk.drafts.clear();
            (self.disk.drafted_version, self.disk.draft_due) = (None, None);
        } else if self.draft_is_behind()
            && self.now >= *self.disk.draft_due.get_or_insert(self.now + DRAFT_DELAY)
        {
            (self.disk.drafted_version, self.disk.draft_due) =
                (Some(self.timeline().version()), None);
            if let Err(error) =
                self.disk.drafts.keep(self.document.timeline.replay(), self.document.destination())
            {
                self.warn(format!(
                    "No safety copy could be kept, so save soon. {}",
                    error.summary()
                ));
            }
        }
        if self.document.is_on_disk() && self.now >= self.disk.watch_due {
            self.disk.watch_due = self.now + WATCH_PERIOD;
            self.read_outside_edit();
        }
    }

    fn read_outside_edit(&mut self) {
        let Some(change) = self.document.disk_change() else {
            // The file is back as it was.
            self.stale |= self.disk.problem.take().is_some();
            return;
        };
        let is_new = self.disk.noticed.replace(change.clone()) != Some(change);
        if self.document.is_unsaved() {
            if is_new {
                self.warn("The replay or its map has changed on disk. It isn't reloaded, since you have unsaved changes.");
            }
            return;
        }
        // A map that is missing isn't watched yet, so that one problem is tried again.
        if !is_new && self.disk.problem.as_ref().is_some_and(|problem| problem.io_kind().is_none())
        {
            return;
        }
        match self.document.reload(&self.disk.access) {
            Ok(()) => {
                self.say("Reloaded: it changed on disk.");
                self.forget_document();
            }
            Err(error) => {
                self.stale |= is_new;
                self.disk.problem = Some(error);
            }
        }
    }
}

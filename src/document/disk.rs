//! A document's work on disk, all of it in jobs: saving, drafts, and reading outside edits.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::drafts::{self, Drafts, LeftBehind};
use super::provenance::Stamps;
use super::{Document, Saved};
use crate::file::{Access, Error, Result};
use crate::job::{Job, Pace, Workers};

const DRAFT_DELAY: Duration = Duration::from_millis(300);
const DRAFT_RETRY: Duration = Duration::from_secs(2);
/// Asking for two files' times works on network disks, where change notices don't, and costs no
/// measurable CPU at this rate.
const WATCH_PERIOD: Duration = Duration::from_millis(400);

pub struct Disk {
    access: Access,
    workers: Workers,
    folder: Option<PathBuf>,
    drafts: Arc<Mutex<Drafts>>,
    /// The document's count of changes as the draft has it; `None` if there is no draft.
    drafted: Option<u64>,
    drafting: Option<Job<Result<Option<u64>>>>,
    draft_due: Option<Instant>,
    draft_failed: bool,
    saving: Option<Job<Result<Saved>>>,
    /// Held while a save runs, so that one that was called off can't land after a later one.
    save_turn: Arc<Mutex<()>>,
    version_saving: u64,
    /// A job is waited for only when it has just started.
    save_is_new: bool,
    /// `None` if outside edits aren't looked for.
    watch_due: Option<Instant>,
    watching: Option<Job<Option<OutsideChange>>>,
    /// The outside change that has been dealt with, though it wasn't loaded.
    noticed: Option<Stamps>,
    /// Why the file on disk can't be reloaded.
    pub problem: Option<Error>,
}

/// The files as they are now, and what came of reading them, if that was tried.
type OutsideChange = (Stamps, Option<Result<Document>>);

pub enum DiskNews {
    Saved(Box<Saved>),
    SaveFailed(Error),
    /// Told once, though it is tried again and again.
    DraftFailed(Error),
    DraftMended,
    Reloaded(Box<Document>),
    /// The file has changed, but there is unsaved work.
    NotReloaded,
    ProblemChanged,
}

/// Where unsaved work was put on the way out.
#[derive(Debug)]
pub struct Rescued {
    pub path: PathBuf,
    /// When the state folder can't be written, the work goes where no later start looks.
    pub is_offered: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Disk {
    /// `folder` is for drafts. With `watch_from`, outside edits are looked for from then on.
    pub fn new(
        access: Access,
        workers: Workers,
        folder: Option<PathBuf>,
        watch_from: Option<Instant>,
    ) -> Self {
        let folder = folder.filter(|_| access.may_write());
        Self {
            access,
            workers,
            drafts: Arc::new(Mutex::new(Drafts::new(folder.clone()))),
            folder,
            drafted: None,
            drafting: None,
            draft_due: None,
            draft_failed: false,
            saving: None,
            save_turn: Arc::default(),
            version_saving: 0,
            save_is_new: false,
            watch_due: watch_from.map(|now| now + WATCH_PERIOD),
            watching: None,
            noticed: None,
            problem: None,
        }
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn left_behind(&self) -> Option<LeftBehind> {
        drafts::left_behind(self.folder.as_ref()?)
    }

    /// For a document that takes another's place, and may have come from a draft.
    pub fn start_afresh(&mut self, draft: Option<LeftBehind>) {
        (self.problem, self.noticed, self.watching, self.saving) = (None, None, None, None);
        // No document has that many changes, so the draft is written again or removed.
        (self.drafting, self.drafted) = (None, Some(u64::MAX));
        if let Some(draft) = draft {
            lock(&self.drafts).adopt(draft);
        }
    }

    /// The user has chosen to throw the work away.
    pub fn stop_keeping_drafts(&mut self) {
        (self.drafting, self.folder) = (None, None);
        let mut drafts = lock(&self.drafts);
        drafts.clear();
        *drafts = Drafts::new(None);
    }

    pub fn save(&mut self, document: &Document, path: PathBuf) {
        let replay = document.to_save();
        (self.version_saving, self.save_is_new, self.watching) = (document.version(), true, None);
        let turn = Arc::clone(&self.save_turn);
        self.saving = Some(self.workers.start(Pace::Task, move |progress| {
            let _turn = lock(&turn);
            Saved::write(replay, path, progress)
        }));
    }

    /// Its percentage.
    pub fn saving(&self) -> Option<u64> {
        self.saving.as_ref().map(Job::percent)
    }

    /// Returns whether there was a save to stop.
    pub fn stop_saving(&mut self) -> bool {
        self.saving.take().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.saving.is_some() || self.drafting.is_some() || self.watching.is_some()
    }

    /// When [`Self::poll`] next has something to start.
    pub fn next_wake(&self, document: &Document) -> Option<Instant> {
        let watch = self.watch_due.filter(|_| document.provenance.is_watched());
        let draft = self.draft_due.filter(|_| self.drafting.is_none());
        draft.into_iter().chain(watch).min()
    }

    /// Starts what is due, and waits up to `patience` for it. Call it until there is no more news.
    pub fn poll(
        &mut self,
        document: &mut Document,
        now: Instant,
        patience: Duration,
    ) -> Option<DiskNews> {
        let wait = if std::mem::take(&mut self.save_is_new) { patience } else { Duration::ZERO };
        match Job::finish_within(&mut self.saving, wait) {
            Some(Ok(saved)) => {
                document.provenance = saved.provenance.clone();
                document.saved_version = Some(self.version_saving);
                (self.problem, self.noticed) = (None, None);
                Some(DiskNews::Saved(saved.into()))
            }
            Some(Err(error)) => Some(DiskNews::SaveFailed(error)),
            None => self.poll_draft(document, now).or_else(|| self.watch(document, now, patience)),
        }
    }

    fn poll_draft(&mut self, document: &Document, now: Instant) -> Option<DiskNews> {
        if let Some(result) = Job::finish(&mut self.drafting) {
            let had_failed = std::mem::replace(&mut self.draft_failed, result.is_err());
            self.draft_due = result.is_err().then(|| now + DRAFT_RETRY);
            match result {
                Ok(drafted) => self.drafted = drafted,
                Err(error) => return (!had_failed).then_some(DiskNews::DraftFailed(error)),
            }
            if had_failed {
                return Some(DiskNews::DraftMended);
            }
        }
        let wanted = document.is_unsaved().then(|| document.changes());
        if self.folder.is_none() || wanted == self.drafted {
            self.draft_due = None;
        } else if self.drafting.is_none()
            && (wanted.is_none() || now >= *self.draft_due.get_or_insert(now + DRAFT_DELAY))
        {
            let (drafts, replay) = (Arc::clone(&self.drafts), document.to_draft());
            let provenance = document.provenance.clone();
            self.drafting = Some(self.workers.start(Pace::Task, move |progress| {
                let text = wanted.map(|_| drafts::text_of(&replay, &provenance));
                let mut drafts = lock(&drafts);
                // Looked at under the lock, so that this never overwrites a later rescue.
                match text.filter(|_| !progress.is_cancelled()) {
                    Some(text) => _ = drafts.keep(&text?)?,
                    None if progress.is_cancelled() => {}
                    None => drafts.clear(),
                }
                Ok(wanted)
            }));
        }
        None
    }

    fn watch(&mut self, document: &Document, now: Instant, patience: Duration) -> Option<DiskNews> {
        let is_due =
            self.watch_due.is_some_and(|due| now >= due) && document.provenance.is_watched();
        if is_due {
            self.watch_due = Some(now + WATCH_PERIOD);
        }
        let starts = is_due && self.watching.is_none() && self.saving.is_none();
        if starts {
            let (provenance, setting) = (document.provenance.clone(), document.on_show().clone());
            let (access, may_reload) = (self.access.clone(), !document.is_unsaved());
            // A map that is missing isn't watched yet, so that one problem is tried again.
            let is_settled = self.problem.as_ref().is_some_and(|it| it.io_kind().is_none());
            let hopeless = self.noticed.clone().filter(|_| is_settled);
            self.watching = Some(self.workers.start(Pace::Task, move |_| {
                let stamps = provenance.disk_change()?;
                let reloads = may_reload && hopeless.as_ref() != Some(&stamps);
                Some((stamps, reloads.then(|| provenance.reload(&setting, &access)).flatten()))
            }));
        }
        let patience = if starts { patience } else { Duration::ZERO };
        let Some((stamps, reloaded)) = Job::finish_within(&mut self.watching, patience)? else {
            // The file is back as it was.
            return self.problem.take().map(|_| DiskNews::ProblemChanged);
        };
        let is_new = self.noticed.replace(stamps.clone()) != Some(stamps);
        match reloaded {
            _ if document.is_unsaved() => is_new.then_some(DiskNews::NotReloaded),
            Some(Ok(fresh)) => Some(DiskNews::Reloaded(fresh.into())),
            Some(Err(error)) => (self.problem.replace(error).is_none() || is_new)
                .then_some(DiskNews::ProblemChanged),
            None => None,
        }
    }

    /// Writes unsaved work at once, whatever else is running, and simulates nothing.
    pub fn rescue(&mut self, document: &Document) -> Result<Option<Rescued>> {
        self.drafting = None;
        if !document.is_unsaved() || self.folder.is_none() {
            lock(&self.drafts).clear();
            self.drafted = None;
            return Ok(None);
        }
        let text = drafts::text_of(&document.to_draft(), &document.provenance)?;
        let (path, is_offered) = match lock(&self.drafts).keep(&text) {
            Ok(path) => (path, true),
            // This is the last chance, so anywhere is better than nowhere.
            Err(error) => {
                (Drafts::new(Some(std::env::temp_dir())).keep(&text).map_err(|_| error)?, false)
            }
        };
        self.drafted = Some(if is_offered { document.changes() } else { u64::MAX });
        Ok(path.map(|path| Rescued { path, is_offered }))
    }
}

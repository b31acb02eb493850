//! A document's work on disk, all of it in jobs: saving, drafts, and reading outside edits.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::drafts::{self, Drafts, LeftBehind};
use super::provenance::Stamps;
use super::saving::{AtStake, Save, Unsaved};
use super::{Document, Edition, Objection, Saved, Version};
use crate::file::{Access, Error, FileStamp, Result};
use crate::job::{Job, Pace, Workers};

const DRAFT_DELAY: Duration = Duration::from_millis(300);
const DRAFT_RETRY: Duration = Duration::from_secs(2);
/// Asking for two files' times works on network disks, where change notices don't, and costs no
/// measurable CPU at this rate.
const WATCH_PERIOD: Duration = Duration::from_millis(400);

/// Its jobs wake the viewer's loop as they end. [`Self::next_wake`] gives the times for the rest.
pub struct Disk {
    access: Access,
    workers: Workers,

    /// The folder for drafts; `None` if none are kept.
    folder: Option<PathBuf>,
    drafts: Arc<Mutex<Drafts>>,
    drafted: Drafted,
    drafting: Option<Job<Result<Drafted>>>,
    draft_due: Option<Instant>,
    draft_failed: bool,

    saving: Option<Job<Result<Saved, Unsaved>>>,
    version_saving: Option<Version>,
    /// The file that this viewer wrote last. The lock is held while a save runs, so that one that
    /// was called off can't land after a later one.
    last_written: Arc<Mutex<Option<(PathBuf, FileStamp)>>>,
    /// A job is waited for only when it has just started.
    save_is_new: bool,

    /// `None` if outside edits aren't looked for.
    watch_due: Option<Instant>,
    watching: Option<Job<Option<OutsideChange>>>,
    /// The outside change that has been dealt with, though it wasn't loaded.
    noticed: Option<Stamps>,
    problem: Option<Error>,
}

/// What the draft holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drafted {
    Nothing,
    Edition(Edition),
    /// It must be written again, or removed.
    Unknown,
}

struct OutsideChange {
    /// The files as they are now.
    stamps: Stamps,
    /// What came of reading them, if that was tried.
    reloaded: Option<Result<Document>>,
}

pub enum DiskEvent {
    Saved(Box<Saved>),
    /// Nothing was saved. If the user agrees, give this to [`Disk::save_anyway`].
    SaveNeedsConsent(Objection),
    SaveFailed(Error),
    /// This comes once, though the draft is tried again and again.
    DraftFailed(Error),
    DraftMended,
    Reloaded(Box<Document>),
    /// The file has changed, but there is unsaved work.
    NotReloaded,
    /// [`Disk::problem`] has changed.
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
            drafted: Drafted::Nothing,
            drafting: None,
            draft_due: None,
            draft_failed: false,
            saving: None,
            version_saving: None,
            last_written: Arc::default(),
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

    /// Why the file on disk can't be reloaded.
    pub fn problem(&self) -> Option<&Error> {
        self.problem.as_ref()
    }

    pub fn left_behind(&self) -> Option<LeftBehind> {
        drafts::left_behind(self.folder.as_ref()?)
    }

    /// Starts on a document that takes another's place, and may have come from a draft.
    pub fn start_afresh(&mut self, draft: Option<LeftBehind>) {
        self.problem = None;
        self.noticed = None;
        self.watching = None;
        self.saving = None;
        // What was written for another document isn't this one's to replace unasked.
        self.last_written = Arc::default();
        self.drafting = None;
        self.drafted = Drafted::Unknown;
        if let Some(draft) = draft {
            lock(&self.drafts).adopt(draft);
        }
    }

    /// The user has chosen to throw the work away.
    pub fn stop_keeping_drafts(&mut self) {
        self.drafting = None;
        self.folder = None;
        let mut drafts = lock(&self.drafts);
        drafts.clear();
        *drafts = Drafts::new(None);
    }

    /// Starts to save. A file that this viewer may not replace unasked is left as it is.
    pub fn start_saving(&mut self, document: &Document, path: PathBuf) {
        self.start_save_job(document, path, None, AtStake::Nothing);
    }

    /// Starts to save over a file that the user has agreed to replace. The document first gains
    /// the file's tries.
    pub fn save_anyway(&mut self, document: &mut Document, agreed: Objection) {
        let at_stake = match agreed.at_stake {
            AtStake::Tries(tries) if document.take_in(&tries).is_err() => AtStake::WholeFile,
            other => other,
        };
        self.start_save_job(document, agreed.path, agreed.stamp, at_stake);
    }

    fn start_save_job(
        &mut self,
        document: &Document,
        path: PathBuf,
        agreed: Option<FileStamp>,
        at_stake: AtStake,
    ) {
        let mut save = Save {
            replay: document.to_save(),
            provenance: document.provenance.clone(),
            path,
            agreed: Vec::from_iter(agreed),
            at_stake,
        };
        self.version_saving = Some(document.current_version());
        self.save_is_new = true;
        self.watching = None;
        let last_written = Arc::clone(&self.last_written);
        self.saving = Some(self.workers.start(Pace::Task, move |progress| {
            let mut last_written = lock(&last_written);
            if let Some((path, stamp)) = &*last_written
                && *path == save.path
            {
                save.agreed.push(*stamp);
            }
            let saved = save.run(progress)?;
            *last_written = saved.provenance.own_file().cloned();
            Ok(saved)
        }));
    }

    /// The percentage of the save that is running.
    pub fn saving(&self) -> Option<u64> {
        self.saving.as_ref().map(Job::percent)
    }

    /// Returns whether there was a save to stop.
    pub fn stop_saving(&mut self) -> bool {
        self.saving.take().is_some()
    }

    /// When [`Self::next_event`] next has something to start.
    pub fn next_wake(&self, document: &Document) -> Option<Instant> {
        let watch = self.watch_due.filter(|_| document.provenance.is_watched());
        let draft = self.draft_due.filter(|_| self.drafting.is_none());
        draft.into_iter().chain(watch).min()
    }

    /// Starts what is due, and waits up to `wait` for a job that has just started. Call it until
    /// it has no more to tell.
    pub fn next_event(
        &mut self,
        document: &mut Document,
        now: Instant,
        wait: Duration,
    ) -> Option<DiskEvent> {
        self.finish_saving(document, wait).or_else(|| self.finish_drafting(now)).or_else(|| {
            self.draft_if_due(document, now);
            self.watch(document, now, wait)
        })
    }

    fn finish_saving(&mut self, document: &mut Document, wait: Duration) -> Option<DiskEvent> {
        let wait = if std::mem::take(&mut self.save_is_new) { wait } else { Duration::ZERO };
        Some(match Job::finish_within(&mut self.saving, wait)? {
            Ok(saved) => {
                document.provenance = saved.provenance.clone();
                document.saved_version = self.version_saving.take();
                self.problem = None;
                self.noticed = None;
                DiskEvent::Saved(saved.into())
            }
            Err(Unsaved::Objection(objection)) => DiskEvent::SaveNeedsConsent(objection),
            Err(Unsaved::Failed(error)) => DiskEvent::SaveFailed(error),
        })
    }

    fn finish_drafting(&mut self, now: Instant) -> Option<DiskEvent> {
        let result = Job::finish(&mut self.drafting)?;
        let had_failed = std::mem::replace(&mut self.draft_failed, result.is_err());
        match result {
            Ok(drafted) => {
                self.drafted = drafted;
                self.draft_due = None;
                had_failed.then_some(DiskEvent::DraftMended)
            }
            Err(error) => {
                self.draft_due = Some(now + DRAFT_RETRY);
                (!had_failed).then_some(DiskEvent::DraftFailed(error))
            }
        }
    }

    fn draft_if_due(&mut self, document: &Document, now: Instant) {
        let is_unsaved = document.is_unsaved();
        let wanted = if is_unsaved { Drafted::Edition(document.edition) } else { Drafted::Nothing };
        if self.folder.is_none() || wanted == self.drafted {
            self.draft_due = None;
            return;
        }
        if self.drafting.is_some() {
            return;
        }
        if is_unsaved && now < *self.draft_due.get_or_insert(now + DRAFT_DELAY) {
            return;
        }

        let drafts = Arc::clone(&self.drafts);
        let replay = document.to_save();
        let provenance = document.provenance.clone();
        self.drafting = Some(self.workers.start(Pace::Task, move |progress| {
            let text = is_unsaved.then(|| drafts::text_of(&replay, &provenance)).transpose()?;
            let mut drafts = lock(&drafts);
            // This is asked under the lock, so that a later rescue is never overwritten.
            if progress.is_cancelled() {
                return Ok(Drafted::Unknown);
            }
            match text {
                Some(text) => drop(drafts.keep(&text)?),
                None => drafts.clear(),
            }
            Ok(wanted)
        }));
    }

    fn watch(&mut self, document: &Document, now: Instant, wait: Duration) -> Option<DiskEvent> {
        let has_started = self.watch_if_due(document, now);
        let wait = if has_started { wait } else { Duration::ZERO };
        let Some(change) = Job::finish_within(&mut self.watching, wait)? else {
            // The file is back as it was.
            return self.problem.take().map(|_| DiskEvent::ProblemChanged);
        };
        let is_new = self.noticed.as_ref() != Some(&change.stamps);
        self.noticed = Some(change.stamps);
        if document.is_unsaved() {
            return is_new.then_some(DiskEvent::NotReloaded);
        }
        match change.reloaded? {
            Ok(fresh) => Some(DiskEvent::Reloaded(fresh.into())),
            Err(error) => {
                let had_problem = self.problem.replace(error).is_some();
                (is_new || !had_problem).then_some(DiskEvent::ProblemChanged)
            }
        }
    }

    /// Returns whether it started a job.
    fn watch_if_due(&mut self, document: &Document, now: Instant) -> bool {
        if self.watch_due.is_none_or(|due| now < due) || !document.provenance.is_watched() {
            return false;
        }
        self.watch_due = Some(now + WATCH_PERIOD);
        if self.watching.is_some() || self.saving.is_some() {
            return false;
        }

        let provenance = document.provenance.clone();
        let setting = document.contents.setting.clone();
        let access = self.access.clone();
        let may_reload = !document.is_unsaved();
        // A map that is missing isn't watched yet, so that one problem is tried again.
        let is_settled = self.problem.as_ref().is_some_and(|error| error.io_kind().is_none());
        let hopeless = self.noticed.clone().filter(|_| is_settled);
        self.watching = Some(self.workers.start(Pace::Task, move |_| {
            let stamps = provenance.disk_change()?;
            let reloads = may_reload && hopeless.as_ref() != Some(&stamps);
            let reloaded = if reloads { provenance.reload(&setting, &access) } else { None };
            Some(OutsideChange { stamps, reloaded })
        }));
        true
    }

    /// Writes unsaved work at once, whatever else is running, and simulates nothing.
    pub fn rescue(&mut self, document: &Document) -> Result<Option<Rescued>> {
        self.drafting = None;
        if !document.is_unsaved() || self.folder.is_none() {
            lock(&self.drafts).clear();
            self.drafted = Drafted::Nothing;
            return Ok(None);
        }
        let text = drafts::text_of(&document.to_save(), &document.provenance)?;
        let kept = lock(&self.drafts).keep(&text);
        let is_offered = kept.is_ok();
        // This is the last chance, so anywhere is better than nowhere.
        let elsewhere = || Drafts::new(Some(std::env::temp_dir())).keep(&text);
        let path = kept.or_else(|error| elsewhere().map_err(|_| error))?;
        self.drafted =
            if is_offered { Drafted::Edition(document.edition) } else { Drafted::Unknown };
        Ok(path.map(|path| Rescued { path, is_offered }))
    }
}

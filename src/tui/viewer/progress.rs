//! Keeping the record of progress: in memory at once, and in its file soon after.

use std::time::{Duration, SystemTime};

use crate::file::{Result, shown};
use crate::job::{Job, Pace, Workers};
use crate::puzzle::{Achievement, ProgressFile, Reading};
use crate::tui::layers::{SharedRecord, Step};

/// On the way out, a write that is under way is waited for this long.
const LAST_WAIT: Duration = Duration::from_secs(1);

pub struct ProgressKeeper {
    pub record: SharedRecord,
    /// There is none for a visitor, whose progress lasts as long as the visit.
    file: Option<ProgressFile>,
    /// What has yet to be written, and when it happened.
    unwritten: Vec<(Achievement, SystemTime)>,
    job: Option<Job<Result<Reading>>>,
    /// How many of the unwritten the latest write was given. After a failure, they wait for more.
    offered: usize,
    has_complained: bool,
}

impl ProgressKeeper {
    pub fn new(file: Option<ProgressFile>) -> Self {
        Self {
            record: SharedRecord::default(),
            file,
            unwritten: Vec::new(),
            job: None,
            offered: 0,
            has_complained: false,
        }
    }

    /// Reads the file, which is small, so that the first screen has it.
    pub fn read(&mut self) -> Step {
        match self.file.as_ref().map(ProgressFile::read) {
            Some(Ok(reading)) => self.take_in(reading),
            // That is worth a word only once there is something to keep.
            Some(Err(_)) | None => Step::Stay,
        }
    }

    pub fn note(&mut self, news: Achievement) {
        let now = SystemTime::now();
        self.record.borrow_mut().note(&news, now);
        if self.file.is_some() {
            self.unwritten.push((news, now));
        }
    }

    /// Takes in what a write has found, and starts the next.
    pub fn update(&mut self, workers: &Workers) -> Step {
        let step = match Job::finish(&mut self.job) {
            Some(Ok(reading)) => {
                self.forget_written();
                self.has_complained = false;
                self.take_in(reading)
            }
            Some(Err(error)) if !std::mem::replace(&mut self.has_complained, true) => {
                Step::Warn(format!("Your progress can't be kept for now: {}.", error.summary()))
            }
            Some(Err(_)) | None => Step::Stay,
        };
        if self.job.is_none()
            && self.unwritten.len() > self.offered
            && let Some(write) = self.next_write()
        {
            self.job = Some(workers.start(Pace::Task, |_| write()));
        }
        step
    }

    fn forget_written(&mut self) {
        self.unwritten.drain(..std::mem::take(&mut self.offered));
    }

    fn next_write(&mut self) -> Option<impl FnOnce() -> Result<Reading> + use<>> {
        let file = self.file.clone().filter(|_| !self.unwritten.is_empty())?;
        let unwritten = self.unwritten.clone();
        self.offered = unwritten.len();
        Some(move || {
            file.update(|record| {
                for (news, when) in &unwritten {
                    record.note(news, *when);
                }
            })
        })
    }

    /// The file may have another viewer's news too.
    fn take_in(&self, reading: Reading) -> Step {
        self.record.replace(reading.record);
        for (news, when) in &self.unwritten {
            self.record.borrow_mut().note(news, *when);
        }
        reading.set_aside.map_or(Step::Stay, |path| {
            Step::Warn(format!(
                "The record of your progress was damaged. It is kept as {}.",
                shown(path)
            ))
        })
    }
}

impl Drop for ProgressKeeper {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        let was_writing = self.job.is_some();
        let has_failed = matches!(Job::finish_within(&mut self.job, LAST_WAIT), Some(Err(_)));
        // A write that is still under way may yet succeed, and no round may count twice.
        if was_writing && !has_failed {
            self.forget_written();
        }
        if let Some(write) = self.next_write() {
            // There is no screen left to tell of a failure.
            let _ = write();
        }
    }
}

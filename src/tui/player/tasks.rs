//! Work that the user has asked for and can stop. Each job ends with something to do to the player.

use std::time::Duration;

use super::Player;
use crate::job::{Job, Pace, Progress, Workers};

/// One of each can run at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Searching,
    Judging,
    Editing,
    Opening,
    Checking,
    Solving,
    Exporting,
    Copying,
}

impl Work {
    pub fn name(self) -> &'static str {
        match self {
            Self::Searching => "searching",
            Self::Judging => "judging",
            Self::Editing => "editing",
            Self::Opening => "opening",
            Self::Checking => "checking",
            Self::Solving => "solving",
            Self::Exporting => "exporting",
            Self::Copying => "copying",
        }
    }
}

type Finish = Box<dyn FnOnce(&mut Player) + Send>;

pub(super) struct Tasks {
    running: Vec<(Work, Option<Job<Finish>>)>,
    pub workers: Workers,
}

impl Tasks {
    pub fn new(workers: Workers) -> Self {
        Self { running: Vec::new(), workers }
    }

    pub fn are_running(&self) -> bool {
        !self.running.is_empty()
    }
}

impl Player {
    /// In place of any other of its kind.
    pub fn start_task<F>(&mut self, kind: Work, work: impl FnOnce(&Progress) -> F + Send + 'static)
    where
        F: FnOnce(&mut Self) + Send + 'static,
    {
        self.stop_task(kind);
        let mut job = Some(Job::start(|progress| Box::new(work(progress)) as Finish));
        let finished = match kind {
            Work::Searching | Work::Judging | Work::Editing => self.patience.wait(&mut job),
            Work::Opening | Work::Copying => {
                self.patience.spend(|left| Job::finish_within(&mut job, left))
            }
            Work::Checking | Work::Solving | Work::Exporting => None,
        };
        match finished {
            Some(finish) => finish(self),
            None => self.tasks.running.push((kind, job)),
        }
    }

    /// Wraps work that would take every core, so that a visitor's keeps to the visitors' share.
    pub fn rationed<T: Send + 'static, F>(
        &self,
        work: F,
    ) -> impl FnOnce(&Progress) -> T + Send + use<T, F>
    where
        F: FnOnce(&Progress) -> T + Send + 'static,
    {
        let workers = self.tasks.workers.clone();
        move |progress| {
            let mut job = Some(workers.start(Pace::Slow, work));
            loop {
                if let Some(result) = Job::finish_within(&mut job, Duration::from_millis(5)) {
                    return result;
                }
                if progress.is_cancelled() {
                    std::panic::resume_unwind(Box::new("cancelled"));
                }
                progress.expect(100);
                progress.reach(job.as_ref().map_or(0, Job::percent));
            }
        }
    }

    pub fn workers(&self) -> &Workers {
        &self.tasks.workers
    }

    /// Whatever comes after an edit has to find it made, even if it comes within milliseconds.
    pub fn finish_editing(&mut self) {
        let editing = self.tasks.running.extract_if(.., |(kind, _)| *kind == Work::Editing).next();
        if let Some(finish) =
            editing.and_then(|(_, mut job)| Job::finish_within(&mut job, Duration::MAX))
        {
            finish(self);
        }
    }

    /// Returns whether it was running.
    pub fn stop_task(&mut self, kind: Work) -> bool {
        self.tasks.running.extract_if(.., |(other, _)| *other == kind).count() > 0
    }

    /// Each with its percentage, the latest first.
    pub fn running_tasks(&self) -> impl Iterator<Item = (Work, u64)> {
        let running = self.tasks.running.iter().rev();
        running.filter_map(|(kind, job)| Some((*kind, job.as_ref()?.percent())))
    }

    /// Stops the latest thing that the user is waiting for, and says what it was.
    pub fn stop_latest_task(&mut self) -> Option<&'static str> {
        let latest =
            self.running_tasks().map(|(kind, _)| kind).find(|&kind| kind != Work::Checking);
        match latest {
            Some(kind) => self.stop_task(kind).then(|| kind.name()),
            None => self.disk.stop_saving().then_some("saving"),
        }
    }

    pub(super) fn poll_tasks(&mut self) {
        let running = &mut self.tasks.running;
        let finished: Vec<_> = running.iter_mut().filter_map(|(_, job)| Job::finish(job)).collect();
        running.retain(|(_, job)| job.is_some());
        self.needs_drawing |= !finished.is_empty();
        finished.into_iter().for_each(|finish| finish(self));
    }
}

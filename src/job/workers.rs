//! One viewer's way to start jobs, and to be woken when they end.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::task::Waker;
use std::time::Duration;

use super::pool::{JobOwner, Queued};
use super::{Pace, Pool, Progress};

/// Clones belong to the same viewer.
#[derive(Clone)]
pub struct Workers(Arc<ViewersJobs>);

struct ViewersJobs {
    viewer: u64,
    runner: Runner,
    waker: Mutex<Option<Waker>>,
    /// Jobs that are queued or running.
    unfinished: AtomicUsize,
    has_answers: AtomicBool,
}

/// Counts a job as unfinished, and wakes the viewer when it ends, however it does.
struct UnfinishedJob(Weak<ViewersJobs>);

impl Drop for UnfinishedJob {
    fn drop(&mut self) {
        if let Some(shared) = self.0.upgrade() {
            shared.unfinished.fetch_sub(1, Ordering::SeqCst);
            Workers(shared).wake();
        }
    }
}

enum Runner {
    Threads(Pool),
    #[cfg(any(test, feature = "bench-internals"))]
    Held(Mutex<HeldJobs>),
}

/// Jobs that run only when a test says so, on the test's own thread.
#[cfg(any(test, feature = "bench-internals"))]
struct HeldJobs {
    jobs: Vec<Queued>,
    /// Decides whether a job that is being waited for ends in time.
    is_in_time: Box<dyn FnMut() -> bool + Send>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Default for Workers {
    fn default() -> Self {
        Self::on(Pool::local())
    }
}

impl Workers {
    /// A new viewer's share of `pool`.
    pub fn on(pool: Pool) -> Self {
        Self::with(Runner::Threads(pool))
    }

    fn with(runner: Runner) -> Self {
        static VIEWERS: AtomicU64 = AtomicU64::new(0);
        let viewer = VIEWERS.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(ViewersJobs {
            viewer,
            runner,
            waker: Mutex::default(),
            unfinished: AtomicUsize::new(0),
            has_answers: AtomicBool::new(false),
        }))
    }

    pub fn wake_with(&self, waker: Waker) {
        *lock(&self.0.waker) = Some(waker);
    }

    /// Makes the viewer's loop look at its jobs.
    pub fn wake(&self) {
        if let Some(waker) = &*lock(&self.0.waker) {
            waker.wake_by_ref();
        }
    }

    /// Tells the viewer that there is something new to show.
    pub(super) fn announce(&self) {
        self.0.has_answers.store(true, Ordering::SeqCst);
        self.wake();
    }

    /// Whether any answer has come since this was last asked. Tasks don't count.
    pub fn take_news(&self) -> bool {
        self.0.has_answers.swap(false, Ordering::SeqCst)
    }

    #[cfg(any(test, feature = "bench-internals"))]
    pub fn has_news(&self) -> bool {
        self.0.has_answers.load(Ordering::SeqCst)
    }

    #[cfg(any(test, feature = "bench-internals"))]
    pub fn is_busy(&self) -> bool {
        self.0.unfinished.load(Ordering::SeqCst) > 0
    }

    pub fn start<T: Send + 'static>(
        &self,
        pace: Pace,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let job = Job { result, progress: Progress::default(), workers: self.clone() };
        let progress = job.progress.clone();
        self.0.unfinished.fetch_add(1, Ordering::SeqCst);
        let unfinished = UnfinishedJob(Arc::downgrade(&self.0));
        let work = move || {
            if progress.is_cancelled() {
                return;
            }
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&progress)));
            if sender.send(result).is_ok()
                && pace != Pace::Task
                && let Some(shared) = unfinished.0.upgrade()
            {
                shared.has_answers.store(true, Ordering::SeqCst);
            }
        };
        let seat = JobOwner { viewer: self.0.viewer, pace };
        let queued = Queued { seat, progress: job.progress.clone(), work: Box::new(work) };
        match &self.0.runner {
            Runner::Threads(pool) => pool.submit(queued),
            #[cfg(any(test, feature = "bench-internals"))]
            Runner::Held(held) => lock(held).jobs.push(queued),
        }
        job
    }

    /// Returns how long the wait for the job with that progress should really be.
    #[cfg_attr(not(any(test, feature = "bench-internals")), expect(unused_variables))]
    pub(super) fn before_waiting(&self, progress: &Progress, wait: Duration) -> Duration {
        match &self.0.runner {
            Runner::Threads(_) => wait,
            #[cfg(any(test, feature = "bench-internals"))]
            Runner::Held(held) => {
                let mut held = lock(held);
                let is_due = wait == Duration::MAX || (!wait.is_zero() && (held.is_in_time)());
                let job =
                    held.jobs.extract_if(.., |job| is_due && job.progress == *progress).next();
                drop(held);
                if let Some(job) = job {
                    (job.work)();
                }
                Duration::ZERO
            }
        }
    }
}

#[cfg(any(test, feature = "bench-internals"))]
impl Workers {
    /// Workers without threads, so that a test decides when each job ends: when it is waited for
    /// and `is_in_time` agrees, or in [`Self::run_held`].
    pub fn held(is_in_time: impl FnMut() -> bool + Send + 'static) -> Self {
        let held = HeldJobs { jobs: Vec::new(), is_in_time: Box::new(is_in_time) };
        Self::with(Runner::Held(Mutex::new(held)))
    }

    /// Runs one of the held jobs, counting round them. Returns whether there was any.
    pub fn run_held(&self, which: usize) -> bool {
        let Runner::Held(held) = &self.0.runner else {
            return false;
        };
        let mut held = lock(held);
        held.jobs.retain(|job| !job.progress.is_cancelled());
        let Some(index) = which.checked_rem(held.jobs.len()) else {
            return false;
        };
        let job = held.jobs.remove(index);
        drop(held);
        (job.work)();
        true
    }
}

/// Dropping a job calls its work off.
pub struct Job<T> {
    result: mpsc::Receiver<std::thread::Result<T>>,
    progress: Progress,
    workers: Workers,
}

impl<T: Send + 'static> Job<T> {
    /// Takes the job out of `slot` if it has finished.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// Waits up to `wait` for the job in `slot`, and takes it out if it has finished. The job's
    /// panic becomes the caller's, which knows how to restore the terminal.
    pub fn finish_within(slot: &mut Option<Self>, wait: Duration) -> Option<T> {
        let job = slot.as_ref()?;
        let wait = job.workers.before_waiting(&job.progress, wait);
        let result = job.result.recv_timeout(wait).ok()?;
        *slot = None;
        Some(result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }

    pub fn percent(&self) -> u64 {
        self.progress.percent()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

//! Work on another thread: how far it has got, its result, and a way to call it off.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Clones share their counts.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, total: u64) {
        self.0.total.store(total, Relaxed);
    }

    pub fn advance(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }

    pub fn reach(&self, done: u64) {
        self.0.done.store(done, Relaxed);
    }

    pub fn percent(&self) -> u64 {
        (self.0.done.load(Relaxed) * 100 / self.0.total.load(Relaxed).max(1)).min(100)
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// For a job that is waiting its turn. If it has been called off, its thread ends here, without
    /// a result, so that abandoned jobs can't pile up behind a long one.
    pub fn pause_or_give_up(&self) {
        if self.is_cancelled() {
            panic::resume_unwind(Box::new("cancelled"));
        }
        thread::sleep(Duration::from_millis(2));
    }

    /// Work that sees this may return anything: nobody is waiting for it.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }
}

/// Dropping it calls the work off.
pub struct Job<T> {
    result: Receiver<thread::Result<T>>,
    progress: Progress,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, (sender, result)) = (Progress::default(), mpsc::channel());
        let theirs = progress.clone();
        thread::spawn(move || {
            let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&theirs))));
        });
        Self { result, progress }
    }

    /// Takes the job out of `slot` if it has finished.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// The same after waiting for up to `patience`. The job's panic becomes the caller's, which
    /// knows how to restore the terminal.
    pub fn finish_within(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let result = slot.as_ref()?.result.recv_timeout(patience).ok()?;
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

//! How far a job has got, and whether it has been called off.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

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
        let done = self.0.done.load(Relaxed);
        let total = self.0.total.load(Relaxed).max(1);
        (done * 100 / total).min(100)
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Work that sees this may return anything: nobody is waiting for it.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }
}

/// Two are equal if they belong to the same job.
impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

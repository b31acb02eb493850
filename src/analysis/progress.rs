//! How far long work has got, seen from another thread, and a way to call it off.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    pub fn reach(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    pub fn percent(&self) -> u64 {
        (self.done.load(Relaxed) * 100 / self.total.load(Relaxed).max(1)).min(100)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Work that sees this may return anything: nobody is waiting for it.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

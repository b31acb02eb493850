//! How far a job has got, whether it has been called off, and whether it may go on now.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::rota::Rota;

/// A job that takes turns works for this long at a time. Most jobs end within their first.
pub(super) const TURN: Duration = Duration::from_millis(5);
/// A turn that took longer was held up by other threads.
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// Clones share their counts.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
    turns: OnceLock<Turns>,
}

#[derive(Debug)]
struct Turns {
    rota: Arc<Rota>,
    thread: Thread,
    /// When the job's present turn began.
    began: Mutex<Instant>,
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

    /// It is 0 for a job that hasn't said how much it expects to do.
    pub fn percent(&self) -> u64 {
        let done = self.0.done.load(Relaxed);
        let total = self.0.total.load(Relaxed);
        (done * 100).checked_div(total).unwrap_or(0).min(100)
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
        if let Some(turns) = self.0.turns.get() {
            turns.thread.unpark();
        }
    }

    /// Work that sees this may return anything: nobody is waiting for it.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The job starts now, on this thread, and shares the cores by `rota`.
    pub(super) fn take_turns(&self, rota: Arc<Rota>) {
        let began = Mutex::new(Instant::now());
        self.0.turns.get_or_init(|| Turns { rota, thread: thread::current(), began });
    }

    /// A visitor's job that has had its turn sleeps here until its next. Long loops call this, with
    /// no lock held.
    #[inline]
    pub fn wait_for_turn(&self) {
        if let Some(turns) = self.0.turns.get() {
            self.wait_on(turns);
        }
    }

    fn wait_on(&self, turns: &Turns) {
        let mut began = turns.began.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let worked = now - *began;
        if worked < TURN {
            return;
        }
        let next = turns.rota.book(now, worked.min(LONGEST_TURN));
        while !self.is_cancelled()
            && let Some(left) = next.checked_duration_since(Instant::now())
        {
            thread::park_timeout(left);
        }
        *began = Instant::now();
    }
}

/// Two are equal if they belong to the same job.
impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

//! Work on other threads. A viewer has [`Workers`], its share of a [`Pool`], and each job that ends
//! wakes its loop.

mod pool;
mod progress;
mod query;
mod rota;
mod workers;

#[cfg(test)]
mod tests;

use std::panic;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

pub use pool::{Pace, Pool, give_way};
pub use progress::Progress;
pub use query::{Answering, Asker, Query, Question, Waiting};
#[cfg(feature = "serve")]
pub use rota::Rota;
pub use workers::Workers;

/// Dropping a job calls its work off.
pub struct Job<T> {
    result: Receiver<thread::Result<T>>,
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

//! Work on another thread, so that keys keep answering.

use std::sync::Arc;
use std::thread::JoinHandle;

use crate::analysis::Progress;

/// Dropping it calls the work off.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let theirs = Arc::clone(&progress);
        Self { thread: Some(std::thread::spawn(move || work(&theirs))), progress }
    }

    /// Takes the job out of `slot` if it has finished. Its panic becomes the caller's, which knows
    /// how to restore the terminal.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let thread = slot.as_mut()?.thread.take_if(|thread| thread.is_finished())?;
        *slot = None;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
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

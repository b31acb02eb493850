//! The threads that run jobs. They come and go with the work, within limits for each viewer and for
//! all together. Every job has a bound in memory, so these limits bound the total. All of them give
//! way to keys and screens.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Progress;
use super::rota::Rota;

/// A thread with nothing to do ends after this long.
const IDLE_LIFE: Duration = Duration::from_secs(2);

/// What a job is for, which decides how many of its kind may run at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The next screen needs it.
    Screen,
    /// Advice that may take seconds and every core, such as the odds.
    Slow,
    /// A side effect, such as saving.
    Task,
}

/// How many jobs of one pace may run at once.
struct Limit {
    for_each_viewer: usize,
    in_all: usize,
}

/// Clones share their threads.
#[derive(Clone)]
pub struct Pool(Arc<SharedPool>);

struct SharedPool {
    state: Mutex<PoolState>,
    has_work: Condvar,
    /// Only a server's pool has one.
    rota: Option<Arc<Rota>>,
}

#[derive(Default)]
struct PoolState {
    queue: VecDeque<Queued>,
    running: Vec<JobOwner>,
    /// Threads that are waiting for work, and haven't been called to any.
    idle: usize,
    /// Jobs that have a seat, for the threads that have been called.
    ready: VecDeque<Queued>,
}

/// Whose a job is, and of what kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct JobOwner {
    pub viewer: u64,
    pub pace: Pace,
}

pub(super) struct Queued {
    pub seat: JobOwner,
    pub progress: Progress,
    pub work: Box<dyn FnOnce() + Send>,
}

impl Pool {
    /// The pool of whoever started the program. Slow jobs on it use every core.
    pub fn local() -> Self {
        static LOCAL: LazyLock<Pool> = LazyLock::new(|| Pool::new(None));
        LOCAL.clone()
    }

    /// A server's pool. Each job keeps to one core, and takes turns with the others.
    pub fn for_visitors() -> Self {
        Self::new(Some(Arc::default()))
    }

    pub(super) fn new(rota: Option<Arc<Rota>>) -> Self {
        let shared = SharedPool { state: Mutex::default(), has_work: Condvar::new(), rota };
        Self(Arc::new(shared))
    }

    fn is_for_visitors(&self) -> bool {
        self.0.rota.is_some()
    }

    fn limit(&self, pace: Pace) -> Limit {
        match (self.is_for_visitors(), pace) {
            (false, Pace::Screen) => Limit { for_each_viewer: 32, in_all: usize::MAX },
            (false, Pace::Task) => Limit { for_each_viewer: 8, in_all: usize::MAX },
            (false, Pace::Slow) => Limit { for_each_viewer: 4, in_all: usize::MAX },
            (true, Pace::Screen) => Limit { for_each_viewer: 4, in_all: 16 },
            (true, Pace::Slow) => Limit { for_each_viewer: 1, in_all: 8 },
            (true, Pace::Task) => Limit { for_each_viewer: 3, in_all: 16 },
        }
    }

    fn lock(&self) -> MutexGuard<'_, PoolState> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn submit(&self, job: Queued) {
        let mut state = self.lock();
        let abandoned: Vec<_> = take_abandoned(&mut state.queue);
        state.queue.push_back(job);
        self.dispatch(&mut state);
        drop(state);
        // What they held is freed after the lock is.
        drop(abandoned);
    }

    /// Gives a thread to every job that may start.
    fn dispatch(&self, state: &mut PoolState) {
        while let Some(job) = self.seat_next(state) {
            state.ready.push_back(job);
            if state.idle > 0 {
                state.idle -= 1;
                self.0.has_work.notify_one();
            } else {
                self.spawn();
            }
        }
    }

    fn seat_next(&self, state: &mut PoolState) -> Option<Queued> {
        let index = state.queue.iter().position(|job| self.has_room(&state.running, job.seat))?;
        let job = state.queue.remove(index)?;
        state.running.push(job.seat);
        Some(job)
    }

    fn has_room(&self, running: &[JobOwner], seat: JobOwner) -> bool {
        let limit = self.limit(seat.pace);
        let own = running.iter().filter(|other| **other == seat).count();
        let all = running.iter().filter(|other| other.pace == seat.pace).count();
        // However busy the others are, nobody's screen or command waits for them.
        let is_first = own == 0 && seat.pace != Pace::Slow;
        is_first || (own < limit.for_each_viewer && all < limit.in_all)
    }

    fn spawn(&self) {
        let pool = self.clone();
        if !self.is_for_visitors() {
            std::thread::spawn(move || {
                give_way();
                pool.work();
            });
            return;
        }
        // As the only thread of a rayon pool, it runs a job's parallel loops by itself.
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| give_way());
        alone.build().expect("a thread can be started").spawn(move || pool.work());
    }

    fn work(&self) {
        let mut state = self.lock();
        loop {
            let Some(Queued { seat, progress, work }) = state.ready.pop_front() else {
                let waited = self
                    .0
                    .has_work
                    .wait_timeout_while(state, IDLE_LIFE, |state| state.ready.is_empty());
                (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
                if state.ready.is_empty() {
                    state.idle -= 1;
                    return;
                }
                continue;
            };
            drop(state);
            if let Some(rota) = &self.0.rota {
                progress.take_turns(Arc::clone(rota));
            }
            work();
            state = self.lock();
            if let Some(index) = state.running.iter().position(|other| *other == seat) {
                state.running.swap_remove(index);
            }
            state.idle += 1;
            self.dispatch(&mut state);
        }
    }
}

fn take_abandoned(queue: &mut VecDeque<Queued>) -> Vec<Queued> {
    let mut abandoned = Vec::new();
    for job in std::mem::take(queue) {
        if job.progress.is_cancelled() {
            abandoned.push(job);
        } else {
            queue.push_back(job);
        }
    }
    abandoned
}

/// Has this thread's work wait for everyone's keys and screens. Only on Linux is a priority a
/// thread's own.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{getpid, getpriority_process, setpriority_process};
        // It goes by the main thread, since this one may have inherited a job's priority.
        let main = getpriority_process(Some(getpid())).unwrap_or(0);
        let _ = setpriority_process(None, main + 10);
    }
}

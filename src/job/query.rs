//! The one way to ask for something that takes time. A question is a value that holds all that its
//! answer depends on, so an answer can't outlive what it was worked out from.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Job, Pace, Progress, Workers};

/// How long one screen may wait for jobs, in all. The rest of a frame's 20 ms is for drawing it.
const SCREEN_WAIT: Duration = Duration::from_millis(5);

/// Equal questions have the same answer. Each answer must have a bound in memory.
pub trait Question: Clone + PartialEq + Send + 'static {
    type Answer: Send + 'static;

    const PACE: Pace;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer;

    /// Whether the answer is sure to take about a millisecond, which isn't worth another thread.
    fn is_quick(&self) -> bool {
        false
    }
}

/// What a question has at hand while it is being answered.
pub struct Answering<'a, A> {
    pub progress: &'a Progress,
    report: &'a (dyn Fn(A) + Sync),
}

impl<A> Answering<'_, A> {
    /// Offers a partial answer, to be shown until a better one comes.
    pub fn report(&self, partial: A) {
        (self.report)(partial);
    }
}

/// How long a viewer's screens wait for their answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Waiting {
    #[default]
    Briefly,
    /// Until they come, so that a test sees the same on any machine.
    #[cfg(any(test, feature = "bench-internals"))]
    ForAll,
    /// Briefly, and quick questions are jobs too, so that a test can make any answer late.
    #[cfg(test)]
    ForJobsOnly,
}

/// A viewer's workers, and what is left of its next screen's time to wait. Clones share both.
#[derive(Clone)]
pub struct Asker {
    workers: Workers,
    waiting: Waiting,
    left: Rc<Cell<Duration>>,
    /// How many times a test has had every answer forgotten.
    #[cfg(test)]
    forgettings: Rc<Cell<u64>>,
}

impl Asker {
    pub fn new(workers: Workers, waiting: Waiting) -> Self {
        Self {
            workers,
            waiting,
            left: Rc::new(Cell::new(SCREEN_WAIT)),
            #[cfg(test)]
            forgettings: Rc::default(),
        }
    }

    /// Makes every query work its answer out again when it is next asked.
    #[cfg(test)]
    pub fn forget_answers(&self) {
        self.forgettings.update(|times| times + 1);
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Gives the next screen its own time to wait.
    pub fn start_screen(&self) {
        self.left.set(SCREEN_WAIT);
    }

    /// Whether quick work should be done on the viewer's own thread.
    pub fn does_quick_work_itself(&self) -> bool {
        #[cfg(test)]
        if self.waiting == Waiting::ForJobsOnly {
            return false;
        }
        true
    }

    /// Tells `wait` how long it may take, and counts what it took against the screen.
    pub fn spend<T>(&self, wait: impl FnOnce(Duration) -> T) -> T {
        let allowed = match self.waiting {
            #[cfg(any(test, feature = "bench-internals"))]
            Waiting::ForAll => Duration::from_secs(60),
            // A test's own decisions mustn't depend on the real time that has passed.
            #[cfg(test)]
            Waiting::ForJobsOnly => SCREEN_WAIT,
            Waiting::Briefly => self.left.get(),
        };
        let start = Instant::now();
        let result = wait(allowed);
        self.left.set(self.left.get().saturating_sub(start.elapsed()));
        result
    }
}

/// The answer to the latest question. Asking another drops it, and calls its job off.
pub struct Query<Q: Question> {
    question: Option<Q>,
    answer: Option<Q::Answer>,
    job: Option<Job<Q::Answer>>,
    partial: Arc<Mutex<Option<Q::Answer>>>,
    /// A job is waited for only once, or a slow one would hold up every screen.
    is_worth_waiting_for: bool,
    /// The asker's count of forgettings when the question was asked.
    #[cfg(test)]
    forgettings: u64,
}

impl<Q: Question> Default for Query<Q> {
    fn default() -> Self {
        Self {
            question: None,
            answer: None,
            job: None,
            partial: Arc::default(),
            is_worth_waiting_for: false,
            #[cfg(test)]
            forgettings: 0,
        }
    }
}

impl<Q: Question> Query<Q> {
    /// Starts on `question` if it is a new one, and takes in whatever has come.
    pub fn ask(&mut self, question: Option<Q>, asker: &Asker) {
        #[cfg(test)]
        if self.forgettings != asker.forgettings.get() {
            *self = Self::default();
        }
        if self.question != question {
            *self = Self::default();
            if let Some(question) = question {
                self.start(question, asker);
            }
        }
        #[cfg(test)]
        {
            self.forgettings = asker.forgettings.get();
        }
        self.poll();
    }

    fn start(&mut self, question: Q, asker: &Asker) {
        self.question = Some(question.clone());
        if question.is_quick() && asker.does_quick_work_itself() {
            let job = Answering { progress: &Progress::default(), report: &|_| {} };
            self.answer = Some(question.answer(&job));
            return;
        }
        let partial = Arc::clone(&self.partial);
        let workers = asker.workers.clone();
        let report = move |answer| {
            *partial.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
            workers.announce();
        };
        let work =
            move |progress: &Progress| question.answer(&Answering { progress, report: &report });
        self.job = Some(asker.workers.start(Q::PACE, work));
        self.is_worth_waiting_for = Q::PACE == Pace::Screen;
    }

    /// Takes in whatever has come.
    pub fn poll(&mut self) {
        if self.job.is_none() {
            return;
        }
        let whole = Job::finish(&mut self.job);
        let partial = self.partial.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(answer) = whole.or(partial) {
            self.answer = Some(answer);
        }
    }

    /// Waits for a job that has just started, for as long as the screen has left.
    pub fn wait(&mut self, asker: &Asker) {
        if std::mem::take(&mut self.is_worth_waiting_for)
            && let Some(answer) = asker.spend(|left| Job::finish_within(&mut self.job, left))
        {
            self.answer = Some(answer);
        }
    }

    pub fn question(&self) -> Option<&Q> {
        self.question.as_ref()
    }

    /// The answer so far, which is partial while [`Self::is_busy`].
    pub fn get(&self) -> Option<&Q::Answer> {
        self.answer.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn percent(&self) -> Option<u64> {
        self.job.as_ref().map(Job::percent)
    }
}

//! Answers that come from jobs. A quick one is waited for, so that the screen is whole at once; a
//! slow one isn't, and is drawn when it comes.

use std::time::{Duration, Instant};

use crate::job::{Job, Progress};
use crate::replay::Replay;
use crate::sim::{Action, Input};
use crate::timeline::Timeline;

/// How long one screen may wait for jobs, in all.
const BRIEF: Duration = Duration::from_millis(10);
/// A small replay's jobs take a millisecond or so, unless the machine is starved. Waiting that out
/// keeps keys that were typed ahead acting on the frames that they were meant for.
const FOR_A_SMALL_REPLAY: Duration = Duration::from_secs(1);
const SMALL_REPLAY_INPUTS: usize = 64;
const SMALL_REPLAY_TARGETS: usize = 32;
/// Of all its strokes together.
const SMALL_REPLAY_POINTS: usize = 500;

pub struct Patience {
    left: Duration,
    is_small: bool,
    is_endless: bool,
}

impl Patience {
    pub(super) fn new(is_endless: bool) -> Self {
        Self { left: BRIEF, is_small: false, is_endless }
    }

    pub(super) fn suit(&mut self, timeline: &Timeline) {
        let Replay { inputs, targets, .. } = timeline.replay();
        let points = |input: &Input| match &input.action {
            Action::Paint(stroke) => stroke.path.len(),
            Action::Release(_) | Action::Space => 0,
        };
        self.is_small = inputs.len() <= SMALL_REPLAY_INPUTS
            && targets.len() <= SMALL_REPLAY_TARGETS
            && inputs.iter().map(points).sum::<usize>() <= SMALL_REPLAY_POINTS;
    }

    /// A screen has been drawn.
    pub fn renew(&mut self) {
        self.left = BRIEF;
    }

    /// Whether simulating a whole take is worth waiting for.
    pub(super) fn is_ample(&self) -> bool {
        self.is_small || self.is_endless
    }

    /// For a job whose cost follows from the size of the replay on show.
    pub fn wait<T: Send + 'static>(&mut self, job: &mut Option<Job<T>>) -> Option<T> {
        match self.is_small && !self.is_endless {
            true => Job::finish_within(job, FOR_A_SMALL_REPLAY),
            false => self.spend(|left| Job::finish_within(job, left)),
        }
    }

    /// For any other wait, which is told how long it may take.
    pub fn spend<T>(&mut self, wait: impl FnOnce(Duration) -> T) -> T {
        let start = Instant::now();
        let result = wait(if self.is_endless { Duration::from_secs(60) } else { self.left });
        self.left = self.left.saturating_sub(start.elapsed());
        result
    }
}

/// The answer to one question. Asking another drops it, so a stale answer is never shown.
pub struct Memo<K, V> {
    key: Option<K>,
    value: Option<V>,
    job: Option<Job<V>>,
    is_new: bool,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { key: None, value: None, job: None, is_new: false }
    }
}

impl<K: PartialEq, V: Send + 'static> Memo<K, V> {
    /// With no key there is no value. `prepare` runs only for a new key, and gives the job's work.
    pub fn ask<F>(&mut self, key: Option<K>, prepare: impl FnOnce(&K) -> F)
    where
        F: FnOnce(&Progress) -> V + Send + 'static,
    {
        if self.key != key {
            self.job = key.as_ref().map(|key| Job::start(prepare(key)));
            (self.key, self.value, self.is_new) = (key, None, true);
        }
    }

    /// For a value that holds for many frames: asks again once it no longer does, but lets a job
    /// that is under way for the same key finish first, or playing would starve it.
    pub fn renew<F>(
        &mut self,
        key: K,
        holds: impl FnOnce(&V) -> bool,
        prepare: impl FnOnce(&K) -> F,
    ) where
        F: FnOnce(&Progress) -> V + Send + 'static,
    {
        match self.value.as_ref().map(holds) {
            Some(true) => return,
            Some(false) => self.key = None,
            None => {}
        }
        self.ask(Some(key), prepare);
    }

    /// Waits for a job that has just started, if it is quick.
    pub fn wait(&mut self, patience: &mut Patience) {
        if std::mem::take(&mut self.is_new) && self.job.is_some() {
            self.value = patience.wait(&mut self.job);
        }
        self.poll();
    }

    /// Returns whether the value has just come.
    pub fn poll(&mut self) -> bool {
        Job::finish(&mut self.job).map(|value| self.value = Some(value)).is_some()
    }

    pub fn get(&self) -> Option<&V> {
        self.value.as_ref()
    }

    pub fn key(&self) -> Option<&K> {
        self.key.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn percent(&self) -> Option<u64> {
        self.job.as_ref().map(Job::percent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;
    use crate::sim::{Point, Stroke, Target};

    #[test]
    fn few_inputs_dont_make_a_replay_small_if_they_are_dear() {
        let is_small = |replay| {
            let mut patience = Patience::new(false);
            patience.suit(&Timeline::new(replay));
            patience.is_ample()
        };
        let (tour, at) = (bundled("tour"), Point::new(9, 9));
        let action = Action::Paint(Stroke { land: true, size_px: 63, path: vec![at; 4096] });
        assert!(is_small(tour.clone()));
        assert!(!is_small(Replay {
            inputs: vec![Input { frame: 0, action }].into(),
            ..tour.clone()
        }));
        assert!(!is_small(Replay { targets: vec![Target::new(at, 1); 1000], ..tour }));
    }
}

//! Snapshots along a replay, built a slice at a time and thinned to stay within a budget. Whoever
//! needs a frame simulates up to it, one thread at a time; readers never wait for a slice.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::budget::{Budget, Charge};
use super::highlight::{Highlights, can_reverse};
use crate::job::Progress;
use crate::replay::{Replay, Run};

/// What an input usually costs at most, in animals' ticks.
pub const INPUT_TICKS: usize = 1000;
/// Ticks and inputs between snapshots, until they thin out. Frames at rest count for nothing.
const FIRST_GAP: usize = 64;
/// A slice ends at a snapshot, or after about this many animals' ticks.
const SLICE_ANIMAL_TICKS: usize = 8000;
/// The most that one index holds, however much room its budget has.
const MOST_BYTES: usize = 40 << 20;
/// An index may hold this much even if its budget has no room, so that seeking stays possible.
const LEAST_BYTES: usize = 512 << 10;

pub struct Index {
    state: Mutex<IndexState>,
    slice_done: Condvar,
    /// The charge for what `state` holds. It is locked after `state`.
    charge: Mutex<Charge>,
}

#[derive(Default)]
struct IndexState {
    /// The snapshots are in order of frame, and the first is frame 0.
    snapshots: Vec<Snapshot>,
    /// `None` until frame 0 has been simulated.
    frontier: Option<Arc<Run>>,
    times_thinned: u32,
    work_since_snapshot: usize,
    highlights: Highlights,
    is_being_extended: bool,
}

#[derive(Clone)]
struct Snapshot {
    frame: u32,
    run: Arc<Run>,
    /// What this one and all before it hold, on top of frame 0.
    total_bytes: usize,
}

impl Snapshot {
    fn after(previous: Option<&Self>, run: Arc<Run>) -> Self {
        let total_bytes =
            previous.map_or(0, |last| last.total_bytes + run.world.unshared_bytes(&last.run.world));
        Self { frame: run.frame(), run, total_bytes }
    }
}

impl IndexState {
    fn count_up_to(&self, frame: u32) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.frame <= frame)
    }

    fn bytes(&self) -> usize {
        self.snapshots.last().map_or(0, |last| last.total_bytes)
    }
}

/// The right to extend the index. It is given back on a panic too, or other threads would hang.
struct RightToExtend<'a>(&'a Index);

impl Drop for RightToExtend<'_> {
    fn drop(&mut self) {
        self.0.lock().is_being_extended = false;
        self.0.slice_done.notify_all();
    }
}

impl Drop for Index {
    /// Freeing a long replay's snapshots takes longer than a key may wait.
    fn drop(&mut self) {
        const MANY: usize = 256;
        let state = std::mem::take(&mut *self.lock());
        if state.snapshots.len() > MANY || state.bytes() > MOST_BYTES / 8 {
            std::thread::spawn(move || drop(state));
        }
    }
}

impl Index {
    pub fn new(budget: &Budget) -> Self {
        let charge = Mutex::new(budget.charge(0));
        Self { state: Mutex::default(), slice_done: Condvar::new(), charge }
    }

    pub fn charge_to(&mut self, budget: &Budget) {
        self.charge = Mutex::new(budget.charge(0));
        self.settle_charge(&self.lock());
    }

    fn lock(&self) -> MutexGuard<'_, IndexState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What still holds after an edit at `frame`.
    pub fn before(&self, frame: u32, budget: &Budget) -> Self {
        let old = self.lock();
        let index = Self::new(budget);
        let kept = &old.snapshots[..frame.checked_sub(1).map_or(0, |last| old.count_up_to(last))];
        if let Some(last) = kept.last() {
            *index.lock() = IndexState {
                snapshots: kept.to_vec(),
                frontier: Some(Arc::clone(&last.run)),
                times_thinned: old.times_thinned,
                highlights: old.highlights.up_to(last.frame),
                ..IndexState::default()
            };
        }
        index.settle_charge(&index.lock());
        index
    }

    pub fn frontier(&self) -> Option<Arc<Run>> {
        self.lock().frontier.clone()
    }

    /// The latest known state that isn't after `frame`, if frame 0 is known.
    pub fn known_before(&self, frame: u32) -> Option<Arc<Run>> {
        let state = self.lock();
        let snapshot = || Some(&state.snapshots[state.count_up_to(frame).checked_sub(1)?].run);
        state.frontier.as_ref().filter(|run| run.frame() <= frame).or_else(snapshot).cloned()
    }

    pub fn nearest(&self, replay: &Replay, frame: u32) -> Arc<Run> {
        self.known_before(frame).unwrap_or_else(|| Run::start(replay, &mut Vec::new()).into())
    }

    pub fn frame_before(&self, frame: u32, snapshots: usize) -> u32 {
        let state = self.lock();
        let earlier = state.count_up_to(frame).saturating_sub(snapshots + 1);
        state.snapshots.get(earlier).map_or(0, |snapshot| snapshot.frame)
    }

    pub fn read_highlights<T>(&self, read: impl FnOnce(&Highlights) -> T) -> T {
        read(&self.lock().highlights)
    }

    /// Returns once `frame` or the end is indexed, by this thread or by another.
    pub fn extend(&self, replay: &Replay, frame: u32, progress: &Progress) {
        let is_short = |run: &Arc<Run>| run.frame() < frame && !run.is_over(&replay.inputs);
        let mut state = self.lock();
        while state.frontier.as_ref().is_none_or(is_short) && !progress.is_cancelled() {
            if std::mem::replace(&mut state.is_being_extended, true) {
                state = self.slice_done.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            drop(state);
            let turn = RightToExtend(self);
            self.add_slice(replay, frame);
            self.thin();
            drop(turn);
            progress.wait_for_turn();
            state = self.lock();
        }
    }

    fn add_slice(&self, replay: &Replay, frame: u32) {
        let state = self.lock();
        let frontier = state.frontier.clone();
        let gap = FIRST_GAP << state.times_thinned;
        let mut work = state.work_since_snapshot;
        drop(state);

        let mut highlights = Highlights::default();
        let mut events = Vec::new();
        let mut run = match frontier {
            Some(frontier) => Run::clone(&frontier),
            None => {
                let run = Run::start(replay, &mut events);
                highlights.note(&run.world, &events, &mut false);
                work = gap;
                run
            }
        };
        let mut could_reverse = can_reverse(&run.world);
        let mut animal_ticks = 0;
        while work < gap
            && animal_ticks < SLICE_ANIMAL_TICKS
            && run.frame() < frame
            && !run.is_over(&replay.inputs)
        {
            let applied = run.inputs_applied();
            events.clear();
            run.step(&replay.inputs, u32::MAX, &mut events);
            highlights.note(&run.world, &events, &mut could_reverse);
            let inputs = run.inputs_applied() - applied;
            work += 1 + inputs;
            animal_ticks +=
                run.world.animals().len() + run.world.bodies_awake() + inputs * INPUT_TICKS;
        }

        let run = Arc::new(run);
        let last = self.lock().snapshots.last().cloned();
        let snapshot = (work >= gap).then(|| Snapshot::after(last.as_ref(), Arc::clone(&run)));
        let mut state = self.lock();
        state.work_since_snapshot = if snapshot.is_some() { 0 } else { work };
        state.snapshots.extend(snapshot);
        state.highlights.append(highlights);
        state.frontier = Some(run);
    }

    /// Charges the budget with what `state` now holds.
    fn settle_charge(&self, state: &IndexState) -> Budget {
        let mut charge = self.charge.lock().unwrap_or_else(PoisonError::into_inner);
        charge.set(state.bytes() + state.highlights.bytes());
        charge.budget().clone()
    }

    fn needs_thinning(&self, state: &IndexState) -> bool {
        let budget = self.settle_charge(state);
        if state.snapshots.len() <= 2 {
            return false;
        }
        let is_short = budget.is_overdrawn() && state.bytes() > LEAST_BYTES.min(budget.limit());
        if is_short {
            budget.note_shortage();
        }
        is_short || state.bytes() > MOST_BYTES
    }

    /// Drops every other snapshot, for as long as they are too many.
    fn thin(&self) {
        loop {
            let state = self.lock();
            if !self.needs_thinning(&state) {
                return;
            }
            let kept: Vec<_> = state.snapshots.iter().step_by(2).map(|it| it.run.clone()).collect();
            drop(state);
            let mut thinned = Vec::with_capacity(kept.len());
            for run in kept {
                thinned.push(Snapshot::after(thinned.last(), run));
            }
            let mut state = self.lock();
            state.times_thinned += 1;
            std::mem::swap(&mut state.snapshots, &mut thinned);
            // The old snapshots are freed after the lock is.
            drop(state);
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.lock().bytes()
    }
}

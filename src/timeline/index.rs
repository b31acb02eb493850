//! Snapshots along a replay, built a piece at a time and thinned to stay within a budget.

use crate::replay::{Replay, Run};
use crate::sim::{Event, Input, What};

/// Ticks and inputs between snapshots, until they thin out. Frames at rest count for nothing.
const FIRST_GAP: usize = 64;
const BUDGET_BYTES: usize = 40 << 20;

/// What the timeline bar marks, from the weightiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Reversal,
    Blast,
    Release,
    Space,
    Drowning,
    Turn,
}

impl Highlight {
    const ALL: [Self; 6] =
        [Self::Reversal, Self::Blast, Self::Release, Self::Space, Self::Drowning, Self::Turn];

    pub fn of(event: &Event) -> Option<Self> {
        match event.what {
            _ if event.is_reversal() => Some(Self::Reversal),
            What::Explode { .. } => Some(Self::Blast),
            What::Release => Some(Self::Release),
            What::Gas { .. } | What::Leap { .. } => Some(Self::Space),
            What::Drown => Some(Self::Drowning),
            What::Turn { .. } => Some(Self::Turn),
            _ => None,
        }
    }
}

pub struct Index {
    /// In order of frame; the first is always frame 0.
    snapshots: Vec<Snapshot>,
    frontier: Run,
    gap: usize,
    work_since_snapshot: usize,
    budget_bytes: usize,
    /// For each [`Highlight`], the frames that have one.
    highlights: [Vec<u32>; Highlight::ALL.len()],
}

struct Snapshot {
    run: Run,
    /// What this one and all before it hold, on top of frame 0.
    total_bytes: usize,
}

impl Index {
    pub fn new(replay: &Replay) -> Self {
        Self::with_budget(replay, BUDGET_BYTES)
    }

    pub fn with_budget(replay: &Replay, budget_bytes: usize) -> Self {
        let mut events = Vec::new();
        let run = Run::start(replay, &mut events);
        let snapshots = vec![Snapshot { run: run.clone(), total_bytes: 0 }];
        let mut index = Self {
            snapshots,
            frontier: run,
            gap: FIRST_GAP,
            work_since_snapshot: 0,
            budget_bytes,
            highlights: Default::default(),
        };
        index.note(&events);
        index
    }

    pub fn frontier(&self) -> &Run {
        &self.frontier
    }

    /// The latest known state that isn't after `frame`.
    pub fn nearest(&self, frame: u32) -> &Run {
        if self.frontier.frame() <= frame {
            &self.frontier
        } else {
            &self.snapshots[self.count_up_to(frame) - 1].run
        }
    }

    pub fn frame_before(&self, frame: u32, snapshots: usize) -> u32 {
        self.snapshots[self.count_up_to(frame).saturating_sub(snapshots + 1)].run.frame()
    }

    fn count_up_to(&self, frame: u32) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.run.frame() <= frame)
    }

    /// Simulates on until `frame`, the end, or `animal_ticks` of work.
    pub fn extend(&mut self, inputs: &[Input], frame: u32, mut animal_ticks: usize) {
        let mut events = Vec::new();
        while animal_ticks > 0 && self.frontier.frame() < frame && !self.frontier.is_over(inputs) {
            let applied = self.frontier.inputs_applied();
            events.clear();
            self.frontier.step(inputs, u32::MAX, &mut events);
            self.note(&events);

            let work = 1 + self.frontier.inputs_applied() - applied;
            animal_ticks = animal_ticks.saturating_sub(work + self.frontier.world.animals().len());
            self.work_since_snapshot += work;
            if self.work_since_snapshot >= self.gap {
                self.work_since_snapshot = 0;
                self.push(self.frontier.clone());
                while self.bytes() > self.budget_bytes && self.snapshots.len() > 2 {
                    self.thin();
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.snapshots.last().map_or(0, |last| last.total_bytes)
    }

    fn push(&mut self, run: Run) {
        let total_bytes = self
            .snapshots
            .last()
            .map_or(0, |last| last.total_bytes + run.world.unshared_bytes(&last.run.world));
        self.snapshots.push(Snapshot { run, total_bytes });
    }

    fn thin(&mut self) {
        self.gap = self.gap.saturating_mul(2);
        for snapshot in std::mem::take(&mut self.snapshots).into_iter().step_by(2) {
            self.push(snapshot.run);
        }
    }

    /// Drops what an edit at `frame`, which isn't 0, makes stale.
    pub fn truncate(&mut self, frame: u32) {
        if self.frontier.frame() < frame {
            return;
        }
        let kept = self.count_up_to(frame - 1);
        self.snapshots.truncate(kept);
        self.frontier = self.snapshots[kept - 1].run.clone();
        self.work_since_snapshot = 0;
        for frames in &mut self.highlights {
            frames.truncate(frames.partition_point(|&at| at <= self.frontier.frame()));
        }
    }

    fn note(&mut self, events: &[Event]) {
        for event in events {
            if let Some(highlight) = Highlight::of(event) {
                let frames = &mut self.highlights[highlight as usize];
                // A trapped animal turns in every frame, and the bar can't show that finely.
                let apart = if highlight == Highlight::Turn { 10 } else { 1 };
                if frames.last().is_none_or(|last| event.frame - last >= apart) {
                    frames.push(event.frame);
                }
            }
        }
    }

    pub fn frames_with(&self, highlight: Highlight) -> &[u32] {
        &self.highlights[highlight as usize]
    }

    pub fn highlight(&self, first: u32, last: u32) -> Option<Highlight> {
        Highlight::ALL.into_iter().find(|&highlight| {
            let frames = self.frames_with(highlight);
            frames.get(frames.partition_point(|&at| at < first)).is_some_and(|&at| at <= last)
        })
    }
}

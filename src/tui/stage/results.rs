//! What came of each try, for the lists of tries. They are played a batch at a time, and only their
//! results are kept, so a thousand tries hold up no key and take little memory.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::subjects::{DocumentId, Frames, TryFrames, is_small};
use crate::analysis::{Harm, Shot};
use crate::document::{Document, Edition, try_number};
use crate::drill::{PressTiming, TimingResult};
use crate::job::{Answering, Asker, Pace, Progress, Query, Question};
use crate::replay::Try;
use crate::timeline::Timeline;

/// A job plays this many small tries, or one large one.
const BATCH_TRIES: usize = 50;
/// This many small tries are played at once, without a job.
const QUICK_TRIES: usize = 8;

#[derive(Default)]
pub struct TryResults {
    /// One for each of the document's tries, in their order.
    rows: Vec<TryRow>,
    listed_for: Option<Edition>,
    /// The try that was on show when the rows were listed. Its setting is that of every result.
    setting: Option<TryFrames>,
    batch: Query<ResultsOf>,
    /// The rows that the batch is for.
    batch_rows: Vec<usize>,
}

struct TryRow {
    try_: Try,
    seed: u64,
    result: Option<Arc<TryResult>>,
}

pub struct TryResult {
    pub harm: Harm,
    /// The frames on which its last animal got a Space.
    pub presses: Vec<u32>,
    /// How the first of them stood to a chance to reverse the animal.
    pub timing: Option<PressTiming>,
}

impl TryResult {
    /// `None` if the job was called off.
    fn of(timeline: &Timeline, progress: &Progress) -> Option<Self> {
        timeline.index_all();
        let shot = Shot::last(timeline, progress);
        let outcome = shot.as_ref().and_then(|shot| shot.outcome(progress));
        let presses = outcome.map(|outcome| outcome.presses).unwrap_or_default();
        let verdict = shot
            .zip(presses.first())
            .and_then(|(shot, &frame)| TimingResult::of(timeline, shot.id(), frame));
        let timing = verdict.map(|verdict| verdict.timing);
        Some(Self { harm: Harm::of_try(timeline)?, presses, timing })
    }
}

#[derive(Clone, PartialEq)]
struct ResultsOf(Vec<Frames>);

impl Question for ResultsOf {
    type Answer = Option<Vec<Arc<TryResult>>>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let result = |frames: &Frames| TryResult::of(&frames.for_job(job.progress), job.progress);
        self.0.iter().map(|frames| result(frames).map(Arc::new)).collect()
    }

    fn is_quick(&self) -> bool {
        self.0.len() <= QUICK_TRIES && self.0.iter().all(Frames::is_small)
    }
}

impl TryResults {
    /// The result of the try with this index in the document.
    pub fn get(&self, index: usize) -> Option<&TryResult> {
        self.rows.get(index)?.result.as_deref()
    }

    /// Whether any try so far had a chance to reverse its animal.
    pub fn has_timings(&self) -> bool {
        self.rows.iter().filter_map(|row| row.result.as_ref()).any(|it| it.timing.is_some())
    }

    /// The index of the try with the best score so far, if any has gained anything. Of equals, it
    /// is one with a name, or else the earliest.
    pub fn best(&self) -> Option<usize> {
        let scored = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let score = row.result.as_ref()?.harm.score();
            (score.points > 0).then(|| (Reverse(score), try_number(&row.try_.name), index))
        });
        scored.min().map(|(.., index)| index)
    }

    /// Keeps the rows in step with the document. While they are `wanted`, it asks for the results
    /// that are missing.
    pub fn update(&mut self, id: DocumentId, document: &Document, wanted: bool, asker: &Asker) {
        self.take_in_batch();
        if self.listed_for.replace(document.edition()) != Some(document.edition()) {
            self.relist(id, document);
        }
        if !wanted {
            self.batch = Query::default();
        } else if !self.batch.is_busy() {
            self.ask_for_batch(document, asker);
            self.take_in_batch();
        }
    }

    fn relist(&mut self, id: DocumentId, document: &Document) {
        let has_same_setting = self.setting.as_ref().is_some_and(|it| it.is_set_as(id, document));
        let mut old = std::mem::take(&mut self.rows);
        old.retain(|_| has_same_setting);
        let old: HashMap<_, _> = old.iter().map(|row| (&row.try_.name, row)).collect();
        let row_for = |try_: &Try| {
            let seed = document.seed_of(try_);
            let still_holds = |row: &&&TryRow| row.seed == seed && row.try_.inputs.is(&try_.inputs);
            let result = old.get(&try_.name).filter(still_holds).and_then(|row| row.result.clone());
            TryRow { try_: try_.clone(), seed, result }
        };
        self.rows = document.tries().iter().map(row_for).collect();
        self.setting = Some(TryFrames::new(id, document, document.shown_try()));
        self.batch = Query::default();
    }

    /// The try on show comes first, and then the latest.
    fn ask_for_batch(&mut self, document: &Document, asker: &Asker) {
        let shown = &document.shown_try().name;
        let mut missing: Vec<_> =
            (0..self.rows.len()).rev().filter(|&index| self.get(index).is_none()).collect();
        missing.sort_by_key(|&index| self.rows[index].try_.name != *shown);

        let mut batch = Vec::new();
        for &index in missing.iter().take(BATCH_TRIES) {
            let timeline = document.timeline_of(&self.rows[index].try_);
            let is_large = !is_small(timeline.replay());
            batch.push(Frames(timeline));
            if is_large {
                break;
            }
        }
        self.batch_rows = missing;
        self.batch.ask((!batch.is_empty()).then_some(ResultsOf(batch)), asker);
    }

    fn take_in_batch(&mut self) {
        self.batch.poll();
        let Some(Some(results)) = self.batch.get() else {
            return;
        };
        for (&index, result) in self.batch_rows.iter().zip(results) {
            self.rows[index].result = Some(Arc::clone(result));
        }
        self.batch = Query::default();
    }
}

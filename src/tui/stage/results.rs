//! What came of each take, for the lists of tries.

use super::subjects::{DocumentId, Frames, TryFrames};
use crate::analysis::{Harm, Shot, ShotOutcome};
use crate::document::Document;
use crate::drill::{Timing, TimingResult};
use crate::job::{Answering, Asker, Pace, Query, Question};
use crate::replay::Try;

#[derive(Default)]
pub struct Results(Vec<Entry>);

struct Entry {
    frames: TryFrames,
    result: Query<ResultOf>,
}

#[derive(Clone, PartialEq)]
struct ResultOf(Frames);

pub struct TryResult {
    pub harm: Harm,
    /// What became of its last animal.
    pub outcome: Option<ShotOutcome>,
    /// How that animal's first Space stood to a chance to reverse it.
    pub timing: Option<Timing>,
}

impl Question for ResultOf {
    type Answer = Option<TryResult>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let timeline = self.0.for_job(job.progress);
        timeline.index_all();
        let shot = Shot::last(&timeline, job.progress);
        let outcome = shot.as_ref().and_then(|shot| shot.outcome(job.progress));
        let first_press = outcome.as_ref().and_then(|outcome| outcome.presses.first().copied());
        let verdict = shot
            .zip(first_press)
            .and_then(|(shot, frame)| TimingResult::of(&timeline, shot.id(), frame));
        let timing = verdict.map(|verdict| verdict.timing);
        Some(TryResult { harm: Harm::of_try(&timeline)?, outcome, timing })
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

impl Results {
    /// The result of the take with this index in the document.
    pub fn get(&self, index: usize) -> Option<&TryResult> {
        self.0.get(index)?.result.get()?.as_ref()
    }

    pub fn frames(&self, index: usize) -> Option<&Frames> {
        Some(&self.0.get(index)?.frames.frames)
    }

    /// Keeps an entry for each of the document's takes, in their order.
    pub fn update(&mut self, id: DocumentId, document: &Document, asker: &Asker) {
        let mut old = std::mem::take(&mut self.0);
        let entry_for = |try_: &Try| {
            let kept = old.iter().position(|entry| entry.frames.still_plays(id, document, try_));
            let mut entry = kept.map(|index| old.remove(index)).unwrap_or_else(|| Entry {
                frames: TryFrames::new(id, document, try_),
                result: Query::default(),
            });
            entry.result.ask(Some(ResultOf(entry.frames.frames.clone())), asker);
            entry
        };
        self.0 = document.tries().iter().map(entry_for).collect();
    }

    /// Tells the document the scores, so that it knows its best take.
    pub fn note_scores(&self, document: &mut Document) {
        for entry in &self.0 {
            if let Some(Some(result)) = entry.result.get() {
                document.note_score(entry.frames.frames.replay(), result.harm.score());
            }
        }
    }
}

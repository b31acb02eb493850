//! What came of each take, for the lists of tries.

use super::subjects::{DocumentId, Frames, TakeFrames};
use crate::analysis::{Harm, Shot, ShotOutcome};
use crate::document::Document;
use crate::drill::{Timing, TimingResult};
use crate::job::{Answering, Asker, Pace, Query, Question};
use crate::replay::Take;

#[derive(Default)]
pub struct Results(Vec<Entry>);

struct Entry {
    frames: TakeFrames,
    result: Query<ResultOf>,
}

#[derive(Clone, PartialEq)]
struct ResultOf(Frames);

pub struct TakeResult {
    pub harm: Harm,
    /// What became of its last animal.
    pub outcome: Option<ShotOutcome>,
    /// How that animal's first Space stood to a chance to reverse it.
    pub timing: Option<Timing>,
}

impl Question for ResultOf {
    type Answer = Option<TakeResult>;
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
        Some(TakeResult { harm: Harm::of_take(&timeline)?, outcome, timing })
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

impl Results {
    /// The result of the take with this index in the document.
    pub fn get(&self, index: usize) -> Option<&TakeResult> {
        self.0.get(index)?.result.get()?.as_ref()
    }

    pub fn frames(&self, index: usize) -> Option<&Frames> {
        Some(&self.0.get(index)?.frames.frames)
    }

    /// Keeps an entry for each of the document's takes, in their order.
    pub fn update(&mut self, id: DocumentId, document: &Document, asker: &Asker) {
        let mut old = std::mem::take(&mut self.0);
        let entry_for = |take: &Take| {
            let kept = old.iter().position(|entry| entry.frames.still_plays(id, document, take));
            let mut entry = kept.map(|index| old.remove(index)).unwrap_or_else(|| Entry {
                frames: TakeFrames::new(id, document, take),
                result: Query::default(),
            });
            entry.result.ask(Some(ResultOf(entry.frames.frames.clone())), asker);
            entry
        };
        self.0 = document.takes().iter().map(entry_for).collect();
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

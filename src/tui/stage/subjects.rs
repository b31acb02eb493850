//! What questions are about. Each of these compares equal only to one that plays the same frames,
//! land included, so a question made of them covers all that its answer depends on.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::document::Document;
use crate::job::Progress;
use crate::replay::{Replay, Try};
use crate::sim::Action;
use crate::timeline::{Playhead, Timeline};

/// Names one reading of a document, and so its land. Edits leave it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentId(u64);

impl DocumentId {
    pub fn fresh() -> Self {
        static DOCUMENTS: AtomicU64 = AtomicU64::new(0);
        Self(DOCUMENTS.fetch_add(1, Ordering::Relaxed))
    }
}

/// Whether simulating all of a replay takes about a millisecond.
pub fn is_small(replay: &Replay) -> bool {
    const INPUTS: usize = 64;
    const RELEASES: usize = 12;
    const BODIES: usize = 48;
    const STROKE_POINTS: usize = 500;
    let bodies = replay.worms.len() + replay.mines.len() + replay.drums.len();
    if replay.inputs.len() > INPUTS || bodies > BODIES {
        return false;
    }
    let mut releases = 0;
    let mut points = 0;
    for input in replay.inputs.iter() {
        match &input.action {
            Action::Release(_) => releases += 1,
            Action::Paint(stroke) => points += stroke.path.len(),
            Action::Space => {}
        }
    }
    releases <= RELEASES && points <= STROKE_POINTS
}

#[cfg(test)]
thread_local! {
    /// A fault for the fuzzer to find: questions that leave out the frame.
    pub static HAS_STALE_KEYS: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// All the frames of a timeline.
#[derive(Clone)]
pub struct Frames(pub Timeline);

impl Frames {
    pub fn of(timeline: &Timeline) -> Self {
        Self(timeline.clone())
    }

    pub fn is_small(&self) -> bool {
        is_small(self.0.replay())
    }
}

impl PartialEq for Frames {
    fn eq(&self, other: &Self) -> bool {
        self.0.revision() == other.0.revision()
    }
}

impl Deref for Frames {
    type Target = Timeline;

    fn deref(&self) -> &Timeline {
        &self.0
    }
}

/// One frame of a timeline.
#[derive(Clone)]
pub struct Moment(Playhead);

impl Moment {
    pub fn of(playhead: &Playhead) -> Self {
        Self(playhead.for_job(&Progress::default()))
    }

    pub fn is_small(&self) -> bool {
        is_small(self.0.timeline().replay())
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(test)]
        if HAS_STALE_KEYS.get() {
            return self.timeline().revision() == other.timeline().revision();
        }
        self.frame() == other.frame() && self.timeline().revision() == other.timeline().revision()
    }
}

impl Deref for Moment {
    type Target = Playhead;

    fn deref(&self) -> &Playhead {
        &self.0
    }
}

/// Something that only makes an answer quicker to find, and so is no part of the question.
#[derive(Clone)]
pub struct ShortCut<T>(pub T);

impl<T> PartialEq for ShortCut<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A timeline for a try that isn't on show. It is kept for as long as the try plays the same.
#[derive(Clone)]
pub struct TryFrames {
    document: DocumentId,
    pub frames: Frames,
}

impl TryFrames {
    pub fn new(id: DocumentId, document: &Document, try_: &Try) -> Self {
        Self { document: id, frames: Frames(document.timeline_of(try_)) }
    }

    pub fn still_plays(&self, id: DocumentId, document: &Document, try_: &Try) -> bool {
        let own = self.frames.replay();
        self.is_set_as(id, document)
            && own.inputs.is(&try_.inputs)
            && own.seed == document.seed_of(try_)
    }

    /// Whether it has the land and all else that the document's tries share, apart from the seed.
    pub fn is_set_as(&self, id: DocumentId, document: &Document) -> bool {
        self.document == id && self.frames.replay().starts_like(document.on_show())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;
    use crate::sim::{Input, Point, Stroke, Worm};

    #[test]
    fn few_inputs_dont_make_a_replay_small_if_they_are_dear() {
        let tour = bundled("tour");
        let at = Point::new(9, 9);
        let action = Action::Paint(Stroke { land: true, size_px: 63, path: vec![at; 4096] });
        let inputs = vec![Input { frame: 0, action }].into();
        assert!(is_small(&tour));
        assert!(!is_small(&Replay { inputs, ..tour.clone() }));
        assert!(!is_small(&Replay { worms: vec![Worm::new(at, 1); 1000], ..tour }));
    }
}

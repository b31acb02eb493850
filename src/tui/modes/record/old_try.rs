//! The try that was recorded over, whose paths stay on show.

use crate::analysis::Paths;
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{ColourRole, Pen};
use crate::tui::stage::{DocumentId, Frames, Stage};

const FRAMES_SHOWN: u32 = 3000;
/// More animals' paths than this, or more frames of them either way, would be a tangle.
const MOST_PATHS: usize = 24;
const NEAR_FRAMES: u32 = 200;

#[derive(Default)]
pub struct OldTry {
    wanted: Option<PathsOf>,
    paths: Query<PathsOf>,
}

#[derive(Clone, PartialEq)]
struct PathsOf {
    document: DocumentId,
    frames: Frames,
    from: u32,
}

impl Question for PathsOf {
    type Answer = Paths;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Paths>) -> Paths {
        Paths::between(&self.frames.for_job(job.progress), self.from, self.from + FRAMES_SHOWN).0
    }

    fn is_quick(&self) -> bool {
        self.frames.is_small()
    }
}

impl OldTry {
    /// Remembers the try on show, if it has any input after frame `from`.
    pub fn remember(&mut self, stage: &Stage, from: u32) {
        let timeline = stage.document().timeline();
        if timeline.inputs_up_to(from) < timeline.inputs().len() {
            let frames = Frames::of(timeline);
            self.wanted = Some(PathsOf { document: stage.document_id(), frames, from });
        }
    }

    pub fn forget(&mut self) {
        self.wanted = None;
    }

    pub fn update(&mut self, stage: &Stage) {
        // The map may have been reloaded.
        self.wanted.take_if(|old| old.document != stage.document_id());
        self.paths.ask(self.wanted.clone(), stage.asker());
    }

    pub fn draw(&self, pen: &mut Pen, frame: u32) {
        let near = frame.saturating_sub(NEAR_FRAMES)..=frame + NEAR_FRAMES;
        for path in self.paths.get().iter().flat_map(|paths| &paths.list).take(MOST_PATHS) {
            pen.path(path.during(near.clone()), ColourRole::OldTry);
        }
    }
}

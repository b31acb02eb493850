//! One document on show, with its clock, its viewport, its ghosts and the answers about it.

use std::sync::Arc;
use std::time::Instant;

use super::answers::{Answers, Wanted};
use super::declared::Plays;
use super::events::EventList;
use super::ghosts::Ghosts;
use super::playback::{Playback, Played};
use super::results::TryResults;
use super::subjects::{DocumentId, is_small};
use super::viewport::Viewport;
use crate::analysis::words::Names;
use crate::document::Document;
use crate::job::{Asker, Progress};
use crate::replay::Replay;
use crate::sim::{Action, Animal, Release, Terrain, World};
use crate::timeline::Timeline;

pub struct Show {
    id: DocumentId,
    /// A scratch document is shared with the mode that made it. The user's own is not shared.
    document: Arc<Document>,
    fork: Option<Fork>,
    pub playback: Playback,
    pub viewport: Viewport,
    pub ghosts: Ghosts,
    pub answers: Answers,
    pub results: TryResults,
    pub events: EventList,
}

/// The try on show without its inputs after a frame.
struct Fork {
    frame: u32,
    of_revision: u64,
    timeline: Timeline,
}

/// A release in the try on show.
#[derive(Clone, Copy)]
pub struct Released {
    pub index: usize,
    pub frame: u32,
    pub release: Release,
}

/// Reading it.
impl Show {
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn document_id(&self) -> DocumentId {
        self.id
    }

    /// The replay with the try on show, whole even if only a fork of it plays.
    pub fn replay(&self) -> &Replay {
        self.document().on_show()
    }

    /// What is being played.
    pub fn timeline(&self) -> &Timeline {
        self.playback.timeline()
    }

    /// The world on screen. While an input is handled, it is the one that the user saw.
    pub fn world(&self) -> &World {
        self.playback.world()
    }

    /// The frame that the user saw.
    pub fn frame(&self) -> u32 {
        self.playback.seen().frame
    }

    pub fn names(&self) -> Names<'_> {
        Names::of(self.world().worms())
    }

    /// The selected animal.
    pub fn subject(&self) -> Option<&Animal> {
        self.viewport.subject(self.world())
    }

    /// The latest release by `frame`, or else the first to come.
    pub fn release_near(&self, frame: u32) -> Option<Released> {
        /// Strokes may lie between releases by the million.
        const NEARBY_INPUTS: usize = 2000;
        let inputs = &self.replay().inputs;
        let past = self.document().timeline().inputs_up_to(frame);
        let earlier = (0..past).rev().take(NEARBY_INPUTS);
        let later = (past..inputs.len()).take(NEARBY_INPUTS);
        earlier.chain(later).find_map(|index| match inputs[index].action {
            Action::Release(release) => {
                Some(Released { index, frame: inputs[index].frame, release })
            }
            _ => None,
        })
    }

    /// The land as an animal released on `frame` finds it. If that is long to work out, the land on
    /// screen has to do.
    pub fn land_before(&self, frame: u32) -> Terrain {
        let mut playhead = self.playback.playhead().clone();
        let frame = frame.saturating_sub(1);
        if is_small(self.replay()) || playhead.is_quick_to(self.timeline(), frame) {
            playhead.move_to(self.timeline(), frame, &Progress::default());
        }
        playhead.world().terrain().clone()
    }

    /// Refuses what acts on the world on screen, while that is from before an edit.
    pub fn check_caught_up(&self) -> Result<(), String> {
        if self.playback.is_outdated() {
            return Err("still catching up with the last change; try again in a moment".into());
        }
        Ok(())
    }
}

/// Changing it, which only the viewer can.
impl Show {
    /// It starts paused on frame 0.
    pub(super) fn new(document: Arc<Document>, now: Instant, asker: &Asker) -> Self {
        Self {
            id: DocumentId::fresh(),
            playback: Playback::new(document.timeline().clone(), now, asker.clone()),
            document,
            fork: None,
            viewport: Viewport::default(),
            ghosts: Ghosts::default(),
            answers: Answers::default(),
            results: TryResults::default(),
            events: EventList::default(),
        }
    }

    /// A new show of `document`, to take this one's place on the screen.
    pub(super) fn succeeded_by(&self, document: Arc<Document>, asker: &Asker) -> Self {
        let mut next = Self::new(document, self.playback.now(), asker);
        next.playback.take_over_from(&self.playback);
        next
    }

    pub(super) fn document_mut(&mut self) -> &mut Document {
        Arc::make_mut(&mut self.document)
    }

    /// The clock and the camera stay.
    pub(super) fn swap_document(&mut self, document: Arc<Document>) {
        if !Arc::ptr_eq(&document, &self.document) {
            self.document = document;
            self.id = DocumentId::fresh();
        }
    }

    /// Turns one try's ghost on or off; with no name, those of all. Returns what to say.
    pub fn toggle_ghost(&mut self, name: Option<&str>) -> Result<String, String> {
        self.ghosts.toggle(name, &self.document)
    }

    /// Plays as the mode says, or else the timeline of the host that is being followed.
    pub(super) fn play(&mut self, plays: &Plays, hosts: Option<&Timeline>) {
        if plays.shows_every_try {
            let names: Vec<_> =
                self.document.tries().iter().map(|try_| try_.name.clone()).collect();
            if names != self.ghosts.names() {
                self.ghosts.set_names(names);
            }
        }
        let whole = self.document.timeline().clone();
        let is_current =
            |fork: &Fork| Some(fork.frame) == plays.up_to && fork.of_revision == whole.revision();
        self.fork = self.fork.take().filter(is_current).or_else(|| {
            let frame = plays.up_to?;
            Some(Fork { frame, of_revision: whole.revision(), timeline: whole.forked_at(frame) })
        });
        let forked = hosts.or(self.fork.as_ref().map(|fork| &fork.timeline));
        let forked = forked.filter(|forked| forked.revision() != whole.revision()).cloned();
        self.playback.play(Played {
            is_fork: forked.is_some(),
            timeline: forked.unwrap_or(whole),
            is_open_ended: plays.is_open_ended,
            least_end: self.ghosts.last_frame(),
        });
    }

    pub(super) fn ask(&mut self, wanted: &Wanted, asker: &Asker) {
        self.answers.update(&self.playback, wanted, asker);
        self.ghosts.update(self.id, &self.document, self.playback.clock(), asker);
        self.results.update(self.id, &self.document, wanted.focus.lists_tries, asker);
    }

    /// Drops every answer, which calls their jobs off.
    pub(super) fn forget_answers(&mut self) {
        self.answers = Answers::default();
        self.results = TryResults::default();
        let names = self.ghosts.names().to_vec();
        self.ghosts = Ghosts::default();
        self.ghosts.set_names(names);
    }
}

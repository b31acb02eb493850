//! What is on show: a document, the playback of it, the viewport, and the answers about them. Modes
//! and layers only read it, and return a `Step` for the viewer to take. Nothing here waits long,
//! whatever the replay's size.

mod answers;
mod class;
mod clock;
mod declared;
mod events;
mod featured;
mod ghosts;
mod playback;
mod questions;
mod results;
mod seeker;
mod settings;
mod subjects;
mod viewport;

use std::sync::Arc;
use std::time::Instant;

pub use answers::Answers;
pub use class::{Class, Pupil};
pub use clock::{Loop, SeekEpoch, Seen};
pub use declared::{Focus, Imagined, Plays};
pub use events::EventList;
pub use featured::Featured;
pub use ghosts::Ghosts;
pub use playback::Playback;
pub use questions::{release_to_replace, world_to_aim_in};
pub use results::TryResults;
pub use settings::Settings;
#[cfg(test)]
pub use subjects::HAS_STALE_KEYS;
pub use subjects::{DocumentId, Frames, Moment, TryFrames, is_small};
pub use viewport::{ViewChange, Viewport};

use crate::analysis::footing;
use crate::analysis::words::Names;
use crate::document::{Document, Limits};
use crate::job::{Asker, Progress};
use crate::puzzle::Record;
use crate::replay::Replay;
use crate::sim::{Action, Animal, Facing, Kind, Release, Terrain, World};
use crate::timeline::{Budget, Timeline};
use answers::Wanted;
use clock::Clock;
use playback::Played;

pub struct Stage {
    /// The user's own document, which a mode's scratch one may cover.
    open: Document,
    scratch: Option<Scratch>,
    open_id: DocumentId,
    fork: Option<Fork>,
    declared: Declared,
    asker: Asker,
    /// A visitor's bounds, which hold for every document that is opened.
    bounds: Option<Bounds>,
    pub playback: Playback,
    pub viewport: Viewport,
    pub answers: Answers,
    pub results: TryResults,
    pub ghosts: Ghosts,
    pub events: EventList,
    pub class: Class,
    pub settings: Settings,
    /// What the user has solved and missed.
    pub record: Record,
}

/// All that the modes, and a host who is being followed, want of the stage.
#[derive(Clone, Default)]
pub struct Declared {
    pub plays: Plays,
    pub focus: Focus,
    /// The aim of a recording, which may be waiting under another mode.
    pub aim: Option<Release>,
    pub host: Option<Followed>,
}

/// What a follower takes from the host, besides the document.
#[derive(Clone)]
pub struct Followed {
    /// It may be a fork of the document's take.
    pub timeline: Timeline,
    pub aim: Option<Release>,
    pub hides_future: bool,
}

/// A mode's own document, and where the user was in the one that it covers.
struct Scratch {
    id: DocumentId,
    document: Arc<Document>,
    clock: Clock,
    viewport: Viewport,
    ghosts: Ghosts,
}

/// The take on show without its inputs after a frame.
struct Fork {
    frame: u32,
    of_revision: u64,
    timeline: Timeline,
}

/// How large a visitor's documents may grow, and what their snapshots count against.
pub struct Bounds {
    pub limits: Limits,
    pub budget: Budget,
}

impl Bounds {
    fn hold(&self, document: &mut Document) {
        document.set_limits(self.limits);
        document.charge_to(&self.budget);
    }
}

/// A release in the take on show.
#[derive(Clone, Copy)]
pub struct Released {
    pub index: usize,
    pub frame: u32,
    pub release: Release,
}

/// Reading the stage.
impl Stage {
    /// The document on show.
    pub fn document(&self) -> &Document {
        self.scratch.as_ref().map_or(&self.open, |scratch| &scratch.document)
    }

    /// The user's own document, even while a scratch one is on show.
    pub fn open_document(&self) -> &Document {
        &self.open
    }

    pub fn document_id(&self) -> DocumentId {
        self.scratch.as_ref().map_or(self.open_id, |scratch| scratch.id)
    }

    pub fn open_id(&self) -> DocumentId {
        self.open_id
    }

    pub fn has_scratch(&self) -> bool {
        self.scratch.is_some()
    }

    /// The replay with the take on show, whole even if only a fork of it plays.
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

    pub fn asker(&self) -> &Asker {
        &self.asker
    }

    pub fn focus(&self) -> Focus {
        self.declared.focus
    }

    /// The host's view, while this viewer follows it.
    pub fn host(&self) -> Option<&Followed> {
        self.declared.host.as_ref()
    }

    pub fn hides_future(&self) -> bool {
        self.settings.hides_future
            || self.declared.plays.hides_future
            || self.host().is_some_and(|host| host.hides_future)
    }

    /// The selected animal.
    pub fn subject(&self) -> Option<&Animal> {
        self.viewport.subject(self.world())
    }

    /// What the mode is about; or else the selected animal; or else the last that was out.
    pub fn featured(&self) -> Option<Featured> {
        let world = self.world();
        let aimed = self.focus().aimed().map(|release| Featured::Aimed(world.frame(), release));
        let animal = self.subject().map(|animal| animal.id).or(world.released().checked_sub(1));
        aimed.or(self.focus().input.map(Featured::OfInput)).or(animal.map(Featured::Animal))
    }

    /// A Space's path would only clutter a moving scene, or one that is being explained.
    pub fn space_if_paused(&self) -> Imagined {
        let is_busy = self.playback.is_playing() || self.viewport.shows_why();
        if is_busy { Imagined::Nothing } else { Imagined::Space }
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

    /// The aim of a recording that is under way.
    pub fn recording_aim(&self) -> Option<Release> {
        self.declared.aim
    }

    /// What Space would release: a recording's aim, or else a release of this take, or else a sheep.
    /// If there is a `Me`, the last two start at its feet.
    pub fn aim(&self) -> Release {
        let terrain = self.world().terrain();
        let sheep = || {
            let at = footing::start(terrain).unwrap_or(terrain.bounds().centre());
            Release::new(Kind::Sheep, at, Facing::Right)
        };
        self.declared.aim.unwrap_or_else(|| {
            let known = self.release_near(self.frame()).map_or_else(sheep, |it| it.release);
            self.world().by_me(footing::aim_of_me(terrain, self.world().worms(), known))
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

    /// Refuses what would give the future away.
    pub fn check_future_is_shown(&self) -> Result<(), String> {
        if self.settings.hides_future {
            Err(format!("the future is hidden; {} shows it", super::keys::Look::Hide))
        } else if self.hides_future() {
            Err("that would give the answer away".into())
        } else {
            Ok(())
        }
    }

    /// Refuses what acts on the world on screen, while that is from before an edit.
    pub fn check_caught_up(&self) -> Result<(), String> {
        if self.playback.is_outdated() {
            return Err("still catching up with the last change; try again in a moment".into());
        }
        Ok(())
    }
}

/// Changing the stage, which only the viewer can.
impl Stage {
    pub fn new(
        mut document: Document,
        settings: Settings,
        bounds: Option<Bounds>,
        now: Instant,
        asker: Asker,
    ) -> Self {
        if let Some(bounds) = &bounds {
            bounds.hold(&mut document);
        }
        Self {
            playback: Playback::new(document.timeline().clone(), now, asker.clone()),
            open: document,
            scratch: None,
            open_id: DocumentId::fresh(),
            fork: None,
            declared: Declared::default(),
            asker,
            bounds,
            viewport: Viewport::default(),
            answers: Answers::default(),
            results: TryResults::default(),
            ghosts: Ghosts::default(),
            events: EventList::default(),
            class: Class::default(),
            settings,
            record: Record::default(),
        }
    }

    pub fn open_document_mut(&mut self) -> &mut Document {
        &mut self.open
    }

    /// Shows another document from its start.
    pub fn begin(&mut self, document: Document) {
        self.scratch = None;
        self.swap_document(document);
        self.playback.restart(self.open.timeline(), Clock::default());
        self.viewport = Viewport::default();
        self.answers = Answers::default();
        self.ghosts = Ghosts::default();
        self.events = EventList::default();
    }

    /// Puts another reading of the open document in its place. The clock and the camera stay.
    pub fn swap_document(&mut self, document: Document) {
        self.open = document;
        if let Some(bounds) = &self.bounds {
            bounds.hold(&mut self.open);
        }
        self.open_id = DocumentId::fresh();
    }

    pub fn change_view(&mut self, change: ViewChange) {
        self.viewport.change(change, self.playback.world(), self.declared.focus);
    }

    pub fn set_focus(&mut self, focus: Focus) {
        self.declared.focus = focus;
    }

    /// Plays what is declared, and brings the playhead to the clock's frame.
    pub fn declare(&mut self, declared: Declared) {
        self.show_scratch(declared.plays.scratch.clone());
        self.declared = declared;
        if self.declared.plays.shows_every_try {
            let tries = self.document().tries().iter();
            let names: Vec<_> = tries.map(|try_| try_.name.clone()).collect();
            if names != self.ghosts.names() {
                self.ghosts.set_names(names);
            }
        }
        let whole = self.document().timeline().clone();
        let is_current = |fork: &Fork| {
            Some(fork.frame) == self.declared.plays.up_to && fork.of_revision == whole.revision()
        };
        self.fork = self.fork.take().filter(is_current).or_else(|| {
            let frame = self.declared.plays.up_to?;
            Some(Fork { frame, of_revision: whole.revision(), timeline: whole.forked_at(frame) })
        });
        let hosts = self.host().map(|host| &host.timeline);
        let forked = hosts.or(self.fork.as_ref().map(|fork| &fork.timeline));
        let forked = forked.filter(|forked| forked.revision() != whole.revision()).cloned();
        self.playback.play(Played {
            is_fork: forked.is_some(),
            timeline: forked.unwrap_or(whole),
            is_open_ended: self.declared.plays.is_open_ended,
            least_end: self.ghosts.last_frame(),
        });
    }

    fn show_scratch(&mut self, wanted: Option<Arc<Document>>) {
        match (wanted, self.scratch.take()) {
            (None, None) => {}
            (Some(document), Some(old)) if Arc::ptr_eq(&document, &old.document) => {
                self.scratch = Some(old)
            }
            (Some(document), Some(old)) => {
                self.scratch = Some(Scratch { id: DocumentId::fresh(), document, ..old })
            }
            (Some(document), None) => {
                let clock = self.playback.clock().clone();
                self.playback.restart(document.timeline(), Clock::default());
                let viewport = std::mem::take(&mut self.viewport);
                let ghosts = std::mem::take(&mut self.ghosts);
                self.scratch =
                    Some(Scratch { id: DocumentId::fresh(), document, clock, viewport, ghosts });
            }
            (None, Some(old)) => {
                self.playback.restart(self.open.timeline(), old.clock);
                self.viewport = old.viewport;
                self.ghosts = old.ghosts;
            }
        }
    }

    /// Turns one take's ghost on or off; with no name, those of all. Returns what to say.
    pub fn toggle_ghost(&mut self, name: Option<&str>) -> Result<String, String> {
        self.ghosts.toggle(name, &self.open)
    }

    fn update_ghosts(&mut self) {
        let document = self.scratch.as_ref().map_or(&self.open, |scratch| &scratch.document);
        self.ghosts.update(self.document_id(), document, self.playback.clock(), &self.asker);
    }

    /// Turns the page of events if it must, for a list of that size.
    pub fn page_events(&mut self, columns: usize, rows: usize) {
        let hides_future = self.hides_future();
        self.events.turn_page(&self.playback, &self.answers, hides_future, columns, rows);
    }

    fn wanted(&self) -> Wanted {
        let aimed = self.featured().filter(|featured| matches!(featured, Featured::Aimed(..)));
        let explained = aimed.or(self.subject().map(|animal| Featured::Animal(animal.id)));
        Wanted {
            focus: self.focus(),
            featured: self.featured(),
            explained: explained.filter(|_| self.viewport.shows_why()),
            shows_fan: self.viewport.shows_fan(),
            shows_future: !self.hides_future(),
            is_following: self.host().is_some(),
        }
    }

    /// Asks whatever the next screen needs, and waits a moment for it.
    pub fn update_answers(&mut self) {
        let wanted = self.wanted();
        self.answers.update(&self.playback, &wanted, &self.asker);
        self.update_ghosts();
        let document = self.scratch.as_ref().map_or(&self.open, |scratch| &scratch.document);
        self.results.update(self.document_id(), document, wanted.focus.lists_tries, &self.asker);
    }

    /// The quick answers, worked out anew, for a test to compare.
    #[cfg(test)]
    pub fn fresh_answers(&self) -> Answers {
        let asker = Asker::new(crate::job::Workers::held(|| true), crate::job::Waiting::ForAll);
        let mut answers = Answers::default();
        answers.update(&self.playback, &self.wanted(), &asker);
        answers
    }

    /// Drops every answer, so that a test can compare them with fresh ones.
    #[cfg(test)]
    pub fn forget_answers(&mut self) {
        self.asker.forget_answers();
        self.answers = Answers::default();
        self.results = TryResults::default();
        let names = self.ghosts.names().to_vec();
        self.ghosts = Ghosts::default();
        self.ghosts.set_names(names);
    }
}

//! What is on show, and what the modes want of it. Modes and layers only read it, and return a `Step`
//! for the viewer to take. Nothing here waits long, whatever the replay's size.

mod answers;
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
mod show;
mod subjects;
mod survey;
mod viewport;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Instant;

pub use answers::Answers;
pub use clock::{Loop, SeekEpoch, Seen};
pub use declared::{Focus, Imagined, Plays};
pub use events::EventList;
pub use featured::Featured;
pub use playback::Playback;
pub use questions::{Forecast, release_to_replace, world_to_aim_in};
pub use settings::Settings;
pub use show::{Released, Show};
#[cfg(test)]
pub use subjects::HAS_STALE_KEYS;
pub use subjects::{DocumentId, Frames, Moment, TryFrames, is_small};
pub use survey::{Survey, Terms, Walker};
pub use viewport::ViewChange;
#[cfg(test)]
pub use viewport::Viewport;

use crate::analysis::footing;
use crate::document::{Document, DocumentLimits};
use crate::job::Asker;
use crate::sim::{Facing, Kind, Point, Release};
use crate::timeline::{Budget, Timeline};
use answers::Wanted;

/// It dereferences to the [`Show`] that is on the screen.
pub struct Stage {
    /// The user's own document.
    own: Show,
    /// A mode's own document, which covers the user's.
    scratch: Option<Show>,
    declared: Declared,
    asker: Asker,
    /// A visitor's bounds, which hold for every document that is opened.
    bounds: Option<Bounds>,
    pub survey: Survey,
    /// The pixel under the mouse, until it leaves the scene or a key is pressed.
    pub pointer: Option<Point>,
    pub settings: Settings,
}

impl Deref for Stage {
    type Target = Show;

    fn deref(&self) -> &Show {
        self.scratch.as_ref().unwrap_or(&self.own)
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Show {
        self.scratch.as_mut().unwrap_or(&mut self.own)
    }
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
    /// It may be a fork of the document's try.
    pub timeline: Timeline,
    pub aim: Option<Release>,
    pub hides_future: bool,
}

/// How large a visitor's documents may grow, and what their snapshots count against.
pub struct Bounds {
    pub limits: DocumentLimits,
    pub budget: Budget,
}

impl Bounds {
    fn hold(&self, document: &mut Document) {
        document.set_limits(self.limits);
        document.charge_to(&self.budget);
    }
}

/// Reading the stage.
impl Stage {
    /// The user's own document, even while a scratch one is on show.
    pub fn open_document(&self) -> &Document {
        self.own.document()
    }

    pub fn open_id(&self) -> DocumentId {
        self.own.document_id()
    }

    pub fn has_scratch(&self) -> bool {
        self.scratch.is_some()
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

    /// What the mode is about; or else the selected animal; or else the last that was out.
    pub fn featured(&self) -> Option<Featured> {
        let world = self.world();
        let aimed = self.focus().aimed().map(|release| Featured::Aimed(world.frame(), release));
        let animal = self.subject().map(|animal| animal.id).or(world.released().checked_sub(1));
        let animal = animal.filter(|_| !self.focus().hides_release);
        aimed.or(self.focus().input.map(Featured::OfInput)).or(animal.map(Featured::Animal))
    }

    /// A Space's path would only clutter a moving scene, or one that is being explained.
    pub fn space_if_paused(&self) -> Imagined {
        let is_busy = self.playback.is_playing() || self.viewport.shows_why();
        if is_busy { Imagined::Nothing } else { Imagined::Space }
    }

    /// The aim of a recording that is under way.
    pub fn recording_aim(&self) -> Option<Release> {
        self.declared.aim
    }

    /// What Space would release: a recording's aim, or else a release of this try, or else a sheep.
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

    /// Whether the animal that Why? is about turned, if that was luck and another try may be had.
    pub fn lucky_turn(&self) -> Option<bool> {
        let is_recorded = self.focus().aimed().is_none() && !self.playback.is_fork();
        let is_free = is_recorded && !self.has_scratch() && !self.hides_future();
        self.answers.reason().filter(|_| is_free)?.1.lucky_turn()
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
            own: Show::new(Arc::new(document), now, &asker),
            scratch: None,
            declared: Declared::default(),
            asker,
            bounds,
            survey: Survey::default(),
            pointer: None,
            settings,
        }
    }

    pub fn open_document_mut(&mut self) -> &mut Document {
        self.own.document_mut()
    }

    /// Shows another document from its start.
    pub fn begin(&mut self, document: Document) {
        let document = self.bounded(document);
        self.own = self.succeeded_by(document, &self.asker);
        self.scratch = None;
    }

    /// Replaces the user's document with a reloaded copy. The clock and the camera stay.
    pub fn swap_document(&mut self, document: Document) {
        let document = self.bounded(document);
        self.own.swap_document(document);
    }

    fn bounded(&self, mut document: Document) -> Arc<Document> {
        if let Some(bounds) = &self.bounds {
            bounds.hold(&mut document);
        }
        Arc::new(document)
    }

    pub fn change_view(&mut self, change: ViewChange) {
        let focus = self.focus();
        let Show { viewport, playback, .. } = &mut **self;
        viewport.change(change, playback.world(), focus);
    }

    pub fn set_focus(&mut self, focus: Focus) {
        self.declared.focus = focus;
    }

    /// Plays what is declared, and brings the playhead to the clock's frame.
    pub fn declare(&mut self, declared: Declared) {
        self.cover_with(declared.plays.scratch.clone());
        self.play(&declared.plays, declared.host.as_ref().map(|host| &host.timeline));
        self.declared = declared;
    }

    fn cover_with(&mut self, wanted: Option<Arc<Document>>) {
        match (wanted, &mut self.scratch) {
            (None, None) => {}
            (Some(document), Some(scratch)) => scratch.swap_document(document),
            (Some(document), None) => {
                self.scratch = Some(self.own.succeeded_by(document, &self.asker));
                self.own.forget_answers();
            }
            (None, Some(scratch)) => {
                self.own.playback.take_over_from(&scratch.playback);
                self.scratch = None;
            }
        }
    }

    /// Keeps the survey for `walker` up with the land and the camera. With none, it puts it away.
    pub fn update_survey(&mut self, walker: Option<Walker>) {
        let walker = walker.filter(|_| !self.hides_future() && !self.has_scratch());
        self.survey.update(walker, &self.own.playback, self.own.viewport.view(), &self.asker);
    }

    /// Turns the page of events if it must, for a list of that size.
    pub fn page_events(&mut self, columns: usize, rows: usize) {
        let hides_future = self.hides_future();
        let Show { events, playback, answers, .. } = &mut **self;
        events.turn_page(playback, answers, hides_future, columns, rows);
    }

    fn wanted(&self) -> Wanted {
        let aimed = self.featured().filter(|featured| matches!(featured, Featured::Aimed(..)));
        // With no animal out, Why? tells what the last one's blast has led to.
        let last = self.world().released().saturating_sub(1);
        let explained = aimed.or(Some(Featured::Animal(self.subject().map_or(last, |it| it.id))));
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
        let asker = self.asker.clone();
        self.ask(&wanted, &asker);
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
        Show::forget_answers(self);
    }
}

//! What passes between a host and the visitors. They are sent the replay and where the host is
//! looking, never a screen, so no prompt or path can reach them. They send back their tries.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use crate::document::{Document, Edition};
use crate::file::printable;
use crate::puzzle::Report;
use crate::sim::Release;
use crate::timeline::Timeline;
use crate::tui::modes::pupils::{Class, Pupil};
use crate::tui::stage::{DocumentId, Stage, ViewChange};
use crate::tui::widgets::text::clipped;

/// The results of this many visitors who have left are kept.
const MOST_ABSENT: usize = 100;
const NAME_COLUMNS: usize = 20;

/// Clones are ends of the same channel.
#[derive(Clone, Default)]
pub struct Broadcast(Arc<Mutex<Channel>>);

#[derive(Default)]
struct Channel {
    latest: Option<Arc<HostView>>,
    class: Class,
    /// What wakes each visitor's loop, by the pupil's id.
    visitors: Vec<(u64, Waker)>,
    host: Option<Waker>,
}

pub struct HostView {
    pub document: Arc<Document>,
    /// What is being played, which may be a fork of the document's try.
    pub timeline: Timeline,
    pub state: HostState,
    /// The puzzle that the host has open, which each visitor tries alone.
    pub puzzle: Option<Arc<Document>>,
}

#[derive(Clone, PartialEq)]
pub struct HostState {
    pub document: DocumentId,
    pub edition: Edition,
    /// The edition of the host's own document, which a scratch one may cover.
    pub open_edition: Edition,
    pub revision: u64,
    pub frame: u32,
    pub playing: bool,
    pub aim: Option<Release>,
    pub hides_future: bool,
    pub overlays: Overlays,
}

/// A follower may change these too, until the host next does.
#[derive(Clone, PartialEq)]
pub struct Overlays {
    shows_why: bool,
    shows_fan: bool,
    pinned: Option<u32>,
    ghosts: Vec<String>,
}

impl HostState {
    pub fn of(stage: &Stage) -> Self {
        Self {
            document: stage.document_id(),
            edition: stage.document().edition(),
            open_edition: stage.open_document().edition(),
            revision: stage.timeline().revision(),
            frame: stage.playback.clock().frame(),
            playing: stage.playback.is_playing(),
            aim: stage.focus().aimed(),
            hides_future: stage.hides_future(),
            overlays: Overlays {
                shows_why: stage.viewport.shows_why(),
                shows_fan: stage.viewport.shows_fan(),
                pinned: stage.viewport.pinned(),
                ghosts: stage.ghosts.names().to_vec(),
            },
        }
    }
}

impl Overlays {
    pub fn show(&self, stage: &mut Stage) {
        if stage.viewport.shows_why() != self.shows_why {
            stage.change_view(ViewChange::ShowWhy(self.shows_why));
        }
        if stage.viewport.pinned() != self.pinned {
            stage.change_view(ViewChange::Select(self.pinned));
        }
        stage.change_view(ViewChange::ShowFan(self.shows_fan));
        stage.ghosts.set_names(self.ghosts.clone());
    }
}

impl Broadcast {
    fn lock(&self) -> MutexGuard<'_, Channel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The host is woken at each change to the class, so that it sees that while it is paused.
    pub fn wake_host_with(&self, waker: Waker) {
        self.lock().host = Some(waker);
    }

    /// What the host has open, without its paths.
    pub fn document(&self) -> Option<Arc<Document>> {
        let view = self.latest()?;
        Some(Arc::clone(view.puzzle.as_ref().unwrap_or(&view.document)))
    }

    pub(super) fn latest(&self) -> Option<Arc<HostView>> {
        self.lock().latest.clone()
    }

    /// The class, unless it is still at that revision.
    pub(super) fn class_since(&self, revision: u64) -> Option<Class> {
        let class = &self.lock().class;
        (class.revision != revision).then(|| class.clone())
    }

    /// Shows the visitors `view`. With another puzzle in it, the class starts afresh.
    pub(super) fn publish(&self, view: HostView) {
        let mut channel = self.lock();
        let class = &mut channel.class;
        if let Some(puzzle) = &view.puzzle
            && !is_set(class, puzzle)
        {
            class.puzzle = Some(Arc::clone(puzzle));
            class.pupils.retain(|pupil| pupil.is_here);
            for pupil in &mut class.pupils {
                pupil.report = None;
            }
            class.revision += 1;
        }
        channel.latest = Some(Arc::new(view));
        let visitors = channel.visitors.clone();
        drop(channel);
        for (_, visitor) in visitors {
            visitor.wake();
        }
    }

    fn change_class<T>(&self, change: impl FnOnce(&mut Channel) -> T) -> T {
        let mut channel = self.lock();
        channel.class.revision += 1;
        let result = change(&mut channel);
        let host = channel.host.clone();
        drop(channel);
        if let Some(host) = host {
            host.wake();
        }
        result
    }

    /// Adds a visitor to the class. Returns the pupil's id.
    pub(super) fn join(&self, user: &str, waker: Waker) -> u64 {
        self.change_class(|channel| {
            let class = &mut channel.class;
            let id = class.revision;
            let name = free_name(user, &class.pupils);
            class.pupils.push(Pupil { id, name, is_here: true, report: None, reported_at: 0 });
            channel.visitors.push((id, waker));
            id
        })
    }

    /// A pupil who has tried the puzzle stays in the list.
    pub(super) fn leave(&self, id: u64) {
        self.change_class(|channel| {
            channel.visitors.retain(|(other, _)| *other != id);
            let pupils = &mut channel.class.pupils;
            let has_room = pupils.iter().filter(|pupil| !pupil.is_here).count() < MOST_ABSENT;
            pupils.retain_mut(|pupil| {
                pupil.is_here &= pupil.id != id;
                pupil.id != id || (has_room && pupil.report.is_some())
            });
        });
    }

    /// A report on any puzzle but the one that is set is dropped.
    pub(super) fn report(&self, id: u64, puzzle: &Arc<Document>, report: Report) {
        self.change_class(|channel| {
            let class = &mut channel.class;
            if is_set(class, puzzle)
                && let Some(pupil) = class.pupils.iter_mut().find(|pupil| pupil.id == id)
            {
                pupil.report = Some(report);
                pupil.reported_at = class.revision;
            }
        });
    }
}

fn is_set(class: &Class, puzzle: &Arc<Document>) -> bool {
    class.puzzle.as_ref().is_some_and(|set| Arc::ptr_eq(set, puzzle))
}

/// Anyone may log in under any name, so a second ann is "ann 2".
fn free_name(user: &str, pupils: &[Pupil]) -> String {
    let user = clipped(&printable(user.trim()), NAME_COLUMNS);
    let user = if user.is_empty() { "guest" } else { &user };
    let mut name = user.to_owned();
    let mut number = 1;
    while pupils.iter().any(|pupil| pupil.name == name) {
        number += 1;
        name = format!("{user} {number}");
    }
    name
}

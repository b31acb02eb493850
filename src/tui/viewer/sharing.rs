//! A host's viewer, and the visitors who follow it. They are sent the replay and where the host is
//! looking, never a screen, so no prompt or path can reach them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::Waker;

use super::start::Visit;
use crate::document::{Document, Edition};
use crate::sim::Release;
use crate::timeline::Timeline;
use crate::tui::stage::{DocumentId, Followed, Stage, ViewChange};

/// Clones are ends of the same channel.
#[derive(Clone, Default)]
pub struct Broadcast(Arc<Mutex<Channel>>);

#[derive(Default)]
struct Channel {
    latest: Option<Arc<HostView>>,
    visitors: Vec<Weak<Waker>>,
    host: Option<Waker>,
}

struct HostView {
    document: Arc<Document>,
    /// What is being played, which may be a fork of the document's take.
    timeline: Timeline,
    state: HostState,
}

#[derive(Clone, PartialEq)]
struct HostState {
    document: DocumentId,
    edition: Edition,
    revision: u64,
    frame: u32,
    playing: bool,
    aim: Option<Release>,
    hides_future: bool,
    overlays: Overlays,
}

/// A follower may change these too, until the host next does.
#[derive(Clone, PartialEq)]
struct Overlays {
    shows_why: bool,
    shows_fan: bool,
    pinned: Option<u32>,
    ghosts: Vec<String>,
}

impl HostState {
    fn of(stage: &Stage) -> Self {
        Self {
            document: stage.document_id(),
            edition: stage.document().edition(),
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
    fn show(&self, stage: &mut Stage) {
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

    /// The host is woken as visitors come and go, so that its count stays true while it is paused.
    pub fn wake_host_with(&self, waker: Waker) {
        self.lock().host = Some(waker);
    }

    /// What the host has open, without its paths, and the frame that it is on.
    pub fn latest(&self) -> Option<(Arc<Document>, u32)> {
        self.lock().latest.as_ref().map(|view| (Arc::clone(&view.document), view.state.frame))
    }

    fn visitors(&self) -> usize {
        self.lock().visitors.iter().filter(|visitor| visitor.strong_count() > 0).count()
    }

    fn wake_host(&self) {
        if let Some(host) = &self.lock().host {
            host.wake_by_ref();
        }
    }

    fn publish(&self, stage: &Stage) {
        let state = HostState::of(stage);
        let latest = self.lock().latest.clone();
        let document = match latest {
            Some(latest) if latest.state == state => return,
            Some(latest) if latest.state.edition == state.edition => Arc::clone(&latest.document),
            _ => stage.document().for_visitor().into(),
        };
        let timeline = stage.timeline().edited(stage.timeline().replay().packed(), None);
        let mut channel = self.lock();
        channel.latest = Some(Arc::new(HostView { document, timeline, state }));
        let visitors: Vec<_> = channel.visitors.iter().filter_map(Weak::upgrade).collect();
        drop(channel);
        for visitor in visitors {
            visitor.wake_by_ref();
        }
    }
}

pub enum Sharing {
    Alone,
    Host { broadcast: Broadcast, visitors: usize },
    Visitor(Box<Visitor>),
}

pub struct Visitor {
    broadcast: Broadcast,
    waker: Option<Arc<Waker>>,
    follows: bool,
    /// The document is the host's, unchanged, so the host's edits can go on arriving.
    mirrors: bool,
    host: Option<Arc<HostView>>,
}

/// Where the host is, for a visitor who has gone off alone.
pub enum HostAt {
    Frame(u32),
    /// The host is in another replay, of this name.
    Replay(String),
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.waker = None;
        self.broadcast.wake_host();
    }
}

impl Visitor {
    fn join(broadcast: Broadcast, waker: Waker, follows: bool) -> Self {
        let waker = Arc::new(waker);
        let mut channel = broadcast.lock();
        channel.visitors.retain(|visitor| visitor.strong_count() > 0);
        channel.visitors.push(Arc::downgrade(&waker));
        drop(channel);
        broadcast.wake_host();
        Self { broadcast, waker: Some(waker), follows, mirrors: follows, host: None }
    }

    /// Takes in what the host has done. Returns whether there was anything.
    fn catch_up(&mut self, stage: &mut Stage) -> bool {
        let Some(host) = self.broadcast.lock().latest.clone() else {
            return false;
        };
        let old = self.host.replace(Arc::clone(&host));
        let old = old.as_ref().map(|old| &old.state);
        let new = &host.state;
        if old == Some(new) {
            return false;
        }
        let is_another_replay = old.is_none_or(|old| old.document != new.document);
        self.mirrors &= self.follows || !is_another_replay;
        // Someone who came by a link to one of the host's frames is in the same replay.
        let revision = |document: &Document| document.timeline().revision();
        self.mirrors |=
            old.is_none() && revision(stage.open_document()) == revision(&host.document);
        if self.mirrors && old.is_none_or(|old| old.edition != new.edition) {
            stage.swap_document(Document::clone(&host.document));
        }
        if self.follows {
            if is_another_replay {
                stage.change_view(ViewChange::Reset);
            }
            stage.playback.mirror(new.frame, new.playing);
            if is_another_replay || old.is_some_and(|old| old.overlays != new.overlays) {
                new.overlays.show(stage);
            }
        }
        true
    }
}

impl Sharing {
    pub fn new(hosting: Option<Broadcast>, visit: Option<&Visit>) -> Self {
        match (hosting, visit.and_then(|visit| visit.host.clone())) {
            (Some(broadcast), _) => Self::Host { broadcast, visitors: 0 },
            (None, Some((broadcast, waker, follows))) => {
                Self::Visitor(Visitor::join(broadcast, waker, follows).into())
            }
            (None, None) => Self::Alone,
        }
    }

    fn visitor(&self) -> Option<&Visitor> {
        if let Self::Visitor(visitor) = self { Some(visitor) } else { None }
    }

    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host { .. })
    }

    pub fn has_a_host(&self) -> bool {
        self.visitor().is_some()
    }

    pub fn is_following(&self) -> bool {
        self.visitor().is_some_and(|visitor| visitor.follows)
    }

    pub fn followed(&self) -> Option<Followed> {
        let host = self.visitor().filter(|visitor| visitor.follows)?.host.as_ref()?;
        let HostState { aim, hides_future, .. } = host.state;
        Some(Followed { timeline: host.timeline.clone(), aim, hides_future })
    }

    pub fn host_at(&self) -> Option<HostAt> {
        let visitor = self.visitor().filter(|visitor| !visitor.follows)?;
        let host = visitor.host.as_ref()?;
        let title = &host.document.on_show().title;
        let name = if title.is_empty() { host.document.provenance().name() } else { title };
        Some(if visitor.mirrors {
            HostAt::Frame(host.state.frame)
        } else {
            HostAt::Replay(name.into())
        })
    }

    pub fn follow(&mut self) {
        if let Self::Visitor(visitor) = self {
            visitor.follows = true;
            visitor.mirrors = true;
            visitor.host = None;
        }
    }

    /// With `leaves_the_replay`, the host's edits stop arriving too.
    pub fn stop_following(&mut self, leaves_the_replay: bool) {
        if let Self::Visitor(visitor) = self {
            visitor.follows = false;
            visitor.mirrors &= !leaves_the_replay;
        }
    }

    /// Brings a visitor's stage up to date with the host's. Returns whether anything has changed.
    pub fn catch_up(&mut self, stage: &mut Stage) -> bool {
        match self {
            Self::Visitor(visitor) => visitor.catch_up(stage),
            Self::Host { broadcast, visitors } => {
                let count = broadcast.visitors();
                std::mem::replace(visitors, count) != count
            }
            Self::Alone => false,
        }
    }

    pub fn publish(&self, stage: &Stage) {
        if let Self::Host { broadcast, .. } = self {
            broadcast.publish(stage);
        }
    }
}

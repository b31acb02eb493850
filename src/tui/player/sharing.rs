//! A host's viewer, and the visitors who follow it. They are sent the replay and where the host is
//! looking, never a screen, so no prompt or path can reach them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::Waker;

use super::{Fork, News, Player, Visit};
use crate::document::Document;
use crate::sim::Release;
use crate::timeline::Timeline;

/// Clones are ends of the same channel.
#[derive(Clone, Default)]
pub struct Broadcast(Arc<Mutex<Channel>>);

#[derive(Default)]
struct Channel {
    latest: Option<HostView>,
    visitors: Vec<Weak<Waker>>,
    host: Option<Waker>,
}

#[derive(Clone)]
struct HostView {
    document: Arc<Document>,
    /// What is being played, which may be a fork of the document's take.
    timeline: Timeline,
    gaze: Gaze,
}

#[derive(Clone, PartialEq)]
struct Gaze {
    /// Counts the host's documents, and the changes to this one.
    edition: (u64, u64),
    revision: u64,
    frame: u32,
    playing: bool,
    shows_why: bool,
    pinned: Option<u32>,
    ghosts: Vec<String>,
    aim: Option<Release>,
}

impl Broadcast {
    fn lock(&self) -> MutexGuard<'_, Channel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// So that the host's count of visitors stays true while it is paused.
    pub fn wake_host_with(&self, waker: Waker) {
        self.lock().host = Some(waker);
    }

    /// What the host has open, without its paths, and the frame that it is on.
    pub fn latest(&self) -> Option<(Arc<Document>, u32)> {
        self.lock().latest.as_ref().map(|view| (Arc::clone(&view.document), view.gaze.frame))
    }

    fn visitors(&self) -> usize {
        self.lock().visitors.iter().filter(|visitor| visitor.strong_count() > 0).count()
    }

    fn wake_host(&self) {
        self.lock().host.iter().for_each(Waker::wake_by_ref);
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
    gaze: Option<Gaze>,
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.waker = None;
        self.broadcast.wake_host();
    }
}

impl Sharing {
    pub(super) fn new(hosting: Option<Broadcast>, visit: Option<&Visit>) -> Self {
        match (hosting, visit.and_then(|visit| visit.host.clone())) {
            (Some(broadcast), _) => Self::Host { broadcast, visitors: 0 },
            (None, Some((broadcast, waker, follows))) => {
                let waker = Arc::new(waker);
                broadcast.lock().visitors.retain(|visitor| visitor.strong_count() > 0);
                broadcast.lock().visitors.push(Arc::downgrade(&waker));
                broadcast.wake_host();
                let waker = Some(waker);
                Self::Visitor(
                    Visitor { broadcast, waker, follows, mirrors: follows, gaze: None }.into(),
                )
            }
            (None, None) => Self::Alone,
        }
    }

    fn visitor(&self) -> Option<&Visitor> {
        if let Self::Visitor(visitor) = self { Some(visitor) } else { None }
    }

    pub fn is_following(&self) -> bool {
        self.visitor().is_some_and(|visitor| visitor.follows)
    }

    /// For a visitor who has gone off alone: where the host is, if that is in the same replay.
    pub fn host_frame(&self) -> Option<Option<u32>> {
        let visitor = self.visitor().filter(|visitor| !visitor.follows)?;
        Some(visitor.gaze.as_ref().filter(|_| visitor.mirrors).map(|gaze| gaze.frame))
    }

    /// The animal that the host is about to release.
    pub fn host_aim(&self) -> Option<Release> {
        self.visitor().filter(|visitor| visitor.follows)?.gaze.as_ref()?.aim
    }

    /// With `leaves_the_replay`, the host's edits stop arriving too.
    pub fn stop_following(&mut self, leaves_the_replay: bool) {
        if let Self::Visitor(visitor) = self {
            visitor.follows = false;
            visitor.mirrors &= !leaves_the_replay;
        }
    }
}

impl Player {
    /// A visitor has moved in time, or has begun to change the replay.
    pub fn go_alone(&mut self, leaves_the_replay: bool) {
        if self.sharing.is_following() && !self.playback.runs_past_end {
            self.fork = None;
            if self.playback.is_driven() {
                self.playback.pause_at(self.playback.frame());
            }
        }
        self.sharing.stop_following(leaves_the_replay);
    }

    pub fn follow(&mut self) -> Result<(), String> {
        let Sharing::Visitor(visitor) = &mut self.sharing else {
            return Err("there is no host to follow: this is for visitors under --share".into());
        };
        (visitor.follows, visitor.mirrors, visitor.gaze) = (true, true, None);
        self.tell(News::Following);
        Ok(())
    }

    pub(super) fn follow_host(&mut self) {
        let Sharing::Visitor(visitor) = &mut self.sharing else {
            return;
        };
        let Some(HostView { document, timeline, gaze }) = visitor.broadcast.lock().latest.clone()
        else {
            return;
        };
        let old = visitor.gaze.replace(gaze.clone());
        let is_new =
            |part: fn(&Gaze) -> u64| old.as_ref().is_none_or(|old| part(old) != part(&gaze));
        let is_another_replay = is_new(|gaze| gaze.edition.0);
        visitor.mirrors &= visitor.follows || !is_another_replay;
        // Someone who came by a link to one of the host's frames is in the same replay.
        visitor.mirrors |=
            old.is_none() && self.document.timeline().revision() == document.timeline().revision();
        if !visitor.mirrors || old.as_ref() == Some(&gaze) {
            return;
        }
        let follows = visitor.follows;
        self.needs_drawing = true;
        if is_another_replay || is_new(|gaze| gaze.edition.1) {
            let own = self.swap_document(Document::clone(&document));
            if own.is_unsaved() {
                self.document.adopt([own.shown_take().clone()]);
            }
        }
        if !follows {
            return;
        }
        if is_another_replay {
            self.scene = Default::default();
        }
        let of_revision = self.document.timeline().revision();
        self.fork = (timeline.revision() != of_revision).then_some(Fork {
            frame: gaze.frame,
            of_revision,
            timeline,
        });
        self.playback.mirror(gaze.frame, gaze.playing);
        // The visitor may change these too, until the host next does.
        if is_new(|gaze| gaze.shows_why.into()) {
            self.scene.show_why(gaze.shows_why);
        }
        if old.is_none_or(|old| (old.pinned, old.ghosts) != (gaze.pinned, gaze.ghosts.clone())) {
            (self.scene.pinned, self.ghosts.names) = (gaze.pinned, gaze.ghosts);
        }
    }

    pub(super) fn publish(&mut self) {
        let Sharing::Host { broadcast, visitors } = &mut self.sharing else {
            return;
        };
        self.needs_drawing |= std::mem::replace(visitors, broadcast.visitors()) != *visitors;
        let (broadcast, timeline) = (broadcast.clone(), self.timeline().clone());
        let gaze = Gaze {
            edition: self.edition(),
            revision: timeline.revision(),
            frame: self.playback.frame(),
            playing: self.playback.is_playing(),
            shows_why: self.scene.shows_why(),
            pinned: self.scene.pinned,
            ghosts: self.ghosts.names.clone(),
            aim: self.scene.focus.aimed(),
        };
        let mut channel = broadcast.lock();
        let document = match &channel.latest {
            Some(latest) if latest.gaze == gaze => return,
            Some(latest) if latest.gaze.edition == gaze.edition => Arc::clone(&latest.document),
            _ => self.document.for_visitor().into(),
        };
        let timeline = timeline.edited(timeline.replay().packed(), None);
        channel.latest = Some(HostView { document, timeline, gaze });
        let visitors: Vec<_> = channel.visitors.iter().filter_map(Weak::upgrade).collect();
        drop(channel);
        visitors.iter().for_each(|visitor| visitor.wake_by_ref());
    }
}

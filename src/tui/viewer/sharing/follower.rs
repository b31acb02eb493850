//! A visitor's end of sharing.

use std::sync::Arc;
use std::task::Waker;

use super::broadcast::{Broadcast, HostView};
use crate::document::Document;
use crate::puzzle::{Report, Standing};
use crate::tui::stage::{Followed, Stage, ViewChange};

/// What a visitor needs in order to join a host.
#[derive(Clone)]
pub struct Joining {
    pub broadcast: Broadcast,
    /// The name that the visitor logged in with, as they typed it.
    pub user: String,
    /// It wakes the visitor's loop.
    pub waker: Waker,
    /// Whether the visitor follows from the start.
    pub follows: bool,
}

pub struct Guest {
    broadcast: Broadcast,
    id: u64,
    follows: bool,
    /// The document is the host's, unchanged, so the host's edits can go on arriving.
    mirrors: bool,
    host: Option<Arc<HostView>>,
    /// The last puzzle that the host has set this visitor.
    puzzle: Option<Arc<Document>>,
    has_finished_the_puzzle: bool,
}

/// What the host has done since a follower last looked.
pub enum HostEvent {
    Moved,
    SetPuzzle(Box<Document>),
}

/// Where the host is, for a visitor who has gone off alone.
pub enum HostAt {
    Frame(u32),
    /// The host is in another replay, of this name.
    Replay(String),
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.broadcast.leave(self.id);
    }
}

impl Guest {
    pub fn join(Joining { broadcast, user, waker, follows }: Joining) -> Self {
        Self {
            id: broadcast.join(&user, waker),
            broadcast,
            follows,
            mirrors: follows,
            host: None,
            puzzle: None,
            has_finished_the_puzzle: false,
        }
    }

    /// Brings the stage up to date with the host's.
    pub fn catch_up(&mut self, stage: &mut Stage) -> Option<HostEvent> {
        let host = self.broadcast.latest()?;
        let old = self.host.replace(Arc::clone(&host));
        let is_known = |puzzle| self.puzzle.as_ref().is_some_and(|it| Arc::ptr_eq(it, puzzle));
        if let Some(puzzle) = host.puzzle.as_ref().filter(|puzzle| !is_known(puzzle)) {
            self.puzzle = Some(Arc::clone(puzzle));
            self.has_finished_the_puzzle = false;
            self.stop_following(true);
            return Some(HostEvent::SetPuzzle(Document::clone(puzzle).into()));
        }
        let old = old.as_ref().map(|old| &old.state);
        let new = &host.state;
        if old == Some(new) {
            return None;
        }
        let is_another_replay = old.is_none_or(|old| old.document != new.document);
        let was_mirroring = self.mirrors;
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
        // To someone in another replay, only the name of the host's matters.
        let has_another_name = old.is_none_or(|old| old.edition != new.edition);
        (was_mirroring || has_another_name).then_some(HostEvent::Moved)
    }

    pub fn follows(&self) -> bool {
        self.follows
    }

    /// Whether the host has a puzzle open that this visitor has yet to finish. The host's screen
    /// could give its answer away.
    fn owes_an_answer(&self) -> bool {
        !self.has_finished_the_puzzle && self.host.as_ref().is_some_and(|it| it.puzzle.is_some())
    }

    /// The puzzle that the host set, if it is the one that is open.
    fn puzzle_in(&self, stage: &Stage) -> Option<&Arc<Document>> {
        let open = stage.open_document().on_show();
        let is_open = |puzzle: &&Arc<Document>| {
            let set = puzzle.on_show();
            set.goal == open.goal && set.worms == open.worms && set.title == open.title
        };
        self.puzzle.as_ref().filter(is_open)
    }

    pub fn is_trying_the_puzzle(&self, stage: &Stage) -> bool {
        self.owes_an_answer() && self.puzzle_in(stage).is_some()
    }

    pub fn report(&mut self, report: Report, stage: &Stage) {
        let Some(puzzle) = self.puzzle_in(stage).cloned() else {
            return;
        };
        // The first result stands, since the answer is known after it.
        if !self.has_finished_the_puzzle {
            self.has_finished_the_puzzle = report.standing != Standing::Trying;
            self.broadcast.report(self.id, &puzzle, report);
        }
    }

    pub fn followed(&self) -> Option<Followed> {
        let host = self.host.as_ref().filter(|_| self.follows)?;
        let timeline = host.timeline.clone();
        Some(Followed { timeline, aim: host.state.aim, hides_future: host.state.hides_future })
    }

    pub fn host_at(&self) -> Option<HostAt> {
        let host = self.host.as_ref().filter(|_| !self.follows)?;
        if self.mirrors {
            return Some(HostAt::Frame(host.state.frame));
        }
        let title = &host.document.on_show().title;
        let name = if title.is_empty() { host.document.provenance().name() } else { title };
        Some(HostAt::Replay(name.into()))
    }

    /// Goes back to the host, or to the host's puzzle while that is unfinished.
    pub fn follow(&mut self) {
        if self.owes_an_answer() {
            self.puzzle = None;
            return;
        }
        self.follows = true;
        self.mirrors = true;
        self.host = None;
    }

    /// With `leaves_the_replay`, the host's edits stop arriving too.
    pub fn stop_following(&mut self, leaves_the_replay: bool) {
        self.follows = false;
        self.mirrors &= !leaves_the_replay;
    }
}

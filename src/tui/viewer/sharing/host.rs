//! The host's end of sharing.

use std::cmp::Reverse;
use std::sync::Arc;
use std::task::Wake;

use super::broadcast::{Broadcast, HostState, HostView};
use super::card::Invite;
use crate::document::Document;
use crate::job::Workers;
use crate::puzzle::Puzzle;
use crate::replay::{Replay, Source};
use crate::tui::modes::pupils::Class;
use crate::tui::stage::{DocumentId, Stage};

/// A notice tells of this many visitors' results.
const MOST_IN_THE_NEWS: usize = 3;

/// Gives the command line with which someone else opens a frame of a replay; with no source, of
/// whatever the host has open.
pub type LinkMaker = Arc<dyn Fn(Option<&Source>, u32) -> String + Send + Sync>;

/// A server that has been started for this viewer.
pub struct Hosting {
    pub broadcast: Broadcast,
    pub link: LinkMaker,
    /// It is asked for each time, since the machine may have joined another network.
    pub invite: Arc<dyn Fn() -> Invite + Send + Sync>,
}

pub struct Host {
    broadcast: Broadcast,
    invite: Arc<dyn Fn() -> Invite + Send + Sync>,
    /// The open document that the puzzle was taken from.
    puzzle_from: Option<DocumentId>,
}

struct WakesTheLoop(Workers);

impl Wake for WakesTheLoop {
    fn wake(self: Arc<Self>) {
        self.0.wake();
    }
}

impl Host {
    pub fn new(Hosting { broadcast, invite, .. }: Hosting, workers: Workers) -> Self {
        broadcast.wake_host_with(Arc::new(WakesTheLoop(workers)).into());
        Self { broadcast, invite, puzzle_from: None }
    }

    pub fn invite(&self) -> Invite {
        (self.invite)()
    }

    pub fn publish(&mut self, stage: &Stage) {
        let state = HostState::of(stage);
        let latest = self.broadcast.latest();
        let document = match &latest {
            Some(latest) if latest.state == state => return,
            Some(latest) if latest.state.edition == state.edition => Arc::clone(&latest.document),
            _ => stage.document().for_visitor().into(),
        };
        let puzzle = match &latest {
            Some(latest) if latest.state.open_edition == state.open_edition => {
                latest.puzzle.clone()
            }
            _ => self.puzzle_to_set(stage, latest.and_then(|latest| latest.puzzle.clone())),
        };
        let timeline = stage.timeline().edited(stage.timeline().replay().packed(), None);
        self.broadcast.publish(HostView { document, timeline, state, puzzle });
    }

    /// The open document as a puzzle. The host's own tries don't make it another than `old`.
    fn puzzle_to_set(
        &mut self,
        stage: &Stage,
        old: Option<Arc<Document>>,
    ) -> Option<Arc<Document>> {
        let open = stage.open_document();
        let puzzle = Puzzle::of(&open.to_save())?;
        let is_from_the_same = self.puzzle_from == Some(stage.open_id());
        self.puzzle_from = Some(stage.open_id());
        let old =
            old.filter(|old| is_from_the_same && is_same_task(old.on_show(), puzzle.answer()));
        old.or_else(|| Some(open.for_visitor().with_replay(puzzle.answer().packed()).into()))
    }

    /// The class, if it has changed since `known`.
    pub fn class_since(&self, known: &Class) -> Option<Class> {
        self.broadcast.class_since(known.revision)
    }
}

fn is_same_task(a: &Replay, b: &Replay) -> bool {
    a.goal == b.goal && a.seed == b.seed && a.starts_like(b) && a.inputs == b.inputs
}

/// The latest results, if any has come since the class was at `revision`.
pub fn news_since(class: &Class, revision: u64) -> Option<String> {
    let mut pupils: Vec<_> = class.pupils.iter().filter(|pupil| pupil.report.is_some()).collect();
    pupils.sort_by_key(|pupil| Reverse(pupil.reported_at));
    pupils.first().filter(|latest| latest.reported_at > revision)?;
    let latest = pupils.iter().take(MOST_IN_THE_NEWS);
    let lines: Vec<_> =
        latest.map(|pupil| format!("{}: {}.", pupil.name, pupil.progress())).collect();
    Some(lines.join(" "))
}

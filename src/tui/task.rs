//! Side effects that take time, which the user has asked for and can stop. Each ends in an outcome,
//! and is stopped when what it started from has changed.

use std::time::{Duration, Instant};

use super::stage::{SeekEpoch, Stage};
use crate::document::{Change, Document, Edition, LeftBehind};
use crate::file::Error;
use crate::job::{Asker, Job, Pace, Progress};
use crate::replay::{ChecksumResult, Replay};

/// One of each kind can run at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Searching,
    Judging,
    /// Keys wait behind this, so it must be over in a moment on any replay.
    Editing,
    SettingGoal,
    Rating,
    Opening,
    Checking,
    Solving,
    FindingLuck,
    Exporting,
    Copying,
}

impl Work {
    pub fn name(self) -> &'static str {
        match self {
            Self::Searching => "searching",
            Self::Judging => "judging",
            Self::Editing => "editing",
            Self::SettingGoal => "making the puzzle",
            Self::Rating => "rating the puzzle",
            Self::Opening => "opening",
            Self::Checking => "checking",
            Self::Solving => "solving",
            Self::FindingLuck => "trying seeds",
            Self::Exporting => "exporting",
            Self::Copying => "copying",
        }
    }

    fn pace(self) -> Pace {
        match self {
            Self::Checking | Self::Solving | Self::FindingLuck | Self::Copying | Self::Rating => {
                Pace::Slow
            }
            _ => Pace::Task,
        }
    }

    fn is_waited_for(self) -> bool {
        !matches!(self, Self::Checking | Self::Solving | Self::Exporting | Self::Rating)
    }
}

pub enum TaskOutcome {
    Nothing,
    Say(String),
    Warn(String),
    /// More about what has just been said.
    Remark(String),
    /// A frame to go to, and perhaps something to say of it.
    Found(u32, Option<String>),
    Edit(Change, String),
    /// An edit, and a frame to go to once it is made.
    EditAndGo(Change, String, u32),
    /// An edit, and work that starts once it is made.
    EditAndStart(Change, String, Task),
    /// A document, the draft that it came from, and the frame to pause on.
    Opened(Box<Document>, Option<LeftBehind>, Option<u32>),
    OpenFailed(Error),
    /// The position to record on from.
    NextTurn(Box<Replay>),
    Checked(ChecksumResult),
    /// Text for the clipboard, and what to say of it.
    Copied(String, String),
}

pub struct Task {
    kind: Work,
    /// It takes about a millisecond, so keys that were typed ahead can always find it done.
    is_quick: bool,
    work: Box<dyn FnOnce(&Progress) -> TaskOutcome + Send>,
}

impl Task {
    pub fn new(kind: Work, work: impl FnOnce(&Progress) -> TaskOutcome + Send + 'static) -> Self {
        Self { kind, is_quick: false, work: Box::new(work) }
    }

    /// Marks it as quick if the replay on show is small, for work whose cost follows from that.
    pub fn sized_by(self, stage: &Stage) -> Self {
        Self { is_quick: super::stage::is_small(stage.replay()), ..self }
    }
}

/// What was on show when a task started.
#[derive(Clone, Copy)]
struct StartedFrom {
    edition: Edition,
    revision: u64,
    epoch: SeekEpoch,
}

impl StartedFrom {
    fn of(stage: &Stage) -> Self {
        Self {
            edition: stage.document().edition(),
            revision: stage.timeline().revision(),
            epoch: stage.playback.clock().epoch(),
        }
    }
}

struct Running {
    kind: Work,
    origin: StartedFrom,
    since: Instant,
    job: Option<Job<TaskOutcome>>,
}

impl Running {
    /// What to say in place of its outcome, if that could no longer be right.
    fn objection(&self, stage: &Stage) -> Option<TaskOutcome> {
        let now = StartedFrom::of(stage);
        let is_edited = now.edition != self.origin.edition;
        let plays_otherwise = is_edited || now.revision != self.origin.revision;
        let words = match self.kind {
            Work::Searching | Work::Judging
                if plays_otherwise || now.epoch != self.origin.epoch =>
            {
                return Some(TaskOutcome::Nothing);
            }
            Work::Rating if plays_otherwise => return Some(TaskOutcome::Nothing),
            Work::Editing | Work::SettingGoal | Work::Solving | Work::FindingLuck
                if plays_otherwise =>
            {
                format!("Stopped {}, since the replay has changed.", self.kind.name())
            }
            Work::Opening if is_edited && stage.open_document().is_unsaved() => {
                "It wasn't opened, since you have changed this replay meanwhile.".into()
            }
            _ => return None,
        };
        Some(TaskOutcome::Warn(words))
    }
}

#[derive(Default)]
pub struct Tasks(Vec<Running>);

impl Tasks {
    /// Starts it in place of any other of its kind. Returns its outcome, if that comes at once.
    pub fn start(&mut self, task: Task, stage: &Stage) -> Option<TaskOutcome> {
        let Task { kind, is_quick, work } = task;
        let asker: &Asker = stage.asker();
        self.stop(kind);
        if is_quick && asker.does_quick_work_itself() {
            return Some(work(&Progress::default()));
        }
        let mut job = Some(asker.workers().start(kind.pace(), work));
        if kind.is_waited_for()
            && let Some(outcome) = asker.spend(|left| Job::finish_within(&mut job, left))
        {
            return Some(outcome);
        }
        self.0.push(Running {
            kind,
            origin: StartedFrom::of(stage),
            since: stage.playback.now(),
            job,
        });
        None
    }

    pub fn stop(&mut self, kind: Work) {
        self.0.retain(|running| running.kind != kind);
    }

    pub fn is_running(&self, kind: Work) -> bool {
        self.0.iter().any(|running| running.kind == kind)
    }

    /// Each with its percentage, the latest first.
    pub fn running(&self) -> impl Iterator<Item = (Work, u64)> {
        self.0.iter().rev().filter_map(|it| Some((it.kind, it.job.as_ref()?.percent())))
    }

    /// The latest that the user may stop. A check of the file is nobody's to wait for.
    pub fn stoppable(&self) -> Option<Work> {
        self.0.iter().map(|running| running.kind).rfind(|&kind| kind != Work::Checking)
    }

    /// The task that [`Self::stoppable`] gives, once it has run for long enough to be noticed.
    pub fn long_running(&self, now: Instant) -> Option<Work> {
        const NOTICED_AFTER: Duration = Duration::from_millis(400);
        let kind = self.stoppable()?;
        let running = self.0.iter().find(|running| running.kind == kind)?;
        (now >= running.since + NOTICED_AFTER).then_some(kind)
    }

    /// The next task that has ended, or that has lost its point.
    pub fn next_outcome(&mut self, stage: &Stage) -> Option<TaskOutcome> {
        self.take_outcome(stage, |_| Duration::ZERO)
    }

    /// Waits for the edit that is being worked out, if there is one. Returns the next outcome.
    pub fn finish_editing(&mut self, stage: &Stage) -> Option<TaskOutcome> {
        let wait = |kind| if kind == Work::Editing { Duration::MAX } else { Duration::ZERO };
        self.take_outcome(stage, wait)
    }

    fn take_outcome(&mut self, stage: &Stage, wait: fn(Work) -> Duration) -> Option<TaskOutcome> {
        let (index, outcome) = self.0.iter_mut().enumerate().find_map(|(index, running)| {
            let objection = running.objection(stage);
            let finished = || Job::finish_within(&mut running.job, wait(running.kind));
            Some((index, objection.or_else(finished)?))
        })?;
        self.0.remove(index);
        Some(outcome)
    }
}

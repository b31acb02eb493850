//! What every kind of practice is made of: a scene, a try on it, and a judge.

use std::sync::Arc;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::document::{Change, Document};
use crate::file::printable;
use crate::job::{Answering, Pace, Progress, Query, Question};
use crate::puzzle::{Judge, Ruling};
use crate::replay::Replay;
use crate::scene::ColourRole;
use crate::sim::{Action, Input};
use crate::tui::keys::{Command, Hint};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::record::space_label;
use crate::tui::modes::watch::play_hint;
use crate::tui::stage::{Frames, Stage};

pub struct Trying {
    board: Board,
    judge: Arc<Judge>,
    ruling: Query<RulingOn>,
    /// The ruling of a judge who needs no time for it.
    instant_ruling: Option<Ruling>,
}

/// Where a try's inputs go.
enum Board {
    /// A scene of the mode's own, which covers the open document.
    Scratch { scene: Arc<Document>, with_try: Arc<Document> },
    /// The try on show in the open document.
    Open,
}

#[derive(Clone)]
struct RulingOn {
    judge: Arc<Judge>,
    tried: Frames,
}

impl PartialEq for RulingOn {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.judge, &other.judge) && self.tried == other.tried
    }
}

impl Question for RulingOn {
    type Answer = Option<Ruling>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        self.judge.rule(&self.tried, job.progress)
    }
}

impl Trying {
    pub fn on_scene(scene: Document, judge: Judge) -> Self {
        let scene = Arc::new(scene);
        Self::on(Board::Scratch { with_try: Arc::clone(&scene), scene }, judge)
    }

    pub fn on_open_document(judge: Judge) -> Self {
        Self::on(Board::Open, judge)
    }

    fn on(board: Board, judge: Judge) -> Self {
        Self { board, judge: Arc::new(judge), ruling: Query::default(), instant_ruling: None }
    }

    pub fn scratch(&self) -> Option<&Arc<Document>> {
        match &self.board {
            Board::Scratch { with_try, .. } => Some(with_try),
            Board::Open => None,
        }
    }

    fn document<'a>(&'a self, stage: &'a Stage) -> &'a Document {
        self.scratch().map_or(stage.open_document(), |scratch| scratch)
    }

    /// The scene, with the try so far.
    pub fn replay<'a>(&'a self, stage: &'a Stage) -> &'a Replay {
        self.document(stage).on_show()
    }

    /// Goes back to the bare scene.
    pub fn start_afresh(&mut self) {
        if let Board::Scratch { scene, with_try } = &mut self.board {
            *with_try = Arc::clone(scene);
        }
        self.ruling = Query::default();
        self.instant_ruling = None;
    }

    /// Adds an input to the try, in the place of any after its frame.
    pub fn enter(&mut self, stage: &Stage, frame: u32, action: Action) -> CommandResult {
        let at = self.document(stage).timeline().inputs_up_to(frame);
        let change = Change::Record { at, inputs: vec![Input { frame, action }] };
        match &mut self.board {
            Board::Scratch { with_try, .. } => {
                let mut changed = Document::clone(with_try);
                changed.apply(change).map_err(|error| error.summary())?;
                *with_try = Arc::new(changed);
                Ok(Step::Stay)
            }
            Board::Open => Ok(Step::edit(change, "")),
        }
    }

    /// Gives the animal its Space, on the frame that the user saw, and plays on to the verdict. With
    /// no animal to take a Space, it only plays on.
    pub fn press(&mut self, stage: &Stage) -> CommandResult {
        stage.check_caught_up()?;
        let frame = stage.frame();
        let play_on = if stage.playback.seen().playing { Step::CarryOn } else { Step::Play(frame) };
        if stage.world().space_goes_to().is_none() {
            return Ok(play_on);
        }
        Ok(self.enter(stage, frame, Action::Space)?.then(play_on))
    }

    /// Whether the screen shows the try played out.
    pub fn is_over(&self, stage: &Stage) -> bool {
        let timeline = self.document(stage).timeline();
        let world = stage.world();
        stage.timeline().revision() == timeline.revision()
            && !stage.playback.is_outdated()
            && world.is_still()
            && timeline.inputs_up_to(world.frame()) == timeline.inputs().len()
    }

    /// Has the try judged as it stands. The ruling may take a moment to come.
    pub fn ask_the_judge(&mut self, stage: &Stage) {
        let tried = Frames::of(self.document(stage).timeline());
        if let Judge::Reversal(_) = *self.judge {
            self.instant_ruling = self.judge.rule(&tried, &Progress::default());
            return;
        }
        self.ruling.ask(Some(RulingOn { judge: Arc::clone(&self.judge), tried }), stage.asker());
        self.ruling.wait(stage.asker());
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        self.instant_ruling.as_ref().or_else(|| self.ruling.get()?.as_ref())
    }
}

/// The buttons for [`Trying::press`], which `space` runs, and for pausing.
pub fn steering_hints(stage: &Stage, space: impl Into<Command>) -> Vec<Hint> {
    match (space_label(stage), stage.playback.is_playing()) {
        (Some(label), _) => vec![Hint::new(space, label).primary(), play_hint(stage)],
        (None, true) => vec![play_hint(stage)],
        (None, false) => vec![Hint::new(space, "Play    ").primary()],
    }
}

pub fn mark(is_right: bool) -> (&'static str, ColourRole) {
    if is_right { ("✓", ColourRole::Success) } else { ("✗", ColourRole::Alert) }
}

/// The line under the scene, once a try or an answer has been judged.
pub fn verdict_line(is_right: bool, words: &str) -> Line<'static> {
    let (mark, colour) = mark(is_right);
    Span::styled(format!("{mark} {}", printable(words)), colour).bold().into()
}

//! A drill under way: its round, from the question to the answer shown again.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::reel::{Clip, Playlist};
use super::ruler;
use crate::analysis::Paths;
use crate::document::Document;
use crate::drill::{Answer, DrillSchedule, Round, TimingRound, Topic};
use crate::puzzle::{Achievement, Judge, Ruling};
use crate::replay::Replay;
use crate::scene::{ColourRole, Pen};
use crate::sim::{Action, FRAMES_PER_SECOND};
use crate::tui::layers::Step;
use crate::tui::modes::practice::trying::Trying;
use crate::tui::stage::{Focus, Stage, ViewChange};

pub const GET_READY: Duration = Duration::from_millis(1200);
/// How long a frame that matters stands still.
const BEAT: Duration = Duration::from_millis(700);
/// A round is left open this long after its end, for a press that is still on its way.
const LAG_FRAMES: u32 = FRAMES_PER_SECOND;
/// How far a press's result plays before the moment is shown again.
const RESULT_FRAMES: u32 = 35;
/// The timeline has this many frames before the answer, whatever the round's own length.
const TIMELINE_FRAMES: u32 = 300;
const SLOWEST: i32 = -2;

/// What the player did about a round.
#[derive(Clone, Copy)]
pub enum PlayersMove {
    /// Space was pressed on that frame, if at all.
    Pressed(Option<u32>),
    Chose(Answer),
}

pub struct DrillRun {
    pub schedule: DrillSchedule,
    pub topic: Topic,
    pub round: Round,
    pub reply: Option<PlayersMove>,
    /// The round has been scored before.
    pub is_retry: bool,
    /// The speed, as a power of two.
    pub speed: i32,
    /// When a timing round's animal is let go.
    pub starts: Instant,
    scene: Arc<Document>,
    /// A timing round's try. A question has none.
    trying: Option<Trying>,
    reel: Playlist,
    /// The animal's way through the window, or on from the deciding frame, once it is answered.
    path: Paths,
}

impl DrillRun {
    pub fn new(schedule: DrillSchedule, stage: &Stage) -> Self {
        let round = schedule.round();
        let scene = Document::of(round.replay().clone());
        let trying = match &round {
            Round::Timing(attempt) => {
                Some(Trying::on_scene(scene.clone(), Judge::Reversal(attempt.clone().into())))
            }
            Round::Predict(_) => None,
        };
        Self {
            topic: schedule.topic(),
            scene: scene.into(),
            trying,
            round,
            schedule,
            reply: None,
            is_retry: false,
            speed: 0,
            starts: stage.playback.now(),
            reel: Playlist::default(),
            path: Paths::default(),
        }
    }

    pub fn next_round(&mut self, stage: &Stage) -> Step {
        *self = Self { speed: self.speed, ..Self::new(self.schedule.clone(), stage) };
        self.ask(stage)
    }

    fn forget_reply(&mut self) {
        self.is_retry |= self.reply.take().is_some();
        if let Some(trying) = &mut self.trying {
            trying.start_afresh();
        }
    }

    /// Goes back to the start of the round, and waits there.
    pub fn try_again(&mut self) -> Step {
        self.forget_reply();
        self.reel = Playlist::default();
        Step::All(vec![Step::View(ViewChange::Reset), Step::Speed(0), self.reel.start()])
    }

    /// Puts the round from its start.
    pub fn ask(&mut self, stage: &Stage) -> Step {
        self.forget_reply();
        self.starts = stage.playback.now() + GET_READY;
        self.reel = match &self.round {
            Round::Timing(attempt) => {
                let frames = 0..=attempt.last_frame + LAG_FRAMES;
                Playlist::new([Clip { frames, speed: self.speed, hold: GET_READY }], 0)
            }
            Round::Predict(_) => Playlist::default(),
        };
        Step::All(vec![Step::View(ViewChange::Reset), Step::Speed(0), self.reel.start()])
    }

    /// Whether it is a timing round that waits for Space: the first, or one after Try again, the help
    /// or the menu.
    pub fn awaits_start(&self) -> bool {
        matches!(self.round, Round::Timing(_))
            && self.reply.is_none()
            && self.reel.clips_left() == 0
    }

    pub fn is_right(&self) -> Option<bool> {
        Some(match (&self.round, self.reply?) {
            (Round::Predict(question), PlayersMove::Chose(answer)) => answer == question.answer,
            _ => self.ruling()?.is_solved,
        })
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        self.trying.as_ref()?.ruling()
    }

    pub fn document(&self) -> &Arc<Document> {
        self.trying.as_ref().and_then(Trying::scratch).unwrap_or(&self.scene)
    }

    pub fn answer(&mut self, stage: &Stage, reply: PlayersMove) -> Step {
        self.reply = Some(reply);
        let pressed = self.pressed();
        if let Some(trying) = &mut self.trying {
            if let Some(frame) = pressed {
                // A round's scene has room for any Space, and takes it at once.
                let _ = trying.enter(stage, frame, Action::Space);
            }
            trying.ask_the_judge(stage);
        }
        let noted = self.score(self.is_right() == Some(true));
        let (first, last) = match &self.round {
            Round::Timing(attempt) => attempt.window.clone().into_inner(),
            Round::Predict(question) => (question.frame, question.last_frame),
        };
        self.path = Paths::between(self.scene.timeline(), first, last).0;
        // The clock is ahead of the frame that was seen, and going back would be a stutter.
        let now_at = stage.playback.clock().frame();
        let result = self.pressed().map(|frame| Clip {
            frames: now_at..=now_at.max(frame + RESULT_FRAMES),
            speed: self.speed,
            hold: Duration::ZERO,
        });
        self.show(result).then(noted)
    }

    pub fn score(&mut self, is_right: bool) -> Step {
        if self.is_retry {
            return Step::Stay;
        }
        self.schedule.record(is_right);
        Step::Note(Achievement::Round { topic: self.topic.key(), is_right })
    }

    /// Plays the answer, after `first`.
    pub fn show(&mut self, first: Option<Clip>) -> Step {
        let rest = self.deciding_frame();
        let speed = self.speed - 1;
        let clips: Vec<_> = match &self.round {
            Round::Timing(attempt) => {
                let frames = attempt.moment(self.pressed());
                let moment = Clip { frames, speed: SLOWEST.min(speed), hold: BEAT / 2 };
                first.into_iter().chain([moment]).collect()
            }
            Round::Predict(question) => vec![
                Clip { frames: 0..=rest, speed, hold: Duration::ZERO },
                Clip { frames: rest..=question.last_frame, speed, hold: BEAT },
            ],
        };
        self.reel = Playlist::new(clips, rest);
        match self.round {
            Round::Timing(_) => self.reel.start(),
            Round::Predict(_) => Step::View(ViewChange::ShowWhy(true)).then(self.reel.start()),
        }
    }

    /// Goes to half speed, then a quarter, and then full speed again.
    pub fn slow_down(&mut self, stage: &Stage) -> Step {
        self.speed = if self.speed == SLOWEST { 0 } else { self.speed - 1 };
        match (self.reply, &self.round) {
            (Some(_), _) => self.show(None),
            (None, Round::Timing(_)) if stage.playback.clock().frame() == 0 => self.ask(stage),
            (None, _) => Step::Speed(self.speed),
        }
    }

    pub fn update(&mut self, stage: &Stage) -> Step {
        match self.reel.update(stage) {
            Some(_) if self.reply.is_none() => self.answer(stage, PlayersMove::Pressed(None)),
            step => step.unwrap_or(Step::Stay),
        }
    }

    pub fn pressed(&self) -> Option<u32> {
        if let Some(PlayersMove::Pressed(frame)) = self.reply { frame } else { None }
    }

    pub fn deciding_frame(&self) -> u32 {
        match &self.round {
            Round::Timing(TimingRound { window, .. }) => self.pressed().unwrap_or(*window.start()),
            Round::Predict(question) => question.frame,
        }
    }

    /// The round, with the answer in its captions.
    pub fn replay(&self) -> Replay {
        match &self.round {
            Round::Timing(attempt) => attempt.played(self.pressed()),
            Round::Predict(question) => question.explained(),
        }
    }

    pub fn draw(&self, stage: &Stage, pen: &mut Pen) {
        let colour = match (&self.round, self.reply) {
            (Round::Predict(question), None) => return ruler::draw(question, pen),
            // A line along the ground would only hide what it walked past.
            (Round::Predict(question), _) if question.answer == Answer::WalkOn => return,
            (Round::Predict(_), Some(_)) if !stage.playback.is_playing() => ColourRole::Ghost,
            (Round::Timing(_), Some(_)) if self.reel.clips_left() < 2 => ColourRole::Alert,
            _ => return,
        };
        for path in &self.path.list {
            pen.path(&path.points, colour);
        }
    }

    pub fn focus(&self, stage: &Stage) -> Focus {
        let frames = match (&self.round, self.reply) {
            (Round::Timing(attempt), Some(_)) if self.reel.clips_left() < 2 => {
                attempt.moment(self.pressed())
            }
            (Round::Predict(question), Some(_)) => 0..=question.last_frame,
            _ => 0..=TIMELINE_FRAMES,
        };
        // Someone who has played on past them gets the whole timeline.
        let is_among_them = frames.contains(&stage.playback.clock().frame());
        let frames = is_among_them.then(|| frames.into_inner());
        Focus { area: Some(self.round.area()), frames, ..Focus::default() }
    }
}

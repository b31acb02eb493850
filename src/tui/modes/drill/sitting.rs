//! A drill under way: its round, from the question to the answer shown again.

use std::time::{Duration, Instant};

use super::reel::{Clip, Reel};
use super::ruler;
use crate::analysis::Paths;
use crate::document::Document;
use crate::drill::{Answer, Attempt, Round, Session, Topic};
use crate::replay::Replay;
use crate::scene::{ColourRole, Pen};
use crate::sim::FRAMES_PER_SECOND;
use crate::tui::player::{Focus, Player};

pub const GET_READY: Duration = Duration::from_millis(1200);
/// How long a frame that matters stands still.
const BEAT: Duration = Duration::from_millis(700);
/// A round is left open this long after its end, for a press that is still on its way.
const LAG_FRAMES: u32 = FRAMES_PER_SECOND;
/// How far a press's result plays before the moment is shown again.
const RESULT_FRAMES: u32 = 35;
/// On the timeline before the answer, whatever the round's own length.
const TIMELINE_FRAMES: u32 = 300;
const SLOWEST: i32 = -2;

/// What the player did about a round.
#[derive(Clone, Copy)]
pub enum Reply {
    /// On the frame that was seen, if at all.
    Pressed(Option<u32>),
    Chose(Answer),
}

pub struct Sitting {
    pub session: Session,
    pub topic: Topic,
    pub round: Round,
    pub reply: Option<Reply>,
    /// The round has been scored before.
    pub is_retry: bool,
    /// As a power of two.
    pub speed: i32,
    /// When a timing round's animal is let go.
    pub starts: Instant,
    reel: Reel,
    /// Once answered: the animal's way through the window, or on from the deciding frame.
    path: Paths,
}

impl Sitting {
    pub fn new(session: Session, player: &mut Player) -> Self {
        let mut sitting = Self {
            topic: session.topic(),
            round: session.round(),
            session,
            reply: None,
            is_retry: false,
            speed: 0,
            starts: player.now,
            reel: Reel::default(),
            path: Paths::default(),
        };
        sitting.ask(player);
        sitting
    }

    pub fn next_round(&mut self, player: &mut Player) {
        (self.topic, self.round) = (self.session.topic(), self.session.round());
        (self.reply, self.is_retry) = (None, false);
        self.ask(player);
    }

    /// From its start.
    pub fn ask(&mut self, player: &mut Player) {
        self.is_retry |= self.reply.take().is_some();
        player.settings.hides_future = true;
        player.replace_document(Document::of(self.round.replay().clone()));
        self.starts = player.now + GET_READY;
        self.reel = match &self.round {
            Round::Timing(attempt) => {
                let frames = 0..=attempt.last_frame + LAG_FRAMES;
                Reel::play(player, [Clip { frames, speed: self.speed, hold: GET_READY }], 0)
            }
            Round::Predict(_) => Reel::default(),
        };
    }

    /// A timing round that the help or the command line has stopped.
    pub fn is_interrupted(&self) -> bool {
        matches!(self.round, Round::Timing(_))
            && self.reply.is_none()
            && self.reel.clips_left() == 0
    }

    pub fn is_right(&self) -> Option<bool> {
        Some(match (&self.round, self.reply?) {
            (Round::Timing(attempt), Reply::Pressed(frame)) => attempt.judge(frame).is_hit(),
            (Round::Predict(question), Reply::Chose(answer)) => answer == question.answer,
            _ => false,
        })
    }

    pub fn answer(&mut self, player: &mut Player, reply: Reply) {
        self.reply = Some(reply);
        self.score(self.is_right() == Some(true));
        player.settings.hides_future = false;
        let (first, last) = match &self.round {
            Round::Timing(attempt) => attempt.window.clone().into_inner(),
            Round::Predict(question) => (question.frame, question.last_frame),
        };
        // The document is still the round without its Space.
        self.path = Paths::between(player.timeline(), first, last).0;
        // The clock is ahead of the frame that was seen, and going back would be a stutter.
        let now_at = player.playback.frame();
        let scene = std::mem::take(&mut player.scene);
        player.replace_document(Document::of(self.replay().0));
        player.scene.follower = scene.follower;
        let result = match reply {
            Reply::Pressed(Some(frame)) => Some(Clip {
                frames: now_at..=now_at.max(frame + RESULT_FRAMES),
                speed: self.speed,
                hold: Duration::ZERO,
            }),
            _ => None,
        };
        self.show(player, result);
    }

    pub fn score(&mut self, right: bool) {
        if !self.is_retry {
            self.session.record(right);
        }
    }

    /// Plays the answer, after `first`.
    pub fn show(&mut self, player: &mut Player, first: Option<Clip>) {
        let rest = self.deciding_frame();
        let clips = match &self.round {
            Round::Timing(attempt) => {
                let (frames, speed) = (attempt.moment(self.pressed()), SLOWEST.min(self.speed - 1));
                first.into_iter().chain([Clip { frames, speed, hold: BEAT / 2 }]).collect()
            }
            Round::Predict(question) => {
                player.scene.show_why(true);
                let speed = self.speed - 1;
                vec![
                    Clip { frames: 0..=rest, speed, hold: Duration::ZERO },
                    Clip { frames: rest..=question.last_frame, speed, hold: BEAT },
                ]
            }
        };
        self.reel = Reel::play(player, clips, rest);
    }

    /// Half, a quarter, and then full speed again.
    pub fn slow_down(&mut self, player: &mut Player) {
        self.speed = if self.speed == SLOWEST { 0 } else { self.speed - 1 };
        match (self.reply, &self.round) {
            (Some(_), _) => self.show(player, None),
            (None, Round::Timing(_)) if player.playback.frame() == 0 => self.ask(player),
            (None, _) => player.playback.set_speed(self.speed, player.now),
        }
    }

    pub fn update(&mut self, player: &mut Player) {
        if self.reel.update(player) && self.reply.is_none() {
            self.answer(player, Reply::Pressed(None));
        }
        // The countdown moves while the clock stands still.
        player.needs_drawing |= self.reply.is_none() && player.playback.is_playing();
    }

    pub fn pressed(&self) -> Option<u32> {
        if let Some(Reply::Pressed(frame)) = self.reply { frame } else { None }
    }

    fn deciding_frame(&self) -> u32 {
        match &self.round {
            Round::Timing(Attempt { window, .. }) => self.pressed().unwrap_or(*window.start()),
            Round::Predict(question) => question.frame,
        }
    }

    /// With the answer in its captions, and the frame to see first.
    pub fn replay(&self) -> (Replay, u32) {
        let replay = match &self.round {
            Round::Timing(attempt) => attempt.played(self.pressed()),
            Round::Predict(question) => question.explained(),
        };
        (replay, self.deciding_frame())
    }

    pub fn draw(&self, player: &Player, pen: &mut Pen) {
        let colour = match (&self.round, self.reply) {
            (Round::Predict(question), None) => return ruler::draw(question, pen),
            // A line along the ground would only hide what it walked past.
            (Round::Predict(question), _) if question.answer == Answer::WalkOn => return,
            (Round::Predict(_), Some(_)) if !player.playback.is_playing() => ColourRole::Ghost,
            (Round::Timing(_), Some(_)) if self.reel.clips_left() < 2 => ColourRole::Alert,
            _ => return,
        };
        self.path.list.iter().for_each(|path| pen.path(&path.points, colour));
    }

    pub fn focus(&self, player: &Player) -> Focus {
        let frames = match (&self.round, self.reply) {
            (Round::Timing(attempt), Some(_)) if self.reel.clips_left() < 2 => {
                attempt.moment(self.pressed())
            }
            (Round::Predict(question), Some(_)) => 0..=question.last_frame,
            _ => 0..=TIMELINE_FRAMES,
        };
        Focus {
            area: Some(self.round.area()),
            // Someone who has played on past them gets the whole timeline.
            frames: frames.contains(&player.playback.frame()).then(|| frames.into_inner()),
            ..Focus::default()
        }
    }
}

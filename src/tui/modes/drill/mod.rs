//! The drills: one small question, an answer at once, and the next on one key. Each round is a
//! document of its own, in the place of the one that was open.

mod panel;
mod reel;
mod ruler;
mod sitting;
mod summary;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};

use super::{Mode, Next, Pointer};
use crate::document::Document;
use crate::drill::{self, Round, Session};
use crate::replay::{Origin, Source, TOUR, Verdict, random_seed};
use crate::scene::{ColourRole, Pen};
use crate::sim::{Rect, Rules};
use crate::tui::keys::{Action, Always, Context, Drill, Hint, Look, Play, argument};
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Focus, Player};
use crate::tui::widgets::layout::Panel;
use panel::Button;
use reel::{Clip, Reel};
use sitting::{Reply, Sitting};
use summary::Summary;

/// Longer than a keyboard waits before it repeats a key, and no longer than a round takes to open
/// its window: so a press that came before the start never spoils a good one.
const REPEAT_DELAY: Duration = Duration::from_millis(900);

#[derive(Default)]
pub struct Drilling {
    before: Option<Before>,
    rules: Rules,
    /// `None` while the drill is being chosen.
    sitting: Option<Sitting>,
    /// What plays meanwhile.
    sample: Option<(Reel, Rect)>,
    buttons: Vec<Button>,
}

/// What is put back on leaving.
struct Before {
    document: Document,
    frame: u32,
    hid_future: bool,
    verdict: Option<Verdict>,
}

impl Before {
    fn put_back(self, player: &mut Player) {
        let Self { mut document, frame, verdict, .. } = self;
        // A visitor is never asked. Anyone else who came with unsaved work chose to discard it.
        let may_write = player.access().may_write();
        while may_write && document.is_unsaved() && document.undo().is_some() {}
        if may_write && document.is_unsaved() {
            let tour = Source::Replay(Origin::Bundled(TOUR));
            return player.open(document.provenance.source().cloned().unwrap_or(tour));
        }
        player.replace_document(document);
        player.verdict = verdict;
        player.go(frame, false);
    }
}

impl Drilling {
    fn start(&mut self, player: &mut Player, drill: drill::Drill) {
        let seed = player.settings.drill_seed.take().unwrap_or_else(random_seed);
        self.sitting = Some(Sitting::new(Session::new(drill, seed, self.rules), player));
    }

    fn offer_both(&mut self, player: &mut Player) {
        self.sitting = None;
        player.settings.hides_future = false;
        let Round::Timing(attempt) = Session::new(drill::Drill::Timing, 1, self.rules).round()
        else {
            return;
        };
        let mut replay = attempt.played(Some(*attempt.window.start()));
        replay.title = "Practice".into();
        player.replace_document(Document::of(replay));
        let (frames, hold) = (0..=attempt.last_frame, Duration::ZERO);
        let reel =
            Reel::play(player, [Clip { frames, speed: 0, hold }], attempt.window.start() + 1);
        self.sample = Some((reel, attempt.area));
    }

    fn choose(&mut self, player: &mut Player, own: Drill, argument: Option<&str>) -> Done<Next> {
        match own {
            Drill::Leave => return Ok(Next::Back),
            Drill::Answer => self.start(player, numbered(&drill::Drill::ALL, argument)?),
            _ => return Err("Choose a drill first, by its number.".into()),
        }
        Next::STAY
    }
}

/// Counting from 1.
fn numbered<T: Copy>(choices: &[T], argument: Option<&str>) -> Done<T> {
    let index = argument::number::<usize>(argument).ok().and_then(|number| number.checked_sub(1));
    let choice = index.and_then(|index| choices.get(index).copied());
    choice.ok_or_else(|| format!("Give a number from 1 to {}.", choices.len()))
}

fn play(
    sitting: &mut Sitting,
    player: &mut Player,
    own: Drill,
    number: Option<&str>,
) -> Done<Next> {
    let is_held = player.since_same_key.is_some_and(|since| since < REPEAT_DELAY);
    match (own, &sitting.round, sitting.reply) {
        (Drill::Leave, ..) => return Ok(Next::Back),
        (Drill::Slow, ..) => sitting.slow_down(player),
        (Drill::Open, ..) => open_round(sitting, player),

        (Drill::Space, Round::Timing(_), None) if is_held && player.seen.frame > 0 => {
            player.say(format!("A held {} doesn't count: let go, and press it once.", Drill::Space))
        }
        (Drill::Space | Drill::Answer, ..) if is_held => {}
        (Drill::Space | Drill::Next, _, Some(_)) => sitting.next_round(player),
        (Drill::Again, _, Some(_)) => sitting.show(player, None),
        (Drill::Answer, _, Some(_)) => {
            return Err(format!("This round is over; {} starts the next.", Drill::Space));
        }
        (Drill::Retry, ..) => sitting.ask(player),

        (Drill::Space | Drill::Next, ..) if sitting.is_interrupted() => sitting.ask(player),
        (Drill::Space, Round::Timing(_), None) if player.seen.frame == 0 => {}
        (Drill::Space, Round::Timing(attempt), None) => {
            let frame = Some(player.seen.frame).filter(|&frame| frame <= attempt.last_frame);
            sitting.answer(player, Reply::Pressed(frame));
        }
        (_, Round::Timing(_), None) => {
            return Err(format!("Press {} when it would reverse the animal.", Drill::Space));
        }
        (Drill::Answer, Round::Predict(question), None) => {
            let answer = numbered(question.choices, number)?;
            sitting.answer(player, Reply::Chose(answer));
        }
        (_, Round::Predict(question), None) => {
            return Err(format!("Answer first, with 1 to {}.", question.choices.len()));
        }
    }
    Next::STAY
}

/// The session waits, to be taken up again.
fn open_round(sitting: &mut Sitting, player: &mut Player) {
    let gives_up = sitting.reply.is_none() && !sitting.is_retry;
    if gives_up {
        sitting.score(false);
    }
    let (replay, frame) = sitting.replay();
    player.open_document(Document::of(replay), frame);
    player.scene.show_why(matches!(sitting.round, Round::Predict(_)));
    player.settings.drill = Some(sitting.session.clone());
    let missed = if gives_up { ", and counts as a miss" } else { "" };
    player.say(format!(
        "The round is a replay now{missed}. {} goes on with the drill.",
        Drill::Leave
    ));
}

impl Mode for Drilling {
    fn name(&self) -> &'static str {
        "drill"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        let is_answered = self.sitting.as_ref().is_some_and(|sitting| sitting.reply.is_some());
        let contexts =
            [Context::Drill, Context::Play, Context::Look, Context::Files, Context::Always];
        contexts.into_iter().filter(|&it| is_answered || it != Context::Play).collect()
    }

    fn enter(&mut self, player: &mut Player, _: Action, kind: Option<&str>) -> Done<()> {
        let names = drill::Drill::ALL.map(|drill| (drill.name(), drill));
        let drill = kind.map(|_| argument::choice(kind, &names)).transpose()?;
        if self.before.is_none() {
            self.rules = player.settings.drill_rules.unwrap_or(player.replay().rules);
            self.before = Some(Before {
                document: player.document.clone(),
                frame: player.pause_on_seen_frame(),
                hid_future: player.settings.hides_future,
                verdict: player.verdict,
            });
        }
        (player.library.plays_through, player.notice) = (false, None);
        let waiting = player.settings.drill.take();
        match (waiting.filter(|it| drill.is_none_or(|drill| drill == it.drill)), drill) {
            (Some(session), _) => self.sitting = Some(Sitting::new(session, player)),
            (None, Some(drill)) => self.start(player, drill),
            (None, None) => self.offer_both(player),
        }
        Ok(())
    }

    fn leave(&mut self, player: &mut Player) {
        self.abandon(player);
        // A visitor who has gone back to the host is about to get the host's document.
        if let Some(before) = self.before.take().filter(|_| !player.sharing.is_following()) {
            before.put_back(player);
        }
    }

    fn abandon(&mut self, player: &mut Player) {
        player.settings.hides_future = self.before.as_ref().is_some_and(|it| it.hid_future);
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        if let Action::Always(Always::Save | Always::SaveAs) = action {
            return Err(format!(
                "{} opens this round as a replay, which can be saved.",
                Drill::Open
            ));
        }
        match (action, &mut self.sitting) {
            (
                Action::Drill(Drill::Leave) | Action::Always(Always::Quit | Always::Open),
                Some(it),
            ) if argument.is_none() && it.session.total().1 > 0 => {
                player.pause_on_seen_frame();
                Ok(Next::Step(Step::push(Summary::of(it.session.clone()))))
            }
            (Action::Look(Look::Why | Look::Fan | Look::Hide), Some(it)) if it.reply.is_none() => {
                Err("That would give the answer away.".into())
            }
            (Action::Drill(own), Some(sitting)) => play(sitting, player, own, argument),
            (Action::Drill(own), None) => self.choose(player, own, argument),
            _ => Next::PASS,
        }
    }

    fn point(&mut self, _: &mut Player, pointer: Pointer) -> Done<Next> {
        let Pointer::PanelClick(at) = pointer else {
            return Next::PASS;
        };
        let clicked = self.buttons.iter().find(|button| button.area.contains(at));
        Ok(Next::Step(clicked.map_or(Step::Stay, Button::step)))
    }

    fn update(&mut self, player: &mut Player) -> bool {
        match (&mut self.sitting, &mut self.sample) {
            (Some(sitting), _) => sitting.update(player),
            (None, Some((reel, _))) => _ = reel.update(player),
            (None, None) => {}
        }
        false
    }

    fn focus(&self, player: &Player) -> Focus {
        match &self.sitting {
            Some(sitting) => sitting.focus(player),
            None => Focus { area: self.sample.as_ref().map(|(_, area)| *area), ..Focus::default() },
        }
    }

    fn hints(&self, _: &Player) -> Vec<Hint> {
        let hint = |action: Drill, words| (action.into(), 1, words);
        let (leave, slow) = (hint(Drill::Leave, "leave"), hint(Drill::Slow, "slower"));
        let Some(sitting) = &self.sitting else {
            return vec![(Drill::Answer.into(), drill::Drill::ALL.len(), "choose"), leave];
        };
        let (next, again) = (hint(Drill::Space, "next"), hint(Drill::Again, "again"));
        let (open, step) = (hint(Drill::Open, "open"), (Play::Step.into(), 2, "frame"));
        match (&sitting.round, sitting.reply) {
            _ if sitting.is_interrupted() => vec![hint(Drill::Space, "start again"), leave],
            (Round::Timing(_), None) => vec![hint(Drill::Space, "reverse it"), slow, leave],
            (Round::Predict(question), None) => vec![
                (Drill::Answer.into(), question.choices.len(), "answer"),
                (Look::Zoom.into(), 2, "zoom"),
                leave,
                (Look::Pan.into(), 4, "pan"),
            ],
            (Round::Timing(_), Some(_)) => {
                vec![next, hint(Drill::Retry, "retry"), slow, open, leave, again, step]
            }
            (Round::Predict(_), Some(_)) => vec![next, again, step, open, leave, slow],
        }
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("DRILL", ColourRole::Ghost)
    }

    fn status(&self, player: &Player) -> Option<Line<'static>> {
        Some(panel::status(self.sitting.as_ref(), player))
    }

    fn panel(&self, _: &Player) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, _: &Player, area: Area, buffer: &mut Buffer) {
        self.buttons = panel::draw(self.sitting.as_ref(), area, buffer);
    }

    fn draw_tools(&self, player: &Player, pen: &mut Pen) {
        self.sitting.iter().for_each(|sitting| sitting.draw(player, pen));
    }
}

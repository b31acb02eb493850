//! The drills: one small question, an answer at once, and the next on one key. Each round is a
//! scratch document, so the one that is open stays as it is.

mod panel;
mod reel;
mod ruler;
mod run;
mod summary;

use std::sync::Arc;
use std::time::Duration;

use ratatui::text::{Line, Span};

use super::REPEAT_DELAY;
use crate::document::Document;
use crate::drill::{self, DrillSchedule, Round};
use crate::replay::random_seed;
use crate::scene::{ColourRole, Pen};
use crate::sim::{Rect, Rules};
use crate::tui::keys::argument::Zooming;
use crate::tui::keys::{Always, Command, Context, Drill, Hint, Look};
use crate::tui::layers::{CommandResult, Next, SharedRecord, Step};
use crate::tui::modes::record::space_label;
use crate::tui::modes::watch::step_hint;
use crate::tui::modes::{Mode, badge};
use crate::tui::stage::{Focus, Plays, Stage, ViewChange};
use crate::tui::widgets::layout::{CloseUp, Panel};
use crate::tui::widgets::page::Page;
use reel::{Clip, Playlist};
use run::{DrillRun, PlayersMove};
pub use summary::DrillSummary;

#[derive(Default)]
pub struct Drills {
    record: SharedRecord,
    rules: Option<Rules>,
    /// There is none while the drill is being chosen.
    run: Option<DrillRun>,
    sample: Option<Demo>,
    /// A round has been opened as a replay, and the drill goes on with the next.
    is_waiting: bool,
    /// What brings back the screen that the user came from, if that isn't the mode underneath.
    way_out: Option<Command>,
}

/// What plays while the drill is being chosen.
struct Demo {
    document: Arc<Document>,
    reel: Playlist,
    area: Rect,
}

impl Drills {
    fn rules(&mut self, stage: &Stage) -> Rules {
        let usual = stage.settings.drill_rules.unwrap_or(stage.open_document().on_show().rules);
        *self.rules.get_or_insert(usual.upgraded())
    }

    fn start(&mut self, stage: &Stage, drill: drill::Drill) -> Step {
        let seed = stage.settings.drill_seed.unwrap_or_else(random_seed);
        let mut schedule = DrillSchedule::new(drill, seed, self.rules(stage));
        // A seed promises the same rounds, whatever has gone before.
        if stage.settings.drill_seed.is_none() {
            schedule.start_with(|topic| self.record.borrow().was_missed(topic.key()));
        }
        // The first round waits, so that there is time to read its rule.
        self.run.insert(DrillRun::new(schedule, stage)).try_again()
    }

    fn offer_both(&mut self, stage: &Stage) -> Step {
        let schedule = DrillSchedule::new(drill::Drill::Timing, 1, self.rules(stage));
        let Round::Timing(attempt) = schedule.round() else {
            return Step::Stay;
        };
        let mut replay = attempt.played(Some(*attempt.window.start()));
        replay.title = "Practice".into();
        let clip = Clip { frames: 0..=attempt.last_frame, speed: 0, hold: Duration::ZERO };
        let reel = Playlist::new([clip], attempt.window.start() + 1);
        let start = reel.start();
        self.run = None;
        self.sample =
            Some(Demo { document: Document::of(replay).into(), reel, area: attempt.area });
        Step::View(ViewChange::Reset).then(start)
    }
}

/// Counts from 1.
fn numbered<T: Copy>(choices: &[T], number: usize) -> CommandResult<T> {
    let choice = number.checked_sub(1).and_then(|index| choices.get(index).copied());
    choice.ok_or_else(|| format!("Give a number from 1 to {}.", choices.len()))
}

fn is_held(stage: &Stage) -> bool {
    stage.playback.since_press.is_under(REPEAT_DELAY)
}

/// The refusal of anything but an answer, while the round waits for one.
fn what_is_asked(run: &DrillRun) -> String {
    match &run.round {
        Round::Timing(_) => format!("Press {} when it would reverse the animal.", Drill::Space),
        Round::Predict(question) => format!("Answer first, with 1 to {}.", question.choices.len()),
    }
}

/// The handlers of its commands.
impl Drills {
    pub fn open(
        &mut self,
        stage: &Stage,
        record: SharedRecord,
        wanted: Option<drill::Drill>,
        way_out: Option<Command>,
    ) -> CommandResult {
        self.record = record;
        self.way_out = self.way_out.take().or(way_out);
        let was_waiting = std::mem::take(&mut self.is_waiting);
        let goes_on = |run: &&mut DrillRun| {
            was_waiting && wanted.is_none_or(|drill| drill == run.schedule.drill)
        };
        if let Some(run) = self.run.as_mut().filter(goes_on) {
            let noted = if run.reply.is_none() { run.score(false) } else { Step::Stay };
            return Ok(run.next_round(stage).then(noted));
        }
        Ok(match wanted {
            Some(drill) => self.start(stage, drill),
            None => self.offer_both(stage),
        })
    }

    pub fn under_way(&mut self) -> CommandResult<&mut DrillRun> {
        Ok(self.run.as_mut().ok_or("Choose a drill first, by its number.")?)
    }

    pub fn press_space(&mut self, stage: &Stage) -> CommandResult {
        let run = self.under_way()?;
        let is_timing = matches!(run.round, Round::Timing(_)) && run.reply.is_none();
        if is_held(stage) {
            let said = format!("A held {} doesn't count: let go, and press it once.", Drill::Space);
            return Ok(if is_timing && stage.frame() > 0 { Step::Say(said) } else { Step::Stay });
        }
        match &run.round {
            Round::Timing(attempt) if is_timing && !run.awaits_start() => {
                let frame = Some(stage.frame()).filter(|&frame| frame <= attempt.last_frame);
                Ok(if frame == Some(0) {
                    Step::Stay
                } else {
                    run.answer(stage, PlayersMove::Pressed(frame))
                })
            }
            _ => self.next_round(stage),
        }
    }

    /// Gives the answer with that number, or chooses that drill.
    pub fn answer(&mut self, stage: &Stage, number: usize) -> CommandResult {
        let Some(run) = &mut self.run else {
            return Ok(self.start(stage, numbered(&drill::Drill::ALL, number)?));
        };
        match &run.round {
            _ if is_held(stage) => Ok(Step::Stay),
            _ if run.reply.is_some() => {
                Err(format!("This round is over; {} starts the next.", Drill::Space))
            }
            Round::Timing(_) => Err(what_is_asked(run)),
            Round::Predict(question) => {
                let answer = numbered(question.choices, number)?;
                Ok(run.answer(stage, PlayersMove::Chose(answer)))
            }
        }
    }

    /// A round that waits to start does that instead.
    pub fn next_round(&mut self, stage: &Stage) -> CommandResult {
        let run = self.under_way()?;
        match run.reply {
            Some(_) => Ok(run.next_round(stage)),
            None if run.awaits_start() => Ok(run.ask(stage)),
            None => Err(what_is_asked(run)),
        }
    }

    pub fn show_again(&mut self, _: &Stage) -> CommandResult {
        let run = self.under_way()?;
        if run.reply.is_none() {
            return Err(what_is_asked(run));
        }
        Ok(run.show(None))
    }

    pub fn open_round(&mut self, _: &Stage) -> CommandResult {
        let run = self.under_way()?;
        let gives_up = run.reply.is_none() && !run.is_retry;
        let missed = if gives_up { ", and counts as a miss" } else { "" };
        let said =
            format!("The round is a replay now{missed}. {} goes on with the drill.", Drill::Leave);
        let visit = Next::Visit(Document::of(run.replay()).into(), run.deciding_frame());
        Ok(Step::leave_for(visit).then(Step::Say(said)))
    }

    pub fn leave(&mut self, _: &Stage) -> CommandResult {
        Ok(self.farewell().unwrap_or_else(|| self.way_out()))
    }

    fn way_out(&self) -> Step {
        Step::Back.then(self.way_out.clone().map_or(Step::Stay, Step::Run))
    }
}

impl Mode for Drills {
    fn name(&self) -> &'static str {
        "drill"
    }

    fn badge(&self) -> Option<Span<'static>> {
        badge("DRILL", ColourRole::Ghost)
    }

    fn objection(&self, command: &Command) -> Option<String> {
        let is_asking = self.run.as_ref().is_some_and(|run| run.reply.is_none());
        match command {
            Command::Always(Always::Save | Always::SaveAs(_)) => {
                Some(format!("{} opens this round as a replay, which can be saved.", Drill::Open))
            }
            Command::Look(Look::Why | Look::Hide) if is_asking => {
                Some("That would give the answer away.".into())
            }
            _ => None,
        }
    }

    fn farewell(&self) -> Option<Step> {
        let run = self.run.as_ref().filter(|run| run.schedule.total().1 > 0)?;
        Some(Step::open(DrillSummary::new(run.schedule.clone(), self.way_out())))
    }

    /// The countdown moves while the clock stands still.
    fn is_moving(&self, stage: &Stage) -> bool {
        stage.playback.is_playing() && stage.playback.clock().frame() == 0
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        let is_answered = self.run.as_ref().is_some_and(|run| run.reply.is_some());
        let contexts =
            [Context::Drill, Context::Play, Context::Look, Context::Files, Context::Always];
        contexts.into_iter().filter(|&it| is_answered || it != Context::Play).collect()
    }

    fn wait_for_return(&mut self) -> Option<Command> {
        self.is_waiting = true;
        Some(Always::Drill(None).into())
    }

    fn update(&mut self, stage: &Stage) -> Step {
        match (&mut self.run, &mut self.sample) {
            (Some(run), _) => run.update(stage),
            (None, Some(sample)) => sample.reel.update(stage).unwrap_or(Step::Stay),
            (None, None) => Step::Stay,
        }
    }

    fn plays(&self, _: &Stage) -> Plays {
        let round = self.run.as_ref().map(DrillRun::document);
        Plays {
            scratch: round.or(self.sample.as_ref().map(|sample| &sample.document)).cloned(),
            hides_future: self.run.as_ref().is_some_and(|run| run.reply.is_none()),
            ..Plays::default()
        }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        match &self.run {
            Some(run) => run.focus(stage),
            None => Focus { area: self.sample.as_ref().map(|it| it.area), ..Focus::default() },
        }
    }

    fn close_up(&self) -> CloseUp {
        if self.run.is_some() { CloseUp::AfterWords } else { CloseUp::Hidden }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let leave = Hint::new(Drill::Leave, "Leave");
        let slow = Hint::new(Drill::Slow, "Slower");
        let Some(run) = &self.run else {
            return vec![leave];
        };
        let space = |label| Hint::new(Drill::Space, label).primary();
        let again = Hint::new(Drill::Again, "Show again");
        let open = Hint::new(Drill::Open, "As a replay");
        match (&run.round, run.reply) {
            _ if run.awaits_start() => vec![space("Start"), leave],
            (Round::Timing(_), None) if stage.frame() == 0 => {
                vec![Hint::new(Drill::Space, "Get ready…"), slow, leave]
            }
            (Round::Timing(attempt), None) if stage.frame() > attempt.last_frame => {
                vec![Hint::new(Drill::Space, "Too late  "), slow, leave]
            }
            (Round::Timing(_), None) => {
                vec![space(space_label(stage).unwrap_or_default()), slow, leave]
            }
            (Round::Predict(_), None) => vec![
                Hint::new(Look::Zoom(Zooming::In), "Zoom in"),
                Hint::new(Look::Zoom(Zooming::Out), "Zoom out"),
                leave,
            ],
            (Round::Timing(_), Some(_)) => {
                let retry = Hint::new(Drill::TryAgain, "Try again");
                vec![space("Next round"), retry, slow, leave, open, again, step_hint()]
            }
            (Round::Predict(_), Some(_)) => {
                vec![space("Next round"), again, step_hint(), leave, open, slow]
            }
        }
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        Some(panel::status(self.run.as_ref(), stage))
    }

    fn draw_panel(&self, _: &Stage, page: &mut Page) {
        panel::draw(self.run.as_ref(), page);
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        if let Some(run) = &self.run {
            run.draw(stage, pen);
        }
    }
}

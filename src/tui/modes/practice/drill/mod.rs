//! The drills: one small question, an answer at once, and the next on one key. Each round is a
//! scratch document, so the one that is open stays as it is.

mod panel;
mod reel;
mod ruler;
mod run;
mod summary;

use std::sync::Arc;
use std::time::Duration;

use ratatui::text::Line;

use super::REPEAT_DELAY;
use crate::document::Document;
use crate::drill::{self, DrillSchedule, Round};
use crate::replay::random_seed;
use crate::scene::Pen;
use crate::sim::{Rect, Rules};
use crate::tui::keys::argument::Zooming;
use crate::tui::keys::{Always, Command, Context, Drill, Hint, Look};
use crate::tui::layers::{CommandResult, Next, Step};
use crate::tui::modes::SincePress;
use crate::tui::modes::watch::step_hint;
use crate::tui::stage::{Focus, Plays, Stage, ViewChange};
use crate::tui::widgets::page::Page;
use reel::{Clip, Reel};
use run::{DrillRun, Reply};
use summary::Summary;

#[derive(Default)]
pub struct Drills {
    rules: Option<Rules>,
    /// There is none while the drill is being chosen.
    run: Option<DrillRun>,
    sample: Option<Sample>,
    /// A round has been opened as a replay, and the drill goes on with the next.
    is_waiting: bool,
}

/// What plays while the drill is being chosen.
struct Sample {
    document: Arc<Document>,
    reel: Reel,
    area: Rect,
}

impl Drills {
    fn rules(&mut self, stage: &Stage) -> Rules {
        let usual = stage.settings.drill_rules.unwrap_or(stage.open_document().on_show().rules);
        *self.rules.get_or_insert(usual)
    }

    fn start(&mut self, stage: &Stage, drill: drill::Drill) -> Step {
        let seed = stage.settings.drill_seed.unwrap_or_else(random_seed);
        let mut schedule = DrillSchedule::new(drill, seed, self.rules(stage));
        // A seed promises the same rounds, whatever has gone before.
        if stage.settings.drill_seed.is_none() {
            schedule.start_with(|topic| stage.record.was_missed(topic.name()));
        }
        self.run.insert(DrillRun::new(schedule, stage)).ask(stage)
    }

    fn offer_both(&mut self, stage: &Stage) -> Step {
        let schedule = DrillSchedule::new(drill::Drill::Timing, 1, self.rules(stage));
        let Round::Timing(attempt) = schedule.round() else {
            return Step::Stay;
        };
        let mut replay = attempt.played(Some(*attempt.window.start()));
        replay.title = "Practice".into();
        let clip = Clip { frames: 0..=attempt.last_frame, speed: 0, hold: Duration::ZERO };
        let reel = Reel::new([clip], attempt.window.start() + 1);
        let start = reel.start();
        self.run = None;
        self.sample =
            Some(Sample { document: Document::of(replay).into(), reel, area: attempt.area });
        Step::View(ViewChange::Reset).then(start)
    }

    fn choose(&mut self, stage: &Stage, own: &Drill) -> CommandResult {
        match *own {
            Drill::Leave => Ok(Step::Back),
            Drill::Answer(number) => Ok(self.start(stage, numbered(&drill::Drill::ALL, number)?)),
            _ => Err("Choose a drill first, by its number.".into()),
        }
    }
}

/// Counts from 1.
fn numbered<T: Copy>(choices: &[T], number: usize) -> CommandResult<T> {
    let choice = number.checked_sub(1).and_then(|index| choices.get(index).copied());
    choice.ok_or_else(|| format!("Give a number from 1 to {}.", choices.len()))
}

fn play(run: &mut DrillRun, stage: &Stage, own: &Drill, since: SincePress) -> CommandResult {
    let is_held = since.is_under(REPEAT_DELAY);
    let space = Drill::Space;
    Ok(match (own, &run.round, run.reply) {
        (Drill::Leave, ..) => Step::Back,
        (Drill::Slow, ..) => run.slow_down(stage),
        (Drill::Open, ..) => open_round(run),

        (Drill::Space, Round::Timing(_), None) if is_held && stage.frame() > 0 => {
            Step::Say(format!("A held {space} doesn't count: let go, and press it once."))
        }
        (Drill::Space | Drill::Answer(_), ..) if is_held => Step::Stay,
        (Drill::Space | Drill::Next, _, Some(_)) => run.next_round(stage),
        (Drill::Again, _, Some(_)) => run.show(None),
        (Drill::Answer(_), _, Some(_)) => {
            return Err(format!("This round is over; {space} starts the next."));
        }
        (Drill::Retry, ..) => run.ask(stage),

        (Drill::Space | Drill::Next, ..) if run.is_interrupted() => run.ask(stage),
        (Drill::Space, Round::Timing(_), None) if stage.frame() == 0 => Step::Stay,
        (Drill::Space, Round::Timing(attempt), None) => {
            let frame = Some(stage.frame()).filter(|&frame| frame <= attempt.last_frame);
            run.answer(stage, Reply::Pressed(frame))
        }
        (_, Round::Timing(_), None) => {
            return Err(format!("Press {space} when it would reverse the animal."));
        }
        (Drill::Answer(number), Round::Predict(question), None) => {
            let answer = numbered(question.choices, *number)?;
            run.answer(stage, Reply::Chose(answer))
        }
        (_, Round::Predict(question), None) => {
            return Err(format!("Answer first, with 1 to {}.", question.choices.len()));
        }
    })
}

fn open_round(run: &DrillRun) -> Step {
    let gives_up = run.reply.is_none() && !run.is_retry;
    let missed = if gives_up { ", and counts as a miss" } else { "" };
    let said =
        format!("The round is a replay now{missed}. {} goes on with the drill.", Drill::Leave);
    let visit = Next::Visit(Document::of(run.replay()).into(), run.deciding_frame());
    Step::leave_for(visit).then(Step::Say(said))
}

impl Drills {
    pub fn contexts(&self) -> Vec<Context> {
        let is_answered = self.run.as_ref().is_some_and(|run| run.reply.is_some());
        let contexts =
            [Context::Drill, Context::Play, Context::Look, Context::Files, Context::Always];
        contexts.into_iter().filter(|&it| is_answered || it != Context::Play).collect()
    }

    pub fn enter(&mut self, stage: &Stage, wanted: Option<drill::Drill>) -> Step {
        let was_waiting = std::mem::take(&mut self.is_waiting);
        let goes_on = |run: &&mut DrillRun| {
            was_waiting && wanted.is_none_or(|drill| drill == run.schedule.drill)
        };
        if let Some(run) = self.run.as_mut().filter(goes_on) {
            let noted = if run.reply.is_none() { run.score(false) } else { Step::Stay };
            return run.next_round(stage).then(noted);
        }
        match wanted {
            Some(drill) => self.start(stage, drill),
            None => self.offer_both(stage),
        }
    }

    pub fn wait_for_return(&mut self) -> Command {
        self.is_waiting = true;
        Always::Drill(None).into()
    }

    pub fn run(&mut self, stage: &Stage, command: &Command, since: SincePress) -> CommandResult {
        let is_leaving = matches!(
            command,
            Command::Drill(Drill::Leave) | Command::Always(Always::Quit | Always::Open(None))
        );
        match (command, &mut self.run) {
            (Command::Always(Always::Save | Always::SaveAs(_)), _) => {
                Err(format!("{} opens this round as a replay, which can be saved.", Drill::Open))
            }
            (_, Some(run)) if is_leaving && run.schedule.total().1 > 0 => {
                Ok(Step::open(Summary::of(run.schedule.clone())))
            }
            (Command::Look(Look::Why | Look::Hide), Some(run)) if run.reply.is_none() => {
                Err("That would give the answer away.".into())
            }
            (Command::Drill(own), Some(run)) => play(run, stage, own, since),
            (Command::Drill(own), None) => self.choose(stage, own),
            _ => Ok(Step::Pass),
        }
    }

    pub fn update(&mut self, stage: &Stage) -> Step {
        match (&mut self.run, &mut self.sample) {
            (Some(run), _) => run.update(stage),
            (None, Some(sample)) => sample.reel.update(stage).unwrap_or(Step::Stay),
            (None, None) => Step::Stay,
        }
    }

    pub fn plays(&self) -> Plays {
        let round = self.run.as_ref().map(DrillRun::document);
        Plays {
            scratch: round.or(self.sample.as_ref().map(|sample| &sample.document)).cloned(),
            hides_future: self.run.as_ref().is_some_and(|run| run.reply.is_none()),
            ..Plays::default()
        }
    }

    pub fn focus(&self, stage: &Stage) -> Focus {
        match &self.run {
            Some(run) => run.focus(stage),
            None => Focus { area: self.sample.as_ref().map(|it| it.area), ..Focus::default() },
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let leave = Hint::new(Drill::Leave, "Leave");
        let slow = Hint::new(Drill::Slow, "Slower");
        let Some(run) = &self.run else {
            return vec![leave];
        };
        let space = |label| Hint::new(Drill::Space, label).primary();
        let again = Hint::new(Drill::Again, "Show again");
        let open = Hint::new(Drill::Open, "Open");
        let zoom = Hint::pair(Look::Zoom(Zooming::Out), "Zoom", Look::Zoom(Zooming::In));
        match (&run.round, run.reply) {
            _ if run.is_interrupted() => vec![space("Start again"), leave],
            (Round::Timing(_), None) => vec![space("Reverse it"), slow, leave],
            (Round::Predict(_), None) => vec![zoom, leave],
            (Round::Timing(_), Some(_)) => {
                let retry = Hint::new(Drill::Retry, "Try again");
                vec![space("Next round"), retry, slow, leave, open, again, step_hint()]
            }
            (Round::Predict(_), Some(_)) => {
                vec![space("Next round"), again, step_hint(), leave, open, slow]
            }
        }
    }

    pub fn status(&self, stage: &Stage) -> Line<'static> {
        panel::status(self.run.as_ref(), stage)
    }

    pub fn draw_panel(&self, page: &mut Page) {
        panel::draw(self.run.as_ref(), page);
    }

    pub fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        if let Some(run) = &self.run {
            run.draw(stage, pen);
        }
    }
}

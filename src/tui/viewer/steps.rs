//! Taking the steps that handlers return, and acting on what tasks report. This is the
//! only place where a mode's wishes change anything.

use super::commands::{edit, send};
use super::full::HeldUp;
use super::notice::{Notice, sentence};
use super::{Request, Viewer};
use crate::document::{Applied, Change, Document};
use crate::file;
use crate::tui::keys::Context;
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Next, Step};
use crate::tui::stage::Loop;
use crate::tui::task::{Task, TaskOutcome, Work};

impl Viewer {
    pub(super) fn perform(&mut self, step: Step) {
        self.attempt(Ok(step));
    }

    /// Takes the step, or tells the user why not.
    pub(super) fn attempt(&mut self, step: CommandResult) {
        let mut taken = step.and_then(|step| self.take(step));
        if let Some(held_up) = self.held_up.take() {
            let lists_tries = self.contexts().contains(&Context::TryList);
            taken = self.take(Step::open(held_up.question(lists_tries)));
        }
        let Err(refusal) = taken else {
            return;
        };
        #[cfg(test)]
        {
            self.refusals += 1;
        }
        // A prompt has one row for it.
        let fits = refusal.chars().count() + 2 <= self.screen.layout().window.width.into();
        let text_box = self.layers.last_mut().and_then(|layer| layer.text_box());
        if !(fits && text_box.is_some_and(|text_box| text_box.complain(&refusal))) {
            self.warn(sentence(&refusal));
        }
    }

    fn take(&mut self, step: Step) -> CommandResult<()> {
        if matches!(step, Step::Stay) {
            return Ok(());
        }
        self.needs_drawing = true;
        // The handler may have changed what its mode plays.
        self.declare();
        let playback = &mut self.stage.playback;
        match step {
            Step::Stay => {}
            Step::All(steps) => self.take_all(steps)?,
            Step::Run(command) => {
                let step = self.run(command)?;
                self.take(step)?;
            }
            Step::Say(words) => self.say(words),
            Step::Warn(words) => self.warn(words),
            Step::Pause => playback.pause(),
            Step::Go(frame) => playback.go(frame, false),
            Step::Play(frame) => {
                playback.set_backward(false);
                playback.go(frame, true);
            }
            Step::Resume => playback.resume(),
            Step::Hold(time) => playback.hold(time),
            Step::CarryOn => playback.carry_on(),
            Step::Speed(speed) => {
                playback.set_speed(speed);
                playback.set_repeat(Loop::Off);
            }
            Step::View(change) => self.stage.change_view(change),
            Step::MoveTogether(is_together) => self.stage.settings.moves_together = is_together,
            Step::Edit(change, said) => self.edit(change, &said, Document::apply)?,
            Step::EditWithoutKeeping(change, said) => {
                self.edit(change, &said, Document::apply_without_keeping)?;
            }
            Step::JoinEdits => self.stage.open_document_mut().join_last_steps(),
            Step::Report(report) => self.sharing.report(report, &self.stage),
            Step::Start(task) => self.start(task),
            Step::Copy(text) => self.requests.push_back(Request::Copy(text)),
            Step::File(step) => {
                let is_exporting = self.tasks.is_running(Work::Exporting);
                let then = self.files.take(step, self.stage.open_document_mut(), is_exporting)?;
                self.take(then)?;
            }
            Step::Export(what, path, replace) => {
                let access = self.files.access().clone();
                self.start(send::exporting(&self.stage, access, what, path, replace));
            }
            Step::Arrive(arrival) => self.arrive(arrival),
            Step::Note(news) => self.progress.note(news),
            Step::Open(layer) => {
                if !self.sharing.is_following() {
                    playback.pause();
                }
                self.layers.retain(|open| open.page().is_none() || open.page() != layer.page());
                self.layers.push(layer);
                self.clicks.clear();
            }
            Step::Close(then) => self.close_layer(*then)?,
            Step::Back => {
                self.modes.go_back();
                self.clicks.clear();
            }
        }
        self.declare();
        Ok(())
    }

    fn take_all(&mut self, steps: Vec<Step>) -> CommandResult<()> {
        let mut steps = steps.into_iter();
        while let Some(step) = steps.next() {
            self.take(step)?;
            if let Some(held_up) = &mut self.held_up {
                held_up.hold_too(&mut steps);
            }
        }
        Ok(())
    }

    fn close_layer(&mut self, then: Step) -> CommandResult<()> {
        let closed = self.layers.pop();
        self.clicks.clear();
        let taken = self.take(then);
        if taken.is_err() {
            // What was typed isn't lost to a slip.
            self.layers.extend(closed.filter(|layer| layer.takes_text()));
        }
        taken
    }

    fn edit(
        &mut self,
        change: Change,
        said: &str,
        apply: fn(&mut Document, Change) -> file::Result<Applied>,
    ) -> CommandResult<()> {
        if self.stage.has_scratch() {
            return Err("This scene can't be changed.".into());
        }
        let replaced_inputs = match &change {
            Change::Record { at, .. } => self.stage.replay().inputs.len() - at,
            _ => 0,
        };
        let applied = match apply(self.stage.open_document_mut(), change.clone()) {
            Ok(applied) => applied,
            Err(error) => {
                let why = self.stage.open_document().no_room_for(&change).ok_or(error.summary())?;
                self.held_up = Some(HeldUp::new(why, change, said));
                return Ok(());
            }
        };
        if let Change::Rename { try_, to } = &change {
            self.stage.ghosts.note_renaming(try_, to);
        }
        for mode in self.modes.all_mut() {
            mode.edited(&self.stage, &change);
        }
        let words = edit::report(said, replaced_inputs, &applied);
        if !words.is_empty() {
            self.say(words);
        }
        Ok(())
    }

    fn start(&mut self, task: Task) {
        if let Some(outcome) = self.tasks.start(task, &self.stage) {
            self.take_outcome(outcome);
        }
    }

    pub(super) fn take_outcome(&mut self, outcome: TaskOutcome) {
        self.needs_drawing = true;
        let step = match outcome {
            TaskOutcome::Nothing => Step::Stay,
            TaskOutcome::Say(words) => Step::Say(words),
            TaskOutcome::Warn(words) => Step::Warn(words),
            TaskOutcome::Remark(remark) => {
                let empty = || Notice::new(String::new(), false, self.stage.playback.now());
                self.notice = Some(self.notice.take().unwrap_or_else(empty).with_remark(remark));
                Step::Stay
            }
            TaskOutcome::Found(frame, words) => {
                Step::Go(frame).then(words.map_or(Step::Stay, Step::Say))
            }
            TaskOutcome::Edit(change, said) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said)
            }
            TaskOutcome::EditAndGo(change, said, frame) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said).then(Step::Go(frame))
            }
            TaskOutcome::EditAndStart(change, said, task) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said).then(Step::Start(task))
            }
            TaskOutcome::Opened(document, draft, frame) => {
                return self.finish_opening(*document, draft, frame);
            }
            TaskOutcome::NextTurn(next) => {
                Step::leave_for(Next::RecordOn(self.stage.document().next_turn(*next).into()))
            }
            TaskOutcome::OpenFailed(error) => Step::open(QuestionBox::new(
                "That can't be opened",
                self.files.access().error_text(&error),
            )),
            TaskOutcome::Checked(verdict) => {
                self.verdict = Some(verdict);
                if verdict.passes() {
                    Step::Say(format!("Note: {verdict}."))
                } else {
                    Step::Warn(format!("Warning: {verdict}."))
                }
            }
            TaskOutcome::Copied(text, said) => Step::Copy(text).then(Step::Say(said)),
        };
        self.perform(step);
    }
}

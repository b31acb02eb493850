//! Taking the steps that handlers return, and acting on what tasks and the disk report. This is the
//! only place where a mode's wishes change anything.

use super::commands::{edit, open, send};
use super::full::HeldUp;
use super::mode_stack::ModeStack;
use super::notice::{Notice, sentence};
use super::{Request, Viewer};
use crate::document::{Applied, Change, DiskEvent, Document, LeftBehind};
use crate::file;
use crate::replay::{ChecksumResult, Checksums};
use crate::timeline::Address;
use crate::tui::keys::{Always, Answer, Context, Edit};
use crate::tui::layers::question::Question;
use crate::tui::layers::{CommandResult, FileStep, Next, Step};
use crate::tui::modes::practice::check_goal;
use crate::tui::stage::Loop;
use crate::tui::task::{Outcome, Task, Work};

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
            Step::File(step) => self.take_file_step(step)?,
            Step::Note(news) => self.progress.note(news, &mut self.stage),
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
            self.layers.extend(closed.filter(|layer| layer.tries_text()));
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

    pub(super) fn take_outcome(&mut self, outcome: Outcome) {
        self.needs_drawing = true;
        let step = match outcome {
            Outcome::Nothing => Step::Stay,
            Outcome::Say(words) => Step::Say(words),
            Outcome::Warn(words) => Step::Warn(words),
            Outcome::Remark(remark) => {
                let empty = || Notice::new(String::new(), false, self.stage.playback.now());
                self.notice = Some(self.notice.take().unwrap_or_else(empty).with_remark(remark));
                Step::Stay
            }
            Outcome::Found(frame, words) => {
                Step::Go(frame).then(words.map_or(Step::Stay, Step::Say))
            }
            Outcome::Edit(change, said) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said)
            }
            Outcome::EditAndGo(change, said, frame) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said).then(Step::Go(frame))
            }
            Outcome::EditAndStart(change, said, task) => {
                self.sharing.stop_following(true);
                Step::Edit(change, said).then(Step::Start(task))
            }
            Outcome::Opened(document, draft, frame) => {
                return self.finish_opening(*document, draft, frame);
            }
            Outcome::OpenFailed(error) => Step::open(Question::new(
                "That can't be opened",
                self.files.access().error_text(&error),
            )),
            Outcome::Checked(verdict) => {
                self.verdict = Some(verdict);
                if verdict.passes() {
                    Step::Say(format!("Note: {verdict}."))
                } else {
                    Step::Warn(format!("Warning: {verdict}."))
                }
            }
            Outcome::Copied(text, said) => Step::Copy(text).then(Step::Say(said)),
        };
        self.perform(step);
    }

    fn take_file_step(&mut self, step: FileStep) -> CommandResult<()> {
        let document = self.stage.open_document();
        let then = match step {
            FileStep::Leave(next) => self.files.leave(document, next),
            FileStep::Discard(Next::Quit) => {
                self.files.disk.stop_keeping_drafts();
                Step::File(FileStep::QuitNow)
            }
            FileStep::Proceed(next) | FileStep::Discard(next) => self.proceed(next),
            FileStep::Save(next) => self.files.save(document, next),
            FileStep::Download(next) => self.files.download(document, next)?,
            FileStep::AskForAName(next) => self.files.ask_for_a_name(document, next),
            FileStep::SaveUnder(name, next) => self.files.save_under(document, &name, next),
            FileStep::SaveAnyway(objection, next) => {
                self.files.save_anyway(document, objection, next);
                Step::Stay
            }
            FileStep::Export(what, path, replace) => Step::Start(send::exporting(
                &self.stage,
                self.files.access().clone(),
                what,
                path,
                replace,
            )),
            FileStep::DeleteDraft => self.files.delete_draft(),
            FileStep::QuitNow => {
                self.requests.push_back(Request::Quit);
                Step::Stay
            }
        };
        self.take(then)
    }

    /// Goes on to `next`, with no more thought for unsaved work.
    fn proceed(&mut self, next: Next) -> Step {
        match next {
            Next::Stay => {}
            Next::Quit if self.tasks.is_running(Work::Exporting) => {
                let question = Question::new("Still exporting", "Quitting now stops the export.");
                return Step::open(question.or(
                    &[Answer::Yes, Answer::Quit],
                    "Quit",
                    Step::File(FileStep::QuitNow),
                ));
            }
            Next::Quit => return Step::File(FileStep::QuitNow),
            Next::Open(source) => return Step::Start(self.files.open(source, None)),
            Next::Resume(source, frame) => return Step::Start(self.files.open(source, frame)),
            Next::Record(source) => return Step::Start(self.files.open_as_a_new_shot(source)),
            Next::Recover => return self.files.recover(),
            Next::RecordOn(document) => self.finish_opening(*document, None, None),
            Next::Visit(document, frame) => {
                self.modes.put_aside();
                self.replace_document(*document, None);
                self.start_document(Some(Address::Frame(frame)), true);
            }
            Next::Follow => {
                self.layers.clear();
                self.modes = ModeStack::default();
                self.declare();
                self.sharing.follow();
            }
        }
        Step::Stay
    }

    fn finish_opening(
        &mut self,
        document: Document,
        draft: Option<LeftBehind>,
        frame: Option<u32>,
    ) {
        let is_recovered = draft.is_some();
        let last_input = document.on_show().inputs.last().map_or(0, |input| input.frame);
        self.modes = ModeStack::default();
        self.replace_document(document, draft);
        let frame = frame.or(is_recovered.then_some(last_input));
        self.start_document(frame.map(Address::Frame), frame.is_some());
        if is_recovered {
            self.say(format!(
                "Recovered, at its last input. {} saves it, and {} records on from here.",
                Always::Save,
                Edit::Record
            ));
        }
    }

    fn replace_document(&mut self, document: Document, draft: Option<LeftBehind>) {
        self.close_layers();
        self.files.start_afresh(draft);
        self.sharing.stop_following(true);
        self.stage.begin(document);
    }

    /// Picks the first mode and frame of a document that has just been opened.
    pub(super) fn start_document(&mut self, frame: Option<Address>, paused: bool) {
        let records = self.stage.open_document().provenance().is_new_try();
        self.declare();
        if self.stage.open_document().opens_as_a_puzzle() {
            self.perform(Step::run(Edit::Puzzle));
            return self.greet_document();
        }
        if records {
            self.perform(Step::run(Edit::Record));
        }
        let playback = &mut self.stage.playback;
        let frame = frame.map_or(0, |frame| frame.resolve(0, playback.last_frame()));
        playback.go(frame, !paused && !records);
        self.greet_document();
        self.perform(open::first_step(self.stage.open_document().provenance()));
    }

    /// Tells what there is to know about a document that has just been read.
    fn greet_document(&mut self) {
        self.tasks.stop(Work::Checking);
        self.verdict = None;
        let notes = self.stage.open_document().notes();
        if !notes.is_empty() {
            self.say(format!("Note: {}.", notes.join("; ")));
        }
        let checksums = self.stage.open_document_mut().take_checksums();
        let step = self.check_document(checksums);
        self.perform(step);
    }

    /// Compares the open document with its checksums, and a puzzle's answer with its goal.
    fn check_document(&self, checksums: Option<Checksums>) -> Step {
        let document = self.stage.open_document();
        if checksums.is_none() && document.on_show().goal.is_none() {
            return Step::Stay;
        }
        let replay = document.to_save();
        Step::Start(Task::new(Work::Checking, move |job| {
            match checksums.and_then(|checksums| checksums.verify_with(&replay, job)) {
                None | Some(ChecksumResult::Same { .. }) => check_goal(&replay, job),
                Some(verdict) => Outcome::Checked(verdict),
            }
        }))
    }

    pub(super) fn poll_disk(&mut self) {
        loop {
            let now = self.stage.playback.now();
            let asker = self.stage.asker().clone();
            let document = self.stage.open_document_mut();
            let Some(event) = asker.spend(|left| self.files.disk.next_event(document, now, left))
            else {
                return;
            };
            self.needs_drawing = true;
            let step = self.step_after(event);
            self.perform(step);
        }
    }

    fn step_after(&mut self, event: DiskEvent) -> Step {
        match event {
            DiskEvent::Saved(saved) => {
                self.tasks.stop(Work::Checking);
                self.verdict = None;
                self.check_document(None).then(self.files.on_saved(&saved))
            }
            DiskEvent::SaveNeedsConsent(objection) => self.files.on_objection(objection),
            DiskEvent::SaveFailed(error) => self.files.on_failure(&error),
            DiskEvent::DraftFailed(error) => {
                Step::Warn(format!("No safety copy could be kept, so save soon. {}", error.summary()))
            }
            DiskEvent::DraftMended => Step::say("The safety copy is being kept again."),
            DiskEvent::NotReloaded => Step::Warn(
                "The replay or its map has changed on disk. It isn't reloaded, since you have unsaved changes.".into(),
            ),
            DiskEvent::Reloaded(fresh) => {
                self.reload(*fresh);
                Step::Stay
            }
            DiskEvent::ProblemChanged => Step::Stay,
        }
    }

    fn reload(&mut self, mut fresh: Document) {
        // If the take on show has gone from the file, the main one will do.
        let _ = fresh.open_on(&self.stage.open_document().shown_try().name);
        self.files.start_afresh(None);
        self.stage.swap_document(fresh);
        self.declare();
        self.say("Reloaded: it changed on disk.");
        self.greet_document();
    }
}

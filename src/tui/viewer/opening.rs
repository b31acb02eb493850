//! Putting another document on show: one that has been opened, made or reloaded.

use super::commands::open;
use super::files::DiskNews;
use super::mode_stack::ModeStack;
use super::{Request, Viewer};
use crate::document::{Document, LeftBehind};
use crate::replay::{ChecksumResult, Checksums};
use crate::timeline::Address;
use crate::tui::keys::{Always, Edit};
use crate::tui::layers::{Destination, Step};
use crate::tui::modes::practice::check_goal;
use crate::tui::task::{Task, TaskOutcome, Work};

impl Viewer {
    pub(super) fn arrive(&mut self, arrival: Destination) {
        match arrival {
            Destination::Quit => self.requests.push_back(Request::Quit),
            Destination::Recording(document) => self.finish_opening(*document, None, None),
            Destination::Visit(document, frame) => {
                self.modes.put_aside();
                self.replace_document(*document, None);
                self.start_document(Some(Address::Frame(frame)), true);
            }
            Destination::Following => {
                self.close_layers();
                self.modes = ModeStack::default();
                self.declare();
                self.sharing.follow();
            }
        }
    }

    pub(super) fn finish_opening(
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
                Some(verdict) => TaskOutcome::Checked(verdict),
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
            match self.files.read_event(event) {
                DiskNews::Saved(step) => {
                    self.tasks.stop(Work::Checking);
                    self.verdict = None;
                    self.perform(self.check_document(None).then(step));
                }
                DiskNews::Reloaded(fresh) => self.reload(*fresh),
                DiskNews::Other(step) => self.perform(step),
            }
        }
    }

    fn reload(&mut self, mut fresh: Document) {
        // If the try on show has gone from the file, the main one will do.
        let _ = fresh.open_on(&self.stage.open_document().shown_try().name);
        self.files.start_afresh(None);
        self.stage.swap_document(fresh);
        self.declare();
        self.say("Reloaded: it changed on disk.");
        self.greet_document();
    }
}

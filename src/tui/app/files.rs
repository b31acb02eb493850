//! Opening, saving and quitting, without ever losing work.

use std::path::{Path, PathBuf};

use super::popup::About;
use super::prompt::Purpose;
use super::{App, Insight, Panel, Popup, Request};
use crate::file::{count, printable, shown};
use crate::replay::{Origin, Source};
use crate::timeline::Address;
use crate::tui::keys::Session;
use crate::tui::playback::Playback;
use crate::tui::{Document, drafts};

/// What the user was about to do when a question got in the way.
#[derive(Clone, Debug)]
pub enum Then {
    Stay,
    Quit,
    Open(Source),
    Recover(PathBuf),
}

impl App {
    pub(super) fn session(&mut self, action: Session) {
        match action {
            Session::Save | Session::SaveAs if !self.access().may_write() => {
                self.warn("This viewer is read-only, so nothing can be saved.")
            }
            Session::Save => self.save(Then::Stay),
            Session::SaveAs => self.ask(Purpose::SaveAs(Then::Stay)),
            Session::Open if matches!(self.popup, Some(Popup::Browser(_))) => self.popup = None,
            Session::Open => {
                self.hold();
                self.browse(self.disk.folder.is_some() || self.document.folder().is_some());
            }
            Session::Recover => self.offer_draft(),
            Session::Help if matches!(self.popup, Some(Popup::Help { .. })) => self.popup = None,
            Session::Help => {
                self.hold();
                self.popup = Some(Popup::Help { page: 0 });
            }
            Session::Redraw => self.request = Some(Request::Redraw),
            // A visitor has no shell to go back to.
            Session::Suspend if !self.access().may_write() => {
                self.say("A read-only viewer can't be suspended; q quits.")
            }
            Session::Suspend => {
                self.hold();
                self.request = Some(Request::Suspend);
            }
            Session::Quit => self.leave_for(Then::Quit),
        }
    }

    /// Sets everything up for a document that has just been opened.
    pub(super) fn begin(&mut self, frame: Option<Address>, paused: bool) {
        (self.playback, self.recorder, self.popup, self.stage) =
            (Playback::default(), None, None, Default::default());
        self.believed = self.playback.picture();
        self.panel = if self.panel == Panel::Hidden { Panel::Hidden } else { Panel::Events };
        self.forget_document();
        if self.document.is_new_take() {
            self.start_take();
        }
        self.settle();
        if let Some(frame) = frame {
            self.go_to(frame);
        }
        if !paused && self.recorder.is_none() {
            self.go(self.playback.frame(), true);
        }
        self.settle();
    }

    /// Drops whatever was worked out from the document's earlier content.
    pub(super) fn forget_document(&mut self) {
        (self.insight, self.listing, self.tasks) =
            (Insight::default(), Default::default(), Default::default());

        self.disk.forget_document();
        self.start_verifying();
        if !self.document.notes.is_empty() {
            self.warn(format!("Note: {}.", self.document.notes.join("; ")));
        }
    }

    pub(super) fn leave_for(&mut self, then: Then) {
        if !self.document.is_unsaved() || !self.access().may_write() {
            return self.proceed(then);
        }
        self.hold();
        self.raise(
            About::Unsaved(then),
            "This replay has changes that aren't saved. Save them first?",
        );
    }

    pub(super) fn discard_and(&mut self, then: Then) {
        if matches!(then, Then::Quit) {
            self.disk.stop_keeping_drafts();
        }
        self.proceed(then);
    }

    fn proceed(&mut self, then: Then) {
        let opened = match &then {
            Then::Stay => return,
            Then::Quit => {
                self.request = Some(Request::Quit);
                return;
            }
            Then::Open(source) => Document::open(source, self.access()),
            Then::Recover(path) => Source::Replay(Origin::File(path.clone()))
                .load(self.access())
                .map(|loaded| Document::recovered(loaded, drafts::destination_of(path))),
        };
        match opened {
            Ok(document) => self.document = document,
            Err(error) => return self.raise(About::Failure, error.to_string()),
        }
        self.disk.drafts.clear();
        if let Then::Recover(path) = then {
            self.disk.drafts.adopt(path);
            self.disk.look_for_drafts();
            self.begin(
                self.timeline().inputs().last().map(|input| Address::Frame(input.frame)),
                true,
            );
            self.say("Recovered, at its last input. s saves it, and R records on from here.");
        } else {
            self.begin(None, false);
        }
    }

    fn offer_draft(&mut self) {
        self.hold();
        let Some(draft) = self.disk.drafts.left_behind() else {
            self.disk.look_for_drafts();
            return self.say("No unsaved work has been left behind.");
        };
        let about = match Source::Replay(Origin::File(draft.path.clone())).load(self.access()) {
            Ok(loaded) => format!(
                "A take on {} with {}.",
                printable(&loaded.replay.map.name()),
                count(loaded.replay.inputs.len(), "input")
            ),
            Err(error) => error.summary(),
        };
        let meant_for = drafts::destination_of(&draft.path)
            .map(|path| format!(" for {}", shown(&path)))
            .unwrap_or_default();
        let text = format!(
            "{about}\nMade {} ago{meant_for}.\nIt is kept in {}",
            draft.age(),
            shown(&draft.path)
        );
        // It has been offered now, whatever the answer.
        self.disk.has_old_draft = false;
        self.raise(About::Recovering(draft), text);
    }

    pub(super) fn save(&mut self, then: Then) {
        match self.document.destination().map(Path::to_owned) {
            Some(path) => self.write_if_agreed(path, then),
            None => self.ask(Purpose::SaveAs(then)),
        }
    }

    /// `name` is as the user typed it.
    pub(super) fn save_under(&mut self, name: &str, then: Then) {
        let mut path = match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => PathBuf::from(name),
        };
        if name.is_empty() || path.is_dir() {
            path.push(self.document.suggested_name());
        } else if path.extension().is_none() {
            path.set_extension("ron");
        }
        self.write_if_agreed(path, then);
    }

    fn write_if_agreed(&mut self, path: PathBuf, then: Then) {
        match self.document.objection(&path) {
            Some(objection) => {
                self.hold();
                let text = format!("{} {objection}.", shown(&path));
                self.raise(About::Replacing(path, then), text);
            }
            None => self.write(&path, then),
        }
    }

    pub(super) fn write(&mut self, path: &Path, then: Then) {
        match self.document.save(path) {
            Ok(kept) => {
                self.disk.forget_document();
                self.tasks.verdict = None;
                let kept = kept.map(|copy| {
                    format!(" The original, with its comments, is kept as {}.", shown(&copy))
                });
                let words = format!("Saved {}.{}", shown(path), kept.unwrap_or_default());
                self.proceed(then);
                self.say(words);
            }
            Err(error) => {
                self.hold();
                self.raise(About::SaveFailed(then), error.to_string());
            }
        }
    }
}

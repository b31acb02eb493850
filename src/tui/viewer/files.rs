//! Opening, saving and leaving, and the questions that see to it that no work or file is lost unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::start::Visit;
use crate::document::{Disk, DiskEvent, Document, Edition, LeftBehind, Objection, Saved};
use crate::export::ExportFormat;
use crate::file::{self, Access, Result, count, shown};
use crate::replay::Source;
use crate::tui::keys::argument::ExportTo;
use crate::tui::keys::{self, Always, Answer};
use crate::tui::layers::download::{Download, DownloadCard, Downloads};
use crate::tui::layers::library::Opener;
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Destination, FileStep, Next, Step};
use crate::tui::modes::Mode;
use crate::tui::stage::Stage;
use crate::tui::task::{Task, TaskOutcome, Work};

pub struct Files {
    pub disk: Disk,
    opener: Opener,
    /// Only a visitor has these.
    downloads: Option<Arc<dyn Downloads>>,
    /// What the save that is running was made for.
    after_save: Next,
    /// An earlier viewer left unsaved work behind, and it hasn't been offered yet.
    has_old_draft: bool,
    /// The user has put the banner about that away. The menu still offers the work.
    is_banner_dismissed: bool,
    /// The draft that is being offered. Holding it keeps other viewers off it.
    offered: Option<LeftBehind>,
    shelved: Option<LastDownload>,
}

/// What an event on the disk means for the viewer.
pub enum DiskNews {
    Saved(Step),
    Reloaded(Box<Document>),
    Other(Step),
}

/// The open document, as the server last took it for a download.
struct LastDownload {
    edition: Edition,
    download: Download,
    /// The viewer has seen its receipt.
    is_fetched: bool,
}

impl Files {
    pub fn new(disk: Disk, visit: Option<&Visit>) -> Self {
        let visitors_opener = visit.map(|visit| Arc::clone(&visit.opener));
        Self {
            has_old_draft: disk.left_behind().is_some(),
            is_banner_dismissed: false,
            disk,
            downloads: visit.map(|visit| Arc::clone(&visit.downloads)),
            opener: visitors_opener.unwrap_or_else(|| Arc::new(Document::open)),
            after_save: Next::Stay,
            offered: None,
            shelved: None,
        }
    }

    pub fn access(&self) -> &Access {
        self.disk.access()
    }

    pub fn opener(&self) -> Opener {
        Arc::clone(&self.opener)
    }

    pub fn is_visitor(&self) -> bool {
        self.downloads.is_some()
    }

    pub fn has_old_draft(&self) -> bool {
        self.has_old_draft
    }

    /// The banner about an old draft is for someone who is only watching, or has yet to start.
    pub fn shows_banner(&self, stage: &Stage, mode: &dyn Mode) -> bool {
        let document = stage.document();
        let is_idle = mode.badge().is_none() || document.provenance().is_new_try();
        let has_work = stage.has_scratch() || document.is_unsaved();
        self.has_old_draft && is_idle && !has_work && !self.is_banner_dismissed
    }

    pub fn dismiss_banner(&mut self) {
        self.is_banner_dismissed = true;
    }

    /// Whether leaving would lose anything. A visitor's work is saved once it has been fetched.
    pub fn is_unsaved(&self, document: &Document) -> bool {
        let is_at_home = |it: &LastDownload| it.is_fetched && it.edition == document.edition();
        document.is_unsaved() && !self.shelved.as_ref().is_some_and(is_at_home)
    }

    pub fn has_given_a_line(&self) -> bool {
        self.shelved.is_some()
    }

    /// Has the server keep `document`, under the same line as any earlier state of it.
    pub fn shelve(&mut self, document: &Document) -> CommandResult<Download> {
        let downloads = self.downloads.as_ref().ok_or("There is no server to download from.")?;
        let earlier = self.shelved.as_ref().map(|shelved| &shelved.download);
        let download = downloads.offer(document, earlier).map_err(|error| {
            let copy = keys::Files::Copy;
            format!(
                "It can't be downloaded: {}. {copy} sends it to your clipboard.",
                error.summary()
            )
        })?;
        let edition = document.edition();
        self.shelved =
            Some(LastDownload { edition, download: download.clone(), is_fetched: false });
        Ok(download)
    }

    fn download(&mut self, document: &Document, next: Next) -> CommandResult {
        Ok(Step::open(DownloadCard::new(self.shelve(document)?, next)))
    }

    /// What to say, if the visitor's work has been fetched since this was last called.
    pub fn take_receipt(&mut self) -> Option<Step> {
        let shelved = self.shelved.as_mut().filter(|shelved| !shelved.is_fetched)?;
        shelved.is_fetched = shelved.download.receipt.is_signed();
        shelved.is_fetched.then(|| Step::say("Your work has been downloaded."))
    }

    /// Another document takes the open one's place, perhaps from that draft.
    pub fn start_afresh(&mut self, draft: Option<LeftBehind>) {
        let was_recovered = draft.is_some();
        self.disk.start_afresh(draft);
        self.shelved = None;
        if was_recovered {
            self.has_old_draft = self.disk.left_behind().is_some();
        }
    }

    /// Takes one step on the way through saving and leaving, and returns the next.
    pub fn take(
        &mut self,
        step: FileStep,
        document: &mut Document,
        is_exporting: bool,
    ) -> CommandResult {
        Ok(match step {
            FileStep::Leave(next) => self.leave(document, next),
            FileStep::Discard(Next::Quit) => {
                self.disk.stop_keeping_drafts();
                Step::Arrive(Destination::Quit)
            }
            FileStep::Proceed(Next::Quit) if is_exporting => {
                Step::open(confirm_stopping_the_export())
            }
            FileStep::Proceed(next) | FileStep::Discard(next) => self.proceed(next),
            FileStep::Save(next) => self.save(document, next),
            FileStep::Download(next) => self.download(document, next)?,
            FileStep::AskForAName(next) => self.ask_for_a_name(document, next),
            FileStep::SaveUnder(name, next) => self.save_under(document, &name, next),
            FileStep::SaveAnyway(objection, next) => {
                self.disk.save_anyway(document, objection);
                self.after_save = next;
                Step::Stay
            }
            FileStep::DeleteDraft => self.delete_draft(),
        })
    }

    /// Goes on to `next`, with no more thought for unsaved work.
    fn proceed(&self, next: Next) -> Step {
        match next {
            Next::Stay => Step::Stay,
            Next::Quit => Step::Arrive(Destination::Quit),
            Next::Open(source) => Step::Start(self.open(source, None)),
            Next::Resume(source, frame) => Step::Start(self.open(source, frame)),
            Next::Record(source) => Step::Start(self.open_as_a_new_shot(source)),
            Next::Recover => self.recover(),
            Next::RecordOn(document) => Step::Arrive(Destination::Recording(document)),
            Next::Visit(document, frame) => Step::Arrive(Destination::Visit(document, frame)),
            Next::Follow => Step::Arrive(Destination::Following),
        }
    }

    pub fn read_event(&mut self, event: DiskEvent) -> DiskNews {
        DiskNews::Other(match event {
            DiskEvent::Saved(saved) => return DiskNews::Saved(self.on_saved(&saved)),
            DiskEvent::Reloaded(fresh) => return DiskNews::Reloaded(fresh),
            DiskEvent::SaveNeedsConsent(objection) => self.on_objection(objection),
            DiskEvent::SaveFailed(error) => self.on_failure(&error),
            DiskEvent::DraftFailed(error) => {
                Step::Warn(format!("No safety copy could be kept, so save soon. {}", error.summary()))
            }
            DiskEvent::DraftMended => Step::say("The safety copy is being kept again."),
            DiskEvent::NotReloaded => Step::Warn(
                "The replay or its map has changed on disk. It isn't reloaded, since you have unsaved changes.".into(),
            ),
            DiskEvent::ProblemChanged => Step::Stay,
        })
    }

    /// Asks first, if there is unsaved work.
    fn leave(&mut self, document: &Document, next: Next) -> Step {
        self.offered = None;
        if self.disk.saving().is_some() {
            self.after_save = next;
            return Step::Stay;
        }
        if self.is_unsaved(document) && self.is_visitor() {
            Step::open(offer_a_download(next))
        } else if document.is_unsaved() && self.access().may_write() {
            Step::open(offer_to_save(next))
        } else if document.is_unsaved() {
            Step::open(offer_a_copy(next))
        } else {
            Step::File(FileStep::Proceed(next))
        }
    }

    fn save(&mut self, document: &Document, next: Next) -> Step {
        match document.provenance().destination().map(PathBuf::from) {
            Some(path) => self.write(document, path, next),
            None => self.ask_for_a_name(document, next),
        }
    }

    fn ask_for_a_name(&self, document: &Document, next: Next) -> Step {
        let suggestion = shown(document.provenance().suggested_name("ron"));
        let accept =
            move |name: &str| Ok(Step::File(FileStep::SaveUnder(name.into(), next.clone())));
        let prompt = Prompt::new("Save as", "Type a name, or keep this one.", accept);
        Step::open(prompt.for_a_file(suggestion, self.access()))
    }

    /// `name` is as the user typed it.
    fn save_under(&mut self, document: &Document, name: &str, next: Next) -> Step {
        let mut path = file::typed_path(name);
        if file::is_standard_output(&path) {
            return not_saved("The viewer can't save to standard output.".into(), next);
        }
        let is_named_as_it_is = file::extension(&path) == "ron"
            || ExportFormat::of(&path).is_some()
            || document.provenance().destination() == Some(&path);
        if name.is_empty() || self.access().is_folder(&path) {
            path.push(document.provenance().suggested_name("ron"));
        } else if !is_named_as_it_is {
            path.add_extension("ron");
        }
        self.write(document, path, next)
    }

    fn write(&mut self, document: &Document, path: PathBuf, next: Next) -> Step {
        if ExportFormat::of(&path).is_some() {
            return not_saved(a_pictures_name(&path), next);
        }
        self.disk.start_saving(document, path);
        self.after_save = next;
        Step::Stay
    }

    fn on_saved(&mut self, saved: &Saved) -> Step {
        let mut words = format!("Saved {}.", shown(&saved.path));
        if saved.had_to_pack {
            words += " The map's file has changed or gone, so the map that you see is inside it.";
        }
        match saved.tries_taken {
            0 => {}
            1 => words += " It also has the try that only the old file had.",
            tries => {
                words += &format!(" It also has the {tries} tries that only the old file had.")
            }
        }
        if let Some(copy) = &saved.old_file {
            words += &format!(" The old file couldn't be merged, and is kept as {}.", shown(copy));
        }
        if let Some(copy) = &saved.original {
            words += &format!(" The original, with its comments, is kept as {}.", shown(copy));
        }
        words += &whereabouts(&saved.path);
        match std::mem::take(&mut self.after_save) {
            Next::Stay => Step::Say(words),
            next => Step::Say(words).then(Step::leave_for(next)),
        }
    }

    fn on_objection(&mut self, objection: Objection) -> Step {
        let next = std::mem::take(&mut self.after_save);
        let comfort = if objection.keeps_tries() { " Its tries will be kept." } else { "" };
        let text = format!("{} {}.{comfort}", shown(&objection.path), objection.reason);
        let elsewhere = Step::File(FileStep::AskForAName(next.clone()));
        let question = QuestionBox::new("Replace the file?", text)
            .or(&[Answer::Yes], "Replace it", Step::File(FileStep::SaveAnyway(objection, next)))
            .or(&[Answer::No], "Choose another name", elsewhere);
        Step::open(question)
    }

    fn on_failure(&mut self, error: &file::Error) -> Step {
        not_saved(self.access().error_text(error), std::mem::take(&mut self.after_save))
    }

    /// With a `frame`, it opens paused there.
    fn open(&self, source: Source, frame: Option<u32>) -> Task {
        let opener = self.opener();
        let access = self.access().clone();
        opening(frame, move || Ok((opener(&source, &access)?, None)))
    }

    /// Only a replay's map and worms are taken.
    fn open_as_a_new_shot(&self, source: Source) -> Task {
        let opener = self.opener();
        let access = self.access().clone();
        opening(None, move || {
            let document = opener(&source, &access)?;
            let is_empty = document.provenance().is_new_try();
            Ok((if is_empty { document } else { document.new_shot() }, None))
        })
    }

    fn recover(&self) -> Step {
        match self.disk.left_behind() {
            Some(draft) => Step::Start(opening(None, move || Ok((draft.open()?, Some(draft))))),
            None => Step::say(NO_DRAFT),
        }
    }

    pub fn offer_draft(&mut self) -> Step {
        // It has been offered now, whatever the answer.
        self.has_old_draft = false;
        self.offered = None;
        let Some(draft) = self.disk.left_behind() else {
            return Step::say(NO_DRAFT);
        };
        let about = draft
            .summary()
            .map(|(map, inputs)| format!("A shot on {map} with {}.\n", count(inputs, "input")));
        let meant_for = draft.destination().map(|path| format!(" for {}", shown(path)));
        let text = format!(
            "{}Made {} ago{}.\nIt is kept in {}",
            about.unwrap_or_default(),
            draft.age(),
            meant_for.unwrap_or_default(),
            shown(draft.path())
        );
        self.offered = Some(draft);
        let question = QuestionBox::new("Recover unsaved work?", text)
            .or(&[Answer::Yes, Answer::Accept], "Open it", Step::leave_for(Next::Recover))
            .or(&[Answer::Delete], "Delete it", Step::File(FileStep::DeleteDraft));
        Step::open(question)
    }

    /// Lets go of the draft that was offered, once its question has gone.
    pub fn withdraw_offer(&mut self) {
        self.offered = None;
    }

    fn delete_draft(&mut self) -> Step {
        if let Some(draft) = self.offered.take() {
            draft.discard();
        }
        self.has_old_draft = self.disk.left_behind().is_some();
        if self.has_old_draft {
            Step::Say(format!("Deleted. {} offers the next.", Always::Recover))
        } else {
            Step::say("Deleted.")
        }
    }
}

/// Whoever started the viewer with a double click doesn't know what folder a bare name is in.
pub fn whereabouts(path: &Path) -> String {
    let folder = std::env::current_dir().ok().filter(|_| path.parent() == Some(Path::new("")));
    folder.map(|folder| format!(" It is in {}", shown(folder))).unwrap_or_default()
}

pub const NO_DRAFT: &str = "No unsaved work has been left behind.";

fn opening(
    frame: Option<u32>,
    open: impl FnOnce() -> Result<(Document, Option<LeftBehind>)> + Send + 'static,
) -> Task {
    Task::new(Work::Opening, move |_| match open() {
        Ok((document, draft)) => TaskOutcome::Opened(document.into(), draft, frame),
        Err(error) => TaskOutcome::OpenFailed(error),
    })
}

fn confirm_stopping_the_export() -> QuestionBox {
    let question = QuestionBox::new("Still exporting", "Quitting now stops the export.");
    question.or(&[Answer::Yes, Answer::Quit], "Quit", Step::Arrive(Destination::Quit))
}

fn offer_to_save(next: Next) -> QuestionBox {
    let is_quitting = matches!(next, Next::Quit);
    let save = Step::File(FileStep::Save(next.clone()));
    let question = QuestionBox::new(
        "Unsaved work",
        "This replay has changes that aren't saved. Save them first?",
    )
    .or(&[Answer::Yes, Answer::Save, Answer::Accept], "Save", save)
    .or(&[Answer::No, Answer::Delete], "Discard it", Step::File(FileStep::Discard(next)));
    if !is_quitting {
        return question;
    }
    // Insisting gets one out, and the work stays in the state folder.
    question.or(&[Answer::Quit], "Keep a draft", Step::Arrive(Destination::Quit))
}

fn offer_a_download(next: Next) -> QuestionBox {
    let download = Step::File(FileStep::Download(next.clone()));
    let question = QuestionBox::new(
        "Unsaved work",
        "Your changes last only for this visit. Download them first?",
    );
    or_leave(question.or(KEEPING, "Download", download), "Discard it", next)
}

/// Nothing tells whether a copy has arrived, so a read-only viewer asks again after one.
fn offer_a_copy(next: Next) -> QuestionBox {
    let text =
        "This viewer can't save. Copy the replay, and paste it into a .ron file before you leave.";
    let question = QuestionBox::new("Unsaved work", text);
    or_leave(question.or(KEEPING, "Copy it", Step::run(keys::Files::Copy)), "Leave", next)
}

const KEEPING: &[Answer] = &[Answer::Yes, Answer::Save, Answer::Accept];

fn or_leave(question: QuestionBox, label: &'static str, next: Next) -> QuestionBox {
    let answers: &[_] = match next {
        Next::Quit => &[Answer::No, Answer::Delete, Answer::Quit],
        _ => &[Answer::No, Answer::Delete],
    };
    question.or(answers, label, Step::File(FileStep::Proceed(next)))
}

fn a_pictures_name(path: &Path) -> String {
    let export = keys::Files::Export(ExportTo::Ask("gif"));
    format!(
        "{} is a picture's name. A replay's ends in .ron, and {export} writes pictures.",
        shown(path)
    )
}

fn not_saved(text: String, next: Next) -> Step {
    let elsewhere = Step::File(FileStep::AskForAName(next));
    let question = QuestionBox::new("Not saved; the replay is still open", text)
        .or(&[Answer::Yes, Answer::Save], "Save somewhere else", elsewhere)
        .or(&[Answer::Accept], "", Step::Stay);
    Step::open(question)
}

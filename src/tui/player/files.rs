//! Opening, saving and leaving, without ever losing work. The questions are asked a layer above.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::{AnalysisCache, Opener, Playback, Player, Request, SceneState, Seeker, Work};
use crate::document::{Disk, DiskNews, Document, LeftBehind, Rescued, Saved};
use crate::file::{self, Result, count, shown};
use crate::replay::{Source, Take, Verdict};
use crate::timeline::Address;
use crate::tui::keys::{Always, Edit, Takes};

/// What the user was about to do when unsaved work got in the way.
#[derive(Clone, Debug, Default)]
pub enum AfterSave {
    #[default]
    Stay,
    Quit,
    Open(Source),
    Recover,
    /// With the command's argument.
    Drill(Option<String>),
}

/// What has come of a job, and calls for another mode or layer.
pub enum News {
    /// The document has been replaced; the new one is to start at that frame, paused, or else play.
    Opened(Option<Address>),
    OpenFailed(String),
    Saved(AfterSave),
    SaveFailed(String, AfterSave),
    /// With the argument that it was asked for with. The document may be replaced now.
    Drill(Option<String>),
    /// A visitor is back with the host.
    Following,
}

pub(super) struct State {
    opener: Opener,
    after_save: AfterSave,
    news: VecDeque<News>,
    has_old_draft: bool,
    /// The automatic takes of the replays that were open earlier, the latest first.
    left_with: Vec<(Source, Vec<Take>)>,
    /// Counts the documents that have been open.
    pub serial: u64,
}

impl State {
    pub fn new(opener: Opener, disk: &Disk) -> Self {
        let has_old_draft = disk.left_behind().is_some();
        Self {
            opener,
            after_save: AfterSave::Stay,
            news: VecDeque::new(),
            has_old_draft,
            left_with: Vec::new(),
            serial: 0,
        }
    }
}

impl Player {
    pub fn take_news(&mut self) -> Option<News> {
        self.files.news.pop_front()
    }

    pub(super) fn tell(&mut self, news: News) {
        self.files.news.push_back(news);
        self.needs_drawing = true;
    }

    pub fn opener(&self) -> Opener {
        self.files.opener.clone()
    }

    /// An earlier viewer left unsaved work behind, and it hasn't been offered yet.
    pub fn has_old_draft(&self) -> bool {
        self.files.has_old_draft
    }

    pub fn set_has_old_draft(&mut self, has: bool) {
        self.files.has_old_draft = has;
    }

    /// Without the served folder's own path, which is none of a visitor's business.
    pub fn error_text(&self, error: &file::Error) -> String {
        match self.access() {
            file::Access::ReadOnly(Some(root)) => {
                error.to_string().replace(&shown(root.join("")), "").replace(&shown(root), ".")
            }
            _ => error.to_string(),
        }
    }

    pub fn open(&mut self, source: Source) {
        let (opener, access) = (self.opener(), self.access().clone());
        self.open_with(move || Ok((opener(&source, &access)?, None)));
    }

    pub fn start_drill(&mut self, kind: Option<String>) {
        self.tell(News::Drill(kind));
    }

    pub fn recover(&mut self) {
        match self.disk.left_behind() {
            Some(draft) => self.open_with(move || Ok((draft.open()?, Some(draft)))),
            None => self.say("No unsaved work has been left behind."),
        }
    }

    fn open_with(
        &mut self,
        open: impl FnOnce() -> Result<(Document, Option<LeftBehind>)> + Send + 'static,
    ) {
        let version = self.document.version();
        self.start_task(Work::Opening, move |_| {
            let opened = open();
            move |player: &mut Self| match opened {
                _ if player.document.version() != version && player.document.is_unsaved() => {
                    player.warn("It wasn't opened, since you have changed this replay meanwhile.");
                }
                Ok((document, draft)) => player.finish_opening(document, draft),
                Err(error) => player.tell(News::OpenFailed(player.error_text(&error))),
            }
        });
    }

    fn finish_opening(&mut self, document: Document, draft: Option<LeftBehind>) {
        let last_input = document.on_show().inputs.last().map_or(0, |input| input.frame);
        let start = draft.is_some().then_some(Address::Frame(last_input));
        self.settings.drill = None;
        self.disk.start_afresh(draft);
        self.begin(document);
        if start.is_some() {
            self.files.has_old_draft = self.disk.left_behind().is_some();
            let (save, record) = (Always::Save, Edit::Record);
            self.say(format!(
                "Recovered, at its last input. {save} saves it, and {record} records on from here."
            ));
        }
        self.tell(News::Opened(start));
    }

    /// Puts `document` in the place of this one, whose draft goes, and pauses on its frame 0.
    pub fn replace_document(&mut self, document: Document) {
        self.disk.start_afresh(None);
        self.begin(document);
    }

    /// The same, but as if it came from the list: every mode is left, and it pauses on `frame`.
    pub fn open_document(&mut self, document: Document, frame: u32) {
        self.replace_document(document);
        self.tell(News::Opened(Some(Address::Frame(frame))));
    }

    fn begin(&mut self, mut document: Document) {
        const MOST_REMEMBERED: usize = 20;
        let (left, takes) =
            (self.document.provenance.source().cloned(), self.document.automatic_takes());
        let left_with = &mut self.files.left_with;
        left_with.splice(..0, left.filter(|_| !takes.is_empty()).map(|source| (source, takes)));
        left_with.truncate(MOST_REMEMBERED);
        let is_back = |(source, _): &mut (Source, _)| document.provenance.is_from(source);
        let takes: Vec<_> =
            left_with.extract_if(.., is_back).flat_map(|(_, takes)| takes).collect();
        document.adopt(takes);
        self.sharing.stop_following(true);
        self.playback = Playback::after(&self.playback);
        self.seen = self.playback.position();
        (self.scene, self.ghosts, self.aim) = (SceneState::default(), Default::default(), None);
        self.seeker = Seeker::new(document.timeline());
        self.analysis = AnalysisCache::default();
        self.swap_document(document);
        self.greet_document();
    }

    /// The clock and the camera stay where they are.
    pub(super) fn swap_document(&mut self, document: Document) -> Document {
        for work in [Work::Searching, Work::Checking, Work::Solving] {
            self.stop_task(work);
        }
        (self.fork, self.verdict, self.needs_drawing) = (None, None, true);
        self.files.serial += 1;
        let limits = self.document.limits;
        let old = std::mem::replace(&mut self.document, document);
        self.document.limits = limits;
        old
    }

    /// Tells what there is to know about a document that has just been read.
    pub(super) fn greet_document(&mut self) {
        self.sync_playhead();
        if !self.document.notes.is_empty() {
            self.warn(format!("Note: {}.", self.document.notes.join("; ")));
        }
        let Some(checksums) = self.document.checksums.take() else {
            return;
        };
        let replay = self.document.to_save();
        let verify = self.rationed(move |progress| checksums.verify_with(&replay, progress));
        self.start_task(Work::Checking, |progress| {
            let verdict = verify(progress).filter(|it| !matches!(it, Verdict::Same { .. }));
            move |player: &mut Self| {
                player.verdict = verdict;
                match verdict {
                    Some(verdict) if verdict.passes() => player.say(format!("Note: {verdict}.")),
                    Some(verdict) => player.warn(format!("Warning: {verdict}.")),
                    None => {}
                }
            }
        });
    }

    pub fn save(&mut self, path: PathBuf, after: AfterSave) {
        self.disk.save(&self.document, path);
        self.files.after_save = after;
        self.poll_disk();
    }

    /// For a save that is running.
    pub fn after_saving(&mut self, after: AfterSave) {
        self.files.after_save = after;
    }

    pub(super) fn poll_disk(&mut self) {
        while let Some(news) =
            self.patience.spend(|left| self.disk.poll(&mut self.document, self.now, left))
        {
            self.needs_drawing = true;
            match news {
                DiskNews::Saved(saved) => self.finish_saving(&saved),
                DiskNews::SaveFailed(error) => {
                    let after = std::mem::take(&mut self.files.after_save);
                    self.tell(News::SaveFailed(error.to_string(), after));
                }
                DiskNews::DraftFailed(error) => {
                    self.warn(format!("No safety copy could be kept, so save soon. {}", error.summary()));
                }
                DiskNews::DraftMended => self.say("The safety copy is being kept again."),
                DiskNews::NotReloaded => self.warn(
                    "The replay or its map has changed on disk. It isn't reloaded, since you have unsaved changes.",
                ),
                DiskNews::Reloaded(fresh) => self.reload(*fresh),
                DiskNews::ProblemChanged => {}
            }
        }
    }

    fn finish_saving(&mut self, Saved { path, original, had_to_pack, .. }: &Saved) {
        let mut words = format!("Saved {}.", shown(path));
        if *had_to_pack {
            words += " The map's file has changed or gone, so the map that you see is inside it.";
        }
        if let Some(copy) = original {
            words += &format!(" The original, with its comments, is kept as {}.", shown(copy));
        }
        match self.document.automatic_takes().len() {
            0 => {}
            takes => {
                words += &format!(
                    " It leaves out {}; name one in {} to save it.",
                    count(takes, "automatic take"),
                    Takes::Panel
                )
            }
        }
        self.say(words);
        self.stop_task(Work::Checking);
        self.verdict = None;
        let after = std::mem::take(&mut self.files.after_save);
        self.tell(News::Saved(after));
    }

    fn reload(&mut self, mut fresh: Document) {
        let _ = fresh.open_on(&self.replay().take);
        fresh.adopt(self.document.automatic_takes());
        self.disk.start_afresh(None);
        self.swap_document(fresh);
        self.say("Reloaded: it changed on disk.");
        self.greet_document();
    }

    /// Writes unsaved work at once, and simulates nothing.
    pub fn rescue(&mut self) -> Result<Option<Rescued>> {
        self.disk.rescue(&self.document)
    }

    pub fn quit(&mut self) {
        self.requests.push_back(Request::Quit);
    }
}

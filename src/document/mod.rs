//! The open replay, its tries and its history. [`Document::apply`] is the only writer.

mod change;
mod contents;
mod disk;
mod drafts;
mod edit;
mod history;
mod kept;
mod limits;
mod opening;
mod provenance;
mod saving;
mod try_list;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use change::{Change, place_after_retiming};
pub use disk::{Disk, DiskEvent, Rescued};
pub use drafts::{Drafts, LeftBehind};
pub use edit::Applied;
pub use kept::try_number;
pub use limits::DocumentLimits;
pub use provenance::Provenance;
pub use saving::{Objection, Saved};

use crate::file::Result;
use crate::puzzle::Puzzle;
use crate::replay::{Checksums, Loaded, Replay, Try};
use crate::timeline::{Budget, Timeline};
use contents::{Contents, Patch, Shown};
use edit::Edit;
use history::History;

/// Names one state of one document: every change, undo and redo makes a new one. A clone has its
/// original's until either of them changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edition(u64);

impl Edition {
    fn new() -> Self {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        Self(EDITIONS.fetch_add(1, Ordering::Relaxed))
    }
}

/// Names what saving would write. Undo can bring an earlier one back.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Version {
    of_history: u64,
    /// Keeping a try is outside the history, so the list of tries counts too.
    tries: Arc<[Try]>,
}

#[derive(Clone)]
pub struct Document {
    contents: Contents,
    history: History,
    /// The way back from the names that were changed after an undo or a redo, to keep them apart.
    /// It is taken before the history moves again.
    renamings: Vec<Patch>,
    edition: Edition,
    /// What [`Self::tries`] returns.
    listed: Arc<[Try]>,
    /// The timeline of the try on show.
    timeline: Timeline,
    /// `None` for work that was recovered from a draft.
    saved_version: Option<Version>,
    provenance: Provenance,
    limits: DocumentLimits,
    notes: Vec<String>,
    checksums: Option<Checksums>,
}

/// Why a change that would keep another try has been refused.
pub struct NoRoom {
    /// The limit, in words.
    pub limit: String,
    /// Whether [`Document::apply_without_keeping`] would accept the change.
    pub fits_without_keeping: bool,
}

impl Document {
    pub fn new(Loaded { replay, checksums, notes, .. }: Loaded, provenance: Provenance) -> Self {
        Self { provenance, notes, checksums, ..Self::of(replay) }
    }

    /// A document that comes from no file.
    pub fn of(replay: Replay) -> Self {
        let contents = Contents::of(&replay);
        let timeline = Timeline::new(contents.on_show());
        Self::unchanged(contents, timeline)
    }

    fn unchanged(contents: Contents, timeline: Timeline) -> Self {
        let mut document = Self {
            listed: contents.listed().into(),
            contents,
            history: History::default(),
            renamings: Vec::new(),
            edition: Edition::new(),
            timeline,
            saved_version: None,
            provenance: Provenance::default(),
            limits: DocumentLimits::default(),
            notes: Vec::new(),
            checksums: None,
        };
        document.saved_version = Some(document.current_version());
        document
    }

    /// The work in a draft, which counts as unsaved.
    fn recovered(replay: Replay, provenance: Provenance) -> Self {
        Self { saved_version: None, provenance, ..Self::of(replay) }
    }

    /// A copy for someone else to look at. It shares the snapshots, and has no history and no path.
    pub fn for_visitor(&self) -> Self {
        let mut contents = self.contents.clone();
        contents.setting = contents.setting.packed();
        let timeline = self.timeline.edited(contents.on_show(), None);
        Self { provenance: self.provenance.without_paths(), ..Self::unchanged(contents, timeline) }
    }

    /// A document of `replay` that comes from where this one does, and has no history.
    pub fn with_replay(&self, replay: Replay) -> Self {
        Self {
            provenance: self.provenance.clone(),
            limits: self.limits,
            notes: self.notes.clone(),
            ..Self::of(replay)
        }
    }

    /// A document of `replay` that comes from no file. Its snapshots count towards the same budget
    /// as this one's.
    pub fn on_the_same_budget(&self, replay: Replay) -> Self {
        let contents = Contents::of(&replay);
        let timeline = self.timeline.edited(contents.on_show(), Some(0));
        Self { limits: self.limits, ..Self::unchanged(contents, timeline) }
    }

    /// A scratch document of `replay`, to be shown in this one's place and under its name.
    pub fn covered_by(&self, replay: Replay) -> Self {
        Self { provenance: self.provenance.clone(), ..self.on_the_same_budget(replay) }
    }

    /// Starts on that try, which is no step of undo.
    pub fn open_on(&mut self, try_: &str) -> Result<()> {
        self.to_save().with_try(try_)?;
        let named = self.contents.position(try_).map(Shown::Named);
        let shown = named.or_else(|| self.try_named(try_).cloned().map(Shown::Aside));
        self.contents.shown = shown.unwrap_or(Shown::MAIN);
        self.refresh();
        Ok(())
    }

    /// Whether someone who opens it should see only a puzzle's scene. Someone who asks for another
    /// take, or recovers their own work, knows the answer already.
    pub fn opens_as_a_puzzle(&self) -> bool {
        self.contents.shows_main()
            && self.saved_version.is_some()
            && Puzzle::of(self.on_show()).is_some()
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Says where saving goes. With `force`, the file that is there now may be replaced unasked.
    pub fn save_to(&mut self, path: PathBuf, force: bool) {
        self.provenance.save_to(path, force);
    }

    pub fn limits(&self) -> DocumentLimits {
        self.limits
    }

    pub fn set_limits(&mut self, limits: DocumentLimits) {
        self.limits = limits;
    }

    /// From now on, the snapshots of its timelines are kept within `budget`.
    pub fn charge_to(&mut self, budget: &Budget) {
        self.timeline.charge_to(budget);
    }

    /// What the user should know about how the map was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The file's checksums, unless they have been handed over.
    pub fn checksums(&self) -> Option<&Checksums> {
        self.checksums.as_ref()
    }

    /// Hands the file's checksums over, to be checked once.
    pub fn take_checksums(&mut self) -> Option<Checksums> {
        self.checksums.take()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The replay with only the try on show, under that try's seed.
    pub fn on_show(&self) -> &Replay {
        self.timeline.replay()
    }

    pub fn shown_try(&self) -> &Try {
        self.contents.shown_try()
    }

    /// The try that the file opens on.
    pub fn main_try(&self) -> &Try {
        self.contents.main_try()
    }

    /// The main try, the other named ones, and then the tries by their numbers.
    pub fn tries(&self) -> &[Try] {
        &self.listed
    }

    pub fn try_named(&self, name: &str) -> Option<&Try> {
        self.listed.iter().find(|try_| try_.name == name)
    }

    /// The seed that `try_` plays under.
    pub fn seed_of(&self, try_: &Try) -> u64 {
        self.contents.setting.seed_of(try_)
    }

    /// Another try's timeline. Under the same seed, it shares the snapshots from before the two
    /// takes part.
    pub fn timeline_of(&self, try_: &Try) -> Timeline {
        timeline_after(&self.timeline, self.contents.setting.playing(try_.clone()))
    }

    /// What saving writes: every try.
    pub fn to_save(&self) -> Replay {
        self.contents.to_save()
    }

    /// Every try, with the one on show as the main one. A puzzle with another try in the place of
    /// its answer is no puzzle, so that leaves the goal out.
    pub fn to_send(&self) -> Replay {
        if self.contents.shows_main() {
            return self.to_save();
        }
        let mut edit = Edit::new(self.contents.clone());
        edit.make_main(self.shown_try().clone());
        Replay { goal: None, ..edit.contents.to_save() }
    }

    pub fn undo_steps(&self) -> usize {
        self.history.undo_steps()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_version != Some(self.current_version())
    }

    fn current_version(&self) -> Version {
        Version { of_history: self.history.version(), tries: Arc::clone(&self.listed) }
    }

    /// Makes one step of undo, unless the change only keeps a copy. It refuses what would make a
    /// file that can't be opened again, and a refused change leaves no trace.
    pub fn apply(&mut self, change: Change) -> Result<Applied> {
        let edit = self.prepare(&change, self.history.undone())?;
        self.check_room(&edit)?;
        Ok(self.commit(&change, edit))
    }

    /// Applies a change for which the replay is too full, by not keeping what it replaces. Undo
    /// still brings that back.
    pub fn apply_without_keeping(&mut self, change: Change) -> Result<Applied> {
        let edit = self.prepare_without_keeping(&change)?;
        Ok(self.commit(&change, edit))
    }

    /// Tells whether [`Self::apply`] refuses `change` because it would make another try.
    pub fn no_room_for(&self, change: &Change) -> Option<NoRoom> {
        let edit = self.prepare(change, self.history.undone()).ok()?;
        let limit = self.check_room(&edit).err()?.summary();
        let fits_without_keeping = self.prepare_without_keeping(change).is_ok();
        let makes_a_try = edit.contents.listed().len() > self.listed.len();
        (makes_a_try || fits_without_keeping).then_some(NoRoom { limit, fits_without_keeping })
    }

    /// A new step ends the chance to redo, so it first keeps the tries in `undone`.
    fn prepare(&self, change: &Change, undone: &[Try]) -> Result<Edit> {
        self.limits.check_size_of(change)?;
        let mut edit = Edit::new(self.contents.clone());
        if change.step_name().is_some() {
            edit.keep_undone(undone);
        }
        edit.make(change.clone())?;
        edit.settle_names();
        limits::check_format(&self.contents, &edit.contents)?;
        Ok(edit)
    }

    fn prepare_without_keeping(&self, change: &Change) -> Result<Edit> {
        let mut edit = match change {
            Change::Beside(_) => Edit::new(self.contents.clone()),
            _ => self.prepare(change, &[])?,
        };
        let grows = edit.contents.listed().len() > self.listed.len();
        if grows && change.step_name().is_some() && self.check_room(&edit).is_err() {
            edit.discard(self.shown_try())?;
        }
        self.check_room(&edit)?;
        Ok(edit)
    }

    fn check_room(&self, edit: &Edit) -> Result<()> {
        self.limits.check_room(&self.listed, &edit.contents.listed())
    }

    fn commit(&mut self, change: &Change, edit: Edit) -> Applied {
        let stays_saved = matches!(change, Change::Beside(_))
            && edit.applied.kept.is_empty()
            && !self.is_unsaved();
        self.contents = edit.contents;
        self.renamings.extend(edit.inverse);
        if let Some(name) = change.step_name() {
            let inverse = std::mem::take(&mut self.renamings);
            self.history.push(name, inverse, self.limits.undo_bytes);
        }
        self.refresh();
        if stays_saved {
            self.saved_version = Some(self.current_version());
        }
        edit.applied
    }

    /// Adds tries from another copy of this replay, if there is room. It is no step of undo.
    fn take_in(&mut self, tries: &[Try]) -> Result<()> {
        let mut edit = Edit::new(self.contents.clone());
        for try_ in tries {
            edit.take_in(try_.clone());
        }
        self.check_room(&edit)?;
        self.contents = edit.contents;
        self.refresh();
        Ok(())
    }

    /// Makes one step of the last two, for a held key or a drag.
    pub fn join_last_steps(&mut self) {
        self.history.join_last_steps();
    }

    /// Says what was undone, if anything.
    pub fn undo(&mut self) -> Option<&'static str> {
        let can_undo = self.history.undo_steps() > 0;
        can_undo.then(|| self.travel(History::undo))?
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        self.can_redo().then(|| self.travel(History::redo))?
    }

    fn travel(
        &mut self,
        step: fn(&mut History, &mut Contents) -> Option<&'static str>,
    ) -> Option<&'static str> {
        while let Some(patch) = self.renamings.pop() {
            patch.apply(&mut self.contents);
        }
        let name = step(&mut self.history, &mut self.contents);

        let mut edit = Edit::new(self.contents.clone());
        edit.keep_tries_left_behind(self.history.undone());
        edit.settle_names();
        self.contents = edit.contents;
        self.renamings = edit.inverse;
        self.refresh();
        name
    }

    fn refresh(&mut self) {
        self.edition = Edition::new();
        self.listed = self.contents.listed().into();
        self.timeline = timeline_after(&self.timeline, self.contents.on_show());
    }
}

/// The timeline of `replay`, with as many of `earlier`'s snapshots as still hold.
fn timeline_after(earlier: &Timeline, replay: Replay) -> Timeline {
    let old = earlier.replay();
    let starts_alike = old.seed == replay.seed && old.starts_like(&replay);
    let first_changed = if starts_alike {
        let same = old.inputs.common_start(&replay.inputs);
        let differing = [old.inputs.get(same), replay.inputs.get(same)];
        differing.into_iter().flatten().map(|input| input.frame).min()
    } else {
        Some(0)
    };
    earlier.edited(replay, first_changed)
}

//! The open replay, its takes and its history. [`Document::apply`] is the only writer.

mod change;
mod contents;
mod disk;
mod drafts;
mod edit;
mod history;
mod limits;
mod provenance;
mod saving;
mod scores;
mod tries;
mod try_list;
mod work;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

pub use change::{Change, place_after_retiming};
pub use disk::{Disk, DiskEvent, Rescued};
pub use drafts::{Drafts, LeftBehind};
pub use limits::Limits;
pub use provenance::Provenance;
pub use saving::{Objection, Saved};
pub use tries::try_number;

use crate::analysis::Score;
use crate::file::Result;
use crate::puzzle::Puzzle;
use crate::replay::{Checksums, Loaded, Replay, Try};
use crate::timeline::{Budget, Timeline};
use contents::{Contents, Patch, Shown};
use edit::Edit;
use history::History;
use work::Work;

/// Drafts of earlier releases hold their tries under names that start like this.
const OLD_TRY_PREFIX: &str = "(auto";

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
    /// Kept takes and tries are outside the history, so the list of takes counts too.
    try_names: Vec<String>,
}

#[derive(Clone)]
pub struct Document {
    work: Work,
    history: History,
    /// The way back from the names that were changed after an undo or a redo, to keep them apart.
    /// It is taken before the history moves again.
    renamings: Vec<Patch>,
    edition: Edition,
    /// What [`Self::tries`] returns.
    listed: Vec<Try>,
    /// The timeline of the take on show.
    timeline: Timeline,
    /// `None` for work that was recovered from a draft.
    saved_version: Option<Version>,
    provenance: Provenance,
    limits: Limits,
    notes: Vec<String>,
    checksums: Option<Checksums>,
}

/// What a change did, besides what it was asked to.
#[derive(Debug, Default)]
pub struct Applied {
    /// The names of the tries that keep what it would have thrown away.
    pub kept: Vec<String>,
    /// The new name of the take on show, if the change made another try of it.
    pub named: Option<String>,
}

impl Document {
    pub fn new(Loaded { replay, checksums, notes, .. }: Loaded, provenance: Provenance) -> Self {
        Self { provenance, notes, checksums, ..Self::of(replay) }
    }

    /// A document that comes from no file.
    pub fn of(replay: Replay) -> Self {
        let work = Work::of(&replay);
        let timeline = Timeline::new(work.contents.on_show());
        Self::unchanged(work, timeline)
    }

    fn unchanged(work: Work, timeline: Timeline) -> Self {
        let mut document = Self {
            listed: work.listed(),
            work,
            history: History::default(),
            renamings: Vec::new(),
            edition: Edition::new(),
            timeline,
            saved_version: None,
            provenance: Provenance::default(),
            limits: Limits::default(),
            notes: Vec::new(),
            checksums: None,
        };
        document.saved_version = Some(document.current_version());
        document
    }

    /// The work in a draft, which counts as unsaved.
    fn recovered(mut replay: Replay, provenance: Provenance) -> Result<Self> {
        let is_old_try = |try_: &mut Try| try_.name.starts_with(OLD_TRY_PREFIX);
        let old_tries = replay.tries.extract_if(.., is_old_try).collect();
        let mut document = Self { saved_version: None, provenance, ..Self::of(replay) };
        document.apply(Change::Adopt(old_tries))?;
        Ok(document)
    }

    /// The same takes and snapshots, for someone else to look at: no history, and no path.
    pub fn for_visitor(&self) -> Self {
        let mut work = self.work.clone();
        work.contents.setting = work.contents.setting.packed();
        let timeline = self.timeline.edited(work.contents.on_show(), None);
        Self { provenance: self.provenance.without_paths(), ..Self::unchanged(work, timeline) }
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
        let work = Work::of(&replay);
        let timeline = self.timeline.edited(work.contents.on_show(), Some(0));
        Self { limits: self.limits, ..Self::unchanged(work, timeline) }
    }

    /// A scratch document of `replay`, to be shown in this one's place and under its name.
    pub fn covered_by(&self, replay: Replay) -> Self {
        Self { provenance: self.provenance.clone(), ..self.on_the_same_budget(replay) }
    }

    /// Starts on that take, which is no step of undo.
    pub fn open_on(&mut self, try_: &str) -> Result<()> {
        let contents = &self.work.contents;
        contents.with_tries(&self.listed).with_try(try_)?;
        let named = contents.position(try_).map(Shown::Named);
        let shown = named.or_else(|| self.try_named(try_).cloned().map(Shown::Aside));
        self.work.contents.shown = shown.unwrap_or(Shown::MAIN);
        self.refresh();
        Ok(())
    }

    /// Whether someone who opens it should see only a puzzle's scene. Someone who asks for another
    /// take, or recovers their own work, knows the answer already.
    pub fn opens_as_a_puzzle(&self) -> bool {
        self.work.contents.shows_main()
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

    #[cfg(test)]
    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn set_limits(&mut self, limits: Limits) {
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

    /// The replay with only the take on show, under that take's seed.
    pub fn on_show(&self) -> &Replay {
        self.timeline.replay()
    }

    pub fn shown_try(&self) -> &Try {
        self.work.contents.shown_try()
    }

    /// The take that the file opens on.
    pub fn main_try(&self) -> &Try {
        self.work.contents.main_try()
    }

    /// The main take, the other named ones, and then the tries by their numbers.
    pub fn tries(&self) -> &[Try] {
        &self.listed
    }

    pub fn try_named(&self, name: &str) -> Option<&Try> {
        self.listed.iter().find(|try_| try_.name == name)
    }

    /// The seed that `take` plays under.
    pub fn seed_of(&self, try_: &Try) -> u64 {
        self.work.contents.setting.seed_of(try_)
    }

    /// Another take's timeline. Under the same seed, it shares the snapshots from before the two
    /// takes part.
    pub fn timeline_of(&self, try_: &Try) -> Timeline {
        timeline_after(&self.timeline, self.work.contents.setting.playing(try_.clone()))
    }

    /// Remembers the score of `played`, the replay of one of [`Self::timeline_of`]'s timelines. A
    /// score that is out of date is ignored. This is no change, so the edition stays.
    pub fn note_score(&mut self, played: &Replay, score: Score) {
        self.work.scores.note(&self.work.contents.setting, played, score);
    }

    /// The take with the best of the scores that have been noted, if any has gained anything. Of
    /// equals, it is the earliest try.
    pub fn best_try(&self) -> Option<&Try> {
        self.work.best_of(&self.listed)
    }

    /// What saving writes, as far as the scores that have been noted can tell.
    pub fn to_save(&self) -> Replay {
        self.work.to_file().replay
    }

    /// The same, with the take on show as the main one. A puzzle with another take in the place of
    /// its answer is no puzzle, so that leaves the goal out.
    pub fn to_send(&self) -> Replay {
        if self.work.contents.shows_main() {
            return self.to_save();
        }
        let mut edit = Edit::new(self.work.clone());
        edit.make_main(self.shown_try().clone());
        Replay { goal: None, ..edit.work.to_file().replay }
    }

    /// Every take that is listed, however many there are.
    pub fn to_draft(&self) -> Replay {
        self.work.contents.with_tries(&self.listed)
    }

    pub fn undo_steps(&self) -> usize {
        self.history.undo_steps()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn is_unsaved(&self) -> bool {
        let names = self.listed.iter().map(|try_| &try_.name);
        self.saved_version.as_ref().is_none_or(|saved| {
            saved.of_history != self.history.version() || !names.eq(&saved.try_names)
        })
    }

    fn current_version(&self) -> Version {
        let try_names = self.listed.iter().map(|try_| try_.name.clone()).collect();
        Version { of_history: self.history.version(), try_names }
    }

    /// Makes one step of undo, unless the change only keeps takes. It refuses what would make a
    /// file that can't be opened again, and a refused change leaves no trace.
    pub fn apply(&mut self, change: Change) -> Result<Applied> {
        self.limits.check_size_of(&change)?;
        let stays_saved = matches!(change, Change::Beside(_)) && !self.is_unsaved();
        let step_name = change.step_name();
        let mut edit = Edit::new(self.work.clone());
        if step_name.is_some() {
            edit.keep_undone(self.history.undone());
        }
        edit.make(change)?;
        edit.settle_names();
        self.limits.check(&self.work.contents, &edit.work.contents)?;

        self.work = edit.work;
        self.work.forget_old_tries();
        self.renamings.extend(edit.inverse);
        if let Some(name) = step_name {
            let inverse = std::mem::take(&mut self.renamings);
            self.history.push(name, inverse, self.limits.undo_bytes);
        }
        self.refresh();
        if stays_saved {
            self.saved_version = Some(self.current_version());
        }
        Ok(edit.applied)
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
            patch.apply(&mut self.work.contents);
        }
        let name = step(&mut self.history, &mut self.work.contents);

        let mut edit = Edit::new(self.work.clone());
        edit.keep_tries_left_behind(self.history.undone());
        edit.settle_names();
        self.work = edit.work;
        self.renamings = edit.inverse;
        self.refresh();
        name
    }

    fn refresh(&mut self) {
        self.edition = Edition::new();
        self.listed = self.work.listed();
        self.work.scores.keep_only(&self.work.contents.setting, &self.listed);
        self.timeline = timeline_after(&self.timeline, self.work.contents.on_show());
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

//! The open replay, its takes and its history. [`Document::apply`] is the only writer.

mod change;
mod contents;
mod disk;
mod drafts;
mod history;
mod limits;
mod provenance;
mod saving;
mod takes;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use change::{Change, place_after_retiming};
pub use disk::{Disk, DiskNews, Rescued};
pub use drafts::{Drafts, LeftBehind};
pub use limits::Limits;
pub use provenance::Provenance;
pub use saving::Saved;

use crate::file::Result;
use crate::replay::{Checksums, Loaded, MAX_AUTOMATIC_TAKES, Replay, Take};
use crate::timeline::Timeline;
use contents::{Contents, Shown, same_try};
use history::History;

const AUTOMATIC_PREFIX: &str = "(auto";

/// A take that was kept without being asked for. It is in the draft, but not in the saved file.
fn is_automatic(take_name: &str) -> bool {
    take_name.starts_with(AUTOMATIC_PREFIX)
}

#[derive(Clone)]
pub struct Document {
    contents: Contents,
    history: History,
    /// The oldest first. They are outside the history, so that undo never takes one away.
    automatic: VecDeque<Take>,
    automatic_made: usize,
    /// The named takes, and then the automatic ones that aren't the same as any of those.
    listed: Vec<Take>,
    /// Of the take on show.
    timeline: Timeline,
    saved_version: Option<u64>,
    pub provenance: Provenance,
    pub limits: Limits,
    /// What the user should know about how the map was read.
    pub notes: Vec<String>,
    /// Until they are handed over to be checked.
    pub checksums: Option<Checksums>,
}

/// What a change did, besides what it was asked to.
#[derive(Debug, Default)]
pub struct Applied {
    /// The names of the automatic takes that keep what it would have thrown away.
    pub kept: Vec<String>,
    /// The name that the automatic take on show was given, so that it could be changed.
    pub named: Option<String>,
}

impl Document {
    pub fn new(Loaded { replay, checksums, notes, .. }: Loaded, provenance: Provenance) -> Self {
        let contents = Contents::of(&replay);
        Self {
            timeline: Timeline::new(contents.on_show()),
            listed: contents.takes.clone(),
            contents,
            history: History::default(),
            automatic: VecDeque::new(),
            automatic_made: 0,
            saved_version: Some(0),
            provenance,
            limits: Limits::default(),
            notes,
            checksums,
        }
    }

    /// One that comes from no file.
    pub fn of(replay: Replay) -> Self {
        Self::new(Loaded { replay, checksums: None, notes: Vec::new() }, Provenance::default())
    }

    /// From a draft, which holds the automatic takes among the others. It counts as unsaved.
    fn recovered(mut replay: Replay, provenance: Provenance) -> Self {
        let automatic: VecDeque<_> =
            replay.takes.extract_if(.., |take| is_automatic(&take.name)).collect();
        let mut document = Self { saved_version: None, provenance, ..Self::of(replay) };
        automatic.into_iter().for_each(|take| _ = document.keep(take));
        document.refresh();
        document
    }

    /// The same takes and snapshots, for someone else to look at: no history, and no path.
    pub fn for_visitor(&self) -> Self {
        let mut contents = self.contents.clone();
        contents.setting = contents.setting.packed();
        Self {
            timeline: self.timeline.edited(contents.on_show(), None),
            automatic: self.automatic.clone(),
            automatic_made: self.automatic_made,
            listed: self.listed.clone(),
            provenance: self.provenance.without_paths(),
            contents,
            ..Self::of(self.contents.setting.clone())
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// With only the take on show.
    pub fn on_show(&self) -> &Replay {
        self.timeline.replay()
    }

    pub fn shown_take(&self) -> &Take {
        self.contents.shown_take()
    }

    pub fn is_automatic(&self, take: &Take) -> bool {
        self.contents.position(&take.name).is_none()
    }

    pub fn automatic_takes(&self) -> Vec<Take> {
        self.listed[self.contents.takes.len()..].to_vec()
    }

    /// The main one first, and the automatic ones last.
    pub fn takes(&self) -> &[Take] {
        &self.listed
    }

    pub fn take(&self, name: &str) -> Option<&Take> {
        self.listed.iter().find(|take| take.name == name)
    }

    /// Another take's timeline, which shares the snapshots from before the two part.
    pub fn timeline_of(&self, take: &Take) -> Timeline {
        let replay = self.contents.setting.playing(take.clone());
        self.timeline.edited(replay, self.shown_take().differs_from(take))
    }

    /// What saving writes.
    pub fn to_save(&self) -> Replay {
        self.contents.with_takes(&self.contents.takes)
    }

    /// The same, with the take on show as the main one. If it is automatic, it is named.
    pub fn to_send(&self) -> Replay {
        let mut takes = self.contents.takes.clone();
        if let Shown::Named(index) = self.contents.shown {
            takes[..=index].rotate_right(1);
        } else {
            let name =
                takes::Takes { contents: &self.contents, listed: &self.listed }.free_name("take");
            takes.insert(0, Take { name, ..self.shown_take().clone() });
        }
        self.contents.with_takes(&takes)
    }

    /// With the automatic takes too.
    pub fn to_draft(&self) -> Replay {
        self.contents.with_takes(&self.listed)
    }

    /// Names what saving would write: undo brings an earlier number back. It is 0 as loaded.
    pub fn version(&self) -> u64 {
        self.history.version()
    }

    /// Goes up with every change, undo and redo.
    pub fn changes(&self) -> u64 {
        self.history.changes()
    }

    pub fn undo_steps(&self) -> usize {
        self.history.undo_steps()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_version != Some(self.version())
    }

    /// Starts on that take, which is no step of undo.
    pub fn open_on(&mut self, take: &str) -> Result<()> {
        self.to_save().with_take(take)?;
        self.contents.shown = Shown::Named(self.contents.position(take).unwrap_or(0));
        self.refresh();
        Ok(())
    }

    /// One step of undo. It refuses what would make a file that can't be opened again.
    pub fn apply(&mut self, change: Change) -> Result<Applied> {
        let (name, drops_inputs, before) =
            (change.name(), change.drops_inputs(self.shown_take()), self.shown_take().clone());
        let (patches, named) = change.patches(&self.contents, &self.listed)?;
        let mut changed = self.contents.clone();
        let inverse: Vec<_> = patches.into_iter().map(|it| it.apply(&mut changed)).collect();
        self.limits.check(&self.contents, &changed)?;
        let old = std::mem::replace(&mut self.contents, changed).takes;

        let undone = self.history.push(name, inverse, self.limits.undo_bytes);
        // A take that the undoing didn't touch is only being edited.
        let undone = undone.into_iter().filter(|take| !old.iter().any(|old| same_try(old, take)));
        let lost = undone.chain(drops_inputs.then_some(before));
        let kept = lost.filter_map(|take| self.keep(take)).collect();
        self.refresh();
        Ok(Applied { kept, named })
    }

    /// Makes one step of the last two, for a held key or a drag.
    pub fn join_last_steps(&mut self) {
        self.history.join_last_steps();
    }

    /// Says what was undone, if anything.
    pub fn undo(&mut self) -> Option<&'static str> {
        let name = self.history.undo(&mut self.contents)?;
        self.refresh();
        Some(name)
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        let name = self.history.redo(&mut self.contents)?;
        self.refresh();
        Some(name)
    }

    /// Keeps `takes` as automatic ones, as when this document replaces the one that had them.
    pub fn adopt(&mut self, takes: impl IntoIterator<Item = Take>) {
        takes.into_iter().for_each(|take| _ = self.keep(take));
        self.refresh();
    }

    /// Returns its new name, unless it is empty or is there already.
    fn keep(&mut self, take: Take) -> Option<String> {
        let is_empty = take.inputs.is_empty() && take.marks.is_empty();
        if is_empty || self.contents.takes.iter().any(|named| same_try(named, &take)) {
            return None;
        }
        self.automatic.retain(|older| !same_try(older, &take));
        if self.automatic.len() == MAX_AUTOMATIC_TAKES {
            self.automatic.pop_front();
        }
        self.automatic_made += 1;
        let name = format!("{AUTOMATIC_PREFIX} {})", self.automatic_made);
        self.automatic.push_back(Take { name: name.clone(), ..take });
        Some(name)
    }

    fn refresh(&mut self) {
        let Contents { takes, dropped, .. } = &self.contents;
        let shown = self.contents.shown_take();
        let is_listed = |take: &&Take| {
            !dropped.contains(&take.name) && !takes.iter().any(|named| same_try(named, take))
        };
        self.listed =
            takes.iter().chain(self.automatic.iter().filter(is_listed)).cloned().collect();
        if !self.listed.iter().any(|take| take.name == shown.name) {
            self.listed.push(shown.clone());
        }

        let (old, new) = (self.timeline.replay(), self.contents.on_show());
        let first_changed =
            if (old.seed, old.rules, &old.targets) == (new.seed, new.rules, &new.targets) {
                old.all_takes().next().and_then(|old| old.differs_from(shown))
            } else {
                Some(0)
            };
        self.timeline = self.timeline.edited(new, first_changed);
    }
}

//! The replays that were opened last. Visitors get clones, which share one map and one set of
//! snapshots.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::document::Document;
use crate::file::{Access, Result, Stamp};
use crate::job::Job;
use crate::replay::{self, MapSource, Replay, Source, Verdict};

const CAPACITY: usize = 16;

/// Whoever loads a replay holds its lock, so that a crowd loads it once.
type Slot = Arc<Mutex<Option<Entry>>>;

/// The most recently used last.
#[derive(Default)]
pub struct Cache(Mutex<VecDeque<(Source, Slot)>>);

struct Entry {
    document: Document,
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    /// Whether the checksums are right, which spares later visitors the check.
    checking: Option<Job<bool>>,
    opened: usize,
}

impl Cache {
    pub fn open(&self, source: &Source, access: &Access) -> Result<Document> {
        let slot = self.slot(source);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match slot.take().filter(Entry::is_fresh) {
            Some(entry) => entry,
            None => Entry::load(source, access)?,
        };
        Ok(slot.insert(entry).hand_out())
    }

    fn slot(&self, source: &Source) -> Slot {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slots.iter().position(|(known, _)| known == source);
        let (source, slot) =
            known.and_then(|at| slots.remove(at)).unwrap_or((source.clone(), Slot::default()));
        if slots.len() == CAPACITY {
            slots.pop_front();
        }
        slots.push_back((source, Arc::clone(&slot)));
        slot
    }
}

impl Entry {
    fn load(source: &Source, access: &Access) -> Result<Self> {
        let stamp = |path: &Path| (path.to_owned(), Stamp::of(path));
        // Taken first, so that a change in the middle of reading is noticed afterwards.
        let mut stamps = Vec::from_iter(source.origin().path().map(stamp));
        let document = Document::open(source, access)?;
        if let MapSource::File(path) = &document.on_show().map {
            stamps.push(stamp(path));
        }
        Ok(Self { document, stamps, checking: None, opened: 0 })
    }

    fn is_fresh(&self) -> bool {
        self.stamps.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }

    fn hand_out(&mut self) -> Document {
        self.opened += 1;
        // Once is no more than a preview in the list.
        if let (2, Some(checksums)) = (self.opened, self.document.checksums.clone()) {
            let replay = self.document.to_save();
            self.checking = Some(Job::start(move |progress| {
                crate::job::give_way();
                matches!(checksums.verify_with(&replay, progress), Some(Verdict::Same { .. }))
            }));
        }
        if Job::finish(&mut self.checking) == Some(true) {
            self.document.checksums = None;
        }
        if !self.document.provenance.is_new_take() {
            return self.document.clone();
        }
        let mut own =
            Document::of(Replay { seed: replay::random_seed(), ..self.document.to_save() });
        own.provenance = self.document.provenance.clone();
        own.notes = self.document.notes.clone();
        own
    }
}

//! The replays that were opened last. Visitors get clones, which share one map and one set of
//! snapshots. A replay counts against the server's memory for as long as anyone has it open.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::document::Document;
use crate::file::{Access, Error, FileStamp, Result};
use crate::job::{Job, Pace, Pool, Workers};
use crate::replay::{self, ChecksumResult, MapSource, Replay, Source};
use crate::sim::{Action, Input};
use crate::timeline::{Budget, Charge};

const CAPACITY: usize = 16;

/// Whoever loads a replay holds its lock, so that a crowd loads it once.
type Slot = Arc<Mutex<Option<Cached>>>;

pub struct Cache {
    /// The most recently used slot is last.
    slots: Mutex<VecDeque<(Source, Slot)>>,
    /// Held while a file is read. Its cost is known only afterwards, so they are read in turn.
    loading: Mutex<()>,
    replays: Budget,
    snapshots: Budget,
    workers: Workers,
}

struct Cached {
    document: Document,
    stamps: Vec<(PathBuf, Option<FileStamp>)>,
    charge: Arc<Charge>,
    snapshots: Budget,
    /// The checksums have been found right, which spares later visitors the check.
    is_verified: Arc<AtomicBool>,
    checking: Weak<ChecksumJob>,
    times_opened: usize,
}

/// The job that compares a replay with its checksums. It is called off when the last visitor who
/// holds it leaves.
pub type ChecksumJob = Mutex<Job<()>>;

/// A visitor's copy of a replay.
pub struct Lent {
    pub document: Document,
    /// What the snapshots that it shares are charged to.
    pub snapshots: Budget,
    pub check: Option<Arc<ChecksumJob>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    pub fn new(replays: Budget, snapshots: Budget, pool: Pool) -> Self {
        let workers = Workers::on(pool);
        Self { slots: Mutex::default(), loading: Mutex::default(), replays, snapshots, workers }
    }

    pub fn open(&self, source: &Source, access: &Access) -> Result<Lent> {
        // The cache may hold what a link led to before it was changed.
        if let Some(path) = source.origin().path() {
            access.check_read(path).map_err(|error| error.in_file(path.display()))?;
        }
        let slot = self.slot(source);
        let mut slot = lock(&slot);
        let cached = match slot.take().filter(Cached::is_fresh) {
            Some(cached) => cached,
            None => self.load(source, access)?,
        };
        Ok(slot.insert(cached).lend(&self.workers))
    }

    fn slot(&self, source: &Source) -> Slot {
        let mut slots = lock(&self.slots);
        let known = slots.iter().position(|(known, _)| known == source);
        let slot = known.and_then(|at| slots.remove(at)).map(|(_, slot)| slot).unwrap_or_default();
        if slots.len() >= CAPACITY
            && let Some(oldest) = slots.iter().position(|(_, slot)| is_unused(slot))
        {
            slots.remove(oldest);
        }
        slots.push_back((source.clone(), Arc::clone(&slot)));
        slot
    }

    fn load(&self, source: &Source, access: &Access) -> Result<Cached> {
        let path = source.origin().path();
        let _turn = path.map(|_| lock(&self.loading));
        let stamp = |path: &Path| (path.to_owned(), FileStamp::of(path));
        // This one is taken first, so that a change in the middle of reading is noticed afterwards.
        let mut stamps = Vec::from_iter(path.map(stamp));
        let mut document = Document::open(source, access)?;
        if let MapSource::File(path) = &document.on_show().map {
            stamps.push(stamp(path));
        }

        // The bundled replays are few and small, and always open.
        let charge = match path {
            Some(path) => {
                self.make_room(weight(&document)).map_err(|it| it.in_file(path.display()))?
            }
            None => self.replays.charge(0),
        };
        let charge = Arc::new(charge);
        let snapshots = self.snapshots.share(usize::MAX);
        document.charge_to(&snapshots);
        document.timeline().hold(Arc::clone(&charge));
        Ok(Cached {
            document,
            stamps,
            charge,
            snapshots,
            is_verified: Arc::default(),
            checking: Weak::new(),
            times_opened: 0,
        })
    }

    /// Forgets the oldest replays that nobody has open, until `bytes` more fit.
    fn make_room(&self, bytes: usize) -> Result<Charge> {
        loop {
            if let Some(charge) = self.replays.try_charge(bytes) {
                return Ok(charge);
            }
            let mut slots = lock(&self.slots);
            let oldest = slots.iter().position(|(_, slot)| is_unused(slot));
            if oldest.and_then(|oldest| slots.remove(oldest)).is_none() {
                return Err(Error::public(
                    "the server has too much open to make room for this; try again later",
                ));
            }
        }
    }
}

/// Whether forgetting a slot would free its memory.
fn is_unused(slot: &Slot) -> bool {
    let is_being_opened = Arc::strong_count(slot) > 1;
    !is_being_opened && !lock(slot).as_ref().is_some_and(Cached::is_lent)
}

impl Cached {
    fn is_fresh(&self) -> bool {
        self.stamps.iter().all(|(path, stamp)| FileStamp::of(path) == *stamp)
    }

    fn is_lent(&self) -> bool {
        // The cache and its own timeline hold the charge. Any other holder is a visitor's new shot.
        self.document.timeline().has_relatives() || Arc::strong_count(&self.charge) > 2
    }

    fn lend(&mut self, workers: &Workers) -> Lent {
        self.times_opened += 1;
        if self.is_verified.load(Ordering::Relaxed) {
            self.document.take_checksums();
        }
        let mut check = self.checking.upgrade();
        // Once is no more than a preview in the list.
        if check.is_none() && self.times_opened > 1 {
            check = self.start_checking(workers);
        }
        let document = match self.document.provenance().is_new_try() {
            true => self.with_new_seed(),
            false => self.document.clone(),
        };
        Lent { document, snapshots: self.snapshots.clone(), check }
    }

    fn start_checking(&mut self, workers: &Workers) -> Option<Arc<ChecksumJob>> {
        let checksums = self.document.checksums()?.clone();
        let replay = self.document.to_save();
        let is_verified = Arc::clone(&self.is_verified);
        let job = workers.start(Pace::Slow, move |progress| {
            if let Some(ChecksumResult::Same { .. }) = checksums.verify_with(&replay, progress) {
                is_verified.store(true, Ordering::Relaxed);
            }
        });
        let check = Arc::new(Mutex::new(job));
        self.checking = Arc::downgrade(&check);
        Some(check)
    }

    /// Each visitor who opens a map has luck of their own.
    fn with_new_seed(&self) -> Document {
        let replay = Replay { seed: replay::random_seed(), ..self.document.to_save() };
        let own = self.document.with_replay(replay);
        own.timeline().hold(Arc::clone(&self.charge));
        own
    }
}

/// About how many bytes a document takes, without its snapshots.
pub fn weight(document: &Document) -> usize {
    let of_input = |input: &Input| match &input.action {
        Action::Paint(stroke) => size_of::<Input>() + size_of_val(&stroke.path[..]),
        _ => size_of::<Input>(),
    };
    let mut bytes = 0;
    for try_ in document.tries() {
        bytes += try_.inputs.iter().map(of_input).sum::<usize>();
        bytes += try_.marks.iter().map(|mark| size_of_val(mark) + mark.text.len()).sum::<usize>();
    }
    let replay = document.on_show();
    let pixels = replay.terrain.width() as usize * replay.terrain.height() as usize;
    let colours = replay.colours.as_ref().map_or(0, |colours| colours.bytes());
    bytes + pixels / 8 + colours
}

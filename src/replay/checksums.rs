//! What saving records, so that a later run can be checked against it.
//!
//! The hashes are 64-bit FNV-1a over little-endian words. The land enters as a sum of SplitMix64
//! hashes of its 64-pixel words.

use std::fmt;

use super::{Replay, Run, Try};
use crate::job::Progress;
use crate::sim::{Action, Border, Digest, FRAMES_PER_SECOND, mix};

/// A long try gets its states further apart, so that the file stays small.
const MOST_STATES: usize = 512;

/// A try that was added by hand has no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checksums(pub(super) Vec<TryChecksums>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryChecksums {
    pub try_: String,
    pub map: u64,
    /// The hash of the seed, the inputs, and all that the replay starts from but its map.
    pub inputs: u64,
    /// Frames and the world's hash at each, in order.
    pub states: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChecksumResult {
    Same { states: usize },
    InputsEdited,
    MapChanged,
    Differs { last_agreed: Option<u32>, frame: u32 },
}

impl Checksums {
    /// Runs every try to its end.
    #[cfg(test)]
    pub fn of(replay: &Replay) -> Self {
        Self::of_with(replay, &Progress::default()).expect("nobody else can cancel it")
    }

    /// `None` if it was cancelled.
    pub fn of_with(replay: &Replay, progress: &Progress) -> Option<Self> {
        let mut sums = Self::without_states(replay);
        let mut meter = Meter::new(replay, progress);
        for (sums, try_) in sums.0.iter_mut().zip(replay.all_tries()) {
            sums.states = states(replay, &try_, &meter)?;
            meter.finish(&try_);
        }
        Some(sums)
    }

    /// Runs nothing, for when there is no time to.
    pub fn without_states(replay: &Replay) -> Self {
        let map = map_hash(replay);
        let sums = replay.all_tries().map(|try_| TryChecksums {
            map,
            inputs: inputs_hash(replay, &try_),
            try_: try_.name,
            states: Vec::new(),
        });
        Self(sums.collect())
    }

    pub(super) fn of_try(&self, name: &str) -> Option<&TryChecksums> {
        self.0.iter().find(|sums| sums.try_ == name)
    }

    /// The gravest result of any try.
    #[cfg(test)]
    pub fn verify(&self, replay: &Replay) -> ChecksumResult {
        self.verify_with(replay, &Progress::default()).expect("nobody else can cancel it")
    }

    /// `None` if it was cancelled.
    pub fn verify_with(&self, replay: &Replay, progress: &Progress) -> Option<ChecksumResult> {
        let results = self.verify_each(replay, progress)?.into_iter();
        results
            .map(|result| result.unwrap_or(ChecksumResult::InputsEdited))
            .reduce(ChecksumResult::graver)
    }

    /// Returns a result for each of [`Replay::all_tries`], or `None` if it has no checksums.
    pub fn verify_each(
        &self,
        replay: &Replay,
        progress: &Progress,
    ) -> Option<Vec<Option<ChecksumResult>>> {
        let map = map_hash(replay);
        let mut meter = Meter::new(replay, progress);
        let verify = |try_: Try| {
            let result = match self.of_try(&try_.name) {
                None => None,
                Some(sums) if sums.map != map => Some(ChecksumResult::MapChanged),
                Some(sums) if sums.inputs != inputs_hash(replay, &try_) => {
                    Some(ChecksumResult::InputsEdited)
                }
                Some(sums) => Some(compare_states(replay, &try_, &sums.states, &meter)?),
            };
            meter.finish(&try_);
            Some(result)
        };
        replay.all_tries().map(verify).collect()
    }
}

fn inputs_hash(replay: &Replay, try_: &Try) -> u64 {
    let mut digest = Digest::default();
    digest.words(&[replay.seed_of(try_) as i64, replay.worms.len() as i64]);
    for worm in &replay.worms {
        digest.words(&[worm.at().x.into(), worm.at().y.into(), worm.hp.into()]);
    }
    for input in try_.inputs.iter() {
        input.hash_into(&mut digest);
    }
    // No input starts with a negative word, and version 1 knew only the article's rules.
    if replay.rules.is_revised() {
        digest.words(&[-1]);
    }
    if !replay.rules.is_older() {
        digest.words(&[-3]);
        hash_what_version_4_added(replay, try_, &mut digest);
    } else if let Some(me) = replay.me() {
        // Me moves to each release. The other sides, the names and the goal change no frame.
        digest.words(&[-2, me as i64]);
    }
    digest.finish()
}

fn hash_what_version_4_added(replay: &Replay, try_: &Try, digest: &mut Digest) {
    replay.scheme.hash_into(digest);
    for places in [&replay.mines, &replay.drums] {
        digest.words(&[places.len() as i64]);
        for place in places {
            digest.words(&[place.x.into(), place.y.into()]);
        }
    }
    for worm in &replay.worms {
        digest.words(&[worm.poisoned.into()]);
    }
    for input in try_.inputs.iter() {
        if let Action::Release(release) = input.action {
            digest.words(&[replay.shooter_of(&release).map_or(-1, i64::from)]);
        }
    }
}

/// The land's own hash says only whether it has a border, which is all that the older physics asks.
fn map_hash(replay: &Replay) -> u64 {
    let has_walls = replay.terrain.border == Border::Walls && !replay.rules.is_older();
    if has_walls { mix(replay.terrain.hash()) } else { replay.terrain.hash() }
}

fn states(replay: &Replay, try_: &Try, meter: &Meter) -> Option<Vec<(u32, u64)>> {
    let mut states = Vec::new();
    let mut gap = FRAMES_PER_SECOND;
    let mut due = 0;
    let end = Run::play(&replay.playing(try_.clone()), replay.seed_of(try_), |world, _| {
        if world.frame() >= due {
            if states.len() == MOST_STATES {
                states = states.iter().copied().step_by(2).collect();
                gap *= 2;
            }
            states.push((world.frame(), world.hash()));
            due = world.frame() + gap;
        }
        meter.reach(world.frame()).ok_or(())
    });
    states.push(end.map(|end| (end.frame(), end.hash())).ok()?);
    states.dedup();
    Some(states)
}

fn compare_states(
    replay: &Replay,
    try_: &Try,
    states: &[(u32, u64)],
    meter: &Meter,
) -> Option<ChecksumResult> {
    let mut events = Vec::new();
    let mut last_agreed = None;
    let mut run = Run::start_with(replay, replay.seed_of(try_), &try_.inputs, &mut events);
    for &(frame, hash) in states {
        while run.frame() < frame {
            events.clear();
            run.step(&try_.inputs, frame, &mut events);
            meter.reach(run.frame())?;
        }
        if run.world.hash() != hash {
            return Some(ChecksumResult::Differs { last_agreed, frame });
        }
        last_agreed = Some(frame);
    }
    Some(ChecksumResult::Same { states: states.len() })
}

/// Counts the frames of one try after another.
struct Meter<'a> {
    progress: &'a Progress,
    finished_frames: u64,
}

impl<'a> Meter<'a> {
    fn new(replay: &Replay, progress: &'a Progress) -> Self {
        progress.expect(replay.all_tries().map(|try_| Self::frames(&try_)).sum());
        Self { progress, finished_frames: 0 }
    }

    /// A guess: where a try ends is known only once it has been run.
    fn frames(try_: &Try) -> u64 {
        try_.inputs.last().map_or(0, |input| input.frame + 10 * FRAMES_PER_SECOND).into()
    }

    /// `None` if the work has been called off.
    fn reach(&self, frame: u32) -> Option<()> {
        self.progress.reach(self.finished_frames + u64::from(frame));
        (!self.progress.is_cancelled()).then_some(())
    }

    fn finish(&mut self, try_: &Try) {
        self.finished_frames += Self::frames(try_);
        self.progress.reach(self.finished_frames);
    }
}

impl ChecksumResult {
    pub const fn passes(self) -> bool {
        matches!(self, Self::Same { .. } | Self::InputsEdited)
    }

    fn graver(self, other: Self) -> Self {
        match (self, other) {
            (Self::Same { states }, Self::Same { states: more }) => {
                Self::Same { states: states + more }
            }
            (Self::Same { .. }, _) => other,
            _ if self.passes() && !other.passes() => other,
            _ => self,
        }
    }
}

impl fmt::Display for ChecksumResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Same { states } => write!(
                f,
                "it plays as it was saved ({} checked)",
                crate::file::count(states, "state")
            ),
            Self::InputsEdited => f.write_str(
                "the inputs, seed, targets or rules were edited by hand since it was saved",
            ),
            Self::MapChanged => f.write_str("the map has changed since this replay was saved"),
            Self::Differs { last_agreed: None, frame } => {
                write!(f, "the simulation differs from frame {frame}")
            }
            Self::Differs { last_agreed: Some(agreed), frame } => {
                write!(
                    f,
                    "the simulation differs from frame {frame} (it last agreed at frame {agreed})"
                )
            }
        }
    }
}

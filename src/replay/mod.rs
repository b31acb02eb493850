//! Replays: a map, a seed and inputs, and the RON files that hold them.
//!
//! A saved file must play the same frames in every later release. So any change to the rules, the
//! draws of luck or the hashes is a new version, with private types here and a fixture in
//! `tests/fixtures`.

mod checksums;
mod explain;
mod goal;
mod layout;
mod limits;
mod list;
mod load;
mod parse;
mod respell;
mod run;
mod shooters;
mod source;
mod tries;
mod try_;
mod v1;
mod v2;
mod v3;
mod v4;
mod values;
mod write;

#[cfg(test)]
pub mod tests;

use std::path::PathBuf;
use std::sync::Arc;

pub use checksums::{ChecksumResult, Checksums};
pub use goal::Goal;
pub use limits::{MAX_FRAME, MAX_INPUTS, MAX_TRIES, MAX_WORMS, check_try_name, check_worm_name};
pub use list::List;
pub use load::Loaded;
pub use respell::has_comments;
pub use run::Run;
pub use shooters::{all_made_by, renumbered};
pub use source::{BUNDLED_PREFIX, Origin, Source, TOUR, bundled_names, bundled_title};
pub use try_::{MAIN_TRY, Mark, Try};
pub use v1::speed;
#[cfg(any(test, feature = "bench-internals"))]
pub use write::to_ron;
pub use write::{Copied, to_checked_ron, to_clipboard, to_draft};

use crate::map::{LandColours, Map};
use crate::sim::{HazardKind, Input, Point, Rules, Scheme, Setup, Terrain, World, Worm};

/// Cloning copies no land, input or mark.
#[derive(Clone, Debug)]
pub struct Replay {
    pub title: String,
    pub map: MapSource,
    /// The map's own land, water and border. A [world](Self::world) has the scheme's.
    pub terrain: Terrain,
    /// The colours of `terrain`, if its map has any.
    pub colours: Option<Arc<LandColours>>,
    /// The seed of the try that plays, and of every other that has none of its own.
    pub seed: u64,
    pub rules: Rules,
    /// Under the older physics it is normal, and there are no mines or drums.
    pub scheme: Scheme,
    pub worms: Vec<Worm>,
    /// The bottom centre of each mine.
    pub mines: Vec<Point>,
    /// The bottom centre of each drum.
    pub drums: Vec<Point>,
    pub goal: Option<Goal>,
    /// The name of the try that plays: the one in `inputs` and `marks`.
    pub try_: String,
    /// The inputs are in order of frame, and those of one frame in the order in which they act.
    pub inputs: List<Input>,
    /// The marks are in order of frame.
    pub marks: List<Mark>,
    /// The other tries.
    pub tries: Vec<Try>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapSource {
    Bundled(String),
    /// An absolute path.
    File(PathBuf),
    /// Inside the replay's file, under this name.
    Packed(String),
}

impl MapSource {
    /// The rules of a new shot on it. The bundled maps are the article's own world.
    pub const fn default_rules(&self) -> Rules {
        match self {
            Self::Bundled(_) => Rules::Article,
            Self::File(_) | Self::Packed(_) => Rules::Revised,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Bundled(name) | Self::Packed(name) => name.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

impl Replay {
    /// A replay with nothing recorded yet.
    pub fn new(map: MapSource, terrain: Terrain, seed: u64) -> Self {
        Self {
            title: String::new(),
            rules: map.default_rules(),
            map,
            terrain,
            colours: None,
            seed,
            goal: None,
            worms: Vec::new(),
            mines: Vec::new(),
            drums: Vec::new(),
            scheme: Scheme::NORMAL,
            try_: MAIN_TRY.into(),
            inputs: List::default(),
            marks: List::default(),
            tries: Vec::new(),
        }
    }

    /// Its world before any input has acted, with this luck.
    pub fn world(&self, seed: u64) -> World {
        let Self { terrain, rules, scheme, worms, mines, drums, .. } = self;
        World::of(&Setup { terrain, seed, rules: *rules, scheme: *scheme, worms, mines, drums })
    }

    /// Its land before the first frame, with the scheme's water and border.
    pub fn terrain_in_play(&self) -> Terrain {
        self.terrain.in_play(self.rules, &self.scheme)
    }

    /// Whether both have the same rules, scheme, worms, mines and drums. The map, the seed and the
    /// inputs aren't compared.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.scheme == other.scheme
            && self.worms == other.worms
            && self.mines == other.mines
            && self.drums == other.drums
    }

    /// The places of its mines, or of its drums.
    pub fn hazards(&self, kind: HazardKind) -> &[Point] {
        match kind {
            HazardKind::Mine => &self.mines,
            HazardKind::Drum => &self.drums,
        }
    }

    /// The index of the worm that is `Me`.
    pub fn me(&self) -> Option<usize> {
        Worm::index_of_me(&self.worms)
    }

    /// Its land and its colours, as they are before the first frame.
    pub fn land(&self) -> Map {
        let mut map = Map::of(self.terrain.clone());
        map.colours.clone_from(&self.colours);
        map
    }

    /// This replay with its map inside.
    pub fn packed(&self) -> Self {
        Self { map: MapSource::Packed(self.map.name()), ..self.clone() }
    }

    /// The mark to show at `frame`. Each lasts until the next, or for ten seconds.
    pub fn caption(&self, frame: u32) -> Option<&Mark> {
        const LONGEST_FRAMES: u32 = 10 * crate::sim::FRAMES_PER_SECOND;
        self.marks
            .last_of(|mark| mark.frame <= frame)
            .filter(|mark| frame - mark.frame < LONGEST_FRAMES)
    }
}

/// Short enough to read out to someone.
#[cfg(not(test))]
pub fn random_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(0) % 1_000_000
}

/// Each test gets the same seeds on every run.
#[cfg(test)]
pub fn random_seed() -> u64 {
    thread_local!(static LAST: std::cell::Cell<u64> = const { std::cell::Cell::new(1000) });
    LAST.set(LAST.get() + 1);
    LAST.get()
}

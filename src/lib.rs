//! A terminal replay viewer for the animal weapons of Worms Armageddon.
//!
//! The interface is the command line and the files that it reads and writes, as the manual in
//! `docs/` describes them. The library offers [`run`] and nothing else.

mod analysis;
mod cli;
mod export;
mod file;
mod map;
mod replay;
mod scene;
mod sim;
mod timeline;
mod tui;

pub use cli::run;

/// For this crate's own benchmarks. Anything here may change or go at any time.
#[cfg(feature = "bench-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::analysis::{Progress, footing, odds::Odds};
    pub use crate::file::{Access, Replace};
    pub use crate::map::{Map, Style, generate, save as save_map};
    pub use crate::replay::{Checksums, MapSource, Replay, Run, Source, to_ron};
    pub use crate::sim::{
        Action, Facing, Input, Kind, Luck, Point, Rect, Release, Stroke, Terrain, World,
    };
    pub use crate::timeline::Timeline;
    pub use crate::tui::Headless;
}

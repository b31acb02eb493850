//! A terminal replay viewer for the animal weapons of Worms Armageddon.
//!
//! The interface is the command line and the files that it reads and writes, as the manual in
//! `docs/` describes them. The library offers [`run`] and nothing else.

// Parts of the viewer are there for the server alone.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

mod analysis;
mod ansi;
mod cli;
mod document;
mod drill;
mod export;
mod file;
mod job;
mod map;
mod puzzle;
mod replay;
mod rgb;
mod scene;
#[cfg(feature = "serve")]
mod serve;
mod sim;
mod timeline;
mod tui;

#[cfg(test)]
mod source_tests;

pub use cli::run;

/// What this crate's own benchmarks need. Anything here may change or go at any time.
#[cfg(feature = "bench-internals")]
#[doc(hidden)]
#[allow(ambiguous_glob_reexports)]
pub mod internals {
    pub use crate::analysis::odds::Odds;
    pub use crate::analysis::*;
    pub use crate::ansi::{Abilities, Colours, Glyphs, Painter};
    pub use crate::document::Document;
    pub use crate::export::*;
    pub use crate::file::{Access, Replace};
    pub use crate::job::Progress;
    pub use crate::map::{Map, Style, generate};
    pub use crate::replay::*;
    pub use crate::scene::{LandCache, Pen, Scene, Scenery, Size, Trails, View, Zoom};
    pub use crate::sim::*;
    pub use crate::timeline::{Budget, Playhead, Timeline};
    pub use crate::tui::{Headless, Start};
}

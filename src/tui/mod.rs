//! The viewer. `term` talks to the terminal, `app` holds the state and acts on the key table, and
//! `view` only reads.

mod app;
mod browser;
mod document;
mod drafts;
mod editable;
#[cfg(any(test, feature = "bench-internals"))]
mod headless;
mod input;
mod keys;
mod layout;
mod playback;
pub mod term;
mod view;
pub mod viewer;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use browser::files_in;
pub use document::Document;
#[cfg(any(test, feature = "bench-internals"))]
pub use headless::Headless;
pub use term::run;

use crate::file::Access;
use crate::timeline::Address;

/// What the viewer opens with.
pub struct Start {
    pub document: Document,
    pub frame: Option<Address>,
    pub paused: bool,
    /// Opens as a list.
    pub folder: Option<PathBuf>,
    pub access: Access,
}

impl Start {
    pub fn new(document: Document) -> Self {
        Self { document, frame: None, paused: false, folder: None, access: Access::Full }
    }
}

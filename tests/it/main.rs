//! The real binary, as a script or a person at a terminal meets it.

mod bundled;
mod command;
mod commands;
mod exports;
mod formats;
#[cfg(unix)]
mod link;
#[cfg(unix)]
mod pty;
mod real_maps;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod viewer;

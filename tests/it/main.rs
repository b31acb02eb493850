//! The real binary, as a script or a person at a terminal meets it.

#[cfg(unix)]
mod browser;
mod bundled;
mod choosing;
mod command;
mod commands;
#[cfg(unix)]
mod course;
mod exports;
mod files;
#[cfg(unix)]
mod first_minutes;
mod formats;
#[cfg(unix)]
mod link;
mod manual;
mod next_turn;
mod physics;
#[cfg(unix)]
mod pty;
mod real_maps;
mod revised;
#[cfg(all(unix, feature = "serve"))]
mod serve_ssh;
#[cfg(unix)]
mod ssh;
mod survey;
#[cfg(unix)]
mod terminal;
mod tries;
#[cfg(unix)]
mod viewer;
mod web_page;
#[cfg(windows)]
mod windows;

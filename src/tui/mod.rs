//! The viewer. Each of these imports only those after it: `term`, `viewer`, `modes`, `layers`,
//! `player`, `widgets`, `keys`.

#[cfg(any(test, feature = "bench-internals"))]
mod headless;
pub mod keys;
mod layers;
mod modes;
mod player;
pub mod term;
pub mod viewer;
mod widgets;

#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "bench-internals"))]
pub use headless::Headless;
pub use player::{Broadcast, Library, LinkMaker, Start, Visit};
pub use term::run;

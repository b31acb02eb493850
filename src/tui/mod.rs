//! The viewer. Each of these imports only those after it: `term`, `viewer`, `modes`, `layers`,
//! `task`, `stage`, `widgets`, `keys`.

#[cfg(any(test, feature = "bench-internals"))]
mod headless;
pub mod keys;
mod layers;
mod modes;
mod stage;
mod task;
pub mod term;
pub mod viewer;
mod widgets;

#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "bench-internals"))]
pub use headless::Headless;
pub use layers::download::{Download, Downloads, Receipt};
pub use layers::start::RecentFile;
pub use term::run;
pub use viewer::{
    Broadcast, Door, Gate, Hosting, Invite, Joining, Start, Visit, Visitor, WayToJoin,
};

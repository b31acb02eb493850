//! The rules. Integer arithmetic and no I/O: a [`World`] takes inputs and gives events, and a
//! snapshot is a clone.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod animal;
mod blast;
mod body;
mod dig;
mod event;
mod field;
mod fixed;
mod flight;
mod gas;
mod geometry;
mod hash;
mod hazard;
mod input;
mod jump;
mod kind;
mod paint;
mod retreat;
mod rng;
mod roster;
mod rules;
mod scheme;
mod senses;
mod solid;
mod space;
mod tambourine;
mod terrain;
mod throw;
mod tick;
mod tunnel;
mod walk;
mod world;
mod worm;

#[cfg(test)]
pub mod tests;

pub use animal::{Animal, Heading, State};
pub use blast::Blast;
pub use event::{Actor, BlastCause, Event, EventKind, HopCause, Refusal, TurnCause};
pub use fixed::{Fixed, Vector};
pub use flight::TURN_ODDS;
pub use geometry::{Facing, Point, Rect};
pub use hash::{Digest, mix};
pub use hazard::{Hazard, HazardKind};
pub use input::{Action, Input, Release};
pub use jump::Jump;
pub use kind::Kind;
pub use paint::Stroke;
pub use rng::Luck;
pub use rules::{AirTurn, Rules};
pub use scheme::{Arsenal, MineFuse, Scheme};
pub use senses::Probe;
pub use solid::Solid;
pub use space::SpaceEffect;
pub use terrain::{Border, Terrain};
pub use tunnel::{Tunnel, TunnelPoint};
pub use world::{Setup, World};
pub use worm::{Motion, Side, Worm};

pub const FRAMES_PER_SECOND: u32 = 50;

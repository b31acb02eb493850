//! A terminal replay viewer for the animal weapons of Worms Armageddon.

pub mod analysis;
pub mod export;
pub mod file;
pub mod map;
pub mod replay;
pub mod scene;
pub mod sim;
pub mod timeline;

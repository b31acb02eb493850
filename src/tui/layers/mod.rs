//! What takes the keys away from the mode for a while. Layers stack, and the top one gets each key.

pub mod download;
pub mod help;
pub mod library;
pub mod line;
pub mod list;
pub mod menu;
pub mod prompt;
pub mod question;
pub mod start;
mod step;

pub use step::{
    CommandResult, Exported, FileStep, Layer, Next, RowClick, Selectable, Step, TextBox,
};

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
    CommandResult, Destination, Exported, FileStep, Layer, Next, RowClick, Selectable, Step,
    TextBox,
};

/// What the user has solved and missed. The viewer keeps it, and those who show it hold a clone.
pub type SharedRecord = std::rc::Rc<std::cell::RefCell<crate::puzzle::Record>>;

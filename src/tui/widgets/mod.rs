//! Drawing. A widget takes plain data, and knows nothing of the viewer.

pub mod dialog;
pub mod header;
pub mod help;
pub mod hints;
pub mod layout;
pub mod list;
pub mod preview;
pub mod text;
pub mod timeline;

//! Drawing. A widget takes plain data, and knows nothing of the viewer.

pub mod buttons;
pub mod dialog;
pub mod header;
pub mod layout;
pub mod list;
pub mod page;
pub mod preview;
pub mod text;
pub mod timeline;

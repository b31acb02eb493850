//! Users' files and users' text: reading, writing, and saying what went wrong where.

mod access;
mod error;
mod read;
mod text;
mod write;

pub use access::Access;
pub use error::{Error, Result};
pub use read::{MAX_TEXT_BYTES, Stamp, decode, extension, open, read_text};
pub use text::{count, is_terminal_control, misspelt, nearest, printable, shown};
pub use write::{Replace, check_writable, write, write_with};

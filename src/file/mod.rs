//! Users' files and users' text: reading, writing, and saying what went wrong where.

mod access;
mod browse;
mod error;
mod folders;
mod kind;
mod lock;
mod read;
mod text;
mod typed;
mod write;

#[cfg(test)]
mod gate_tests;

pub use access::Access;
pub use browse::{FolderEntry, MOST_LISTED};
pub use error::{Error, Result, span_in};
pub use folders::{create_private_folder, first_free, state_folder};
pub use kind::FileKind;
pub use lock::lock;
pub use read::{
    FileStamp, MAX_TEXT_BYTES, decode, decode_lossy, extension, is_pipe, is_same_file, open,
    read_pipe, read_text,
};
pub use text::{
    count, is_terminal_control, misspelt, natural_order, printable, shown, spoken_time,
};
pub use typed::{complete_path, typed_path};
pub use write::{
    Replace, abandon_writes, check_writable, is_standard_output, write, write_copy, write_private,
    write_with,
};

//! The list of things to open.

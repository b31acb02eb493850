//! Searching a whole replay.

//! The drills, by keys.

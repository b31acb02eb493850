//! Replays with several takes.

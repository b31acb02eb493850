//! The Revised rules, and the bundled replays that show them.

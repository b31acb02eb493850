//! `odds`, `solve` and `plan`.

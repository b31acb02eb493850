//! A map's own colours. They live beside its land, and never enter a hash.

#[derive(Debug)]
pub struct LandColours {}

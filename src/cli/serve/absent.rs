//! What stands in for the server in a build without it.

use std::path::PathBuf;

use super::endpoint::Endpoint;
use super::{Admission, Ending, Look, Start};
use crate::file::{Error, Result};

fn absent() -> Error {
    Error::new("this build of ruminate has no SSH server").help("build it with `--features serve`")
}

pub fn serve(_: Option<PathBuf>, _: Endpoint, _: Admission) -> Result<()> {
    Err(absent())
}

pub fn view(start: Start, look: Look, endpoint: Option<Endpoint>, _: Admission) -> Result<Ending> {
    match endpoint {
        Some(_) => Err(absent()),
        None => crate::tui::run(start, look.colours(), look.glyphs()),
    }
}

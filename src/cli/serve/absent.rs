//! In place of the server, in a build without it.

use std::path::PathBuf;

use super::{Door, Ending, Endpoint, Look, Start};
use crate::file::{Error, Result};

fn absent() -> Error {
    Error::new("this build of ruminate has no SSH server").help("build it with `--features serve`")
}

pub fn serve(_: Option<PathBuf>, _: Endpoint, _: Door) -> Result<()> {
    Err(absent())
}

pub fn share(_: Start, _: Look, _: Endpoint, _: Door) -> Result<Ending> {
    Err(absent())
}

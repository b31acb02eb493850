//! What stands in for the server in a build without it.

use std::path::PathBuf;

use super::endpoint::Endpoint;
use super::{Farewell, Look, ServerFlags, Share, Start};
use crate::file::{Error, Result};

fn absent() -> Error {
    Error::new("this build of ruminate has no SSH server").help("build it with `--features serve`")
}

pub fn serve(_: Option<PathBuf>, _: Endpoint, _: ServerFlags) -> Result<()> {
    Err(absent())
}

pub fn view(start: Start, look: Look, flags: Share) -> Result<Farewell> {
    match flags.share {
        Some(_) => Err(absent()),
        None => crate::tui::run(start, look.colours(), look.glyphs()),
    }
}

use std::io::Write;

use crate::file::{Error, Result};

/// Find where to release an animal
#[derive(clap::Args)]
#[command(hide = true, after_help = "Examples:\n  ruminate plan")]
pub struct Args {}

impl Args {
    pub fn run(self, _out: &mut impl Write) -> Result<()> {
        Err(Error::new("planning is not built yet"))
    }
}

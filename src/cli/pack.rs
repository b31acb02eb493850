use std::path::PathBuf;

use super::args::{Force, ReplayName};
use crate::file::Result;

/// Write a replay with its map, its colours and all its tries inside, to send as one file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate pack take.ron to-send.ron")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT.ron")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.force.save(&self.replay.load()?.packed(), &self.output)
    }
}

use std::io::Write;

use crate::analysis::words;
use crate::file::{Access, Result};
use crate::map::{self, Map};
use crate::replay::{self, Origin, Source};
use crate::timeline::Timeline;

/// Name the bundled replays and maps, which any command takes in place of a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate list")]
pub struct Args {}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "Replays:")?;
        for name in replay::bundled_names() {
            let timeline =
                Timeline::new(Source::Replay(Origin::Bundled(name)).load(&Access::Full)?.replay);
            timeline.index_all();
            writeln!(
                out,
                "  {name:<18} {}  {}",
                words::clock(timeline.last_frame()),
                timeline.replay().title
            )?;
        }
        writeln!(out, "\nMaps:")?;
        for name in map::bundled_names() {
            let terrain = Map::bundled(name)?.terrain;
            writeln!(out, "  {name:<18} {}x{}", terrain.width(), terrain.height())?;
        }
        Ok(())
    }
}

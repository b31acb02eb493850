use std::io::Write;

use crate::analysis::words;
use crate::file::{Access, Result};
use crate::map::{self, Map};
use crate::replay::{self, Origin, Replay, Source};
use crate::timeline::Timeline;

/// Name the bundled replays, puzzles and maps, which any command takes in place of a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate list")]
pub struct Args {}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let names = replay::bundled_names().chain(map::bundled_names());
        let width = names.map(str::len).max().unwrap_or(0);
        writeln!(out, "Replays:")?;
        for name in replay::bundled_names() {
            let replay = Source::Replay(Origin::Bundled(name)).load(&Access::Full)?.replay;
            writeln!(out, "  {name:<width$}  {:<7}  {}", length(&replay), replay.title)?;
        }
        writeln!(out, "\nMaps:")?;
        for name in map::bundled_names() {
            let terrain = Map::bundled(name)?.terrain;
            writeln!(out, "  {name:<width$}  {}x{}", terrain.width(), terrain.height())?;
        }
        Ok(())
    }
}

/// A puzzle's length would be a hint at its answer.
fn length(replay: &Replay) -> String {
    if replay.goal.is_some() {
        return "puzzle".into();
    }
    let timeline = Timeline::new(replay.clone());
    timeline.index_all();
    words::clock(timeline.last_frame())
}

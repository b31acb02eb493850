use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::{Force, viewer_output};
use super::look::Look;
use super::serve::Share;
use super::view;
use crate::document::Document;
use crate::file::{Access, Replace, Result};
use crate::replay::{Source, random_seed};
use crate::sim::Rules;
use crate::tui::Start;

/// Record a new replay on a map
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ruminate record
  ruminate record wall -o take.ron --seed 7
  ruminate record wall --share 0.0.0.0:2222   a friend watches, with the line that it shows")]
pub struct Args {
    /// A map file, a replay whose map to use, or a name from `ruminate list`
    #[arg(default_value = "bundled:downs")]
    map: PathBuf,
    /// Where `s` saves [default: it asks]
    #[arg(short, long, value_name = "FILE", value_parser = viewer_output())]
    output: Option<PathBuf>,
    /// [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// article or revised [default: article on a bundled map, and otherwise revised]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    share: Share,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        let mut document = Document::new_try(
            &Source::find_map(&self.map)?,
            self.seed.unwrap_or_else(random_seed),
            self.rules,
            &Access::Full,
        )?;
        if let Some(path) = self.output {
            document.save_to(path, self.force.replace() == Replace::IfThere);
        }
        view::show(Start::new(document), self.look, self.share, out)
    }
}

use std::io::Write;
use std::path::PathBuf;

use super::args::{Force, ReplayName};
use super::console;
use crate::analysis::Upgrade;
use crate::file::{self, Error, Result, printable};

/// Give a replay of version 1 to 3 today's physics, and say how its result changes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate upgrade old.ron new.ron")]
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
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let old = self.replay.load()?;
        self.force.check(&self.output)?;
        let new = old.upgraded();
        let mut report = Vec::new();
        if old.rules.is_older() {
            for try_ in old.all_tries() {
                let name = printable(&try_.name).into_owned();
                let playing = old.playing(try_);
                let change = console::with_progress("playing", |job| Upgrade::of(&playing, job));
                let change = change.ok_or_else(|| Error::new("upgrading was called off"))?;
                let label = if old.tries.is_empty() { String::new() } else { format!("{name}: ") };
                report.push(label + &change.words());
            }
        } else {
            report.push("It has today's physics already, so nothing changes.".into());
        }
        self.force.save(&new, &self.output)?;
        for line in report {
            if file::is_standard_output(&self.output) {
                console::say(line);
            } else {
                writeln!(out, "{line}")?;
            }
        }
        Ok(())
    }
}

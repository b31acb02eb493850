use std::io::Write;
use std::path::PathBuf;

use super::args::{Force, ReplayName};
use super::console;
use crate::analysis::solve::{Goal, solve};
use crate::analysis::words;
use crate::file::{self, Error, Result, count};
use crate::replay::Run;
use crate::sim::Action;

/// Find the Space frames with which the last animal does the most damage to a target
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate solve only-way -o shot.ron\n  ruminate solve take.ron --target 1 --seeds 50 --nearby -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Which target, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    target: usize,
    /// Where to write the best replay
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
    /// Maximise the mean over the seeds 0 to N-1, not the damage under the replay's own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: Option<u64>,
    /// Also try the other facing, and release points up to 24 px away
    #[arg(long)]
    nearby: bool,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let mut replay = self.replay.load()?;
        file::check_writable(&self.output, self.force.replace())?;
        let (target, name) = (self.target, self.replay.name.display());
        let goal = Goal { target, seeds: self.seeds, nearby: self.nearby };
        let solution =
            console::with_progress("searching", |progress| solve(&replay, goal, progress))
                .map_err(|error| error.in_file(&name))?;
        let Some(solution) = solution else {
            let error = Error::new(format!(
                "nothing reaches target {target}, whenever the last animal's Space is pressed"
            ))
            .in_file(name)
            .help("only the last release is searched; earlier animals keep their inputs");
            return Err(if self.nearby {
                error
            } else {
                error.help("--nearby also tries the other facing, and release points close by")
            });
        };
        replay.inputs = solution.inputs;
        self.force.save(&replay, &self.output)?;

        writeln!(out, "release: {}", words::action(&Action::Release(solution.release)))?;
        for press in &solution.presses {
            let (window, good) = (&press.window, &press.good_window);
            let (frame, width) = (press.frame, count(press.width(), "frame"));
            write!(
                out,
                "Space at frame {frame}: the window is {width} wide ({} to {})",
                window.start(),
                window.end()
            )?;
            if good != window {
                write!(out, "; {} to {} does at least 90% as much", good.start(), good.end())?;
            }
            writeln!(out)?;
        }
        if solution.presses.is_empty() {
            writeln!(out, "Space is best left alone")?;
        }
        let left = Run::watch(&replay, replay.seed, |_, _| {}).targets()[target].hp;
        let mean = self
            .seeds
            .map(|seeds| format!(" on average over {}", count(seeds as usize, "seed")))
            .unwrap_or_default();
        let decimals = usize::from(self.seeds.is_some());
        writeln!(
            out,
            "damage to target {target}: {:.decimals$} hp{mean}; under seed {} it has {left} hp left",
            solution.hp, replay.seed
        )?;
        Ok(())
    }
}

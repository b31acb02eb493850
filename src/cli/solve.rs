use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{Force, ReplayName};
use super::console;
use crate::analysis::solve::{Press, Solution, SolveOptions, solve};
use crate::analysis::{Harm, words};
use crate::file::{self, Error, Result, count};
use crate::replay::{Replay, Run};
use crate::sim::Action;

/// Find the Space frames with which the last animal does best
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate solve only-way -o shot.ron\n  ruminate solve take.ron --seeds 50 --nearby -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Where to write the best replay, or - for standard output
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
    /// Maximise the mean over the seeds 0 to N-1, not the result under the replay's own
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
        self.force.check(&self.output)?;
        let goal = SolveOptions { seeds: self.seeds, nearby: self.nearby };
        let solution =
            console::with_progress("searching", |progress| solve(&replay, goal, progress))
                .and_then(|solution| solution.ok_or_else(|| self.nothing_found()))
                .map_err(|error| error.in_file(self.replay.name.display()))?;
        replay.inputs = solution.inputs.clone();
        self.force.save(&replay, &self.output)?;
        if file::is_standard_output(&self.output) {
            self.report(&replay, &solution, &mut io::stderr())
        } else {
            self.report(&replay, &solution, out)
        }
    }

    fn nothing_found(&self) -> Error {
        let error = Error::new(
            "nothing scores above 0, whenever the last animal's Space is pressed",
        )
        .help("only the last release is searched, and what was done before it doesn't count");
        if self.nearby {
            return error;
        }
        error.help("--nearby also tries the other facing, and release points close by")
    }

    /// `replay` has the solution's inputs.
    fn report(&self, replay: &Replay, solution: &Solution, out: &mut impl Write) -> Result<()> {
        writeln!(out, "release: {}", words::action(&Action::Release(solution.release)))?;
        for press in &solution.presses {
            writeln!(out, "{}", press_words(press))?;
        }
        if solution.presses.is_empty() {
            writeln!(out, "Space is best left alone")?;
        }

        let seed = replay.seed;
        let points = solution.points;
        match self.seeds {
            Some(seeds) => {
                let seeds = count(seeds as usize, "seed");
                writeln!(out, "score: {points:.1} on average over {seeds}")?;
            }
            None => writeln!(out, "score: {points:.0}")?,
        }
        write_wrapped(&format!("under seed {seed}: {}", solution.harm.words()), out)?;
        let whole = Harm::between(&replay.worms, Run::watch(replay, seed, |_, _| {}).worms());
        if whole.score() != solution.harm.score() {
            write_wrapped(&format!("with what came before it: {}", whole.words()), out)?;
        }
        write_notes(replay, out)
    }
}

fn press_words(press: &Press) -> String {
    let Press { frame, window, good_window } = press;
    let width = count(press.width(), "frame");
    let exact = format!(
        "Space at frame {frame}: the window is {width} wide ({} to {})",
        window.start(),
        window.end()
    );
    if good_window == window {
        return exact;
    }
    format!("{exact}; {} to {} does at least 90% as much", good_window.start(), good_window.end())
}

pub fn write_wrapped(text: &str, out: &mut impl Write) -> Result<()> {
    let options = textwrap::Options::new(80).subsequent_indent("  ");
    Ok(writeln!(out, "{}", textwrap::fill(text, options))?)
}

/// What a reader of advice about `replay` has to know besides.
pub fn notes(replay: &Replay) -> Vec<&'static str> {
    let older = "This replay has the older physics, in which no blast throws a worm. `ruminate \
                 upgrade` gives it the current physics.";
    Vec::from_iter(replay.rules.is_older().then_some(older))
}

pub fn write_notes(replay: &Replay, out: &mut impl Write) -> Result<()> {
    notes(replay).into_iter().try_for_each(|note| write_wrapped(&format!("note: {note}"), out))
}

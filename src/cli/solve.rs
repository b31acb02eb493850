use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{Force, ReplayName};
use super::console;
use crate::analysis::solve::{Goal, Press, Solution, solve};
use crate::analysis::words::{self, Names};
use crate::analysis::{Harm, Note};
use crate::file::{self, Error, Result, count};
use crate::replay::{Replay, Run};
use crate::sim::{Action, Worm};

/// Find the Space frames with which the last animal does best
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate solve only-way -o shot.ron\n  ruminate solve take.ron --target all --seeds 50 --nearby -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    #[command(flatten)]
    worm: TargetFlag,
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

/// What `solve`, `odds` and `plan` judge a shot by.
#[derive(clap::Args, Clone, Copy)]
pub struct TargetFlag {
    /// Go by the damage to target K, counting from 0; or, with `all`, by the score [default: all if
    /// the replay has a Me or a friend, else 0]
    #[arg(long = "target", value_name = "K|all", value_parser = target_choice)]
    worm: Option<TargetChoice>,
}

#[derive(Clone, Copy)]
enum TargetChoice {
    All,
    One(usize),
}

fn target_choice(text: &str) -> Result<TargetChoice, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(TargetChoice::All);
    }
    text.parse().map(TargetChoice::One).map_err(|_| "give a target's number, from 0, or `all`")
}

impl TargetFlag {
    pub fn is_given(self) -> bool {
        self.worm.is_some()
    }

    /// The one target whose damage counts; `None` for the score.
    pub fn in_replay(self, replay: &Replay) -> Option<usize> {
        match self.worm {
            Some(TargetChoice::All) => None,
            Some(TargetChoice::One(worm)) => Some(worm),
            None if replay.worms.iter().any(|worm| worm.side.is_own()) => None,
            None => Some(0),
        }
    }
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let mut replay = self.replay.load()?;
        self.force.check(&self.output)?;
        let worm = self.worm.in_replay(&replay);
        let goal = Goal { worm, seeds: self.seeds, nearby: self.nearby };
        let solution =
            console::with_progress("searching", |progress| solve(&replay, goal, progress))
                .and_then(|solution| solution.ok_or_else(|| self.nothing_found(worm)))
                .map_err(|error| error.in_file(self.replay.name.display()))?;
        replay.inputs = solution.inputs.clone();
        self.force.save(&replay, &self.output)?;
        if file::is_standard_output(&self.output) {
            self.report(&replay, &solution, worm, &mut io::stderr())
        } else {
            self.report(&replay, &solution, worm, out)
        }
    }

    fn nothing_found(&self, worm: Option<usize>) -> Error {
        let cause = match worm {
            Some(worm) => format!("nothing reaches target {worm}"),
            None => "nothing scores above 0".into(),
        };
        let error = Error::new(format!("{cause}, whenever the last animal's Space is pressed"))
            .help("only the last release is searched, and what was done before it doesn't count");
        if self.nearby {
            return error;
        }
        error.help("--nearby also tries the other facing, and release points close by")
    }

    /// `replay` has the solution's inputs.
    fn report(
        &self,
        replay: &Replay,
        solution: &Solution,
        worm: Option<usize>,
        out: &mut impl Write,
    ) -> Result<()> {
        writeln!(out, "release: {}", words::action(&Action::Release(solution.release)))?;
        for press in &solution.presses {
            writeln!(out, "{}", press_words(press))?;
        }
        if solution.presses.is_empty() {
            writeln!(out, "Space is best left alone")?;
        }

        let seed = replay.seed;
        let end = Run::watch(replay, seed, |_, _| {});
        let figure = solution.points;
        let over = |seeds: u64| format!(" on average over {}", count(seeds as usize, "seed"));
        let mean = self.seeds.map(over).unwrap_or_default();
        let decimals = usize::from(self.seeds.is_some());
        let harm = Harm::between(&replay.worms, end.worms());
        match worm {
            Some(worm) => {
                let name = Names::of(&replay.worms).worm(worm);
                let fate = fate_words(&end.worms()[worm]);
                writeln!(
                    out,
                    "damage to {name}: {figure:.decimals$} hp{mean}; under seed {seed} it {fate}"
                )?;
                if harm.score().hurts_own() || harm.score() != solution.harm.score() {
                    writeln!(out, "the whole replay: {}", harm.words())?;
                }
            }
            None => {
                writeln!(out, "score: {figure:.decimals$}{mean}")?;
                writeln!(out, "the whole replay, under seed {seed}: {}", harm.words())?;
            }
        }
        if harm.score() != solution.harm.score() {
            writeln!(out, "note: the first figure counts only from the last release on")?;
        }
        write_notes(&solution.notes, out)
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

fn fate_words(worm: &Worm) -> String {
    if worm.drowned { "drowns".into() } else { format!("has {} hp left", worm.hp) }
}

pub fn write_notes(notes: &[Note], out: &mut impl Write) -> Result<()> {
    for note in notes {
        let options =
            textwrap::Options::new(80).initial_indent("note: ").subsequent_indent("      ");
        writeln!(out, "{}", textwrap::fill(&note.words(), options))?;
    }
    Ok(())
}

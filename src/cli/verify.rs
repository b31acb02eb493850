use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{TryFlag, load_replay};
use super::console;
use crate::file::{Result, shown};
use crate::puzzle::Puzzle;
use crate::replay::{ChecksumResult, Loaded, Replay, Run, Try};

/// Check that replays open, that every try plays as it was saved, and that puzzles can be solved
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ruminate verify first.ron second.ron",
    mut_arg("take", |try_| try_.help("Check only this try"))
)]
pub struct Args {
    /// Replay files, names from `ruminate list`, or - for standard input
    #[arg(value_name = "REPLAY", required = true)]
    names: Vec<PathBuf>,
    #[command(flatten)]
    try_: TryFlag,
}

struct CheckResult {
    passes: bool,
    words: String,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        let mut all_pass = true;
        for name in &self.names {
            let findings = self.check(name).unwrap_or_else(|error| {
                console::say(error);
                vec![CheckResult::failed("it can't be opened")]
            });
            for CheckResult { passes, words } in findings {
                all_pass &= passes;
                // A closed pipe mustn't turn a failed check into success.
                let _ = writeln!(out, "{}: {words}", shown(name)).and_then(|()| out.flush());
            }
        }
        Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// One finding for each try, and one more for a puzzle's answer.
    fn check(&self, name: &Path) -> Result<Vec<CheckResult>> {
        let Loaded { replay, checksums, .. } = load_replay(name)?;
        let has_several = !replay.tries.is_empty();
        let checks_main = self.try_.try_.as_ref().is_none_or(|try_| *try_ == replay.try_);
        let of_answer = if checks_main { CheckResult::of_answer(&replay) } else { None };

        let mut replay = self.try_.choose(replay, name)?;
        if self.try_.try_.is_some() {
            replay.tries.clear();
        }
        let results = checksums.and_then(|checksums| {
            console::with_progress("checking", |progress| checksums.verify_each(&replay, progress))
        });
        let mut results = results.into_iter().flatten();
        let of_try =
            |try_| CheckResult::of_try(&replay, try_, results.next().flatten(), has_several);
        Ok(replay.all_tries().map(of_try).chain(of_answer).collect())
    }
}

impl CheckResult {
    fn ok(words: impl Display) -> Self {
        Self { passes: true, words: format!("ok: {words}") }
    }

    fn noted(words: impl Display) -> Self {
        Self { passes: true, words: format!("ok, with a note: {words}") }
    }

    fn failed(words: impl Display) -> Self {
        Self { passes: false, words: format!("FAILED: {words}") }
    }

    fn of_try(replay: &Replay, try_: Try, result: Option<ChecksumResult>, is_named: bool) -> Self {
        let which = if is_named { format!("take `{}`: ", try_.name) } else { String::new() };
        match result {
            Some(result @ ChecksumResult::Same { .. }) => Self::ok(format!("{which}{result}")),
            Some(result) if result.passes() => Self::noted(format!("{which}{result}")),
            Some(result) => Self::failed(format!("{which}{result}")),
            None => {
                let played = replay.playing(try_);
                let end = Run::watch(&played, played.seed, |_, _| {}).frame();
                Self::ok(format!(
                    "{which}it comes to rest at frame {end} (no checksums to compare)"
                ))
            }
        }
    }

    /// `None` unless `replay` has a goal.
    fn of_answer(replay: &Replay) -> Option<Self> {
        let least = replay.goal.as_ref()?.score;
        let Some(puzzle) = Puzzle::of(replay) else {
            return Some(Self::failed("it has a goal, but no answer: no animal is released"));
        };
        let points = match console::with_progress("checking", |job| puzzle.check_answer(job)) {
            Ok(points) => points,
            Err(error) => return Some(Self::failed(error.summary())),
        };
        let words = format!("its answer scores {points}, and the goal is {least}");
        if console::with_progress("checking", |job| puzzle.answer_is_out_of_reach(job)) {
            return Some(Self::noted(format!("{words}, but Me can't walk to where it stands")));
        }
        Some(Self::ok(words))
    }
}

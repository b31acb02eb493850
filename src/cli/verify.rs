use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{TakeName, load_replay};
use super::console;
use crate::file::{Result, shown};
use crate::replay::{Loaded, Replay, Run, Take, Verdict};

/// Check that replays open, and that every take plays as it did when it was saved
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ruminate verify first.ron second.ron",
    mut_arg("take", |take| take.help("Check only this take"))
)]
pub struct Args {
    /// Replay files, names from `ruminate list`, or - for standard input
    #[arg(value_name = "REPLAY", required = true)]
    names: Vec<PathBuf>,
    #[command(flatten)]
    take: TakeName,
}

struct Finding {
    passes: bool,
    words: String,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        let mut all_pass = true;
        for name in &self.names {
            let findings = self.check(name).unwrap_or_else(|error| {
                console::say(error);
                vec![Finding { passes: false, words: "FAILED: it can't be opened".into() }]
            });
            for Finding { passes, words } in findings {
                all_pass &= passes;
                // A closed pipe mustn't turn a failed check into success.
                let _ = writeln!(out, "{}: {words}", shown(name)).and_then(|()| out.flush());
            }
        }
        Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// One finding a take.
    fn check(&self, name: &Path) -> Result<Vec<Finding>> {
        let Loaded { replay, checksums, .. } = load_replay(name)?;
        let has_several = !replay.takes.is_empty();
        let mut replay = self.take.choose(replay, name)?;
        if self.take.take.is_some() {
            replay.takes.clear();
        }
        let verdicts = checksums.and_then(|checksums| {
            console::with_progress("checking", |progress| checksums.verify_each(&replay, progress))
        });
        let mut verdicts = verdicts.into_iter().flatten();
        let finding = |take| Finding::new(&replay, take, verdicts.next().flatten(), has_several);
        Ok(replay.all_takes().map(finding).collect())
    }
}

impl Finding {
    fn new(replay: &Replay, take: Take, verdict: Option<Verdict>, is_named: bool) -> Self {
        let which = if is_named { format!("take `{}`: ", take.name) } else { String::new() };
        let words = match verdict {
            Some(verdict @ Verdict::Same { .. }) => format!("ok: {which}{verdict}"),
            Some(verdict) if verdict.passes() => format!("ok, with a note: {which}{verdict}"),
            Some(verdict) => format!("FAILED: {which}{verdict}"),
            None => {
                let end = Run::watch(&replay.playing(take), replay.seed, |_, _| {}).frame();
                format!("ok: {which}it comes to rest at frame {end} (no checksums to compare)")
            }
        };
        Self { passes: verdict.is_none_or(Verdict::passes), words }
    }
}

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::load_replay;
use super::console;
use crate::file::{Result, shown};
use crate::replay::{Run, Verdict};

/// Check that replays open, and play as they did when they were saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate verify first.ron second.ron")]
pub struct Args {
    /// Replay files, or names from `ruminate list`
    #[arg(value_name = "REPLAY", required = true)]
    names: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        let mut all_pass = true;
        for name in &self.names {
            let loaded = load_replay(name).map_err(console::say);
            let verdict = loaded
                .as_ref()
                .ok()
                .and_then(|loaded| Some(loaded.checksums.as_ref()?.verify(&loaded.replay)));
            let finding = match (&loaded, verdict) {
                (Err(()), _) => "FAILED: it can't be opened".into(),
                (_, Some(verdict @ Verdict::Same { .. })) => format!("ok: {verdict}"),
                (_, Some(verdict @ Verdict::InputsEdited)) => format!("ok, with a note: {verdict}"),
                (_, Some(verdict)) => format!("FAILED: {verdict}"),
                (Ok(loaded), None) => {
                    let end = Run::watch(&loaded.replay, loaded.replay.seed, |_, _| {});
                    format!(
                        "ok: it comes to rest at frame {} (no checksums to compare)",
                        end.frame()
                    )
                }
            };
            all_pass &= loaded.is_ok() && verdict.is_none_or(Verdict::passes);
            // A closed pipe mustn't turn a failed check into success.
            let _ = writeln!(out, "{}: {finding}", shown(name)).and_then(|()| out.flush());
        }
        Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

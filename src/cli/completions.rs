use std::io::Write;

use crate::file::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ruminate completions bash > ~/.local/share/bash-completion/completions/ruminate"
)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut cli: clap::Command, out: &mut impl Write) -> Result<()> {
        // The script goes through a buffer, because clap_complete panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "ruminate", &mut script);
        let mut script = String::from_utf8_lossy(&script).into_owned();
        if self.shell == clap_complete::Shell::Bash {
            // That splits names at spaces. With no answer from us, bash completes paths by itself.
            script = script.replace(r#"COMPREPLY=($(compgen -f "${cur}"))"#, "COMPREPLY=()");
        }
        Ok(out.write_all(script.as_bytes())?)
    }
}

use std::io::Write;

use crate::file::Result;

/// Each text with its heading. `.ci/notices` writes the last.
const NOTICES: [(&str, &str); 4] = [
    ("ruminate is under the MIT licence...", include_str!("../../LICENSE-MIT")),
    ("...or under the Apache License, at your option", include_str!("../../LICENSE-APACHE")),
    ("The font in exported pictures", include_str!("../../docs/unifont-license.txt")),
    ("The libraries that are built in", include_str!("../../LICENSE-THIRD-PARTY")),
];

/// Print the licences of ruminate and of all that is built into it
#[derive(clap::Args)]
#[command(alias = "licenses", after_help = "Example:\n  ruminate licences > NOTICES.txt")]
pub struct Args {}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        for (heading, text) in NOTICES {
            writeln!(out, "{heading}\n{}\n\n{}\n", "=".repeat(heading.len()), text.trim_end())?;
        }
        Ok(())
    }
}

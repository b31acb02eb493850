//! `ruminate serve`, and `--share`, which is the same server inside the host's own viewer.

mod endpoint;
mod flags;
#[cfg_attr(not(feature = "serve"), path = "absent.rs")]
mod server;

use std::path::PathBuf;

pub use flags::Share;

use super::look::Look;
use crate::file::Result;
use crate::tui::Start;
use crate::tui::term::Farewell;
use endpoint::Endpoint;
use flags::ServerFlags;

/// Let anyone watch over SSH, with no sshd and no accounts
///
/// Visitors type:
///   ssh -p 2222 HOST                   to choose from the list
///   ssh -p 2222 -t HOST NAME [FRAME]   to open a replay
///   ssh -p 2222 HOST NAME > NAME.ron   to download it
#[derive(clap::Args)]
#[command(
    verbatim_doc_comment,
    after_help = "\
Examples:
  ruminate serve                                  the bundled replays, for this machine
  ruminate serve replays/ --listen 0.0.0.0:2222   a folder, for anyone who can reach it"
)]
pub struct Args {
    /// A folder, or one replay [default: the bundled replays]
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    path: Option<PathBuf>,
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = endpoint::USUAL)]
    listen: Endpoint,
    #[command(flatten)]
    server: ServerFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        server::serve(self.path, self.listen, self.server)
    }
}

impl Share {
    pub fn is_asked_for(&self) -> bool {
        self.share.is_some()
    }

    /// Runs the viewer on this terminal, which can be shared, and is at once if that was asked for.
    pub fn view(self, start: Start, look: Look) -> Result<Farewell> {
        server::view(start, look, self)
    }
}

//! `ruminate serve`, and `--share`, which is the same server inside the host's own viewer.

#[cfg_attr(not(feature = "serve"), path = "absent.rs")]
mod server;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::look::Look;
use crate::file::Result;
use crate::tui::Start;
use crate::tui::term::Ending;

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
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222", value_parser = endpoint)]
    listen: Endpoint,
    #[command(flatten)]
    door: Door,
}

/// Who may come in.
#[derive(clap::Args)]
#[group(skip)]
struct Door {
    /// The server's private key, made if it isn't there [default: one in the state folder]
    #[arg(long, value_name = "FILE")]
    host_key: Option<PathBuf>,
    /// Let in only these keys, in OpenSSH's format [default: anyone]
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// How many may visit at a time [default: 100]
    #[arg(long, value_name = "N")]
    max_visitors: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
#[command(group(
    clap::ArgGroup::new("door")
        .args(["host_key", "authorized_keys", "max_visitors"])
        .multiple(true)
        .requires("share")
))]
pub struct Share {
    /// Let visitors follow along over SSH, as in --share 0.0.0.0:2222
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = endpoint)]
    share: Option<Endpoint>,
    #[command(flatten)]
    door: Door,
}

/// An address or a name, and a port.
type Endpoint = (String, u16);

/// A port alone is on loopback.
fn endpoint(text: &str) -> Result<Endpoint, String> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    match (bracketed.unwrap_or(host), port.parse()) {
        ("", Ok(port)) => Ok(("127.0.0.1".into(), port)),
        (host, Ok(port)) if bracketed.is_some() || !host.contains(':') => Ok((host.into(), port)),
        _ => {
            Err("give an address and a port, as in 127.0.0.1:2222, 0.0.0.0:2222 or [::]:2222"
                .into())
        }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        server::serve(self.path, self.listen, self.door)
    }
}

impl Share {
    pub fn is_asked_for(&self) -> bool {
        self.share.is_some()
    }

    /// Runs the viewer on this terminal, with visitors if they were asked for.
    pub fn view(self, start: Start, look: Look) -> Result<Ending> {
        match self.share {
            Some(endpoint) => server::share(start, look, endpoint, self.door),
            None => crate::tui::run(start, look.colours(), look.glyphs()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_address_is_ever_more_than_loopback() {
        for (text, host) in
            [("22", "127.0.0.1"), (":22", "127.0.0.1"), ("[::]:22", "::"), ("den:22", "den")]
        {
            assert_eq!(endpoint(text), Ok((host.into(), 22)));
        }
        for text in ["", "0.0.0.0", "::1", "den:", "den:65536", "take.ron"] {
            assert!(endpoint(text).is_err(), "{text}");
        }
    }
}

//! The flags of the server, which a build without it accepts too.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::endpoint::Endpoint;
#[cfg(feature = "serve")]
use crate::serve::Code;

#[cfg(not(feature = "serve"))]
type Code = String;

/// The flags that `serve` and `--share` have in common.
#[derive(clap::Args, Clone)]
#[group(skip)]
pub(super) struct ServerFlags {
    /// The server's private key, made if it isn't there [default: one in the state folder]
    #[arg(long, value_name = "FILE")]
    pub(super) host_key: Option<PathBuf>,
    /// Let in only these keys, in OpenSSH's format
    #[arg(long, value_name = "FILE")]
    pub(super) authorized_keys: Option<PathBuf>,
    /// How many may visit at a time [default: 100]
    #[arg(long, value_name = "N")]
    pub(super) max_visitors: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
#[command(group(
    clap::ArgGroup::new("door")
        .args(["host_key", "authorized_keys", "max_visitors", "code", "anyone"])
        .multiple(true)
        .requires("share")
))]
pub struct Share {
    /// Let visitors follow along over SSH, as in --share 0.0.0.0:2222
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub(super) share: Option<Endpoint>,
    /// The code that visitors log in with, as CODE or NAME.CODE [default: a random one]
    #[arg(long, value_name = "WORD", conflicts_with_all = ["anyone", "authorized_keys"])]
    pub(super) code: Option<Code>,
    /// Let in whoever reaches the port, with no code
    #[arg(long, conflicts_with = "authorized_keys")]
    pub(super) anyone: bool,
    #[command(flatten)]
    pub(super) server: ServerFlags,
}

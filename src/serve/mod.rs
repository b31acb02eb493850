//! The SSH server, and the only async code. A connection is a task; each visitor's viewer has a
//! thread of its own, so that nothing a visitor asks for can hold up another's connection.

mod cache;
mod catalogue;
mod channel;
mod connection;
mod departure;
mod handler;
mod invitation;
mod keys;
mod lender;
mod limits;
mod log;
mod site;
mod terminal;
mod visit;

#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::HashAlg;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::task::{JoinHandle, JoinSet};

pub use catalogue::Catalogue;
pub use limits::Limits;

use crate::file::{Error, Result, shown};
use crate::tui::{Broadcast, Hosting};
use invitation::Invitation;
use keys::AuthorizedKeys;
use log::Log;
use site::Site;

pub struct Options {
    /// An address or a name.
    pub host: String,
    pub port: u16,
    pub catalogue: Catalogue,
    /// The server's private key. By default it is in the state folder.
    pub host_key: Option<PathBuf>,
    /// The keys that may come in. Without this file, anyone may.
    pub authorized_keys: Option<PathBuf>,
    pub limits: Limits,
}

/// Dropping the server gives every visitor their terminal back, and then stops.
pub struct Server {
    site: Arc<Site>,
    address: SocketAddr,
    fingerprint: String,
    accepting: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    /// `write_log` is given each line of the log, on a thread of its own.
    pub fn start(options: Options, write_log: impl FnMut(String) + Send + 'static) -> Result<Self> {
        let Options { host, port, catalogue, limits, .. } = options;
        let authorized_keys = options.authorized_keys.map(AuthorizedKeys::open).transpose()?;
        let host_key = keys::host_key(options.host_key)?;
        let fingerprint = host_key.fingerprint(HashAlg::Sha256).to_string();

        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .thread_name("ssh")
            .enable_all()
            .build()?;
        let listener =
            runtime.block_on(TcpListener::bind((host.as_str(), port))).map_err(|error| {
                Error::from(error)
                    .after(format!("can't listen on {host} port {port}"))
                    .help("port 0 picks a free port, and 0.0.0.0 is every address of this machine")
            })?;
        let address = listener.local_addr()?;
        let config = Arc::new(connection::config(host_key, authorized_keys.is_none(), &limits));
        let invitation = Invitation::new(host, address);
        let log = Log::new(write_log);
        let site = Arc::new(Site::new(catalogue, authorized_keys, invitation, limits, log));
        let accepting = runtime.spawn(accept(listener, config, Arc::clone(&site)));
        Ok(Self { site, address, fingerprint, accepting, runtime })
    }

    /// What the host should know once the server is ready, a line each.
    pub fn greeting(&self) -> Vec<String> {
        let who = match (&self.site.authorized_keys, self.is_loopback()) {
            (_, true) => "only this machine can connect; to let others in, use the address 0.0.0.0",
            (Some(_), false) => "other machines can connect",
            (None, false) => {
                "warning: anyone who can reach this address may watch; \
                 --authorized-keys FILE lets in only those you name"
            }
        };
        let mut lines = vec![
            format!("listening on {}", self.address),
            format!("host key {}", self.fingerprint),
            who.into(),
        ];
        if let Some(keys) = &self.site.authorized_keys {
            lines.push(format!("visitors need a key from {}", shown(keys.path())));
        }
        lines.push(format!("to watch: {}", self.site.invitation.to_visit()));
        lines
    }

    fn is_loopback(&self) -> bool {
        self.address.ip().to_canonical().is_loopback()
    }

    /// What the host's viewer needs of a server whose catalogue is of `broadcast`.
    pub fn hosting(&self, broadcast: Broadcast) -> Hosting {
        let invitation = self.site.invitation.clone();
        let line = invitation.to_visit();
        let greeting = match (self.is_loopback(), &self.site.authorized_keys) {
            (true, _) => format!("To watch: {line} (on this machine only)"),
            (false, Some(_)) => format!("To watch: {line}"),
            (false, None) => format!("Anyone who can reach you may watch: {line}"),
        };
        // Visitors reach the host's replay by no other name.
        let link =
            Arc::new(move |_: Option<&_>, frame| invitation.to_frame(catalogue::LIVE, frame));
        Hosting { broadcast, link, greeting }
    }

    pub fn has_visitors(&self) -> bool {
        self.site.visitors.taken() > 0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.site.close();
        let _ = self.runtime.block_on(&mut self.accepting);
        self.site.log.flush();
    }
}

async fn accept(listener: TcpListener, config: Arc<russh::server::Config>, site: Arc<Site>) {
    let mut connections = JoinSet::new();
    // A crowd at the door gets one line of the log.
    let mut is_refusing = false;
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            () = site.closing() => break,
        };
        let refusal = match accepted {
            Ok((socket, peer)) => match site.connections.take(peer.ip()) {
                Ok(seat) => {
                    let config = Arc::clone(&config);
                    let site = Arc::clone(&site);
                    connections.spawn(connection::run(socket, peer, seat, config, site));
                    None
                }
                Err(refusal) => {
                    connection::turn_away(socket, &refusal);
                    Some(format!("{peer} was turned away: {refusal}"))
                }
            },
            Err(error) => {
                // Most likely there are no file handles left, until someone leaves.
                tokio::time::sleep(Duration::from_millis(100)).await;
                Some(format!("a connection could not be accepted: {error}"))
            }
        };
        if let Some(refusal) = refusal.as_ref().filter(|_| !is_refusing) {
            site.log.line(refusal);
        }
        is_refusing = refusal.is_some();
    }
    drop(listener);
    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _ = tokio::time::timeout(site.limits.goodbye, all_gone).await;
}

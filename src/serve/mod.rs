//! The SSH server, and the only async code. A connection is a task; each visitor's viewer has a
//! thread of its own, so that nothing a visitor asks for can hold up another's connection.

mod addresses;
mod admission;
mod cache;
mod catalogue;
mod channel;
mod code;
mod connection;
mod departure;
mod handler;
mod invitation;
mod keys;
mod lender;
mod limits;
mod locker;
mod log;
mod shelf;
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

pub use admission::Admission;
pub use catalogue::Catalogue;
pub use code::Code;
pub use keys::AuthorizedKeys;
pub use limits::Limits;

use crate::file::{Error, Result, shown};
use crate::tui::{Broadcast, Gate, Hosting, Invite, WayToJoin};
use invitation::Invitation;
use log::ServerLog;
use site::Site;

pub struct Options {
    /// An address or a name.
    pub host: String,
    pub port: u16,
    pub catalogue: Catalogue,
    /// The server's private key. By default it is in the state folder.
    pub host_key: Option<PathBuf>,
    pub admission: Admission,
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
        let Options { host, port, catalogue, admission, limits, .. } = options;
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
        let config = Arc::new(connection::config(host_key, &admission, &limits));
        let invitation = Invitation::new(host, address, admission.code());
        let log = ServerLog::new(admission.code().cloned(), write_log);
        let site = Arc::new(Site::new(catalogue, admission, invitation, limits, log));
        let accepting = runtime.spawn(accept(listener, config, Arc::clone(&site)));
        Ok(Self { site, address, fingerprint, accepting, runtime })
    }

    /// What the host should know once the server is ready, a line each. These go where the log
    /// does, so none has the code.
    pub fn greeting(&self) -> Vec<String> {
        let is_loopback = self.address.ip().to_canonical().is_loopback();
        let reach = match (&self.site.admission, is_loopback) {
            (_, true) => "only this machine can connect; to let others in, use the address 0.0.0.0",
            (Admission::Code(_) | Admission::Keys(_), false) => "other machines can connect",
            (Admission::Anyone, false) => {
                "warning: anyone who can reach this address may watch; \
                 --authorized-keys FILE lets in only those you name"
            }
        };
        let mut lines = vec![
            format!("listening on {}", self.address),
            format!("host key {}", self.fingerprint),
            reach.into(),
        ];
        lines.extend(match &self.site.admission {
            Admission::Anyone => None,
            Admission::Code(_) => Some("visitors need the code, which the viewer shows".into()),
            Admission::Keys(keys) => {
                Some(format!("visitors need a key from {}", shown(keys.path())))
            }
        });
        let invitation = self.likeliest_invitation().without_its_code();
        lines.push(format!("to watch: {}", invitation.to_visit()));
        lines
    }

    fn likeliest_invitation(&self) -> Invitation {
        let invitation = &self.site.invitation;
        let likeliest = invitation.for_other_machines(addresses::adapters()).into_iter().next();
        likeliest.map_or_else(|| invitation.for_this_machine(), |(invitation, _)| invitation)
    }

    /// What the host's viewer needs of a server whose catalogue is of `broadcast`.
    pub fn hosting(&self, broadcast: Broadcast) -> Hosting {
        let invitation = self.likeliest_invitation();
        // Visitors reach the host's replay by no other name.
        let link =
            Arc::new(move |_: Option<&_>, frame| invitation.to_frame(catalogue::LIVE, frame));
        let invitation = self.site.invitation.clone();
        let fingerprint = self.fingerprint.clone();
        let gate = match self.site.admission {
            Admission::Anyone => Gate::Nothing,
            Admission::Code(_) => Gate::Code,
            Admission::Keys(_) => Gate::Key,
        };
        let invite = Arc::new(move || invite(&invitation, gate, &fingerprint));
        Hosting { broadcast, link, invite }
    }

    pub fn has_visitors(&self) -> bool {
        self.site.visitors.taken() > 0
    }
}

fn invite(invitation: &Invitation, gate: Gate, fingerprint: &str) -> Invite {
    let mut ways = invitation.for_other_machines(addresses::adapters());
    let reaches_other_machines = !ways.is_empty();
    if !reaches_other_machines {
        ways.push((invitation.for_this_machine(), None));
    }
    let ways = ways.into_iter().map(|(way, network)| WayToJoin { line: way.to_visit(), network });
    Invite { ways: ways.collect(), reaches_other_machines, gate, fingerprint: fingerprint.into() }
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

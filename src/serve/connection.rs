//! One connection, from its handshake to its end: its time limits, its visits, and the line in the
//! log if it fails.

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use humantime::format_duration;
use russh::keys::PrivateKey;
use russh::keys::ssh_encoding::Error as EncodingError;
use russh::server::{Config, start_stream};
use russh::{Disconnect, MethodKind, Preferred, compression, kex};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::admission::Admission;
use super::handler::{Client, ClientEvent};
use super::limits::{Limits, Seat};
use super::log::quoted;
use super::site::Site;
use super::visit::Caller;
use crate::file::count;

/// The first three are what OpenSSH picks. The next are for older clients, without the large groups
/// that would let a stranger keep a core busy. The rest only announce extensions.
const KEY_EXCHANGES: [kex::Name; 9] = [
    kex::MLKEM768X25519_SHA256,
    kex::CURVE25519,
    kex::CURVE25519_PRE_RFC_8731,
    kex::ECDH_SHA2_NISTP256,
    kex::ECDH_SHA2_NISTP384,
    kex::ECDH_SHA2_NISTP521,
    kex::DH_G14_SHA256,
    kex::EXTENSION_SUPPORT_AS_SERVER,
    kex::EXTENSION_OPENSSH_STRICT_KEX_AS_SERVER,
];

pub fn config(host_key: PrivateKey, admission: &Admission, limits: &Limits) -> Config {
    let methods: &[_] = match admission {
        Admission::Keys(_) => &[MethodKind::PublicKey],
        // Some libraries don't try `none` first.
        _ => &[MethodKind::None, MethodKind::PublicKey, MethodKind::Password],
    };
    Config {
        keys: vec![host_key],
        methods: methods.into(),
        // An agent may offer several keys before the right one. A wrong code has its own delay.
        auth_rejection_time: Duration::from_millis(20),
        // At this limit russh hangs up without a word, so ours comes first.
        max_auth_attempts: 2 * limits.keys + 10,
        preferred: Preferred {
            kex: Cow::Borrowed(&KEY_EXCHANGES),
            // This kind starts only after the login.
            compression: Cow::Borrowed(&[compression::NONE, compression::ZLIB_LEGACY]),
            ..Preferred::DEFAULT
        },
        window_size: 256 * 1024,
        event_buffer_size: 32,
        // This notices a client whose network has gone. Its answers count as activity.
        keepalive_interval: Some(Duration::from_mins(1)),
        inactivity_timeout: Some(Duration::from_mins(5)),
        nodelay: true,
        ..Config::default()
    }
}

/// Sends a line before any version (RFC 4253, 4.2), as sshd does when it is too busy.
pub fn turn_away(socket: TcpStream, refusal: &str) {
    let line = format!("{refusal}\r\n");
    let _ = socket.into_std().and_then(|mut socket| socket.write_all(line.as_bytes()));
}

/// Why a connection is over.
enum End {
    /// The client has gone, or the protocol has failed.
    Protocol(Result<(), russh::Error>),
    TooSlow,
    TooManyKeys,
    WrongCode,
    Closing,
}

struct Connection {
    site: Arc<Site>,
    peer: SocketAddr,
    visits: JoinSet<()>,
    is_logged_in: bool,
    has_visited: bool,
    has_wrong_code: bool,
    /// Why each key was refused.
    refusals: Vec<String>,
}

/// Runs the protocol and this connection's visits, and ends a connection that has none for long.
pub async fn run(
    socket: TcpStream,
    peer: SocketAddr,
    _seat: Seat,
    config: Arc<Config>,
    site: Arc<Site>,
) {
    let (Ok(own), Ok(())) = (socket.local_addr(), socket.set_nodelay(true)) else { return };
    let (sender, mut events) = mpsc::unbounded_channel();
    let client = Client::new(Arc::clone(&site), peer, own.ip(), sender);
    let mut connection = Connection {
        site: Arc::clone(&site),
        peer,
        visits: JoinSet::new(),
        is_logged_in: false,
        has_visited: false,
        has_wrong_code: false,
        refusals: Vec::new(),
    };
    let mut deadline = Instant::now() + site.limits.login;
    let started = tokio::select! {
        started = timeout_at(deadline, start_stream(config, socket, client)) => started,
        () = site.closing() => return,
    };
    let (handle, protocol) = match started {
        Ok(Ok(started)) => started,
        Ok(Err(error)) => return connection.log(&End::Protocol(Err(error))),
        Err(_) => return connection.log(&End::TooSlow),
    };

    let mut protocol = Box::pin(protocol);
    let end = loop {
        tokio::select! {
            biased;
            Some(event) = events.recv() => {
                connection.note(event);
                if connection.has_wrong_code {
                    break End::WrongCode;
                }
                if !connection.is_logged_in && connection.refusals.len() >= site.limits.keys {
                    break End::TooManyKeys;
                }
            }
            result = &mut protocol => break End::Protocol(result),
            // The client may still be writing out a download, which hanging up would cut short.
            Some(_) = connection.visits.join_next() => deadline = Instant::now() + site.limits.idle,
            () = sleep_until(deadline), if connection.visits.is_empty() => break End::TooSlow,
            // A visitor's client hangs up by itself, once it has restored the terminal.
            () = site.closing(), if !connection.has_visited => break End::Closing,
        }
    };
    if let Some(complaint) = connection.complaint(&end) {
        let told = handle.disconnect(Disconnect::ByApplication, complaint, String::new());
        let _ = timeout(site.limits.goodbye / 4, async { tokio::join!(told, &mut protocol) }).await;
    }
    drop(protocol);
    // A visitor may have come in the same breath as the end.
    while let Ok(event) = events.try_recv() {
        connection.note(event);
    }
    connection.log(&end);
    while connection.visits.join_next().await.is_some() {}
}

impl Connection {
    fn note(&mut self, event: ClientEvent) {
        match event {
            ClientEvent::KeyRefused(why) => self.refusals.push(why),
            ClientEvent::WrongCode => self.has_wrong_code = true,
            ClientEvent::LoggedIn => self.is_logged_in = true,
            ClientEvent::Arrived(guest) => {
                self.has_visited = true;
                self.visits.spawn(Caller::visit(*guest));
            }
        }
    }

    /// What the client is told when it is we who hang up.
    fn complaint(&self, end: &End) -> Option<String> {
        let limits = &self.site.limits;
        Some(match end {
            End::Protocol(_) => return None,
            End::TooSlow if self.has_visited => {
                format!("the limit is {} to ask for another replay", format_duration(limits.idle))
            }
            End::TooSlow => {
                let login = format_duration(limits.login);
                format!("the limit is {login} to log in and ask for a replay")
            }
            End::TooManyKeys => format!(
                "the limit is {}; name yours with `-i FILE -o IdentitiesOnly=yes`",
                count(limits.keys, "refused key")
            ),
            End::WrongCode => {
                "Permission denied: the code is wrong or missing. Ask the host for the whole line."
                    .into()
            }
            End::Closing => "the server has stopped".into(),
        })
    }

    /// A visit logs its own end, so this is for a connection that never came to one.
    fn log(&self, end: &End) {
        if self.has_visited {
            return;
        }
        let refusal = self.refusals.last().filter(|_| !self.is_logged_in);
        let cause = match (end, refusal) {
            (End::Closing, _) => None,
            // The guess is left out, since a mistyped code gives most of the right one away.
            (End::WrongCode, _) => Some("the code is wrong or missing".into()),
            // Such a client asks for the login service again, and russh doesn't answer.
            (End::TooSlow, Some(refusal)) => Some(format!(
                "{refusal}, and no other came; paramiko can offer only one key to this server"
            )),
            (End::Protocol(Err(error)), _) => cause_of(error).or(refusal.cloned()),
            (End::Protocol(Ok(())), _) => refusal.cloned(),
            (End::TooSlow | End::TooManyKeys, _) => self.complaint(end),
        };
        if let Some(cause) = cause {
            self.site.log.line(format_args!("{} was turned away: {cause}", self.peer));
        }
    }
}

/// `None` if the client only went away.
fn cause_of(error: &russh::Error) -> Option<String> {
    use russh::Error;
    Some(match error {
        Error::Disconnect | Error::HUP => return None,
        Error::IO(error) => match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
                return None;
            }
            _ => error.to_string(),
        },
        Error::NoCommonAlgo { kind, theirs, .. } => {
            let offers = quoted(&theirs.join(","));
            format!("the handshake failed: no {kind:?} algorithm in common; it offers {offers}")
        }
        Error::Utf8(_) | Error::SshEncoding(EncodingError::CharacterEncoding) => {
            "its user name, or a variable that it sent, is not UTF-8".into()
        }
        error => format!("the handshake failed: {}", quoted(&error.to_string())),
    })
}

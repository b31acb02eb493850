//! One client, from logging in to its channels. Whatever has no method here, russh refuses:
//! forwarding of every kind, and the agent.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey,
};
use russh::{
    Channel, ChannelId, ChannelOpenFailure, Disconnect, MethodKind, Preferred, compression,
};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::Site;
use super::channel::{Cutoff, SessionChannel};
use super::invitation::Invitation;
use super::limits::Seat;
use super::log::quoted;
use super::visit::Guest;
use crate::file::count;
use crate::tui::term::Inbox;

/// All that `Profile::detect` reads.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

type Result<T> = std::result::Result<T, russh::Error>;

pub fn config(host_key: PrivateKey, is_open: bool) -> Config {
    // Some libraries don't try `none` first.
    let open = [MethodKind::None, MethodKind::PublicKey, MethodKind::Password];
    Config {
        keys: vec![host_key],
        methods: if is_open { &open[..] } else { &[MethodKind::PublicKey] }.into(),
        // There is no password to guess, and an agent may offer several keys before the right one.
        auth_rejection_time: Duration::from_millis(20),
        preferred: Preferred {
            // This kind starts only after the login.
            compression: Cow::Borrowed(&[compression::NONE, compression::ZLIB_LEGACY]),
            ..Preferred::DEFAULT
        },
        window_size: 256 * 1024,
        event_buffer_size: 32,
        // To notice a client whose network has gone. Its answers count as activity.
        keepalive_interval: Some(Duration::from_mins(1)),
        inactivity_timeout: Some(Duration::from_mins(5)),
        nodelay: true,
        ..Config::default()
    }
}

/// With a line before any version is sent (RFC 4253, 4.2), as sshd does when it is too busy.
pub fn turn_away(socket: TcpStream, refusal: &str) {
    let line = format!("{refusal}\r\n");
    let _ = socket.into_std().and_then(|mut socket| socket.write_all(line.as_bytes()));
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
    let (arrivals, mut arrived) = mpsc::unbounded_channel();
    let client = Client {
        invitation: site.invitation.by_way_of(own.ip()),
        site: Arc::clone(&site),
        peer,
        user: None,
        refused_key: None,
        channels: HashMap::new(),
        channels_ever: 0,
        arrivals,
    };
    let (mut patience, mut waiting_for) = (site.limits.login, "to log in and ask for a replay");
    let mut deadline = Instant::now() + patience;
    let started = tokio::select! {
        started = timeout_at(deadline, russh::server::start_stream(config, socket, client)) => started,
        () = site.closing() => return,
    };
    let Ok(Ok((handle, protocol))) = started else { return };

    let (mut protocol, mut visits) = (Box::pin(protocol), JoinSet::new());
    let mut has_visited = false;
    let complaint = loop {
        tokio::select! {
            biased;
            Some(guest) = arrived.recv() => {
                has_visited = true;
                visits.spawn(Guest::visit(guest));
            }
            _ = &mut protocol => break None,
            Some(_) = visits.join_next() => {
                // The client may still be writing out a download, which hanging up would cut short.
                (patience, waiting_for) = (site.limits.idle, "to ask for another replay");
                deadline = Instant::now() + patience;
            }
            () = sleep_until(deadline), if visits.is_empty() => {
                break Some(format!("the limit is {} {waiting_for}", humantime::format_duration(patience)));
            }
            // A visitor's client hangs up by itself, once it has restored the terminal.
            () = site.closing(), if !has_visited => break Some("the server has stopped".into()),
        }
    };
    if let Some(complaint) = complaint {
        let told = handle.disconnect(Disconnect::ByApplication, complaint, String::new());
        let _ = timeout(site.limits.goodbye / 4, async { tokio::join!(told, &mut protocol) }).await;
    }
    drop(protocol);
    // One that came in the same breath as the end.
    while let Ok(guest) = arrived.try_recv() {
        visits.spawn(Guest::visit(guest));
    }
    while visits.join_next().await.is_some() {}
}

struct Client {
    site: Arc<Site>,
    peer: SocketAddr,
    invitation: Invitation,
    /// For the log, once logged in.
    user: Option<String>,
    refused_key: Option<String>,
    channels: HashMap<ChannelId, Stage>,
    channels_ever: usize,
    arrivals: mpsc::UnboundedSender<Guest>,
}

enum Stage {
    /// The client is still describing its terminal.
    Opening { line: Arc<SessionChannel>, inbox: Inbox, variables: HashMap<&'static str, String> },
    /// The visit owns the line, since russh doesn't tell us of the end of a channel that we closed.
    Visiting(Weak<SessionChannel>),
}

impl Stage {
    fn line(&self) -> Option<Arc<SessionChannel>> {
        match self {
            Self::Opening { line, .. } => Some(Arc::clone(line)),
            Self::Visiting(line) => line.upgrade(),
        }
    }
}

impl Client {
    fn line(&self, channel: ChannelId) -> Option<Arc<SessionChannel>> {
        self.channels.get(&channel)?.line()
    }

    fn terminal(&self, channel: ChannelId) -> Option<Arc<SessionChannel>> {
        self.line(channel).filter(|line| line.has_terminal())
    }

    fn admit_without_key(&mut self, user: &str) -> Auth {
        if self.site.authorized_keys.is_some() {
            return Auth::reject();
        }
        self.user = Some(quoted(user));
        Auth::Accept
    }

    async fn judge(&mut self, key: &PublicKey) -> Auth {
        let Some(file) = self.site.authorized_keys.clone() else { return Auth::Accept };
        let fingerprint = key.fingerprint(HashAlg::Sha256);
        self.refused_key = Some(match tokio::task::spawn_blocking(move || file.read()).await {
            Ok(Ok(keys)) if keys.iter().any(|known| known.key_data() == key.key_data()) => {
                return Auth::Accept;
            }
            Ok(Ok(_)) => format!("the key {fingerprint} is not authorized"),
            Ok(Err(error)) => error.summary(),
            Err(error) => error.to_string(),
        });
        // Otherwise russh would offer no second try with another key.
        let proceed_with_methods = Some([MethodKind::PublicKey][..].into());
        Auth::Reject { proceed_with_methods, partial_success: false }
    }

    /// Returns whether it is one that we use, and in time.
    fn set_variable(&mut self, channel: ChannelId, name: &str, value: &str) -> bool {
        let (Some(Stage::Opening { variables, .. }), Some(name)) =
            (self.channels.get_mut(&channel), VARIABLES.into_iter().find(|&known| known == name))
        else {
            return false;
        };
        variables.insert(name, value.chars().take(100).collect());
        true
    }

    /// Only one request to start can succeed on a channel (RFC 4254, 6.5).
    fn start(&mut self, channel: ChannelId, command: &[u8]) -> bool {
        let Some(stage) = self.channels.get_mut(&channel) else { return false };
        let visiting =
            Stage::Visiting(stage.line().as_ref().map_or_else(Weak::new, Arc::downgrade));
        let Stage::Opening { line, inbox, variables } = std::mem::replace(stage, visiting) else {
            return false;
        };
        let guest = Guest {
            site: Arc::clone(&self.site),
            peer: self.peer,
            user: self.user.clone().unwrap_or_default(),
            invitation: self.invitation.clone(),
            command: String::from_utf8_lossy(command).trim().into(),
            variables,
            line,
            inbox,
        };
        self.arrivals.send(guest).is_ok()
    }
}

/// russh sends it only if the client wants one, but leaves it to us to answer at all.
fn answer(session: &mut Session, channel: ChannelId, is_granted: bool) -> Result<()> {
    if is_granted { session.channel_success(channel) } else { session.channel_failure(channel) }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.channels.values().filter_map(Stage::line).for_each(|line| line.cut(Cutoff::HungUp));
        if let (None, Some(why)) = (&self.user, &self.refused_key) {
            self.site.log.line(format_args!("{} was turned away: {why}", self.peer));
        }
    }
}

impl Handler for Client {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth> {
        Ok(self.admit_without_key(user))
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth> {
        Ok(self.admit_without_key(user))
    }

    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        Ok(self.judge(offer.public_key).await)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        let verdict = self.judge(key.public_key).await;
        if verdict == Auth::Accept {
            let fingerprint = key.public_key.fingerprint(HashAlg::Sha256);
            self.user = Some(format!("{} with the key {fingerprint}", quoted(user)));
        }
        Ok(verdict)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        let limits = self.site.limits;
        self.channels.retain(|_, stage| stage.line().is_some());
        let limit = if self.channels.len() >= limits.channels {
            format!("{} at a time", count(limits.channels, "channel"))
        } else if self.channels_ever >= limits.channels_ever {
            format!("{} in all", count(limits.channels_ever, "channel"))
        } else {
            // The methods below are given all that the reading half would be.
            let (id, (_, output), inbox) = (channel.id(), channel.split(), Inbox::default());
            let line = Arc::new(SessionChannel::new(output, inbox.remote(), limits));
            self.channels.insert(id, Stage::Opening { line, inbox, variables: HashMap::new() });
            self.channels_ever += 1;
            reply.accept().await;
            return Ok(());
        };
        let reason = format!("the limit for one connection is {limit}");
        let code = ChannelOpenFailure::ResourceShortage.code();
        reply.reject(ChannelOpenFailure::Other { code, reason }).await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(russh::Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        let is_in_time = self.set_variable(channel, "TERM", term);
        self.line(channel).filter(|_| is_in_time).inspect(|line| line.resize(columns, rows));
        answer(session, channel, is_in_time)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, channel, self.set_variable(channel, name, value))
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        answer(session, channel, self.start(channel, b""))
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<()> {
        answer(session, channel, self.start(channel, command))
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, channel, false)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, channel, false)
    }

    async fn window_change_request(
        &mut self,
        channel: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        let terminal = self.terminal(channel).inspect(|line| line.resize(columns, rows));
        answer(session, channel, terminal.is_some())
    }

    async fn data(&mut self, channel: ChannelId, bytes: &[u8], _: &mut Session) -> Result<()> {
        if let Some(line) = self.terminal(channel) {
            line.input(bytes).await;
        }
        Ok(())
    }

    /// A download goes on (RFC 4254, 5.3), but nobody could ever quit a viewer.
    async fn channel_eof(&mut self, channel: ChannelId, _: &mut Session) -> Result<()> {
        self.terminal(channel).inspect(|line| line.cut(Cutoff::EndOfInput));
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, _: &mut Session) -> Result<()> {
        let stage = self.channels.remove(&channel);
        stage.and_then(|stage| stage.line()).inspect(|line| line.cut(Cutoff::HungUp));
        Ok(())
    }
}

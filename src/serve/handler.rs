//! One client's requests, from logging in to its channels. Whatever has no method here, russh
//! refuses: forwarding of every kind, and the agent.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Weak};

use percent_encoding::percent_encode_byte;
use russh::keys::{HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, MethodKind};
use tokio::sync::mpsc::UnboundedSender;

use super::channel::{Cutoff, SessionChannel};
use super::invitation::Invitation;
use super::log::quoted;
use super::site::Site;
use super::visit::Guest;
use crate::file::count;
use crate::tui::term::Inbox;

/// The variables that `Profile::detect` reads.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

type Result<T> = std::result::Result<T, russh::Error>;

/// What the connection's task is told.
pub enum ClientEvent {
    /// The text is the reason, for the log.
    KeyRefused(String),
    LoggedIn,
    Arrived(Box<Guest>),
}

pub struct Client {
    site: Arc<Site>,
    peer: SocketAddr,
    invitation: Invitation,
    /// Who logged in and how, fit for the log.
    login: String,
    /// The user name, as it was sent.
    user: String,
    /// False for a key whose options forbid one.
    may_have_terminal: bool,
    channels: HashMap<ChannelId, Stage>,
    channels_ever: usize,
    events: UnboundedSender<ClientEvent>,
}

enum Stage {
    /// The client is still describing its terminal.
    Opening { channel: Arc<SessionChannel>, inbox: Inbox, variables: HashMap<&'static str, String> },
    /// The visit owns the channel, since russh doesn't tell us of the end of a channel that we closed.
    Visiting(Weak<SessionChannel>),
}

impl Stage {
    fn channel(&self) -> Option<Arc<SessionChannel>> {
        match self {
            Self::Opening { channel, .. } => Some(Arc::clone(channel)),
            Self::Visiting(channel) => channel.upgrade(),
        }
    }
}

impl Client {
    /// `own_address` is the one that the client came in by.
    pub fn new(
        site: Arc<Site>,
        peer: SocketAddr,
        own_address: IpAddr,
        events: UnboundedSender<ClientEvent>,
    ) -> Self {
        Self {
            invitation: site.invitation.by_way_of(own_address),
            site,
            peer,
            login: String::new(),
            user: String::new(),
            may_have_terminal: true,
            channels: HashMap::new(),
            channels_ever: 0,
            events,
        }
    }

    fn channel(&self, id: ChannelId) -> Option<Arc<SessionChannel>> {
        self.channels.get(&id)?.channel()
    }

    fn terminal(&self, id: ChannelId) -> Option<Arc<SessionChannel>> {
        self.channel(id).filter(|channel| channel.has_terminal())
    }

    fn log_in(&mut self, user: &str, login: String) -> Auth {
        self.user = user.chars().take(100).collect();
        self.login = login;
        let _ = self.events.send(ClientEvent::LoggedIn);
        Auth::Accept
    }

    fn admit_without_key(&mut self, user: &str) -> Auth {
        if self.site.authorized_keys.is_some() {
            Auth::reject()
        } else {
            self.log_in(user, quoted(user))
        }
    }

    async fn judge(&mut self, key: &PublicKey) -> Auth {
        let Some(file) = self.site.authorized_keys.clone() else { return Auth::Accept };
        let refusal = match tokio::task::spawn_blocking(move || file.read()).await {
            Ok(Ok(keys)) => {
                match keys.iter().find(|known| known.key.key_data() == key.key_data()) {
                    Some(known) => {
                        self.may_have_terminal = known.may_have_terminal;
                        return Auth::Accept;
                    }
                    None => {
                        format!("the key {} is not authorized", key.fingerprint(HashAlg::Sha256))
                    }
                }
            }
            Ok(Err(error)) => error.summary(),
            Err(error) => error.to_string(),
        };
        let _ = self.events.send(ClientEvent::KeyRefused(refusal));
        // Without this, russh would offer no second try with another key.
        let proceed_with_methods = Some([MethodKind::PublicKey][..].into());
        Auth::Reject { proceed_with_methods, partial_success: false }
    }

    /// Returns whether the variable is one that we use, and has come in time.
    fn set_variable(&mut self, id: ChannelId, name: &str, value: &str) -> bool {
        let Some(Stage::Opening { variables, .. }) = self.channels.get_mut(&id) else {
            return false;
        };
        let Some(name) = VARIABLES.into_iter().find(|&known| known == name) else {
            return false;
        };
        variables.insert(name, value.chars().take(100).collect());
        true
    }

    /// Only one request to start can succeed on a channel (RFC 4254, 6.5).
    fn start(&mut self, id: ChannelId, command: &[u8]) -> bool {
        let Some(stage) = self.channels.get_mut(&id) else { return false };
        let visiting =
            Stage::Visiting(stage.channel().as_ref().map_or_else(Weak::new, Arc::downgrade));
        let Stage::Opening { channel, inbox, variables } = std::mem::replace(stage, visiting)
        else {
            return false;
        };
        let guest = Guest {
            site: Arc::clone(&self.site),
            peer: self.peer,
            login: self.login.clone(),
            user: self.user.clone(),
            invitation: self.invitation.clone(),
            command: as_text(command).trim().into(),
            variables,
            channel,
            inbox,
        };
        self.events.send(ClientEvent::Arrived(guest.into())).is_ok()
    }
}

/// Bytes that aren't UTF-8 are spelt as in a URL, so that they still name their file.
fn as_text(command: &[u8]) -> String {
    let mut text = String::new();
    for chunk in command.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| percent_encode_byte(byte)));
    }
    text
}

/// Answers a request. russh sends this only if the client wants one, but leaves it to us to answer at all.
fn answer(session: &mut Session, id: ChannelId, is_granted: bool) -> Result<()> {
    if is_granted { session.channel_success(id) } else { session.channel_failure(id) }
}

impl Drop for Client {
    fn drop(&mut self) {
        for channel in self.channels.values().filter_map(Stage::channel) {
            channel.cut(Cutoff::HungUp);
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
        if verdict != Auth::Accept {
            return Ok(verdict);
        }
        let fingerprint = key.public_key.fingerprint(HashAlg::Sha256);
        Ok(self.log_in(user, format!("{} with the key {fingerprint}", quoted(user))))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        let limits = self.site.limits;
        self.channels.retain(|_, stage| stage.channel().is_some());
        let limit = if self.channels.len() >= limits.channels {
            format!("{} at a time", count(limits.channels, "channel"))
        } else if self.channels_ever >= limits.channels_ever {
            format!("{} in all", count(limits.channels_ever, "channel"))
        } else {
            // The methods below are given all that the reading half would be.
            let id = channel.id();
            let (_, output) = channel.split();
            let inbox = Inbox::default();
            let channel = Arc::new(SessionChannel::new(output, inbox.remote(), limits));
            self.channels.insert(id, Stage::Opening { channel, inbox, variables: HashMap::new() });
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
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(russh::Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        let is_granted = self.may_have_terminal && self.set_variable(id, "TERM", term);
        if is_granted && let Some(channel) = self.channel(id) {
            channel.resize(columns, rows);
        }
        answer(session, id, is_granted)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, self.set_variable(id, name, value))
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<()> {
        answer(session, id, self.start(id, b""))
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, self.start(id, command))
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, false)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, false)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        let terminal = self.terminal(id);
        if let Some(channel) = &terminal {
            channel.resize(columns, rows);
        }
        answer(session, id, terminal.is_some())
    }

    async fn data(&mut self, id: ChannelId, bytes: &[u8], _: &mut Session) -> Result<()> {
        if let Some(channel) = self.terminal(id) {
            channel.input(bytes).await;
        }
        Ok(())
    }

    /// A download goes on (RFC 4254, 5.3), but nobody could ever quit a viewer.
    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> Result<()> {
        if let Some(channel) = self.terminal(id) {
            channel.cut(Cutoff::EndOfInput);
        }
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<()> {
        if let Some(channel) = self.channels.remove(&id).and_then(|stage| stage.channel()) {
            channel.cut(Cutoff::HungUp);
        }
        Ok(())
    }
}
